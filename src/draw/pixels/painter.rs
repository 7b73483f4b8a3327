//! Takes a scene through the steps of painting to a picture.

use wide::{f32x4, i32x4, u32x4};

use super::blend::{Blend, mixed, packed};
use super::coverage::Tile;
use super::icon;
use super::paint::Paint;
use super::row::Row;
use super::steps::{self, Step};
use crate::color::Rgba;
use crate::draw::canvas::Canvas;
use crate::draw::picture::Picture;
use crate::draw::scene::Scene;
use crate::math::Affine;

pub fn paint(scene: &Scene) -> Picture {
    let Canvas { size, background, .. } = scene.canvas;
    let zoom = icon::zoom(size);
    let (width, height) = (zoom * size.width(), zoom * size.height());
    let to_pixels = scene.canvas.units_to_pixels().then(Affine::scale(zoom.into(), zoom.into()));
    let picture = paint_steps(&steps::plan(scene, to_pixels, [width, height]), [width, height], background);
    if zoom > 1 { icon::shrunk(&picture) } else { picture }
}

fn paint_steps(steps: &[Step], [width, height]: [u32; 2], background: Rgba) -> Picture {
    let (mut row, mut picture) = (Row::new(width), Picture::new(width));
    picture.reserve(height, (4 + 4 * steps.len().min(16)) * height as usize);
    for y in 0..height {
        for step in steps {
            let tiles @ [_, ..] = step.coverage.row(y) else { continue };
            match &step.paint {
                &Paint::Flat(color) => {
                    lay::<true>(&mut row, step, tiles, |_| u32x4::splat(packed(color.into())))
                }
                Paint::Shaded(ramp, upper) => lay::<false>(
                    &mut row,
                    step,
                    tiles,
                    #[inline(always)]
                    |column| {
                        let mut colors = ramp.at(column, y);
                        for (ramp, opacity) in upper {
                            colors = mixed(colors, ramp.at(column, y), f32x4::splat(*opacity));
                        }
                        colors
                    },
                ),
            }
        }
        if background.alpha() > 0 {
            let (colors, alphas) =
                (u32x4::splat(packed(background)), f32x4::splat(background.alpha().into()));
            row.paint_evenly(row.columns(), |above| Blend::Under.apply(colors, alphas, above));
        }
        row.finish(&mut picture);
    }
    picture
}

/// One row of a step.
#[inline(always)]
fn lay<const IS_FLAT: bool>(row: &mut Row, step: &Step, tiles: &[Tile], colors: impl Fn(usize) -> u32x4) {
    let mut done = 0;
    for &Tile { alphas: [a, b, c, d], column, before } in tiles {
        let column = usize::from(column);
        let alphas = i32x4::from_array([a.into(), b.into(), c.into(), d.into()]).round_float() * step.opacity;
        let pixels = row.open(column);
        *pixels = step.blend.apply(colors(column), alphas, *pixels);

        let gap = std::mem::replace(&mut done, column + 1)..column;
        if (gap.end - gap.start) * usize::from(before) == 0 {
            continue;
        }
        let alpha = f32::from(before) * step.opacity;
        let hides_all = step.blend == Blend::Over && alpha == 255.0;
        match (IS_FLAT, hides_all) {
            (true, true) => row.paint_evenly(gap, |_| colors(column)),
            (true, false) => row.paint_evenly(
                gap,
                #[inline(always)]
                |below| step.blend.apply(colors(column), f32x4::splat(alpha), below),
            ),
            (false, true) => row.replace(gap, &colors),
            (false, false) => {
                for column in gap {
                    let pixels = row.open(column);
                    *pixels = step.blend.apply(colors(column), f32x4::splat(alpha), *pixels);
                }
            }
        }
    }
}
