//! A Codex pet: a sheet of nine fixed rows, and `pet.json`. The form is that of `hatch-pet` in openai/skills.

mod files;
mod rows;

pub use files::PET;
