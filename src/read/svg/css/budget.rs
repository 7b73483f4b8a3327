//! Bounds the work of applying styles, which grows as rules times elements.

use std::cell::Cell;

use crate::error::Result;
use crate::limits::Limit;

const STEPS: Limit = Limit::new(20_000_000, "20,000,000 steps to apply an SVG shape's styles");

#[derive(Default)]
pub struct Budget(Cell<usize>);

impl Budget {
    /// Whether there was enough left.
    pub fn spend(&self, steps: usize) -> bool {
        self.0.set(self.0.get().saturating_add(steps));
        self.0.get() <= STEPS.most
    }

    pub fn check(&self) -> Result<()> {
        STEPS.check(self.0.get())
    }
}
