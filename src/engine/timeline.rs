//! The compiled timeline.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::blended_pose::{BlendedPose, Surroundings};
use super::blink::Blinks;
use super::coloring::{Chooser, Coloring, Tint};
use super::face::Look;
use super::frame::Frame;
use super::glide::Glides;
use super::life::Phases;
use super::loop_closure::{LoopClosure, Route};
use super::rig::{Clips, SampleTime};
use super::skin::{Change, Paper, Rings};
use super::state::State;
use super::state_track::{SKIN_GLIDE, StateTrack};
use super::timeline_spec::{Loop, TimelineSpec};
use crate::color::Rgb;
use crate::playback::Value;
use crate::time::Time;

const LOOK_GLIDE: Time = Time::from_millis(240);

/// An immutable animation. Frozen fades, eye offsets and blinks are all settled when it is
/// compiled, so any thread may sample any time in any order.
#[derive(Debug)]
pub struct Timeline {
    duration: Time,
    states: StateTrack,
    looks: Glides<Look>,
    tints: Glides<Tint>,
    phases: Phases,
    scheduled_blinks: Blinks,
    forced_blinks: Blinks,
    badge_color: Rgb,
    rings: Rings,
    eyes_are_holes: bool,
    closure: Option<LoopClosure>,
    clips: Clips,
    change_times: Vec<Time>,
    captions: [Vec<(Range<Time>, Arc<str>)>; 2],
}

impl Timeline {
    pub fn compile(mut spec: TimelineSpec) -> Self {
        spec.changes.sort_by_key(|&(time, _)| time);
        let (skin, duration) = (&spec.skin, &spec.duration);
        let coloring = Coloring { skin, ground: spec.ground, choosers: spec.choosers };
        let mut tints = Glides::new(coloring.opening(), SKIN_GLIDE);
        let mut looks = Glides::new(Look::FREE, LOOK_GLIDE);
        for (time, change) in &spec.changes {
            match change {
                Change::Color(color) => {
                    tints.set(*time, coloring.tint(Some(color.clone()), Chooser::Montage))
                }
                Change::Look(look) => looks.set(*time, *look),
                Change::State(_) | Change::Shape(_) | Change::Expression(_) => {}
            }
        }
        let states = StateTrack::new(&spec);
        let seed = skin.seed.unwrap_or(0);
        let mut scheduled_blinks = Blinks::scheduled(seed, duration.seconds());
        scheduled_blinks.allow(|second| {
            spec.clips.value("blink", Time::from_nanos((second * 1e9) as i64).into())
                != Some(Value::Flag(false))
        });
        let timeline = Self {
            change_times: spec.changes.iter().map(|&(time, _)| time).collect(),
            clips: spec.clips,
            captions: spec.captions,
            closure: None,
            duration: *duration,
            looks,
            tints,
            phases: Phases::new(seed),
            scheduled_blinks,
            forced_blinks: Blinks::forced(states.forced_blinks()),
            states,
            badge_color: coloring.badge(),
            rings: skin.rings.clone().unwrap_or(Rings::Rainbow),
            eyes_are_holes: skin.paper == Some(Paper::Transparent),
        };
        spec.looped.into_iter().fold(timeline, Self::joined)
    }

    fn joined(mut self, Loop { part, last_block }: Loop) -> Self {
        let Range { start: opens, end } = part;
        let half_of_last_block = Time::from_nanos((last_block.nanos() + 1) / 2);
        let length = self.state(opens).fade().min(half_of_last_block);
        let route = match self.states.period {
            Some(period) if (end - opens).nanos() % period.nanos() == 0 => Route::Stay,
            _ if self.states.is_as_it_opened(opens, end - length..end) => Route::Rewind,
            _ => Route::Blend,
        };
        self.closure = Some(LoopClosure::new(part, length, route, |time| self.blended(time.into())));
        for blinks in [&mut self.scheduled_blinks, &mut self.forced_blinks] {
            blinks.drop_across([opens, end].map(Time::seconds));
        }
        self
    }

    /// A time outside a loop wraps round, and outside any other timeline it gives the nearer end.
    fn within(&self, time: Time) -> Time {
        match self.closure {
            Some(_) => Time::from_nanos(time.nanos().checked_rem_euclid(self.duration.nanos()).unwrap_or(0)),
            None => time.min(self.duration).max(Time::ZERO),
        }
    }

    pub fn duration(&self) -> Time {
        self.duration
    }

    pub fn state(&self, time: Time) -> State {
        self.states.state(self.within(time))
    }

    /// In order, the times at which something starts, steps or turns a corner: changes, blinks, captions and clip samples.
    pub fn landmarks(&self) -> Vec<Time> {
        // To the microsecond, so that a blink's start is that of the change which forced it.
        let blinks = self
            .scheduled_blinks
            .corners()
            .chain(self.forced_blinks.corners())
            .map(|second| Time::from_nanos((second * 1e6).round() as i64 * 1000));
        let captions = self.captions.iter().flatten().flat_map(|(span, _)| [span.start, span.end]);
        let mut landmarks: Vec<_> = self.change_times.iter().copied().chain(blinks).chain(captions).collect();
        for placed in &self.clips.all {
            let samples = placed.clip.clip.samples().times.iter().map(|&time| placed.start + time);
            landmarks.extend(samples.take_while(|&time| time < placed.end).chain([placed.end]));
        }
        landmarks.sort();
        landmarks.dedup();
        landmarks
    }

    /// The values of the clips that are running.
    pub fn channels(&self, instant: SampleTime) -> BTreeMap<Arc<str>, Value> {
        self.clips.values(self.sample_within(instant))
    }

    /// The id of the clip sample that an instant names.
    pub fn sample_id(&self, instant: SampleTime) -> Option<String> {
        instant.sample.and_then(|(placed, sample)| {
            Some(self.clips.all.get(placed as usize)?.clip.clip.id(sample as usize))
        })
    }

    fn sample_within(&self, instant: SampleTime) -> SampleTime {
        let time = self.within(instant.time);
        SampleTime { time, sample: instant.sample.filter(|_| time == instant.time) }
    }

    fn caption(&self, instant: SampleTime) -> Option<Arc<str>> {
        let showing = |captions: &Vec<(Range<Time>, Arc<str>)>| {
            let (span, text) =
                captions[..captions.partition_point(|(span, _)| span.start <= instant.time)].last()?;
            (instant.time < span.end || span.end == self.duration).then(|| text.clone())
        };
        let text = if let Some(Value::Text(text)) = self.clips.value("caption.text", instant) {
            text
        } else {
            self.captions.iter().find_map(showing)?
        };
        (self.clips.value("caption.visible", instant) != Some(Value::Flag(false)) && !text.trim().is_empty())
            .then_some(text)
    }

    pub fn sample(&self, asked: SampleTime) -> Frame {
        let instant @ SampleTime { time, .. } = self.sample_within(asked);
        let seconds = time.seconds();
        let (blended, life) = match self.closure.as_ref().filter(|closure| closure.part.contains(&time)) {
            Some(closure) => (closure.apply(time, self.blended(instant)), closure.life(&self.phases, time)),
            None => (self.blended(instant), self.phases.life_at(seconds)),
        };
        let mut frame = blended.into_frame(&Surroundings {
            time: asked.time,
            caption: self.caption(instant),
            state: self.state(time),
            life,
            lid: self.scheduled_blinks.lid(seconds).min(self.forced_blinks.lid(seconds)),
            badge_color: self.badge_color,
            eyes_are_holes: self.eyes_are_holes,
        });
        frame.arcs.iter_mut().for_each(|arc| self.rings.color(arc, frame.color));
        frame
    }

    fn blended(&self, instant @ SampleTime { time, .. }: SampleTime) -> BlendedPose {
        BlendedPose {
            pose: self.states.pose(time),
            look: self.looks.at(time),
            tint: self.tints.at(time),
            overrides: self.clips.overrides(instant),
        }
    }
}
