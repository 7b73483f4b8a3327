//! What goes on a sprite sheet, and how it is laid out.

use super::reel::Reel;
use crate::error::{Result, error};
use crate::input::{Atlas, Settings};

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
}
