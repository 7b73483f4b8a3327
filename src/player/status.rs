//! The text under the picture: any error, the timeline bar and the help.

use super::keys::{FULL_HELP, HELP};
use super::session::Session;
use crate::math::sat;
use crate::playback::{Speed, Status};
use crate::time::Time;

/// The columns to the right of the bar.
const READOUT_WIDTH: usize = 52;

fn bar_width(columns: usize) -> usize {
    columns.saturating_sub(READOUT_WIDTH).max(columns / 5).max(2)
}

pub fn fraction_at(column: u16, columns: u16) -> f64 {
    sat(f64::from(column) / (bar_width(columns.into()) - 1) as f64)
}

/// At most `most` lines, none wider than `columns`, and none with a control character of the user's.
pub fn lines(session: &Session, columns: usize, most: usize) -> Vec<String> {
    let mut lines: Vec<String> =
        session.problem.iter().flat_map(|problem| problem.lines()).map(Into::into).collect();
    lines.extend(FULL_HELP.lines().filter(|_| session.shows_help).map(Into::into));
    lines.truncate(most - 2);
    lines.extend([format!("{} {}", bar(session, bar_width(columns)), readout(session)), HELP.into()]);
    lines.iter().map(|line| line.replace(char::is_control, " ").chars().take(columns).collect()).collect()
}

fn bar(session: &Session, width: usize) -> String {
    let cell = |time: Time| (time.fraction_of(session.duration()) * (width - 1) as f64).round() as usize;
    let (from, to) = session.transport.range().map_or((0, 0), |range| (cell(range.from()), cell(range.to())));
    let head = cell(session.transport.playhead().time);
    let glyph = |at| match at {
        _ if at == head => '●',
        _ if at < from || at > to => '·',
        _ if at < head => '━',
        _ => '─',
    };
    (0..width).map(glyph).collect()
}

fn readout(session: &Session) -> String {
    let transport = &session.transport;
    let doing = match (session.live_time(), transport.status()) {
        (Some(time), _) if session.is_recording => format!("recording {:.1} s", time.seconds()),
        (Some(_), _) => "live".into(),
        (None, Status::Paused) => "paused".into(),
        (None, _) => "playing".into(),
    };
    let words = [
        Some(format!("{:.2} s / {:.2} s", transport.playhead().time.seconds(), session.duration().seconds())),
        Some(doing),
        Some(session.state.id().into()),
        (transport.speed() != Speed::NORMAL).then(|| format!("{}×", transport.speed().rate())),
        transport.is_looping().then(|| "loop".into()),
        session.keyframe_id().map(|id| format!("key {id}")),
    ];
    words.into_iter().flatten().collect::<Vec<_>>().join("  ")
}
