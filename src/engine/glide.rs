//! A value that glides to each new setting from wherever it is on screen.

use crate::math::{Lerp, ease_out5};
use crate::time::Time;

#[derive(Debug)]
pub struct Glides<T> {
    length: Time,
    opening: T,
    glides: Vec<Glide<T>>,
}

#[derive(Debug)]
struct Glide<T> {
    start: Time,
    from: T,
    to: T,
}

impl<T: Lerp + Clone + PartialEq> Glides<T> {
    pub fn new(opening: T, length: Time) -> Self {
        Self { length, opening, glides: Vec::new() }
    }

    /// Calls must come in time order. What is set at 0 applies at once.
    pub fn set(&mut self, start: Time, to: T) {
        if start == Time::ZERO {
            self.opening = to;
        } else if to != *self.glides.last().map_or(&self.opening, |glide| &glide.to) {
            self.glides.push(Glide { start, from: self.at(start), to });
        }
    }

    pub fn at(&self, time: Time) -> T {
        let started = &self.glides[..self.glides.partition_point(|glide| glide.start <= time)];
        let Some(glide) = started.last() else { return self.opening.clone() };
        match (time - glide.start).fraction_of(self.length) {
            1.0.. => glide.to.clone(),
            progress => glide.from.lerp(&glide.to, ease_out5(progress)),
        }
    }
}
