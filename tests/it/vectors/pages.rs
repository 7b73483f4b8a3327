//! SVGs after what web pages do to them: minifying, and inlining twice.

use std::process::Command;

use image::{Rgba, RgbaImage};

use super::{SIDE, assert_all_alike, cases, paused_in_chromium};
use crate::support::images::{assert_alike, decode, resvg};
use crate::support::{Sandbox, browser, repo};

/// Minifies every SVG in a folder, in place and with SVGO's defaults.
fn svgo(sandbox: &Sandbox, folder: &str) {
    let mut svgo = Command::new(repo("tests/browser/node_modules/.bin/svgo"));
    assert!(
        svgo.args(["--quiet", "--folder", folder]).current_dir(sandbox.path("")).status().unwrap().success()
    );
}

fn screenshots(sandbox: &Sandbox, cells: &[String], script: &str) -> Vec<RgbaImage> {
    let page = browser::grid_page(cells, 4, SIDE);
    sandbox.write("page.html", format!("{page}<script>onload = () => {{ {script} }}</script>"));
    let page =
        browser::screenshot(sandbox, "page.html", [4 * SIDE, cells.len().div_ceil(4) as u32 * SIDE], &[]);
    (0..cells.len()).map(|index| browser::grid_cell(&page, index, SIDE)).collect()
}

#[test]
#[ignore = "needs Chromium and `npm ci` in tests/browser"]
fn an_animation_plays_the_same_after_svgo() {
    for (sandbox, times, stills) in cases() {
        svgo(&sandbox, ".");
        assert_all_alike(paused_in_chromium(&sandbox, &times), &times, &stills);
    }
}

#[test]
#[ignore = "needs Chromium and `npm ci` in tests/browser"]
fn stills_look_the_same_after_svgo() {
    for skin in ["default", "stencil"] {
        let sandbox = Sandbox::new();
        let times = "1,2.45,3.5,8.45,11.5,21.7,22.9,23.1,23.3,24,25.8,29.4";
        let options = format!("--skin {skin} --at {times} --size {SIDE}");
        sandbox.run(&format!("render {options} --format svg -o svg/"));
        svgo(&sandbox, "svg");
        let files = sandbox.files("svg").into_iter().filter(|name| name.ends_with(".svg"));
        let cells: Vec<_> = files.map(|name| format!("<img src=svg/{name}>")).collect();
        for (index, (shot, png)) in
            screenshots(&sandbox, &cells, "").iter().zip(sandbox.sequence(&options)).enumerate()
        {
            assert_alike(shot, &png, &format!("{skin} {index}"));
        }
    }
}

/// The share of pixels that are much lighter or darker, on white.
fn share_changed(a: &RgbaImage, b: &RgbaImage) -> f64 {
    let ink = |&Rgba([red, green, blue, alpha]): &Rgba<u8>| {
        f64::from(255 - u8::min(red, green).min(blue)) * f64::from(alpha) / 255.0
    };
    let changed = a.pixels().zip(b.pixels()).filter(|(a, b)| (ink(a) - ink(b)).abs() > 96.0);
    changed.count() as f64 / f64::from(a.width() * a.height())
}

/// Options, and the share of pixels that may change: the gap round the badge closes, and rings turn plain.
const INLINED: [(&str, f64); 8] = [
    ("--state idle", 0.0002),
    ("--state egg --skin stencil", 0.0002),
    ("--state wink --paper transparent --color black", 0.0002),
    ("--state notify", 0.005),
    ("--state notify --paper transparent --color black", 0.005),
    ("--state thinking", 0.0002),
    ("--state comet", 0.005),
    ("--state orbit", 0.005),
];

#[test]
#[ignore = "needs Chromium"]
fn an_inlined_svg_keeps_its_shape_when_its_first_copy_is_hidden() {
    let sandbox = Sandbox::new();
    let pause =
        "document.querySelectorAll('svg').forEach((svg) => (svg.pauseAnimations(), svg.setCurrentTime(1)))";
    for command in ["still --at 1 --format svg", "render --no-loop --format animated-svg"] {
        let draw = |command: &str, options: &str| {
            sandbox.stdout(&format!("{command} {options} --size {SIDE} --background white -o -"))
        };
        let cells = INLINED.map(|(options, _)| {
            let svg = String::from_utf8(draw(command, options)).unwrap();
            format!("<div hidden>{svg}</div>{svg}")
        });
        for (shot, (options, allowed)) in screenshots(&sandbox, &cells, pause).iter().zip(INLINED) {
            let png = decode(&draw("still --at 1 --format png", options));
            let lost = share_changed(shot, &png);
            assert!(lost <= allowed, "{command} {options}: {lost}");
        }
    }
}

/// Without its masks, which is how a second copy is drawn when the first is hidden.
#[test]
fn a_still_and_a_favicon_keep_their_body_and_eyes_without_masks() {
    let sandbox = Sandbox::new();
    for command in ["favicon", "still --format svg --state notify", "still --format svg --paper transparent"]
    {
        let svg = String::from_utf8(sandbox.stdout(&format!("{command} -o -"))).unwrap();
        // Firefox would keep only a quarter of what a lost mask is on.
        assert_eq!(svg.matches(" mask=").count(), svg.matches("mask-clip:no-clip").count());
        let [whole, bare] =
            [svg.clone(), svg.replace(" mask=", " data-mask=")].map(|svg| resvg(svg.as_bytes()));
        assert!(share_changed(&whole, &bare) <= 0.005, "{command}");
    }
}
