//! A live performance, shown and saved as a clip.

use std::sync::Arc;

use super::keys::{CameraMove, Edit};
use crate::engine::catalog::{EXPRESSIONS, SHAPES, id_of};
use crate::engine::{RiggedClip, Skin, State, camera};
use crate::error::Result;
use crate::math::{Affine, Lerp, point, round_to};
use crate::playback::{Controls, Direction, Field, Value};
use crate::read::ClipBuilder;
use crate::time::Time;

/// Each channel that the hands move, its range, and where it rests.
const KNOBS: [(&str, Field, f64); 7] = [
    ("look.yaw", Field::Number(-60.0, 60.0), 0.0),
    ("look.pitch", Field::Number(-45.0, 45.0), 0.0),
    ("look.mix", Field::Number(0.0, 1.0), 0.0),
    ("look.wander", Field::Number(0.0, 1.0), 1.0),
    ("camera.x", Field::Number(-300.0, 300.0), 0.0),
    ("camera.y", Field::Number(-300.0, 300.0), 0.0),
    ("camera.zoom", Field::Number(0.25, 8.0), 1.0),
];
/// How long a knob takes to reach a new setting.
const RAMP: Time = Time::from_millis(120);
/// Even when a key is held down, nothing is left on screen of a state so many changes ago.
const CHANGES_THAT_SHOW: usize = 64;

#[derive(Clone, Copy)]
struct Row {
    time: Time,
    state: State,
    knobs: [f64; KNOBS.len()],
}

pub struct Take {
    /// Where the knobs are heading.
    controls: Controls,
    /// Empty until the performance starts.
    rows: Vec<Row>,
    /// The first row and the latest that changed the state.
    changes: Vec<Row>,
    /// What the avatar wore when it started.
    pub skin: Skin,
}

impl Take {
    pub fn new() -> Self {
        Self {
            controls: Controls::new(KNOBS.map(|(name, field, rest)| (name, field, Value::Number(rest)))),
            rows: Vec::new(),
            changes: Vec::new(),
            skin: Skin::default(),
        }
    }

    pub fn is_started(&self) -> bool {
        !self.rows.is_empty()
    }

    /// Starts again from time 0, with the knobs where they are.
    pub fn restart(&mut self, state: State, skin: Skin) {
        self.skin = skin;
        self.rows = vec![Row { time: Time::ZERO, state, knobs: self.targets() }];
        self.changes = self.rows.clone();
    }

    fn targets(&self) -> [f64; KNOBS.len()] {
        KNOBS.map(
            |(name, _, rest)| {
                if let Some(&Value::Number(number)) = self.controls.get(name) { number } else { rest }
            },
        )
    }

    fn set(&mut self, values: &[(&str, f64)]) {
        let values: Vec<(Arc<str>, _)> =
            values.iter().map(|&(name, number)| (name.into(), Value::Number(round_to(number, 3)))).collect();
        // Only a number that is not finite is refused, and then the knobs stay as they were.
        let _ = self.controls.apply(&values);
    }

    pub fn camera(&self) -> Affine {
        let [.., x, y, zoom] = self.targets();
        camera(point(x, y), zoom, 0.0)
    }

    pub fn move_camera(&mut self, movement: CameraMove) {
        let [.., x, y, zoom] = self.targets();
        match movement {
            CameraMove::Pan(toward) => self
                .set(&[("camera.x", x + 20.0 * toward.x / zoom), ("camera.y", y + 20.0 * toward.y / zoom)]),
            CameraMove::Zoom(Direction::Forward) => self.set(&[("camera.zoom", zoom * 1.25)]),
            CameraMove::Zoom(Direction::Back) => self.set(&[("camera.zoom", zoom / 1.25)]),
            CameraMove::Reset => self.set(&[("camera.x", 0.0), ("camera.y", 0.0), ("camera.zoom", 1.0)]),
        }
    }

    pub fn edit(&mut self, edit: Edit, time: Time) {
        let [yaw, pitch, ..] = self.targets();
        let mut look = |yaw, pitch| {
            self.set(&[("look.yaw", yaw), ("look.pitch", pitch), ("look.mix", 1.0), ("look.wander", 0.0)])
        };
        let mut steps = 0;
        match edit {
            Edit::NudgeGaze(toward) => look(yaw + 10.0 * toward.x, pitch - 10.0 * toward.y),
            Edit::LookAt(spot) => look(50.0 * spot.x, -40.0 * spot.y),
            Edit::FreeGaze => self.set(&[("look.mix", 0.0), ("look.wander", 1.0)]),
            Edit::PickState(direction) => {
                steps = if direction == Direction::Forward { 1 } else { State::ALL.len() - 1 }
            }
        }
        self.mark(time, steps);
    }

    /// From `time`, ramps to the knobs' settings, `steps` further on in the catalogue of states.
    /// A ramp in progress is cut where it has got to, so that nothing already shown changes.
    pub fn mark(&mut self, time: Time, steps: usize) {
        let coming = self.rows.split_off(self.rows.partition_point(|row| row.time <= time));
        let Some(&last) = self.rows.last() else { return };
        let knobs = coming.first().map_or(last.knobs, |next| {
            last.knobs.lerp(&next.knobs, (time - last.time).fraction_of(next.time - last.time))
        });
        let state = State::ALL[(last.state as usize + steps) % State::ALL.len()];
        self.rows.pop_if(|row| row.time == time);
        if steps > 0 {
            self.changes.pop_if(|row| row.time == time);
            self.changes.push(Row { time, state, knobs });
            self.changes.drain(1..self.changes.len().saturating_sub(CHANGES_THAT_SHOW).max(1));
        }
        self.rows
            .extend([Row { time, state, knobs }, Row { time: time + RAMP, state, knobs: self.targets() }]);
    }

    /// Each sample up to `end`, as its time and the text of its values. The skin's parts that have
    /// names go in too, so that the clip alone gives the same picture.
    fn samples(&self, rows: &[Row], end: Time) -> impl Iterator<Item = (Time, Vec<(&'static str, String)>)> {
        let skin = &self.skin;
        let held = rows.last().filter(|last| last.time < end).map(|&last| Row { time: end, ..last });
        let looks = [
            ("shape", skin.shape.as_ref().and_then(|shape| id_of(shape, &SHAPES)).map(Into::into)),
            ("expression", skin.expression.and_then(|face| id_of(&face, EXPRESSIONS)).map(Into::into)),
            ("color", skin.paint().map(|paint| paint.to_string())),
        ];
        rows.iter().copied().chain(held).map(move |row| {
            let looks =
                looks.iter().filter_map(|(name, text): &(_, Option<String>)| Some((*name, text.clone()?)));
            let knobs = KNOBS.iter().zip(row.knobs).map(|((name, ..), number)| (*name, number.to_string()));
            (row.time, [("state", row.state.id().into())].into_iter().chain(looks).chain(knobs).collect())
        })
    }

    /// As much of the take as shows from its last edit on, with its last values held for an hour. It is made
    /// at every edit, so it must not grow with the take.
    pub fn clip(&self) -> Result<RiggedClip> {
        const HELD_FOR: Time = Time::from_millis(3_600_000);
        let mut builder = ClipBuilder::default();
        let end = self.rows.last().map_or(HELD_FOR, |last| last.time + HELD_FOR);
        let ramp = &self.rows[self.rows.len().saturating_sub(2)..];
        let earlier =
            self.changes.iter().filter(|row| ramp.first().is_some_and(|first| row.time < first.time));
        let rows: Vec<_> = earlier.chain(ramp).copied().collect();
        for (index, (time, values)) in self.samples(&rows, end).enumerate() {
            builder.add_sample(time, None);
            for (channel, (name, text)) in values.iter().enumerate() {
                if index == 0 {
                    builder.add_channel(name, || Field::Text)?;
                }
                builder.add_value(channel, text)?;
            }
        }
        builder.finish(|error, _| error)
    }

    pub fn to_toml(&self, end: Time) -> String {
        let sample = |(time, values): (Time, Vec<(&str, String)>)| {
            let value = |(name, text): &(&str, String)| {
                if name.contains('.') { format!("{name} = {text}") } else { format!("{name} = \"{text}\"") }
            };
            format!(
                "\n[[sample]]\ntime = \"{time}\"\nvalues = {{ {} }}\n",
                values.iter().map(value).collect::<Vec<_>>().join(", ")
            )
        };
        "# Performed in `botctl play`.\n".to_owned()
            + &self.samples(&self.rows, end.max(RAMP)).map(sample).collect::<String>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::animation::Montage;
    use crate::{Animation, Settings};

    #[test]
    fn what_is_shown_is_what_is_saved_and_does_not_grow_with_the_take() {
        let (mut take, mut shown) = (Take::new(), Vec::new());
        take.restart(State::Idle, Skin::default());
        let animate = |montage| Animation::new(montage, &Settings::default()).unwrap();
        for step in 0..600 {
            let time = Time::from_millis(20 * step);
            let edit = if step % 7 == 0 {
                Edit::PickState(Direction::Forward)
            } else {
                Edit::LookAt(point((step % 9) as f64 / 9.0, 0.2))
            };
            take.edit(edit, time);
            let (clip, seen_at) = (take.clip().unwrap(), time + Time::from_millis(10));
            assert!(clip.clip.samples().times.len() <= CHANGES_THAT_SHOW + 4);
            shown.push(animate(Montage::of_clip(clip.into())).frame(seen_at));
        }
        let saved = animate(Montage::parse(&take.to_toml(Time::from_millis(13_000))).unwrap());
        for frame in shown {
            let again = saved.frame(frame.time);
            let places =
                |frame: &crate::engine::Frame| {
                    Vec::from_iter(frame.outline.into_iter().chain(
                        frame.eyes.iter().filter(|eye| eye.opacity > 1e-6).map(|eye| eye.matrix.origin),
                    ))
                };
            assert!(frame.state == again.state && places(&frame).len() == places(&again).len());
            assert!(
                places(&frame).into_iter().zip(places(&again)).all(|(a, b)| (a - b).length() < 1e-6),
                "{}",
                frame.time
            );
        }
    }
}
