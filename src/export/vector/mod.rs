//! Whole animations as vectors: the scene is sampled, reduced to keys, and written as SVG or Lottie.

mod lottie;
mod lottie_values;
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
use crate::error::Result;
use crate::input::VectorFormat;
use crate::job::Vector;

impl Export<'_> {
    pub(super) fn vector(&self, path: &Path, vector: &Vector) -> Result<()> {
        let animation = self.compile(&vector.reel);
        let tracks = Tracks::new(&animation, vector);
        let text = match vector.format {
            VectorFormat::Svg => svg::write(&tracks, vector, &animation),
            VectorFormat::Lottie => lottie::write(&tracks, vector, &animation.canvas),
        };
        self.progress.frame_done();
        self.sink.put(self.claim, path, text.as_bytes(), None)
    }
}
