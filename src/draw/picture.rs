//! Finished pixels, held as runs of one colour.

use crate::color::Rgba;

/// A stretch of equal pixels in one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Run {
    pub length: u32,
    pub color: Rgba,
}

/// An sRGB image with straight alpha.
///
/// The avatar is mostly flat colour, so rows are kept as runs: a frame takes kilobytes, and
/// encoders do their work once a run instead of once a pixel.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Picture {
    width: u32,
    /// Neighbours in a row always differ in colour, so equal pictures have equal runs.
    runs: Vec<Run>,
    /// Where each row starts in `runs`, and then where the next one will.
    row_starts: Vec<usize>,
}

impl Picture {
    /// A picture with no rows yet.
    pub(crate) fn new(width: u32) -> Self {
        Self { width, runs: Vec::new(), row_starts: vec![0] }
    }

    pub(crate) fn reserve(&mut self, rows: u32, runs: usize) {
        self.row_starts.reserve(rows as usize);
        self.runs.reserve(runs);
    }

    /// From whole rows of pixels.
    pub(crate) fn from_pixels(width: u32, pixels: impl Iterator<Item = Rgba>) -> Self {
        let mut picture = Self::new(width);
        for (column, color) in (1..=width).cycle().zip(pixels) {
            picture.push(1, color);
            if column == width {
                picture.end_row();
            }
        }
        picture
    }

    /// Adds pixels to the row in progress.
    #[inline]
    pub(crate) fn push(&mut self, length: u32, color: Rgba) {
        let row_is_open = self.row_starts.last() != Some(&self.runs.len());
        match self.runs.last_mut() {
            Some(last) if row_is_open && last.color == color => last.length += length,
            _ if length == 0 => {}
            _ => self.runs.push(Run { length, color }),
        }
    }

    /// Adds a whole row, in which neighbours differ.
    #[inline]
    pub(crate) fn push_row(&mut self, runs: impl Iterator<Item = Run>) {
        self.runs.extend(runs);
        self.end_row();
    }

    /// Closes the row in progress, which must be as wide as the picture.
    pub(crate) fn end_row(&mut self) {
        self.row_starts.push(self.runs.len());
    }

    /// In pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// In pixels.
    pub fn height(&self) -> u32 {
        self.row_starts.len() as u32 - 1
    }

    pub(crate) fn runs(&self) -> &[Run] {
        &self.runs
    }

    pub(crate) fn rows(&self) -> impl DoubleEndedIterator<Item = &[Run]> + ExactSizeIterator + Clone {
        self.row_starts.windows(2).map(|ends| &self.runs[ends[0]..ends[1]])
    }

    /// Four bytes a pixel (red, green, blue, alpha), row by row from the top.
    pub fn to_rgba(&self) -> Vec<u8> {
        let mut pixels = Vec::new();
        self.expand(&mut pixels);
        pixels.into_flattened()
    }

    /// As [`Picture::to_rgba`], into a buffer that can be used again.
    pub(crate) fn expand<'a>(&self, pixels: &'a mut Vec<[u8; 4]>) -> &'a [u8] {
        pixels.clear();
        pixels.reserve(self.width as usize * self.height() as usize);
        for run in &self.runs {
            pixels.resize(pixels.len() + run.length as usize, run.color.0);
        }
        pixels.as_flattened()
    }
}
