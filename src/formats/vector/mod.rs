//! Whole animations as vectors: the scene is sampled, reduced to keys, and written as SVG or Lottie.

pub mod lottie;
mod parts;
mod plan;
mod reduce;
mod reel;
mod sampler;
mod shapes;
mod smil;
mod steps;
pub mod svg;
mod tracks;

pub use plan::TOLERANCES;
