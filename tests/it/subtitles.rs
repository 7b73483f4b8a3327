//! SRT and WebVTT, as people save them.

use predicates::str::contains;
use proptest::prelude::*;

use crate::support::{Sandbox, seeded};

/// The caption in the middle of each second, with `-` for none.
fn shown(file: &str) -> Vec<String> {
    let frames = Sandbox::with(&[("s", file)]).sample("--subtitles s --from 0.5 --fps 1");
    frames.iter().map(|frame| frame["caption"].as_str().unwrap_or("-").into()).collect()
}

#[test]
fn every_usual_form_reads_alike() {
    let clean = "1\n00:00:01,000 --> 00:00:02,000\nOne & two\n3\n\n2\n00:00:02,000 --> 00:00:03,000\n42\n\n3\n00:00:03,000 --> 00:00:04,000\nEnd\n";
    let webvtt = "WEBVTT - title\nKind: captions\n\nSTYLE\n::cue { color: red }\n\nopening\n00:01.000 --> 00:02.000 line:0 align:start\n\
        <v.loud Ann>One &amp; <00:01.500><c.red>two</c><br/>&#51;\n\nNOTE over\ntwo lines\n\n00:02.000 --> 00:03.000\n<ruby>42<rt>forty-two</rt></ruby>\n\n\
        7 last\n0:00:03.000 --> 0:00:04.000\n \nEnd\n\nNOTE the end";
    let forms = [
        clean.into(),
        webvtt.into(),
        format!("\u{feff}{}\r\n\r\n", clean.replace('\n', "\r\n")),
        clean.replace('\n', "\r"),
        clean.replace('\n', "\r\r\n"),
        clean.replace('\n', "\n\n"),
        clean.replace("\n\n", "\n"),
        clean.replace('\n', " \n"),
        clean.replace("1\n00", "00").replace("\n2\n00", "\n00").replace("\n\n3\n00", "\n\n00"),
        clean.replace("\n\n2\n", "\n\n17\n"),
        clean.replace(',', "."),
        clean.replace(',', ":"),
        clean.replace(",000", ""),
clean.replace("0\nEnd", "0  End").replace("two\n", "two\\N"),
"[00:01.000 --> 00:02.000]  One & two<br>3\n[00:02.000 --> 00:03.000]  42\n[00:03.000 --> 00:04.000]  End".into(),
        clean.replace(" --> ", "-->"),
        clean.replace("-->", "—>").replace(':', ": "),
        clean.replace("0\nEnd", "0  X1:10 X2:90 Y1:0 Y2:9\n{\\an8}<font color=\"#fff\"><I>End</I></font>"),
        clean.split("\n\n").collect::<Vec<_>>().into_iter().rev().collect::<Vec<_>>().join("\n\n"),
    ];
    for form in forms {
        assert_eq!(shown(&form), ["-", "One & two\n3", "42", "End"], "{form:?}");
    }
}

#[test]
fn text_that_only_looks_like_markup_stays() {
    for text in [
        "a < b > c <3",
        "Vec<T> and {x}",
        "AT&T &c;",
        "NOTE this",
        "C:\\New",
        "a --> b",
        "10:30 -> 11:00",
        "12",
    ] {
        assert_eq!(
            shown(&format!("00:00:00,000 --> 00:00:01,000\n{text}\n\n00:00:01,000 --> 00:00:02,000\nb")),
            [text, "b"]
        );
    }
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn cues_that_overlap_are_all_shown_in_the_order_they_began(spans in prop::collection::vec((0..8_usize, 1..4_usize), 1..6)) {
        let cue = |(index, (start, length)): (usize, &(usize, usize))| format!("00:{start:02}.000 --> 00:{:02}.000\ncue {index}\n\n", start + length);
        let mut order = Vec::from_iter(0..spans.len());
        order.sort_by_key(|&index| spans[index].0);
        for (second, caption) in shown(&String::from_iter(spans.iter().enumerate().map(cue))).iter().enumerate() {
            let on = order.iter().filter(|&&index| (spans[index].0..spans[index].0 + spans[index].1).contains(&second));
            let wanted = Vec::from_iter(on.map(|index| format!("cue {index}"))).join("\n");
            prop_assert_eq!(caption.trim_matches('-'), wanted);
        }
    }
}

#[test]
fn a_slip_or_too_much_is_pointed_at() {
    let cue = |text: &str| format!("00:00:01,000 --> 00:00:02,000\n{text}\n\n");
    let cases = [
        (cue("a") + "00:00:05,000 --> 00:00:04,000\nb", "s.srt:4:1"),
        (cue("a") + "00:00:0x,000 --> 00:00:04,000\nb", "expected a time"),
        (cue("a") + "00:00:03,000 --> soon\nb", "expected a time"),
        (cue("a") + "00:00:03,000 - 00:00:04,000\nb", "no arrow"),
        (cue("a") + "25:00:03,000 --> 25:00:04,000\nb", "24 hours"),
        ("[Script Info]\nDialogue: 0,0:00:01.00,0:00:02.00,Hi".into(), "has no subtitles"),
        (cue(&"é".repeat(501)), "500 characters"),
        (cue("a").repeat(21), "20 subtitles at one time"),
        (cue("a").repeat(100_001), "100,000 subtitles"),
    ];
    for (text, phrase) in cases {
        Sandbox::with(&[("s.srt", &text)]).refuses("render --subtitles s.srt -o f/", &[phrase]);
    }
}

#[test]
fn a_montage_shows_its_own_captions_between_subtitles() {
    let sandbox = Sandbox::with(&[
        ("in/s.vtt", "WEBVTT\n\n00:01.000 --> 00:02.000\nsaid\n\n00:09.000 --> 00:10.000\nlate"),
        ("in/m.toml", "subtitles = 's.vtt'\nblock = [{ duration = 3, caption = 'own' }]"),
    ]);
    let frames = sandbox.sample("in/m.toml --fps 1");
    assert_eq!(Vec::from_iter(frames.iter().map(|frame| &frame["caption"])), ["own", "said", "own"]);
    sandbox.run("info in/m.toml").stderr(contains("subtitles from 9s on are not shown"));
}
