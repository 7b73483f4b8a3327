//! The parts of the avatar that clips drive.

mod channel;
mod clips;
mod dials;
mod rigging;

pub use channel::{CHANNELS, Channel, Drives};
pub use clips::{Clips, Cue, Placement};
pub use dials::{Dials, camera};
pub use rigging::RiggedClip;
