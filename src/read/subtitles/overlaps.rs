//! Turns cues that may overlap into one caption at a time.

use super::cues::Cue;
use crate::animation::Subtitles;
use crate::error::Result;
use crate::limits;
use crate::source_text::SourceText;
use crate::time::Time;

/// Those that show together are stacked, the earliest on top.
pub fn stacked(source: &SourceText, mut cues: Vec<Cue>) -> Result<Subtitles> {
    /// An overlap no longer than this is a slip, and would make the text jump.
    const GLANCE: Time = Time::from_millis(100);
    cues.sort_by_key(|cue| cue.span.start);
    for index in 1..cues.len() {
        let (next, span) = (cues[index].span.start, &mut cues[index - 1].span);
        if next < span.end && span.end - next <= GLANCE && next - span.start > GLANCE {
            span.end = next;
        }
    }
    let mut edges = Vec::from_iter(cues.iter().flat_map(|cue| [cue.span.start, cue.span.end]));
    edges.sort();
    edges.dedup();
    let (mut waiting, mut showing, mut captions) = (cues.iter().peekable(), Vec::<&Cue>::new(), Vec::new());
    for span in edges.windows(2).map(|ends| ends[0]..ends[1]) {
        showing.retain(|cue| cue.span.end > span.start);
        showing.extend(std::iter::from_fn(|| waiting.next_if(|cue| cue.span.start <= span.start)));
        let Some(latest) = showing.last() else { continue };
        let blame = |error: crate::Error| error.at(|| source.place(latest.at..usize::MAX));
        limits::OVERLAPS.check(showing.len()).map_err(blame)?;
        let mut texts = Vec::from_iter(showing.iter().map(|cue| cue.text.as_str()));
        texts.dedup();
        let text = texts.join("\n");
        limits::CAPTION.check(text.chars().count()).map_err(blame)?;
        captions.push((span, text.into()));
    }
    Ok(Subtitles(captions.into()))
}
