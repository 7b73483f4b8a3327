//! DEC sixel graphics: bands six pixels tall, painted a colour at a time.

use std::collections::BTreeMap;

use crate::draw::{Histogram, Picture, Quantiser};

const BAND_HEIGHT: usize = 6;

pub fn write(picture: &Picture, out: &mut String) {
    let quantiser = Quantiser::new(Histogram::of(picture, 1), 128);
    *out += &format!("\x1bP0;1q\"1;1;{};{}", picture.width(), picture.height());
    for (index, color) in quantiser.colors.iter().enumerate() {
        let [red, green, blue] = color.rgb().0.map(|level| (u32::from(level) * 100 + 127) / 255);
        *out += &format!("#{index};2;{red};{green};{blue}");
    }
    for (number, band) in picture.rows().collect::<Vec<_>>().chunks(BAND_HEIGHT).enumerate() {
        // For each colour, the columns at which a row's bit turns on or off.
        let mut flips: BTreeMap<u8, BTreeMap<u32, u8>> = BTreeMap::new();
        for (bit, row) in band.iter().enumerate() {
            let mut x = 0;
            for run in *row {
                let of_color = flips.entry(quantiser.index(run.color)).or_default();
                [x, x + run.length]
                    .into_iter()
                    .for_each(|column| *of_color.entry(column).or_default() ^= 1 << bit);
                x += run.length;
            }
        }
        *out += if number > 0 { "-" } else { "" };
        for (index, flips) in flips {
            *out += &format!("#{index}");
            let (mut x, mut bits) = (0, 0);
            for (column, flipped) in flips {
                match (column - x, char::from(b'?' + bits)) {
                    (count @ 0..=3, sixel) => out.extend(std::iter::repeat_n(sixel, count as usize)),
                    (count, sixel) => *out += &format!("!{count}{sixel}"),
                }
                (x, bits) = (column, bits ^ flipped);
            }
            out.push('$');
        }
    }
    *out += "\x1b\\";
}
