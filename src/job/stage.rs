//! A montage with its settings applied: all that is needed to compile an animation.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use super::animation::Animation;
use crate::color::{Rgb, Rgba};
use crate::draw::text::Font;
use crate::draw::{Canvas, Size};
use crate::engine::catalog::{OFF_WHITE, SHAPES};
use crate::engine::is_lost_on;
use crate::engine::{
    Change, Chooser, Choosers, Ground, Loop, Script, Shape, Skin, Timeline, UNITS, ground_for,
};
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
    pub matte: Option<Rgb>,
    pub looped: bool,
    /// The stretch that is shown, which is the one that loops.
    part: Range<Time>,
    /// If only these times of it are.
    at: Option<Vec<Time>>,
    choosers: Choosers,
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
        let mut stage = Self {
            font,
            matte: None,
            choosers: choosers(&montage, settings),
            at: settings.at.clone(),
            part: settings.from.unwrap_or(Time::ZERO)..settings.to.unwrap_or(montage.duration()),
            size: settings.size.unwrap_or(Size::square::<512>()),
            view: settings.view.unwrap_or(View::Stage),
            background: settings.background.unwrap_or(Rgba::TRANSPARENT),
            looped: settings.looped.unwrap_or(false),
            skin: overrides.clone().or(base),
            overrides,
            montage: montage.retimed(settings)?,
        };
        if let Some((ground, body)) = stage.background.opaque().zip(stage.skin.color)
            && stage.choosers.body > stage.choosers.ground
            && is_lost_on(body, ground)
        {
            stage.make_opaque(OFF_WHITE);
        }
        Ok(stage)
    }

    /// The same canvas, for another montage and skin, played once.
    pub fn playing(&self, montage: Arc<Montage>, skin: Skin) -> Self {
        Self { part: Time::ZERO..Time::ZERO, montage, skin, looped: false, ..self.clone() }
    }

    /// Gives it the `usual` background, unless the avatar would be lost on that.
    pub fn make_opaque(&mut self, usual: Rgb) {
        let later = self
            .script()
            .changes
            .into_iter()
            .filter_map(|(_, change)| if let Change::Color(color) = change { Some(color) } else { None });
        let bodies: Vec<_> = self.skin.color.into_iter().chain(later).collect();
        (self.background, self.choosers.ground) = (ground_for(&bodies, usual).into(), Chooser::Nobody);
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
        let mut animation = Animation::of(Timeline::compile(script), canvas, self.font.clone());
        if self.view == View::Fit {
            animation.set_half_width(animation.fitting_half_width(&self.telling_times(&animation)));
        }
        animation
    }

    /// Times near enough together that nothing gets far between them, whatever the frame rate.
    fn telling_times(&self, animation: &Animation) -> Vec<Time> {
        const STEP: i64 = 10_000_000;
        const MOST_STEPS: i64 = 200_000;
        self.at.clone().unwrap_or_else(|| {
            let Range { start, end } = self.part;
            let step = STEP.max((end - start).nanos() / MOST_STEPS) as usize;
            let even = (start.nanos()..end.nanos()).step_by(step).map(Time::from_nanos);
            let corners = animation
                .landmarks()
                .into_iter()
                .chain([end])
                .flat_map(|time| [time - Time::from_nanos(1), time]);
            even.chain(corners.filter(|time| self.part.contains(time))).chain([start]).collect()
        })
    }

    fn script(&self) -> Script {
        const NEARLY_OPAQUE: u8 = 192;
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
            choosers: self.choosers,
            ground: match self.background.alpha() {
                u8::MAX => Ground::Background(self.background.rgb()),
                NEARLY_OPAQUE.. => Ground::Matte(self.background.rgb()),
                _ => self.matte.map_or(Ground::Unknown, Ground::Matte),
            },
            changes: changes.filter(|(time, change)| *time > Time::ZERO || !is_overridden(change)).collect(),
            duration: self.montage.duration(),
            looped: self.looped.then(|| {
                let last = self.montage.blocks.iter().rfind(|block| block.start < self.part.end);
                let length = self.part.end - self.part.start;
                Loop {
                    part: self.part.clone(),
                    last_block: last.map_or(length, |block| block.duration.min(length)),
                }
            }),
        }
    }
}

fn choosers(montage: &Montage, settings: &Settings) -> Choosers {
    let (skin, giver) =
        settings.skin.as_ref().map_or((&montage.skin, Chooser::Montage), |skin| (skin, Chooser::Run));
    let of = |is_given: bool, is_in_skin: bool| match () {
        () if is_given => Chooser::Run,
        () if !is_in_skin => Chooser::Nobody,
        () if skin.is_ready_made => Chooser::ReadyMadeSkin,
        () => giver,
    };
    let is_montages =
        (settings.background, settings.matte) == (montage.output.background, montage.output.matte);
    Choosers {
        body: of(settings.color.is_some(), skin.color.is_some()),
        paper: of(settings.paper.is_some(), skin.paper.is_some()),
        badge: of(false, skin.badge.is_some()),
        ground: if is_montages { Chooser::Montage } else { Chooser::Run },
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
        View::Stage | View::Fit => 158.0,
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
