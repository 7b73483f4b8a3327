//! Shapes: built in, or the user's own.

mod backdrop;
mod css;
mod file;
mod gaps;
mod region;
mod silhouette;
mod svg;
mod svg_size;

use std::path::Path;

use self::region::Region;
use super::reader::Reader;
use super::value::{Fields, Value};
use super::{limits, names, scalar};
use crate::engine::{Profile, RAY_COUNT, Shape};
use crate::error::{Error, Problems, Result, error};
use crate::math::{Affine, Point, point};

pub const KEYS: &[&str] = &["svg", "polygon", "radii", "sides", "superellipse", "rounding", "rotation"];
/// The keys of which a custom shape has exactly one.
const FORMS: &[&str] = KEYS.split_at(5).0;

/// A built-in name, the path of an SVG, or a table.
pub fn read(value: Value) -> Result<Shape> {
    if value.is_table() {
        return value
            .reader
            .shapes
            .get_or_read(value.identity(), || read_table(value))
            .map_err(|error| value.blame(error));
    }
    if value.text()?.trim_end_matches('.').contains(['.', '/', '\\']) {
        read_svg(value)
    } else {
        value.parse(names::shape)
    }
}

fn read_svg(value: Value) -> Result<Shape> {
    let path = value.path()?;
    value
        .reader
        .shapes
        .get_or_read(path.display().to_string(), || load_svg(value.reader, &path))
        .map_err(|error| value.blame(error))
}

pub fn load_svg(reader: &Reader, path: &Path) -> Result<Shape> {
    let warn = |warning: Error| reader.warn(warning.about(path.display()));
    let is_picture = image::ImageFormat::from_path(path).is_ok();
    let bytes = reader
        .bytes(path, &limits::SVG_BYTES)
        .map_err(|error| if is_picture { error.help(file::TRACE_IT) } else { error })?;
    file::text(bytes).and_then(|text| from_svg(&text, &warn)).map_err(|error| error.about(path.display()))
}

pub fn from_svg(text: &str, warn: &dyn Fn(Error)) -> Result<Shape> {
    silhouette::trace(svg::region(text, warn)?, warn).map(|profile| Shape::custom(&profile))
}

fn read_table(table: Value) -> Result<Shape> {
    let mut fields = table.table("a shape", KEYS);
    let trace = |value: Value, outline: Vec<Point>| {
        let profile = silhouette::trace(Region::of_polygons(vec![outline], false), &|warning| {
            value.reader.warn(value.blame(warning))
        });
        profile.map(|profile| Shape::custom(&profile)).map_err(|error| value.blame(error))
    };
    let shapes = [
        fields.read("svg", read_svg),
        fields.read("polygon", |value| trace(value, read_polygon(value)?)),
        fields.read("radii", |value| trace(value, read_radii(value)?)),
        read_regular(&mut fields),
        fields.parse("superellipse", |typed| {
            Ok(Shape::custom(&Profile::superellipse(scalar::number_in(typed, 0.5..=100.0)?)))
        }),
    ];
    let forms = FORMS.iter().filter(|form| fields.get(form).is_some()).count();
    let shape = fields.finish(shapes.into_iter().flatten().next())?;
    shape.filter(|_| forms == 1).ok_or_else(|| error!("a shape has exactly one of {}", FORMS.join(", ")))
}

/// `rounding` is the corners' radius, as a share of the distance to a corner.
fn read_regular(fields: &mut Fields) -> Option<Shape> {
    let sides = fields.parse("sides", |typed| scalar::whole(typed, 3..=32));
    let rounding = fields.parse("rounding", |typed| scalar::number_in(typed, 0.0..=1.0)).unwrap_or(0.2);
    let rotation = fields.parse("rotation", scalar::angle).unwrap_or(-90.0);
    for key in ["rounding", "rotation"] {
        if fields.get(key).is_some() && fields.get("sides").is_none() {
            fields.reject(key, error!("`{key}` goes with `sides`"));
        }
    }
    sides.map(|sides| {
        Shape::custom(&Profile::rounded_polygon(sides, (1.0 - rounding).max(1e-6), rotation, rounding))
    })
}

fn read_polygon(list: Value) -> Result<Vec<Point>> {
    let corners = list.items();
    limits::SHAPE_POINTS.check(corners.len()).map_err(|error| list.blame(error))?;
    if corners.len() < 3 {
        return Err(list.blame(error!("a polygon needs at least 3 corners, each as [x, y]")));
    }
    Problems::collect(
        corners.into_iter().map(|corner| corner.numbers([-1e9..=1e9, -1e9..=1e9]).map(|[x, y]| point(x, y))),
    )
}

fn read_radii(list: Value) -> Result<Vec<Point>> {
    Ok(Profile(list.numbers::<RAY_COUNT>(std::array::from_fn(|_| 1e-6..=1e9))?).polygon(Affine::IDENTITY))
}
