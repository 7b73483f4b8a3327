//! GIF: one global palette and no dither, so nothing flickers.

use std::io;

use gif::{DisposalMethod, Encoder, Frame, Repeat};

use super::frames::Frames;
use super::patches::{Change, Patch, encode_changes};
use crate::draw::Quantiser;
use crate::draw::Region;
use crate::output::Spool;

const CENTISECONDS: u32 = 100;
const TRANSPARENT_INDEX: u8 = 0;

pub fn write(frames: &Frames, out: &mut dyn Spool) -> io::Result<()> {
    let quantiser = frames.quantiser().ok_or(io::ErrorKind::Unsupported)?;
    let palette: Vec<u8> = quantiser.colors.iter().flat_map(|color| color.rgb().0).collect();
    let canvas = frames.animation.canvas;
    let (width, height) = (canvas.size.width() as u16, canvas.size.height() as u16);
    let mut encoder = Encoder::new(out, width, height, &palette).map_err(unwrap_io)?;
    if frames.movie.reel.stage.looped {
        encoder.set_repeat(Repeat::Infinite).map_err(unwrap_io)?;
    }

    // A frame cannot make a pixel transparent, so on transparency each is cleared after it is shown.
    let is_opaque = frames.in_gif(canvas.background).alpha() > 0;
    let encode = |Change { picture, since }: Change| {
        let (patch, dispose) = match since {
            None if is_opaque => (Patch::whole(picture), DisposalMethod::Keep),
            Some((before, region)) if is_opaque => {
                (Patch::between(before, picture, region), DisposalMethod::Keep)
            }
            None => (Patch::whole(picture), DisposalMethod::Background),
            Some(_) => (
                Patch::replacing(picture, picture.drawn().unwrap_or(Region::FIRST_PIXEL)),
                DisposalMethod::Background,
            ),
        };
        Ok(compressed(&patch, dispose, &quantiser))
    };
    encode_changes(frames, Some(&quantiser), CENTISECONDS, encode, |frame, delay| {
        encoder.write_lzw_pre_encoded_frame(&Frame { delay, ..frame }).map_err(unwrap_io)
    })?;
    encoder.into_inner().map(drop).map_err(unwrap_io)
}

fn compressed(patch: &Patch, dispose: DisposalMethod, quantiser: &Quantiser) -> Frame<'static> {
    let Region { x, y, width, height } = patch.region;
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
