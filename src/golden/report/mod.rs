//! The report: pictures of each failure, `report.json` and one `index.html` that needs no server.

use std::fs;
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use image::RgbaImage;
use serde::Serialize;

use super::diagnose::{Difference, Evidence, pixel_change};
use super::verdict::{Failure, Images, Verdict};
use crate::color::Rgba;
use crate::draw::Picture;
use crate::error::{Error, Result, error};
use crate::output::{Claim, Listing, Owner, Sink, manifest};
use crate::paths::relative_name;

/// Past this, the page links to the pictures beside it instead of holding them, so that it still opens quickly.
const MOST_EMBEDDED_BYTES: usize = 48 << 20;

pub struct Report<'a> {
    claim: &'a Claim,
    goldens: PathBuf,
    files: Listing<'a>,
}

#[derive(Serialize)]
struct Summary<'a> {
    format: u32,
    checked: usize,
    failures: Vec<Entry<'a>>,
}

#[derive(Serialize)]
struct Entry<'a> {
    file: String,
    time: Option<f64>,
    state: Option<&'static str>,
    #[serde(flatten)]
    difference: &'a Difference,
    message: String,
    images: Option<Images>,
}

impl<'a> Report<'a> {
    /// Its pictures are claimed as they come.
    pub fn claim(folder: &Path) -> Claim {
        Claim::in_folder(folder, Owner::report(), ["report.json", "index.html", manifest::FILE_NAME])
    }

    /// Failures are named relative to the folder `goldens`.
    pub fn new(claim: &'a Claim, goldens: PathBuf, sink: &'a dyn Sink) -> Self {
        Self { claim, goldens, files: Listing::new(sink) }
    }

    pub(super) fn save(&self, golden: &Path, [expected, actual]: &Evidence) -> Result<Images> {
        let name = relative_name(golden, &self.goldens).replace("..", "_");
        let name = name.trim_start_matches('/').replace(':', "_");
        let save = |kind: &str, picture: Picture| {
            let file = format!("{kind}/{name}{}", if name.ends_with(".png") { "" } else { ".png" });
            self.files.put(self.claim, &self.claim.folder.join(&file), &picture.to_png(), None).map(|()| file)
        };
        let picture = |image: &RgbaImage| {
            Picture::from_pixels(image.width(), image.pixels().map(|pixel| Rgba(pixel.0)))
        };
        Ok(Images {
            expected: save("expected", picture(expected))?,
            actual: save("actual", picture(actual))?,
            difference: save("difference", highlight(expected, actual))?,
        })
    }

    /// Gives the page's path.
    pub fn finish(self, verdict: &Verdict) -> Result<PathBuf> {
        let failures = verdict.failures.iter().map(|failure| self.entry(failure)).collect();
        let mut summary = Summary { format: 1, checked: verdict.checked, failures };
        let json = serde_json::to_string_pretty(&summary).map_err(|cause| error!("{cause}"))?;
        self.files.put(self.claim, &self.claim.folder.join("report.json"), (json + "\n").as_bytes(), None)?;

        let mut room = MOST_EMBEDDED_BYTES;
        for Images { expected, actual, difference } in
            summary.failures.iter_mut().filter_map(|entry| entry.images.as_mut())
        {
            for image in [expected, actual, difference] {
                *image = self.source_of(image, &mut room)?;
            }
        }
        // With no `<` in it, no file name can close the script element.
        let data =
            serde_json::to_string(&summary).map_err(|cause| error!("{cause}"))?.replace('<', "\\u003c");
        let html = include_str!("page.html")
            .replace("/* script */", include_str!("page.js"))
            .replace("/* data */", &data);
        let page = self.claim.folder.join("index.html");
        self.files.put(self.claim, &page, html.as_bytes(), None)?;
        self.files.finish(self.claim).map(|()| page)
    }

    fn entry<'v>(&self, failure: &'v Failure) -> Entry<'v> {
        Entry {
            file: relative_name(&failure.path, &self.goldens),
            time: failure.origin.map(|origin| origin.time.seconds()),
            state: failure.origin.map(|origin| origin.state.id()),
            difference: &failure.difference,
            message: failure.difference.to_string(),
            images: failure.images.clone(),
        }
    }

    fn source_of(&self, image: &str, room: &mut usize) -> Result<String> {
        if *room == 0 {
            return Ok(image.into());
        }
        let path = self.claim.folder.join(image);
        let encoded =
            BASE64_STANDARD.encode(fs::read(&path).map_err(|cause| Error::io("read", &path, &cause))?);
        *room = room.saturating_sub(encoded.len());
        Ok(format!("data:image/png;base64,{encoded}"))
    }
}

/// Changed pixels in magenta, stronger for a larger change, on a pale ghost of the stored picture.
fn highlight(expected: &RgbaImage, actual: &RgbaImage) -> Picture {
    let (width, height) = (expected.width().max(actual.width()), expected.height().max(actual.height()));
    let pixels = (0..height).flat_map(|y| (0..width).map(move |x| (x, y))).map(|(x, y)| {
        let [old, new] = [expected, actual]
            .map(|image| image.get_pixel_checked(x, y).copied().unwrap_or(image::Rgba([0; 4])));
        match pixel_change(old, new) {
            0 if old[3] > 127 && old[1] < 224 => Rgba([224, 224, 224, 255]),
            0 => Rgba([255; 4]),
            1..16 => Rgba([255, 140, 220, 255]),
            _ => Rgba([230, 0, 150, 255]),
        }
    });
    Picture::from_pixels(width, pixels)
}
