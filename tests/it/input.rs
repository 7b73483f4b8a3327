//! Files as people really write them, and the errors for those that are wrong.

use botctl::{Montage, Time};
use predicates::str::contains;
use serde_json::json;

use crate::support::{Sandbox, ms};

const CLEAN: &str =
    "[skin]\ncolor = \"red\"\nshape = \"cloud\"\n[[block]]\nstate = \"wink\"\nduration = \"1.5s\"\n";

#[test]
fn other_spellings_give_the_same_frames() {
    let sandbox = Sandbox::with(&[("clean.toml", CLEAN)]);
    let expected = sandbox.stdout("sample clean.toml --fps 4");
    let utf16 =
        |order: fn(u16) -> [u8; 2]| format!("\u{feff}{CLEAN}").encode_utf16().flat_map(order).collect();
    let mut variants: Vec<Vec<u8>> =
        vec![format!("\u{feff}{CLEAN}").into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)];
    let respellings = [
        ("\n", "\r\n"),
        ("1.5s", "1,5s"),
        ("1.5s", "1.5\u{a0}S"),
        ("\"1.5s\"", "1.5"),
        ("1.5s", "1500 ms"),
        ("1.5s", "0:01.5"),
        ("wink", " Wink "),
        ("red", "ROUGE"),
        ("red", "#E8483F"),
        ("red", "e8483f"),
        ("cloud", "nuage"),
        ("color", "Colour"),
        ("[[block]]", "[block]"),
    ];
    variants.extend(respellings.map(|(clean, typed)| CLEAN.replace(clean, typed).into()));
    for variant in variants {
        sandbox.write("typed.toml", &variant);
        assert!(
            sandbox.stdout("sample typed.toml --fps 4") == expected,
            "{}",
            String::from_utf8_lossy(&variant)
        );
    }
}

#[test]
fn times_are_read_exactly() {
    let read = |typed: &str| {
        Montage::parse(&format!("block.duration = '{typed}'")).map(|montage| montage.duration())
    };
    let exact = [
        ("0.1", 100),
        ("1m30s", 90_000),
        ("1:02:03", 3_723_000),
        ("2 seconds", 2000),
        ("1e-3", 1),
        ("0,125", 125),
        ("0:01,200", 1200),
        (".5", 500),
        ("0.30000000000000004", 300),
    ];
    for (typed, millis) in exact {
        assert_eq!(read(typed).unwrap(), ms(millis), "{typed}");
    }
    assert_eq!(read("24h").unwrap(), Time::LIMIT);
    for typed in [
        "", "s", "-1", "0", "nan", "inf", "1e999", "1:75", "1s2", "1s1m", "1,2,3", "1 2", "12f", "25h",
        "1e30",
    ] {
        assert!(read(typed).is_err(), "{typed}");
    }
}

#[test]
fn one_run_shows_every_error_with_its_line_and_the_nearest_name() {
    let montage = "[skin]\nshap = 'cloud'\n\n[[block]]\nstate = 'thinkng'\n\n[[block]]\nstate = 'alert'\nduration = 1\n\n[[block]]\nduration = '1,200'\n";
    let phrases = [
        "m.toml:2:1",
        "did you mean `shape`?",
        "m.toml:5:9",
        "state = 'thinkng'",
        "did you mean `thinking`?",
        "`alert` needs at least 2s",
        "cut = true",
        "write 1.200 or 1200",
    ];
    Sandbox::with(&[("m.toml", montage)]).refuses("render m.toml -o frames/", &phrases);
}

#[test]
fn each_mistake_is_named() {
    let cases = [
        ("", "at least one block"),
        ("output = { at = 1, fps = 9 }\n[[block]]", "exact times"),
        ("output.to = 9\n[[block]]", "m.toml:1"),
        ("[[blocks]]", "did you mean `block`?"),
        ("block.state = idle", "state = \"idle\""),
        ("block.state = “idle”", "straight quotes"),
        ("block = [{}, { color = 'red' }]", "needs a `duration`"),
        ("block = { state = 'idle', duration = 0.5 }", "at least 0.6s"),
        ("block = { state = 'idle', State = 'wink' }", "given twice"),
        ("block.look = { yaw = nan }", "expected a number"),
        ("block.look = { mix = 2 }", "range 0 to 1"),
        ("block.color = 'transparent'", "must be opaque"),
        ("skin = 'mnt'\n[[block]]", "did you mean `mint`?"),
        ("skin = 'gone.toml'\n[[block]]", "cannot read gone.toml"),
        ("[[block]]\nskin = 'mint'", "move it to the top"),
        ("block.clip = \"clips\\nod.toml\"", "forward slashes"),
        ("shape = 'cloud'", "pass it with --skin"),
    ];
    for (montage, phrase) in cases {
        Sandbox::with(&[("m.toml", montage)]).refuses("render m.toml -o frames/", &[phrase]);
    }
    let sandbox = Sandbox::new();
    sandbox.write("m.toml", b"[[block]]\nlabel = 'caf\xe9'");
    sandbox.refuses("info m.toml", &["not UTF-8", "m.toml:2"]);
}

#[test]
fn a_skin_path_is_relative_to_its_montage() {
    let sandbox =
        Sandbox::with(&[("a/m.toml", "skin = '..\\b\\s.toml'\n[[block]]"), ("b/s.toml", "color = 'teal'")]);
    assert_eq!(sandbox.sample("a/m.toml --at 0")[0]["color"], "#008080");
}

#[test]
fn an_empty_skin_is_pointed_out() {
    Sandbox::with(&[("s.toml", "\n")]).run("still --skin s.toml").stderr(contains("s.toml is empty"));
}

#[test]
fn thousands_may_be_marked_where_that_has_one_meaning() {
    let channels = |recording: &str| {
        Sandbox::with(&[("r.csv", recording)]).sample("r.csv --at 600").remove(0)["channels"].take()
    };
    let rows = [
        ("0.5", "1,200,000;-1,000.5;2,000.5"),
        ("0,5", "1.200.000;-1.000,5;2.000,5"),
        ("0,5", "1 200 000;−1\u{a0}000,5;2\u{202f}000,5"),
        ("0.5", "1'200'000;-1’000.5;2'000.5"),
    ];
    for (half, row) in rows {
        let recording = format!("time_ms;body.x;meta.n\n0;{half};{half}\n{row}");
        assert_eq!(channels(&recording), json!({ "body.x": -500.0, "meta.n": 1000.5 }), "{row}");
    }
    assert_eq!(channels("time;look.yaw\n0;0,5\n600;1,250°"), json!({ "look.yaw": 1.25 }));
    assert_eq!(channels("time;meta.n\n0;1\n600;2,5"), json!({ "meta.n": 2.5 }));
    assert_eq!(channels("time;meta.at\n0.0;1\n600;2,5"), json!({ "meta.at": "2,5" }));
    assert_eq!(channels("time;meta.n\n0;0,5\n600;1.200"), json!({ "meta.n": "1.200" }));
    for name in ["555 123 456", "10.200.100.250", "1,234,567", "1,20.5"] {
        assert_eq!(channels(&format!("time;meta.id\n0;{name}\n600;{name}")), json!({ "meta.id": name }));
    }
}

#[test]
fn slips_in_toml_are_all_named_in_one_run() {
    let montage = "```toml\n[[block]]\nstate: wink\nduration = 1.5s\ncolor\u{a0}= 'red'\n// done\n";
    let phrases = ["Markdown fence", "state = \"wink\"", "duration = \"1.5s\"", "no-break", "starts with #"];
    Sandbox::with(&[("m.toml", montage)]).refuses("info m.toml", &phrases);
    Sandbox::with(&[("m.toml", "[[block]]\rstate = 'idle'\r")]).refuses("info m.toml", &["carriage return"]);
}

#[test]
fn any_css_colour_works_and_a_slip_is_not_taken_for_one() {
    let color = |typed: &str| typed.parse::<botctl::Rgb>().map(|color| color.to_string()).ok();
    for typed in [
        "#f00",
        "FF0000",
        "rgb(255 0 0)",
        "RGBA(100%, 0%, 0%, 1)",
        "hsl(1turn 100% 50%)",
        "hwb(0 0% 0%)",
        "oklch(0.62796 0.25768 29.234)",
    ] {
        assert_eq!(color(typed).as_deref(), Some("#ff0000"), "{typed}");
    }
    assert_eq!(
        ["RebeccaPurple", "Crème", "bed", "#12"].map(color),
        [Some("#663399".into()), Some("#f1efe9".into()), None, None]
    );
}

#[test]
fn the_web_apps_saved_montages_open() {
    let saved = r#"[{"id": "c1", "name": "Café", "blocks": [{"state": "wink", "duration": 1.6}, {"state": "orbit", "duration": 3}]},
        {"id": "c2", "name": "Other", "blocks": [{"state": "idle", "duration": 1}]}]"#;
    let sandbox = Sandbox::with(&[
        ("s.json", saved),
        ("m.toml", "block = [{ state = 'wink' }, { state = 'orbit', duration = 3 }]"),
    ]);
    for cycle in ["CAFÉ", "c1"] {
        assert!(sandbox.stdout(&format!("sample s.json --cycle {cycle}")) == sandbox.stdout("sample m.toml"));
    }
    sandbox.refuses("sample s.json", &["Café, Other", "--cycle"]);
    sandbox.refuses("sample s.json --cycle Othr", &["did you mean `Other`?"]);
    sandbox.write("s.json", saved.replace("idle", "idl").replace("1.6", "-1"));
    sandbox.refuses("info s.json", &["s.json:1:", "negative", "s.json:2:", "did you mean `idle`?"]);
}
