//! Finds the table in a CSV file, in the forms that spreadsheets and loggers save.

use csv::{ReaderBuilder, StringRecord};

use crate::error::Error;
use crate::read::scalar;
use crate::source_text::SourceText;

const DELIMITERS: [u8; 4] = *b",;\t|";
/// How far down a file its header may be.
const MOST_TITLE_BYTES: usize = 64 << 10;

/// A recording's text from its header on.
pub struct Table<'a> {
    pub source: &'a SourceText,
    pub delimiter: u8,
    pub header: StringRecord,
    /// Where the rows start in the source.
    body: usize,
}

/// The nanoseconds in one unit of a column with this heading, if it is the time column.
pub fn time_unit(heading: &str) -> Option<i128> {
    let letters: String = heading.chars().take(32).filter(|letter| letter.is_alphanumeric()).collect();
    match letters.to_lowercase().as_str() {
        "time" | "times" | "timesec" | "timeseconds" => Some(scalar::SECOND),
        "timems" | "timemilliseconds" => Some(scalar::SECOND / 1000),
        _ => None,
    }
}

fn csv_reader(text: &[u8], delimiter: u8) -> csv::Reader<&[u8]> {
    ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text)
}

pub fn is_named_csv(source: &SourceText) -> bool {
    [".csv", ".tsv"].iter().any(|end| source.name.to_lowercase().ends_with(end))
}

impl<'a> Table<'a> {
    pub fn find(source: &'a SourceText) -> Option<Self> {
        let top = &source.text.as_bytes()[..source.text.len().min(MOST_TITLE_BYTES)];
        let found = DELIMITERS.into_iter().filter_map(|delimiter| {
            let (mut rows, mut header) = (csv_reader(top, delimiter), StringRecord::new());
            while rows.read_record(&mut header).ok()? {
                let is_toml = !is_named_csv(source)
                    && (header.as_slice().starts_with('#') || header.as_slice().contains('='));
                let filled = header.iter().filter(|cell| !cell.trim().is_empty()).count();
                if filled > 1 && !is_toml && header.iter().any(|cell| time_unit(cell).is_some()) {
                    return Some(Self { source, delimiter, header, body: rows.position().byte() as usize });
                }
            }
            None
        });
        found.min_by_key(|table| table.body)
    }

    /// Visits each row that has something in it and is no comment, with where it starts, while `visit` says to go on.
    pub fn for_each_row(&self, mut visit: impl FnMut(&StringRecord, usize) -> bool) {
        let (mut rows, mut row) =
            (csv_reader(&self.source.text.as_bytes()[self.body..], self.delimiter), StringRecord::new());
        while rows.read_record(&mut row).unwrap_or(false) {
            let is_comment = row.as_slice().starts_with("# ") && row.len() < self.header.len();
            let start = self.body + row.position().map_or(0, |position| position.byte() as usize);
            if !row.as_slice().trim().is_empty() && !is_comment && !visit(&row, start) {
                return;
            }
        }
    }

    pub fn blame(&self, error: Error, row_start: usize) -> Error {
        let text = self.source.text.get(row_start..).unwrap_or_default();
        let start = row_start + text.len() - text.trim_start_matches(['\r', '\n']).len();
        error.at(|| self.source.place(start..usize::MAX))
    }
}
