//! Clips as a montage holds them, and as a program builds them.

use std::sync::Arc;

use crate::color::Rgb;
use crate::engine::catalog::{EXPRESSIONS, SHAPES, id_of};
use crate::engine::{Change, Face, NumberChannel, Pivot, RiggedClip, Shape, State};
use crate::error::{ErrorKind, Result, error};
use crate::limits;
use crate::playback::{self, Column, Ease, Mode, Samples};
use crate::time::Time;

/// Motion of your own: values for some channels at exact times. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Clip(pub(crate) Arc<RiggedClip>);

impl Clip {
    /// The time of its last sample.
    pub fn duration(&self) -> Time {
        self.0.clip.duration()
    }
}

impl From<RiggedClip> for Clip {
    fn from(rigged: RiggedClip) -> Self {
        Self(Arc::new(rigged))
    }
}

/// What replaces a clip's own way of moving between samples.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ClipTiming {
    pub easing: Option<Ease>,
    pub max_gap: Option<Time>,
    /// Those for channels that a clip lacks are for another.
    pub modes: Vec<(Arc<str>, Mode)>,
}

impl ClipTiming {
    pub fn apply(&self, rigged: &RiggedClip) -> Result<Clip> {
        let eased = self.easing.into_iter().fold(rigged.clip.clone(), playback::Clip::with_ease);
        let mut clip = self.max_gap.into_iter().try_fold(eased, playback::Clip::with_max_gap);
        for (name, mode) in self.modes.iter().filter(|(name, _)| rigged.clip.channel(name).is_some()) {
            clip = clip.and_then(|clip| clip.with_mode(name, *mode));
        }
        let mut retimed = rigged.clone();
        retimed.clip = clip.map_err(|invalid| error!("{invalid}"))?;
        Ok(retimed.into())
    }
}

/// Builds a [`Clip`]. Each channel takes one value for each time.
#[derive(Clone, Debug, Default)]
pub struct Keyframes {
    samples: Samples,
    changes: Vec<(Time, &'static str, Change)>,
    timing: ClipTiming,
    pivot: Pivot,
}

impl Keyframes {
    /// At least two times, which start at 0 and never decrease.
    pub fn at(times: impl IntoIterator<Item = Time>) -> Self {
        Self {
            samples: Samples { times: times.into_iter().collect(), ..Samples::default() },
            ..Self::default()
        }
    }

    /// One of the [`channel`](crate::channel)s, which moves in this `mode`. Values are clamped to its range.
    pub fn numbers(
        mut self,
        channel: NumberChannel,
        mode: Mode,
        values: impl IntoIterator<Item = f64>,
    ) -> Self {
        self.timing.modes.push((channel.0.into(), mode));
        self.column(channel.0, Column::Numbers(values.into_iter().collect()))
    }

    /// Each new state starts, with its fade.
    pub fn states(self, states: impl IntoIterator<Item = State>) -> Self {
        self.changing("state", states.into_iter().map(|state| (state.id().into(), Change::State(state))))
    }

    /// The body glides to each new shape.
    pub fn shapes(self, shapes: impl IntoIterator<Item = Shape>) -> Self {
        self.changing(
            "shape",
            shapes
                .into_iter()
                .map(|shape| (id_of(&shape, &SHAPES).unwrap_or("custom").into(), Change::Shape(shape))),
        )
    }

    /// The face glides to each new expression.
    pub fn expressions(self, faces: impl IntoIterator<Item = Face>) -> Self {
        self.changing(
            "expression",
            faces
                .into_iter()
                .map(|face| (id_of(&face, EXPRESSIONS).unwrap_or("custom").into(), Change::Expression(face))),
        )
    }

    /// The body glides to each new colour.
    pub fn colors(self, colors: impl IntoIterator<Item = Rgb>) -> Self {
        self.changing(
            "color",
            colors.into_iter().map(|color| (color.to_string().into(), Change::Color(color.into()))),
        )
    }

    /// Each is shown until the next time; an empty one shows nothing.
    pub fn captions(self, captions: impl IntoIterator<Item = impl Into<Arc<str>>>) -> Self {
        self.column("caption.text", Column::Texts(captions.into_iter().map(Into::into).collect()))
    }

    /// Whether scheduled blinks go on.
    pub fn blinks(self, are_on: impl IntoIterator<Item = bool>) -> Self {
        self.column("blink", Column::Flags(are_on.into_iter().collect()))
    }

    /// How each segment is shaped. Default: linear.
    pub fn easing(mut self, easing: impl Into<Ease>) -> Self {
        self.timing.easing = Some(easing.into());
        self
    }

    /// What the body is scaled and turned about. Default: its centre.
    pub fn pivot(self, pivot: Pivot) -> Self {
        Self { pivot, ..self }
    }

    /// It fails if the times or the number of values are wrong, a number is not finite, or a limit is passed.
    pub fn build(self) -> Result<Clip> {
        limits::SAMPLES.check(self.samples.times.len())?;
        limits::CHANGES.check(self.changes.len())?;
        let clip = playback::Clip::new(self.samples).map_err(|invalid| error!("{invalid}"))?;
        if clip.duration() > Time::LIMIT {
            return Err(error!("the clip is over the limit of 24 hours").of_kind(ErrorKind::Limit));
        }
        if self.timing.easing.is_some_and(|ease| !ease.is_valid()) {
            return Err(error!("{}", Ease::RULE));
        }
        let mut rigged = RiggedClip::new(clip, self.changes.into());
        rigged.pivot = self.pivot;
        rigged.captions().iter().try_for_each(|caption| limits::CAPTION.check(caption.chars().count()))?;
        self.timing.apply(&rigged)
    }

    fn column(mut self, name: &str, values: Column) -> Self {
        self.samples.channels.push((name.into(), values));
        self
    }

    fn changing(mut self, name: &'static str, values: impl Iterator<Item = (Arc<str>, Change)>) -> Self {
        let (texts, changes): (_, Vec<_>) = values.unzip();
        let mut dated: Vec<_> =
            self.samples.times.iter().zip(changes).map(|(&time, change)| (time, name, change)).collect();
        dated.dedup_by(|later, earlier| later.2 == earlier.2);
        self.changes.extend(dated);
        self.column(name, Column::Texts(texts))
    }
}
