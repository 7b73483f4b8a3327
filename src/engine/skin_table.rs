//! The shapes and expressions that one timeline uses, and how they dress a pose.

use std::collections::{BTreeMap, BTreeSet};

use super::eyes::Fit;
use super::face::Face;
use super::pose::Pose;
use super::shape::Shape;
use super::state::{State, Wears};
use crate::math::Lerp;
use crate::time::Time;

/// How much of each of a table's shapes, or expressions, is on screen. The weights sum to 1.
///
/// Gliding the weights, not the shapes, lets a glide that starts inside another still take its eye
/// offset from the table.
#[derive(Clone, Debug, PartialEq)]
pub struct Mix(Vec<(usize, f64)>);

impl Mix {
    pub fn only(index: usize) -> Self {
        Self(vec![(index, 1.0)])
    }

    fn indices(&self) -> impl Iterator<Item = usize> {
        self.0.iter().map(|&(index, _)| index)
    }

    fn average<T: Lerp>(&self, value: impl Fn(usize) -> T) -> T {
        let (first, mut total) = self.0.first().copied().unwrap_or_default();
        self.0.iter().skip(1).fold(value(first), |mean, &(index, weight)| {
            total += weight;
            mean.lerp(&value(index), weight / total)
        })
    }
}

impl Lerp for Mix {
    fn lerp(&self, other: &Self, k: f64) -> Self {
        const NEGLIGIBLE: f64 = 1e-9;
        let mut weights = BTreeMap::new();
        for (mix, share) in [(self, 1.0 - k), (other, k)] {
            for &(index, weight) in &mix.0 {
                *weights.entry(index).or_insert(0.0) += weight * share;
            }
        }
        Self(weights.into_iter().filter(|&(_, weight)| weight > NEGLIGIBLE).collect())
    }
}

/// Whose face a skin shape carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum FaceOwner {
    Expression(usize),
    State(State),
}

#[derive(Debug, Default)]
pub struct SkinTable {
    shapes: Vec<Shape>,
    expressions: Vec<Face>,
    fits: BTreeMap<(usize, FaceOwner), Fit>,
}

impl SkinTable {
    pub fn add_shape(&mut self, shape: &Shape) -> Mix {
        Mix::only(index_or_push(&mut self.shapes, shape))
    }

    pub fn add_expression(&mut self, expression: &Face) -> Mix {
        Mix::only(index_or_push(&mut self.expressions, expression))
    }

    /// Solves every eye fit that `state` needs to wear these shapes and expressions, once each.
    pub fn prepare(&mut self, state: State, shapes: &[Mix], expressions: &[Mix]) {
        let used = |mixes: &[Mix]| mixes.iter().flat_map(Mix::indices).collect::<BTreeSet<_>>();
        let owners = match state.wears() {
            Wears::Color => return,
            Wears::Shape => vec![FaceOwner::State(state)],
            Wears::ShapeAndExpression => used(expressions).into_iter().map(FaceOwner::Expression).collect(),
        };
        for shape in used(shapes) {
            for &owner in &owners {
                self.fits.entry((shape, owner)).or_insert_with(|| {
                    let face = match owner {
                        FaceOwner::Expression(index) => self.expressions[index],
                        FaceOwner::State(state) => state.pose(Time::ZERO).face,
                    };
                    self.shapes[shape].fit(&face)
                });
            }
        }
    }

    /// Puts on `pose` as much of the shape and expression as `state` shows.
    pub fn dress(&self, pose: &mut Pose, state: State, shapes: &Mix, expressions: &Mix) {
        let fit_for =
            |owner| shapes.average(|shape| self.fits.get(&(shape, owner)).copied().unwrap_or_default());
        let fit = match state.wears() {
            Wears::Color => return,
            Wears::Shape => fit_for(FaceOwner::State(state)),
            Wears::ShapeAndExpression => {
                pose.face = expressions.average(|index| self.expressions[index]);
                expressions.average(|index| fit_for(FaceOwner::Expression(index)))
            }
        };
        pose.profile = shapes.average(|index| self.shapes[index].profile().clone());
        pose.eye_offset = fit.offset;
        pose.face = fit.apply(&pose.face);
    }
}

fn index_or_push<T: PartialEq + Clone>(items: &mut Vec<T>, item: &T) -> usize {
    items.iter().position(|known| known == item).unwrap_or_else(|| {
        items.push(item.clone());
        items.len() - 1
    })
}
