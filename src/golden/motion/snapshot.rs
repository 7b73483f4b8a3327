//! One instant of an animation, as a still SVG.

use super::element::{Element, Motion, TRANSFORMS};
use super::track::Value;
use crate::draw::svg::markup::escape;

impl Motion {
    /// No side of it is over `longest` pixels.
    pub fn snapshot(&self, seconds: f64, longest: u32) -> String {
        let zoom = (f64::from(longest) / f64::from(self.size[0].max(self.size[1]))).min(1.0);
        let [width, height] = self.size.map(|side| (f64::from(side) * zoom).round().max(1.0));
        let mut svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="{}">"#,
            escape(&self.view_box)
        );
        write(&self.root, seconds, &mut svg);
        svg + "</svg>"
    }
}

fn write(element: &Element, seconds: f64, svg: &mut String) {
    let Some(values) = element.values_at(seconds) else { return };
    let text = |value: &Value| {
        let mut text = String::new();
        value.write(&mut text);
        escape(text.trim()).replace("( ", "(")
    };
    let mut transform = String::new();
    *svg += &format!("<{}", element.tag);
    for (name, value) in &values {
        if TRANSFORMS.contains(name) {
            transform += &format!("{name}({}) ", text(value));
        } else {
            *svg += &format!(r#" {name}="{}""#, text(value));
        }
    }
    *svg += &if transform.is_empty() { ">".into() } else { format!(r#" transform="{transform}">"#) };
    element.children.iter().for_each(|child| write(child, seconds, svg));
    *svg += &format!("</{}>", element.tag);
}
