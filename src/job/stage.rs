//! A montage with its settings applied: all that is needed to compile an animation.

use std::sync::Arc;

use super::animation::Animation;
use crate::color::Rgba;
use crate::draw::{Canvas, Size};
use crate::engine::catalog::SHAPES;
use crate::engine::{Change, Script, Shape, Skin, Timeline, UNITS};
use crate::input::{Montage, Settings, View};
use crate::time::Time;

/// Cheap to hold, so that a suite can check all its targets first and compile each when its turn comes.
#[derive(Clone, Debug)]
pub struct Stage {
    pub montage: Arc<Montage>,
    pub size: Size,
    pub view: View,
    pub background: Rgba,
    pub looped: bool,
    /// Replaces what the montage dates 0.
    overrides: Skin,
    pub skin: Skin,
}

impl Stage {
    /// `settings` must already have the montage's own filled in.
    pub fn new(montage: Arc<Montage>, settings: &Settings) -> Self {
        let overrides = settings.skin_overrides();
        let base = if settings.skin.is_some() { Skin::default() } else { montage.skin.clone() };
        Self {
            size: settings.size.unwrap_or(Size::square::<512>()),
            view: settings.view.unwrap_or(View::Stage),
            background: settings.background.unwrap_or(Rgba::TRANSPARENT),
            looped: settings.looped.unwrap_or(false),
            skin: overrides.clone().or(base),
            overrides,
            montage,
        }
    }

    pub fn compile(&self) -> Animation {
        let script = self.script();
        let canvas = Canvas {
            size: self.size,
            half_width: half_width(self.view, &script),
            background: self.background,
        };
        Animation::of(Timeline::compile(script), canvas)
    }

    fn script(&self) -> Script {
        let is_overridden = |change: &Change| match change {
            Change::Shape(_) => self.overrides.shape.is_some(),
            Change::Expression(_) => self.overrides.expression.is_some(),
            Change::Color(_) => self.overrides.color.is_some(),
            Change::State(_) | Change::Look(_) => false,
        };
        let changes = self.montage.blocks.iter().flat_map(|block| {
            let changes = block.state.map(Change::State).into_iter().chain(block.changes.iter().cloned());
            changes.map(|change| (block.start, change))
        });
        Script {
            skin: self.skin.clone(),
            background: self.background.opaque(),
            changes: changes.filter(|(time, change)| *time > Time::ZERO || !is_overridden(change)).collect(),
            duration: self.montage.duration(),
            looped: self.looped,
        }
    }
}

fn half_width(view: View, script: &Script) -> f64 {
    /// Room for float and breath, and for a soft edge.
    const ICON_MARGIN: f64 = 2.0;
    match view {
        View::Stage => 158.0,
        View::Avatar => {
            let widest = SHAPES.iter().map(|shape| shape.value.profile().peak()).fold(0.0, f64::max);
            (widest * UNITS * 1.08).ceil()
        }
        View::Icon => {
            let later = script.changes.iter().filter_map(|(_, change)| match change {
                Change::Shape(shape) => Some(shape),
                _ => None,
            });
            let widths = script.skin.shape.iter().chain(later).map(Shape::half_width);
            widths.map(|width| (width + ICON_MARGIN).round()).fold(108.0, f64::max)
        }
        View::HalfWidth(units) => units.into(),
    }
}
