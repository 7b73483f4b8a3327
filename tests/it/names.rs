//! A look from a name.

use botctl::{Animation, Montage, Settings, State, Time};
use predicates::str::contains;

use crate::colors::contrast;
use crate::support::Sandbox;

fn named(name: &str) -> Animation {
    let settings = Settings::default().with("name", name).unwrap();
    Animation::new(Montage::of_state(State::Idle, Time::from_millis(1000)), &settings).unwrap()
}

/// If this fails, people's avatars have changed. Undo that; never update these numbers.
#[test]
fn the_mapping_is_frozen() {
    let names = (0..300)
        .map(|number| format!("user {number}"))
        .chain(["Zoë", "李雷", "🦀", "Straße"].map(Into::into));
    let geometry = String::from_iter(names.map(|name| {
        let frame = named(&name).frame(Time::from_millis(900));
        let eyes = frame
            .eyes
            .iter()
            .flat_map(|eye| [eye.width, eye.height, eye.curve, eye.matrix.x_axis.x, eye.matrix.x_axis.y]);
        let numbers = frame.outline.iter().flat_map(|p| [p.x, p.y]).chain(eyes);
        format!("{} {:?} {:.3?}", frame.color, frame.paper, Vec::from_iter(numbers))
    }));
    assert_eq!(
        (
            named("ada").frame(Time::ZERO).color.to_string(),
            twox_hash::XxHash64::oneshot(0, geometry.as_bytes())
        ),
        ("#0b8369".into(), 2_415_935_570_431_747_126)
    );
}

#[test]
fn case_spaces_and_encodings_make_no_difference() {
    let look = |name| named(name).svg(Time::ZERO);
    for (typed, plain) in [
        (" Ada\u{a0} LOVELACE\t", "ada lovelace"),
        ("Zoe\u{308}", "zoë"),
        ("STRASSE", "straße"),
        ("Ａｄａ", "ada"),
        ("ΟΔΟΣ", "οδος"),
        ("\u{feff}O’Brien\u{200b}", "o'brien"),
    ] {
        assert!(look(typed) == look(plain), "{typed}");
    }
    assert!(look("ada") != look("adb") && look("zoe") != look("zoë"));
}

#[test]
fn the_eyes_show_on_the_body_and_the_body_on_white_and_near_black() {
    for number in 0..1000 {
        let frame = named(&number.to_string()).frame(Time::ZERO);
        let (body, eyes) = (frame.color.to_string(), frame.paper.unwrap().to_string());
        assert!(
            contrast(&body, &eyes) >= 4.5
                && contrast(&body, "#ffffff").min(contrast(&body, "#1e1e1e")) >= 3.0,
            "{body} {eyes}"
        );
    }
}

#[test]
fn any_other_option_pins_its_part() {
    let sandbox = Sandbox::with(&[
        ("s.toml", "name = 'Ada'\ncolor = 'amber'"),
        ("m.toml", "skin = 'ocean'\nblock.color = 'red'"),
    ]);
    let frame = |arguments: &str| sandbox.sample(&format!("{arguments} --at 1")).remove(0);
    let (ada, amber) = (frame("--name ada"), frame("--name ada --color amber"));
    assert!(
        amber["outline"] == ada["outline"]
            && amber["eyes"] == ada["eyes"]
            && amber["color"] == "#f0b429"
            && amber["paper"] == "#0a0a0c"
    );
    assert!(frame("--skin s.toml") == amber && frame("m.toml --name ada") == ada);
    let round = frame("--name ada --shape circle --seed 0 --expression neutral");
    assert!(
        round["outline"] == frame("")["outline"]
            && round["eyes"] == frame("")["eyes"]
            && round["color"] == ada["color"]
    );
    assert_eq!(frame("--name ada --skin mint --seed 0"), frame("--skin mint"));
    sandbox.run("render --name ada@example.com --at 0 --size 8 -o f/");
    assert!(!sandbox.text("f/botctl-manifest.json").contains("ada"));
}

#[test]
fn any_text_gives_a_safe_file_of_its_own() {
    let long = "é".repeat(300);
    let names = [
        "Ada Lovelace",
        "\"ADA LOVELACE\"",
        "\u{200b}",
        "a b",
        "a-b",
        "a/b",
        "a\\b",
        "../../x",
        "..",
        "CON",
        "nul.txt",
        "🦀",
        "🐍",
        "Doe, Jane",
        "{name}",
        "हिन्दी",
        "-rf",
        "a@b.example",
        &long,
        &format!("{long}x"),
    ];
    let sandbox = Sandbox::with(&[("names.txt", &format!("\u{feff}{}", names.join("\r\n")))]);
    sandbox.run("still --names names.txt --size 8 -o out/{name}.svg");
    let files = sandbox.files("out");
    assert_eq!((files.len(), sandbox.files(".").len()), (names.len() - 2, names.len() - 1));
    let is_safe = |file: &String| {
        file.len() < 100
            && !file.contains(['/', '\\', '{'])
            && !["con.", "nul.", ".", "-"].iter().any(|start| file.starts_with(start))
    };
    assert!(
        files.iter().all(is_safe)
            && ["a@b.example.svg", "हिन्दी.svg"].iter().all(|file| files.contains(&file.to_string())),
        "{files:?}"
    );
    assert!(sandbox.read("out/a-b.svg") == sandbox.stdout("still --name a-b --size 8 --format svg -o -"));
    assert!(sandbox.path("out/ada lovelace.svg").exists());
    sandbox.run("still --names names.txt --size 9 -o out/{name}.svg");
    sandbox.write("mine/a-b.svg", "mine");
    sandbox.refuses("still --names names.txt -o mine/{name}.svg", &["a-b.svg", "--force"]);
    sandbox.run("still --name :(,b --size 8 -o two/{name}.svg");
    assert_eq!(sandbox.files("two").len(), 2);
    sandbox.refuses("still --names names.txt -o a.png", &["{name}"]);
    sandbox.refuses("still --name=", &["cannot be empty"]);
}

#[test]
fn derived_shapes_are_not_held_to_the_limit_on_custom_ones() {
    let sandbox = Sandbox::with(&[
        ("names.txt", &String::from_iter((0..1100).map(|number| format!("{number}\n")))),
        ("s.toml", "target = { command = 'still', names = 'names.txt', out = '{name}.svg' }"),
    ]);
    sandbox.run("info s.toml").stdout(contains("1099.svg"));
}
