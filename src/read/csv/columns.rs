//! What each column of a recording holds.

use super::clock::{Clock, time_unit};
use super::marks::{Marks, survey};
use super::meta;
use super::table::Table;
use crate::engine::Channel;
use crate::error::{Error, Problems, Result, error};
use crate::limits;
use crate::playback::Field;
use crate::read::clip_builder::{ClipBuilder, channel_name, is_a_channel};
use crate::read::mapping::{Conversion, Mapping};
use crate::read::names;

pub struct Columns {
    pub time: usize,
    pub clock: Clock,
    pub id: Option<usize>,
    /// One for each channel.
    pub feeds: Vec<Feed>,
    pub marks: Marks,
    /// If so, all other columns are ignored.
    pub are_picked: bool,
}

pub struct Feed {
    pub column: usize,
    pub conversion: Conversion,
    channel: String,
}

impl Columns {
    /// Gives `builder` a channel for each mapping or, if none has a channel, for each heading.
    pub fn read(table: &Table, map: &[Mapping], builder: &mut ClipBuilder) -> Result<Self> {
        let mut columns = Self::from_header(table, map).map_err(|error| table.blame_header(error))?;
        let (mut numeric, mut meta) = (vec![columns.time], Vec::new());
        for feed in &columns.feeds {
            match channel_name(&feed.channel).map(|name| Channel::named(&name)) {
                Ok(Some(Channel { field: Field::Number(..), .. })) => numeric.push(feed.column),
                Ok(None) if feed.conversion == Conversion::default() => meta.push(feed.column),
                _ => {}
            }
        }
        columns.marks = survey(table, columns.time, &mut columns.clock, &numeric)?;
        let fields = meta::fields(columns.marks, table, &meta);
        let add = |feed: &Feed| {
            let is_scaled = feed.conversion != Conversion::default();
            let field = || if is_scaled { Field::Number(f64::MIN, f64::MAX) } else { fields[feed.column] };
            match builder.add_channel(&feed.channel, field)? {
                channel if is_scaled && !builder.is_numeric(channel) => {
                    Err(error!("`{}` is not a number, so it cannot be scaled", feed.channel))
                }
                _ => Ok(()),
            }
        };
        Problems::collect(columns.feeds.iter().map(add)).map_err(|error| table.blame_header(error))?;
        Ok(columns)
    }

    fn from_header(table: &Table, map: &[Mapping]) -> Result<Self> {
        let (mut time, mut feeds) = (None, Vec::new());
        for mapping in map {
            let (column, conversion) =
                mapping.find(table.header.iter()).ok_or_else(|| not_found(table, mapping))?;
            match &mapping.channel {
                Some(_) if conversion.fps.is_some() => {
                    return Err(error!("only the time can have a frame rate"));
                }
                Some(channel) => feeds.push(Feed { column, conversion, channel: channel.to_string() }),
                None if time.replace((column, conversion)).is_some() => {
                    return Err(error!("the time is mapped twice"));
                }
                None => {}
            }
        }
        let by_heading = table.header.iter().position(|heading| time_unit(heading).is_some());
        let (time, conversion) = time
            .or(by_heading.map(|column| (column, Conversion::default())))
            .ok_or_else(|| no_time(table))?;
        let id =
            table.header.iter().position(|heading| names::same_key(heading, "id")).filter(|_| map.is_empty());
        if feeds.is_empty() {
            feeds = headed_feeds(table, &[Some(time), id], !map.is_empty())?;
        }
        limits::CHANNELS.check(feeds.len())?;
        let clock = Clock::new(table.heading(time), conversion);
        Ok(Self { time, clock, id, feeds, marks: Marks::Points, are_picked: !map.is_empty() })
    }
}

/// The columns that are named as channels. Any other is an error, unless others `are_ignored`.
fn headed_feeds(table: &Table, taken: &[Option<usize>], are_ignored: bool) -> Result<Vec<Feed>> {
    let free = (0..table.header.len())
        .filter(|&column| !taken.contains(&Some(column)) && !table.heading(column).is_empty());
    let (known, unknown): (Vec<_>, Vec<_>) = free.partition(|&column| is_a_channel(table.heading(column)));
    let Some(&first) = unknown.first().filter(|_| !are_ignored || known.is_empty()) else {
        let feed = |column| Feed {
            column,
            conversion: Conversion::default(),
            channel: table.heading(column).into(),
        };
        return Ok(known.into_iter().map(feed).collect());
    };
    let how = format!(
        "take the columns that you need, and the rest are ignored: --map 'look.yaw={}*1+0'",
        table.heading(first)
    );
    Err(match channel_name(table.heading(first)) {
        _ if unknown.len() == 1 && time_unit(table.heading(first)).is_some() => {
            error!("there are two time columns").help(how)
        }
        Err(error) if unknown.len() == 1 => error.more_help(how),
        _ => error!(
            "{} columns are not channels: {}",
            unknown.len(),
            list(unknown.iter().map(|&column| table.heading(column)))
        )
        .help(how),
    })
}

pub fn no_time(table: &Table) -> Error {
    error!("no column is named `time`: there are {}", list(table.header.iter()))
        .help("name it, with a factor that makes it seconds: --map 'time=frame/30'")
}

pub fn not_found(table: &Table, Mapping { formula, .. }: &Mapping) -> Error {
    let headings = Vec::from_iter(table.header.iter().map(str::trim).take(2000));
    let name = formula.trim_start_matches('-').split(['*', '+', '@']).next().unwrap_or(formula);
    let form = "a mapping is a column, then maybe *FACTOR or /DIVISOR, then maybe +OFFSET or -OFFSET";
    error!("`{formula}` names no column here").help(format!("{}\n{form}", names::suggest(name, &headings)))
}

fn list<'a>(headings: impl Iterator<Item = &'a str>) -> String {
    const SHOWN: usize = 24;
    let headings = Vec::from_iter(headings.map(|heading| format!("`{}`", heading.trim())));
    let more =
        if headings.len() > SHOWN { format!(" and {} more", headings.len() - SHOWN) } else { String::new() };
    headings[..headings.len().min(SHOWN)].join(", ") + &more
}
