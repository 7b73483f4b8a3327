//! The body and its holes in SVG.
//!
//! With a picture inlined twice, ids lead to the first copy, and if that is hidden its masks are
//! lost. So the body is a shape of its own, and masks only take away from it.

use super::markup::{Bounds, Document, Id, Joins, Masked, Matrix, Opacity, PathData, length, put};
use super::paint::coats;
use crate::color::Rgb;
use crate::draw::contour;
use crate::draw::scene::Body;
use crate::engine::{Eye, RAY_COUNT, UNITS, contrasting};
use crate::math::{Affine, Point, point};

/// The edge gets its coverage exactly once, so that no other colour shows along it.
pub fn write(svg: &mut Document, body: &Body, pixels_per_unit: f64) {
    let holes = (body.paper.is_none() && !body.eyes.is_empty()).then(|| svg.new_id());
    let clips_eyes = body.paper.is_some() && !body.eyes.is_empty() && !body.holds_eyes(1.0 / pixels_per_unit);
    let is_masked = holes.is_some() || clips_eyes || body.notch.is_some();
    if is_masked {
        open_masked(svg, body, clips_eyes, holes);
    }
    for (paint, opacity) in coats(svg, body.color, &body.washes, body.gradient_placement()) {
        // The mask draws the edge of body and eyes alike, so the body reaches a little past it.
        let spill = length((2.0 / pixels_per_unit).max(1.0));
        let stroke = clips_eyes
            .then(|| format!(r#" stroke="{paint}" stroke-width="{spill}" stroke-linejoin="round""#));
        outline(svg, body, &format!(r#" fill="{paint}"{}{opacity}"#, stroke.unwrap_or_default()));
    }
    if let Some(paper) = body.paper {
        eyes(svg, body, &format!(r#" fill="{paper}""#));
    } else if let Some(holes) = holes {
        open_stand_in(svg, body.color);
        put!(svg, r#"<g id="{holes}">"#);
        eyes(svg, body, "");
        put!(svg, "</g></g>");
    }
    if is_masked {
        put!(svg, "</g>");
    }
}

/// Opens a group for eyes that stand in for holes in a body of this colour. Its mask is empty, so
/// they show only where masks are lost.
pub fn open_stand_in(svg: &mut Document, body: Rgb) {
    let mask = svg.new_id();
    put!(svg, r#"<mask id="{mask}"/><g{} fill="{}">"#, Masked(mask), contrasting(body));
}

/// Opens a group that lacks the notch, and the shapes that `holes` names.
fn open_masked(svg: &mut Document, body: &Body, ends_at_outline: bool, holes: Option<Id>) {
    let (mask, bounds) = (svg.new_id(), Bounds::around(body.outline).padded(12.0));
    put!(svg, r#"<mask id="{mask}" maskUnits="userSpaceOnUse" {bounds}>"#);
    if ends_at_outline {
        outline(svg, body, r##" fill="#fff""##);
    } else {
        put!(svg, r##"<rect {bounds} fill="#fff"/>"##);
    }
    if let Some(notch) = body.notch {
        let [x, y, radius] = [notch.center.x, notch.center.y, notch.radius].map(length);
        put!(svg, r##"<circle cx="{x}" cy="{y}" r="{radius}" fill="#000"/>"##);
    }
    if let Some(holes) = holes {
        put!(svg, r##"<use href="#{holes}" fill="#000"/>"##);
    }
    put!(svg, "</mask><g{}>", Masked(mask));
}

/// Wraps what `content` writes so that it stays out of eyes that are true holes.
pub fn behind(svg: &mut Document, body: &Body, pixels_per_unit: f64, content: impl FnOnce(&mut Document)) {
    if body.paper.is_some() || body.eyes.is_empty() {
        return content(svg);
    }
    let (clip, mask) = (svg.new_id(), svg.new_id());
    let everything = Bounds(Point::ORIGIN, Point::ORIGIN).padded(3.0 * UNITS);
    put!(svg, r#"<clipPath id="{clip}">"#);
    outline(svg, body, "");
    put!(
        svg,
        r##"</clipPath><mask id="{mask}" maskUnits="userSpaceOnUse" {everything}><rect {everything} fill="#fff"/>"##
    );
    // Cut wider than the eye, under the body, or the two soft edges would let a thread through.
    let spill = length((3.0 / pixels_per_unit).max(3.0));
    put!(svg, r##"<g clip-path="url(#{clip})" fill="#000" stroke="#000" stroke-width="{spill}">"##);
    let solid = body.eyes.iter().map(|eye| Eye { opacity: 1.0, ..*eye }).collect();
    eyes(svg, &Body { eyes: solid, ..body.clone() }, "");
    put!(svg, "</g></mask><g{}>", Masked(mask));
    content(svg);
    put!(svg, "</g>");
}

fn outline(svg: &mut Document, body: &Body, attributes: &str) {
    match as_ellipse(&body.outline) {
        Some((center, radii)) => {
            let [x, y, rx, ry] = [center.x, center.y, radii.x, radii.y].map(length);
            put!(svg, r#"<ellipse cx="{x}" cy="{y}" rx="{rx}" ry="{ry}"{attributes}/>"#);
        }
        None => put!(svg, r#"<path d="{}"{attributes}/>"#, PathData(&body.contour(), Joins::Smooth)),
    }
}

/// The centre and radii, if the outline is an upright ellipse to within rounding, as a breathing ball is.
fn as_ellipse(outline: &[Point; RAY_COUNT]) -> Option<(Point, Point)> {
    let count = RAY_COUNT as f64;
    let center = outline.iter().fold(Point::ORIGIN, |sum, &p| sum + p) * (1.0 / count);
    let squares =
        outline.iter().map(|&p| p - center).fold(Point::ORIGIN, |sum, p| sum + point(p.x * p.x, p.y * p.y));
    let radii = point((2.0 * squares.x / count).sqrt(), (2.0 * squares.y / count).sqrt());
    let to_unit_circle =
        Affine::IDENTITY.moved(center * -1.0).then(Affine::scale(1.0 / radii.x, 1.0 / radii.y));
    outline
        .iter()
        .all(|&p| (to_unit_circle.apply(p).length() - 1.0).abs() * radii.x < 0.002)
        .then_some((center, radii))
}

fn eyes(svg: &mut Document, body: &Body, attributes: &str) {
    for eye in &body.eyes {
        if eye.curve != 0.0 {
            put!(
                svg,
                r#"<path d="{}"{attributes}{}/>"#,
                PathData(&contour::eye(eye), Joins::Shortest),
                Opacity(eye.opacity)
            );
            continue;
        }
        let [x, y, width, height] = [-eye.width / 2.0, -eye.height / 2.0, eye.width, eye.height].map(length);
        put!(svg, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}""#);
        let (radius, matrix) = (length(eye.width.min(eye.height) / 2.0), Matrix(eye.matrix));
        put!(svg, r#" rx="{radius}" transform="{matrix}"{attributes}{}/>"#, Opacity(eye.opacity));
    }
}
