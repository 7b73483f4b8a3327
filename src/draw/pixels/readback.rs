//! Turns the painted box of premultiplied pixels into a whole picture on its background.

use tiny_skia::IntRect;

use super::blend::{over, premultiplied, straight};
use crate::color::Rgba;
use crate::draw::canvas::Canvas;
use crate::draw::picture::{Picture, Run};

pub fn blank(canvas: &Canvas) -> Picture {
    let mut picture = Picture::new(canvas.size.width());
    add_blank_rows(&mut picture, canvas, canvas.size.height());
    picture
}

fn add_blank_rows(picture: &mut Picture, canvas: &Canvas, up_to: u32) {
    for _ in picture.height()..up_to {
        picture.push(canvas.size.width(), canvas.background);
        picture.end_row();
    }
}

pub fn picture(pixels: &[[u8; 4]], area: IntRect, canvas: &Canvas) -> Picture {
    let background = premultiplied(canvas.background);
    let finish = |pixel: [u8; 4]| match pixel[3] {
        0 => canvas.background,
        u8::MAX => Rgba(pixel),
        _ => straight(over(pixel, background)),
    };

    let mut picture = Picture::new(canvas.size.width());
    add_blank_rows(&mut picture, canvas, area.top() as u32);
    let mut runs = Vec::new();
    for mut row in pixels.chunks_exact(area.width() as usize) {
        while let Some(&pixel) = row.first() {
            let length = run_length(row, pixel);
            runs.push(Run { length: length as u32, color: finish(pixel) });
            row = &row[length..];
        }
        if canvas.background.alpha() == 0 {
            restore_edge_colors(&mut runs);
        }
        picture.push(area.left() as u32, canvas.background);
        runs.drain(..).for_each(|run| picture.push(run.length, run.color));
        picture.push(canvas.size.width() - area.right() as u32, canvas.background);
        picture.end_row();
    }
    add_blank_rows(&mut picture, canvas, canvas.size.height());
    picture
}

/// Premultiplying rounds away some of a faint pixel's colour. Where its more solid neighbour's
/// colour looks the same to within one level, it gets that back, which also compresses far better.
fn restore_edge_colors(runs: &mut [Run]) {
    let restore = |Rgba(faint): &mut Rgba, Rgba([red, green, blue, solidity]): Rgba| {
        let alpha = faint[3];
        let is_near = |own: u8, other: u8| u32::from(own.abs_diff(other)) * u32::from(alpha) < 255;
        if alpha > 0
            && alpha <= solidity
            && is_near(faint[0], red)
            && is_near(faint[1], green)
            && is_near(faint[2], blue)
        {
            *faint = [red, green, blue, alpha];
        }
    };
    for at in (1..runs.len()).rev() {
        let neighbour = runs[at].color;
        restore(&mut runs[at - 1].color, neighbour);
    }
    for at in 1..runs.len() {
        let neighbour = runs[at - 1].color;
        if runs[at].color.alpha() < neighbour.alpha() {
            restore(&mut runs[at].color, neighbour);
        }
    }
}

#[inline]
fn run_length(row: &[[u8; 4]], pixel: [u8; 4]) -> usize {
    const STRIDE: usize = 8;
    let equal_in = |pixels: &[[u8; 4]]| pixels.iter().take_while(|&&next| next == pixel).count();
    let near = equal_in(&row[..row.len().min(4)]);
    if near < 4 {
        return near;
    }
    let repeated = [pixel; STRIDE];
    let whole = STRIDE * row.as_chunks::<STRIDE>().0.iter().take_while(|&block| *block == repeated).count();
    whole + equal_in(&row[whole..])
}

/// Averages each `zoom` × `zoom` block, in place, leaving `area`'s size.
pub fn shrink(pixels: &mut Vec<[u8; 4]>, area: IntRect, zoom: u32) {
    let (width, height, step) = (area.width() as usize, area.height() as usize, zoom as usize);
    for index in 0..width * height {
        let corner = (index / width * width * step + index % width) * step;
        let mut sums = [zoom * zoom / 2; 4];
        for pixel in (0..step).flat_map(|y| &pixels[corner + y * width * step..][..step]) {
            sums = std::array::from_fn(|channel| sums[channel] + u32::from(pixel[channel]));
        }
        pixels[index] = sums.map(|sum| (sum / (zoom * zoom)) as u8);
    }
    pixels.truncate(width * height);
}
