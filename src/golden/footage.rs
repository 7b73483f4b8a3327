//! A stored file and a new one, side by side through time.

use std::time::Duration;

use image::{Frames, RgbaImage};
use rayon::prelude::*;

use super::decode;
use super::diagnose::{Difference, compare_pixels, pixel_change};
use super::motion::Motion;
use crate::color::Rgba;
use crate::draw::Picture;

/// A still has one. A long animation is thinned to between half this many and this many.
const MOST_MOMENTS: usize = 240;

pub struct Moment {
    pub seconds: f64,
    pub differs: bool,
    /// Expected, actual and their difference. Either side may lack the file, or have ended.
    pub pictures: [Option<Picture>; 3],
}

impl Moment {
    fn new(seconds: f64, differs: bool, [expected, actual]: [Option<&RgbaImage>; 2]) -> Self {
        let picture = |image: &RgbaImage| {
            Picture::from_pixels(image.width(), image.pixels().map(|pixel| Rgba(pixel.0)))
        };
        let difference =
            expected.zip(actual).filter(|_| differs).map(|(expected, actual)| highlight(expected, actual));
        Self { seconds, differs, pictures: [expected.map(picture), actual.map(picture), difference] }
    }
}

/// `files` are the stored one and the new one. There are no moments if neither is a picture.
pub fn moments(files: [Option<&[u8]>; 2], difference: &Difference) -> Vec<Moment> {
    match files.map(|file| Motion::read(file?)) {
        [None, None] => of_frames(files.map(|file| decode::frames(file?)), difference.is_noticeable()),
        motions => of_motion(&motions, difference),
    }
}

fn of_motion(motions: &[Option<Motion>; 2], difference: &Difference) -> Vec<Moment> {
    const FPS: f64 = 20.0;
    const LONGEST_SIDE: u32 = 384;
    let changes = if let Difference::Parts { parts } = difference { &parts[..] } else { &[] };
    let length = motions.iter().flatten().map(|motion| motion.seconds).fold(0.0, f64::max);
    let stride = (length * FPS / MOST_MOMENTS as f64).ceil().max(1.0);
    let even =
        (0..MOST_MOMENTS).map(|index| index as f64 * stride / FPS).take_while(|&seconds| seconds < length);
    let mut times = Vec::from_iter(even.chain(changes.iter().filter_map(|change| change.from)));
    times.sort_by(f64::total_cmp);
    times.dedup_by(|a, b| *a - *b < 1e-6);
    let moment = |seconds: f64| {
        let playing =
            motions.each_ref().map(|motion| motion.as_ref().filter(|motion| seconds < motion.seconds));
        let are_slight = changes.iter().any(|change| change.is_slight);
        let differs =
            playing[0].zip(playing[1]).is_none_or(|(old, new)| old.differs_at(new, seconds, are_slight));
        let images =
            playing.map(|motion| decode::rasterise(motion?.snapshot(seconds, LONGEST_SIDE).as_bytes()));
        Moment::new(seconds, differs, images.each_ref().map(Option::as_ref))
    };
    times.into_par_iter().map(moment).collect()
}

/// Equal frames are merged in a file, so the two are matched by time.
fn of_frames(mut sides: [Option<Frames>; 2], only_noticeable: bool) -> Vec<Moment> {
    let next = |side: &mut Option<Frames>, start: Duration| {
        let frame = side.as_mut()?.next()?.ok()?;
        Some((start + frame.delay().into(), frame.into_buffer()))
    };
    let (mut now, mut showing) = (Duration::ZERO, sides.each_mut().map(|side| next(side, Duration::ZERO)));
    let (mut moments, mut stride) = (Vec::<Moment>::new(), 1);
    for index in 0.. {
        let Some(end) = showing.iter().flatten().map(|&(end, _)| end).min() else { break };
        if index == stride * MOST_MOMENTS {
            moments = halved(moments);
            stride *= 2;
        }
        let images = showing.each_ref().map(|shown| shown.as_ref().map(|(_, image)| image));
        let differs = images[0].zip(images[1]).is_none_or(|(old, new)| {
            compare_pixels(old, new, None).is_some_and(|found| found.is_noticeable() || !only_noticeable)
        });
        // Each stretch is stood for by its first frame that differs, if it has one.
        if index % stride == 0 || moments.pop_if(|last| differs && !last.differs).is_some() {
            moments.push(Moment::new(now.as_secs_f64(), differs, images));
        }
        now = end;
        for (shown, side) in showing
            .iter_mut()
            .zip(&mut sides)
            .filter(|(shown, _)| shown.as_ref().is_some_and(|(end, _)| *end <= now))
        {
            *shown = next(side, now);
        }
    }
    moments
}

fn halved(moments: Vec<Moment>) -> Vec<Moment> {
    let mut moments = moments.into_iter();
    let better_of_two = || {
        let (first, second) = (moments.next()?, moments.next());
        Some(second.filter(|second| second.differs && !first.differs).unwrap_or(first))
    };
    std::iter::from_fn(better_of_two).collect()
}

/// Changed pixels in magenta, stronger for a larger change, on a pale ghost of the stored picture.
fn highlight(expected: &RgbaImage, actual: &RgbaImage) -> Picture {
    let (width, height) = (expected.width().max(actual.width()), expected.height().max(actual.height()));
    let pixels = (0..height).flat_map(|y| (0..width).map(move |x| (x, y))).map(|(x, y)| {
        let [old, new] = [expected, actual]
            .map(|image| image.get_pixel_checked(x, y).copied().unwrap_or(image::Rgba([0; 4])));
        match pixel_change(old, new) {
            0 if old[3] > 127 && old[1] < 224 => Rgba([224, 224, 224, 255]),
            0 => Rgba([255; 4]),
            1..16 => Rgba([255, 140, 220, 255]),
            _ => Rgba([230, 0, 150, 255]),
        }
    });
    Picture::from_pixels(width, pixels)
}
