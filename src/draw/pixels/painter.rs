//! Takes a scene through the steps of painting to a picture.

use super::blend::{Blend, faded, mixed};
use super::paint::Paint;
use super::row::Row;
use super::steps::{self, Step};
use crate::color::Rgba;
use crate::draw::picture::Picture;
use crate::draw::scene::Scene;

pub fn paint(scene: &Scene) -> Picture {
    let (size, steps) = (scene.canvas.size, steps::plan(scene));
    let (mut row, mut picture) = (Row::new(size.width()), Picture::new(size.width()));
    picture.reserve(size.height(), (4 + 4 * steps.len().min(16)) * size.height() as usize);
    for y in 0..size.height() {
        for step in steps.iter().filter(|step| step.coverage.row(y).len() > 0) {
            // The commonest blends get loops of their own.
            match (&step.paint, step.blend) {
                (&Paint::Flat(color), Blend::Over) => {
                    lay::<true>(&mut row, step, y, Blend::Over, |_| color.into())
                }
                (&Paint::Flat(color), blend) => lay::<true>(&mut row, step, y, blend, |_| color.into()),
                (Paint::Shaded(ramp, upper), Blend::Over) if upper.is_empty() => {
                    lay::<false>(&mut row, step, y, Blend::Over, ramp.along(y))
                }
                (Paint::Shaded(ramp, upper), Blend::Under) if upper.is_empty() => {
                    lay::<false>(&mut row, step, y, Blend::Under, ramp.along(y))
                }
                (Paint::Shaded(ramp, upper), blend) => lay::<false>(&mut row, step, y, blend, |x| {
                    let layers = upper.iter().map(|(ramp, opacity)| (ramp.along(y)(x), *opacity));
                    layers.fold(ramp.along(y)(x), |below, (color, opacity)| {
                        Rgba(mixed(below.0, color.0, opacity))
                    })
                }),
            }
        }
        row.finish(scene.canvas.background, &mut picture);
    }
    picture
}

/// One row of a step.
#[inline(always)]
fn lay<const IS_FLAT: bool>(row: &mut Row, step: &Step, y: u32, blend: Blend, color: impl Fn(usize) -> Rgba) {
    for (columns, alphas) in step.coverage.row(y) {
        let (start, end) = (columns.start as usize, columns.end as usize);
        match alphas {
            None if IS_FLAT => row.paint_evenly(
                start..end,
                #[inline(always)]
                |below| blend.apply(color(start), step.opacity, below),
            ),
            None => row.paint_each(
                start..end,
                #[inline(always)]
                |x, below| blend.apply(color(x), step.opacity, below),
            ),
            Some(alphas) if step.opacity == u8::MAX => row.paint_each(
                start..end,
                #[inline(always)]
                |x, below| blend.apply(color(x), alphas[x - start], below),
            ),
            Some(alphas) => row.paint_each(
                start..end,
                #[inline(always)]
                |x, below| blend.apply(color(x), faded(alphas[x - start], step.opacity), below),
            ),
        }
    }
}
