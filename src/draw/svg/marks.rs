//! Dots, the badge and arcs in SVG.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use super::markup::{Bounds, Document, Id, Joins, Masked, Opacity, PathData, fine, length, put};
use super::paint::coats;
use crate::color::Rgb;
use crate::draw::contour;
use crate::draw::scene::{Mark, Spot};
use crate::draw::stroke::{Stroke, split};
use crate::engine::{Arc, MarkId};
use crate::math::point;

/// Remembers gradients, which an arc's two strokes share.
#[derive(Default)]
pub struct Marks {
    gradients: BTreeMap<MarkId, Gradient>,
}

impl Marks {
    pub fn write(&mut self, svg: &mut Document, marks: &[Mark]) {
        for mark in marks {
            match mark {
                Mark::Spot(spot) => write_spot(svg, spot),
                Mark::Stroke(stroke) => self.write_stroke(svg, stroke),
            }
        }
    }

    fn write_stroke(&mut self, svg: &mut Document, stroke: &Stroke) {
        let arc = &stroke.arc;
        let gradient = *self.gradients.entry(arc.source).or_insert_with(|| write_gradient(svg, arc));
        let mask = stroke.overlapped_by().map(|front| write_overlap_mask(svg, stroke, &front));
        start_path(svg, stroke);
        let (x, y) = (length(arc.center.x), length(arc.center.y));
        put!(svg, r#" stroke="{gradient}" transform="translate({x} {y})rotate({})""#, fine(arc.tilt));
        if let Some(mask) = mask {
            put!(svg, "{}", Masked(mask));
        }
        put!(svg, "{}/>", Opacity(arc.opacity));
    }
}

fn write_spot(svg: &mut Document, spot: &Spot) {
    match &coats(svg, spot.color, &spot.washes, spot.gradient_placement())[..] {
        [(paint, _)] => write_coat(svg, spot, paint, &Opacity(spot.opacity)),
        several => {
            put!(svg, "<g{}>", Opacity(spot.opacity));
            several.iter().for_each(|(paint, opacity)| write_coat(svg, spot, paint, opacity));
            put!(svg, "</g>");
        }
    }
}

fn write_coat(svg: &mut Document, spot: &Spot, paint: &str, opacity: &Opacity) {
    if spot.tip.is_some() {
        put!(svg, r#"<path d="{}""#, PathData(&contour::spot(spot.disc, spot.tip), Joins::Shortest));
    } else {
        let [x, y, radius] = [spot.disc.center.x, spot.disc.center.y, spot.disc.radius].map(length);
        put!(svg, r#"<circle cx="{x}" cy="{y}" r="{radius}""#);
    }
    put!(svg, r#" fill="{paint}"{opacity}/>"#);
}

/// A paint, with a plain colour for where the gradient is lost to a hidden copy of the picture.
#[derive(Clone, Copy)]
pub struct Gradient(Id, Rgb);

impl Display for Gradient {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "url(#{}) {}", self.0, self.1)
    }
}

/// Along the ellipse's own x axis.
pub fn write_gradient(svg: &mut Document, arc: &Arc) -> Gradient {
    let (id, reach, [first, middle, last]) = (svg.new_id(), length(arc.radii[0]), arc.colors);
    put!(svg, r#"<linearGradient id="{id}" gradientUnits="userSpaceOnUse" x1="-{reach}" x2="{reach}">"#);
    put!(svg, r#"<stop stop-color="{first}"/><stop offset=".5" stop-color="{middle}"/>"#);
    put!(svg, r#"<stop offset="1" stop-color="{last}"/></linearGradient>"#);
    Gradient(id, middle)
}

/// Leaves the tag open. An SVG arc finds its centre from its ends, which rounding upsets near half
/// a turn, so none is longer than a quarter.
fn start_path(svg: &mut Document, stroke: &Stroke) {
    let [rx, ry] = stroke.arc.radii.map(length);
    put!(svg, r#"<path d=""#);
    for span in &stroke.spans {
        let start = stroke.point_at(span.start);
        put!(svg, "M{} {}", length(start.x), length(start.y));
        for end in split(span, 90.0).map(|step| stroke.point_at(step.end)) {
            put!(svg, "A{rx} {ry} 0 0 1 {} {}", length(end.x), length(end.y));
        }
    }
    put!(svg, r#"" fill="none" stroke-width="{}" stroke-linecap="round""#, length(stroke.arc.width));
}

/// The filter bends the front stroke's soft edge to follow [`Stroke::share`].
fn write_overlap_mask(svg: &mut Document, behind: &Stroke, front: &Stroke) -> Id {
    const TABLE_STEPS: u32 = 8;
    let (filter, mask) = (svg.new_id(), svg.new_id());
    let corner = point(behind.arc.radii[0], behind.arc.radii[1]);
    let bounds = Bounds(corner * -1.0, corner).padded(behind.arc.width + 8.0);
    put!(svg, r#"<filter id="{filter}" filterUnits="userSpaceOnUse" {bounds}>"#);
    put!(svg, r#"<feComponentTransfer><feFuncA type="table" tableValues="0"#);
    for step in 1..=TABLE_STEPS {
        put!(svg, " {}", length(1.0 - behind.share(f64::from(step) / f64::from(TABLE_STEPS))));
    }
    put!(svg, r#""/></feComponentTransfer></filter>"#);
    put!(svg, r##"<mask id="{mask}" maskUnits="userSpaceOnUse" {bounds}><rect {bounds} fill="#fff"/>"##);
    start_path(svg, front);
    put!(svg, r##" stroke="#000" filter="url(#{filter})"/></mask>"##);
    mask
}
