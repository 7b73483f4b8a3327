//! The shapes and expressions that one timeline uses, and how they dress a pose.

use std::collections::{BTreeMap, BTreeSet};

use super::eyes::Fit;
use super::face::Face;
use super::pose::Pose;
use super::profile::Profile;
use super::shape::Shape;
use super::state::{State, Wears};
use crate::math::Lerp;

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

#[derive(Debug, Default)]
pub struct SkinTable {
    shapes: Vec<Shape>,
    expressions: Vec<Face>,
    /// By shape, state and expression: for a glance of 0 and of 1.
    fits: BTreeMap<(usize, State, usize), [Fit; 2]>,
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
        let expressions = match state.wears() {
            Wears::Color => return,
            Wears::Shape => [0].into(),
            Wears::ShapeAndExpression => used(expressions),
        };
        for shape in used(shapes) {
            for &expression in &expressions {
                let fit = |glance| self.shapes[shape].fit(&state.face(&self.expressions[expression], glance));
                self.fits.entry((shape, state, expression)).or_insert_with(|| [0.0, 1.0].map(fit));
            }
        }
    }

    /// Puts on `pose` as much of the shape and expression as `state` shows.
    pub fn dress(&self, pose: &mut Pose, state: State, shapes: &Mix, expressions: &Mix) {
        let expressions = match state.wears() {
            Wears::Color => return,
            Wears::Shape => &Mix::only(0),
            Wears::ShapeAndExpression => expressions,
        };
        let fit_of = |shape, expression| {
            let [first, last] = self.fits.get(&(shape, state, expression)).copied().unwrap_or_default();
            first.lerp(&last, pose.glance)
        };
        let fit = expressions.average(|expression| shapes.average(|shape| fit_of(shape, expression)));
        let face = state.face(&expressions.average(|index| self.expressions[index]), pose.glance);
        pose.profile =
            Profile(shapes.average(|index| self.shapes[index].profile().0).map(|radius| radius * pose.size));
        pose.eye_offset = fit.offset * pose.size;
        pose.face = fit.apply(&face).with_eyes_scaled(pose.size, pose.size);
    }
}

fn index_or_push<T: PartialEq + Clone>(items: &mut Vec<T>, item: &T) -> usize {
    items.iter().position(|known| known == item).unwrap_or_else(|| {
        items.push(item.clone());
        items.len() - 1
    })
}
