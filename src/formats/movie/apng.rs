//! Animated PNG.

use std::io::{self, SeekFrom};

use super::palette::describe_colors;
use super::patches::{NextFrame, Patch, encode_changes};
use super::rate::check_for_browsers;
use crate::draw::PixelBox;
use crate::formats::format::{Defaults, Encoder, Facts, Spool};
use crate::formats::frames::Frames;
use crate::formats::png::{Layout, Palette, deflate, file};
use crate::time::Rate;

pub const APNG: Facts = Facts {
    id: "apng",
    extensions: &["apng", "png"],
    summary: "animated PNG, lossless, with soft transparency",
    defaults: Defaults::LOOPED,
    options: &["max-bytes"],
    check: check_for_browsers,
    encoder: Encoder::Movie(write, describe_colors),
};

fn write(frames: &Frames, out: &mut dyn Spool) -> io::Result<()> {
    let quantiser = frames.quantiser();
    let layout = quantiser
        .as_ref()
        .map_or(Layout::Rgba, |quantiser| Layout::Indexed(Palette::of_colors(&quantiser.colors)));
    let size = frames.animation().size();
    let header = file::start(size.width(), size.height(), &layout);
    let plays = u32::from(!frames.animation().style.looped);
    let control = |count: u32| {
        let mut chunk = Vec::new();
        file::chunk(&mut chunk, b"acTL", &[&count.to_be_bytes(), &plays.to_be_bytes()]);
        chunk
    };
    out.write_all(&[header.as_slice(), &control(0)].concat())?;

    let encode = |NextFrame { picture, since }: NextFrame| {
        let patch = since.map_or_else(
            || Patch::whole(picture),
            |(before, region)| Patch::between(before, picture, region),
        );
        Ok((patch.region, patch.is_overlay, deflate::compress_thoroughly(&patch.picture, &layout)))
    };
    let (ticks_a_second, mut count, mut sequence) = (tick_rate(frames.schedule.fps()), 0, 0_u32..);
    let mut next_number = || sequence.next().unwrap_or(0).to_be_bytes();
    encode_changes(
        frames,
        quantiser.as_ref(),
        ticks_a_second.into(),
        encode,
        |(region, is_overlay, data), delay| {
            const KEEP: u8 = 0;
            let PixelBox { x, y, width, height } = region;
            let (place, timing) =
                ([width, height, x, y].map(u32::to_be_bytes), [delay, ticks_a_second].map(u16::to_be_bytes));
            let mut chunks = Vec::new();
            file::chunk(
                &mut chunks,
                b"fcTL",
                &[&next_number(), place.as_flattened(), timing.as_flattened(), &[KEEP, is_overlay.into()]],
            );
            match count {
                0 => file::chunk(&mut chunks, b"IDAT", &[&data]),
                _ => file::chunk(&mut chunks, b"fdAT", &[&next_number(), &data]),
            }
            count += 1;
            out.write_all(&chunks)
        },
    )?;

    let mut end = Vec::new();
    file::chunk(&mut end, b"IEND", &[]);
    out.write_all(&end)?;
    // Equal frames were merged, so their number is known only now.
    out.seek(SeekFrom::Start(header.len() as u64))?;
    out.write_all(&control(count))
}

/// Ticks a second that count each frame exactly, and a last one cut to the millisecond too, as far
/// as 16 bits allow.
fn tick_rate(fps: Rate) -> u16 {
    let exact = [1000, 100, 10, 1]
        .into_iter()
        .filter_map(|factor| u16::try_from(fps.numerator().checked_mul(factor)?).ok());
    exact.into_iter().find(|&ticks| f64::from(ticks) / fps.value() <= 30_000.0).unwrap_or(1000)
}
