//! The model, which knows nothing of files: a [`Montage`] in a [`Style`] compiles to an [`Animation`].

mod anchor;
mod block;
mod captions;
mod chapters;
mod clip;
mod compile;
mod compiled;
mod framing;

mod montage;
mod narration;
mod schedule;
mod sequence;
mod set;
mod spec;
mod style;

pub use anchor::Anchor;
pub use block::Block;
pub use captions::longest_captions;
pub use clip::{Clip, ClipTiming, Keyframes};
pub use compiled::Animation;

pub use montage::{Member, Montage};
pub use narration::{Narration, Sound, Subtitles};
pub use schedule::Schedule;
pub use sequence::FrameSequence;
pub use style::{Shown, Style, View};
