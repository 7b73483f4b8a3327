//! Sprite sheets: PNG pages and the atlas that a game engine or a stylesheet reads.

mod atlas;
mod bleed;
mod css;
mod layout;
mod pages;
mod plan;
mod survey;

pub use pages::SHEET;
