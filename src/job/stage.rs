//! A montage with its settings applied: all that is needed to compile an animation.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::animation::Animation;
use crate::color::Rgba;
use crate::draw::text::Font;
use crate::draw::{Canvas, Captions, Size};
use crate::engine::catalog::SHAPES;
use crate::engine::{Change, Script, Shape, Skin, Timeline, UNITS};
use crate::error::{Result, error};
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
    /// Set if there is any caption.
    font: Option<Font>,
}

impl Stage {
    /// `settings` must already have the montage's own filled in.
    pub fn new(montage: Arc<Montage>, settings: &Settings) -> Result<Self> {
        let font = caption_font(&montage, settings)?;
        let overrides = settings.skin_overrides();
        let base = if settings.skin.is_some() { Skin::default() } else { montage.skin.clone() };
        Ok(Self {
            font,
            size: settings.size.unwrap_or(Size::square::<512>()),
            view: settings.view.unwrap_or(View::Stage),
            background: settings.background.unwrap_or(Rgba::TRANSPARENT),
            looped: settings.looped.unwrap_or(false),
            skin: overrides.clone().or(base),
            overrides,
            montage: montage.retimed(settings)?,
        })
    }

    /// The same canvas, for another montage and skin, played once.
    pub fn playing(&self, montage: Arc<Montage>, skin: Skin) -> Self {
        Self { montage, skin, looped: false, ..self.clone() }
    }

    /// The skin, with the changes that blocks and clips have made to it by `time`.
    pub fn skin_at(&self, time: Time) -> Skin {
        let mut changes = self.script().changes;
        changes.sort_by_key(|&(at, _)| at);
        changes
            .iter()
            .take_while(|(at, _)| *at <= time)
            .fold(self.skin.clone(), |skin, (_, change)| skin.after(change))
    }

    pub fn compile(&self) -> Animation {
        let script = self.script();
        let canvas = Canvas {
            size: self.size,
            half_width: half_width(self.view, &script),
            background: self.background,
        };
        Animation::of(
            Timeline::compile(script),
            canvas,
            self.font.clone().map(|font| Captions::new(font, canvas)),
        )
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
        let clips = self.montage.placed_clips();
        let [closing, within] = clips.changes();
        let changes = closing.into_iter().chain(changes).chain(within);
        Script {
            clips,
            captions: self
                .montage
                .blocks
                .iter()
                .filter_map(|block| Some((block.start..block.end(), block.caption.clone()?)))
                .collect(),
            skin: self.skin.clone(),
            background: self.background.opaque(),
            changes: changes.filter(|(time, change)| *time > Time::ZERO || !is_overridden(change)).collect(),
            duration: self.montage.duration(),
            looped: self.looped,
        }
    }
}

/// The font for a montage's captions, if it has any. It must have a glyph for each of their characters.
fn caption_font(montage: &Montage, settings: &Settings) -> Result<Option<Font>> {
    let mut captions: Vec<_> = montage.captions().collect();
    captions.dedup();
    let letters: BTreeSet<char> = captions.iter().flat_map(|caption| caption.chars()).collect();
    let font = (!letters.is_empty()).then(|| settings.font.clone().unwrap_or_default());
    if let Some(Err(letter)) = font
        .as_ref()
        .map(|font| font.letter(&letters.iter().flat_map(|&letter| [letter, ' ']).collect::<String>()))
    {
        let caption = captions.iter().find(|caption| caption.contains(letter)).map_or("", |caption| caption);
        let error = error!(
            "the font has no glyph for `{letter}` (U+{:04X}), in the caption `{caption}`",
            u32::from(letter)
        );
        return Err(error.help("--font takes a font file that has it"));
    }
    Ok(font)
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
        View::HalfWidth(units) => units.max(1).into(),
    }
}
