//! Every command settles its options in the same way.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use serde_json::Value;

use crate::support::images::decode;
use crate::support::{Sandbox, repo, seeded};

type Layer = Vec<(&'static str, &'static str)>;

fn any_layer() -> impl Strategy<Value = Layer> {
    let values: [(&str, &[&str]); 10] = [
        ("size", &["8", "12x9", "128"]),
        ("fps", &["5", "12.5", "60"]),
        ("format", &["png", "gif", "apng", "sheet", "lottie", "rgba"]),
        ("preset", &["discord-emoji", "slack-emoji"]),
        ("at", &["0.2", "9"]),
        ("from", &["0.1"]),
        ("to", &["0.4"]),
        ("speed", &["2"]),
        ("max-bytes", &["300", "900"]),
        ("page-size", &["40"]),
    ];
    subsequence(values.to_vec(), 0..4).prop_flat_map(|options| {
        Vec::from_iter(
            options.into_iter().map(|(name, values)| select(values).prop_map(move |value| (name, value))),
        )
    })
}

/// The size, rate and number of frames in the files themselves, as far as their format keeps them.
fn measure(sandbox: &Sandbox, told: &Value) -> [Option<String>; 3] {
    let out = told["out"].as_str().unwrap();
    let size = |width: &Value, height: &Value| Some(format!("{width}x{height}"));
    match told["format"].as_str().unwrap() {
        "png" => {
            let settings = &sandbox.json(&format!("{out}/botctl-manifest.json"))["settings"];
            let (width, height) = decode(&sandbox.read(&format!("{out}/frame_00000.png"))).dimensions();
            [
                Some(format!("{width}x{height}")),
                settings["fps"].as_str().map(Into::into),
                Some((sandbox.files(out).len() - 1).to_string()),
            ]
        }
        "sheet" => {
            let atlas = sandbox.json(&out.replace(".png", ".json"));
            let frames = atlas["frames"].as_object().unwrap();
            let first = &frames.values().next().unwrap()["sourceSize"];
            [
                size(&first["w"], &first["h"]),
                atlas["meta"]["fps"].as_f64().map(|fps| fps.to_string()),
                Some(frames.len().to_string()),
            ]
        }
        "lottie" => {
            let lottie = sandbox.json(out);
            [
                size(&lottie["w"], &lottie["h"]),
                Some(lottie["fr"].to_string()),
                lottie["op"].as_f64().map(|frames| frames.ceil().to_string()),
            ]
        }
        "rgba" => {
            let pixels: usize = told["size"]
                .as_str()
                .unwrap()
                .split('x')
                .map(|side| side.parse::<usize>().unwrap())
                .product();
            [None, None, Some((sandbox.read(out).len() as f64 / (4 * pixels) as f64).to_string())]
        }
        // Equal frames are merged, so these are counted by the summary.
        _ => {
            let (width, height) = decode(&sandbox.read(out)).dimensions();
            [Some(format!("{width}x{height}")), None, None]
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]
    #[test]
    fn info_tells_what_render_does(flags in any_layer(), target in any_layer(), output in any_layer()) {
        let table = |layer: &Layer| String::from_iter(layer.iter().map(|(name, value)| format!("{name} = '{value}'\n")));
        let sandbox = Sandbox::with(&[
            ("m.toml", &format!("block = {{ state = 'sleep', duration = 0.6 }}\n[output]\n{}", table(&output))),
            ("s.toml", &format!("[[target]]\nfile = 'm.toml'\nout = 'a/'\n{}", table(&target))),
        ]);
        let flags = String::from_iter(flags.iter().map(|(name, value)| format!(" --{name} {value}")));
        let source = if target.is_empty() { "m.toml" } else { "s.toml" };
        let [info, render] = ["info --json", "render"].map(|command| sandbox.command(&format!("{command} {source} -o d/{flags}")).output().unwrap());
        prop_assert_eq!(info.status.code(), render.status.code());
        if render.status.success() {
            let told: Value = serde_json::from_slice(&info.stdout).unwrap();
            let told = told.get("outputs").map_or(&told, |outputs| &outputs[0]);
            for (key, found) in ["size", "fps", "frames"].into_iter().zip(measure(&sandbox, told)) {
                prop_assert!(found.as_ref().is_none_or(|found| *found == told[key].to_string().replace('"', "")), "{key}: {found:?} {told}");
            }
            let said = String::from_utf8(render.stderr).unwrap();
            prop_assert!(told["frames"] == 1 || said.contains(&format!(": {} frames", told["frames"])), "{said} {told}");
            prop_assert!(!said.contains(" fps with ") || said.contains(&format!("at {} fps", told["fps"].as_str().unwrap())), "{said} {told}");
        }
    }
}

#[test]
fn a_montages_preset_holds_for_every_command() {
    let sandbox =
        Sandbox::with(&[("m.toml", "output = { preset = 'discord-emoji', size = 64 }\nblock.duration = 1")]);
    let info: Value = serde_json::from_slice(&sandbox.stdout("info m.toml --json")).unwrap();
    assert_eq!([&info["size"], &info["fps"], &info["format"]], ["128x128", "25", "gif"]);
    assert_eq!(sandbox.sample("m.toml").len(), 25);
    assert_eq!(decode(&sandbox.stdout("still m.toml -o -")).width(), 128);
    sandbox.write("m.toml", "output.preset = 'discord-sticker'\nblock.duration = 9");
    sandbox.refuses("info m.toml", &["may last 5s"]);
}

#[test]
fn a_flags_times_beat_a_targets_rate() {
    let sandbox = Sandbox::with(&[("s.toml", "target = { out = 'f/', fps = 10, size = 8 }")]);
    sandbox.run("render s.toml --at 1,2 -o d/");
    assert_eq!(sandbox.files("d/f").len(), 3);
}

#[test]
fn a_comma_splits_only_where_a_list_can_be_meant() {
    let saved = r#"[{"name": "Hi, you", "blocks": [{"state": "wink"}]}, {"name": "b", "blocks": [{"state": "egg"}]}, {"name": "c", "blocks": [{"state": "egg"}]}]"#;
    let sandbox = Sandbox::with(&[
        ("Acme,Inc/m.toml", "color = 'red'"),
        ("b.toml", "color = 'blue'"),
        ("s.json", saved),
    ]);
    sandbox.write("Inter[opsz,wght].otf", std::fs::read(repo("assets/Inter-Medium.otf")).unwrap());
    sandbox.run("still --font Inter[opsz,wght].otf --skin Acme,Inc/m.toml --size 8 -o one/a.png");
    sandbox.run("still --skin Acme,Inc/m.toml --skin b.toml,mint --size 8 -o many/{skin}.png");
    assert_eq!(sandbox.files("many"), ["b.png", "m.png", "mint.png"]);
    sandbox.command("still s.json -o one/b.png --cycle").arg("Hi, you").assert().success();
    sandbox.run("still s.json --cycle b,c --size 8 -o many/{cycle}.svg");
    sandbox.refuses("still --skin Acme,Ltd/m.toml", &["cannot read Acme,Ltd/m.toml"]);
    sandbox.refuses("still --skin mint,ocean -o a.png", &["`skin` has 2 values"]);
    sandbox.refuses("render --fps 24,30 -o f/", &["`fps` has 2 values"]);
}

#[test]
fn a_long_list_of_tables_is_never_taken_in_part() {
    let clips = format!("clips = [{}]\n[[block]]", "{ a = 1 },".repeat(20_000));
    Sandbox::with(&[("m.toml", &clips)]).refuses("info m.toml", &["not of tables"]);
}
