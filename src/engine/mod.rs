//! The avatar as a pure function of time. Nothing here reads a clock, a file or a pixel.

mod arc;
mod blink;
pub mod catalog;
mod coloring;
mod eyes;
mod face;
mod frame;
mod glide;
mod life;
mod moment;
mod motion;
mod pose;
mod profile;
mod random;
mod rig;
mod script;
mod shape;
mod skin;
mod state;
mod story;
mod timeline;
mod wardrobe;
mod way_back;

pub use coloring::{Chooser, Choosers, Ground, MID_GREY, contrasting, ground_for, is_lost_on};
pub use eyes::capsule_edge;
pub use face::{Face, Look};
pub use frame::{Arc, Badge, Dot, Eye, Frame, Side, Silhouette, Source, Tip};
pub use profile::{Disc, Profile, RAY_COUNT, hull_normals};
pub use rig::{CHANNELS, Channel, Clips, Cue, Drives, Placement, RiggedClip, camera};
pub use script::{Loop, Script};
pub use shape::Shape;
pub use skin::{Change, Paper, Skin};
pub use state::{State, Wears};
pub use timeline::Timeline;

/// Output units to the ball's radius.
pub const UNITS: f64 = 100.0;
