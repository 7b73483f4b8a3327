//! One instant of an animation, as a still SVG.

use svgtypes::{SimplePathSegment, SimplifyingPathParser};

use super::element::{Element, Motion, TRANSFORMS};
use super::track::Value;
use crate::draw::svg::markup::escape;
use crate::math::{Point, cubic_at, point};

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
    let find = |wanted| values.iter().find(|(name, _)| *name == wanted).map(|(_, value)| value);
    // resvg does not heed `pathLength`.
    let dash_unit =
        find("pathLength").and_then(|length| Some(length_of(&text(find("d")?)) / length.numbers.first()?));
    let mut transform = String::new();
    *svg += &format!("<{}", element.tag);
    for (name, value) in &values {
        match dash_unit.filter(|_| name.starts_with("stroke-dash")) {
            _ if TRANSFORMS.contains(name) => transform += &format!("{name}({}) ", text(value)),
            Some(unit) => {
                let numbers = value.numbers.iter().map(|length| length * unit).collect();
                *svg += &format!(r#" {name}="{}""#, text(&Value { numbers, ..value.clone() }));
            }
            None => *svg += &format!(r#" {name}="{}""#, text(value)),
        }
    }
    *svg += &if transform.is_empty() { ">".into() } else { format!(r#" transform="{transform}">"#) };
    element.children.iter().for_each(|child| write(child, seconds, svg));
    *svg += &format!("</{}>", element.tag);
}

fn length_of(path: &str) -> f64 {
    const STEPS: u32 = 16;
    let mut points = Vec::new();
    for segment in SimplifyingPathParser::from(path).flatten() {
        let last = points.last().copied().unwrap_or(Point::ORIGIN);
        match segment {
            SimplePathSegment::MoveTo { x, y } | SimplePathSegment::LineTo { x, y } => {
                points.push(point(x, y))
            }
            SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => {
                let cubic = [last, point(x1, y1), point(x2, y2), point(x, y)];
                points.extend((1..=STEPS).map(|step| cubic_at(cubic, f64::from(step) / f64::from(STEPS))));
            }
            _ => {}
        }
    }
    points.windows(2).map(|ends| (ends[1] - ends[0]).length()).sum()
}
