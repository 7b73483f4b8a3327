//! Lossless animated WebP. libwebp compresses each frame, and the container is written here.

use std::io::{self, SeekFrom};

use webpx::{Encoder, Unstoppable};

use super::frames::Frames;
use super::patches::{Change, Patch, encode_changes};
use crate::draw::{Picture, Region};
use crate::output::Spool;

const MILLISECONDS: u32 = 1000;
/// `RIFF`, the size of what follows it, and `WEBP`.
const FILE_HEADER: &[u8; 12] = b"RIFF\0\0\0\0WEBP";
const HAS_ALPHA_AND_ANIMATION: u8 = 0x10 | 0x02;
const DO_NOT_BLEND: u8 = 0x02;

pub fn write(frames: &Frames, out: &mut dyn Spool) -> io::Result<()> {
    let size = frames.animation.size();
    let plays = u16::from(!frames.movie.reel.stage.looped);
    out.write_all(FILE_HEADER)?;
    chunk(
        out,
        b"VP8X",
        &[&[HAS_ALPHA_AND_ANIMATION, 0, 0, 0], &u24(size.width() - 1), &u24(size.height() - 1)],
    )?;
    chunk(out, b"ANIM", &[&[0; 4], &plays.to_le_bytes()])?;

    let encode = |Change { picture, since }: Change| {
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
            let Region { x, y, width, height } = region;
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

/// A whole still WebP file.
fn compress(picture: &Picture) -> io::Result<Vec<u8>> {
    const MOST_COPIED_PIXELS: u32 = 512 * 512;
    // The least effort that uses a colour cache, without which rings take half as much again.
    let encode = |encoder: Encoder| encoder.lossless(true).method(1).quality(0.0).encode(Unstoppable);
    let (width, height) = (picture.width(), picture.height());
    // Given a copy, libwebp may recolour transparent pixels, which saves a few percent. A large copy costs too much memory.
    let encoded = if width * height <= MOST_COPIED_PIXELS {
        encode(Encoder::new_rgba(&picture.to_rgba(), width, height))
    } else {
        encode(Encoder::new_argb(&to_argb(picture), width, height))
    };
    encoded.map_err(|cause| io::Error::other(cause.to_string()))
}

/// libwebp's own layout, which it reads in place.
fn to_argb(picture: &Picture) -> Vec<u32> {
    let mut pixels = Vec::with_capacity(picture.width() as usize * picture.height() as usize);
    for run in picture.runs() {
        pixels.resize(pixels.len() + run.length as usize, u32::from_be_bytes(run.color.0).rotate_right(8));
    }
    pixels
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
