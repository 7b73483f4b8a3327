//! Large input: read in little memory within the limits, and refused by name past them.

use assert_cmd::assert::Assert;
use predicates::str::contains;

use crate::support::Sandbox;

/// Runs botctl with a quarter of a gigabyte, so that a few megabytes of input show any bloat.
fn cramped(sandbox: &Sandbox, arguments: &str) -> Assert {
    sandbox
        .command_after(&format!("ulimit -v {}", 256 << 10), arguments)
        .env("RAYON_NUM_THREADS", "1")
        .assert()
}

fn numbered(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

#[track_caller]
fn refuses_each(name: &str, arguments: &str, cases: &[(String, &str)]) {
    for (text, limit) in cases {
        let sandbox = Sandbox::with(&[(name, text), ("nod.csv", "time,blink\n0,1\n1,0")]);
        cramped(&sandbox, arguments).code(2).stderr(contains(format!("over the limit of {limit}")));
        assert_eq!(sandbox.files(".").len(), 2);
    }
}

#[test]
fn options_past_a_limit_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.refuses("still --size 8193", &["8192 px"]);
    sandbox.refuses("render --format sheet --page-size 16385 -o s.png", &["16384 px"]);
    sandbox.refuses("render --fps 241 -o f/", &["240 fps"]);
    sandbox.refuses("render --speed 8.1 -o f/", &["limit of 8"]);
    sandbox.refuses("render --state idle --duration 10h -o f/", &["1,000,000 frames"]);
    sandbox.refuses("render --state idle --duration 601 --format lottie -o l.json", &["10 minutes"]);
    sandbox.refuses("still --state idle --at 25h", &["24 hours"]);
    sandbox.refuses("info /dev/zero", &["64 MiB"]);
    std::fs::File::create(sandbox.path("huge.toml")).unwrap().set_len((64 << 20) + 1).unwrap();
    sandbox.refuses("info huge.toml", &["64 MiB"]);
}

#[test]
fn toml_past_a_limit_is_refused() {
    let block = |text: String| format!("[[block]]\nduration = 1\n{text}\n");
    let wide = format!("[[sample]]\ntime = 0\n{}", numbered(257, |n| format!("values.meta.m{n} = 1\n")));
    let mut cases = vec![
        (format!("block = [{}]", "1,".repeat(2_000_000)), "4,000,000 words"),
        (format!("block = [{{ shape.polygon = [{}] }}]", "[1,1],".repeat(700_000)), "4,000,000 words"),
        (format!("skin.shape.polygon = [{}]", "[1,1],".repeat(200_001)), "200,000 points"),
        ("\n".repeat(32_000_001), "32,000,000 blank lines"),
        (wide.repeat(1000), "256 channels"),
        (format!("clips = [{}]", "'nod.csv',".repeat(257)), "256 clips"),
        (block(format!("caption = '{}'", "é".repeat(501))), "500 characters"),
        ("[[sample]]\nunread = 1\n".repeat(60_000) + "time = '25h'", "24 hours"),
        (block(String::new()).repeat(86_401), "24 hours"),
        (numbered(1001, |n| block(format!("shape.superellipse = 2.{n}1"))), "1,000 custom"),
        (numbered(1001, |n| block(format!("expression.split = 10.{n}1"))), "1,000 custom"),
        (
            format!(
                "[[target]]\nout = '{{seed}}{{size}}.gif'\nseed = {0:?}\nsize = {0:?}",
                Vec::from_iter(1..400)
            ),
            "100,000 targets",
        ),
    ];
    let lists = [
        ("block", 100_001, "100,000 blocks"),
        ("'block'", 2_000_000, "100,000 blocks"),
        ("sample", 1_000_001, "1,000,000 samples"),
        ("target", 100_001, "100,000 targets"),
    ];
    for (key, count, limit) in lists {
        cases.push((format!("[[{key}]]\n").repeat(count), limit));
        cases.push((format!("{key} = [{}]", "{},".repeat(count)), limit));
    }
    refuses_each("f.toml", "render f.toml -o out/", &cases);
}

#[test]
fn recordings_and_saved_montages_past_a_limit_are_refused() {
    let recordings = [
        (format!("time,blink\n{}", "0,1\n".repeat(1_000_001)), "1,000,000 samples"),
        (format!("time{}\n0", numbered(257, |n| format!(",meta.m{n}"))), "256 channels"),
        (format!("time_ms,blink\n{}86400001,1", "0,unread\n".repeat(200_000)), "24 hours"),
        (format!("time,state\n{}", "0,idle\n0,wink\n".repeat(50_001)), "100,000 changes"),
    ];
    refuses_each("f.csv", "info f.csv", &recordings);
    let list = |item: &str, count: usize| format!("[{}]", vec![item; count].join(","));
    let saved = [
        (list(r#"{"blocks":[]}"#, 1_500_000), "1,000 saved montages"),
        (
            format!(r#"{{"id":{},"blocks":{}}}"#, list("0", 3_000_000), list(r#"{"state":"idle"}"#, 100_001)),
            "100,000 blocks",
        ),
    ];
    refuses_each("f.json", "info f.json", &saved);
}

#[test]
fn svg_shapes_past_a_limit_are_refused() {
    let svg = |inside: &str| format!("<svg xmlns='http://www.w3.org/2000/svg'>{inside}</svg>");
    let with_entities = |entities: &str, inside: &str| format!("<!DOCTYPE svg [{entities}]>{}", svg(inside));
    let doubled = numbered(30, |n| format!("<g id='g{}'><use href='#g{n}'/><use href='#g{n}'/></g>", n + 1));
    let long = format!("<!ENTITY a '{}'>", "1 ".repeat(50_000));
    let cases = [
        (" ".repeat((4 << 20) + 1), "4 MiB"),
        (svg(&format!("<circle id='g0' r='9'/>{doubled}")), "4 MiB"),
        (with_entities(&long, &format!("<path d='M{}'/>", "&a;".repeat(9000))), "4 MiB"),
        (
            with_entities(
                &format!("<!-- <!ENTITY b ''> -->{long}<!ENTITY b '{}'>", "&a;".repeat(200)),
                &"&b;".repeat(30),
            ),
            "4 MiB",
        ),
        (svg(&("<g><!-- </g> -->".repeat(100_000) + &"</g>".repeat(100_000))), "100 nested"),
        (svg(&format!("<path d='M0 0{}'/>", "l1 2h1".repeat(100_001))), "200,000 points"),
    ];
    refuses_each("f.svg", "still --shape f.svg", &cases);
    for (drawing, limit) in cases {
        Sandbox::with(&[("f.svg", &drawing)]).refuses("still --shape f.svg", &["f.svg", limit]);
    }
}

const SAMPLES: usize = 100_000;

fn long_clip(sample: impl Fn(usize, usize) -> String) -> String {
    numbered(SAMPLES, |n| sample(n * 10, n * n % 89))
}

fn with_headers(millis: usize, yaw: usize) -> String {
    format!("[[sample]]\ntime = '{millis}ms'\nvalues = {{ look.yaw = {yaw} }}\n")
}

#[test]
fn a_long_clip_is_the_same_in_any_layout_and_takes_little_memory() {
    let sample = |name: &str, text: &str| {
        let run = cramped(&Sandbox::with(&[(name, text)]), &format!("sample {name} --fps 0.37")).success();
        run.get_output().stdout.clone()
    };
    let expected = sample(
        "c.csv",
        &format!("time_ms,look.yaw\n{}", long_clip(|millis, yaw| format!("{millis},{yaw}\n"))),
    );
    let nested = |millis, yaw| {
        let interruption = if millis == 500_000 { "[channels]\n" } else { "" };
        format!(
            "[[ \"sample\" ]] # [[x]]\r\ntime = {millis}e-3\n{interruption}[sample.values.look]\nyaw = {yaw}\n"
        )
    };
    let inline = |millis, yaw| format!("  {{ time = {millis}e-3, values.look.yaw = {yaw} }}, # }}]\n");
    for layout in [long_clip(with_headers), long_clip(nested), format!("sample = [\n{}]", long_clip(inline))]
    {
        assert!(sample("c.toml", &layout) == expected, "{}", &layout[..60]);
    }
}

#[test]
fn a_slip_deep_in_a_long_clip_is_shown_at_its_line() {
    let clip = long_clip(with_headers);
    let slips = [
        ("time = '700000ms'", "tim = 700", "did you mean `time`?"),
        ("time = '700000ms'", "time = 700s", "time = \"700s\""),
    ];
    for (clean, typed, help) in slips {
        Sandbox::with(&[("c.toml", &clip.replace(clean, typed))])
            .refuses("info c.toml", &["c.toml:210002:", help]);
    }
    Sandbox::with(&[("c.toml", &clip.replace("'700000ms'", "1"))])
        .refuses("info c.toml", &["c.toml:210001:"]);
    let inline = long_clip(|millis, _| {
        format!("{{ time = {millis}e-3, values.blink = {} }},\n", if millis == 700_000 { 7 } else { 1 })
    });
    Sandbox::with(&[("c.toml", &format!("sample = [\n{inline}]"))])
        .refuses("info c.toml", &["c.toml:70002:36", "true or false"]);
}

#[test]
fn the_first_slip_in_a_long_file_is_the_first_shown() {
    let blocks = "[[block]]\nstate = 'idle'\n".repeat(10_000);
    let rows = "{ time = 0, values.blink = 1 },\n".repeat(400_000);
    let cases = [
        (blocks.replace('\'', ""), "f.toml:2:"),
        (format!("{blocks}[[block]]\nstate = wink\n{blocks}duration = 2s"), "f.toml:20002:"),
        (blocks.replace("block", "blocks"), "f.toml:1:"),
        (format!("[block]\n{blocks}"), "f.toml:2:"),
        (format!("sample = [\n{}{{ time = 0,\n{rows}]", &rows[..32 * 5000]), "f.toml:5003:"),
        (format!("sample = [\n{}{{ time = 0 }}}},\n{rows}]", &rows[..32 * 5000]), "f.toml:5002:"),
    ];
    for (text, place) in cases {
        let failure = cramped(&Sandbox::with(&[("f.toml", &text)]), "info f.toml").code(2);
        let errors = String::from_utf8_lossy(&failure.get_output().stderr);
        assert!(errors.lines().nth(1).is_some_and(|line| line.contains(place)), "{place}: {errors}");
    }
}

#[test]
fn lines_that_are_commented_out_do_not_count_as_a_table() {
    Sandbox::with(&[("m.toml", &("#\n".repeat(2_100_000) + "[[block]]"))]).run("info m.toml");
}
