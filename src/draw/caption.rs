//! Captions: balanced lines of one size, on a plate, in a band that is kept free under the avatar.

use std::sync::{Arc, Mutex};

use super::canvas::Canvas;
use super::contour::{self, Contour};
use super::scene::Label;
use super::text::{EM, Font, Lettering, Paragraph, Typesetter};
use crate::color::Rgb;
use crate::engine::catalog::INK;
use crate::engine::{contrasting, is_lost_on};
use crate::lock::lock;
use crate::math::{Affine, Point, point};

const LINE_HEIGHT: f64 = 1.25 * EM;
const PADDING: Point = point(0.5 * EM, 0.2 * EM);
/// From the top of a line to its baseline.
const ASCENT: f64 = 0.98 * EM;
/// The share of the band's height, and of the picture's width, that a plate may take.
const ROOM: Point = point(0.95, 0.9);
/// At this size, a band of two lines is a fifth of the picture's shorter side.
const USUAL_SIZE: CaptionSize = CaptionSize::Share(0.2 * ROOM.y * EM / height_of(2));

/// How high a caption's letters are: the font's em.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum CaptionSize {
    /// In pixels.
    Pixels(f64),
    /// As a share of the picture's shorter side, from 0 to 1.
    Share(f64),
}

#[derive(Clone, Debug, Default)]
pub struct CaptionStyle {
    pub fonts: Vec<Font>,
    pub size: Option<CaptionSize>,
    pub color: Option<Rgb>,
}

#[derive(Debug)]
pub struct Captions {
    typesetter: Mutex<Typesetter>,
    canvas: Canvas,
    color: Option<Rgb>,
    /// From the size that text is laid out at to the canvas's units.
    scale: f64,
    /// How many lines the band holds.
    lines: usize,
    /// Whether a size that was chosen left the avatar no room, and so was lowered.
    pub is_smaller_than_chosen: bool,
    /// The last few that were laid out, since a caption stays for many frames.
    recent: Mutex<Vec<(Arc<str>, [Label; 2])>>,
}

const fn height_of(lines: usize) -> f64 {
    lines as f64 * LINE_HEIGHT + 2.0 * PADDING.y
}

impl Captions {
    /// The band grows to hold the tallest of `texts`. Past its share of the picture, all are set smaller.
    pub fn new(style: &CaptionStyle, canvas: Canvas, texts: &[String]) -> Self {
        let mut typesetter = Typesetter::new(&style.fonts);
        let mut shaped = Vec::from_iter(texts.iter().map(|text| paragraphs(&mut typesetter, text)));
        let mut lines_at = |scale: f64| {
            let lines = |text: &mut Vec<Paragraph>| count_lines(text, line_width(&canvas, scale));
            shaped.iter_mut().map(lines).fold(2, usize::max)
        };
        let em = match style.size.unwrap_or(USUAL_SIZE) {
            CaptionSize::Pixels(pixels) => pixels / canvas.pixels_per_unit(),
            CaptionSize::Share(share) => share * 2.0 * canvas.half_width,
        };
        let most = ROOM.y * 2.0 * canvas.corner().y * if style.size.is_some() { 0.6 } else { 0.3 };
        let wanted = (em / EM).max(1e-6);
        let mut scale = wanted.min(most / height_of(2)).min(canvas.corner().x / EM / 2.0);
        while height_of(lines_at(scale)) * scale > most * 1.001 {
            scale *= 0.95;
        }
        Self {
            lines: lines_at(scale),
            typesetter: typesetter.into(),
            is_smaller_than_chosen: style.size.is_some() && scale < wanted,
            recent: Mutex::default(),
            color: style.color,
            canvas,
            scale,
        }
    }

    pub fn size_in_pixels(&self) -> f64 {
        self.scale * EM * self.canvas.pixels_per_unit()
    }

    fn band(&self) -> f64 {
        height_of(self.lines) * self.scale / ROOM.y
    }

    /// The y at which the band starts. Phones put their controls in the bottom fifth of a tall picture.
    pub fn top(&self) -> f64 {
        let corner = self.canvas.corner();
        corner.y * if corner.y >= 1.2 * corner.x { 0.6 } else { 1.0 } - self.band()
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

    fn lay_out(&self, text: &Arc<str>) -> [Label; 2] {
        let width = line_width(&self.canvas, self.scale);
        let lines = lock(&self.typesetter).set(text.trim(), width);
        let widest = lines.iter().map(|line| line.width).fold(0.0, f64::max);
        let size = point(widest + 2.0 * PADDING.x, height_of(lines.len()));
        // Nothing is ever cut, be it a caption that was not measured or one glyph wider than a line.
        let scale = self.scale * (height_of(self.lines) / size.y).min(width / widest).min(1.0);
        let placement = Affine::scale(scale, scale).moved(point(0.0, self.top() + self.band() / 2.0));

        let mut letters = Vec::new();
        for (row, Lettering { contours, width }) in lines.into_iter().enumerate() {
            let start = point(-width / 2.0, PADDING.y + ASCENT + row as f64 * LINE_HEIGHT - size.y / 2.0);
            letters.extend(
                contours.into_iter().map(|contour| contour::moved(contour, Affine::IDENTITY.moved(start))),
            );
        }
        let usual_plate = self.canvas.background.opaque().unwrap_or(INK);
        let color = self.color.unwrap_or(contrasting(usual_plate));
        let plate = if is_lost_on(color, usual_plate) { contrasting(color) } else { usual_plate };
        let label = |text, contours: Vec<Contour>, color| Label {
            text,
            contours: Arc::new(contours),
            placement,
            color,
        };
        [
            label("".into(), vec![contour::rounded_box(size * 0.5, 0.4 * EM)], plate),
            label(text.clone(), letters, color),
        ]
    }
}

fn line_width(canvas: &Canvas, scale: f64) -> f64 {
    ROOM.x * 2.0 * canvas.corner().x / scale - 2.0 * PADDING.x
}

fn paragraphs(typesetter: &mut Typesetter, text: &str) -> Vec<Paragraph> {
    text.trim().lines().map(|line| typesetter.shape(line)).collect()
}

fn count_lines(paragraphs: &mut [Paragraph], width: f64) -> usize {
    paragraphs.iter_mut().map(|paragraph| paragraph.count_lines(width)).sum()
}
