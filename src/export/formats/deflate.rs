//! Compresses a picture's rows into one zlib stream, with zlib-rs.

use std::cell::RefCell;

use zlib_rs::{Deflate, DeflateConfig, DeflateFlush, Strategy};

use super::scanlines::Layout;
use crate::draw::Picture;

/// Rows go to the compressor in batches that stay in the CPU's cache.
const BATCH_BYTES: usize = 16 << 10;

struct Compressor {
    deflate: Deflate,
    rows: Vec<u8>,
    room: Vec<u8>,
}

thread_local! {
    static COMPRESSOR: RefCell<Compressor> = RefCell::new(Compressor {
        deflate: Deflate::new_with_config(DeflateConfig { level: 1, strategy: Strategy::Rle, ..Default::default() }),
        rows: Vec::new(),
        room: vec![0; 1 << 16],
    });
}

pub fn compress(picture: &Picture, layout: &Layout) -> Vec<u8> {
    COMPRESSOR.with_borrow_mut(|compressor| {
        let mut out = Vec::new();
        compressor.deflate.reset();
        for row in picture.rows() {
            layout.write_row(row, picture.width(), &mut compressor.rows);
            if compressor.rows.len() >= BATCH_BYTES {
                compressor.drain(DeflateFlush::NoFlush, &mut out);
            }
        }
        compressor.drain(DeflateFlush::Finish, &mut out);
        out
    })
}

impl Compressor {
    fn drain(&mut self, flush: DeflateFlush, out: &mut Vec<u8>) {
        let first = self.deflate.total_in();
        loop {
            let (taken, given) = ((self.deflate.total_in() - first) as usize, self.deflate.total_out());
            // It fails only on a stream that is misconfigured or already finished.
            let _ = self.deflate.compress(&self.rows[taken..], &mut self.room, flush);
            let filled = (self.deflate.total_out() - given) as usize;
            out.extend_from_slice(&self.room[..filled]);
            if filled < self.room.len() {
                return self.rows.clear();
            }
        }
    }
}
