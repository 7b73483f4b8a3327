//! Keyframe clips and a transport. They know nothing of the avatar, of files or of terminals.

mod clip;
mod controls;
mod ease;
mod evaluate;
mod transport;

pub(crate) use clip::Keys;
pub use clip::{Clip, Column, InvalidClip, Mode, Samples, Value};
pub use controls::{Controls, Field, Rejected};
pub use ease::{Ease, Easing};
pub(crate) use evaluate::Position;
pub use evaluate::Snapshot;
pub use transport::{Direction, Host, InvalidRange, PlayRange, Playhead, Speed, Status, Token, Transport};
