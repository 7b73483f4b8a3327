//! Which icon files to write.

use std::path::{Path, PathBuf};

use super::options::Settings;
use crate::animation::FrameSequence;
use crate::error::{Error, Result, error};
use crate::formats::{ICON_SET, Icon};
use crate::paths::is_folder;

#[derive(Debug)]
pub struct Favicon {
    pub sequence: FrameSequence,
    /// Otherwise the view widens to hold whatever the state draws.
    pub view_is_chosen: bool,
    /// `None` is the whole set.
    pub only: Option<Icon>,
}

impl Favicon {
    pub fn new(out: &Path, sequence: FrameSequence, run: &Settings, warn: &dyn Fn(Error)) -> Result<Self> {
        let (chosen_size, size) = (run.size, sequence.style.size);
        let only = match out
            .extension()
            .map(|extension| extension.to_string_lossy().to_lowercase())
            .as_deref()
        {
            _ if is_folder(out) && out != "" => {
                if chosen_size.is_some() {
                    warn(error!(
                        "in a set of icons `size` is only that of favicon.svg: the others have the sizes that systems ask for"
                    ));
                }
                None
            }
            Some("svg") | None => Some(Icon::Svg),
            Some("ico") if chosen_size.is_some_and(|size| size.width().max(size.height()) > 256) => {
                return Err(error!("an ICO file holds at most 256 px a side, not {size}"));
            }
            Some("ico") => Some(Icon::Ico(chosen_size)),
            Some("png") => Some(Icon::Png(size)),
            Some(_) => {
                return Err(error!("a favicon is a .svg, .ico or .png file, or a folder for the whole set"));
            }
        };
        Ok(Self { sequence, view_is_chosen: run.view.is_some(), only })
    }

    pub fn files(&self, out: &Path) -> Vec<(PathBuf, Icon)> {
        match self.only {
            Some(icon) => vec![(out.into(), icon)],
            None => ICON_SET.map(|(name, icon)| (out.join(name), icon)).into(),
        }
    }
}
