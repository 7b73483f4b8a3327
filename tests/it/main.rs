//! Tests of the real binary and the public API. They are one program, so that it is linked once.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::disallowed_methods)]

mod captions;
mod check;
mod clips;
mod colors;
mod commands;
mod continuity;
mod custom;
mod determinism;
mod dotlottie;
mod eyes;
mod icons;
mod input;
mod keyframes;
mod layout;
mod library;
#[cfg(target_os = "linux")]
mod limits;
mod loops;
mod manual;
mod movies;
mod names;
mod ownership;
mod painting;
mod paints;
mod pets;
mod playback;
#[cfg(unix)]
mod player;
mod precedence;
mod recordings;
mod report;
mod sets;
mod sheets;
mod sound;
mod statuses;
mod subtitles;
mod suites;
mod support;
mod vectors;
mod video;
mod writing;
