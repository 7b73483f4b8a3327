//! Packs sprites on shelves, and shelves on pages.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use super::plan::Sheet;
use super::survey::{Group, Survey};
use crate::error::{Error, Result, error};
use crate::formats::options::Atlas;

pub struct Layout {
    pub pages: Vec<Page>,
    /// For each frame.
    pub places: Vec<Place>,
}

#[derive(Clone, Copy, Default)]
pub struct Place {
    pub page: usize,
    pub x: u32,
    pub y: u32,
}

pub struct Cell {
    pub frame: usize,
    pub x: u32,
    pub y: u32,
}

#[derive(Default)]
pub struct Page {
    pub width: u32,
    pub height: u32,
    /// Shelf by shelf, from the left.
    pub cells: Vec<Cell>,
    /// In order, with those that share a cell.
    pub frames: Vec<usize>,
    /// Where the next cell goes on the last shelf, less the padding.
    cursor: (u32, u32),
    by_fingerprint: BTreeMap<u64, (u32, u32)>,
}

struct Packer<'a> {
    sheet: &'a Sheet<'a>,
    survey: &'a Survey<'a>,
    width: u32,
}

pub fn arrange(sheet: &Sheet, survey: &Survey) -> Result<Layout> {
    let padding = sheet.padding;
    let packer = |width: u32| Packer { sheet, survey, width: width.min(sheet.page_size) };
    let padded =
        || survey.frames.iter().map(|frame| (frame.trim.width + padding, frame.trim.height + padding));
    let pitch = padded().map(|(width, _)| width).max().unwrap_or(0);
    if let Some(columns) = sheet.columns {
        return packer(columns * pitch + padding).pack();
    }
    if sheet.has_a_row_for_each {
        let longest = survey.groups.iter().map(|group| group.frames.len() as u32).max().unwrap_or(1);
        return packer(longest.saturating_mul(pitch).saturating_add(padding)).pack();
    }
    // One squarish page if that will do, else full ones.
    let area: u64 = padded().map(|(width, height)| u64::from(width) * u64::from(height)).sum();
    match packer((area.isqrt().min(u16::MAX.into()) as u32).next_multiple_of(pitch.max(1)) + padding).pack() {
        Ok(layout) if layout.pages.len() == 1 => Ok(layout),
        _ => packer(sheet.page_size).pack(),
    }
}

impl Packer<'_> {
    fn pack(&self) -> Result<Layout> {
        let mut layout =
            Layout { pages: vec![Page::default()], places: vec![Place::default(); self.survey.frames.len()] };
        for group in &self.survey.groups {
            let order = self.order(group);
            if let Some(page) = layout.pages.last_mut().filter(|_| self.sheet.has_a_row_for_each) {
                page.cursor.0 = self.width;
            }
            // PixiJS finds an animation's frames only on the page that names it.
            if self.sheet.atlas == Atlas::Pixi
                && !layout.pages.last().is_some_and(|page| self.fits(page, &order))
            {
                if !self.fits(&Page::default(), &order) {
                    return Err(self.too_long(group));
                }
                layout.pages.push(Page::default());
            }
            for frame in order {
                let (x, y) = match layout.pages.last_mut().and_then(|page| self.add(page, frame)) {
                    Some(corner) => corner,
                    None if self.sheet.atlas == Atlas::Aseprite => {
                        return Err(self.too_large(
                            0..self.survey.frames.len(),
                            "an Aseprite atlas is one page",
                            "the sheet",
                        ));
                    }
                    None => {
                        let mut page = Page::default();
                        let corner = self.add(&mut page, frame).ok_or_else(|| self.too_long(group))?;
                        layout.pages.push(page);
                        corner
                    }
                };
                layout.places[frame] = Place { page: layout.pages.len() - 1, x, y };
            }
        }
        layout
            .places
            .iter()
            .enumerate()
            .for_each(|(frame, place)| layout.pages[place.page].frames.push(frame));
        Ok(layout)
    }

    /// Tallest first, which wastes least of each shelf. A grid's cells are all alike, and so stay in order.
    fn order(&self, group: &Group) -> Vec<usize> {
        let mut order: Vec<_> = group.frames.clone().collect();
        order.sort_by_key(|&frame| Reverse(self.survey.frames[frame].trim.height));
        order
    }

    fn fits(&self, page: &Page, frames: &[usize]) -> bool {
        let mut trial =
            Page { cells: Vec::new(), frames: Vec::new(), by_fingerprint: BTreeMap::new(), ..*page };
        frames.iter().all(|&frame| self.twin(page, frame).or_else(|| self.add(&mut trial, frame)).is_some())
    }

    /// The corner of an equal sprite that the page has already.
    fn twin(&self, page: &Page, frame: usize) -> Option<(u32, u32)> {
        page.by_fingerprint
            .get(&self.survey.frames[frame].fingerprint)
            .copied()
            .filter(|_| !self.sheet.is_grid)
    }

    /// The frame's corner on the page, or `None` if the page is full.
    fn add(&self, page: &mut Page, frame: usize) -> Option<(u32, u32)> {
        let sprite = &self.survey.frames[frame];
        if let Some(twin) = self.twin(page, frame) {
            return Some(twin);
        }
        let padding = self.sheet.padding;
        let (width, height) = (sprite.trim.width + 2 * padding, sprite.trim.height + 2 * padding);
        let (left, top) = if page.cursor.0 + width <= self.width {
            page.cursor
        } else {
            (0, page.height.saturating_sub(padding))
        };
        if left + width > self.width || top + height > self.sheet.page_size {
            return None;
        }
        (page.width, page.height) = (page.width.max(left + width), page.height.max(top + height));
        page.cursor = (left + width - padding, top);
        let (x, y) = (left + padding, top + padding);
        page.cells.push(Cell { frame, x, y });
        page.by_fingerprint.insert(sprite.fingerprint, (x, y));
        Some((x, y))
    }

    fn too_long(&self, group: &Group) -> Error {
        self.too_large(
            group.frames.clone(),
            "PixiJS needs each animation on one page",
            &format!("`{}`", group.name),
        )
    }

    /// Says what would fit even if every frame were as large as the largest, with a pixel to spare.
    fn too_large(&self, frames: Range<usize>, rule: &str, whose: &str) -> Error {
        let (frames, sequence) = (&self.survey.frames[frames], &self.sheet.sequences[0]);
        let padding = self.sheet.padding;
        let capacity = |scale: f64| {
            let across = |room: u32, side: u32| {
                (room - padding) / ((f64::from(side) * scale).ceil() as u32 + 1 + padding)
            };
            let (width, height) = frames
                .iter()
                .fold((0, 0), |most, frame| (frame.trim.width.max(most.0), frame.trim.height.max(most.1)));
            let columns = across(self.sheet.page_size, width).min(self.sheet.columns.unwrap_or(u32::MAX));
            // Each animation but the last may leave most of a row empty.
            let spare_rows = if self.sheet.has_a_row_for_each && frames.len() == self.survey.frames.len() {
                self.survey.groups.len() - 1
            } else {
                0
            };
            columns as usize * (across(self.sheet.page_size, height) as usize).saturating_sub(spare_rows)
        };
        let side = sequence.style.size.width();
        let size = (1..side).rfind(|&smaller| capacity(f64::from(smaller) / f64::from(side)) >= frames.len());
        let size = size.map(|width| match sequence.style.size.height() {
            height if height == side => format!("--size {width}"),
            height => format!("--size {width}x{}", (height * width / side).max(1)),
        });
        let fps =
            (sequence.schedule.fps().value() * capacity(1.0) as f64 / (frames.len() + 1) as f64).floor();
        let ways = [size, (fps >= 1.0).then(|| format!("--fps {fps}")), Some("--atlas phaser".into())];
        let page = self.sheet.page_size;
        let error = error!("{rule}, and the {} frames of {whose} do not fit in {page} px", frames.len());
        error.help(format!(
            "it would fit with {}",
            ways.into_iter().flatten().collect::<Vec<_>>().join(" or ")
        ))
    }
}
