//! Recordings as trackers and loggers export them.

use serde_json::{Value, json};

use crate::support::Sandbox;

/// The time and `look.yaw` of each sample.
fn yaws(csv: &str, map: &[&str]) -> Value {
    let sandbox = Sandbox::with(&[("r.csv", csv)]);
    let mut command = sandbox.command("sample r.csv --keyframes");
    let done = command.args(map.iter().flat_map(|mapping| ["--map", mapping])).assert().success();
    let frames = serde_json::Deserializer::from_slice(&done.get_output().stdout).into_iter::<Value>();
    frames.map(Result::unwrap).map(|frame| json!([frame["time"], frame["channels"]["look.yaw"]])).collect()
}

#[test]
fn any_clock_counts_from_its_first_row() {
    let clocks = [
        ("timestamp", "0", "0.1"),
        ("time", "150000.10", "150000.20"),
        ("Time (s)", "-0.05", "0.05"),
        ("time", "1700000000.123456789", "1700000000.223456789"),
        ("timestamp [ns]", "1700000000000000000", "1700000000100000000"),
        ("Timestamp_ms", "1700000000000", "1700000000100"),
        ("time", "14:59:59.95", "15:00:00.05"),
        ("timestampMillis", "7", "107"),
        ("time", "2028-02-29T23:59:59.95+01:00", "2028-03-01 00:00:00.05+01:00"),
    ];
    for (heading, first, second) in clocks {
        assert_eq!(
            yaws(&format!("{heading},look.yaw\n{first},1\n{second},2"), &[]),
            json!([[0.0, 1.0], [0.1, 2.0]]),
            "{first}"
        );
    }
    let unix = Sandbox::with(&[("r.csv", "timestamp,look.yaw\n1700000000000,1\n1700000000033,2")]);
    unix.refuses("info r.csv", &["cannot be seconds", "time=timestamp/1000"]);
}

#[test]
fn a_lost_sample_is_bridged_as_max_gap_allows() {
    let csv = "time,look.yaw,look.pitch,state\n0,1,,idle\n0.1,NaN,2,\n0.2,,nan,NA\n0.3,4,6,wink";
    assert_eq!(yaws(csv, &[]), json!([[0.0, 1.0], [0.1, 2.0], [0.2, 3.0], [0.3, 4.0]]));
    let held = Sandbox::with(&[("r.csv", csv)]).sample("r.csv --at 0.2 --max-gap 0.25");
    assert_eq!(held[0]["channels"], json!({ "look.yaw": 1.0, "look.pitch": 4.0, "state": "idle" }));
}

#[test]
fn a_mapping_picks_scales_and_shifts_a_column() {
    let csv = "Time (s), Gyro X (deg/s),x,x-1,look.yaw\n0,1,10,5,7\n1,2,20,6,8";
    let cases = [
        ("Gyro X (deg/s)", [1.0, 2.0]),
        ("gyro x (deg/s) * 2 - 1", [1.0, 3.0]),
        ("x/4+0.5", [3.0, 5.5]),
        ("-x", [-10.0, -20.0]),
        ("1-x", [-9.0, -19.0]),
        ("x*0,5", [5.0, 10.0]),
        ("2*x", [20.0, 40.0]),
        ("x*-1e-1-1", [-2.0, -3.0]),
        ("x-1", [5.0, 6.0]),
        ("x - 1", [9.0, 19.0]),
    ];
    for (formula, [first, second]) in cases {
        assert_eq!(
            yaws(csv, &[&format!("look.yaw={formula}")]),
            json!([[0.0, first], [1.0, second]]),
            "{formula}"
        );
    }
    assert_eq!(yaws(csv, &["time=x/20"]), json!([[0.0, 7.0], [0.5, 8.0]]));
    assert_eq!(yaws(csv, &["time=x-9.5"]), json!([[0.0, 7.0], [0.5, 7.0], [10.5, 8.0]]));
    let sandbox = Sandbox::with(&[("r.csv", csv)]);
    sandbox.refuses(
        "info r.csv",
        &["3 columns are not channels: `Gyro X (deg/s)`, `x`, `x-1`", "--map 'look.yaw="],
    );
    sandbox.refuses("info r.csv --map look.yaw=Gyro", &["names no column", "did you mean `Gyro X (deg/s)`?"]);
    sandbox.refuses("info r.csv --map state=x*2", &["cannot be scaled"]);
    sandbox.refuses("info --map look.yaw=x", &["`map` is for recordings"]);
}

#[test]
fn a_mapped_time_has_its_headings_unit_or_its_frame_rate() {
    let cases = [
        ("elapsed(ms)", "", "0", "500"),
        ("ms_since_start", "", "9", "509"),
        ("t_ms", "-1000", "1000", "1500"),
        ("frame", "@30", "1", "16"),
    ];
    for (heading, more, first, second) in cases {
        let csv = format!("Date,today,Time,noon\n{heading},x\n{first},1\n{second},2");
        assert_eq!(
            yaws(&csv, &["look.yaw=x", &format!("time={heading}{more}")]),
            json!([[0.0, 1.0], [0.5, 2.0]]),
            "{heading}"
        );
    }
    let dropped = yaws("Timecode,look.yaw\n00:00:59;29,1\n00:01:00;02,2", &["time=Timecode@29.97"]);
    assert!((dropped[1][0].as_f64().unwrap() - 1.001 / 30.0).abs() < 1e-6);
}

#[test]
fn openface_and_live_link_face_open() {
    let (names, cells): (String, String) = (0..710).map(|n| (format!(", AU{n}_r"), ", 0.1")).unzip();
    let openface =
        format!("frame, timestamp, gaze_angle_x{names}\n1, 0.000, 0.1{cells}\n2, 0.040, -0.2{cells}\n");
    assert_eq!(yaws(&openface, &["look.yaw=gaze_angle_x*57.3"]), json!([[0.0, 5.73], [0.04, -11.46]]));
    let live_link = "Timecode,BlendShapeCount,HeadYaw\n14:03:59:45.000,61,0.5\n14:04:00:00.600,61,1";
    assert_eq!(yaws(live_link, &["look.yaw=HeadYaw", "time=Timecode@60"]), json!([[0.0, 0.5], [0.26, 1.0]]));
    Sandbox::with(&[("r.csv", live_link)])
        .refuses("info r.csv --map look.yaw=HeadYaw", &["time=Timecode@60"]);
}

#[test]
fn a_montage_and_a_suite_map_their_recordings() {
    let sandbox = Sandbox::with(&[
        ("raw.csv", "t,gaze\n5,1\n6,2"),
        ("plain.csv", "time,body.x\n0,3\n1,3"),
        (
            "m.toml",
            "clips = ['raw.csv', 'plain.csv']\nblock = [{}]\noutput.map = ['time=t', 'look.yaw=gaze*10']",
        ),
        (
            "s.toml",
            "target = [{ out = 'a.gif', file = 'raw.csv', size = 16, map = ['time=t', 'look.yaw=gaze'] }]",
        ),
    ]);
    assert_eq!(sandbox.sample("m.toml --at 0.5")[0]["channels"], json!({ "body.x": 3.0, "look.yaw": 15.0 }));
    assert_eq!(
        sandbox.sample("m.toml --at 0.5 --map time=t,body.y=gaze")[0]["channels"],
        json!({ "body.x": 3.0, "body.y": 1.5 })
    );
    sandbox.run("render s.toml -o out/");
}
