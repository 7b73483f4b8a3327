//! Single pictures, and folders of them.

use std::path::Path;

use rayon::prelude::*;

use super::manifest::describe_frames;
use super::{Export, Origin, formats};
use crate::engine::Cue;
use crate::error::{Error, Result};
use crate::input::ImageFormat;
use crate::job::{Animation, Reel};
use crate::output::manifest;

impl Export<'_> {
    pub(super) fn picture(
        &self,
        path: &Path,
        animation: &Animation,
        cue: Cue,
        format: ImageFormat,
    ) -> Result<()> {
        let origin = Origin { time: cue.time, state: animation.state(cue.time) };
        self.sink.put(self.claim, path, &formats::encode(&animation.scene(cue), format), Some(origin))?;
        self.progress.frame_done();
        Ok(())
    }

    pub(super) fn sequence(&self, folder: &Path, reel: &Reel, format: ImageFormat) -> Result<()> {
        let (animation, names) = (self.compile(reel), Vec::from_iter(reel.frame_names(format)));
        names.par_iter().enumerate().with_max_len(4).try_for_each(|(index, name)| {
            self.picture(&folder.join(name), &animation, reel.schedule.cue(index as u32), format)
        })?;
        let path = folder.join(manifest::FILE_NAME);
        self.sink.stream(self.claim, &path, &mut |out| {
            let written =
                manifest::write(out, &names, |out| describe_frames(out, &names, reel, &animation, format));
            written.map_err(|cause| Error::io("write", &path, &cause))
        })
    }
}
