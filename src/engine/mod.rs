//! The avatar as a pure function of time. Nothing here reads a clock, a file or a pixel.

mod arc;
mod blended_pose;
mod blink;
pub mod catalog;
mod coloring;
mod eyes;
mod face;
mod frame;
mod glide;
mod life;
mod loop_closure;
mod motion;
mod pose;
mod profile;
mod random;
mod rig;
mod shape;
mod skin;
mod skin_table;
mod state;
mod state_track;
mod timeline;
mod timeline_spec;

pub use coloring::{Chooser, Choosers, Ground, MID_GREY, contrasting, ground_for, is_lost_on};
pub use eyes::capsule_edge;
pub use face::{Face, Look};
pub use frame::{Arc, Badge, Dot, Eye, Frame, MarkId, Side, Silhouette, Tip};
pub use profile::{Disc, Profile, RAY_COUNT, UNITS, hull_normals};
pub(crate) use rig::{CHANNELS, Channel, Drives};
pub use rig::{Clips, NumberChannel, Placement, RiggedClip, SampleTime, camera, channel};
pub use shape::Shape;
pub use skin::{Change, Paper, Skin};
pub use state::{State, Wears};
pub use timeline::Timeline;
pub use timeline_spec::{Loop, TimelineSpec};
