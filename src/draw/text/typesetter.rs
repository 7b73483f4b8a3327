//! Sets text in lines. Direction, scripts, fallback and where a line may break are parley's work.

use std::fmt;

use parley::fontique::{Collection, CollectionOptions, FontInfoOverride, SourceCache};
use parley::{
    CHROMIUM_LINE_BREAK_OVERRIDE, FontContext, FontFamily, FontFamilyName, Glyph, Layout, LayoutContext,
    Line, OverflowWrap, StyleProperty,
};

use super::balance::{Word, even_widths};
use super::font::Font;
use super::glyphs::{is_a_picture, outlines};
use crate::draw::contour::Contour;
use crate::error::error;

/// Text is laid out at this size, in units, and then scaled.
pub const EM: f64 = 100.0;

pub struct Typesetter {
    fonts: FontContext,
    layouts: LayoutContext<()>,
    families: Vec<FontFamilyName<'static>>,
}

/// Shaped text with no line break of its own. It takes its direction from its first letter.
pub struct Paragraph(Layout<()>);

/// One line of text. It starts at x = 0 and its baseline is y = 0.
#[derive(Debug, Default)]
pub struct Lettering {
    pub contours: Vec<Contour>,
    pub width: f64,
}

impl fmt::Debug for Typesetter {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Typesetter")
    }
}

impl Typesetter {
    /// Each character comes from the first of `fonts` that has it, or else from the built-in one.
    pub fn new(fonts: &[Font]) -> Self {
        let mut collection = Collection::new(CollectionOptions { shared: false, system_fonts: false });
        let register = |(index, font): (usize, &Font)| {
            let name = index.to_string();
            let renamed = FontInfoOverride { family_name: Some(&name), ..FontInfoOverride::default() };
            collection.register_fonts(font.0.clone(), Some(renamed));
            FontFamilyName::Named(name.into())
        };
        let families = fonts.iter().chain([&Font::built_in()]).enumerate().map(register).collect();
        let fonts = FontContext { collection, source_cache: SourceCache::default() };
        Self { fonts, layouts: LayoutContext::new(), families }
    }

    pub fn shape(&mut self, text: &str) -> Paragraph {
        Paragraph(self.lay_out(&with_single_spaces(text), OverflowWrap::BreakWord))
    }

    /// Each line of the text in as few lines of this width as there can be, and as even.
    pub fn set(&mut self, text: &str, width: f64) -> Vec<Lettering> {
        const RIGHT_TO_LEFT_MARK: char = '\u{200f}';
        let directions = Vec::from_iter(text.lines().map(|line| self.shape(line).directions()));
        let starts_from_the_right = directions.iter().any(|&[starts, _]| starts);
        // A sentence that goes on with a foreign name keeps its direction. A translation has its own.
        let marked = |(line, [starts, has]): (&str, [bool; 2])| {
            if starts_from_the_right && has && !starts {
                format!("{RIGHT_TO_LEFT_MARK}{line}")
            } else {
                line.into()
            }
        };
        text.lines().zip(directions).map(marked).flat_map(|line| self.set_paragraph(&line, width)).collect()
    }

    fn set_paragraph(&mut self, text: &str, width: f64) -> Vec<Lettering> {
        let mut paragraph = self.shape(text);
        let count = paragraph.count_lines(width);
        if let Some(widths) = (count > 1).then(|| even_widths(&self.words(text), count, width)).flatten() {
            let mut breaker = paragraph.0.break_lines();
            breaker.state_mut().set_layout_max_advance(f32::INFINITY);
            for width in widths {
                // Sums of floats differ in their last digits.
                breaker.state_mut().set_line_max_advance((width + EM / 100.0) as f32);
                breaker.break_next();
            }
            breaker.break_remaining(width as f32);
        }
        paragraph.0.lines().map(|line| letter(&line, &with_single_spaces(text))).collect()
    }

    /// What lies between the places where a line may break.
    fn words(&mut self, text: &str) -> Vec<Word> {
        let text = with_single_spaces(text);
        let mut joined = self.lay_out(&text, OverflowWrap::Normal);
        joined.break_all_lines(Some(0.0));
        let one_a_line = Vec::from_iter(joined.lines().map(|word| &text[word.text_range()])).join("\n");
        let mut apart = self.lay_out(&one_a_line, OverflowWrap::Normal);
        apart.break_all_lines(None);
        let word = |(joined, apart): (Line<()>, Line<()>)| Word {
            advance: joined.metrics().advance.into(),
            width: width_of(&joined),
            width_alone: width_of(&apart),
        };
        joined.lines().zip(apart.lines()).map(word).collect()
    }

    fn lay_out(&mut self, text: &str, overflow: OverflowWrap) -> Layout<()> {
        let mut builder = self.layouts.ranged_builder(&mut self.fonts, text, 1.0, false);
        builder.push_default(FontFamily::List(self.families.as_slice().into()));
        builder.push_default(StyleProperty::FontSize(EM as f32));
        builder.push_default(StyleProperty::OverflowWrap(overflow));
        builder.set_line_break_override(Some(CHROMIUM_LINE_BREAK_OVERRIDE));
        builder.build(text)
    }

    /// Fails at the first character that cannot be drawn, which comes with the error.
    pub fn check(&mut self, text: &str) -> Result<(), (char, crate::Error)> {
        let text = with_single_spaces(text);
        let mut layout = self.lay_out(&text, OverflowWrap::Normal);
        layout.break_all_lines(None);
        for run in layout.lines().flat_map(|line| line.runs()) {
            for cluster in run.clusters() {
                let letter = text[cluster.text_range()].chars().next().unwrap_or_default();
                let named = format!("`{letter}` (U+{:04X})", u32::from(letter));
                if cluster.glyphs().any(|glyph| glyph.id == 0) {
                    let help = format!(
                        "add a font that has it with --font{}",
                        if cluster.is_emoji() { format!("; {}", Font::FOR_EMOJI) } else { String::new() }
                    );
                    return Err((letter, error!("no font here has a glyph for {named}").help(help)));
                }
                if cluster.glyphs().any(|glyph| is_a_picture(&run, glyph)) {
                    let error =
                        error!("the font has {named} only in colour, and captions are drawn from outlines");
                    return Err((letter, error.help(Font::FOR_EMOJI)));
                }
            }
        }
        Ok(())
    }
}

fn width_of(line: &Line<()>) -> f64 {
    (line.metrics().advance - line.metrics().hanging_advance).into()
}

/// As in HTML, any run of spaces and control characters is one space. No hyphen is ever drawn, so soft ones go.
fn with_single_spaces(text: &str) -> String {
    let words =
        text.split(|letter: char| letter.is_control() || matches!(letter, ' ' | '\u{2028}' | '\u{2029}'));
    Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ").replace('\u{ad}', "")
}

impl Paragraph {
    /// How many lines of this width it needs.
    pub fn count_lines(&mut self, width: f64) -> usize {
        self.0.break_all_lines(Some(width as f32));
        self.0.len()
    }

    /// Whether it starts from the right, and whether any of it runs that way.
    fn directions(mut self) -> [bool; 2] {
        self.0.break_all_lines(None);
        [self.0.is_rtl(), self.0.lines().flat_map(|line| line.runs()).any(|run| run.is_rtl())]
    }
}

/// The space that a line ends with is left out, wherever the order of its runs has put it.
fn letter(line: &Line<()>, text: &str) -> Lettering {
    let range = line.text_range();
    let end = range.start + text.get(range).unwrap_or_default().trim_end_matches(' ').len();
    let (mut contours, mut pen) = (Vec::new(), 0.0);
    for run in line.runs() {
        let glyphs = run
            .visual_clusters()
            .filter(|cluster| cluster.text_range().start < end)
            .flat_map(|cluster| cluster.glyphs());
        let placed = |glyph: Glyph| {
            pen += glyph.advance;
            Glyph { x: pen - glyph.advance + glyph.x, ..glyph }
        };
        contours.extend(outlines(&run, glyphs.map(placed)));
    }
    Lettering { contours, width: pen.into() }
}
