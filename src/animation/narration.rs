//! The sound and the subtitles that run along a whole montage.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::clip::Clip;
use crate::error::{Error, error};
use crate::time::Time;

#[derive(Clone, Debug, Default)]
pub struct Narration {
    pub sound: Option<Sound>,
    pub subtitles: Option<Subtitles>,
}

#[derive(Clone, Debug)]
pub struct Sound {
    /// Where a video's encoder finds it.
    pub file: Arc<Path>,
    pub channels: usize,
    /// Its loudness as the `voice` channel, for as long as it lasts.
    pub voice: Clip,
}

/// At least one, in time order. They do not overlap.
#[derive(Clone, Debug)]
pub struct Subtitles(pub Arc<[(Range<Time>, Arc<str>)]>);

impl Narration {
    pub fn or(self, fallback: &Self) -> Self {
        Self {
            sound: self.sound.or(fallback.sound.clone()),
            subtitles: self.subtitles.or(fallback.subtitles.clone()),
        }
    }

    /// The sound's, or else until the last subtitle ends.
    pub fn duration(&self) -> Option<Time> {
        self.sound
            .as_ref()
            .map(|sound| sound.voice.duration())
            .or(self.cues().last().map(|(span, _)| span.end))
    }

    pub fn cues(&self) -> &[(Range<Time>, Arc<str>)] {
        self.subtitles.as_ref().map_or(&[], |subtitles| &subtitles.0)
    }

    /// A warning if the timeline ends before all is said.
    pub fn check_end(&self, end: Time) -> Option<Error> {
        /// Encoders pad a sound by less than this.
        const UNHEARD: Time = Time::from_millis(100);
        let cues = self.cues();
        let unseen = &cues[cues.partition_point(|(span, _)| span.start < end)..];
        match (self.sound.as_ref().map(|sound| sound.voice.duration()), unseen.first()) {
            (Some(length), _) if length > end + UNHEARD => {
                Some(error!("the audio lasts {length}, and is cut off where the timeline ends, at {end}"))
            }
            (_, Some((span, _))) => Some(error!(
                "the timeline ends at {end}, so the subtitles from {} on are not shown",
                span.start
            )),
            _ => None,
        }
    }
}
