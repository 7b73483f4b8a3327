//! An area of the plane, which can say where a line runs through it.

use crate::math::{Point, corners, point, sides};

/// Stretches of a line, in order, as distances along it.
pub type Stretches = Vec<[f64; 2]>;

pub enum Region {
    Polygons {
        polygons: Vec<Vec<Point>>,
        is_even_odd: bool,
    },
    Union(Vec<Region>),
    /// What is in both.
    Clipped(Box<[Region; 2]>),
}

impl Region {
    pub fn of_polygons(polygons: Vec<Vec<Point>>, is_even_odd: bool) -> Self {
        Self::Polygons { polygons, is_even_odd }
    }

    pub fn clipped_by(self, clip: Self) -> Self {
        Self::Clipped(Box::new([self, clip]))
    }

    /// The top left and bottom right of a box that holds it.
    pub fn bounds(&self) -> Option<[Point; 2]> {
        match self {
            Self::Polygons { polygons, .. } => corners(polygons.iter().flatten().copied()),
            Self::Union(parts) => corners(parts.iter().filter_map(Self::bounds).flatten()),
            Self::Clipped(both) => {
                let ([a, b], [c, d]) = (both[0].bounds()?, both[1].bounds()?);
                Some([point(a.x.max(c.x), a.y.max(c.y)), point(b.x.min(d.x), b.y.min(d.y))])
                    .filter(|[low, high]| low.x < high.x && low.y < high.y)
            }
        }
    }

    /// How far it extends from `origin` along the unit vector `ray`.
    pub fn reach(&self, origin: Point, ray: Point) -> f64 {
        self.cut(origin, ray).last().map_or(0.0, |[_, far]| far.max(0.0))
    }

    /// Where the line through `origin` along the unit vector `direction` is inside.
    pub fn cut(&self, origin: Point, direction: Point) -> Stretches {
        let edges_of = |parts: &[Self]| {
            parts
                .iter()
                .flat_map(|part| part.cut(origin, direction))
                .flat_map(|[from, to]| [(from, 1), (to, -1)])
                .collect()
        };
        match self {
            Self::Polygons { polygons, is_even_odd } => {
                let crossing = |(a, b): (Point, Point)| {
                    let (from, to) = (direction.cross(a - origin), direction.cross(b - origin));
                    ((from > 0.0) != (to > 0.0)).then(|| {
                        (
                            direction.dot(a + (b - a) * (from / (from - to)) - origin),
                            if to > 0.0 { 1 } else { -1 },
                        )
                    })
                };
                let crossings =
                    polygons.iter().flat_map(|polygon| sides(polygon)).filter_map(crossing).collect();
                stretches(crossings, |depth| if *is_even_odd { depth % 2 != 0 } else { depth != 0 })
            }
            Self::Union(parts) => stretches(edges_of(parts), |depth| depth > 0),
            Self::Clipped(both) => stretches(edges_of(&both[..]), |depth| depth > 1),
        }
    }
}

/// Walks along a line, through crossings that each add to a depth.
fn stretches(mut crossings: Vec<(f64, i32)>, is_inside: impl Fn(i32) -> bool) -> Stretches {
    crossings.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut found, mut depth, mut entered) = (Vec::new(), 0, None);
    for (at, change) in crossings {
        depth += change;
        if is_inside(depth) {
            entered.get_or_insert(at);
        } else {
            found.extend(entered.take().map(|from| [from, at]));
        }
    }
    found
}
