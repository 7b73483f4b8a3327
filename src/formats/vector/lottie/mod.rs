//! Lottie, with only what plays alike on the web, iOS and Android: paths, gradient strokes, trims,
//! alpha mattes, precompositions and markers.

mod document;
mod glides;
mod groups;
mod keys;
mod layers;
mod markers;
mod values;

pub use layers::LOTTIE;
