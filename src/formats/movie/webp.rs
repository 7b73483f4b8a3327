//! Lossless animated WebP. libwebp compresses each frame, and the container is written here.

use std::io::{self, SeekFrom};

use super::libwebp;
use super::palette::describe_colors;
use super::patches::{NextFrame, Patch, encode_changes};
use super::rate::check_for_browsers;
use crate::draw::PixelBox;
use crate::formats::format::{Defaults, Encoder, Facts, Spool};
use crate::formats::frames::Frames;

pub const WEBP: Facts = Facts {
    id: "webp",
    extensions: &["webp"],
    summary: "animated WebP, lossless, with soft transparency",
    defaults: Defaults::LOOPED,
    options: &["max-bytes"],
    check: check_for_browsers,
    encoder: Encoder::Movie(write, describe_colors),
};

const MILLISECONDS: u32 = 1000;
/// `RIFF`, the size of what follows it, and `WEBP`.
const FILE_HEADER: &[u8; 12] = b"RIFF\0\0\0\0WEBP";
const HAS_ALPHA_AND_ANIMATION: u8 = 0x10 | 0x02;
const DO_NOT_BLEND: u8 = 0x02;

fn write(frames: &Frames, out: &mut dyn Spool) -> io::Result<()> {
    let size = frames.animation().size();
    let plays = u16::from(!frames.animation().style.looped);
    out.write_all(FILE_HEADER)?;
    chunk(
        out,
        b"VP8X",
        &[&[HAS_ALPHA_AND_ANIMATION, 0, 0, 0], &u24(size.width() - 1), &u24(size.height() - 1)],
    )?;
    chunk(out, b"ANIM", &[&[0; 4], &plays.to_le_bytes()])?;

    let compress = if is_worth_hurrying(frames) { libwebp::compress_quickly } else { libwebp::compress };
    let encode = |NextFrame { picture, since }: NextFrame| {
        let patch = since.map_or_else(
            || Patch::whole(picture),
            |(before, region)| Patch::between(before, picture, region.to_even()),
        );
        Ok((patch.region, patch.is_overlay, compress(&patch.picture)?))
    };
    encode_changes(
        frames,
        frames.quantiser().as_ref(),
        MILLISECONDS,
        encode,
        |(region, is_overlay, still), delay| {
            let PixelBox { x, y, width, height } = region;
            let fields = [x / 2, y / 2, width - 1, height - 1, delay.into()].map(u24);
            let flags = if is_overlay { 0 } else { DO_NOT_BLEND };
            chunk(
                out,
                b"ANMF",
                &[fields.as_flattened(), &[flags], still.get(FILE_HEADER.len()..).unwrap_or_default()],
            )
        },
    )?;

    let length = u32::try_from(out.stream_position()? - 8)
        .map_err(|_| io::Error::other("a WebP file cannot pass 4 GB"))?;
    out.seek(SeekFrom::Start(4))?;
    out.write_all(&length.to_le_bytes())
}

/// Haste costs rings at least a quarter more bytes, and more on a colour. The short loops that apps ship take
/// little time either way, so they stay small.
fn is_worth_hurrying(frames: &Frames) -> bool {
    /// About 13 s at 512 px, which would take rings several seconds.
    const MANY_PIXELS: u64 = 100_000_000;
    let style = &frames.animation().style;
    let pixels = u64::from(style.size.width() * style.size.height()) * u64::from(frames.schedule.count());
    pixels > MANY_PIXELS && style.background.alpha() == 0 && frames.export.options.max_bytes.is_none()
}

fn u24(value: u32) -> [u8; 3] {
    let [low, middle, high, _] = value.to_le_bytes();
    [low, middle, high]
}

/// Every chunk that we write has an even length, so none needs padding.
fn chunk(out: &mut dyn Spool, kind: &[u8; 4], parts: &[&[u8]]) -> io::Result<()> {
    let length: usize = parts.iter().map(|part| part.len()).sum();
    [kind.as_slice(), &(length as u32).to_le_bytes()]
        .iter()
        .chain(parts)
        .try_for_each(|part| out.write_all(part))
}
