//! The protocols that put real pixels in a terminal.

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::draw::Picture;
use crate::error::Result;
use crate::read::names;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Graphics {
    Kitty,
    Iterm2,
    Sixel,
    HalfBlocks,
}

impl Graphics {
    pub fn parse(typed: &str) -> Result<Self> {
        let choices = [
            ("kitty", Self::Kitty),
            ("iterm2", Self::Iterm2),
            ("sixel", Self::Sixel),
            ("blocks", Self::HalfBlocks),
        ];
        names::choose("kind of graphics", typed, &choices)
    }
}

/// Shows a picture across these columns and rows. It takes the place of the last, which had the same ids.
pub fn kitty(picture: &Picture, [columns, rows]: [u16; 2], out: &mut String) {
    const MOST_A_CHUNK: usize = 3072;
    let png = picture.to_png();
    let count = png.len().div_ceil(MOST_A_CHUNK);
    for (index, chunk) in png.chunks(MOST_A_CHUNK).enumerate() {
        let keys =
            if index == 0 { format!("a=T,f=100,i=1,p=1,C=1,c={columns},r={rows},") } else { String::new() };
        *out += &format!(
            "\x1b_G{keys}q=2,m={};{}\x1b\\",
            u8::from(index + 1 < count),
            BASE64_STANDARD.encode(chunk)
        );
    }
}

pub fn iterm2(picture: &Picture, [columns, rows]: [u16; 2], out: &mut String) {
    let png = picture.to_png();
    let keys = format!("inline=1;size={};width={columns};height={rows};preserveAspectRatio=0", png.len());
    *out += &format!("\x1b]1337;File={keys}:{}\x07", BASE64_STANDARD.encode(png));
}
