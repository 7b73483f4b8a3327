//! What goes on a sprite sheet, and how it is laid out.

use super::reel::Reel;
use crate::error::{Result, error};
use crate::input::{Atlas, Settings};
use std::path::{Path, PathBuf};

/// Pixels between cells and round the page. Without them, filtering bleeds one cell into the next.
pub const SHEET_PADDING: u32 = 2;

#[derive(Debug)]
pub struct Sheet {
    /// Never empty. They differ only in their state, and each loops by itself.
    pub reels: Vec<Reel>,
    pub atlas: Atlas,
    /// Frames are neither trimmed nor merged.
    pub is_grid: bool,
    pub columns: Option<u32>,
    pub page_size: u32,
}

impl Sheet {
    pub fn new(reels: Vec<Reel>, settings: &Settings) -> Result<Self> {
        const SAFE_ON_ANY_GPU: u32 = 4096;
        let (atlas, columns) = (settings.atlas.unwrap_or(Atlas::Pixi), settings.columns);
        let page_size = settings.page_size.unwrap_or(SAFE_ON_ANY_GPU);
        for (index, reel) in reels.iter().enumerate() {
            let (size, state) = (reel.stage.size, reel.stage.montage.first_state());
            let needed = (columns.unwrap_or(1) * (size.width() + SHEET_PADDING))
                .max(size.height() + SHEET_PADDING)
                + SHEET_PADDING;
            if needed > page_size {
                let error =
                    error!("these cells need a page of {needed} px, and the page size is {page_size}");
                return Err(error.help("lower --size or --columns, or raise --page-size"));
            }
            if !reel.schedule.times().is_sorted() {
                return Err(error!("a sheet's times must be in order"));
            }
            if reels[..index].iter().any(|earlier| earlier.stage.montage.first_state() == state) {
                return Err(error!("`{state}` is listed twice"));
            }
        }
        let is_grid = settings.grid == Some(true) || columns.is_some() || atlas == Atlas::Css;
        Ok(Self { reels, atlas, is_grid, columns, page_size })
    }

    /// Every file that it could have beside its first page. How many pages it takes shows only once it is drawn.
    pub fn possible_files(&self, first_page: &Path) -> Vec<PathBuf> {
        let size = self.reels[0].stage.size;
        let across = |side: u32| (self.page_size - SHEET_PADDING) / (side + SHEET_PADDING);
        let least_a_page = self.columns.unwrap_or(across(size.width())) * across(size.height());
        let most_pages = |reel: &Reel| {
            let frames = reel.schedule.count();
            (frames.div_ceil(least_a_page) as usize + reel.stage.montage.blocks.len()).min(frames as usize)
        };
        let (of_each_page, of_all): (&[&str], &[&str]) = match self.atlas {
            Atlas::Pixi => (&["png", "json"], &["json"]),
            Atlas::Phaser => (&["png"], &["json", "anims.json"]),
            Atlas::Css => (&["png"], &["json", "css"]),
        };
        let later_pages = (1..self.reels.iter().map(most_pages).sum())
            .flat_map(|page| of_each_page.iter().map(move |end| (page, end)));
        of_all
            .iter()
            .map(|end| (0, end))
            .chain(later_pages)
            .map(|(page, end)| page_path(first_page, page, end))
            .collect()
    }
}

/// `bot.png`, then `bot-1.png` and so on, or the same with another extension.
pub fn page_path(first_page: &Path, index: usize, extension: &str) -> PathBuf {
    if index == 0 && extension == "png" {
        return first_page.into();
    }
    let mut name = first_page.file_stem().unwrap_or_default().to_owned();
    name.push(if index == 0 { format!(".{extension}") } else { format!("-{index}.{extension}") });
    first_page.with_file_name(name)
}
