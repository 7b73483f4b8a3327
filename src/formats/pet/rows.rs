//! A pet's rows, and what each shows unless a set has an animation of its name.

use crate::animation::{Block, Keyframes, Member, Montage};
use crate::engine::{Change, Face, State, channel};
use crate::error::{Result, error};
use crate::playback::Mode;
use crate::read::names;
use crate::time::Time;

struct Row {
    name: &'static str,
    /// How long each frame is shown, in milliseconds.
    delays: &'static [i64],
    motion: Motion,
}

enum Motion {
    /// A state, with the frames spread over this many milliseconds of it.
    Played(State, i64),
    /// A pose for each frame, since so few cannot be left to fall where they may.
    Posed(Option<Face>, &'static [Pose]),
    /// The same, facing the other way.
    Mirrored(&'static [Pose]),
}

/// The body's x, y, lean, width and height, then the eyes' yaw and pitch, and how open they are.
type Pose = [f64; 8];

/// Two bounds: it lands, pushes off, flies and falls.
const RUN: &[Pose] = &[
    [-2.0, 12.0, 8.0, 1.08, 0.86, 24.0, 4.0, 0.8],
    [0.0, -2.0, 20.0, 0.92, 1.06, 24.0, 10.0, 1.0],
    [3.0, -17.0, 16.0, 0.96, 1.02, 24.0, 10.0, 1.0],
    [2.0, -6.0, 6.0, 0.98, 1.0, 24.0, 4.0, 1.0],
    [-2.0, 12.0, 10.0, 1.08, 0.86, 24.0, 4.0, 0.8],
    [0.0, -4.0, 22.0, 0.9, 1.08, 24.0, 12.0, 1.0],
    [3.0, -20.0, 18.0, 0.96, 1.02, 24.0, 12.0, 1.0],
    [2.0, -8.0, 8.0, 0.98, 1.0, 24.0, 6.0, 1.0],
];

const BREATHE: &[Pose] = &[
    [0.0, 0.0, 0.0, 1.0, 1.0, 8.0, 8.0, 1.0],
    [0.0, 2.0, 0.0, 1.01, 0.98, 8.0, 7.0, 1.0],
    [0.0, 4.0, 0.0, 1.03, 0.96, 8.0, 6.0, 0.1],
    [0.0, 3.0, 0.0, 1.02, 0.97, 8.0, 7.0, 0.9],
    [0.0, 0.0, 0.0, 1.0, 1.0, 8.0, 8.0, 1.0],
    [0.0, -2.0, 0.0, 0.99, 1.02, 8.0, 9.0, 1.0],
];

/// It has no arms, so it waves with all of itself.
const WAVE: &[Pose] = &[
    [-8.0, -2.0, -20.0, 0.95, 1.02, 0.0, 8.0, 1.0],
    [0.0, 5.0, 0.0, 1.04, 0.95, 0.0, 8.0, 1.0],
    [8.0, -2.0, 20.0, 0.95, 1.02, 0.0, 8.0, 1.0],
    [0.0, 5.0, 0.0, 1.04, 0.95, 0.0, 8.0, 1.0],
];

const JUMP: &[Pose] = &[
    [0.0, 22.0, 0.0, 1.12, 0.78, 0.0, -4.0, 1.0],
    [0.0, -8.0, 0.0, 0.86, 1.08, 0.0, 16.0, 1.0],
    [0.0, -32.0, 0.0, 0.98, 0.94, 0.0, 12.0, 1.0],
    [0.0, -12.0, 0.0, 0.9, 1.04, 0.0, 0.0, 1.0],
    [0.0, 10.0, 0.0, 1.07, 0.9, 0.0, 4.0, 1.0],
];

/// It pores over something below it, and nods.
const REVIEW: &[Pose] = &[
    [-4.0, 3.0, -10.0, 1.0, 0.97, -14.0, -14.0, 0.65],
    [-2.0, 3.0, -5.0, 1.0, 0.97, -5.0, -16.0, 0.65],
    [2.0, 3.0, 5.0, 1.0, 0.97, 5.0, -16.0, 0.65],
    [4.0, 3.0, 10.0, 1.0, 0.97, 14.0, -14.0, 0.65],
    [0.0, 8.0, 0.0, 1.04, 0.92, 0.0, -20.0, 0.4],
    [0.0, 0.0, 0.0, 1.0, 1.0, 0.0, -4.0, 1.0],
];

const RUN_DELAYS: &[i64] = &[120, 120, 120, 120, 120, 120, 120, 220];

const ROWS: [Row; 9] = [
    Row { name: "idle", delays: &[280, 110, 110, 140, 140, 320], motion: Motion::Posed(None, BREATHE) },
    Row { name: "running-right", delays: RUN_DELAYS, motion: Motion::Posed(None, RUN) },
    Row { name: "running-left", delays: RUN_DELAYS, motion: Motion::Mirrored(RUN) },
    Row { name: "waving", delays: &[140, 140, 140, 280], motion: Motion::Posed(Some(Face::PLAYFUL), WAVE) },
    Row {
        name: "jumping",
        delays: &[140, 140, 140, 140, 280],
        motion: Motion::Posed(Some(Face::JOYFUL), JUMP),
    },
    Row {
        name: "failed",
        delays: &[140, 140, 140, 140, 140, 140, 140, 240],
        motion: Motion::Played(State::Error, 1220),
    },
    Row {
        name: "waiting",
        delays: &[150, 150, 150, 150, 150, 260],
        motion: Motion::Played(State::Waiting, 2400),
    },
    Row {
        name: "running",
        delays: &[120, 120, 120, 120, 120, 220],
        motion: Motion::Played(State::Working, 1200),
    },
    Row { name: "review", delays: &[150, 150, 150, 150, 150, 280], motion: Motion::Posed(None, REVIEW) },
];

/// A montage for each row, in order. Those that are built in wear the skin that the given set opens in.
pub fn complete(given: Vec<Montage>) -> Result<Vec<Montage>> {
    let known = Vec::from_iter(ROWS.iter().enumerate().map(|(index, row)| (row.name, index)));
    let mut own = [const { None }; ROWS.len()];
    for montage in &given {
        let name = montage.name().unwrap_or_default();
        if own[names::choose("row", name, &known)?].replace(montage).is_some() {
            return Err(error!("`{name}` is listed twice"));
        }
    }
    let fill = |(row, own): (&Row, Option<&Montage>)| {
        let montage = own.cloned().map_or_else(|| row.built_in(given.first()), Ok)?;
        let member = montage.member.as_deref().cloned().unwrap_or_default();
        let times = Some(row.times(montage.duration()));
        Ok(montage.with_member(Member { name: row.name.into(), times, ..member }))
    };
    ROWS.iter().zip(own).map(fill).collect()
}

impl Row {
    fn length(&self) -> i64 {
        self.delays.iter().sum()
    }

    /// When each frame comes on, if the row is stretched to `duration`.
    fn times(&self, duration: Time) -> Vec<Time> {
        let start = |frame| self.delays[..frame].iter().sum::<i64>();
        (0..self.delays.len())
            .map(|frame| Time::from_nanos(duration.nanos() * start(frame) / self.length()))
            .collect()
    }

    fn built_in(&self, like: Option<&Montage>) -> Result<Montage> {
        let (block, face) = match self.motion {
            Motion::Played(state, length) => {
                (Block { duration: Time::from_millis(length), ..Block::of_state(state) }, None)
            }
            Motion::Posed(face, poses) => (self.posed(poses, 1.0)?, face),
            Motion::Mirrored(poses) => (self.posed(poses, -1.0)?, None),
        };
        let Block { shape, color, expression, .. } =
            like.map(|like| like.blocks[0].clone()).unwrap_or_default();
        let montage = Montage::of_blocks(vec![Block { shape, color, expression, ..block }]);
        let member = Member { inherited: Vec::from_iter(face.map(Change::Expression)), ..Member::default() };
        Ok(montage.with_skin(like.map(|like| like.skin.clone()).unwrap_or_default()).with_member(member))
    }

    fn posed(&self, poses: &[Pose], facing: f64) -> Result<Block> {
        let channels = [
            (channel::BODY_X, facing),
            (channel::BODY_Y, 1.0),
            (channel::BODY_ROTATION, facing),
            (channel::BODY_SCALE_X, 1.0),
            (channel::BODY_SCALE_Y, 1.0),
            (channel::LOOK_YAW, facing),
            (channel::LOOK_PITCH, 1.0),
            (channel::EYES_OPEN, 1.0),
        ];
        let duration = Time::from_millis(self.length());
        let mut keyframes = Keyframes::at(self.times(duration)).blinks(poses.iter().map(|_| false));
        for (index, (channel, sign)) in channels.into_iter().enumerate() {
            keyframes = keyframes.numbers(channel, Mode::Hold, poses.iter().map(|pose| sign * pose[index]));
        }
        // A way back to the first pose would blur the last.
        Ok(Block { clip: Some(keyframes.build()?), once: Some(true), ..Block::lasting(duration) })
    }
}
