//! The parts of the avatar that clips drive.

pub mod channel;
mod clips;
mod overrides;
mod rigging;

pub use channel::NumberChannel;
pub(crate) use channel::{CHANNELS, Channel, Drives};
pub use clips::{Clips, Placement, SampleTime};
pub use overrides::{Overrides, camera};
pub use rigging::{Pivot, RiggedClip};
