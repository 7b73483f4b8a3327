//! Lottie, with only what plays alike on the web, iOS and Android: paths, gradient strokes, trims,
//! alpha mattes, precompositions and markers.

mod document;
mod dotlottie;
mod glides;
mod groups;
mod keys;
mod layers;
mod machine;
mod markers;
mod themes;
mod values;

pub use dotlottie::DOTLOTTIE;
pub use layers::LOTTIE;
