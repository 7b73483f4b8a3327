//! Compresses a picture's rows into one zlib stream, with zlib-rs.

use std::cell::RefCell;
use std::collections::BTreeMap;

use zlib_rs::{Deflate, DeflateConfig, DeflateFlush, Strategy};

use super::scanlines::{Layout, Scanlines};
use crate::draw::{Picture, Run};

/// Deflate with a 32 KiB window, at its fastest.
const ZLIB_HEADER: [u8; 2] = [0x78, 0x01];
/// A last block with nothing in it.
const END_OF_STREAM: [u8; 2] = [0x03, 0x00];
/// Rows go to the compressor in batches that stay in the CPU's cache.
const BATCH_BYTES: usize = 16 << 10;
/// A band of blank rows is a multiple of this many, so that few different bands ever occur.
const BAND_ROWS: usize = 16;
/// A smaller band saves less time than its own block header is worth.
const LEAST_BAND_PIXELS: usize = 32 << 10;
const MOST_BANDS: usize = 256;

struct Compressor {
    deflate: Deflate,
    room: Vec<u8>,
    /// Compressed bands, by their one row and how often it repeats. The margins above and below
    /// the avatar are the same in frame after frame.
    bands: BTreeMap<(Vec<u8>, usize), Vec<u8>>,
}

thread_local! {
    /// The negative window size asks for no header or checksum.
    static QUICK: RefCell<Compressor> = Compressor::new(DeflateConfig { strategy: Strategy::Rle, window_bits: -15, ..DeflateConfig::new(1) });
    static THOROUGH: RefCell<Compressor> = Compressor::new(DeflateConfig::new(8));
}

pub fn compress(picture: &Picture, layout: &Layout) -> Vec<u8> {
    let (width, rows) = (picture.width(), picture.rows().collect::<Vec<_>>());
    let (above, rest) = rows.split_at(band_height(rows.iter(), width));
    let (middle, below) = rest.split_at(rest.len() - band_height(rest.iter().rev(), width));

    QUICK.with_borrow_mut(|compressor| {
        let (mut out, mut lines) = (ZLIB_HEADER.to_vec(), Scanlines::default());
        compressor.band(above, width, layout, &mut lines, &mut out);
        compressor.deflate.reset();
        for row in middle {
            layout.write_row(row, width, &mut lines);
            if lines.bytes.len() >= BATCH_BYTES {
                compressor.feed(&lines.bytes, DeflateFlush::NoFlush, &mut out);
                lines.bytes.clear();
            }
        }
        let flush = if below.is_empty() { DeflateFlush::Finish } else { DeflateFlush::SyncFlush };
        compressor.feed(&std::mem::take(&mut lines.bytes), flush, &mut out);
        if !below.is_empty() {
            compressor.band(below, width, layout, &mut lines, &mut out);
            out.extend(END_OF_STREAM);
        }
        out.extend(lines.checksum().to_be_bytes());
        out
    })
}

/// Several times slower and nearly half the size, for frames that go in one file with hundreds of
/// others. Rows are left unfiltered, so that an edge can be matched with the one above it.
pub fn compress_thoroughly(picture: &Picture, layout: &Layout) -> Vec<u8> {
    let mut lines = Scanlines::default();
    picture.rows().for_each(|row| layout.write_unfiltered_row(row, picture.width(), &mut lines));
    THOROUGH.with_borrow_mut(|compressor| {
        let mut out = Vec::new();
        compressor.deflate.reset();
        compressor.feed(&lines.bytes, DeflateFlush::Finish, &mut out);
        out
    })
}

/// How many of the first rows to treat as a band.
fn band_height<'a>(rows: impl Iterator<Item = &'a &'a [Run]>, width: u32) -> usize {
    let mut rows = rows.peekable();
    let Some(&blank @ [_]) = rows.peek().copied() else { return 0 };
    let height = rows.take_while(|&&row| row == blank).count() / BAND_ROWS * BAND_ROWS;
    if height * (width as usize) < LEAST_BAND_PIXELS { 0 } else { height }
}

impl Compressor {
    fn new(config: DeflateConfig) -> RefCell<Self> {
        RefCell::new(Self {
            deflate: Deflate::new_with_config(config),
            room: vec![0; 1 << 16],
            bands: BTreeMap::new(),
        })
    }

    /// Appends equal rows as blocks that refer to nothing outside themselves and end on a byte.
    fn band(
        &mut self,
        rows: &[&[Run]],
        width: u32,
        layout: &Layout,
        lines: &mut Scanlines,
        out: &mut Vec<u8>,
    ) {
        for row in rows {
            lines.bytes.clear();
            layout.write_row(row, width, lines);
        }
        let key = (std::mem::take(&mut lines.bytes), rows.len());
        if let Some(known) = self.bands.get(&key) {
            out.extend_from_slice(known);
        } else if !rows.is_empty() {
            let start = out.len();
            self.deflate.reset();
            rows.iter().for_each(|_| self.feed(&key.0, DeflateFlush::NoFlush, out));
            self.feed(&[], DeflateFlush::SyncFlush, out);
            if self.bands.len() == MOST_BANDS {
                self.bands.clear();
            }
            self.bands.insert(key, out[start..].to_vec());
        }
    }

    fn feed(&mut self, bytes: &[u8], flush: DeflateFlush, out: &mut Vec<u8>) {
        let first = self.deflate.total_in();
        loop {
            let (taken, given) = ((self.deflate.total_in() - first) as usize, self.deflate.total_out());
            // It fails only on a stream that is misconfigured or already finished.
            let _ = self.deflate.compress(&bytes[taken..], &mut self.room, flush);
            let filled = (self.deflate.total_out() - given) as usize;
            out.extend_from_slice(&self.room[..filled]);
            if filled < self.room.len() {
                return;
            }
        }
    }
}
