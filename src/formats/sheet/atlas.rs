//! A sheet's JSON, in the TexturePacker dialects that PixiJS and Phaser read, or in Aseprite's.

use serde_json::{Value, json};

use super::layout::Layout;
use super::plan::{Sheet, page_name, stem};
use super::survey::{Group, Survey};

/// A file's name and text.
pub type Text = (String, String);

pub struct SheetFiles<'a> {
    pub sheet: &'a Sheet<'a>,
    pub survey: &'a Survey<'a>,
    pub layout: &'a Layout,
    pub first_page: &'a str,
}

impl SheetFiles<'_> {
    pub fn page_name(&self, index: usize, extension: &str) -> String {
        page_name(self.first_page, index, extension)
    }

    pub fn stem(&self) -> &str {
        stem(self.first_page)
    }

    pub fn fps(&self) -> f64 {
        self.sheet.sequences[0].schedule.fps().value()
    }

    /// Frame names are global in PixiJS, so they start with the sheet's.
    fn frame_name(&self, group: &Group, frame: usize) -> String {
        format!("{}/{}/{:04}", self.stem(), group.name, frame - group.frames.start)
    }

    fn frame_names(&self, group: &Group) -> impl Iterator<Item = String> {
        group.frames.clone().map(|frame| self.frame_name(group, frame))
    }

    /// The name and entry of each frame on a page.
    fn frames_on(&self, page: usize) -> impl Iterator<Item = (String, Value)> {
        let size = self.sheet.sequences[0].style.size;
        let named = self.layout.pages[page].frames.iter().map(|&frame| {
            let group =
                &self.survey.groups[self.survey.groups.partition_point(|group| group.frames.end <= frame)];
            (self.frame_name(group, frame), frame)
        });
        named.map(move |(name, frame)| {
            let (place, trim) = (self.layout.places[frame], self.survey.frames[frame].trim);
            let entry = json!({
                "frame": { "x": place.x, "y": place.y, "w": trim.width, "h": trim.height },
                "rotated": false,
                "trimmed": (trim.width, trim.height) != (size.width(), size.height()),
                "spriteSourceSize": { "x": trim.x, "y": trim.y, "w": trim.width, "h": trim.height },
                "sourceSize": { "w": size.width(), "h": size.height() },
            });
            (name, entry)
        })
    }

    fn image(&self, page: usize) -> Value {
        let size = json!({ "w": self.layout.pages[page].width, "h": self.layout.pages[page].height });
        json!({ "image": self.page_name(page, "png"), "format": "RGBA8888", "size": size, "scale": 1 })
    }

    fn hash(&self, page: usize) -> Value {
        let before = |page| {
            self.survey.groups.partition_point(|group| self.layout.places[group.frames.start].page < page)
        };
        let groups = self.survey.groups[before(page)..before(page + 1)].iter();
        let animations: Value =
            groups.map(|group| (group.name.clone(), self.frame_names(group).collect::<Value>())).collect();
        let mut meta = self.image(page);
        // Atlases have no durations, so whoever plays one needs this.
        meta["fps"] = self.fps().into();
        json!({ "frames": self.frames_on(page).collect::<Value>(), "animations": animations, "meta": meta })
    }

    /// One file a page. Only the first links to the others, since pages that link to each other hang the loader.
    pub fn pixi(&self) -> Vec<Text> {
        let count = self.layout.pages.len();
        let file = |page| {
            let mut atlas = self.hash(page);
            if page == 0 && count > 1 {
                atlas["meta"]["related_multi_packs"] =
                    (1..count).map(|other| self.page_name(other, "json")).collect();
            }
            (self.page_name(page, "json"), format!("{atlas}\n"))
        };
        (0..count).map(file).collect()
    }

    pub fn phaser(&self) -> Text {
        let texture = |page| {
            let mut texture = self.image(page);
            let named = |(name, mut entry): (String, Value)| {
                entry["filename"] = name.into();
                entry
            };
            texture["frames"] = self.frames_on(page).map(named).collect();
            texture
        };
        let atlas = match self.layout.pages.len() {
            1 => self.hash(0),
            count => {
                json!({ "textures": (0..count).map(texture).collect::<Value>(), "meta": { "fps": self.fps() } })
            }
        };
        (self.page_name(0, "json"), format!("{atlas}\n"))
    }

    /// Phaser finds a tag's frames only if they are keyed by their number.
    pub fn aseprite(&self) -> Text {
        let durations = self.sheet.sequences.iter().flat_map(|sequence| {
            let starts = move |frame| sequence.schedule.tick(frame, 1000);
            (0..sequence.schedule.count()).map(move |frame| (starts(frame + 1) - starts(frame)).max(1))
        });
        let timed = |(number, ((_, mut entry), duration)): (usize, ((String, Value), u64))| {
            entry["duration"] = duration.into();
            (number.to_string(), entry)
        };
        let frames: Value = self.frames_on(0).zip(durations).enumerate().map(timed).collect();
        let tag = |Group { name, frames, repeats }: &Group| {
            let mut tag =
                json!({ "name": name, "from": frames.start, "to": frames.end - 1, "direction": "forward" });
            if !repeats {
                tag["repeat"] = "1".into();
            }
            tag
        };
        let mut meta = self.image(0);
        (meta["app"], meta["version"], meta["scale"]) = ("botctl".into(), "1".into(), "1".into());
        (meta["frameTags"], meta["layers"], meta["slices"]) =
            (self.survey.groups.iter().map(tag).collect(), json!([]), json!([]));
        (self.page_name(0, "json"), format!("{}\n", json!({ "frames": frames, "meta": meta })))
    }

    /// They expect the atlas to be loaded under the sheet's stem.
    pub fn phaser_animations(&self) -> Text {
        let animation = |group: &Group| {
            let frames: Value =
                self.frame_names(group).map(|name| json!({ "key": self.stem(), "frame": name })).collect();
            let repeat = if group.repeats { -1 } else { 0 };
            json!({ "key": group.name, "type": "frame", "frameRate": self.fps(), "repeat": repeat, "frames": frames })
        };
        let animations: Value = self.survey.groups.iter().map(animation).collect();
        (
            self.page_name(0, "anims.json"),
            format!("{}\n", json!({ "anims": animations, "globalTimeScale": 1 })),
        )
    }
}
