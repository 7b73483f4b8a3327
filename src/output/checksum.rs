//! Tells whether a file still holds the bytes that were written.

use std::fmt;
use std::fs::File;
use std::hash::Hasher;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};
use twox_hash::XxHash64;

/// XXH64, in hexadecimal where it is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Checksum(u64);

impl Checksum {
    pub fn of(bytes: &[u8]) -> Self {
        Self(XxHash64::oneshot(0, bytes))
    }

    /// `None` unless it is a file that can be read. Opening a pipe might never return.
    pub fn of_file(path: &Path) -> Option<Self> {
        Self::of_stream(open(path)?).ok()
    }

    pub fn of_stream(stream: impl Read) -> io::Result<Self> {
        Self::of_chunks(stream, Hasher::write)
    }

    /// That of the file before git gave it Windows line endings.
    pub fn without_returns(path: &Path) -> Option<Self> {
        let add = |hasher: &mut XxHash64, chunk: &[u8]| {
            chunk.split(|&byte| byte == b'\r').for_each(|piece| hasher.write(piece));
        };
        Self::of_chunks(open(path)?, add).ok()
    }

    fn of_chunks(stream: impl Read, add: impl Fn(&mut XxHash64, &[u8])) -> io::Result<Self> {
        let (mut reader, mut hasher) = (BufReader::with_capacity(1 << 16, stream), XxHash64::with_seed(0));
        while let chunk @ [_, ..] = reader.fill_buf()? {
            let length = chunk.len();
            add(&mut hasher, chunk);
            reader.consume(length);
        }
        Ok(Self(hasher.finish()))
    }
}

fn open(path: &Path) -> Option<File> {
    path.is_file().then(|| File::open(path).ok())?
}

impl fmt::Display for Checksum {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl From<Checksum> for String {
    fn from(checksum: Checksum) -> Self {
        checksum.to_string()
    }
}

impl TryFrom<String> for Checksum {
    type Error = std::num::ParseIntError;

    fn try_from(digits: String) -> Result<Self, Self::Error> {
        u64::from_str_radix(&digits, 16).map(Self)
    }
}
