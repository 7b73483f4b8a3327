//! SVG text: the document's shell, ids, numbers and path data.

use std::fmt::{self, Display, Formatter, Write};
use std::io;

use crate::draw::canvas::Canvas;
use crate::draw::contour::Cubic;
use crate::math::{Affine, Point, corners};

/// Stands for the document's id prefix until [`Document::close`] knows it. XML cannot hold this character.
const PREFIX: char = '\0';

/// Appends formatted text to a [`Document`].
macro_rules! put {
    ($document:expr, $($format:tt)+) => { $document.append(format_args!($($format)+)) };
}
pub(crate) use put;

pub struct Document {
    text: String,
    ids: u32,
}

impl Document {
    pub fn open(canvas: &Canvas) -> Self {
        let mut svg = Self { text: String::with_capacity(4096), ids: 0 };
        let (size, corner) = (canvas.size, canvas.corner());
        let [x, y, width, height] = [-corner.x, -corner.y, 2.0 * corner.x, 2.0 * corner.y].map(fine);
        put!(
            svg,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}""#,
            size.width(),
            size.height()
        );
        put!(svg, r#" viewBox="{x} {y} {width} {height}">"#);
        if canvas.background.alpha() > 0 {
            let (color, opacity) =
                (canvas.background.rgb(), Opacity(f64::from(canvas.background.alpha()) / 255.0));
            put!(svg, r#"<rect {} fill="{color}"{opacity}/>"#, Bounds(corner * -1.0, corner).padded(1.0));
        }
        svg
    }

    pub fn append(&mut self, text: fmt::Arguments) {
        // Writing to a `String` cannot fail.
        let _ = self.text.write_fmt(text);
    }

    pub fn new_id(&mut self) -> Id {
        self.ids += 1;
        Id(self.ids)
    }

    pub fn close(mut self) -> String {
        let prefix = self.end();
        self.text.replace(PREFIX, &prefix)
    }

    /// As [`Document::close`], without a second copy of the text.
    pub fn close_into(mut self, out: &mut dyn io::Write) -> io::Result<()> {
        let prefix = self.end();
        let mut pieces = self.text.split(PREFIX).flat_map(|piece| [prefix.as_str(), piece]).skip(1);
        pieces.try_for_each(|piece| out.write_all(piece.as_bytes()))
    }

    /// Gives the ids' prefix. It is made from the content, so that different pictures can be inlined in one page.
    fn end(&mut self) -> String {
        self.text.push_str("</svg>\n");
        format!("b{:08x}", zlib_rs::crc32::crc32(0, self.text.as_bytes()))
    }
}

#[derive(Clone, Copy)]
pub struct Id(u32);

impl Display for Id {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{PREFIX}{:x}", self.0)
    }
}

/// The attributes that apply a mask, with a leading space. Without the style, Firefox keeps only the
/// bottom right quarter of something whose mask is lost to a hidden copy of the picture.
pub struct Masked(pub Id);

impl Display for Masked {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, r#" mask="url(#{})" style="mask-clip:no-clip""#, self.0)
    }
}

/// A number as a whole count of its last decimal place. This is the one place where SVG numbers are rounded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Number<const DECIMALS: usize>(i64);

/// A length in units, to a hundredth: a quarter of a pixel on the largest canvas.
pub fn length(value: f64) -> Number<2> {
    Number((value * 1e2).round() as i64)
}

/// A factor or an angle, which a long lever magnifies.
pub fn fine(value: f64) -> Number<4> {
    Number((value * 1e4).round() as i64)
}

impl<const DECIMALS: usize> Display for Number<DECIMALS> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let (mut digits, mut decimals) = (self.0.unsigned_abs(), DECIMALS);
        while decimals > 0 && digits % 10 == 0 {
            (digits, decimals) = (digits / 10, decimals - 1);
        }
        let mut text = [0; 24];
        let mut start = text.len();
        let mut prepend = |byte| {
            start -= 1;
            text[start] = byte;
        };
        for place in 1.. {
            prepend(b'0' + (digits % 10) as u8);
            digits /= 10;
            if place == decimals {
                prepend(b'.');
            }
            if digits == 0 && place >= decimals {
                break;
            }
        }
        if self.0 < 0 {
            prepend(b'-');
        }
        f.write_str(str::from_utf8(&text[start..]).map_err(|_| fmt::Error)?)
    }
}

/// Text that is safe in an element or an attribute. XML cannot hold most control characters.
pub fn escape(text: &str) -> String {
    let text =
        text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

pub struct Matrix(pub Affine);

impl Display for Matrix {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Affine { x_axis, y_axis, origin } = self.0;
        let [a, b, c, d] = [x_axis.x, x_axis.y, y_axis.x, y_axis.y].map(fine);
        write!(f, "matrix({a} {b} {c} {d} {} {})", length(origin.x), length(origin.y))
    }
}

/// An `opacity` attribute with its leading space, or nothing if opaque.
pub struct Opacity(pub f64);

impl Display for Opacity {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        if fine(self.0) == fine(1.0) { Ok(()) } else { write!(f, r#" opacity="{}""#, fine(self.0)) }
    }
}

/// The `x`, `y`, `width` and `height` attributes of the whole-unit box round two corners.
#[derive(Clone, Copy)]
pub struct Bounds(pub Point, pub Point);

impl Bounds {
    pub fn around(points: impl IntoIterator<Item = Point>) -> Self {
        let [low, high] = corners(points.into_iter().chain([Point::ORIGIN])).unwrap_or([Point::ORIGIN; 2]);
        Self(low, high)
    }

    pub fn padded(self, by: f64) -> Self {
        let padding = Point { x: by, y: by };
        Self(self.0 - padding, self.1 + padding)
    }
}

impl Display for Bounds {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let (x, y) = (self.0.x.floor(), self.0.y.floor());
        let [x, y, width, height] = [x, y, self.1.x.ceil() - x, self.1.y.ceil() - y].map(length);
        write!(f, r#"x="{x}" y="{y}" width="{width}" height="{height}""#)
    }
}

/// A closed contour as path data, in relative coordinates.
pub struct PathData<'a>(pub &'a [Cubic], pub Joins);

/// Which commands a path is written in. One that is animated must keep the same ones.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Joins {
    /// Whichever is shortest for each piece.
    Shortest,
    /// Each curve carries on in the direction of the last.
    Smooth,
    /// Only curves.
    Curves,
    /// A curve, then a line, and so on.
    CornersAndSides,
}

impl Display for PathData<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Some([start, ..]) = self.0.first() else { return Ok(()) };
        write!(f, "M{} {}", length(start.x), length(start.y))?;
        let mut mirrored = None;
        let mut command = 'M';
        for (index, &[from, first, second, to]) in self.0.iter().enumerate() {
            let (is_straight, is_smooth) = match self.1 {
                Joins::Smooth => (false, index > 0),
                Joins::Curves => (false, false),
                Joins::CornersAndSides => (index % 2 == 1, false),
                Joins::Shortest => (
                    (first - from).cross(to - from).abs() + (second - from).cross(to - from).abs() < 1e-9,
                    mirrored.is_some_and(|mirrored: Point| (mirrored - first).length() < 1e-6),
                ),
            };
            let (wanted, points) = match (is_straight, is_smooth) {
                (true, _) => ('l', &[to][..]),
                (false, true) => ('s', &[second, to][..]),
                (false, false) => ('c', &[first, second, to][..]),
            };
            let mut needs_space = std::mem::replace(&mut command, wanted) == wanted;
            if !needs_space {
                f.write_char(wanted)?;
            }
            // Differences of rounded positions, so that rounding does not add up along the path.
            for (value, origin) in points.iter().flat_map(|p| [(p.x, from.x), (p.y, from.y)]) {
                let step = Number::<2>(length(value).0 - length(origin).0);
                if std::mem::replace(&mut needs_space, true) && step.0 >= 0 {
                    f.write_char(' ')?;
                }
                step.fmt(f)?;
            }
            mirrored = (!is_straight).then(|| to * 2.0 - second);
        }
        f.write_char('z')
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_as_short_as_svg_allows() {
        let written = [0.0, -0.001, 0.05, -0.5, 12.0, 120.304, -7.999].map(|value| length(value).to_string());
        assert_eq!(written, ["0", "0", ".05", "-.5", "12", "120.3", "-8"]);
    }
}
