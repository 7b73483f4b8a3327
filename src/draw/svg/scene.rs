//! A whole scene, and its labels, in SVG.

use super::markup::{Document, Joins, Matrix, PathData, escape, put};
use super::{body, marks};
use crate::color::Rgb;
use crate::draw::contour;
use crate::draw::scene::{Figure, Label, Scene};
use crate::math::Affine;

pub fn write(scene: &Scene) -> String {
    write_with_dark_scheme(scene, &[])
}

/// Each swap's first colour turns into its second for a viewer who prefers a dark scheme.
pub fn write_with_dark_scheme(scene: &Scene, swaps: &[(Rgb, Rgb)]) -> String {
    let mut svg = Document::open(&scene.canvas);
    if !swaps.is_empty() {
        let id = svg.new_id();
        let rules: String =
            swaps.iter().map(|(light, dark)| format!(r#"#{id} [fill="{light}"]{{fill:{dark}}}"#)).collect();
        put!(svg, r#"<style>@media(prefers-color-scheme:dark){{{rules}}}</style><g id="{id}">"#);
    }
    write_scene(&mut svg, scene);
    if !swaps.is_empty() {
        put!(svg, "</g>");
    }
    svg.close()
}

/// All but the background.
pub fn write_scene(svg: &mut Document, scene: &Scene) {
    for figure in &scene.figures {
        let is_placed = figure.placement != Affine::IDENTITY;
        if is_placed {
            put!(svg, r#"<g transform="{}">"#, Matrix(figure.placement));
        }
        write_figure(svg, figure, scene.canvas.pixels_per_unit());
        if is_placed {
            put!(svg, "</g>");
        }
    }
    scene.labels.iter().for_each(|label| write_label(svg, label));
}

pub fn write_label(svg: &mut Document, label: &Label) {
    put!(svg, "<path");
    if !label.text.is_empty() {
        put!(svg, r#" role="img" aria-label="{}""#, escape(&label.text));
    }
    put!(svg, r#" fill="{}" d=""#, label.color);
    for contour in label.contours.iter() {
        put!(svg, "{}", PathData(&contour::moved(contour.clone(), label.placement), Joins::Shortest));
    }
    put!(svg, r#""/>"#);
}

fn write_figure(svg: &mut Document, figure: &Figure, pixels_per_unit: f64) {
    let mut marks = marks::Marks::default();
    if !figure.behind.is_empty() {
        body::behind(svg, &figure.body, pixels_per_unit, |svg| marks.write(svg, &figure.behind));
    }
    body::write(svg, &figure.body, pixels_per_unit);
    marks.write(svg, &figure.front);
}

/// For reading SVG that is not ours. By default usvg opens any file that an `<image>` names.
pub fn sealed_resolvers() -> usvg::Resolvers<'static> {
    let image_href = usvg::ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|_, _, _| None),
    };
    usvg::Resolvers { image_href }
}
