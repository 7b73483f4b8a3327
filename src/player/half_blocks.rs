//! Pictures as text: each cell is `▀`, with one pixel as its ink and the one below as its ground.

use crate::draw::Picture;

type Cell = [[u8; 3]; 2];

/// Remembers what is on screen, and sends only the cells that change.
#[derive(Default)]
pub struct HalfBlocks {
    shown: Vec<Cell>,
}

impl HalfBlocks {
    /// The picture has a column for each of the terminal's, and starts at its top left.
    pub fn write(&mut self, picture: &Picture, out: &mut String) {
        let (width, mut pixels) = (picture.width() as usize, Vec::new());
        picture.expand(&mut pixels);
        let rgb = |[red, green, blue, _]: [u8; 4]| [red, green, blue];
        let pairs = pixels
            .chunks_exact(2 * width)
            .flat_map(|rows| (0..width).map(move |x| [rgb(rows[x]), rgb(rows[width + x])]));
        let cells: Vec<Cell> = pairs.collect();

        let (mut cursor, mut pens) = (None, [None; 2]);
        for (at, cell) in cells.iter().enumerate().filter(|&(at, cell)| self.shown.get(at) != Some(cell)) {
            if cursor.replace(at + 1) != Some(at) || at % width == 0 {
                *out += &format!("\x1b[{};{}H", at / width + 1, at % width + 1);
            }
            for ((pen, color @ [red, green, blue]), layer) in pens.iter_mut().zip(*cell).zip([38, 48]) {
                if pen.replace(color) != Some(color) {
                    *out += &format!("\x1b[{layer};2;{red};{green};{blue}m");
                }
            }
            // Some fonts leave a gap round the block, which a space does not show.
            out.push(if cell[0] == cell[1] { ' ' } else { '▀' });
        }
        self.shown = cells;
    }
}
