//! Writes a scene as a small, self-contained SVG.

mod body;
mod marks;
pub mod markup;

use self::markup::{Document, Matrix, put};
use super::{Figure, Scene};
use crate::math::Affine;

pub fn write(scene: &Scene) -> String {
    let mut svg = Document::open(&scene.canvas);
    for figure in &scene.figures {
        let is_placed = figure.placement != Affine::IDENTITY;
        if is_placed {
            put!(svg, r#"<g transform="{}">"#, Matrix(figure.placement));
        }
        write_figure(&mut svg, figure, scene.canvas.pixels_per_unit());
        if is_placed {
            put!(svg, "</g>");
        }
    }
    svg.close()
}

fn write_figure(svg: &mut Document, figure: &Figure, pixels_per_unit: f64) {
    let mut marks = marks::Marks::default();
    if !figure.behind.is_empty() {
        body::behind(svg, &figure.body, pixels_per_unit, |svg| marks.write(svg, &figure.behind));
    }
    body::write(svg, &figure.body, pixels_per_unit);
    marks.write(svg, &figure.front);
}
