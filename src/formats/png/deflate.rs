//! Compresses a picture's rows with zlib-rs.

use std::cell::RefCell;

use zlib_rs::{Deflate, DeflateConfig, DeflateFlush};

use super::scanlines::Layout;
use crate::draw::Picture;

thread_local! {
    static THOROUGH: RefCell<Deflate> = RefCell::new(Deflate::new_with_config(DeflateConfig::new(8)));
}

/// Many times slower than coding its runs and nearly half the size, for frames that go in one file with hundreds
/// of others. Rows are left unfiltered, so that an edge can be matched with the one above it.
pub fn compress_thoroughly(picture: &Picture, layout: &Layout) -> Vec<u8> {
    let mut lines = Vec::new();
    picture.rows().for_each(|row| layout.write_unfiltered_row(row, picture.width(), &mut lines));
    THOROUGH.with_borrow_mut(|deflate| {
        let mut out = vec![0; zlib_rs::compress_bound(lines.len())];
        deflate.reset();
        // It fails only on a stream that is misconfigured or already finished.
        let _ = deflate.compress(&lines, &mut out, DeflateFlush::Finish);
        out[..deflate.total_out() as usize].to_vec()
    })
}
