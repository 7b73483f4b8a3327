//! Says how a stored file differs from the one that would be written.

use std::fmt;
use std::time::Duration;

use image::{Frames, Rgba, RgbaImage};
use serde::Serialize;

use super::decode;
use super::motion::{Change, Motion, changes};
use crate::math::round_to;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Difference {
    /// `largest` is the greatest change in one channel, of 255. `frame` and `seconds` are set inside an animation.
    Pixels {
        count: u64,
        largest: u8,
        frame: Option<usize>,
        seconds: Option<f64>,
    },
    Size {
        expected: [u32; 2],
        actual: [u32; 2],
    },
    /// An animation's frames differ in number or length, from this one on. `lengths` are in seconds, old and new.
    Timing {
        frame: usize,
        lengths: [f64; 2],
    },
    /// One repeats and the other does not.
    Looping,
    /// Animated SVG, Lottie or dotLottie.
    Parts {
        parts: Vec<Change>,
    },
    /// The same pixels in other bytes.
    Encoding,
    LineEndings,
    /// Files that are not pictures, or whose pictures do not tell all.
    Content {
        byte: usize,
        line: usize,
    },
    Unreadable {
        reason: String,
    },
    Missing,
    LeftOver,
}

pub fn diagnose(stored: &[u8], fresh: &[u8]) -> Difference {
    fn without_returns(bytes: &[u8]) -> impl Iterator<Item = &u8> {
        bytes.iter().filter(|&&byte| byte != b'\r')
    }
    if without_returns(stored).eq(without_returns(fresh)) {
        return Difference::LineEndings;
    }
    let found = match (Motion::read(fresh), decode::frames(fresh)) {
        (Some(motion), _) => {
            Motion::read(stored).map_or(Some(unreadable(stored)), |old| compare_motion(&old, &motion))
        }
        (None, Some(frames)) => compare_frames(stored, frames).or_else(|| {
            let is_whole_story = decode::is_all_pixels(stored) && decode::is_all_pixels(fresh);
            (decode::repeats(stored) != decode::repeats(fresh))
                .then_some(Difference::Looping)
                .or(is_whole_story.then_some(Difference::Encoding))
        }),
        (None, None) => None,
    };
    found.unwrap_or_else(|| first_changed_byte(stored, fresh))
}

fn compare_motion(stored: &Motion, fresh: &Motion) -> Option<Difference> {
    if stored.size != fresh.size {
        return Some(Difference::Size { expected: stored.size, actual: fresh.size });
    }
    if stored.repeats != fresh.repeats {
        return Some(Difference::Looping);
    }
    Some(changes(stored, fresh)).filter(|parts| !parts.is_empty()).map(|parts| Difference::Parts { parts })
}

/// Of 255. A change anywhere in a GIF shifts its palette, and so every frame, by less than this.
const NOTICEABLE: u8 = 24;

/// Another length comes first. Otherwise it is the first frame with a noticeable change or, failing that, with any.
fn compare_frames(stored: &[u8], mut fresh_frames: Frames) -> Option<Difference> {
    let Some(mut stored_frames) = decode::frames(stored) else { return Some(unreadable(stored)) };
    let (mut lengths, mut retimed, mut pixels) = ([Duration::ZERO; 2], None, None);
    for index in 0.. {
        let Ok(expected) = stored_frames.next().transpose() else { return Some(unreadable(stored)) };
        let frames = [expected, fresh_frames.next().and_then(Result::ok)];
        let delays = frames.each_ref().map(|frame| frame.as_ref().map(|frame| Duration::from(frame.delay())));
        match &frames {
            [None, None] => break,
            [Some(expected), Some(actual)]
                if retimed.is_none() && !pixels.as_ref().is_some_and(Difference::is_noticeable) =>
            {
                let is_animated = delays[1] != Some(Duration::ZERO);
                let found = compare_pixels(
                    expected.buffer(),
                    actual.buffer(),
                    is_animated.then_some((index, lengths[1])),
                );
                pixels = found.filter(|found| pixels.is_none() || found.is_noticeable()).or(pixels);
            }
            _ => {}
        }
        retimed = retimed.or((delays[0] != delays[1]).then_some(index));
        lengths = [0, 1].map(|side| lengths[side] + delays[side].unwrap_or_default());
    }
    let lengths = lengths.map(|length| round_to(length.as_secs_f64(), 3));
    let timing = retimed.map(|frame| Difference::Timing { frame, lengths });
    match pixels {
        Some(Difference::Size { .. }) => pixels,
        Some(found) if lengths[0] == lengths[1] && found.is_noticeable() => Some(found),
        _ => timing.or(pixels),
    }
}

impl Difference {
    pub fn is_noticeable(&self) -> bool {
        !matches!(self, Self::Pixels { largest, .. } if *largest < NOTICEABLE)
    }
}

fn unreadable(stored: &[u8]) -> Difference {
    let reason = match stored {
        [] => "it is empty",
        _ if stored.starts_with(b"version https://git-lfs") => "it is a Git LFS pointer; run `git lfs pull`",
        _ => "it is damaged, or not a picture",
    };
    Difference::Unreadable { reason: reason.into() }
}

fn first_changed_byte(stored: &[u8], fresh: &[u8]) -> Difference {
    let byte = stored.iter().zip(fresh).take_while(|(a, b)| a == b).count();
    Difference::Content { byte, line: 1 + fresh[..byte].iter().filter(|&&byte| byte == b'\n').count() }
}

/// The greatest change in one channel. The colour of a fully transparent pixel does not count.
pub fn pixel_change(a: Rgba<u8>, b: Rgba<u8>) -> u8 {
    if a[3] == 0 || b[3] == 0 {
        a[3].max(b[3])
    } else {
        a.0.iter().zip(b.0).map(|(a, b)| a.abs_diff(b)).fold(0, u8::max)
    }
}

pub fn compare_pixels(
    expected: &RgbaImage,
    actual: &RgbaImage,
    place: Option<(usize, Duration)>,
) -> Option<Difference> {
    if expected.dimensions() != actual.dimensions() {
        return Some(Difference::Size {
            expected: expected.dimensions().into(),
            actual: actual.dimensions().into(),
        });
    }
    let changes =
        expected.pixels().zip(actual.pixels()).filter(|(a, b)| a != b).map(|(&a, &b)| pixel_change(a, b));
    let (count, largest) =
        changes.fold((0, 0), |(count, largest), change| (count + u64::from(change > 0), change.max(largest)));
    let (frame, seconds) = place.map(|(frame, time)| (frame, round_to(time.as_secs_f64(), 3))).unzip();
    (count > 0).then_some(Difference::Pixels { count, largest, frame, seconds })
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Pixels { count, largest, frame, seconds } => {
                let differ = if *count == 1 { "pixel differs" } else { "pixels differ" };
                write!(f, "{count} {differ}, by up to {largest} of 255")?;
                frame
                    .zip(*seconds)
                    .iter()
                    .try_for_each(|(frame, seconds)| write!(f, ", in frame {frame} at {seconds}s"))
            }
            Self::Size { expected: [old_width, old_height], actual: [width, height] } => {
                write!(f, "the size was {old_width}x{old_height} and is now {width}x{height}")
            }
            Self::Timing { lengths: [old, new], .. } if old != new => {
                write!(f, "the length was {old}s and is now {new}s")
            }
            Self::Timing { frame, .. } => write!(f, "the timing differs from frame {frame} on"),
            Self::Looping => f.write_str("one repeats and the other does not"),
            Self::Parts { parts } => {
                write!(f, "it differs in {}", Vec::from_iter(parts.iter().map(Change::to_string)).join("; "))
            }
            Self::Encoding => f.write_str("same pixels in another encoding"),
            Self::LineEndings => f.write_str("only line endings differ"),
            Self::Content { byte, line } => {
                write!(f, "the content differs, first at byte {byte}, on line {line}")
            }
            Self::Unreadable { reason } => write!(f, "the golden is unreadable: {reason}"),
            Self::Missing => f.write_str("the golden is missing"),
            Self::LeftOver => f.write_str("left over: this run does not write it"),
        }
    }
}
