//! A folder of SVG frames.

use super::format::{Defaults, Encoder, Facts, ImageFormat};
use crate::draw;

pub const SVG: Facts = Facts {
    id: "svg",
    extensions: &["svg"],
    summary: "a folder of SVG frames",
    defaults: Defaults::PLAYED_ONCE,
    options: &[],
    check: |_, _| Ok(()),
    encoder: Encoder::Picture(ImageFormat {
        extension: "svg",
        encode: |scene| draw::svg::write(scene).into_bytes(),
    }),
};
