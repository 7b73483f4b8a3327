//! Parts of pictures: what is drawn, what has changed, and cutting either out.

use super::picture::{Picture, Run};
use crate::color::Rgba;

/// A box of pixels; never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PixelBox {
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
}

impl PixelBox {
    /// What stands in for nothing, where a format has no empty frame.
    pub const FIRST_PIXEL: Self = Self { x: 0, y: 0, width: 1, height: 1 };

    /// The box round each row's stretch, given as its margins to the left and right.
    fn around(width: u32, margins: impl Iterator<Item = Option<[u32; 2]>>) -> Option<Self> {
        let rows =
            (0..).zip(margins).filter_map(|(y, margins)| margins.map(|[left, right]| (left, right, y, y)));
        let (left, right, top, bottom) = rows.reduce(|a, b| (a.0.min(b.0), a.1.min(b.1), a.2, b.3))?;
        Some(Self { x: left, y: top, width: width - left - right, height: bottom - top + 1 })
    }

    /// Grown to start on even coordinates.
    pub fn to_even(self) -> Self {
        Self {
            x: self.x & !1,
            y: self.y & !1,
            width: self.width + self.x % 2,
            height: self.height + self.y % 2,
        }
    }
}

/// How many pixels two rows have in common before they first differ.
fn common_length<'a>(a: impl Iterator<Item = &'a Run>, b: impl Iterator<Item = &'a Run>) -> u32 {
    let mut length = 0;
    for (a, b) in a.zip(b).take_while(|(a, b)| a.color == b.color) {
        length += a.length.min(b.length);
        if a.length != b.length {
            break;
        }
    }
    length
}

/// The runs of a row that lie in a region's columns.
fn within(row: &[Run], region: PixelBox) -> impl Iterator<Item = Run> {
    let cut = move |x: &mut u32, run: &Run| {
        let start = std::mem::replace(x, *x + run.length).max(region.x);
        Some(Run { length: (*x).min(region.x + region.width).saturating_sub(start), ..*run })
    };
    row.iter().scan(0, cut).filter(|run| run.length > 0)
}

impl Picture {
    pub(crate) fn whole(&self) -> PixelBox {
        PixelBox { x: 0, y: 0, width: self.width(), height: self.height() }
    }

    /// The box round all that is not transparent.
    pub(crate) fn drawn(&self) -> Option<PixelBox> {
        let margin = |run: Option<&Run>| run.filter(|run| run.color.alpha() == 0).map_or(0, |run| run.length);
        let margins = self.rows().map(|row| [margin(row.first()), margin(row.last())]);
        PixelBox::around(self.width(), margins.map(|margins| (margins[0] < self.width()).then_some(margins)))
    }

    /// The box round all that differs from `before`, which has the same size.
    pub(crate) fn changed_from(&self, before: &Self) -> Option<PixelBox> {
        let margins = self.rows().zip(before.rows()).map(|(now, then)| {
            let left = common_length(now.iter(), then.iter());
            (left < self.width()).then(|| [left, common_length(now.iter().rev(), then.iter().rev())])
        });
        PixelBox::around(self.width(), margins)
    }

    fn rows_in(&self, region: PixelBox) -> impl Iterator<Item = impl Iterator<Item = Run>> {
        self.rows().skip(region.y as usize).take(region.height as usize).map(move |row| within(row, region))
    }

    pub(crate) fn crop(&self, region: PixelBox) -> Self {
        let mut cropped = Self::new(region.width);
        for row in self.rows_in(region) {
            row.for_each(|run| cropped.push(run.length, run.color));
            cropped.end_row();
        }
        cropped
    }

    /// A region with its unchanged pixels transparent, to lay over `before`. `None` if that would
    /// not give this picture, because a changed pixel is not opaque.
    pub(crate) fn overlay_on(&self, before: &Self, region: PixelBox) -> Option<Self> {
        let mut overlay = Self::new(region.width);
        for (now, mut then) in self.rows_in(region).zip(before.rows_in(region)) {
            let mut under = Run { length: 0, color: Rgba::TRANSPARENT };
            for mut run in now {
                let mut is_begun = false;
                while run.length > 0 {
                    if under.length == 0 {
                        under = then.next()?;
                    }
                    let length = run.length.min(under.length);
                    // Once a run has changed pixels, carrying it on costs less than starting a gap.
                    is_begun |= run.color != under.color;
                    overlay
                        .push(length, if is_begun { run.color.opaque()?.into() } else { Rgba::TRANSPARENT });
                    run.length -= length;
                    under.length -= length;
                }
            }
            overlay.end_row();
        }
        Some(overlay)
    }

    pub(crate) fn recolored(&self, mut recolor: impl FnMut(Rgba) -> Rgba) -> Self {
        let mut picture = Self::new(self.width());
        for row in self.rows() {
            row.iter().for_each(|run| picture.push(run.length, recolor(run.color)));
            picture.end_row();
        }
        picture
    }
}
