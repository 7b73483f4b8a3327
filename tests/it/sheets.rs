//! Sprite sheets and their atlases.

use std::collections::BTreeMap;

use image::RgbaImage;
use image::imageops::{crop_imm, replace};
use serde_json::{Value, json};

use crate::support::images::{decode, difference};
use crate::support::{Sandbox, browser};

const STATES: [&str; 3] = ["idle", "thinking", "orbit"];
const OPTIONS: &str = "--size 80 --fps 10 --skin ocean";

/// Every frame in the sandbox's atlases, put back on its canvas. It checks the padding on the way.
fn cut_out(sandbox: &Sandbox, folder: &str) -> BTreeMap<String, RgbaImage> {
    let mut frames = BTreeMap::new();
    for name in sandbox.files(folder).iter().filter(|name| name.ends_with(".json") && !name.contains("anims"))
    {
        let atlas = sandbox.json(&format!("{folder}/{name}"));
        let pages = atlas["textures"].as_array().cloned().unwrap_or(vec![atlas.clone()]);
        for page in pages {
            let file = page["image"].as_str().or(page["meta"]["image"].as_str()).unwrap();
            let image = decode(&sandbox.read(&format!("{folder}/{file}")));
            let entries: Vec<(String, Value)> = match &page["frames"] {
                Value::Array(list) => list
                    .iter()
                    .map(|entry| (entry["filename"].as_str().unwrap().into(), entry.clone()))
                    .collect(),
                hash => hash.as_object().unwrap().clone().into_iter().collect(),
            };
            for (name, entry) in entries {
                let field = |group: &str, key: &str| entry[group][key].as_u64().unwrap() as u32;
                let [x, y, width, height] = ["x", "y", "w", "h"].map(|key| field("frame", key));
                let (cell, padded) = (
                    crop_imm(&image, x, y, width, height).to_image(),
                    crop_imm(&image, x - 2, y - 2, width + 4, height + 4).to_image(),
                );
                let ink = |image: &RgbaImage| image.pixels().filter(|pixel| pixel[3] > 0).count();
                assert!(
                    padded.dimensions() == (width + 4, height + 4) && ink(&padded) == ink(&cell),
                    "{name}"
                );
                let mut cell = cell;
                cell.pixels_mut().filter(|pixel| pixel[3] == 0).for_each(|pixel| pixel.0 = [0; 4]);
                let mut canvas = RgbaImage::new(field("sourceSize", "w"), field("sourceSize", "h"));
                replace(
                    &mut canvas,
                    &cell,
                    field("spriteSourceSize", "x").into(),
                    field("spriteSourceSize", "y").into(),
                );
                assert!(frames.insert(name, canvas).is_none());
            }
        }
    }
    frames
}

fn sequences(sandbox: &Sandbox) -> [Vec<RgbaImage>; 3] {
    STATES.map(|state| sandbox.sequence(&format!("{OPTIONS} --state {state} --loop")))
}

#[test]
fn every_cell_equals_the_sequences_frame() {
    let sandbox = Sandbox::new();
    let sequences = sequences(&sandbox);
    let layouts = [
        "",
        "--grid",
        "--columns 5",
        "--page-size 500",
        "--atlas phaser",
        "--atlas phaser --page-size 200",
        "--atlas css --page-size 300",
    ];
    for (index, layout) in layouts.iter().enumerate() {
        sandbox.run(&format!(
            "render {OPTIONS} --state {} --format sheet {layout} -o {index}/bot.png",
            STATES.join(",")
        ));
        let frames = cut_out(&sandbox, &index.to_string());
        assert_eq!(frames.len(), 24 + 30 + 34, "{layout}");
        for (state, sequence) in STATES.iter().zip(&sequences) {
            for (number, expected) in sequence.iter().enumerate() {
                assert!(
                    frames[&format!("bot/{state}/{number:04}")] == *expected,
                    "{layout}: {state} {number}"
                );
            }
        }
    }
    assert_eq!(decode(&sandbox.read("2/bot.png")).width(), 5 * 82 + 2);
    assert_eq!(sandbox.json("3/bot.json")["meta"]["related_multi_packs"], json!(["bot-1.json"]));
    assert!(sandbox.json("3/bot-1.json")["meta"]["related_multi_packs"].is_null());
}

#[test]
fn equal_frames_share_a_cell_except_in_a_grid() {
    let sandbox = Sandbox::new();
    for (layout, shares) in [("", true), ("--grid", false)] {
        sandbox.run(&format!("render --state idle --at 1,1 --format sheet {layout} -o a.png"));
        let frames = &sandbox.json("a.json")["frames"];
        assert_eq!(frames["a/idle/0000"]["frame"] == frames["a/idle/0001"]["frame"], shares);
        assert_eq!(frames["a/idle/0000"]["trimmed"], shares);
    }
}

#[test]
fn each_label_is_an_animation_and_stays_text() {
    let montage = r#"block = [{ duration = 1 }, { color = "red", duration = 1 }, { label = 'a"}</style>', duration = 1 },
        { state = "idle", duration = 1 }, { label = "idle-2", duration = 1 }]"#;
    let sandbox = Sandbox::with(&[("m.toml", montage)]);
    sandbox.run("render m.toml --fps 2 --size 8 --atlas css -o 1(x).png");
    let animations = sandbox.json("1(x).json")["animations"].as_object().unwrap().clone();
    let counts: Vec<_> =
        animations.iter().map(|(name, frames)| (name.as_str(), frames.as_array().unwrap().len())).collect();
    assert_eq!(counts, [("idle", 4), ("a\"}</style>", 2), ("idle-3", 2), ("idle-2", 2)]);
    let css = sandbox.text("1(x).css");
    assert!(
        css.starts_with(r".\31 \28 x\29 ") && css.contains("url(1%28x%29.png)") && !css.contains(['"', '<'])
    );
}

#[test]
fn an_animation_too_large_for_pixi_is_refused_with_what_would_fit() {
    let sandbox = Sandbox::new();
    let render = "render --state orbit --format sheet --page-size 1024 -o a.png";
    sandbox.refuses(render, &["one page", "`orbit`"]);
    let message = String::from_utf8(sandbox.command(render).output().unwrap().stderr).unwrap();
    let ways: Vec<_> = message.split("would fit with ").nth(1).unwrap().trim().split(" or ").collect();
    assert_eq!(ways.len(), 3);
    ways.iter().for_each(|way| drop(sandbox.run(&format!("{render} {way}"))));
}

#[track_caller]
fn assert_played(played: &Value, sequences: &[Vec<RgbaImage>; 3]) {
    for (state, sequence) in STATES.iter().zip(sequences) {
        assert_eq!(played[state].as_array().unwrap().len(), sequence.len());
        for (number, expected) in sequence.iter().enumerate() {
            let (mean, far_off) = difference(&browser::picture(&played[state][number]), expected);
            assert!(mean < 0.05 && far_off == 0.0, "{state} {number}: {mean}");
        }
    }
}

#[test]
#[ignore = "needs Chromium and `npm ci` in tests/browser"]
fn pixi_and_phaser_play_atlases_of_one_page_and_of_several() {
    for page_size in [4096, 500] {
        let sandbox = Sandbox::new();
        let sequences = sequences(&sandbox);
        sandbox.run(&format!(
            "render {OPTIONS} --state {} --atlas pixi,phaser --page-size {page_size} -o {{atlas}}.png",
            STATES.join(",")
        ));
        let pages = |stem| {
            sandbox.files(".").iter().filter(|name| name.starts_with(stem) && name.ends_with(".png")).count()
        };
        assert_eq!([pages("pixi") > 1, pages("phaser") > 1], [page_size == 500; 2]);
        assert_played(
            &browser::call(&sandbox, "playPixi", &json!({ "atlas": "/pixi.json", "size": 80 })),
            &sequences,
        );
        let arguments = json!({ "stem": "phaser", "size": 80, "pages": pages("phaser") });
        assert_played(&browser::call(&sandbox, "playPhaser", &arguments), &sequences);
    }
}

#[test]
#[ignore = "needs Chromium and `npm ci` in tests/browser"]
fn phasers_aseprite_loader_plays_each_tag() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("render {OPTIONS} --state {} --atlas aseprite -o aseprite.png", STATES.join(",")));
    let arguments = json!({ "stem": "aseprite", "size": 80, "pages": 1 });
    assert_played(&browser::call(&sandbox, "playPhaser", &arguments), &sequences(&sandbox));
}

#[test]
fn an_aseprite_grid_has_a_row_and_a_tag_for_each_animation() {
    let sandbox = Sandbox::new();
    let render =
        "render --state wink,thinking,success --size 16 --fps 3 --atlas aseprite --grid --padding 5 -o a.png";
    sandbox.run(render);
    let atlas = sandbox.json("a.json");
    assert_eq!(
        atlas["meta"]["frameTags"],
        json!([
            { "name": "wink", "from": 0, "to": 4, "direction": "forward" },
            { "name": "thinking", "from": 5, "to": 13, "direction": "forward" },
            { "name": "success", "from": 14, "to": 19, "direction": "forward", "repeat": "1" },
        ])
    );
    let field = |frame: usize, path: &str| {
        atlas["frames"][frame.to_string()].pointer(path).unwrap().as_u64().unwrap()
    };
    assert_eq!(
        [0, 1, 5, 14].map(|frame| ["/frame/x", "/frame/y"].map(|path| field(frame, path))),
        [[5, 5], [26, 5], [5, 26], [5, 47]]
    );
    assert_eq!(
        [0..5, 5..14].map(|frames| frames.map(|frame| field(frame, "/duration")).sum::<u64>()),
        [1600, 3000]
    );

    let render = "render --state idle,orbit --size 64 --atlas aseprite --grid --page-size 512 -o b.png";
    sandbox.refuses(render, &["one page"]);
    let message = String::from_utf8(sandbox.command(render).output().unwrap().stderr).unwrap();
    for way in message.split("would fit with ").nth(1).unwrap().trim().split(" or ") {
        let (option, _) = way.split_once(' ').unwrap();
        let kept = render.replace("--size 64", if option == "--size" { "" } else { "--size 64" });
        sandbox.run(&format!(
            "{} {way}",
            kept.replace("--atlas aseprite", if option == "--atlas" { "" } else { "--atlas aseprite" })
        ));
    }
}

#[test]
fn a_transparent_pixel_has_the_colour_of_a_visible_neighbour() {
    let sandbox = Sandbox::new();
    sandbox
        .run("render --state orbit,notify,thinking --skin sunny --size 64 --fps 4 --format sheet -o a.png");
    let page = decode(&sandbox.read("a.png"));
    for (x, y, pixel) in page.enumerate_pixels().filter(|(.., pixel)| pixel[3] == 0) {
        let around = (0..9).filter_map(|at| {
            page.get_pixel_checked((x + at % 3).checked_sub(1)?, (y + at / 3).checked_sub(1)?)
        });
        let seen = Vec::from_iter(around.filter(|other| other[3] > 0).map(|other| &other.0[..3]));
        assert!(if seen.is_empty() { pixel.0 == [0; 4] } else { seen.contains(&&pixel.0[..3]) }, "{x} {y}");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn the_stylesheet_plays_across_pages_in_a_plain_page() {
    let sandbox = Sandbox::new();
    let sequences = sequences(&sandbox);
    sandbox.run(&format!(
        "render {OPTIONS} --state {} --atlas css --page-size 300 -o bot.png",
        STATES.join(",")
    ));
    let (mut cells, mut expected) = (Vec::new(), Vec::new());
    for (state, sequence) in STATES.iter().zip(&sequences) {
        for (number, frame) in sequence.iter().enumerate() {
            // Paused in the middle of the frame, on the second time round.
            let delay = (sequence.len() + number) * 100 + 50;
            cells.push(format!("<i class=bot-{state} style='animation-delay:-{delay}ms;animation-play-state:paused;image-rendering:pixelated'></i>"));
            expected.push(frame);
        }
    }
    sandbox.write("page.html", browser::grid_page(&cells, 11, 80) + "<link rel=stylesheet href=bot.css>");
    let page = browser::screenshot(&sandbox, "page.html", [11 * 80, 8 * 80], &[]);
    for (index, frame) in expected.into_iter().enumerate() {
        assert!(difference(&browser::grid_cell(&page, index, 80), frame).0 < 0.05, "{}", cells[index]);
    }
}

#[test]
fn a_sheet_does_not_replace_a_namesake_that_is_no_atlas() {
    Sandbox::with(&[("package.json", "{}")])
        .refuses("render --format sheet -o package.png", &["changed since: package.json"]);
}

#[test]
fn a_montages_own_settings_make_a_sheet_for_render_and_check_alike() {
    for output in ["format = 'sheet'", "atlas = 'css'"] {
        let sandbox = Sandbox::with(&[
            ("m.toml", &format!("output = {{ {output}, size = 16 }}\n[[block]]")),
            ("package.json", "{}"),
        ]);
        sandbox.run("render m.toml -o s.png");
        sandbox.run("check m.toml --golden s.png");
        sandbox.refuses("check m.toml --golden package.png --update", &["changed since: package.json"]);
    }
}

#[test]
fn labels_that_differ_only_in_a_space_get_classes_of_their_own() {
    let sandbox = Sandbox::with(&[(
        "m.toml",
        "block = [{ label = 'a b' }, { label = 'a-b', duration = 1 }, { label = 'c d', duration = 1 }]",
    )]);
    sandbox.run("render m.toml --fps 1 --size 8 --atlas css -o s.png");
    let css = sandbox.text("s.css");
    assert_eq!(
        Vec::from_iter(css.lines().filter(|line| line.starts_with('.'))),
        [".s {", ".s-a-b-2 {", ".s-a-b {", ".s-c-d {"]
    );
}

#[test]
fn a_stylesheet_grows_in_step_with_its_frames() {
    let sandbox = Sandbox::new();
    let [short, long] = [10, 40].map(|seconds| {
        sandbox.run(&format!(
            "render --state idle --duration {seconds} --size 8 --page-size 32 --atlas css -o s.png"
        ));
        sandbox.read("s.css").len()
    });
    assert!(long < 5 * short, "{short} {long}");
}
