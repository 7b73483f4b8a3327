//! Reads back the animated SVG, Lottie and dotLottie that botctl writes, to say how two differ and to draw them.

mod appearance;
mod changes;
mod dotlottie;
mod element;
mod lottie;
mod smil;
mod snapshot;
mod track;

use std::collections::BTreeMap;

pub use changes::{Change, changes};
pub use element::Motion;

impl Motion {
    /// `None` if it is none of those, or is damaged.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        match bytes.first()? {
            b'<' => smil::read(str::from_utf8(bytes).ok()?),
            b'{' => lottie::read(bytes, BTreeMap::new()),
            _ => dotlottie::read(bytes),
        }
    }
}
