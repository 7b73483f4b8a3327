//! Where in the picture the avatar stands.

use crate::draw::Canvas;
use crate::math::{Affine, Point, point};

/// A side or a corner of the picture, or its centre.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Anchor {
    #[default]
    Center,
    Left,
    Right,
    Top,
    Bottom,
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
}

impl Anchor {
    fn direction(self) -> Point {
        let x = match self {
            Self::Left | Self::TopLeft | Self::BottomLeft => -1.0,
            Self::Right | Self::TopRight | Self::BottomRight => 1.0,
            Self::Center | Self::Top | Self::Bottom => 0.0,
        };
        let y = match self {
            Self::Top | Self::TopLeft | Self::TopRight => -1.0,
            Self::Bottom | Self::BottomLeft | Self::BottomRight => 1.0,
            Self::Center | Self::Left | Self::Right => 0.0,
        };
        point(x, y)
    }

    /// Places a square that reaches `reach` units from the avatar's centre, in the canvas above `floor`.
    pub(super) fn placement(self, canvas: &Canvas, reach: f64, floor: f64) -> Affine {
        /// One that filled the picture could not be seen to stand on a side.
        const MOST_OF_A_SIDE: f64 = 0.6;
        const MARGIN: f64 = 0.03;
        let (corner, toward) = (canvas.corner(), self.direction());
        let free = point(corner.x, (corner.y + floor) / 2.0);
        let most = |toward: f64, side: f64| if toward == 0.0 { side } else { MOST_OF_A_SIDE * side };
        let placed = reach.min(free.y).min(most(toward.x, corner.x)).min(most(toward.y, corner.y));
        let room = |free: f64| (free - placed - MARGIN * canvas.half_width).max(0.0);
        let center = point(toward.x * room(free.x), toward.y * room(free.y) + free.y - corner.y);
        Affine::scale(placed / reach, placed / reach).moved(center)
    }
}
