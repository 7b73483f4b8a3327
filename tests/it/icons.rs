//! Boards and favicons.

use image::imageops::crop_imm;
use predicates::str::contains;

use crate::support::images::{assert_alike, decode, resvg};
use crate::support::{Sandbox, browser, ids};

#[test]
fn a_board_has_each_state_at_its_poster_time_with_its_label() {
    let sandbox = Sandbox::new();
    sandbox.run("board --skin ocean --size 200 --format png,svg -o b.{format}");
    let board = decode(&sandbox.read("b.png"));
    assert_eq!(board.dimensions(), (1400, 480));
    for (index, state) in (0..14).zip(ids("states")) {
        let still = decode(&sandbox.stdout(&format!("still --skin ocean --size 200 --state {state} -o -")));
        let (x, y) = (index % 7 * 200, index / 7 * 240);
        assert_alike(&crop_imm(&board, x, y, 200, 200).to_image(), &still, &state);
        assert!(
            crop_imm(&board, x, y + 200, 200, 40).to_image().pixels().any(|pixel| pixel[3] == 255),
            "{state}"
        );
        assert!(sandbox.text("b.svg").contains(&format!("aria-label=\"{state}\"")));
    }
    assert_alike(&resvg(&sandbox.read("b.svg")), &board, "the board");
    sandbox.refuses("board shapes --size 4000 -o big.png", &["8192 px"]);
}

#[test]
fn the_default_favicon_is_small_and_has_the_measured_eyes_as_holes() {
    let sandbox = Sandbox::new();
    sandbox.run("favicon").stdout("favicon.svg\n");
    let svg = sandbox.text("favicon.svg");
    assert!(svg.len() < 1200 && svg.contains("prefers-color-scheme:dark") && svg.contains("viewBox=\"-108 "));
    let matrices = svg.split("matrix(").skip(1).map(|rest| {
        let numbers = rest.split(')').next().unwrap().split(' ');
        numbers.map(|number| format!("{:.2}", number.parse::<f64>().unwrap())).collect::<Vec<_>>().join(" ")
    });
    assert_eq!(
        matrices.collect::<Vec<_>>(),
        ["0.87 -0.33 0.45 0.84 21.42 -43.32", "0.64 -0.06 0.45 0.84 62.98 -53.90"]
    );
    assert_eq!(resvg(svg.as_bytes()).get_pixel(307, 153)[3], 0);
}

#[test]
fn the_icon_set_is_what_each_platform_asks_for() {
    let sandbox = Sandbox::new();
    sandbox.run("favicon --shape triangle --state notify -o site/").stdout(contains("<link").count(4));
    assert_eq!(sandbox.files("site").len(), 7);
    let ico = sandbox.read("site/favicon.ico");
    assert_eq!([ico[4], ico[6], ico[22], ico[38]], [3, 16, 32, 48]);
    assert_eq!(decode(&ico).width(), 48);
    for icon in sandbox.json("site/site.webmanifest")["icons"].as_array().unwrap() {
        let (width, height) =
            decode(&sandbox.read(&format!("site/{}", icon["src"].as_str().unwrap()))).dimensions();
        assert_eq!(icon["sizes"], format!("{width}x{height}"));
    }
    let apple = decode(&sandbox.read("site/apple-touch-icon.png"));
    assert!(apple.width() == 180 && apple.pixels().all(|pixel| pixel[3] == 255));
    let maskable = decode(&sandbox.read("site/icon-maskable-512.png"));
    let mut cropped = maskable
        .enumerate_pixels()
        .filter(|(x, y, _)| (f64::from(*x) - 255.5).hypot(f64::from(*y) - 255.5) > 204.5);
    assert!(cropped.all(|(_, _, pixel)| pixel.0 == [0xf9, 0xf9, 0xf9, 255]));
}

#[test]
fn a_sites_own_web_manifest_is_kept() {
    let sandbox = Sandbox::with(&[("site/site.webmanifest", "{\"name\": \"Mine\"}")]);
    sandbox.run("favicon -o site/").stderr(contains("left as it is"));
    assert_eq!(sandbox.json("site/site.webmanifest")["name"], "Mine");
}

#[test]
#[ignore = "needs Chromium"]
fn favicons_stand_out_on_light_and_dark_tabs() {
    let sandbox = Sandbox::new();
    let skins = ["default", "ocean", "ghost", "stencil"];
    sandbox.run(&format!("favicon --skin {} -o {{skin}}/", skins.join(",")));
    for (scheme, tab) in [("light", 0xff), ("dark", 0x3c)] {
        let style = format!("color-scheme:{scheme};background:rgb({tab} {tab} {tab})");
        let cell =
            |skin, file| format!("<img src='{skin}/favicon.{file}' width=32 height=32 style='{style}'>");
        let cells: Vec<_> = skins.iter().flat_map(|skin| [cell(skin, "svg"), cell(skin, "ico")]).collect();
        sandbox.write("page.html", browser::grid_page(&cells, 8, 32));
        let page = browser::screenshot(&sandbox, "page.html", [8 * 32, 32], &[]);
        for (index, cell) in cells.iter().enumerate() {
            let icon = browser::grid_cell(&page, index, 32);
            // Across the middle, the body or its rim must show on both sides.
            let shows = |x: u32| icon.get_pixel(x, 18).0[..3].iter().any(|level| level.abs_diff(tab) > 70);
            assert!((0..12).any(shows) && (20..32).any(shows), "{cell}");
        }
    }
}

#[test]
fn the_set_can_be_installed_and_its_links_hold_in_a_subfolder() {
    let sandbox = Sandbox::new();
    sandbox
        .run("favicon -o web/public/")
        .stdout(contains("href=\"favicon.svg\""))
        .stderr(contains("in web/public"));
    sandbox.run("favicon -o web/public/img/é/").stdout(contains("href=\"img/%C3%A9/").count(4));
    let manifest = sandbox.json("web/public/site.webmanifest");
    assert!(["name", "start_url", "display"].iter().all(|key| manifest[key].is_string()));
}

#[test]
fn a_favicon_heeds_its_paper_and_its_size_or_says_why_not() {
    let sandbox = Sandbox::new();
    assert_eq!(
        resvg(&sandbox.stdout("favicon --paper #ff0000 -o -")).get_pixel(307, 153).0,
        [255, 0, 0, 255]
    );
    sandbox.run("favicon --paper #ffffff");
    assert!(sandbox.text("favicon.svg").contains("[fill=\"#ffffff\"]{fill:#0a0a0c}"));
    sandbox.run("favicon --size 64 -o a.ico");
    assert_eq!(decode(&sandbox.read("a.ico")).width(), 64);
    sandbox.refuses("favicon --size 300 -o b.ico", &["at most 256"]);
    sandbox.run("favicon --size 64 -o set/").stderr(contains("only that of favicon.svg"));
}
