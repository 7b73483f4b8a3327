//! An animation and the times at which to draw it.

use std::sync::Arc;

use super::animation::Animation;
use super::schedule::Schedule;
use super::stage::Stage;
use crate::engine::{Cue, State};
use crate::error::{Result, error};
use crate::input::{ImageFormat, Montage, Settings};
use crate::time::Time;

#[derive(Clone, Debug)]
pub struct Reel {
    pub stage: Stage,
    pub schedule: Schedule,
}

impl Reel {
    /// With no `file`, the source is the state that the settings name, else the default cycle.
    /// `given` wins over the montage's own settings, and those over `defaults`.
    pub fn new(file: Option<Arc<Montage>>, given: &Settings, defaults: &Settings) -> Result<Self> {
        given.check_times()?;
        let montage = source(file, given, given.looped.or(defaults.looped) == Some(true))?;
        let mut settings = given.clone().or(&montage.output).or(defaults);
        if given.sets_a_rate() || given.keyframes == Some(true) {
            settings.at = None;
        }
        if given.at.is_some() || given.fps.is_some() || given.speed.is_some() {
            settings.keyframes = None;
        }

        if settings.keyframes == Some(true)
            && settings.looped.take() == Some(true)
            && given.looped.is_some()
            && given.preset.is_none()
        {
            return Err(error!("`loop` changes the ending, so it cannot go with `keyframes`"));
        }
        let wraps = given.states.is_some() && settings.at.is_some() && settings.looped == Some(true);
        let schedule =
            Schedule::new(&settings, &montage, if wraps { Time::LIMIT } else { montage.duration() })
                .map_err(|error| match given.states {
                    Some(_) if settings.from.max(settings.to) >= Some(montage.duration()) => {
                        error.help("`duration` makes a state run for longer")
                    }
                    _ => error,
                })?;
        Ok(Self { stage: Stage::new(montage, &settings)?, schedule })
    }

    pub fn frame_names(&self, format: ImageFormat) -> impl Iterator<Item = String> + use<> {
        let count = self.schedule.count();
        let digits = (count - 1).to_string().len().max(5);
        (0..count).map(move |index| format!("frame_{index:0digits$}.{}", format.extension()))
    }

    /// The id of the keyframe that a frame shows, if frames are keyframes.
    pub fn keyframe_id(&self, frame: u32, animation: &Animation) -> Option<String> {
        matches!(self.schedule, Schedule::Listed { are_keyframes: true, .. })
            .then(|| self.cue_id(self.schedule.cue(frame), animation))
    }

    pub fn cue_id(&self, keyframe: Cue, animation: &Animation) -> String {
        animation.sample_id(keyframe).unwrap_or_else(|| self.stage.montage.edge_id(keyframe.time))
    }

    /// With no time given, it is the first state's poster, and with no source either, `idle`'s.
    pub fn of_one_frame(file: Option<Arc<Montage>>, mut given: Settings) -> Result<Self> {
        if file.is_none() && given.at.is_none() {
            given.states.get_or_insert(vec![State::Idle]);
        }
        let montage = source(file.clone(), &given, false)?;
        let poster = montage.first_state().poster().min(montage.duration());
        let own = montage.output.at.clone().filter(|times| times.len() == 1);
        if given.at.get_or_insert(own.unwrap_or(vec![poster])).len() > 1 {
            let help = "put {at} in the output's path to make one for each, or use `botctl render`";
            return Err(error!("one picture has one time").help(help));
        }
        Self::new(file, &given, &Settings::default())
    }
}

fn source(file: Option<Arc<Montage>>, given: &Settings, looped: bool) -> Result<Arc<Montage>> {
    match (file, given.states.as_deref()) {
        (Some(_), Some(_)) => Err(error!("give a file or a `state`, not both")),
        (_, None) if given.duration.is_some() => {
            Err(error!("`duration` is the length of a lone `state`").help("`to` ends a montage early"))
        }
        (file, None) => Ok(file.unwrap_or_else(|| Arc::new(Montage::default_cycle()))),
        (None, Some(&[state])) => {
            let latest = given.at.iter().flatten().copied().fold(state.hold(), Time::max);
            Ok(Arc::new(Montage::of_state(
                state,
                given.duration.unwrap_or(if looped { state.loop_length() } else { latest }),
            )))
        }
        (None, Some(states)) => Err(error!("there are {} states, and this output takes one", states.len())
            .help("put {state} in the output's path to make an output for each")),
    }
}
