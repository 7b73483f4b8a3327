//! Single pictures, and folders of them.

use std::path::Path;

use rayon::prelude::*;

use super::manifest::Manifest;
use super::{Export, Origin, formats};
use crate::engine::Cue;
use crate::error::Result;
use crate::input::ImageFormat;
use crate::job::{Animation, Reel};

impl Export<'_> {
    pub(super) fn picture(
        &self,
        path: &Path,
        animation: &Animation,
        cue: Cue,
        format: ImageFormat,
    ) -> Result<()> {
        let origin = Origin { time: cue.time, state: animation.state(cue.time) };
        self.sink.put(path, &formats::encode(&animation.scene(cue), format), Some(origin))?;
        self.progress.frame_done();
        Ok(())
    }

    pub(super) fn sequence(&self, folder: &Path, reel: &Reel, format: ImageFormat) -> Result<()> {
        let (animation, count) = (self.compile(reel), reel.schedule.count());
        let digits = (count - 1).to_string().len().max(5);
        let names: Vec<_> =
            (0..count).map(|index| format!("frame_{index:0digits$}.{}", format.extension())).collect();
        self.sink.open_folder(folder, &names)?;
        names.par_iter().enumerate().with_max_len(4).try_for_each(|(index, name)| {
            self.picture(&folder.join(name), &animation, reel.schedule.cue(index as u32), format)
        })?;
        Manifest::of_sequence(&names, reel, &animation, format).deliver(self.sink, folder)
    }
}
