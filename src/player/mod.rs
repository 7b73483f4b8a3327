//! The terminal player.

mod clock;
mod graphics;
mod half_blocks;
mod inbox;
mod keys;
mod probe;
mod run;
mod screen;
mod session;
mod sixel;
mod status;
mod take;
mod terminal;

pub use graphics::Graphics;
pub use run::{Loaded, Player};
