//! Turns runs into the planes that video encoders take: BT.709, in video's limited range.

use crate::color::Rgba;
use crate::draw::{Picture, Run, Size};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Planes {
    /// Eight bits, with a colour for each square of four pixels.
    Halved,
    HalvedWithAlpha,
    /// Ten bits, with a colour for each pixel, and alpha.
    Deep,
}

impl Planes {
    pub fn ffmpeg_name(self) -> &'static str {
        match self {
            Self::Halved => "yuv420p",
            Self::HalvedWithAlpha => "yuva420p",
            Self::Deep => "yuva444p10le",
        }
    }
}

/// Holds the last frame, since most rows of the next are the same. Its sides are even.
pub struct Converter {
    planes: Planes,
    bytes: Vec<u8>,
    last: Option<Picture>,
}

impl Converter {
    pub fn new(planes: Planes, size: Size) -> Self {
        let half_bytes = match planes {
            Planes::Halved => 3,
            Planes::HalvedWithAlpha => 5,
            Planes::Deep => 16,
        };
        Self {
            planes,
            bytes: vec![0; size.width() as usize * size.height() as usize * half_bytes / 2],
            last: None,
        }
    }

    pub fn convert(&mut self, picture: Picture) -> &[u8] {
        let last = self.last.take();
        let (rows, before) =
            (Vec::from_iter(picture.rows()), Vec::from_iter(last.iter().flat_map(Picture::rows)));
        let (width, area) = (picture.width() as usize, picture.width() as usize * rows.len());
        let mut levels = vec![0; 2 * width];
        for y in (0..rows.len()).step_by(2).filter(|&y| before.get(y..y + 2) != Some(&rows[y..y + 2])) {
            for (row, at) in [y, y + 1].map(|y| (rows[y], y * width)) {
                if self.planes == Planes::Deep {
                    let samples = self.bytes.as_chunks_mut().0;
                    (0..3).for_each(|plane| {
                        fill(&mut samples[plane * area + at..], row, |color| {
                            (((level(color, plane) + 32) >> 6) as u16).to_le_bytes()
                        })
                    });
                    fill(&mut samples[3 * area + at..], row, |color| {
                        (u16::from(color.alpha()) << 2 | u16::from(color.alpha()) >> 6).to_le_bytes()
                    });
                } else {
                    fill(&mut self.bytes[at..], row, |color| ((level(color, 0) + 128) >> 8) as u8);
                }
                if self.planes == Planes::HalvedWithAlpha {
                    fill(&mut self.bytes[area * 3 / 2 + at..], row, Rgba::alpha);
                }
            }
            for plane in (1..3).filter(|_| self.planes != Planes::Deep) {
                let samples = &mut self.bytes[area + (plane - 1) * area / 4 + y * width / 4..][..width / 2];
                halve([rows[y], rows[y + 1]], plane, &mut levels, samples);
            }
        }
        self.last = Some(picture);
        &self.bytes
    }
}

/// Y, Cb or Cr, in 256ths of an 8-bit level.
fn level(Rgba([red, green, blue, _]): Rgba, plane: usize) -> u32 {
    /// BT.709's weights for red, green and blue, times 65536 and the range's share of 255; and then the offset.
    const MATRIX: [[i32; 4]; 3] =
        [[11966, 40254, 4064, 16], [-6596, -22188, 28784, 128], [28784, -26145, -2639, 128]];
    let [of_red, of_green, of_blue, offset] = MATRIX[plane];
    (of_red * i32::from(red) + of_green * i32::from(green) + of_blue * i32::from(blue) + (offset << 16))
        as u32
        >> 8
}

fn fill<T: Copy>(mut samples: &mut [T], row: &[Run], sample: impl Fn(Rgba) -> T) {
    for run in row {
        let own;
        (own, samples) = samples.split_at_mut(run.length as usize);
        own.fill(sample(run.color));
    }
}

/// The mean of each square of four pixels. `levels` is room for the two rows.
fn halve(rows: [&[Run]; 2], plane: usize, levels: &mut [u16], samples: &mut [u8]) {
    let (upper, lower) = levels.split_at_mut(2 * samples.len());
    fill(upper, rows[0], |color| level(color, plane) as u16);
    fill(lower, rows[1], |color| level(color, plane) as u16);
    for (sample, (&[a, b], &[c, d])) in
        samples.iter_mut().zip(upper.as_chunks().0.iter().zip(lower.as_chunks().0))
    {
        *sample = ((u32::from(a) + u32::from(b) + u32::from(c) + u32::from(d) + 512) >> 10) as u8;
    }
}
