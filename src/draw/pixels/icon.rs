//! On an icon, several edges cross one pixel, and blending their coverages would blur them into each other.
//! So it is painted larger, and shrunk.

use crate::color::Rgba;
use crate::draw::canvas::Size;
use crate::draw::picture::Picture;

const ZOOM: usize = 4;
/// The shorter side of the largest icon.
const LARGEST: u32 = 64;

/// How many times as large a picture is painted.
pub fn zoom(size: Size) -> u32 {
    if size.width().min(size.height()) <= LARGEST { ZOOM as u32 } else { 1 }
}

/// Each pixel is the mean of a square, weighted by alpha.
pub fn shrunk(large: &Picture) -> Picture {
    let width = large.width() as usize / ZOOM;
    // How much the sums change at each pixel, so that a run costs the same however long it is.
    let (mut picture, mut changes) = (Picture::new(width as u32), vec![[0_i32; 4]; width + 1]);
    for (y, row) in (1..).zip(large.rows()) {
        let (mut x, mut before) = (0, [0; 4]);
        for run in row {
            let [red, green, blue, alpha] = run.color.0.map(i32::from);
            let (now, late) = ([red * alpha, green * alpha, blue * alpha, alpha], (x % ZOOM) as i32);
            for channel in 0..4 {
                let change = now[channel] - before[channel];
                changes[x / ZOOM][channel] += change * (ZOOM as i32 - late);
                changes[x / ZOOM + 1][channel] += change * late;
            }
            (x, before) = (x + run.length as usize, now);
        }
        if y % ZOOM == 0 {
            let (mut sums, mut color) = ([0; 4], Rgba::TRANSPARENT);
            for change in changes[..width].iter() {
                if *change != [0; 4] {
                    sums = std::array::from_fn(|channel| sums[channel] + change[channel]);
                    color = mean(sums);
                }
                picture.push(1, color);
            }
            picture.end_row();
            changes.fill([0; 4]);
        }
    }
    picture
}

fn mean([red, green, blue, alpha]: [i32; 4]) -> Rgba {
    let divided = |sum: i32, by: i32| ((sum + by / 2) / by) as u8;
    match divided(alpha, (ZOOM * ZOOM) as i32) {
        0 => Rgba::TRANSPARENT,
        seen => Rgba([divided(red, alpha), divided(green, alpha), divided(blue, alpha), seen]),
    }
}
