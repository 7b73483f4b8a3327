//! Finds the table in a CSV file, in the forms that spreadsheets and loggers save.

use csv::{ReaderBuilder, StringRecord};

use super::clock::time_unit;
use crate::error::Error;
use crate::read::mapping::Mapping;
use crate::source_text::SourceText;

const DELIMITERS: [u8; 4] = *b",;\t|";
/// How far down a file its header may end.
const MOST_TITLE_BYTES: usize = 256 << 10;

/// A recording's text from its header on.
pub struct Table<'a> {
    pub source: &'a SourceText,
    pub delimiter: u8,
    pub header: StringRecord,
    /// Where the rows start in the source.
    body: usize,
}

fn csv_reader(text: &[u8], delimiter: u8) -> csv::Reader<&[u8]> {
    ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text)
}

pub fn is_named_csv(source: &SourceText) -> bool {
    [".csv", ".tsv"].iter().any(|end| source.name.to_lowercase().ends_with(end))
}

impl<'a> Table<'a> {
    /// Its header is the first row with a mapped column, or else with a time column.
    pub fn find(source: &'a SourceText, map: &[Mapping]) -> Option<Self> {
        let is_mapped =
            |header: &StringRecord| map.iter().any(|mapping| mapping.find(header.iter()).is_some());
        let is_timed = |header: &StringRecord| header.iter().any(|cell| time_unit(cell).is_some());
        let all_words = |header: &StringRecord| header.iter().all(|cell| cell.trim().parse::<f64>().is_err());
        let mapped =
            (!map.is_empty()).then(|| Self::first(source, |header| all_words(header) && is_mapped(header)));
        mapped.flatten().or_else(|| Self::first(source, is_timed))
    }

    /// From the first row of several cells that `is_the_header`.
    pub fn first(source: &'a SourceText, is_the_header: impl Fn(&StringRecord) -> bool) -> Option<Self> {
        let top = &source.text.as_bytes()[..source.text.len().min(MOST_TITLE_BYTES)];
        let found = DELIMITERS.into_iter().filter_map(|delimiter| {
            let (mut rows, mut header) = (csv_reader(top, delimiter), StringRecord::new());
            while rows.read_record(&mut header).ok()? {
                let is_toml = !is_named_csv(source)
                    && (header.as_slice().starts_with('#') || header.as_slice().contains('='));
                let filled = header.iter().filter(|cell| !cell.trim().is_empty()).count();
                if filled > 1 && !is_toml && is_the_header(&header) {
                    return Some(Self { source, delimiter, header, body: rows.position().byte() as usize });
                }
            }
            None
        });
        found.min_by_key(|table| table.body)
    }

    pub fn heading(&self, column: usize) -> &str {
        self.header.get(column).unwrap_or_default().trim()
    }

    pub fn blame_header(&self, error: Error) -> Error {
        self.blame(error, self.header.position().map_or(0, |position| position.byte() as usize))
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
