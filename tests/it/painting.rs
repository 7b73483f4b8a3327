//! What the pictures look like.

use std::process::Command;

use botctl::{Animation, Montage, Paper, Rgb, Settings, Size, State};
use image::RgbaImage;

use crate::support::images::{assert_alike, decode, difference, resvg};
use crate::support::{Sandbox, browser, ms};

/// Fades, translucent rings, the badge, and eyes that slide off the edge.
const MOMENTS: &str =
    "1,2.45,3.5,5.05,8.45,9.6,10.9,11.5,13.1,15.05,20.85,21.7,22.5,22.9,23.1,23.3,24,25.8,26.6,29.4,30.5";
const LOOKS: [&str; 6] = [
    "--skin aurora",
    "--skin plum --paper transparent --rings body",
    "--skin default",
    "--skin ocean --background #101014",
    "--skin stencil",
    "--paper transparent --color red",
];

fn draw_moments(sandbox: &Sandbox, look: &str) -> Vec<(String, RgbaImage)> {
    sandbox.run(&format!("render {look} --at {MOMENTS} --size 256 --format png,svg -o {{format}}/"));
    let name = |format, index| format!("{format}/frame_{index:05}.{format}");
    (0..MOMENTS.split(',').count())
        .map(|index| (name("svg", index), decode(&sandbox.read(&name("png", index)))))
        .collect()
}

#[test]
fn resvg_draws_our_svg_as_our_png() {
    let sandbox = Sandbox::new();
    for look in LOOKS {
        for (svg, png) in draw_moments(&sandbox, look) {
            let (mean, far_off) = difference(&resvg(&sandbox.read(&svg)), &png);
            // Anti-aliasing alone gives 0.44 on six rings.
            assert!(mean < 0.5 && far_off == 0.0, "{look} {svg}: {mean} {far_off}");
        }
    }
}

#[test]
#[ignore = "needs rsvg-convert"]
fn librsvg_draws_our_svg_as_our_png() {
    let sandbox = Sandbox::new();
    for look in LOOKS {
        for (svg, png) in draw_moments(&sandbox, look) {
            let drawn = Command::new("rsvg-convert").arg(sandbox.path(&svg)).output().unwrap();
            assert_alike(&decode(&drawn.stdout), &png, &format!("{look} {svg}"));
        }
    }
}

#[test]
#[ignore = "needs Chromium"]
fn chromium_draws_our_svgs_as_our_pngs_when_inlined_together() {
    let sandbox = Sandbox::new();
    for look in LOOKS {
        let moments = draw_moments(&sandbox, look);
        let cells: Vec<_> = moments.iter().map(|(svg, _)| sandbox.text(svg)).collect();
        sandbox.write("page.html", browser::grid_page(&cells, 7, 256));
        let page = browser::screenshot(&sandbox, "page.html", [7 * 256, 3 * 256], &[]);
        for (index, (svg, png)) in moments.iter().enumerate() {
            assert_alike(&browser::grid_cell(&page, index, 256), png, &format!("{look} {svg}"));
        }
    }
}

/// The same picture as our PNG and as resvg's drawing of our SVG.
fn both_ways(arguments: &str) -> [RgbaImage; 2] {
    let draw = |format| Sandbox::new().stdout(&format!("still {arguments} --format {format} -o -"));
    [decode(&draw("png")), resvg(&draw("svg"))]
}

#[test]
fn shapes_that_leave_a_picture_of_any_width_are_cut_as_resvg_cuts_them() {
    for size in ["65", "66x80", "67x300", "255x70", "256x66", "257", "1030x90"] {
        for look in
            ["--view 30", "--view 70 --skin aurora", "--view 110 --paper transparent --background #20408080"]
        {
            let arguments = format!("--state orbit --at 1.3 --size {size} {look}");
            let draw = |format| {
                let sandbox = Sandbox::new();
                sandbox.command(&format!("still {arguments} -o a.{format}")).assert().success();
                sandbox.read(&format!("a.{format}"))
            };
            let (mean, far_off) = difference(&resvg(&draw("svg")), &decode(&draw("png")));
            assert!(mean < 2.0 && far_off == 0.0, "{arguments}: {mean} {far_off}");
        }
    }
}

#[test]
fn rings_that_cross_in_an_icons_pixel_keep_their_shares_of_it() {
    for (side, time) in [(16, 500), (32, 1200), (64, 2900)] {
        let [icon, large] =
            [side, 16 * side].map(|side| decode(&orbit(Paper::Transparent, side).picture(ms(time)).to_png()));
        let seen = |pixel: &image::Rgba<u8>| f64::from(pixel[1]) * f64::from(pixel[3]) / 255.0;
        for (x, y, pixel) in icon.enumerate_pixels() {
            let mean =
                (0..256).map(|at| seen(large.get_pixel(16 * x + at % 16, 16 * y + at / 16))).sum::<f64>()
                    / 256.0;
            assert!((seen(pixel) - mean).abs() <= 12.0, "{side} px, at {x}, {y}: {} for {mean}", seen(pixel));
        }
    }
}

#[test]
fn a_long_strip_has_the_edges_of_an_icon() {
    let draw = |size| {
        decode(&Sandbox::new().stdout(&format!("still --state orbit --size {size} --format png -o -")))
    };
    let middle = image::imageops::crop_imm(&draw("8192x32"), 4080, 0, 32, 32).to_image();
    let (mean, _) = difference(&middle, &draw("32"));
    assert!(mean < 0.05, "{mean}");
}

#[test]
fn a_body_on_its_own_colour_has_no_rim() {
    for (color, paper, level) in [("black", "white", 0), ("white", "black", 255)] {
        for state in ["idle", "egg", "notify"] {
            let arguments =
                format!("--state {state} --color {color} --background {color} --paper {paper} --size 316");
            let outline = Sandbox::new().sample(&format!("--state {state} --at 1"))[0]["outline"].clone();
            for picture in both_ways(&format!("{arguments} --at 1")) {
                // The lower half, away from the badge.
                for point in &outline.as_array().unwrap()[..32] {
                    let [x, y] = [0, 1].map(|axis| (point[axis].as_f64().unwrap() + 158.0) as u32);
                    assert_eq!(
                        picture.get_pixel(x, y).0,
                        [level, level, level, 255],
                        "{arguments} at {x}, {y}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_transparent_edge_has_the_bodys_colour() {
    for picture in both_ways("--state idle --color #c03020 --paper white") {
        let edge: Vec<_> = picture.pixels().filter(|pixel| (48..255).contains(&pixel[3])).collect();
        assert!(edge.len() > 500);
        assert!(edge.iter().all(|pixel| pixel[0].abs_diff(0xc0) <= 6 && pixel[2].abs_diff(0x20) <= 6));
    }
}

#[test]
fn the_notch_is_a_true_gap() {
    for picture in both_ways("--state notify --size 316") {
        assert_eq!(
            [picture.get_pixel(158 + 61, 158 - 56)[3], picture.get_pixel(158 + 55, 158 - 50)[3]],
            [0, 255]
        );
    }
}

fn orbit(paper: Paper, side: u32) -> Animation {
    let mut settings = Settings::default();
    (settings.paper, settings.size) = (Some(paper), Size::new(side, side));
    Animation::new(Montage::of_state(State::Orbit, ms(4000)), &settings).unwrap()
}

#[test]
fn a_true_hole_shows_exactly_what_paper_would_cover() {
    let marker = Rgb::hex(0xff00ff);
    let (papered, holed) = (orbit(Paper::Color(marker), 256), orbit(Paper::Transparent, 256));
    let mut eye_pixels = 0;
    for time in (400..3400).step_by(100).map(ms) {
        let papered = decode(&papered.picture(time).to_png());
        let holes = decode(&holed.picture(time).to_png());
        for (_, hole) in
            papered.pixels().zip(holes.pixels()).filter(|(paper, _)| paper.0 == [255, 0, 255, 255])
        {
            assert_eq!(hole[3], 0, "at {time}");
            eye_pixels += 1;
        }
    }
    assert!(eye_pixels > 5000);
}

#[test]
fn a_translucent_ring_has_no_seam_where_it_turns_behind() {
    const SCALE: f64 = 2.0;
    let animation = orbit(Paper::Transparent, 316 * SCALE as u32);
    let mut seams = 0;
    for time in [2750, 2850, 3000, 3200].map(ms) {
        let ring = animation.frame(time).arcs[2];
        let pictures = [decode(&animation.picture(time).to_png()), resvg(animation.svg(time).as_bytes())];
        let (sin, cos) = ring.tilt.to_radians().sin_cos();
        if !(15.0..ring.sweep - 15.0).contains(&(180.0 - ring.start).rem_euclid(360.0)) {
            continue;
        }
        for degrees in (1720..1880).map(|tenths| f64::from(tenths) / 10.0) {
            let (x, y) =
                (ring.radii[0] * degrees.to_radians().cos(), ring.radii[1] * degrees.to_radians().sin());
            let at = [ring.center.x + x * cos - y * sin, ring.center.y + x * sin + y * cos];
            let [column, row] = at.map(|units| ((units + 158.0) * SCALE) as u32);
            let errors = pictures
                .each_ref()
                .map(|picture| (f64::from(picture.get_pixel(column, row)[3]) - 255.0 * ring.opacity).abs());
            assert!(errors[0] <= 2.0 && errors[1] <= 12.0, "{errors:?} at {time}, {degrees}°");
        }
        seams += 1;
    }
    assert!(seams >= 2);
}

#[test]
fn default_colours_stand_out() {
    let colors = |arguments: &str| {
        let frame = &Sandbox::new().sample(&format!("--at 0 {arguments}"))[0];
        format!("{} {}", frame["color"].as_str().unwrap(), frame["paper"].as_str().unwrap())
    };
    assert_eq!(colors(""), "#0a0a0c #f9f9f9");
    assert_eq!(colors("--background #ffeecc"), "#0a0a0c #ffeecc");
    assert_eq!(colors("--background #111111"), "#f9f9f9 #111111");
    assert_eq!(colors("--background #111111 --color ink"), "#0a0a0c #f9f9f9");
    assert_eq!(colors("--color cream"), "#f1efe9 #0a0a0c");
    assert_eq!(colors("--color cream --paper white"), "#f1efe9 #ffffff");
}

#[test]
fn a_png_holds_the_pixels_exactly_at_any_size_and_background() {
    let sizes = [(1, 1), (3, 900), (64, 64), (65, 65), (700, 700), (1920, 200), (300, 2000)];
    for (size, background) in sizes
        .into_iter()
        .flat_map(|size| [[0; 4], [9, 200, 77, 255], [9, 200, 77, 90]].map(|color| (size, color)))
    {
        let mut settings = Settings::default();
        (settings.size, settings.background) = (Size::new(size.0, size.1), Some(botctl::Rgba(background)));
        let animation = Animation::new(Montage::default_cycle(), &settings).unwrap();
        for picture in [1000, 16_000, 24_000, 29_700].map(|time| animation.picture(ms(time))) {
            let png = picture.to_png();
            assert!(*decode(&png) == picture.to_rgba(), "{size:?} {background:?}");
            // Decoders tend to skip the stream's checksum; this does not.
            let stream = &png[png.windows(4).position(|kind| kind == b"IDAT").unwrap() + 4..];
            let mut rows = vec![0; (size.0 as usize * 4 + 1) * size.1 as usize];
            assert_eq!(
                zlib_rs::decompress_slice(&mut rows, stream, Default::default()).1,
                zlib_rs::ReturnCode::Ok
            );
        }
    }
}
