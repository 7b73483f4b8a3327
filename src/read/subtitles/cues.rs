//! Finds the cues of an SRT or WebVTT file by their lines of times, which are all that people reliably keep.

use std::ops::Range;

use super::markup::plain_text;
use crate::error::{Problems, Result, error};
use crate::limits;
use crate::read::scalar;
use crate::source_text::SourceText;
use crate::time::Time;

pub struct Cue {
    pub span: Range<Time>,
    pub text: String,
    /// Where its line of times is in the file.
    pub at: usize,
}

/// Those that show something, in the file's order.
pub fn read(source: &SourceText) -> Result<Vec<Cue>> {
    let text = &source.text;
    let timed = lines(text).filter_map(|(at, line)| Some((at..at + line.len(), split_times(line)?)));
    let timed = Vec::from_iter(timed.take(limits::SUBTITLES.most + 1));
    limits::SUBTITLES.check(timed.len()).map_err(|error| error.about(&source.name))?;
    let is_webvtt = text.trim_start().starts_with("WEBVTT");
    let mut number =
        timed.first().and_then(|(line, _)| text[..line.start].split_whitespace().next_back()?.parse().ok());
    let cues = timed.iter().enumerate().map(|(index, (line, times))| {
        let next = timed.get(index + 1).map(|(next, _)| next.start);
        let mut body = &text[line.end..next.unwrap_or(text.len())];
        if next.is_some() {
            (body, number) = without_next_id(body, number);
        }
        let cue = || {
            let (span, text) = (span(times)?, shown_text(text_after(times[1]), body, is_webvtt)?);
            Ok(Cue { span, text, at: line.start })
        };
        cue().map_err(|error: crate::Error| error.at(|| source.place(line.clone())))
    });
    let mut cues = Problems::collect(cues)?;
    cues.retain(|cue| !cue.span.is_empty() && !cue.text.is_empty());
    if cues.is_empty() {
        let help = "in SRT and WebVTT each has a line such as 00:00:01,000 --> 00:00:03,500, and then its text\n\
                    to convert another format: ffmpeg -i FILE subtitles.srt";
        return Err(error!("{} has no subtitles", source.name).help(help));
    }
    Ok(cues)
}

/// Each with where it starts, and without its ending, of any system.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let (start, rest) = (next, text.get(next..).filter(|rest| !rest.is_empty())?);
        let (line, ending) = rest.split_at(rest.find(['\n', '\r']).unwrap_or(rest.len()));
        next += line.len()
            + ["\r\r\n", "\r\n"].iter().find(|long| ending.starts_with(*long)).map_or(1, |long| long.len());
        Some((start, line))
    })
}

fn is_padding(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
}

/// What is before and after the arrow, if the line starts with a clock time. Word processors shorten the arrow.
fn split_times(line: &str) -> Option<[&str; 2]> {
    // Whisper prints its times in brackets.
    let line = line.trim_matches(is_padding).trim_start_matches('[');
    if !line.strip_prefix('-').unwrap_or(line).starts_with(|letter: char| letter.is_ascii_digit()) {
        return None;
    }
    let (start, end) = line.split_once(['>', '→'])?;
    let (start, end) =
        (start.trim_end_matches(['-', '–', '—', ' ', '\t', '\u{a0}']), end.trim_start_matches(is_padding));
    let is_a_clock = |time: &str| time.contains(':') && !time.contains(char::is_alphabetic);
    // Beside a time with decimals, even a slip is meant as a time.
    let is_exact = |time: &str| time.contains(':') && time.contains([',', '.']) && time.len() < 16;
    (is_a_clock(start) && is_a_clock(end.split([' ', ']']).next()?) && start.len() > 5 || is_exact(start))
        .then_some([start, end])
}

/// WebVTT's settings and SRT's coordinates follow the end. Translation tools put spaces after the marks.
fn span(times: &[&str; 2]) -> Result<Range<Time>> {
    let [start, end] = times.map(|typed| {
        let joined = typed.replace(": ", ":").replace(", ", ",");
        let clock = joined.split(|letter| is_padding(letter) || letter == ']').next().unwrap_or_default();
        match clock.rsplit_once(':') {
            Some((seconds, millis)) if seconds.matches(':').count() == 2 && millis.len() == 3 => {
                scalar::time(&format!("{seconds}.{millis}"))
            }
            _ => scalar::time(clock),
        }
        .map_err(|error| error.help("write it as 00:01:02,500"))
    });
    match start?..end? {
        Range { start, end } if end < start => {
            Err(error!("this subtitle ends at {end}, before it starts at {start}"))
        }
        span => Ok(span),
    }
}

/// What lies between two lines of times, less the number or name of the second. Also gives that, if it is a
/// number. `number` is the first's.
fn without_next_id(body: &str, number: Option<u64>) -> (&str, Option<u64>) {
    let (rest, last) = body.trim_end().split_at(body.trim_end().rfind(['\n', '\r']).map_or(0, |at| at + 1));
    let next_number = last.trim_matches(is_padding).parse::<u64>().ok();
    let is_after_a_gap = lines(rest).skip(1).last().is_some_and(|(_, line)| line.trim().is_empty());
    let touches_the_times = lines(&body[rest.len()..]).count() == 1;
    let counts_on = next_number.is_some() && next_number == number.and_then(|number| number.checked_add(1));
    let is_its_only_text = rest.trim().is_empty() && !touches_the_times;
    if is_after_a_gap && touches_the_times || counts_on && !is_its_only_text {
        (rest, next_number)
    } else {
        (body, None)
    }
}

/// What follows the end on a line of times, unless it is settings, each of which has a colon.
fn text_after(end: &str) -> &str {
    let rest = &end[end
        .find(|letter: char| letter == ']' || letter.is_alphabetic() || "<{-\"".contains(letter))
        .unwrap_or(end.len())..];
    if rest.split_whitespace().all(|word| word.contains(':')) { "" } else { rest.trim_start_matches(']') }
}

fn shown_text(first_line: &str, body: &str, is_webvtt: bool) -> Result<String> {
    let (mut shown, mut follows_a_gap) = (format!("{first_line}\n"), false);
    for (_, line) in lines(body).skip(1) {
        let first_word = line.trim_matches(is_padding).split([' ', '\t']).next().unwrap_or_default();
        if follows_a_gap
            && (first_word == "WEBVTT" || is_webvtt && ["NOTE", "STYLE", "REGION"].contains(&first_word))
        {
            break;
        }
        follows_a_gap = first_word.is_empty();
        if follows_a_gap {
            continue;
        }
        if line.matches(':').count() == 4
            && line.contains([',', '.'])
            && line.chars().all(|letter| "0123456789:,. -–".contains(letter))
        {
            return Err(error!(
                "`{}` follows this subtitle, and looks like times with no arrow",
                line.trim()
            )
            .help("put --> between them"));
        }
        shown.extend([line, "\n"]);
    }
    let text = plain_text(&shown);
    limits::CAPTION.check(text.chars().count()).map(|()| text)
}
