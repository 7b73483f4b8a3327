//! The sink that writes: whole files, and who owns them.
//!
//! A file is replaced only if the user named it, or the same output wrote the bytes that it holds. It is
//! removed only in the second case. Any other file in the way stops the run before anything is written.

mod audit;
mod checksum;
mod claim;
mod disk;
mod ledger;
mod listing;
pub mod manifest;
mod prune;
mod record;
mod sink;
mod stream;
mod totals;
mod turn;
mod whole_file;

pub use claim::{Claim, Owner};
pub use disk::{Disk, Rules};
pub use listing::Listing;
pub use record::{OUTPUT_RELEASE, Record, Records};
pub use sink::{Discard, Origin, Sink, through_a_file};
pub use stream::write_to_stream;
pub use totals::Totals;
pub use whole_file::create_new;
