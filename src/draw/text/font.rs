//! One face of a font file.

use std::sync::Arc;

use parley::fontique::Blob;
use skrifa::raw::FileRef;
use skrifa::string::StringId;
use skrifa::{FontRef, MetadataProvider};

use crate::error::{Result, error};

#[derive(Clone, Debug)]
pub struct Font(pub(super) Blob<u8>);

impl Font {
    /// Inter Medium.
    pub fn built_in() -> Self {
        Self(Blob::new(Arc::new(include_bytes!("../../../assets/Inter-Medium.otf"))))
    }

    /// The names of a file's faces, in order. Only a collection has several.
    pub fn faces(file: &[u8]) -> Result<Vec<String>> {
        if let Some(kind @ (b"wOFF" | b"wOF2")) = file.first_chunk() {
            let kind = if kind == b"wOFF" { "WOFF" } else { "WOFF2" };
            return Err(error!("this is a {kind} file, a font packed for the web")
                .help("use the font's .ttf or .otf, or unpack it: fonttools ttLib FILE -o font.ttf"));
        }
        let name = |face: FontRef| {
            let name = face.localized_strings(StringId::FULL_NAME).english_or_first();
            name.map(|name| name.to_string()).unwrap_or_default()
        };
        let faces = FileRef::new(file).and_then(|file| file.fonts().map(|face| face.map(name)).collect());
        faces
            .ok()
            .filter(|faces: &Vec<_>| !faces.is_empty())
            .ok_or_else(|| error!("this is not a TrueType or OpenType font"))
    }

    /// `face` is an index into [`Font::faces`].
    pub fn new(mut file: Vec<u8>, face: usize) -> Result<Self> {
        // A collection starts with a count of faces and their offsets. Cut to one, it leaves layout no choice.
        if Self::faces(&file)?.len() > face.max(1) {
            file.copy_within(12 + 4 * face..16 + 4 * face, 12);
            file[4..12].copy_from_slice(&[0, 1, 0, 0, 0, 0, 0, 1]);
        }
        match FontRef::from_index(&file, 0).ok().filter(|font| font.charmap().has_map()) {
            None => Err(error!("this font is damaged: it does not say which glyph each character has")),
            Some(font) if font.outline_glyphs().format().is_none() => {
                Err(error!("this font has only pictures of its glyphs, and captions are drawn from outlines")
                    .help(Self::FOR_EMOJI))
            }
            Some(_) => Ok(Self(file.into())),
        }
    }

    pub const FOR_EMOJI: &str = "for emoji, use a font of one colour, such as Noto Emoji or Symbola";
}
