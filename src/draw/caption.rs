//! Captions: wrapped, on a plate, in a band that is kept free under the avatar.

use std::sync::{Arc, Mutex};

use super::canvas::Canvas;
use super::contour::{self, Contour};
use super::scene::Label;
use super::text::{EM, Font, Lettering};
use crate::engine::catalog::INK;
use crate::engine::contrasting;
use crate::lock::lock;
use crate::math::{Affine, Point, point};

/// The band's share of the canvas's shorter side.
const BAND: f64 = 0.2;
const LINE_HEIGHT: f64 = 1.25 * EM;
const PADDING: Point = point(0.5 * EM, 0.2 * EM);
/// From the top of a line to its baseline.
const ASCENT: f64 = 0.98 * EM;

#[derive(Debug)]
pub struct Captions {
    pub font: Font,
    canvas: Canvas,
    /// The last few that were laid out, since a caption stays for many frames.
    recent: Mutex<Vec<(Arc<str>, [Label; 2])>>,
}

impl Captions {
    pub fn new(font: Font, canvas: Canvas) -> Self {
        Self { font, canvas, recent: Mutex::default() }
    }

    fn band(&self) -> f64 {
        2.0 * self.canvas.half_width * BAND
    }

    /// Fits the view into what the band leaves.
    pub fn avatar_placement(&self) -> Affine {
        let scale = ((self.canvas.corner().y - self.band() / 2.0) / self.canvas.half_width).min(1.0);
        Affine::scale(scale, scale).moved(point(0.0, -self.band() / 2.0))
    }

    /// The plate and the text. The plate keeps it readable on an unknown ground, or over a zoomed avatar.
    pub fn labels(&self, text: &Arc<str>) -> [Label; 2] {
        const REMEMBERED: usize = 16;
        let recent = || lock(&self.recent);
        let known = recent().iter().find(|(known, _)| known == text).map(|(_, labels)| labels.clone());
        known.unwrap_or_else(|| {
            let labels = self.lay_out(text);
            let mut recent = recent();
            recent.insert(0, (text.clone(), labels.clone()));
            recent.truncate(REMEMBERED);
            labels
        })
    }

    /// At full size the band holds two lines. Longer text is set smaller, and never cut.
    fn lay_out(&self, text: &Arc<str>) -> [Label; 2] {
        let room = point(1.9 * self.canvas.corner().x, 0.9 * self.band());
        let height = |lines: usize| lines as f64 * LINE_HEIGHT + 2.0 * PADDING.y;
        let pieces: Vec<_> = text.lines().map(|line| self.pieces(line)).collect();
        let wrap = |scale: f64| {
            pieces.iter().flat_map(|line| wrap(line, room.x / scale - 2.0 * PADDING.x)).collect::<Vec<_>>()
        };
        let most_lines =
            (2..text.len() + 2).find(|&lines| wrap(room.y / height(lines)).len() <= lines).unwrap_or(2);
        let lines: Vec<_> = wrap(room.y / height(most_lines)).iter().map(|line| self.letter(line)).collect();

        let size = point(
            lines.iter().map(|line| line.width).fold(0.0, f64::max) + 2.0 * PADDING.x,
            height(lines.len()),
        );
        let scale = (room.y / height(most_lines)).min(room.x / size.x);
        let placement =
            Affine::scale(scale, scale).moved(point(0.0, self.canvas.corner().y - self.band() / 2.0));
        let mut letters = Vec::new();
        for (row, Lettering { contours, width }) in lines.into_iter().enumerate() {
            let start = point(-width / 2.0, PADDING.y + ASCENT + row as f64 * LINE_HEIGHT - size.y / 2.0);
            letters.extend(
                contours.into_iter().map(|contour| contour::moved(contour, Affine::IDENTITY.moved(start))),
            );
        }
        let plate = self.canvas.background.opaque().unwrap_or(INK);
        let label = |text, contours: Vec<Contour>, color| Label {
            text,
            contours: Arc::new(contours),
            placement,
            color,
        };
        [
            label("".into(), vec![contour::rounded_box(size * 0.5, 0.4 * EM)], plate),
            label(text.clone(), letters, contrasting(plate)),
        ]
    }

    fn letter(&self, text: &str) -> Lettering {
        self.font.letter(text).unwrap_or_default()
    }

    /// What a line may break between, each with its width: words, or the letters of one that no line could hold.
    fn pieces<'a>(&self, line: &'a str) -> Vec<(&'a str, f64)> {
        const LONGEST_WORD: f64 = 16.0 * EM;
        let space = self.letter("\u{a0}").width.max(0.25 * EM);
        let measure = |piece: &'a str| {
            (piece, self.letter(piece).width + if piece.ends_with(' ') { space } else { 0.0 })
        };
        let words = line.split_inclusive(' ').map(measure);
        words
            .flat_map(|word| {
                if word.1 > LONGEST_WORD {
                    word.0.split_inclusive(|_| true).map(measure).collect()
                } else {
                    vec![word]
                }
            })
            .collect()
    }
}

fn wrap(pieces: &[(&str, f64)], room: f64) -> Vec<String> {
    let (mut lines, mut used) = (vec![String::new()], 0.0);
    for &(piece, width) in pieces {
        if used > 0.0 && width > 0.0 && used + width > room {
            lines.push(String::new());
            used = 0.0;
        }
        lines.last_mut().into_iter().for_each(|line| line.push_str(piece));
        used += width;
    }
    lines
}
