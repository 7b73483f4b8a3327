//! Finds the types of a recording's `meta.*` columns.

use super::marks::Marks;
use super::table::Table;
use crate::playback::Field;
use crate::read::{digits, names, scalar};

/// What the cells of a `meta` column are.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Number,
    /// Such as `0,5`.
    CommaNumber,
    /// Such as `1.200`, which beside a decimal comma could be either of two numbers.
    DoubtfulNumber,
    Flag,
    Text,
}

impl Kind {
    fn with(self, other: Self) -> Self {
        match (self, other) {
            _ if self == other => self,
            (Self::Number, number @ (Self::CommaNumber | Self::DoubtfulNumber))
            | (number @ (Self::CommaNumber | Self::DoubtfulNumber), Self::Number) => number,
            _ => Self::Text,
        }
    }

    fn field(self) -> Field {
        match self {
            Self::Flag => Field::Flag,
            Self::Text => Field::Text,
            _ => Field::Number(f64::MIN, f64::MAX),
        }
    }
}

/// By column: the type that all the cells of a `meta` column share, or else text.
pub fn fields(marks: Marks, table: &Table, meta: &[usize]) -> Vec<Field> {
    let mut kinds = vec![None::<Kind>; table.header.len()];
    let mut undecided = meta.to_vec();
    table.for_each_row(|row, _| {
        undecided.retain(|&column| {
            let kind = kind_of(marks, row.get(column).unwrap_or_default().trim());
            kinds[column] = Some(kinds[column].map_or(kind, |earlier| earlier.with(kind)));
            kinds[column] != Some(Kind::Text)
        });
        !undecided.is_empty()
    });
    kinds.into_iter().map(|kind| kind.unwrap_or(Kind::Text).field()).collect()
}

fn kind_of(marks: Marks, cell: &str) -> Kind {
    match is_quantity(marks, cell) {
        true if digits::could_group_thousands(cell, '.') => Kind::DoubtfulNumber,
        true if digits::shows_decimal_commas(cell) => Kind::CommaNumber,
        true => Kind::Number,
        false if ["true", "false"].iter().any(|word| names::same_key(cell, word)) => Kind::Flag,
        false => Kind::Text,
    }
}

/// `007`, `555 123 456` and `10.200.100.250` are names, and so is a number too long to keep its digits.
fn is_quantity(marks: Marks, cell: &str) -> bool {
    if !marks.number(cell).is_ok_and(|cell| scalar::number(&cell).is_ok()) {
        return false;
    }
    if let Some((_, decimals)) = digits::ungrouped(cell) {
        return !decimals.is_empty();
    }
    let is_padded = matches!(cell.as_bytes(), [b'0', b'0'..=b'9', ..]);
    let keeps_its_digits = cell.len() < 16 || cell.contains(['.', ',']);
    !is_padded && keeps_its_digits && (marks != Marks::Points || !cell.contains(','))
}
