//! Which icon files to write.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::reel::Reel;
use crate::draw::Size;
use crate::error::{Error, Result, error};
use crate::input::{Montage, Settings, View};
use crate::paths::is_folder;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Icon {
    Svg,
    /// With this one size, or else the usual three.
    Ico(Option<Size>),
    Png(Size),
    Apple,
    Maskable,
    WebManifest,
}

const SET: [(&str, Icon); 7] = [
    ("favicon.svg", Icon::Svg),
    ("favicon.ico", Icon::Ico(None)),
    ("apple-touch-icon.png", Icon::Apple),
    ("icon-192.png", Icon::Png(Size::square::<192>())),
    ("icon-512.png", Icon::Png(Size::square::<512>())),
    ("icon-maskable-512.png", Icon::Maskable),
    ("site.webmanifest", Icon::WebManifest),
];

#[derive(Debug)]
pub struct Favicon {
    pub reel: Reel,
    /// Otherwise the view widens to hold whatever the state draws.
    pub view_is_chosen: bool,
    /// `None` is the whole set.
    pub only: Option<Icon>,
}

impl Favicon {
    pub fn new(
        out: &Path,
        file: Option<Arc<Montage>>,
        mut given: Settings,
        warn: &dyn Fn(Error),
    ) -> Result<Self> {
        let view_is_chosen = given.view.is_some();
        given.view.get_or_insert(View::Icon);
        let chosen_size = given.size;
        let size = *given.size.get_or_insert(Size::square::<512>());
        given.background.get_or_insert_default();
        if file.is_none() {
            given.states.get_or_insert(vec![crate::engine::State::Idle]);
        }
        let only = match out
            .extension()
            .map(|extension| extension.to_string_lossy().to_lowercase())
            .as_deref()
        {
            _ if is_folder(out) => {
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
        Ok(Self { reel: Reel::of_one_frame(file, given)?, view_is_chosen, only })
    }

    pub fn files(&self, out: &Path) -> Vec<(PathBuf, Icon)> {
        match self.only {
            Some(icon) => vec![(out.into(), icon)],
            None => SET.map(|(name, icon)| (out.join(name), icon)).into(),
        }
    }
}
