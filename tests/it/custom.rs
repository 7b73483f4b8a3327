//! Shapes and expressions of the user's own.

use botctl::Time;
use predicates::str::contains;
use serde_json::Value;

use crate::continuity::assert_continuous;
use crate::eyes::{assert_eyes_fit, faces};
use crate::loops::{assert_seamless, looped};
use crate::support::{Sandbox, animate, ids, repo};

const BACKGROUND: &str = "left out as a background";
const TRIANGLE: &str = "d='M50 8 92 88H8Z'";

fn outline(sandbox: &Sandbox, flags: &str) -> Vec<f64> {
    let (outline, warnings) = outline_and_warnings(sandbox, flags);
    assert_eq!(warnings, "", "{flags}");
    outline
}

fn outline_and_warnings(sandbox: &Sandbox, flags: &str) -> (Vec<f64>, String) {
    let output = sandbox.run(&format!("sample --state idle --at 0 {flags}")).get_output().clone();
    (points(&serde_json::from_slice(&output.stdout).unwrap()), String::from_utf8(output.stderr).unwrap())
}

fn points(frame: &Value) -> Vec<f64> {
    frame["outline"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|point| [0, 1].map(|axis| point[axis].as_f64().unwrap()))
        .collect()
}

#[track_caller]
fn assert_same_body(a: &[f64], b: &[f64], what: &str) {
    let gap = crate::continuity::step(a, b);
    assert!(gap < 1.0, "{what}: {gap} units apart");
}

fn svg(content: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100'>{content}</svg>")
}

fn drawn(content: &str) -> (Vec<f64>, String) {
    outline_and_warnings(&Sandbox::with(&[("s.svg", &svg(content))]), "--shape s.svg")
}

#[track_caller]
fn assert_drawn_as(content: &str, meant: &str) {
    let (body, warnings) = drawn(content);
    assert_eq!(warnings, "", "{content}");
    assert_same_body(&body, &drawn(meant).0, content);
}

fn case(name: &str) -> Vec<f64> {
    outline(&Sandbox::new(), &format!("--shape @/tests/shapes/{name}.svg"))
}

/// The shortest radius as a share of the longest.
fn waist(outline: &[f64]) -> f64 {
    let radii = || outline.chunks(2).map(|p| (p[0] * p[0] + p[1] * p[1]).sqrt());
    radii().fold(f64::MAX, f64::min) / radii().fold(0.0, f64::max)
}

#[test]
fn one_drawing_gives_one_body_whichever_program_saved_it() {
    let sandbox = Sandbox::new();
    let plain = outline(&sandbox, "--shape @/tests/shapes/plain.svg");
    assert!(crate::continuity::step(&plain, &outline(&sandbox, "")) > 10.0);
    let (figma, warnings) = outline_and_warnings(&sandbox, "--shape @/tests/shapes/figma.svg");
    assert_same_body(&figma, &plain, "figma");
    assert!(warnings.contains(BACKGROUND));
    for program in ["inkscape", "illustrator", "icon-set"] {
        assert_same_body(
            &outline(&sandbox, &format!("--shape @/tests/shapes/{program}.svg")),
            &plain,
            program,
        );
    }
    let text = std::fs::read_to_string(repo("tests/shapes/inkscape.svg")).unwrap();
    sandbox.write(
        "utf16.svg",
        format!("\u{feff}\r\n{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    assert_same_body(&outline(&sandbox, "--shape utf16.svg"), &plain, "UTF-16");
    sandbox.write("inline.svg", "<svg viewBox='0 0 9 9'><circle cx='4' cy='4' r='3'/></svg>");
    assert_same_body(&outline(&sandbox, "--shape inline.svg"), &outline(&sandbox, ""), "no namespace");
}

#[test]
fn what_is_hidden_goes_and_a_rectangular_body_stays() {
    let (ball, body) = ("<circle cx='50' cy='50' r='20'/>", "x='10' y='20' width='80' height='60'");
    let page = |attributes: &str| format!("<rect width='100' height='100' {attributes}/>");
    let cases = [
        (format!("{ball}{}", page("fill-opacity='.01'")), ball.into()),
        (
            format!("<mask id='m'>{}<g fill='white'>{ball}</g></mask>{}", page(""), page("mask='url(#m)'")),
            ball.into(),
        ),
        (format!("<g fill='none' style='stroke:red;stroke:color(display-p3 1 0 0)'>{ball}</g>"), ball.into()),
        (format!("<g fill='none' stroke='var(--c, #000)'>{ball}</g>"), ball.into()),
        (
            format!("<rect {body} fill='none' stroke='red' stroke-width='.2'/>{ball}"),
            format!("<rect {body}/>"),
        ),
        (format!("<rect {body}/><g fill='white'>{ball}</g>"), format!("<rect {body}/>")),
    ];
    for (drawing, meant) in cases {
        let sandbox = Sandbox::with(&[("a.svg", &svg(&drawing)), ("b.svg", &svg(&meant))]);
        assert_same_body(&outline(&sandbox, "--shape a.svg"), &outline(&sandbox, "--shape b.svg"), &drawing);
    }
}

#[test]
fn every_form_is_centred_and_weighs_as_the_ball_does() {
    let sandbox = Sandbox::with(&[
        ("c.svg", &svg("<circle cx='70' cy='20' r='9'/>")),
        ("r.svg", &svg("<rect width='100' height='100'/>")),
    ]);
    let body = |shape: &str| {
        sandbox.write("s.toml", format!("shape = {shape}"));
        outline(&sandbox, "--skin s.toml")
    };
    for round in [
        "{ svg = 'c.svg' }",
        "{ superellipse = 2 }",
        "{ sides = 7, rounding = 1 }",
        &format!("{{ radii = {:?} }}", [37; 64]),
    ] {
        assert_same_body(&body(round), &body("'circle'"), round);
    }
    for square in ["{ polygon = [[500, 500], [500, 900], [900, 900], [900, 500]] }", "'r.svg'"] {
        assert_same_body(&body(square), &body("{ sides = 4, rounding = 0, rotation = 45 }"), square);
    }
}

fn custom_skins() -> Vec<String> {
    let star =
        (0..10).map(|i| (if i % 2 == 0 { 1.0 } else { 0.382 }, f64::from(i) * std::f64::consts::PI / 5.0));
    let star: Vec<_> = star.map(|(radius, angle)| [radius * angle.sin(), -radius * angle.cos()]).collect();
    let shapes = [
        format!("polygon = {star:?}"),
        "polygon = [[0, 0], [3, 0], [3, 1], [0, 1]]".into(),
        "sides = 3, rounding = 0".into(),
        "superellipse = 0.8".into(),
    ];
    shapes
        .map(|shape| format!("skin.shape = {{ {shape} }}"))
        .into_iter()
        .chain(ids("skins").iter().map(|id| format!("skin = '{id}'")))
        .collect()
}

#[test]
fn custom_shapes_keep_both_eyes_inside_and_apart() {
    for skin in custom_skins() {
        for face in faces().iter().chain([&"state = 'idle'".to_owned()]) {
            let montage = format!("{skin}\nblock = {{ {face}, duration = 30 }}");
            assert_eyes_fit(&animate(&montage), &montage);
        }
    }
}

#[test]
fn custom_shapes_morph_loop_and_carry_the_badge() {
    for skin in custom_skins() {
        let montage = format!(
            "{skin}\nblock = [{{ state = 'notify', duration = 0.7 }}, {{ shape.superellipse = 5, duration = 0.2 }}, {{ state = 'egg' }}]"
        );
        assert_continuous(&animate(&montage), Time::ZERO, &montage);
        assert_seamless(&looped(&montage), &montage);
        let frame = animate(&montage).frame(Time::from_millis(600));
        let between = (frame.outline[56] + frame.outline[57]) * 0.5;
        assert!((frame.badge.unwrap().center - between).length() < 3.0, "{skin}");
    }
}

#[test]
fn a_custom_expression_is_a_built_in_ones_table() {
    let sandbox = Sandbox::with(&[(
        "s.toml",
        "[expression]\ngaze = [3, 7, 0]\nsplit = '17'\nleft = [0.34, 0.15, 30, 1]",
    )]);
    assert!(
        sandbox.stdout("sample --skin s.toml --fps 1")
            == sandbox.stdout("sample --expression colère --fps 1")
    );
}

#[test]
fn what_a_body_cannot_follow_gets_a_warning() {
    let crescent = svg("<path d='M70 5A46 46 0 1 0 70 95A52 52 0 0 1 70 5z'/>");
    let sandbox = Sandbox::with(&[
        ("moon.svg", &crescent),
        ("word.svg", &svg("<circle cx='50' cy='50' r='9'/><text>a</text>")),
    ]);
    sandbox.run("still --shape moon.svg").stderr(contains("cannot follow"));
    sandbox.run("still --shape word.svg").stderr(contains("convert it to outlines"));
}

#[test]
fn only_a_rectangle_that_covers_the_page_is_a_background() {
    let triangle = format!("<path {TRIANGLE}/>");
    for behind in [
        "<rect width='100%' height='100%' fill='#222'/><path d='M-9-9H200V200H-9z' fill='red'/>",
        "<rect x='.5' y='.5' width='99' height='99' fill='#fff' stroke='#000'/>",
    ] {
        let (body, warnings) = drawn(&format!("{behind}{triangle}"));
        assert_same_body(&body, &drawn(&triangle).0, behind);
        assert!(warnings.contains(BACKGROUND), "{behind}");
    }
    let wide = svg(&format!("<rect width='100' height='100'/>{triangle}"))
        .replace("viewBox", "width='300' height='100' viewBox");
    Sandbox::with(&[("s.svg", &wide)]).run("still --shape s.svg").stderr(contains(BACKGROUND));

    let tile = "<rect width='100' height='100' rx='12' fill='#fff'/>";
    assert_drawn_as(&format!("{tile}{triangle}"), tile);
    assert_same_body(&case("card"), &drawn("<rect width='72' height='52' rx='8'/>").0, "card");
    for head in ["head-eeeeee", "head-f0f0f0"] {
        assert_same_body(&case(head), &case("square"), head);
    }
}

#[test]
fn css_transforms_count() {
    let turned = |transform: &str| format!("<path {TRIANGLE} transform='{transform}'/>");
    let down = turned("rotate(180 50 50)");
    assert_same_body(&case("css-rotate"), &drawn(&down).0, "css-rotate");
    for (style, transform) in [
        ("transform:rotate(.5turn);transform-origin:center", "rotate(180 50 50)"),
        ("rotate:90deg;transform-origin:50% 50%", "rotate(90 50 50)"),
        ("transform:translateY(100%) scaleY(-1)", "rotate(180 50 50)"),
        ("transform:rotateX(180deg);transform-box:fill-box;transform-origin:center", "rotate(180 50 50)"),
        ("scale:50% 1;translate:-25% 0;transform-box:fill-box", "translate(-17) scale(.5 1)"),
        ("--a:10deg;TRANSFORM:skewX(var(--a)) scale(.5) !important", "skewX(10) scale(.5)"),
    ] {
        assert_drawn_as(&format!("<path {TRIANGLE} style='{style}'/>"), &turned(transform));
        assert_drawn_as(&format!("<style>g{{{style}}}</style><g><path {TRIANGLE}/></g>"), &turned(transform));
    }
}

#[test]
fn any_css_colour_paints() {
    let stroked = |paint: &str| format!("<path {TRIANGLE} fill='none' stroke-width='6' stroke='{paint}'/>");
    for name in ["modern-rgb", "lower-currentcolor"] {
        assert_same_body(&case(name), &drawn(&stroked("red")).0, name);
    }
    for paint in [
        "CURRENTCOLOR",
        "hwb(9 0% 0%)",
        "lab(50 9 9)",
        "color-mix(in srgb, red, blue)",
        "url(#no) hsl(9deg 9% 9%)",
    ] {
        assert_drawn_as(&stroked(paint), &stroked("red"));
    }
    for unseen in
        ["rgb(0 0 0 / 0%)", "oklch(.5 .1 9 / 0)", "color(display-p3 1 0 0 / 0)", "NONE", "var(--no, none)"]
    {
        let triangle = format!("<path {TRIANGLE}/>");
        assert_drawn_as(&format!("<circle cx='50' cy='50' r='49' fill='{unseen}'/>{triangle}"), &triangle);
    }
}

#[test]
fn selectors_pick_what_a_browser_picks() {
    let triangle = format!("<path {TRIANGLE}/>");
    assert_same_body(&case("css-root"), &drawn(&triangle).0, "css-root");
    for sheet in [
        ":root > g circle{display:none}",
        "path ~ circle{r:1px}",
        "g > :not(path, .no){opacity:0}",
        "g :nth-child(2n){fill:none} circle:hover{fill:red}",
        "[class^='ri']:last-child{fill:none} g circle{fill:red}",
        ":root{--c:none} /* } */ :is(.ring){fill:var(--c)}",
        ".ring{fill:red!important} .ring{fill:none!important} :where(#c){fill:red!important}",
        "@media screen{#c{fill:none}} @media (prefers-color-scheme: dark){#c{fill:red}}",
    ] {
        let ring = "<circle id='c' class='ring' cx='50' cy='50' r='49'/>";
        assert_drawn_as(&format!("<style>{sheet}</style><g>{triangle}{ring}</g>"), &triangle);
    }
}

#[test]
fn a_style_that_is_not_understood_is_named() {
    for (sheet, named) in [
        ("path{transform:translate(calc(1px + 2%))}", "calc(1px + 2%)"),
        ("path{clip-path:circle(40%)}", "clip-path: circle(40%)"),
        ("path{stroke:var(--brand)}", "var(--brand)"),
        ("path{--a:var(--a);fill:var(--a)}", "var(--a)"),
        ("path{filter:blur(9px)}", "filter"),
        ("svg:has(path){fill:none}", "svg:has(path)"),
        ("@media (min-width:9px){path{fill:none}}", "min-width"),
        ("@import 'more.css';", "more.css"),
    ] {
        let (_, warnings) = drawn(&format!("<style>{sheet}</style><path {TRIANGLE}/>"));
        assert!(warnings.contains(named), "{sheet}: {warnings}");
    }
    assert_eq!(drawn(&format!("<style>a:has(b){{cursor:help}}</style><path {TRIANGLE}/>")).1, "");
}

#[test]
fn styles_that_would_take_too_long_are_refused() {
    let sheet = format!("<style>a {}{{fill:red}}</style>", "g ".repeat(20));
    let drawing = svg(&format!("{sheet}{}{}", "<g>".repeat(90), "</g>".repeat(90)));
    Sandbox::with(&[("s.svg", &drawing)]).refuses("still --shape s.svg", &["20,000,000 steps"]);
}

#[test]
fn declared_encodings_and_svgz_open_and_pictures_are_told_to_be_traced() {
    let zipped = |bytes: &[u8]| {
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        std::io::Write::write_all(&mut encoder, bytes).unwrap();
        encoder.finish().unwrap()
    };
    let (sandbox, triangle) = (Sandbox::new(), drawn(&format!("<path {TRIANGLE}/>")).0);
    assert_same_body(&case("latin1"), &triangle, "latin1");
    sandbox.write("s.svgz", zipped(&std::fs::read(repo("tests/shapes/latin1.svg")).unwrap()));
    assert_same_body(&outline(&sandbox, "--shape s.svgz"), &triangle, "svgz");

    sandbox.write("cut.svgz", &sandbox.read("s.svgz")[..40]);
    sandbox.refuses("still --shape cut.svgz", &["cut.svgz", "damaged"]);
    sandbox.write("large.svgz", zipped(&vec![b' '; 5 << 20]));
    sandbox.refuses("still --shape large.svgz", &["large.svgz", "4 MiB"]);
    sandbox.run("still -o logo.png");
    sandbox.refuses("still --shape logo.png", &["PNG", "traced"]);
    sandbox.write("photo.svg", b"\xff\xd8\xff\xe0");
    sandbox.refuses("still --shape photo.svg", &["JPEG", "traced"]);
    sandbox.write("large.jpg", vec![0; 5 << 20]);
    sandbox.refuses("still --shape large.jpg", &["traced"]);
}

#[test]
fn gaps_in_an_outline_close_and_a_stars_hollows_stay() {
    assert!(waist(&case("open-ring")) > 0.93);
    let lines =
        |path: &str| drawn(&format!("<path d='{path}' fill='none' stroke='red' stroke-width='4'/>")).0;
    assert!(waist(&lines("M40 10H10V90H90V10H60")) > 0.68);
    assert!(waist(&lines("M10 20H90M10 50H90M10 80H90")) > 0.55);
    assert!(waist(&drawn("<path d='M50 2 61 36H97L68 57 79 91 50 70 21 91 32 57 3 36H39z'/>").0) < 0.5);
}

#[test]
fn a_square_has_straight_sides_and_soft_corners() {
    let sandbox = Sandbox::with(&[
        ("polygon.toml", "shape.polygon = [[0, 0], [3, 0], [3, 2], [0, 2]]"),
        ("sides.toml", "shape = { sides = 4, rounding = 0, rotation = 45 }"),
    ]);
    for flags in ["--shape @/tests/shapes/square.svg", "--skin polygon.toml", "--skin sides.toml"] {
        let outline = outline(&sandbox, flags);
        for (axis, middle_of_side) in [(0, 0), (1, 16)] {
            let at = |ray: usize| outline[2 * (ray % 64) + axis];
            let curve = (0..64).flat_map(|ray| (0..20).map(move |step| (ray, f64::from(step) / 20.0))).map(
                |(ray, k)| {
                    let [a, b, c, d] = [0, 1, 2, 3].map(|step| at(ray + step));
                    b + 0.5
                        * k
                        * (c - a + k * (2.0 * a - 5.0 * b + 4.0 * c - d + k * (3.0 * (b - c) + d - a)))
                },
            );
            let bulge = curve.fold(0.0, f64::max) - at(middle_of_side);
            assert!(bulge < 0.1, "{flags}: {bulge} units past the side");
            assert!((at(middle_of_side + 4) - at(middle_of_side)).abs() < 0.2, "{flags}");
        }
    }
}

#[test]
fn any_shape_stays_inside_the_icon_view() {
    let mut radii = [0.2; 64];
    (radii[0], radii[63], radii[31], radii[32]) = (1.0, 1.0, 1.0, 1.0);
    let sandbox = Sandbox::with(&[("spikes.toml", &format!("shape.radii = {radii:?}"))]);
    for flags in ["--skin spikes.toml", "--shape @/tests/shapes/open-ring.svg"] {
        let flags =
            format!("{flags} --state idle --duration 12 --fps 2 --view icon --background transparent");
        for picture in sandbox.sequence(&flags) {
            let is_edge = |at: u32| at == 0 || at == picture.width() - 1;
            let mut pixels = picture.enumerate_pixels();
            assert!(pixels.all(|(x, y, pixel)| pixel[3] == 0 || !is_edge(x) && !is_edge(y)), "{flags}");
        }
    }
}

#[test]
fn a_shape_that_is_none_is_refused() {
    let drawings = [
        (svg(""), "nothing is painted"),
        (svg("<path d='M0 50H100' stroke='red' stroke-width='.1'/>"), "no area"),
        ("GIF89a".into(), "not SVG"),
        ("a logo".into(), "not SVG"),
        (svg(&"<g>".repeat(100_000)), "not SVG"),
    ];
    for (drawing, phrase) in drawings {
        Sandbox::with(&[("s.svg", &drawing)]).refuses("still --shape s.svg", &["s.svg", phrase]);
    }
    let tables = [
        ("sides = 5, superellipse = 3", "exactly one"),
        ("radii = [1, 2]", "64 numbers"),
        ("polygon = [[0, 0], [0, 0], [0, 0]]", "no area"),
        ("superellipse = 3, rotation = 4", "goes with `sides`"),
    ];
    for (table, phrase) in tables {
        Sandbox::with(&[("s.toml", &format!("shape = {{ {table} }}"))])
            .refuses("still --skin s.toml", &["s.toml:1", phrase]);
    }
}

/// Opening a pipe that nobody writes to would never return.
#[cfg(unix)]
#[test]
fn an_svg_shape_reads_no_other_file() {
    let sandbox = Sandbox::new();
    let pipe = sandbox.path("pipe.svg");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let links = format!("<circle cx='50' cy='50' r='40'/><image width='9' height='9' href='{0}'/><use href='{0}#a'/>
        <filter id='f'><feImage href='{0}'/></filter><circle cx='50' cy='50' r='3' filter='url(#f)'/><style>@import '{0}';</style>", pipe.display());
    sandbox.write("s.svg", format!("<!DOCTYPE svg SYSTEM '{}'>{}", pipe.display(), svg(&links)));
    sandbox.command("still --shape s.svg").timeout(std::time::Duration::from_secs(60)).assert().success();
}
