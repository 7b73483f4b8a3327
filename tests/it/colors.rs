//! No colour is lost on another, unless one person chose both.

use predicates::str::contains;

use crate::support::images::decode;
use crate::support::{Sandbox, ids};

const INK: &str = "#0a0a0c";
const OFF_WHITE: &str = "#f9f9f9";

/// The body's and the eyes'.
fn colors(sandbox: &Sandbox, arguments: &str) -> [String; 2] {
    let frame = sandbox.sample(&format!("{arguments} --at 1")).remove(0);
    ["color", "paper"].map(|key| frame[key].as_str().unwrap().into())
}

pub fn contrast(a: &str, b: &str) -> f64 {
    let luminance = |hex: &str| {
        let level = |at: usize| f64::from(u8::from_str_radix(&hex[at..at + 2], 16).unwrap()) / 255.0;
        let linear = |at| {
            if level(at) <= 0.04045 { level(at) / 12.92 } else { ((level(at) + 0.055) / 1.055).powf(2.4) }
        };
        0.2126 * linear(1) + 0.7152 * linear(3) + 0.0722 * linear(5) + 0.05
    };
    (luminance(a) / luminance(b)).max(luminance(b) / luminance(a))
}

#[test]
fn every_skin_shows_its_body_and_eyes_whatever_one_flag_changes() {
    let sandbox = Sandbox::new();
    for skin in ids("skins") {
        for color in ["#000000", "#ffffff", "#313338", "#3b93f0", "#3ecf8e"] {
            for flag in ["background", "color", "paper"] {
                let [body, paper] = colors(&sandbox, &format!("--skin {skin} --{flag} {color}"));
                let what = format!("{skin} --{flag} {color}: {body} {paper}");
                assert!(paper == "transparent" || contrast(&body, &paper) >= 1.5, "{what}");
                assert!(
                    match flag {
                        "color" => body == color,
                        "paper" => paper == color,
                        _ => contrast(&body, color) >= 1.5,
                    },
                    "{what}"
                );
            }
        }
    }
    let frame = sandbox.sample("--skin stencil --background black --state notify --at 1").remove(0);
    assert_eq!(frame["badge"]["color"], OFF_WHITE);
}

#[test]
fn the_default_body_is_light_on_a_dark_grey_and_for_such_a_matte() {
    let sandbox = Sandbox::new();
    assert_eq!(colors(&sandbox, "--background #313338"), [OFF_WHITE, "#313338"]);
    let gif = decode(&sandbox.stdout("render --state idle --size 32 --matte #313338 --format gif -o -"));
    assert_eq!(gif.get_pixel(14, 20).0, [0xf9, 0xf9, 0xf9, 255]);
}

#[test]
fn colours_that_were_chosen_together_are_kept() {
    let sandbox = Sandbox::with(&[
        ("own.toml", "skin = { color = 'ink', paper = 'black' }\noutput.background = 'black'\n[[block]]"),
        ("ghost.toml", "skin = 'ghost'\nblock.color = 'ink'"),
    ]);
    assert_eq!(colors(&sandbox, "--color ink --paper ink --background ink"), [INK, INK]);
    assert_eq!(colors(&sandbox, "own.toml"), [INK, "#000000"]);
    assert_eq!(colors(&sandbox, "own.toml --background #111111"), [OFF_WHITE, "#000000"]);
    assert_eq!(colors(&sandbox, "ghost.toml"), [INK, OFF_WHITE]);
    assert_eq!(colors(&sandbox, "ghost.toml --paper ink"), [OFF_WHITE, INK]);
    assert_eq!(colors(&sandbox, "--background #000000f0")[0], OFF_WHITE);
    assert_eq!(
        decode(&sandbox.stdout("still own.toml --color ink -o -")).get_pixel(0, 0).0,
        [0xf9, 0xf9, 0xf9, 255]
    );
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_pale_avatar_is_not_put_on_white_in_an_mp4() {
    let sandbox = Sandbox::new();
    sandbox.run("render --state idle --duration 0.1 --skin ghost --size 32 -o a.mp4");
    let pixels = crate::video::tool(&sandbox, "ffmpeg -i a.mp4 -f rawvideo -pix_fmt gray -");
    assert!(pixels[0] < 30 && pixels[20 * 32 + 14] > 220);
}

#[test]
fn a_hexadecimal_number_is_the_colour_of_its_digits() {
    let clip = "sample = [{ time = 0, values.color = 0x0a0a0c }, { time = 1, values.color = 0x0A_0A_0C }]";
    let sandbox = Sandbox::with(&[
        ("skin.toml", "color = 0x0a0a0c\npaper = 0x00ff00\nseed = 0x10"),
        ("block.toml", "block.color = 0x0a0a0c"),
        ("clip.toml", clip),
        ("suite.toml", "target = { command = 'still', color = 0x0a0a0c, out = '{color}.svg' }"),
    ]);
    assert_eq!(colors(&sandbox, "--skin skin.toml"), [INK, "#00ff00"]);
    for arguments in ["block.toml", "clip.toml", "--color 0x0A0A0C"] {
        assert_eq!(colors(&sandbox, arguments)[0], INK, "{arguments}");
    }
    sandbox.run("render suite.toml -o d/");
    assert!(sandbox.text("d/0x0a0a0c.svg").contains(INK));
    sandbox.run("info skin.toml").stdout(contains("seed 16"));
    sandbox.refuses("still --color 0xff0a0a0c", &["ambiguous"]);
}
