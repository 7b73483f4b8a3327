//! Where the sound in an MP4 file starts and ends. AAC begins with up to a tenth of a second that players skip,
//! and symphonia does not.

use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;

/// In the track's own ticks, and seconds.
#[derive(Clone, Copy, Default)]
pub struct Edit {
    pub skipped: u64,
    pub seconds: Option<f64>,
}

/// Of the first sound track, by ISO/IEC 14496-12 or else by Apple's own tag.
pub fn read(file: &mut (impl Read + Seek)) -> Option<Edit> {
    let movie = find(file, 0..u64::MAX, &[b"moov"])?;
    let mut tracks =
        boxes(file, movie.clone()).into_iter().filter(|(name, _)| name == b"trak").map(|(_, track)| track);
    let is_sound = |track: &Range<u64>| {
        start_of(file, track.clone(), &[b"mdia", b"hdlr"])
            .is_some_and(|handler| handler.get(8..12) == Some(b"soun"))
    };
    let track = tracks.find(is_sound)?;
    of_edit_list(file, movie.clone(), track).or_else(|| of_apples_tag(file, movie))
}

fn of_edit_list(file: &mut (impl Read + Seek), movie: Range<u64>, track: Range<u64>) -> Option<Edit> {
    let (header, list) = (start_of(file, movie, &[b"mvhd"])?, start_of(file, track, &[b"edts", b"elst"])?);
    // Version 1 of each box has numbers twice as wide.
    let ticks_a_second = number(header.get(if header.first()? == &1 { 20..24 } else { 12..16 })?);
    let width = if list.first()? == &1 { 8 } else { 4 };
    // An edit that starts at -1 is a pause.
    let edit = list.get(8..)?.chunks_exact(2 * width + 4).find(|edit| edit[width] < 0x80)?;
    let length = Some(number(&edit[..width]))
        .filter(|&length| length > 0 && ticks_a_second > 0 && list.len() < 8 + 3 * (2 * width + 4));
    Some(Edit {
        skipped: number(&edit[width..2 * width]),
        seconds: length.map(|length| length as f64 / ticks_a_second as f64),
    })
}

/// `iTunSMPB` is hexadecimal numbers, of which the second is the delay.
fn of_apples_tag(file: &mut (impl Read + Seek), movie: Range<u64>) -> Option<Edit> {
    let meta = find(file, movie, &[b"udta", b"meta"])?;
    let tags = find(file, meta.start + 4..meta.end, &[b"ilst"])?;
    let tags = boxes(file, tags);
    let is_it = |(_, tag): &([u8; 4], Range<u64>)| {
        start_of(file, tag.clone(), &[b"name"]).is_some_and(|name| name.ends_with(b"iTunSMPB"))
    };
    let (_, tag) = tags.into_iter().find(is_it)?;
    let numbers = start_of(file, tag, &[b"data"])?;
    let delay = str::from_utf8(numbers.get(8..)?).ok()?.split_whitespace().nth(1)?;
    Some(Edit { skipped: u64::from_str_radix(delay, 16).ok()?, seconds: None })
}

fn number(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

fn start_of(file: &mut (impl Read + Seek), within: Range<u64>, path: &[&[u8; 4]]) -> Option<Vec<u8>> {
    let (content, mut bytes) = (find(file, within, path)?, Vec::new());
    file.seek(SeekFrom::Start(content.start)).ok()?;
    file.take((content.end - content.start).min(256)).read_to_end(&mut bytes).ok().map(|_| bytes)
}

fn find(file: &mut (impl Read + Seek), within: Range<u64>, path: &[&[u8; 4]]) -> Option<Range<u64>> {
    path.iter().try_fold(within, |within, wanted| {
        boxes(file, within).into_iter().find(|(name, _)| name == *wanted).map(|(_, content)| content)
    })
}

/// The name and the content of each of the first few.
fn boxes(file: &mut (impl Read + Seek), mut within: Range<u64>) -> Vec<([u8; 4], Range<u64>)> {
    let next = || {
        let mut header = [0; 16];
        file.seek(SeekFrom::Start(within.start)).and_then(|_| file.read_exact(&mut header[..8])).ok()?;
        let (header_length, length) = match number(&header[..4]) {
            1 => (16, file.read_exact(&mut header[8..]).map(|()| number(&header[8..])).ok()?),
            length => (8, length),
        };
        let end =
            within.start.checked_add(length).filter(|&end| end <= within.end && length >= header_length)?;
        Some((header[4..8].try_into().ok()?, std::mem::replace(&mut within.start, end) + header_length..end))
    };
    std::iter::from_fn(next).take(64).collect()
}
