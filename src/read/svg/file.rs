//! An SVG file's bytes as text.

use std::io::Read;

use encoding_rs::{Encoding, UTF_8};
use flate2::read::GzDecoder;

use crate::error::{Result, error};
use crate::limits;

pub const TRACE_IT: &str = "a picture must be traced into an SVG first, as with Inkscape's Trace Bitmap";

pub fn text(bytes: Vec<u8>) -> Result<String> {
    if let Ok(format) = image::guess_format(&bytes) {
        let name = format!("{format:?}").to_uppercase();
        return Err(error!("this is a picture in {name} format, not SVG").help(TRACE_IT));
    }
    let bytes = if bytes.starts_with(&[0x1f, 0x8b]) { unzip(&bytes)? } else { bytes };
    let (text, encoding, is_malformed) = declared_encoding(&bytes).unwrap_or(UTF_8).decode(&bytes);
    if is_malformed {
        return Err(error!("this is not {} text", encoding.name()).help("save it as SVG, in UTF-8"));
    }
    Ok(text.into_owned())
}

fn unzip(zipped: &[u8]) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    GzDecoder::new(zipped)
        .take(limits::SVG_BYTES.most as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|cause| error!("this compressed SVG is damaged: {cause}"))?;
    limits::SVG_BYTES.check(bytes.len())?;
    Ok(bytes)
}

/// The one in `<?xml version="1.0" encoding="…"?>`.
fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let declaration = bytes.trim_ascii_start().strip_prefix(b"<?xml")?.split(|&byte| byte == b'>').next()?;
    let label = str::from_utf8(declaration).ok()?.split_once("encoding")?.1.split(['"', '\'']).nth(1)?;
    // A declaration that reads as ASCII is not in UTF-16, whatever it says.
    Encoding::for_label(label.as_bytes()).map(Encoding::output_encoding)
}
