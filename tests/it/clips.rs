//! Clips, recordings and captions.

use botctl::{Animation, Montage, Settings, Time};
use predicates::str::contains;
use serde_json::{Value, json};

use crate::continuity::assert_continuous;
use crate::loops::assert_seamless;
use crate::support::images::{assert_alike, decode, resvg};
use crate::support::{Sandbox, repo};

/// A one-second clip that holds these values.
fn holding(values: &str) -> String {
    format!("sample = [{{ time = 0, values = {{ {values} }} }}, {{ time = 1, values = {{ {values} }} }}]")
}

fn frame_of(source: &str) -> Value {
    Sandbox::with(&[("c.toml", source)]).sample("c.toml --at 0.5").remove(0)
}

fn numbers(value: &Value) -> Vec<f64> {
    value.as_array().unwrap().iter().map(|number| number.as_f64().unwrap()).collect()
}

#[test]
fn every_channel_changes_the_picture_in_both_formats() {
    let channels: Vec<Value> =
        serde_json::from_slice(&Sandbox::new().stdout("list channels --json")).unwrap();
    let draw = |values: &str, format: &str| {
        let clip = holding(values).replace("time = 1", "time = 2");
        Sandbox::with(&[("c.toml", &clip)])
            .stdout(&format!("still c.toml --at 1.47 --size 200 --format {format} -o -"))
    };
    for name in channels.iter().map(|channel| channel["id"].as_str().unwrap()) {
        let value = match name.rsplit('.').next().unwrap() {
            "state" => "'egg'",
            "expression" => "'sad'",
            "shape" => "'cloud'",
            "color" => "'red'",
            "text" => "'Hi'",
            "blink" | "visible" => "false",
            "open" => "0",
            "curve" | "voice" | "mix" | "wander" | "width" | "height" | "scale_x" | "scale_y" | "zoom" => {
                "0.6"
            }
            _ => "25",
        };
        let context = match name {
            "caption.visible" => "caption.text = 'Hi'",
            "voice" => "state = 'speaking'",
            _ => "meta.x = 0",
        };
        let (png, svg) =
            ["png", "svg"].map(|format| draw(&format!("{context}, {name} = {value}"), format)).into();
        assert!(png != draw(context, "png") && svg != draw(context, "svg"), "{name}");
        assert_alike(&resvg(&svg), &decode(&png), name);
    }
}

#[test]
fn look_channels_steer_as_a_blocks_look_does() {
    let eyes = |source: &str| frame_of(source)["eyes"].clone();
    assert_eq!(
        eyes(&holding("look.yaw = -20, 'look.pitch' = 10")),
        eyes("block.look = { yaw = -20, pitch = 10 }")
    );
    assert_eq!(eyes(&holding("look.yaw = -20")), eyes("block.look = { yaw = -20, pitch = 28.62 }"));
    assert_eq!(eyes(&holding("look.yaw = -20, look.mix = 1")), eyes(&holding("look.yaw = -20")));
    let halfway = eyes("block.look = { yaw = -20, pitch = 4, mix = 0.5 }");
    assert_eq!(
        eyes(&(holding("look = { yaw = 340, pitch = 4, mix = 0.5 }") + "\nchannels.look.yaw = 'angle'")),
        halfway
    );
    assert_eq!(
        eyes(&holding("eyes.tilt = 9, right.tilt = 3")),
        eyes(&holding("left.tilt = 9, right.tilt = 3"))
    );
    assert_eq!(eyes(&holding("eyes.tilt = 9")), eyes(&holding("left.tilt = 9, right.tilt = -9")));
}

#[test]
fn sample_gives_geometry_before_the_body_and_camera_and_their_matrices() {
    let frame = frame_of(&holding(
        "body = { x = 5, rotation = 90, scale_x = 2 }, camera = { x = 10, zoom = 3 }, meta.who = 'me'",
    ));
    assert_eq!(frame["outline"], frame_of("[[block]]")["outline"]);
    assert_eq!(
        [numbers(&frame["body"]), numbers(&frame["camera"])],
        [[0.0, 2.0, -1.0, 0.0, 5.0, 0.0], [3.0, 0.0, 0.0, 3.0, -30.0, 0.0]]
    );
    assert_eq!([&frame["channels"]["body.x"], &frame["channels"]["meta.who"]], [&json!(5.0), &json!("me")]);
}

#[test]
fn a_value_out_of_range_is_clamped_with_one_warning() {
    let sandbox = Sandbox::with(&[("c.toml", &holding("camera.zoom = 99"))]);
    sandbox
        .run("sample c.toml --at 0")
        .stderr(contains("is clamped").count(1))
        .stdout(contains("\"camera\":[20.0,"));
}

#[test]
fn the_blocks_clip_wins_then_the_later_and_each_lets_go() {
    let montage = "clips = ['long.toml', 'b.toml']\nblock = [{ duration = 0.5 }, { clip = 'c.toml', color = 'blue', duration = 2 }, { duration = 2 }]";
    let long = holding("body.x = 1").replace("time = 1", "time = 3.5");
    let sandbox = Sandbox::with(&[
        ("m.toml", montage),
        ("long.toml", &long),
        ("b.toml", &holding("body.x = 2")),
        ("c.toml", &holding("body.x = 3, color = 'red'")),
    ]);
    let frames = sandbox.sample("m.toml --at 0.2,0.9,2.4,3,4");
    assert_eq!(
        frames.iter().map(|frame| numbers(&frame["body"])[4]).collect::<Vec<_>>(),
        [2.0, 3.0, 3.0, 1.0, 0.0]
    );
    assert_eq!([&frames[4]["color"], &frames[4]["channels"]], [&json!("#e8483f"), &json!({})]);
}

fn load(montage: &str, looped: bool) -> Animation {
    let mut settings = Settings::default();
    settings.looped = Some(looped);
    Animation::new(
        Montage::parse(&montage.replace("@", repo("montages/clips").to_str().unwrap())).unwrap(),
        &settings,
    )
    .unwrap()
}

#[test]
fn nothing_pops_where_a_clip_starts_or_ends() {
    let clips = ["nod", "shake", "bounce", "talk", "look-around", "spin", "camera-push"];
    for (first, second) in clips.iter().flat_map(|first| clips.map(|second| (first, second))) {
        let montage = format!(
            "clips = ['@/bounce.toml']
            block = [{{ duration = 0.1, look.yaw = 30 }}, {{ clip = '@/{first}.toml', duration = 0.9 }}, {{ clip = '@/{second}.toml', duration = 0.1 }},
                {{ clip = '@/{first}.toml', duration = 0.3 }}, {{ duration = 0.3 }}]"
        );
        assert_continuous(&load(&montage, false), Time::ZERO, &montage);
    }
    for clip in clips {
        assert_seamless(&load(&format!("block = {{ clip = '@/{clip}.toml', duration = 1 }}"), true), clip);
    }
}

#[test]
fn letting_go_does_not_unwind_a_whole_turn() {
    for (blocks, looped) in [("{ duration = 1 }", false), ("{ duration = 0.001 }", true)] {
        let animation =
            load(&format!("block = [{{ clip = '@/spin.toml', duration = 2.2 }}, {blocks}]"), looped);
        assert!(
            (1700..3200).step_by(10).all(|millis| looped && millis > 2200
                || animation.frame(Time::from_millis(millis)).eyes.len() == 2)
        );
    }
}

const RECORDING: &str =
    "time,id,look.yaw,blink,meta.n\n0,a,0,true,1\n0.5,b,12.5,true,2\n0.5,c,-30,false,3\n1.125,d,350,true,4\n";

#[test]
fn keyframes_are_exactly_the_samples_shared_times_included() {
    let sandbox = Sandbox::with(&[("r.csv", RECORDING)]);
    let frames = sandbox.sample("r.csv --keyframes");
    let rows: Vec<_> = frames
        .iter()
        .map(|frame| json!([frame["id"], frame["time"], frame["channels"]["look.yaw"]]))
        .collect();
    assert_eq!(
        json!(rows),
        json!([["a", 0.0, 0.0], ["b", 0.5, 12.5], ["c", 0.5, -30.0], ["d", 1.125, 350.0]])
    );
    sandbox.run("render r.csv --keyframes --from 0.5 --size 80 -o k/");
    let entry = json!({ "file": "frame_00000.png", "index": 0, "time": 0.5, "state": "idle", "id": "b", "channels": { "meta.n": 2.0 } });
    assert_eq!(sandbox.json("k/botctl-manifest.json")["frames"][0], entry);
    assert!(sandbox.read("k/frame_00000.png") != sandbox.read("k/frame_00001.png"));
}

#[test]
fn flags_say_what_a_csv_cannot() {
    let sandbox = Sandbox::with(&[("r.csv", "time_ms,body.rotation\n0,10\n1000,350\n")]);
    let value = |flags: &str| {
        sandbox.sample(&format!("r.csv --at 0.25 {flags}"))[0]["channels"]["body.rotation"].as_f64().unwrap()
    };
    assert_eq!(
        ["", "--easing cubic", "--max-gap 0.9", "--channel body.rotation=angle-shortest"].map(value),
        [95.0, 31.25, 10.0, 5.0]
    );
    sandbox.refuses("sample r.csv --channel look.yaw=angle", &["no clip here has the channel `look.yaw`"]);
}

#[test]
fn a_recording_reads_the_same_however_it_was_saved() {
    let sandbox = Sandbox::with(&[("r.csv", RECORDING)]);
    let expected = sandbox.stdout("sample r.csv --keyframes");
    let (header, rows) = RECORDING.split_once('\n').unwrap();
    let european = format!("{}\n{}", header.replace(',', ";"), rows.replace(',', ";").replace('.', ","));
    let variants = [
        format!("\u{feff}{}", RECORDING.replace('\n', "\r\n")),
        RECORDING.replace('\n', "\r"),
        RECORDING.replace(',', "\t"),
        RECORDING.replace(',', " , ").replace("true", "TRUE"),
        RECORDING.replace('\n', ",\n,,,,,\n\n"),
        RECORDING.replace("time,", "\"Time (s)\",").replace("12.5", "\"12,5\"").replace("1.125", "\"1,125\""),
        (0..)
            .zip(rows.lines())
            .fold(format!(",{header}"), |text, (index, row)| format!("{text}\n{index},{row}")),
        format!("Take 3, morning\n\n{RECORDING}"),
        format!("sep=;\n{european}"),
    ];
    for variant in variants {
        let printed = sandbox.command("sample - --keyframes").write_stdin(variant.clone()).assert().success();
        assert!(printed.get_output().stdout == expected, "{variant}");
    }
}

#[test]
fn milliseconds_may_have_three_decimals() {
    for rows in ["0.000;1\n16.667;2\n50.000;3", "0;0.5\n16.667;2\n50.000;3", "0;1\n16.667;2\n50;2"] {
        let frames =
            Sandbox::with(&[("r.csv", &format!("time_ms;look.yaw\n{rows}"))]).sample("r.csv --keyframes");
        assert_eq!(frames[1]["time"], 0.016667);
    }
}

#[test]
fn a_wrong_clip_is_pointed_at() {
    let cases = [
        ("r.csv", "time,look.yow\n0,1\n1,2", "did you mean `look.yaw`?"),
        ("r.csv", "time,look.yaw\r\n0,1\r\n2,2\r\n1,2", "r.csv:4:1"),
        ("r.csv", "time,look.yaw\n0,1\n,2", "this cell is empty"),
        ("r.csv", "time,look.yaw\n0,\n1,NaN", "no value in any sample"),
        ("r.csv", "time,look.yaw\n0,1\n1,2,5", "no heading"),
        ("r.csv", "time_ms;look.yaw\n0;1\n1,200;2", "ambiguous"),
        ("r.csv", "time_ms;look.yaw\n0;0,5\n1.200;2", "ambiguous"),
        ("r.csv", "time_ms;look.yaw\n0;1\n1.000;2\n2.000;3", "could mark decimals or thousands"),
        ("r.csv", "time_ms\tlook.yaw\n0\t1\n500\t2\n1.250\t3", "could mark decimals or thousands"),
        ("r.csv", "time_ms;look.yaw\n0;1\n2.345;2\n1.000.000;3", "could mark thousands"),
        ("r.csv", "time,look.yow\n0,1\n90001,2", "did you mean `look.yaw`?"),
        ("r.csv", "time,look.yaw,time_ms\n0,1,0", "two time columns"),
        ("r.csv", ",time,look.yaw\nfirst,0,1\n2,1,2", "`first` is in a column with no heading"),
        ("r.csv", "time,caption.text\n0,\"Hi\n1,there\n2,bye", "not closed"),
        ("r.csv", "time,body.x,caption.text\n0,1,a\n1,2", "ends before `caption.text`"),
        ("r.csv", "time,body.x,meta.at\n0,1,\"3,4\"\n1,\"1,200\",5", "ambiguous"),
        ("r.csv", "t,look.yaw\n0,1\n1,2", "no column is named `time`: there are `t`, `look.yaw`"),
        ("r.csv", "time,state\n0,idle\n1,winkk", "did you mean `wink`?"),
        (
            "c.toml",
            "sample = [{ time = 0, values.body.x = 1 }, { time = 1, ease = 'cubic-bezier(2, 0, 1, 1)', values.body.x = 2 }]",
            "each x is from 0 to 1",
        ),
        (
            "c.toml",
            "sample = [{ time = 0, values.meta.x = 1 }, { time = 1, values.meta.x = true }]",
            "expected a number",
        ),
        (
            "c.toml",
            "sample = [{ time = 0, values.meta.x = 'a' }, { time = 1, values.meta.x = 2 }]",
            "keeps one type",
        ),
        ("c.toml", &holding("look.yaw = 1, 'look.yaw' = 2"), "given twice"),
        ("c.toml", &(holding("blink = true") + "\nchannels.blink = 'linear'"), "can only hold"),
    ];
    for (name, text, phrase) in cases {
        Sandbox::with(&[(name, text)]).refuses(&format!("render {name} -o f/"), &[phrase]);
    }
}

#[test]
fn easing_neither_jumps_where_an_angle_wraps_nor_unwinds_a_gaze() {
    let sandbox = Sandbox::with(&[("r.csv", "time,body.rotation,look.yaw\n0,170,0\n0.2,200,0\n1,200,360\n")]);
    let montage = format!(
        "output.channel = 'body.rotation=angle'\nblock = [{{ duration = 1 }}, {{ clip = '{}' }}, {{ duration = 1 }}]",
        sandbox.path("r.csv").display()
    );
    let animation = load(&montage, false);
    assert_continuous(&animation, Time::ZERO, &montage);
    assert!((2000..2300).step_by(5).all(|millis| animation.frame(Time::from_millis(millis)).eyes.len() == 2));
}

#[test]
fn text_and_long_numbers_in_a_recording_come_through_whole() {
    let sandbox = Sandbox::with(&[(
        "r.csv",
        "# time, caption.text, meta.stamp\n0, \"Hi\", 1700000000123456789\n1, Bye, 1700000000123456790\n",
    )]);
    assert_eq!(
        sandbox.sample("r.csv --at 0")[0]["channels"],
        json!({ "caption.text": "Hi", "meta.stamp": "1700000000123456789" })
    );
    sandbox.run("render r.csv --keyframes --size 80 --format sheet -o s.png");
    assert!(
        sandbox.json("s.json")["frames"]["s/idle/0000"]["frame"]
            != sandbox.json("s.json")["frames"]["s/idle/0001"]["frame"]
    );
}

/// botctl 0.1.0 recorded the take, and printed the samples.
#[test]
fn a_take_recorded_by_0_1_plays_as_it_did() {
    let then = std::fs::read_to_string(repo("tests/stored/take-0.1.jsonl")).unwrap();
    let now = Sandbox::new().sample("@/tests/stored/take-0.1.toml --at 0.45,0.9,1.5,2.1");
    assert_eq!(then.lines().count(), now.len());
    for (then, mut now) in then.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()).zip(now) {
        for eye in now["eyes"].as_array_mut().unwrap() {
            assert_eq!(eye.as_object_mut().unwrap().remove("curve"), Some(json!(0.0)));
        }
        then.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(&now[key], value, "{key}"));
    }
}
