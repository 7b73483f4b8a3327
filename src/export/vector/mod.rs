//! Whole animations as vectors: the scene is sampled, reduced to keys, and written as SVG or Lottie.

mod lottie;
mod parts;
mod reduce;
mod sampler;
mod shapes;
mod smil;
mod svg;
mod tracks;

use std::path::Path;

use self::tracks::Tracks;
use super::Export;
use crate::error::{Error, Result};
use crate::input::VectorFormat;
use crate::job::Vector;

impl Export<'_> {
    pub(super) fn vector(&self, path: &Path, vector: &Vector) -> Result<()> {
        let animation = self.compile(&vector.reel);
        let tracks = Tracks::new(&animation, vector);
        self.sink.stream(self.claim, path, &mut |out| {
            let written = match vector.format {
                VectorFormat::Svg => svg::write(&tracks, vector, &animation, out),
                VectorFormat::Lottie => lottie::write(&tracks, vector, &animation.canvas, out),
            };
            written.map_err(|cause| Error::io("write", path, &cause))
        })?;
        self.progress.frame_done();
        Ok(())
    }
}
