//! What goes on a sprite sheet, and how it is laid out.

use crate::animation::FrameSequence;
use crate::error::{Result, error};
use crate::formats::export::Export;
use crate::formats::options::{Atlas, Options};
use crate::limits;

#[derive(Debug)]
pub struct Sheet<'a> {
    /// Never empty. Several are a set.
    pub sequences: &'a [FrameSequence],
    pub atlas: Atlas,
    /// Frames are neither trimmed nor merged.
    pub is_grid: bool,
    pub has_a_row_for_each: bool,
    pub padding: u32,
    pub columns: Option<u32>,
    pub page_size: u32,
}

impl<'a> Sheet<'a> {
    pub fn new(Export { sequences, options }: &'a Export) -> Self {
        let &Options { atlas, grid, columns, padding, page_size, .. } = options;
        Self {
            sequences,
            atlas,
            is_grid: grid || columns.is_some() || atlas == Atlas::Css,
            has_a_row_for_each: grid,
            padding,
            columns: columns.map(u32::from),
            page_size,
        }
    }

    pub fn check(&self) -> Result<()> {
        let &Self { sequences, columns, padding, page_size, .. } = self;
        limits::PAGE_SIDE.check(page_size.max(padding).max(columns.unwrap_or(0)) as usize)?;
        for sequence in sequences {
            let size = sequence.style.size;
            let needed =
                (columns.unwrap_or(1) * (size.width() + padding)).max(size.height() + padding) + padding;
            if needed > page_size {
                let error =
                    error!("these cells need a page of {needed} px, and the page size is {page_size}");
                return Err(error.help("lower --size or --columns, or raise --page-size"));
            }
            if !sequence.schedule.times().is_sorted() {
                return Err(error!("its times must be in order"));
            }
        }
        Ok(())
    }

    /// Every file that it could have beside its first page. How many pages it takes shows only once it is drawn.
    pub fn possible_files(&self, first_page: &str) -> Vec<String> {
        let size = self.sequences[0].style.size;
        let across = |side: u32| (self.page_size - self.padding) / (side + self.padding);
        let least_a_page = self.columns.unwrap_or(across(size.width())) * across(size.height());
        let most_pages = |sequence: &FrameSequence| {
            let frames = sequence.schedule.count();
            (frames.div_ceil(least_a_page) as usize + sequence.montage.blocks.len()).min(frames as usize)
        };
        let (of_each_page, of_all): (&[&str], &[&str]) = match self.atlas {
            Atlas::Pixi => (&["png", "json"], &["json"]),
            Atlas::Aseprite => (&[], &["json"]),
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
