//! The compiled timeline.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::State;
use super::blink::Blinks;

use super::coloring::{Chooser, Coloring, Tint};
use super::face::Look;
use super::frame::Frame;
use super::glide::Glides;
use super::life::Phases;
use super::moment::{Moment, Surroundings};
use super::rig::{Clips, Cue};
use super::script::{Loop, Script};
use super::skin::{Change, Paper};
use super::story::{SKIN_GLIDE, Story};
use super::way_back::{Route, WayBack};
use crate::color::Rgb;
use crate::playback::Value;
use crate::time::Time;

const LOOK_GLIDE: Time = Time::from_millis(240);

/// An immutable animation. Frozen fades, eye offsets and blinks are all settled when it is
/// compiled, so any thread may sample any time in any order.
#[derive(Debug)]
pub struct Timeline {
    duration: Time,
    story: Story,
    looks: Glides<Look>,
    tints: Glides<Tint>,
    phases: Phases,
    scheduled_blinks: Blinks,
    forced_blinks: Blinks,
    badge_color: Rgb,
    eyes_are_holes: bool,
    way_back: Option<WayBack>,
    clips: Clips,
    change_times: Vec<Time>,
    captions: Vec<(Range<Time>, Arc<str>)>,
}

impl Timeline {
    pub fn compile(mut script: Script) -> Self {
        script.changes.sort_by_key(|&(time, _)| time);
        let (skin, duration) = (&script.skin, &script.duration);
        let coloring = Coloring { skin, ground: script.ground, choosers: script.choosers };
        let mut tints = Glides::new(coloring.opening(), SKIN_GLIDE);
        let mut looks = Glides::new(Look::FREE, LOOK_GLIDE);
        for (time, change) in &script.changes {
            match change {
                Change::Color(color) => tints.set(*time, coloring.tint(Some(*color), Chooser::Montage)),
                Change::Look(look) => looks.set(*time, *look),
                Change::State(_) | Change::Shape(_) | Change::Expression(_) => {}
            }
        }
        let story = Story::new(&script);
        let seed = skin.seed.unwrap_or(0);
        let mut scheduled_blinks = Blinks::scheduled(seed, duration.seconds());
        scheduled_blinks.allow(|second| {
            script.clips.value("blink", Time::from_nanos((second * 1e9) as i64).into())
                != Some(Value::Flag(false))
        });
        let timeline = Self {
            change_times: script.changes.iter().map(|&(time, _)| time).collect(),
            clips: script.clips,
            captions: script.captions,
            way_back: None,
            duration: *duration,
            looks,
            tints,
            phases: Phases::new(seed),
            scheduled_blinks,
            forced_blinks: Blinks::forced(story.forced_blinks()),
            story,
            badge_color: coloring.badge(),
            eyes_are_holes: skin.paper == Some(Paper::Transparent),
        };
        script.looped.into_iter().fold(timeline, Self::joined)
    }

    fn joined(mut self, Loop { part, last_block }: Loop) -> Self {
        let Range { start: opens, end } = part;
        let half_of_last_block = Time::from_nanos((last_block.nanos() + 1) / 2);
        let length = self.state(opens).fade().min(half_of_last_block);
        let route = match self.story.period {
            Some(period) if (end - opens).nanos() % period.nanos() == 0 => Route::Stay,
            _ if self.story.is_as_it_opened(opens, end - length..end) => Route::Rewind,
            _ => Route::Blend,
        };
        self.way_back = Some(WayBack::new(part, length, route, |time| self.moment(time.into())));
        for blinks in [&mut self.scheduled_blinks, &mut self.forced_blinks] {
            blinks.drop_across([opens, end].map(Time::seconds));
        }
        self
    }

    /// A time outside a loop wraps round, and outside any other timeline it gives the nearer end.
    fn within(&self, time: Time) -> Time {
        match self.way_back {
            Some(_) => Time::from_nanos(time.nanos().checked_rem_euclid(self.duration.nanos()).unwrap_or(0)),
            None => time.min(self.duration).max(Time::ZERO),
        }
    }

    pub fn duration(&self) -> Time {
        self.duration
    }

    pub fn state(&self, time: Time) -> State {
        self.story.state(self.within(time))
    }

    /// In order, the times at which something starts, steps or turns a corner: changes, blinks, captions and clip samples.
    pub fn landmarks(&self) -> Vec<Time> {
        // To the microsecond, so that a blink's start is that of the change which forced it.
        let blinks = self
            .scheduled_blinks
            .corners()
            .chain(self.forced_blinks.corners())
            .map(|second| Time::from_nanos((second * 1e6).round() as i64 * 1000));
        let captions = self.captions.iter().flat_map(|(span, _)| [span.start, span.end]);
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
    pub fn channels(&self, cue: Cue) -> BTreeMap<Arc<str>, Value> {
        self.clips.values(self.cue_within(cue))
    }

    /// The id of the clip sample that a cue names.
    pub fn sample_id(&self, cue: Cue) -> Option<String> {
        cue.sample.and_then(|(placed, sample)| {
            Some(self.clips.all.get(placed as usize)?.clip.clip.id(sample as usize))
        })
    }

    fn cue_within(&self, cue: Cue) -> Cue {
        let time = self.within(cue.time);
        Cue { time, sample: cue.sample.filter(|_| time == cue.time) }
    }

    fn caption(&self, cue: Cue) -> Option<Arc<str>> {
        let of_block = || {
            let (span, text) =
                self.captions[..self.captions.partition_point(|(span, _)| span.start <= cue.time)].last()?;
            (cue.time < span.end || span.end == self.duration).then(|| text.clone())
        };
        let text = if let Some(Value::Text(text)) = self.clips.value("caption.text", cue) {
            text
        } else {
            of_block()?
        };
        (self.clips.value("caption.visible", cue) != Some(Value::Flag(false)) && !text.trim().is_empty())
            .then_some(text)
    }

    pub fn sample(&self, asked: Cue) -> Frame {
        let cue @ Cue { time, .. } = self.cue_within(asked);
        let seconds = time.seconds();
        let (moment, life) = match self.way_back.as_ref().filter(|way_back| way_back.part.contains(&time)) {
            Some(way_back) => (way_back.apply(time, self.moment(cue)), way_back.life(&self.phases, time)),
            None => (self.moment(cue), self.phases.life_at(seconds)),
        };
        moment.into_frame(&Surroundings {
            time: asked.time,
            caption: self.caption(cue),
            state: self.state(time),
            life,
            lid: self.scheduled_blinks.lid(seconds).min(self.forced_blinks.lid(seconds)),
            badge_color: self.badge_color,
            eyes_are_holes: self.eyes_are_holes,
        })
    }

    fn moment(&self, cue @ Cue { time, .. }: Cue) -> Moment {
        Moment {
            pose: self.story.pose(time),
            look: self.looks.at(time),
            tint: self.tints.at(time),
            dials: self.clips.dials(cue),
        }
    }
}
