//! Straight-alpha RGBA frames, back to back.

use std::io::{self, Write};

use crate::formats::format::{Defaults, Encoder, Facts};
use crate::formats::frames::Frames;
use crate::formats::pipeline;

pub const RGBA: Facts = Facts {
    id: "rgba",
    extensions: &["rgba"],
    summary: "raw frames, four bytes a pixel, for a pipe",
    defaults: Defaults::PLAYED_ONCE,
    options: &[],
    check: |_, _| Ok(()),
    encoder: Encoder::Stream(write),
};

fn write(frames: &Frames, out: &mut dyn Write) -> io::Result<()> {
    let mut pixels = Vec::new();
    pipeline::in_order(
        frames.schedule.count(),
        |index| frames.picture(index),
        |picture| {
            frames.frame_done();
            out.write_all(picture.expand(&mut pixels))
        },
    )
}
