//! Shares a set out among files, one for each `{label}`.

use std::path::{Path, PathBuf};

use super::labels::text_label;
use super::resolve::{Draft, LABEL};
use crate::animation::{FrameSequence, View};
use crate::formats::Export;

pub fn share_out(out: &Path, draft: Draft) -> Vec<(PathBuf, Draft)> {
    let template = out.to_string_lossy();
    if !template.contains(LABEL) {
        return vec![(out.into(), draft)];
    }
    let Draft { format, export, preset } = draft;
    // An app swaps one file for another, so the avatar keeps its size. A preset's files are each seen alone.
    let is_fitted = preset.is_none() && matches!(export.first().style.view, View::Fit | View::Icon);
    let view = is_fitted.then(|| View::HalfWidth(export.compile(drop)[0].canvas.half_width as u32));
    let alone = |mut sequence: FrameSequence| {
        sequence.style.view = view.unwrap_or(sequence.style.view);
        let path = template.replace(LABEL, &text_label(sequence.montage.name().unwrap_or_default()));
        let export = Export { sequences: vec![sequence], options: export.options.clone() };
        (path.into(), Draft { format, export, preset })
    };
    export.sequences.iter().cloned().map(alone).collect()
}
