//! Captions: their layout, their size and where they and the avatar stand.

use image::{RgbaImage, imageops};
use predicates::str::contains;
use serde_json::json;

use crate::support::images::{assert_alike, decode, difference, resvg};
use crate::support::{Sandbox, browser, repo};

fn captioned(caption: &str) -> Sandbox {
    Sandbox::with(&[(
        "m.toml",
        &format!("block = [{{ duration = 1 }}, {{ duration = 1, caption = {} }}]", json!(caption)),
    )])
}

#[test]
fn a_caption_is_drawn_as_typed() {
    let draw = |caption: &str, format: &str| {
        captioned(caption).stdout(&format!("still m.toml --at 1.5 --background white --format {format} -o -"))
    };
    let typed = "a<b> & \"c\" 'd' é ñ &amp;";
    let svg = String::from_utf8(draw(typed, "svg")).unwrap();
    let document = usvg::roxmltree::Document::parse(&svg).unwrap();
    assert_eq!(document.descendants().find_map(|node| node.attribute("aria-label")), Some(typed));
    assert_alike(&resvg(svg.as_bytes()), &decode(&draw(typed, "png")), typed);
    // One closed outline for each stroke, dot and counter; the plate has one more.
    let outlines = |caption| String::from_utf8(draw(caption, "svg")).unwrap().matches('z').count();
    let plain = outlines("e");
    assert_eq!(
        ["é", "e\u{301}", "e<", "e<l>", "e\""].map(|caption| outlines(caption) - plain),
        [1, 1, 1, 3, 2]
    );
    assert!(draw("&amp;", "png") != draw("&", "png"));
}

#[test]
fn a_missing_glyph_or_a_wrong_font_is_named() {
    let sandbox = captioned("Hello 世");
    sandbox.refuses("render m.toml -o f/", &["has a glyph for `世` (U+4E16)", "--font"]);
    sandbox.refuses("still m.toml --font m.toml", &["not a TrueType or OpenType font"]);
    let sandbox = captioned("Hello");
    assert!(
        sandbox.stdout("still m.toml --at 1.5 -o -")
            == sandbox.stdout("still m.toml --at 1.5 --font @/assets/Inter-Medium.otf -o -")
    );
}

/// The first and last row of each stretch of rows that has ink, on white.
fn bands(picture: &RgbaImage) -> Vec<[u32; 2]> {
    let mut bands = Vec::<[u32; 2]>::new();
    for y in (0..picture.height()).filter(|&y| (0..picture.width()).any(|x| picture[(x, y)][1] < 200)) {
        match bands.last_mut() {
            Some([_, last]) if *last + 1 == y => *last = y,
            _ => bands.push([y, y]),
        }
    }
    bands
}

/// The first and last column with ink in these rows.
fn extent(picture: &RgbaImage, [top, bottom]: [u32; 2]) -> [u32; 2] {
    let mut columns = (0..picture.width()).filter(|&x| (top..=bottom).any(|y| picture[(x, y)][1] < 200));
    [columns.next().unwrap(), columns.next_back().unwrap()]
}

#[test]
fn the_band_is_reserved_throughout_and_holds_any_caption() {
    for caption in ["Hi", "Two\nlines", &"many small words ".repeat(29), &"W".repeat(480), &"a\n".repeat(200)]
    {
        let frames = captioned(caption).sequence("m.toml --at 0.5,1.5 --size 600 --background white");
        let (alone, with_text) = (bands(&frames[0]), bands(&frames[1]));
        let [avatar] = alone[..] else { panic!("the band is not free: {caption}") };
        assert!(avatar[1] < 420 && with_text[0][1].abs_diff(avatar[1]) < 5, "{caption}");
        for &line in &with_text[1..] {
            let [left, right] = extent(&frames[1], line);
            assert!(line[0] > avatar[1] + 40 && line[1] < 596 && left > 10 && right < 590, "{caption}");
        }
        assert!(with_text.len() > 1 || caption.len() == 400, "{caption}");
    }
}

#[test]
fn captions_keep_one_size_and_break_evenly_and_clear_a_phones_controls() {
    let long = "HHH ".repeat(25);
    let montage =
        format!("block = [{{ duration = 1, caption = 'HHH' }}, {{ duration = 1, caption = '{long}' }}]");
    for (size, floor) in [("540x960", 768), ("960x540", 540), ("540", 540)] {
        let sandbox = Sandbox::with(&[("m.toml", &montage)]);
        let frames = sandbox.sequence(&format!("m.toml --at 0.5,1.5 --size {size} --background white"));
        let (short, long) = (bands(&frames[0])[1], &bands(&frames[1])[1..]);
        assert!(
            long.len() > 1 && long.iter().all(|line| (line[1] - line[0]).abs_diff(short[1] - short[0]) <= 1)
        );
        assert!(long.iter().all(|line| line[1] < floor), "{size}");
        let width = |picture, line| extent(picture, line)[1] - extent(picture, line)[0];
        let widths = Vec::from_iter(long.iter().map(|&line| width(&frames[1], line)));
        let spread = widths.iter().max().unwrap() - widths.iter().min().unwrap();
        assert!(spread < width(&frames[0], short) * 3 / 2, "{size}: {widths:?}");
    }
}

#[test]
fn a_captions_size_and_colour_can_be_chosen() {
    let sandbox = captioned("H");
    let draw = |options: &str| {
        decode(
            &sandbox.stdout(&format!("still m.toml --at 1.5 --size 500 --background white {options} -o -")),
        )
    };
    // Inter's capitals are 0.727 em high.
    for (size, height) in [("40", 29), ("80px", 58), ("4%", 15)] {
        let [top, bottom] = bands(&draw(&format!("--caption-size {size}")))[1];
        assert!((bottom + 1 - top).abs_diff(height) <= 1, "{size}");
    }
    assert!(draw("--caption-color #d00000").pixels().any(|pixel| pixel.0 == [0xd0, 0, 0, 255]));
    let pale = draw("--caption-color #fffff0");
    assert!(
        bands(&pale).len() == 2 && pale.pixels().any(|pixel| pixel.0 == [255, 255, 0xf0, 255]),
        "it gets a dark plate"
    );
    sandbox.run("still m.toml --caption-size 900 -o a.png").stderr(contains("does not fit"));
}

#[test]
fn the_avatar_stands_where_it_is_placed_and_stays_whole() {
    let sandbox = Sandbox::new();
    let places =
        ["top-left", "top", "top-right", "left", "center", "right", "bottom-left", "bottom", "bottom-right"];
    for (size, view) in [([320, 180], "stage"), ([180, 320], "fit"), ([200, 200], "400")] {
        for (index, place) in (0..).zip(places) {
            let arguments = format!(
                "still --size {}x{} --view {view} --place {place} --background white -o -",
                size[0], size[1]
            );
            let picture = decode(&sandbox.run(&arguments).stderr("").get_output().stdout);
            let rows = bands(&picture)[0];
            for (axis, ([first, last], wanted)) in
                [(extent(&picture, rows), index % 3), (rows, index / 3)].into_iter().enumerate()
            {
                let share = f64::from(first + last) / f64::from(2 * size[axis]);
                assert_eq!(u32::from(share > 0.4) + u32::from(share > 0.6), wanted, "{arguments}: {share}");
                assert!(first > 0 && last + 1 < size[axis], "{arguments}");
            }
        }
    }
}

const FONTS: &str = "/usr/share/fonts";
const CJK: &str = "opentype/noto/NotoSansCJK-Regular.ttc";

/// Each line, cut out.
fn lines(picture: &RgbaImage, top: u32) -> Vec<RgbaImage> {
    let mut rows = Vec::<[u32; 2]>::new();
    for band in bands(picture).into_iter().filter(|band| band[0] >= top) {
        match rows.last_mut() {
            // Dots and accents belong to the line under them.
            Some(line) if band[1] - line[0] < 54 => line[1] = band[1],
            _ => rows.push(band),
        }
    }
    let cut = |rows: [u32; 2]| {
        let [left, right] = extent(picture, rows);
        imageops::crop_imm(picture, left, rows[0], right + 1 - left, rows[1] + 1 - rows[0]).to_image()
    };
    rows.into_iter().map(cut).collect()
}

/// The largest mean error in any stretch of any line that is two letters wide.
fn mismatch(ours: &[RgbaImage], theirs: &[RgbaImage]) -> f64 {
    let of_line = |(a, b): (&RgbaImage, &RgbaImage)| {
        let cells = a.width().div_ceil(32) * 8;
        let [small_a, small_b] =
            [a, b].map(|line| imageops::resize(line, cells, 8, imageops::FilterType::Triangle));
        let part = |x| [&small_a, &small_b].map(|line| imageops::crop_imm(line, x, 0, 8, 8).to_image());
        let errors = (0..cells).step_by(8).map(|x| difference(&part(x)[0], &part(x)[1]).0);
        if a.width().abs_diff(b.width()) > 3 { f64::MAX } else { errors.fold(0.0, f64::max) }
    };
    if ours.len() == theirs.len() {
        ours.iter().zip(theirs).map(of_line).fold(0.0, f64::max)
    } else {
        f64::MAX
    }
}

#[test]
#[ignore = "needs Chromium and Debian's fonts"]
fn captions_have_chromiums_order_forms_and_line_breaks() {
    let latin_arabic = "افتح Slack الآن، ثم أرسل الرسالة إلى الفريق قبل الساعة 10 صباحا.";
    // The last of each is a way to get it wrong, which the comparison must notice.
    let cases = [
        ("פתח את Slack עכשיו.", "truetype/dejavu/DejaVuSans.ttf", "DejaVu Sans", "unicode-bidi:normal"),
        (
            "Hello किताब",
            "truetype/freefont/FreeSerif.ttf",
            "FreeSerif",
            "font-family:Noto Sans Devanagari,FreeSerif",
        ),
        (
            "あいうえおかきくけこさしすせそたちつてと。なにぬねのはひふへほ、まみむめも",
            CJK,
            "Noto Sans CJK JP",
            "text-wrap:wrap",
        ),
        ("あいうえおかきくけこさし。すせそたちつてとなにぬ", CJK, "Noto Sans CJK JP", "line-break:anywhere"),
        (
            "שלום, עולם.",
            "truetype/noto/NotoSansHebrew-Regular.ttf",
            "Noto Sans Hebrew",
            "unicode-bidi:normal",
        ),
        ("直接打开门", &format!("{CJK}#SC"), "Noto Sans CJK SC", "font-family:Noto Sans CJK JP"),
        (
            "אני אוהב את New York City Subway System Map מאוד מאוד",
            "truetype/dejavu/DejaVuSans.ttf",
            "DejaVu Sans",
            "unicode-bidi:normal",
        ),
        (latin_arabic, "truetype/dejavu/DejaVuSans.ttf", "DejaVu Sans", "unicode-bidi:normal"),
        (
            "A well-known tool, which writes one file or many more.",
            "truetype/dejavu/DejaVuSans.ttf",
            "DejaVu Sans",
            "text-wrap:wrap",
        ),
    ];
    for (caption, file, family, fault) in cases {
        let sandbox = captioned(caption);
        let options =
            format!("--at 1.5 --size 900 --caption-size 48 --background white --font {FONTS}/{file}");
        let ours = decode(&sandbox.stdout(&format!("still m.toml {options} -o -")));
        let ours = lines(&ours, bands(&ours)[0][1] + 1);
        let in_chromium = |more: &str| {
            let inter = repo("assets/Inter-Medium.otf");
            let style = format!(
                "@font-face{{font-family:Built;src:url('file://{}')}} html{{background:#fff}} p{{margin:20px;width:807px;\
                 font:48px/100px '{family}',Built;color:#0a0a0c;text-align:center;text-wrap:balance;unicode-bidi:plaintext;{more}}}",
                inter.display()
            );
            sandbox.write(
                "page.html",
                format!("<!doctype html><meta charset=utf-8><style>{style}</style><p>{caption}"),
            );
            lines(
                &browser::screenshot(
                    &sandbox,
                    "page.html",
                    [900, 400],
                    &["--disable-lcd-text", "--font-render-hinting=none"],
                ),
                0,
            )
        };
        let (right, wrong) = (mismatch(&ours, &in_chromium("")), mismatch(&ours, &in_chromium(fault)));
        println!("{caption}: {right:.1} against {:.1}", wrong.min(999.0));
        assert!(right < 20.0 && wrong > 20.0, "{caption}: {right:.1e} against {wrong:.1e}");
    }
}

#[test]
#[ignore = "needs Debian's fonts"]
fn a_face_that_was_not_picked_is_named_and_colour_emoji_are_explained() {
    let sandbox = captioned("直接");
    sandbox
        .run(&format!("still m.toml --font {FONTS}/{CJK} -o a.png"))
        .stderr(contains("the first is used: Noto Sans CJK JP"));
    sandbox.refuses(
        &format!("still m.toml --font {FONTS}/{CJK}#XY"),
        &["no face named `XY`", "Noto Sans CJK TC"],
    );
    sandbox.refuses(
        &format!("still m.toml --font {FONTS}/truetype/noto/NotoColorEmoji.ttf"),
        &["only pictures", "one colour"],
    );
    let fonts = format!("--font {FONTS}/truetype/noto/NotoSansHebrew-Regular.ttf --font {FONTS}/{CJK}#KR");
    captioned("שלום 直接 Hi").run(&format!("still m.toml --at 1.5 {fonts} -q -o a.png")).stderr("");
}

#[test]
fn a_web_font_is_named_as_one() {
    let sandbox = captioned("👋");
    sandbox.write("a.woff2", "wOF2....");
    sandbox.refuses("still m.toml --font a.woff2", &["WOFF2", ".ttf"]);
    sandbox.refuses("still m.toml", &["U+1F44B", "for emoji"]);
}
