//! Shapes: built in, or the user's own.

use super::fields::Fields;
use super::input::Input;
use crate::engine::{Profile, RAY_COUNT, Shape};
use crate::error::{Problems, Result, error};
use crate::limits;
use crate::math::{Affine, Point, point};
use crate::read::keys::{Key, Takes, key};
use crate::read::svg::{Region, load_svg, silhouette};
use crate::read::{names, scalar};

const KEYS: &[Key] = &[
    key("svg", Takes::Path, "An SVG file, relative to this one"),
    key("polygon", Takes::List(&Takes::Numbers(2)), "Corners at any scale; y is down"),
    key("radii", Takes::Numbers(RAY_COUNT), "Distances from the middle, clockwise from the right"),
    key("sides", Takes::Number, "A regular polygon"),
    key("superellipse", Takes::Number, "The exponent: 2 is a circle, and more is squarer"),
    key("rounding", Takes::Number, "With `sides`: from 0 (sharp) to 1 (a circle)"),
    key("rotation", Takes::Number, "With `sides`: the first corner's angle; -90 is up"),
];
pub const TAKES: Takes = Takes::Either(&[names::SHAPE, Takes::Path, Takes::Table(KEYS)]);
/// The keys of which a custom shape has exactly one.
const FORMS: &[Key] = KEYS.split_at(5).0;

/// A built-in name, the path of an SVG, or a table.
pub fn read(value: Input) -> Result<Shape> {
    if value.is_table() {
        return value
            .reader
            .shapes
            .get_or_read_custom(value.identity(), || read_table(value))
            .map_err(|error| value.blame(error));
    }
    if value.text()?.trim_end_matches('.').contains(['.', '/', '\\']) {
        read_svg(value)
    } else {
        value.parse(names::shape)
    }
}

fn read_svg(value: Input) -> Result<Shape> {
    let path = value.path()?;
    value
        .reader
        .shapes
        .get_or_read_custom(path.display().to_string(), || load_svg(value.reader, &path))
        .map_err(|error| value.blame(error))
}

fn read_table(table: Input) -> Result<Shape> {
    let mut fields = table.table("a shape", KEYS);
    let trace = |value: Input, outline: Vec<Point>| {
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
    let names = Vec::from_iter(FORMS.iter().map(|form| form.name));
    let forms = names.iter().filter(|form| fields.get(form).is_some()).count();
    let shape = fields.finish(shapes.into_iter().flatten().next())?;
    shape.filter(|_| forms == 1).ok_or_else(|| error!("a shape has exactly one of {}", names.join(", ")))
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

fn read_polygon(list: Input) -> Result<Vec<Point>> {
    let corners = list.items()?;
    limits::SHAPE_POINTS.check(corners.len()).map_err(|error| list.blame(error))?;
    if corners.len() < 3 {
        return Err(list.blame(error!("a polygon needs at least 3 corners, each as [x, y]")));
    }
    Problems::collect(
        corners.into_iter().map(|corner| corner.numbers([-1e9..=1e9, -1e9..=1e9]).map(|[x, y]| point(x, y))),
    )
}

fn read_radii(list: Input) -> Result<Vec<Point>> {
    Ok(Profile(list.numbers::<RAY_COUNT>(std::array::from_fn(|_| 1e-6..=1e9))?).polygon(Affine::IDENTITY))
}
