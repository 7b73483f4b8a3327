//! A look that follows from a name.
//!
//! People's avatars must never change, so every number here, and the order of the draws, is frozen. A test holds them.

use std::sync::Arc;

use caseless::Caseless;
use twox_hash::XxHash64;
use unicode_normalization::UnicodeNormalization;

use super::catalog::mirrored;
use super::face::Face;
use super::profile::Profile;
use super::shape::Shape;
use crate::color::Rgb;
use crate::math::{Lerp, Point, cos, sin};

/// Any text, such as a user's name, that stands for a shape, a colour, a resting face and a seed. Cheap to clone.
#[derive(Clone, Debug, PartialEq)]
pub struct Name(Arc<Derived>);

#[derive(Debug, PartialEq)]
struct Derived {
    text: String,
    shape: Shape,
    color: Rgb,
    expression: Face,
    seed: u32,
}

impl Name {
    /// Letter case, extra spaces, invisible marks and the way that accents and apostrophes are written make no
    /// difference. `None` if it is blank.
    pub fn new(text: &str) -> Option<Self> {
        let folded =
            text.chars().filter_map(plain).nfd().default_case_fold().nfkd().default_case_fold().nfkc();
        let folded: String = folded.collect();
        let text =
            Some(Vec::from_iter(folded.split_whitespace()).join(" ")).filter(|text| !text.is_empty())?;
        let mut draws = Draws { text: &text, count: 0 };
        let (shape, color, expression, seed) =
            (shape(&mut draws), color(&mut draws), face(&mut draws), draws.bits() as u32);
        Some(Self(Arc::new(Derived { text, shape, color, expression, seed })))
    }

    pub(crate) fn is_blank(text: &str) -> bool {
        text.chars().filter_map(plain).all(char::is_whitespace)
    }

    /// As it was normalised.
    pub fn as_str(&self) -> &str {
        &self.0.text
    }

    pub(crate) fn parts(&self) -> (Shape, Rgb, Face, u32) {
        (self.0.shape.clone(), self.0.color, self.0.expression, self.0.seed)
    }
}

/// Undoes what editors and copying add unasked.
fn plain(letter: char) -> Option<char> {
    match letter {
        '\u{ad}'
        | '\u{61c}'
        | '\u{200b}'..='\u{200f}'
        | '\u{202a}'..='\u{202e}'
        | '\u{2060}'..='\u{2069}'
        | '\u{fe00}'..='\u{fe0f}'
        | '\u{feff}' => None,
        '\u{2018}' | '\u{2019}' | '\u{2bc}' => Some('\''),
        '\u{201c}' | '\u{201d}' => Some('"'),
        '\u{2010}' | '\u{2011}' => Some('-'),
        _ => Some(letter),
    }
}

struct Draws<'a> {
    text: &'a str,
    count: u64,
}

impl Draws<'_> {
    fn bits(&mut self) -> u64 {
        self.count += 1;
        XxHash64::oneshot(self.count, self.text.as_bytes())
    }

    fn between(&mut self, least: f64, most: f64) -> f64 {
        least.lerp(&most, (self.bits() >> 11) as f64 / (1_u64 << 53) as f64)
    }
}

/// A ball with corners or petals, drawn out one way, heavier at one end and a little askew.
fn shape(draws: &mut Draws) -> Shape {
    let lobes = draws.between(3.0, 10.0).floor();
    // At 1 / (n² + 1) the sides are flat, and past that they are dented.
    let depth = (draws.between(0.5, 1.0) * draws.between(1.0, 1.0 + 0.9 * (lobes - 3.0)) * 1.2
        / (lobes * lobes + 1.0))
        .min(0.11);
    let depth = if draws.between(0.0, 1.0) < 0.5 { depth } else { -depth };
    let (stretch, pear, tilt) =
        (draws.between(-0.14, 0.16), draws.between(-0.16, 0.2), draws.between(-10.0, 10.0));
    let radius = |ray: Point| {
        let from_top = ray.angle() + 90.0 - tilt;
        let (across, down) = (sin(from_top), -cos(from_top));
        (1.0 + depth * cos(lobes * from_top))
            * (1.0 - stretch * cos(2.0 * from_top) + pear * across * across * down)
    };
    Shape::smooth(&Profile::cast(radius))
}

/// Any hue, at a luminance that has 3:1 contrast with both white and near-black.
fn color(draws: &mut Draws) -> Rgb {
    /// Hues that look about equally far apart. Yellows are mud at that luminance.
    const HUES: [f64; 15] = [
        42.0, 30.0, 16.0, 0.0, -18.0, -38.0, -75.0, -100.0, -122.0, -142.0, -156.0, -172.0, -190.0, -215.0,
        -262.0,
    ];
    let along = draws.between(0.0, (HUES.len() - 1) as f64);
    let hue = HUES[along as usize].lerp(&HUES[(along as usize + 1).min(HUES.len() - 1)], along.fract());
    let (saturation, luminance) = (draws.between(0.45, 0.88), draws.between(0.145, 0.29));
    let (mut dark, mut light) = (0.0_f64, 1.0);
    for _ in 0..16 {
        let middle = dark.midpoint(light);
        if Rgb::from_hsl(hue, saturation, middle).luminance() < luminance {
            dark = middle
        } else {
            light = middle
        }
    }
    Rgb::from_hsl(hue, saturation, light)
}

/// Open eyes, long or round, or smiling ones. None is tilted, since that is what makes a face cross or sad.
fn face(draws: &mut Draws) -> Face {
    let gaze = [draws.between(-17.0, 17.0), draws.between(-8.0, 18.0), draws.between(-11.0, 11.0)];
    let (kind, size, spread) = (draws.between(0.0, 1.0), draws.between(0.0, 1.0), draws.between(0.0, 4.5));
    let [width, height, curve] = match kind {
        ..0.45 => [0.17, 0.34, 0.0].lerp(&[0.28, 0.56, 0.0], size),
        ..0.75 => [0.24, 0.27, 0.0].lerp(&[0.4, 0.44, 0.0], size),
        _ => [0.33, 0.11, 0.8].lerp(&[0.43, 0.14, 1.0], size),
    };
    mirrored(gaze, 10.5 + 20.0 * width + spread, [width, height, 0.0, curve])
}
