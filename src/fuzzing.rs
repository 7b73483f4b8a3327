//! Takes any bytes through a reader and on to the painter. The fuzzer in `.ci/fuzz` and the property
//! test below both call this; it panics on a fault.
#![allow(missing_docs)]

use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use toml::de::DeTable;

use crate::animation::Montage;
use crate::engine::{Frame, Skin, State};
use crate::golden::{Motion, diagnose};
use crate::job::resolve::{Given, MontageFile, Resolved, resolve};
use crate::job::{Command, Document, Planner, Settings};
use crate::output::{Record, manifest};
use crate::playback::Column;
use crate::read::{Mapping, Reader, from_svg, scalar, sound, subtitles};
use crate::source_text::SourceText;
use crate::time::Time;

pub const READERS: [&str; 12] = [
    "time",
    "montage",
    "skin",
    "clip",
    "csv",
    "suite",
    "manifest",
    "json",
    "svg",
    "subtitles",
    "audio",
    "golden",
];

pub fn feed(kind: &str, bytes: &[u8]) {
    let (reader, text) = (Reader::default(), &*String::from_utf8_lossy(bytes));
    let outcome = match kind {
        "time" => {
            drop((scalar::fps(text), scalar::speed(text), scalar::size(text), scalar::bytes(text)));
            scalar::time(text).map(|time| assert_eq!(scalar::time(&time.to_string()), Ok(time)))
        }
        "manifest" => Record::parse(text).map(|record| {
            let listed = manifest::parse(text).map(|stored| stored.files).unwrap_or_default();
            let names = Vec::from_iter(record.files(|_| true).chain(listed.iter().map(String::as_str)));
            assert!(names.iter().all(|name| Path::new("root").join(name).starts_with("root")
                && !name.split('/').any(|part| part == "..")));
        }),
        "audio" => sound::measure(Cursor::new(bytes.to_vec()), &drop).map(|(voice, _)| {
            let Column::Numbers(levels) = &voice.0.clip.samples().channels[0].1 else { unreachable!() };
            assert!(levels.iter().all(|level| (0.0..=1.0).contains(level)));
        }),
        "subtitles" => subtitles::parse(&SourceText::inline("input.srt", text)).map(|subtitles| {
            assert!(subtitles.0.iter().all(|(span, text)| !span.is_empty() && !text.is_empty()));
            assert!(subtitles.0.is_sorted_by(|earlier, later| earlier.0.end <= later.0.start));
            let mut montage = Montage::of_state(State::Speaking, subtitles.0[0].0.end);
            montage.narration.subtitles = Some(subtitles);
            draw(Arc::new(montage.into()));
        }),
        "golden" => {
            let fresh = include_bytes!("../.ci/fuzz/seeds/golden/lottie.json");
            let difference = diagnose(bytes, fresh);
            assert!(!difference.to_string().is_empty());
            if let Some(motion) = Motion::read(bytes) {
                assert!(motion.snapshot(motion.seconds / 2.0, 8).ends_with("</svg>"));
            }
            Ok(())
        }
        "svg" => from_svg(text, &drop).map(|shape| wear(Skin { shape: Some(shape), ..Skin::default() })),
        _ => read(&reader, kind, text).and_then(|document| match document {
            Document::Skin(skin) => {
                wear(*skin);
                Ok(())
            }
            Document::Suite(_) => Planner::with(&reader, "suite".into(), document)
                .plan(Command::Render, Some(Path::new("suite")), Path::new("out/"))
                .map(drop),
            _ => document.into_montage("input", None).map(draw),
        }),
    };
    if let Err(error) = outcome {
        assert!(error.to_string().starts_with("error"));
    }
}

/// Reading TOML in batches must neither hide a slip, invent one nor lose a table.
fn read(reader: &Reader, kind: &str, text: &str) -> crate::Result<Document> {
    // A recording's first line may be a mapping.
    let map = Vec::from_iter(
        text.lines()
            .next()
            .filter(|_| kind == "csv")
            .into_iter()
            .flat_map(|line| line.split('&'))
            .flat_map(Mapping::parse),
    );
    let document = Document::read(reader, &SourceText::inline(&format!("input.{kind}"), text), &map);
    let whole = DeTable::parse(text).map(|table| table.into_inner());
    let count = |key| Some(whole.as_ref().ok()?.get(key)?.get_ref().as_array()?.len());
    match &document {
        Ok(Document::Montage(file)) if file.montage.is_clip => {
            let montage = &file.montage;
            let samples: usize =
                montage.distinct_clips().map(|rigged| rigged.clip.samples().times.len()).sum();
            assert!(count("sample").is_none_or(|count| count == samples));
        }
        Ok(Document::Montage(file)) => {
            let montage = &file.montage;
            assert!(whole.is_ok() && count("block").is_none_or(|count| count == montage.blocks.len()));
        }
        Ok(Document::Suite(suite)) => {
            assert!(whole.is_ok() && count("target").is_none_or(|count| count == suite.entries.len()));
        }
        Ok(_) => {}
        Err(error) if whole.is_ok() && !text.contains("TOML") => {
            assert!(!error.to_string().contains("not valid TOML"))
        }
        Err(_) => {}
    }
    document
}

fn wear(skin: Skin) {
    draw(Arc::new(Montage::of_state(State::Idle, Time::from_millis(900)).with_skin(skin).into()));
}

fn draw(file: Arc<MontageFile>) {
    let given =
        Given { flags: Settings::default().with("size", "65").unwrap_or_default(), ..Given::default() };
    let Ok(Resolved { export, .. }) = resolve(Command::Sample, "".as_ref(), &given, Some(&file), &drop)
    else {
        return;
    };
    let (Ok(()), schedule) = (export.first().check(), &export.first().schedule) else { return };
    let animation = export.first().compile();
    for instant in [0, schedule.count() / 2, schedule.count() - 1].map(|frame| schedule.instant(frame)) {
        let numbers = format!("{:?}", Frame { caption: None, ..animation.frame_at(instant) });
        assert!(!numbers.contains("NaN") && !numbers.contains("inf"), "{numbers}");
        assert!(animation.paint(instant).to_png().len() > 8 && !animation.svg(instant.time).is_empty());
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::{Index, select};
    use proptest::test_runner::{Config, RngSeed};

    /// Numbers at the edges, and the marks that give each format its structure.
    const SPLICES: &[&str] = &[
        "0",
        "-0",
        "-1",
        "1e-320",
        "1e-9",
        "1e9",
        "1e308",
        "nan",
        "inf",
        "99999999999999999999",
        "0.0000001",
        "20",
        "360",
        "24h",
        "1:",
        ",",
        ";",
        ".",
        "\"",
        "[",
        "]",
        "{",
        "}",
        "<",
        "\n",
        "\r",
        "\0",
        "",
        "é",
        "世",
        "\u{feff}",
        "/",
        "..",
        "true",
    ];

    fn seeds(are_audio: bool) -> Vec<(&'static str, Vec<u8>)> {
        let read = |kind| {
            let folder =
                std::fs::read_dir(format!("{}/.ci/fuzz/seeds/{kind}", env!("CARGO_MANIFEST_DIR"))).unwrap();
            folder.map(move |entry| (kind, std::fs::read(entry.unwrap().path()).unwrap()))
        };
        let mut seeds: Vec<_> = super::READERS
            .into_iter()
            .filter(|&kind| (kind == "audio") == are_audio)
            .flat_map(read)
            .collect();
        seeds.sort();
        seeds
    }

    proptest! {
        #![proptest_config(Config { cases: 3000, rng_seed: RngSeed::Fixed(2027), failure_persistence: None, ..Config::default() })]
        #[test]
        fn no_damaged_file_causes_a_fault(
            (kind, text) in select(seeds(false)),
            edits in proptest::collection::vec((any::<Index>(), select(SPLICES)), 1..3),
        ) {
            let mut text = String::from_utf8(text).unwrap();
            // Replacing a whole number often leaves the file valid, so that it reaches the painter.
            for (place, splice) in edits {
                let is_numeric = |letter: char| letter.is_ascii_digit() || letter == '.';
                let starts: Vec<_> = text.match_indices(is_numeric).map(|(at, _)| at).chain([0]).collect();
                let start = text[..*place.get(&starts)].trim_end_matches(is_numeric).len();
                let end = text.len() - text[start..].trim_start_matches(is_numeric).len();
                text.replace_range(start..end, splice);
            }
            super::feed(kind, text.as_bytes());
        }

        #[test]
        fn no_damaged_audio_causes_a_fault(
            (kind, mut bytes) in select(seeds(true)),
            edits in proptest::collection::vec((any::<Index>(), any::<u8>()), 1..4),
        ) {
            edits.into_iter().for_each(|(place, byte)| *place.get_mut(&mut bytes) = byte);
            super::feed(kind, &bytes);
        }
    }
}
