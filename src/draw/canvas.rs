//! The surface that a scene is drawn on.

use std::fmt;

use crate::color::{Rgb, Rgba};
use crate::engine::{MID_GREY, contrasting};
use crate::math::{Affine, Point, point};

/// A size in pixels. Each side is from 1 to [`Size::LONGEST_SIDE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    width: u32,
    height: u32,
}

impl Size {
    /// The most pixels that a side may have.
    pub const LONGEST_SIDE: u32 = 8192;

    /// The size, if both sides are in range.
    pub fn new(width: u32, height: u32) -> Option<Self> {
        [width, height]
            .iter()
            .all(|side| (1..=Self::LONGEST_SIDE).contains(side))
            .then_some(Self { width, height })
    }

    pub(crate) const fn square<const SIDE: u32>() -> Self {
        Self::fixed::<SIDE, SIDE>()
    }

    pub(crate) const fn fixed<const WIDTH: u32, const HEIGHT: u32>() -> Self {
        const { assert!(WIDTH > 0 && HEIGHT > 0 && WIDTH <= Self::LONGEST_SIDE && HEIGHT <= Self::LONGEST_SIDE) };
        Self { width: WIDTH, height: HEIGHT }
    }

    /// In pixels.
    pub fn width(self) -> u32 {
        self.width
    }

    /// In pixels.
    pub fn height(self) -> u32 {
        self.height
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Canvas {
    pub size: Size,
    /// Units from the centre to the nearer edge.
    pub half_width: f64,
    pub background: Rgba,
}

impl Canvas {
    pub fn pixels_per_unit(&self) -> f64 {
        f64::from(self.size.width.min(self.size.height)) / (2.0 * self.half_width)
    }

    fn center_in_pixels(&self) -> Point {
        point(f64::from(self.size.width), f64::from(self.size.height)) * 0.5
    }

    /// The bottom right corner, in units.
    pub fn corner(&self) -> Point {
        self.center_in_pixels() * (1.0 / self.pixels_per_unit())
    }

    pub fn text_color(&self) -> Rgb {
        self.background.opaque().map_or(MID_GREY, contrasting)
    }

    pub fn units_to_pixels(&self) -> Affine {
        Affine::scale(self.pixels_per_unit(), self.pixels_per_unit()).moved(self.center_in_pixels())
    }
}
