//! The body and its holes in SVG.

use super::markup::{Bounds, Document, Joins, Matrix, Opacity, PathData, length, put};
use crate::draw::contour;
use crate::draw::scene::Body;
use crate::engine::{RAY_COUNT, UNITS};
use crate::math::{Affine, Point, point};

/// Plain shapes where they will do. A mask, unlike a clip path or a second shape underneath, gives
/// the edge its coverage exactly once, so that no other colour shows along it.
pub fn write(svg: &mut Document, body: &Body, pixels_per_unit: f64) {
    let color = format!(r#" fill="{}""#, body.color);
    let eyes_lie_on_top =
        body.eyes.is_empty() || body.paper.is_some() && body.holds_eyes(1.0 / pixels_per_unit);
    if eyes_lie_on_top && body.notch.is_none() {
        outline(svg, body, &color);
        return paper_eyes(svg, body);
    }

    let mask = svg.new_id();
    put!(svg, r#"<mask id="{mask}">"#);
    outline(svg, body, r##" fill="#fff""##);
    if let Some(notch) = body.notch {
        let [x, y, radius] = [notch.center.x, notch.center.y, notch.radius].map(length);
        put!(svg, r##"<circle cx="{x}" cy="{y}" r="{radius}" fill="#000"/>"##);
    }
    if body.paper.is_none() {
        eyes(svg, body, r##" fill="#000""##);
    }
    put!(
        svg,
        r#"</mask><g mask="url(#{mask})"><rect {}{color}/>"#,
        Bounds::around(body.outline).padded(12.0)
    );
    paper_eyes(svg, body);
    put!(svg, "</g>");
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
    let solid = body.eyes.iter().map(|eye| crate::engine::Eye { opacity: 1.0, ..*eye }).collect();
    eyes(svg, &Body { eyes: solid, ..body.clone() }, "");
    put!(svg, r#"</g></mask><g mask="url(#{mask})">"#);
    content(svg);
    put!(svg, "</g>");
}

fn outline(svg: &mut Document, body: &Body, attributes: &str) {
    match as_ellipse(&body.outline) {
        Some((center, radii)) => {
            let [x, y, rx, ry] = [center.x, center.y, radii.x, radii.y].map(length);
            put!(svg, r#"<ellipse cx="{x}" cy="{y}" rx="{rx}" ry="{ry}"{attributes}/>"#);
        }
        None => put!(svg, r#"<path d="{}"{attributes}/>"#, PathData(&contour::outline(body), Joins::Smooth)),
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

fn paper_eyes(svg: &mut Document, body: &Body) {
    if let Some(paper) = body.paper {
        eyes(svg, body, &format!(r#" fill="{paper}""#));
    }
}

fn eyes(svg: &mut Document, body: &Body, attributes: &str) {
    for eye in &body.eyes {
        let [x, y, width, height] = [-eye.width / 2.0, -eye.height / 2.0, eye.width, eye.height].map(length);
        put!(svg, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}""#);
        let (radius, matrix) = (length(eye.width.min(eye.height) / 2.0), Matrix(eye.matrix));
        put!(svg, r#" rx="{radius}" transform="{matrix}"{attributes}{}/>"#, Opacity(eye.opacity));
    }
}
