//! Montages, clips and skins in TOML.

mod batches;
pub mod block;
pub mod clip;
pub mod expression;
mod fields;
mod input;
pub mod montage;
pub mod shape;
pub mod skin;
mod syntax;

pub use fields::Fields;
pub use input::{Input, read_toml};
