//! Reads dotLottie.

use std::collections::BTreeMap;
use std::io::Read;

use flate2::read::DeflateDecoder;
use rawzip::{CompressionMethod, ZipArchive};

use super::element::Motion;
use super::lottie;
use crate::limits;

pub fn read(bytes: &[u8]) -> Option<Motion> {
    let archive = ZipArchive::from_slice(bytes.starts_with(b"PK").then_some(bytes)?).ok()?;
    let (mut animation, mut extras, mut room) = (None, BTreeMap::new(), limits::MANIFEST_BYTES.most as u64);
    for header in archive.entries() {
        let (header, mut content) = (header.ok()?, Vec::new());
        let (entry, name) = (archive.get_entry(header.wayfinder()).ok()?, header.file_path());
        room -= match header.compression_method() {
            CompressionMethod::DEFLATE => {
                DeflateDecoder::new(entry.data()).take(room).read_to_end(&mut content)
            }
            _ => entry.data().take(room).read_to_end(&mut content),
        }
        .ok()? as u64;
        let name = String::from_utf8_lossy(name.as_ref());
        match name.trim_end_matches(".json").split_once('/') {
            Some(("a", _)) => animation = Some(content),
            Some(("s", _)) => drop(extras.insert("the state machine".into(), content)),
            Some(("t", theme)) => drop(extras.insert(format!("the {theme} theme"), content)),
            _ => drop(extras.insert(name.into(), content)),
        }
    }
    lottie::read(&animation?, extras)
}
