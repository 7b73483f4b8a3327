//! GIF: no dither, and if it can, one global palette, so nothing flickers.

use std::io;

use gif::{DisposalMethod, Frame, Repeat};

use super::palette::{describe_colors, palette_size};
use super::patches::{NextFrame, Patch, encode_changes};
use super::rate::check_slowest;
use crate::animation::{FrameSequence, Style};
use crate::color::Rgba;
use crate::draw::pixels::composite;
use crate::draw::{Histogram, PixelBox, Quantiser};
use crate::error::{Error, Result, error};
use crate::formats::export::Export;
use crate::formats::format::{Defaults, Encoder, Facts, Spool};
use crate::formats::frames::Frames;
use crate::time::Rate;

pub const GIF: Facts = Facts {
    id: "gif",
    extensions: &["gif"],
    summary: "plays anywhere; 256 colours and hard transparency",
    defaults: Defaults { fps: Rate::whole::<25>(), ..Defaults::LOOPED },
    options: &["max-bytes", "matte"],
    check,
    encoder: Encoder::Movie(write, |thrift| describe_colors(thrift.max(1))),
};

const CENTISECONDS: u32 = 100;
const TRANSPARENT_INDEX: u8 = 0;

fn check(export: &Export, _: &dyn Fn(Error)) -> Result<()> {
    let FrameSequence { style, schedule, .. } = export.first();
    if schedule.fps() > Rate::whole::<50>() {
        let reason = "its delays are hundredths of a second, and browsers play one hundredth as ten";
        return Err(error!("it cannot go above 50 fps: {reason}").help("apng and webp can"));
    }
    if style.matte.is_none() && (1..u8::MAX).contains(&style.background.alpha()) {
        return Err(error!("its background is opaque or transparent, with nothing between"));
    }
    check_slowest(export)
}

/// A GIF's pixel is opaque or not there at all.
fn in_gif(color: Rgba, style: &Style) -> Rgba {
    match (color.alpha(), style.matte) {
        (1.., Some(matte)) => composite(color, matte.into()),
        (128.., None) => color.rgb().into(),
        _ => Rgba::TRANSPARENT,
    }
}

fn write(frames: &Frames, out: &mut dyn Spool) -> io::Result<()> {
    let style = &frames.animation().style;
    let recolor = style.background.opaque().is_none().then_some(in_gif as _);
    let frames = &Frames { thrift: frames.thrift.max(1), recolor, ..frames.clone() };
    let shared = (!changes_gradient(frames)).then(|| frames.quantiser()).flatten();
    let colors = palette_size(frames.thrift).unwrap_or(256);
    let canvas = frames.animation().canvas;
    let (width, height) = (canvas.size.width() as u16, canvas.size.height() as u16);
    let mut encoder = gif::Encoder::new(out, width, height, &shared.as_ref().map(levels).unwrap_or_default())
        .map_err(unwrap_io)?;
    if style.looped {
        encoder.set_repeat(Repeat::Infinite).map_err(unwrap_io)?;
    }

    // A frame cannot make a pixel transparent, so on transparency each is cleared after it is shown.
    let is_opaque = in_gif(canvas.background, style).alpha() > 0;
    let encode = |NextFrame { picture, since }: NextFrame| {
        let (patch, dispose) = match since {
            None if is_opaque => (Patch::whole(picture), DisposalMethod::Keep),
            Some((before, region)) if is_opaque => {
                (Patch::between(before, picture, region), DisposalMethod::Keep)
            }
            None => (Patch::whole(picture), DisposalMethod::Background),
            Some(_) => (
                Patch::replacing(picture, picture.drawn().unwrap_or(PixelBox::FIRST_PIXEL)),
                DisposalMethod::Background,
            ),
        };
        if let Some(shared) = &shared {
            return Ok(compressed(&patch, dispose, shared));
        }
        let own = Quantiser::new(Histogram::of(&patch.picture, 1), colors);
        Ok(Frame { palette: Some(levels(&own)), ..compressed(&patch, dispose, &own) })
    };
    encode_changes(frames, shared.as_ref(), CENTISECONDS, encode, |frame, delay| {
        encoder.write_lzw_pre_encoded_frame(&Frame { delay, ..frame }).map_err(unwrap_io)
    })?;
    encoder.into_inner().map(drop).map_err(unwrap_io)
}

/// One gradient nearly fills a palette, so a glide from it would show bands.
fn changes_gradient(frames: &Frames) -> bool {
    let mut washes = frames.schedule.times().map(|time| frames.animation().frame(time).washes);
    let first = washes.next();
    washes.any(|later| Some(later) != first)
}

fn levels(quantiser: &Quantiser) -> Vec<u8> {
    quantiser.colors.iter().flat_map(|color| color.rgb().0).collect()
}

fn compressed(patch: &Patch, dispose: DisposalMethod, quantiser: &Quantiser) -> Frame<'static> {
    let PixelBox { x, y, width, height } = patch.region;
    let mut indices = Vec::with_capacity(width as usize * height as usize);
    for run in patch.picture.runs() {
        indices.resize(indices.len() + run.length as usize, quantiser.index(run.color));
    }
    let [left, top, width, height] = [x, y, width, height].map(|pixels| pixels as u16);
    let transparent = Some(TRANSPARENT_INDEX);
    let mut frame =
        Frame { left, top, width, height, dispose, transparent, buffer: indices.into(), ..Frame::default() };
    frame.make_lzw_pre_encoded();
    frame
}

fn unwrap_io(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(cause) => cause,
        other => io::Error::other(other),
    }
}
