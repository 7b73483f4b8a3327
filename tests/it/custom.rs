//! Shapes and expressions of the user's own.

use botctl::Time;
use predicates::str::contains;
use serde_json::Value;

use crate::continuity::assert_continuous;
use crate::eyes::{assert_eyes_fit, faces};
use crate::loops::{assert_seamless, looped};
use crate::support::{Sandbox, animate, ids, repo};

fn outline(sandbox: &Sandbox, flags: &str) -> Vec<f64> {
    let frame: Value = serde_json::from_slice(
        &sandbox.run(&format!("sample --state idle --at 0 {flags}")).stderr("").get_output().stdout,
    )
    .unwrap();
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

#[test]
fn one_drawing_gives_one_body_whichever_program_saved_it() {
    let sandbox = Sandbox::new();
    let plain = outline(&sandbox, "--shape @/tests/shapes/plain.svg");
    assert!(crate::continuity::step(&plain, &outline(&sandbox, "")) > 10.0);
    for program in ["figma", "inkscape", "illustrator", "icon-set"] {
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
fn backgrounds_go_and_a_rectangular_body_stays() {
    let (ball, body) = ("<circle cx='50' cy='50' r='20'/>", "x='10' y='20' width='80' height='60'");
    let page = |attributes: &str| format!("<rect width='100' height='100' {attributes}/>");
    let cases = [
        (format!("{}{}{ball}", page("fill='#222'"), page("rx='8' fill='red'")), ball.into()),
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
fn a_backgrounds_border_goes_with_it_and_a_doubtful_one_gets_a_warning() {
    let sample = |behind: &str| {
        let drawing = svg(&format!("{behind}<path d='M50 20L80 80H20z'/>"));
        Sandbox::with(&[("s.svg", &drawing)]).run("sample --shape s.svg --at 1")
    };
    let expected = sample("").stderr("").get_output().stdout.clone();
    let frame = "x='.5' y='.5' width='99' height='99'";
    let bordered = format!("<rect {frame} fill='#fff'/><rect {frame} fill='none' stroke='#000'/>");
    let traced = "<path fill='#fff' fill-rule='evenodd' d='M0 0H100V100H0zM50 20L80 80H20z'/>";
    for background in [&bordered, traced] {
        sample(background).stderr("").stdout(expected.clone());
    }
    sample(&format!("<rect {frame} rx='22' fill='#fff'/>")).stderr(contains("if that is a background"));
    let head =
        "<rect x='2' y='2' width='96' height='96' rx='10' fill='none' stroke='#000' stroke-width='4'/>";
    sample(&format!("<rect {frame} fill='#fff'/>{head}")).stderr(contains("if that is a background"));
    sample(&format!("<circle cx='50' cy='50' r='5'/>{head}")).stderr(contains("if that is a background"));
    let face = svg(&format!("{bordered}<circle cx='30' cy='40' r='8'/><circle cx='70' cy='40' r='8'/>"));
    Sandbox::with(&[("s.svg", &face)])
        .run("still --shape s.svg")
        .stderr(contains("the body is the rectangle"));
    sample("<circle cx='50' cy='50' r='50' fill='#fff'/>").stderr("");
}

#[test]
fn a_shape_that_is_none_is_refused() {
    let drawings = [
        (svg(""), "nothing is painted"),
        (svg("<path d='M0 50H100' stroke='red' stroke-width='.1'/>"), "no area"),
        ("GIF89a".into(), "not SVG"),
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
