//! What goes on a sprite sheet, and how it is laid out.

use crate::animation::FrameSequence;
use crate::error::{Result, error};
use crate::formats::export::Export;
use crate::formats::options::{Atlas, Options};
use crate::limits;

/// Pixels between cells and round the page. Without them, filtering bleeds one cell into the next.
pub const PADDING: u32 = 2;

#[derive(Debug)]
pub struct Sheet<'a> {
    /// Never empty. They differ only in their state, and each loops by itself.
    pub sequences: &'a [FrameSequence],
    pub atlas: Atlas,
    /// Frames are neither trimmed nor merged.
    pub is_grid: bool,
    pub columns: Option<u32>,
    pub page_size: u32,
}

impl<'a> Sheet<'a> {
    pub fn new(Export { sequences, options }: &'a Export) -> Self {
        let &Options { atlas, grid, columns, page_size, .. } = options;
        Self {
            sequences,
            atlas,
            is_grid: grid || columns.is_some() || atlas == Atlas::Css,
            columns: columns.map(u32::from),
            page_size,
        }
    }

    pub fn check(&self) -> Result<()> {
        let &Self { sequences, columns, page_size, .. } = self;
        limits::PAGE_SIDE.check(page_size.max(columns.unwrap_or(0)) as usize)?;
        for (index, sequence) in sequences.iter().enumerate() {
            let (size, state) = (sequence.style.size, sequence.montage.first_state());
            let needed =
                (columns.unwrap_or(1) * (size.width() + PADDING)).max(size.height() + PADDING) + PADDING;
            if needed > page_size {
                let error =
                    error!("these cells need a page of {needed} px, and the page size is {page_size}");
                return Err(error.help("lower --size or --columns, or raise --page-size"));
            }
            if !sequence.schedule.times().is_sorted() {
                return Err(error!("its times must be in order"));
            }
            if sequences[..index].iter().any(|earlier| earlier.montage.first_state() == state) {
                return Err(error!("`{state}` is listed twice"));
            }
        }
        Ok(())
    }

    /// Every file that it could have beside its first page. How many pages it takes shows only once it is drawn.
    pub fn possible_files(&self, first_page: &str) -> Vec<String> {
        let size = self.sequences[0].style.size;
        let across = |side: u32| (self.page_size - PADDING) / (side + PADDING);
        let least_a_page = self.columns.unwrap_or(across(size.width())) * across(size.height());
        let most_pages = |sequence: &FrameSequence| {
            let frames = sequence.schedule.count();
            (frames.div_ceil(least_a_page) as usize + sequence.montage.blocks.len()).min(frames as usize)
        };
        let (of_each_page, of_all): (&[&str], &[&str]) = match self.atlas {
            Atlas::Pixi => (&["png", "json"], &["json"]),
            Atlas::Phaser => (&["png"], &["json", "anims.json"]),
            Atlas::Css => (&["png"], &["json", "css"]),
        };
        let later_pages = (1..self.sequences.iter().map(most_pages).sum())
            .flat_map(|page| of_each_page.iter().map(move |end| (page, end)));
        of_all
            .iter()
            .map(|end| (0, end))
            .chain(later_pages)
            .map(|(page, end)| page_name(first_page, page, end))
            .collect()
    }
}

/// `bot.png`, then `bot-1.png` and so on, or the same with another extension.
pub fn page_name(first_page: &str, index: usize, extension: &str) -> String {
    match (index, extension) {
        (0, "png") => first_page.into(),
        (0, _) => format!("{}.{extension}", stem(first_page)),
        _ => format!("{}-{index}.{extension}", stem(first_page)),
    }
}

pub fn stem(file_name: &str) -> &str {
    file_name.rsplit_once('.').map(|(stem, _)| stem).filter(|stem| !stem.is_empty()).unwrap_or(file_name)
}
