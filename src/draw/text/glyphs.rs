//! The outlines of shaped glyphs.

use parley::{Glyph, Run};
use skrifa::instance::{NormalizedCoord, Size};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, MetadataProvider};

use crate::draw::contour::{Contour, Tracer};
use crate::math::{Point, point};

/// Each glyph's contours, with its own origin at its `x` and `y`.
pub fn outlines(run: &Run<()>, glyphs: impl Iterator<Item = Glyph>) -> Vec<Contour> {
    let Some(font) = font_of(run) else { return Vec::new() };
    let coords =
        Vec::from_iter(run.normalized_coords().iter().map(|at| NormalizedCoord::from_bits(at.to_bits())));
    let (outlines, mut pen) = (font.outline_glyphs(), Pen::default());
    for glyph in glyphs {
        pen.origin = point(glyph.x.into(), glyph.y.into());
        let settings = (Size::new(run.font_size()), &coords[..]);
        // A glyph that is damaged is drawn as far as it goes.
        let _ = outlines.get(glyph.id.into()).map(|outline| outline.draw(settings, &mut pen));
    }
    pen.tracer.finish()
}

/// Whether the font has it only as a picture in colour.
pub fn is_a_picture(run: &Run<()>, glyph: Glyph) -> bool {
    let has_one = |font: FontRef| {
        let (id, size) = (glyph.id.into(), Size::new(run.font_size()));
        font.color_glyphs().get(id).is_some() || font.bitmap_strikes().glyph_for_size(size, id).is_some()
    };
    font_of(run).is_some_and(has_one) && outlines(run, [glyph].into_iter()).is_empty()
}

fn font_of<'a>(run: &Run<'a, ()>) -> Option<FontRef<'a>> {
    FontRef::from_index(run.font().data.as_ref(), run.font().index).ok()
}

#[derive(Default)]
struct Pen {
    tracer: Tracer,
    origin: Point,
}

impl Pen {
    /// In a font, y goes up.
    fn at(&self, x: f32, y: f32) -> Point {
        self.origin + point(x.into(), (-y).into())
    }
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.tracer.move_to(self.at(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.tracer.line_to(self.at(x, y));
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.tracer.quad_to(self.at(cx, cy), self.at(x, y));
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        self.tracer.cubic_to(self.at(cx0, cy0), self.at(cx1, cy1), self.at(x, y));
    }

    fn close(&mut self) {
        self.tracer.close();
    }
}
