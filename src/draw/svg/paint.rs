//! The body's paint in SVG.

use super::markup::{Document, Matrix, Opacity, fine, length, put};
use crate::color::Rgb;
use crate::gradient::{Geometry, Gradient, Wash};
use crate::math::Affine;

/// Gives it as a paint, with `color` for where it is lost to a hidden copy of the picture.
pub fn define(svg: &mut Document, gradient: &Gradient, color: Rgb, placement: Affine) -> String {
    let (id, (tag, place)) = (
        svg.new_id(),
        match gradient.geometry {
            Geometry::Linear { from, to } => {
                let [x1, y1, x2, y2] = [from.x, from.y, to.x, to.y].map(length);
                ("linearGradient", format!(r#"x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}""#))
            }
            Geometry::Radial { center, radius } => {
                let [x, y, radius] = [center.x, center.y, radius].map(length);
                ("radialGradient", format!(r#"cx="{x}" cy="{y}" r="{radius}""#))
            }
        },
    );
    put!(
        svg,
        r#"<{tag} id="{id}" gradientUnits="userSpaceOnUse" {place} gradientTransform="{}">"#,
        Matrix(placement)
    );
    for &(offset, color) in gradient.stops.iter() {
        put!(svg, r#"<stop offset="{}" stop-color="{color}"/>"#, fine(offset));
    }
    put!(svg, "</{tag}>");
    format!("url(#{id}) {color}")
}

/// A paint and an opacity for each time that a shape must be drawn, lowest first.
pub fn coats(svg: &mut Document, color: Rgb, washes: &[Wash], placement: Affine) -> Vec<(String, Opacity)> {
    let (washes, color_shows) = Wash::showing(washes);
    let flat = color_shows.then(|| (color.to_string(), Opacity(1.0)));
    flat.into_iter()
        .chain(
            washes.iter().map(|wash| (define(svg, &wash.gradient, color, placement), Opacity(wash.opacity))),
        )
        .collect()
}
