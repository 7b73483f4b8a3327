//! Chooses among the places where lines may break, as browsers do for `text-wrap: balance`.

pub struct Word {
    /// With the space after it.
    pub advance: f64,
    pub width: f64,
    /// With no kerning against the next, as at the end of a line.
    pub width_alone: f64,
}

/// The width of each of `count` lines, such that the squares of the room that they leave add up to the least.
/// `None` if a word is too long for any line.
pub fn even_widths(words: &[Word], count: usize, room: f64) -> Option<Vec<f64>> {
    // For each number of lines and of words: the least cost, and the last line's first word and width.
    let mut best = vec![vec![None::<(f64, usize, f64)>; words.len() + 1]; count + 1];
    best[0][0] = Some((0.0, 0, 0.0));
    for line in 0..count {
        for first in 0..words.len() {
            let Some((so_far, ..)) = best[line][first] else { continue };
            let mut advance = 0.0;
            for (end, word) in (first + 1..).zip(&words[first..]) {
                let (width, slack) = (advance + word.width, room - advance - word.width_alone);
                advance += word.advance;
                if width > room {
                    break;
                }
                let cost = so_far + slack * slack;
                if best[line + 1][end].is_none_or(|(least, ..)| cost <= least) {
                    best[line + 1][end] = Some((cost, first, width));
                }
            }
        }
    }
    let (mut widths, mut end) = (vec![0.0; count], words.len());
    for line in (0..count).rev() {
        (_, end, widths[line]) = best[line + 1][end]?;
    }
    Some(widths)
}
