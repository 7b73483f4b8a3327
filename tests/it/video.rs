//! Video, through ffmpeg.

use std::process::Command;

use predicates::str::contains;

use crate::support::Sandbox;

pub fn tool(sandbox: &Sandbox, line: &str) -> Vec<u8> {
    let mut words = line.split(' ');
    let output = Command::new(words.next().unwrap())
        .args(["-v", "error"])
        .args(words)
        .current_dir(sandbox.path(""))
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

#[test]
#[ignore = "needs ffmpeg"]
fn video_has_the_right_colours_tags_alpha_and_length() {
    let sandbox = Sandbox::new();
    for (format, codec, decoder) in
        [("mp4", "h264", "h264"), ("webm", "vp9", "libvpx-vp9"), ("mov", "prores", "prores")]
    {
        for (color, levels) in
            [("red", [0xe8, 0x48, 0x3f]), ("green", [0x3e, 0xcf, 0x8e]), ("ink", [0x0a, 0x0a, 0x0c])]
        {
            sandbox.run(&format!(
                "render --state idle --duration 3 --size 128 --color {color} --out=-a:b.{format}"
            ));
            let probe =
                tool(&sandbox, &format!("ffprobe -show_streams -show_format -of json file:-a:b.{format}"));
            let probe: serde_json::Value = serde_json::from_slice(&probe).unwrap();
            let tags = ["codec_name", "color_space", "color_primaries", "color_transfer"]
                .map(|key| &probe["streams"][0][key]);
            assert_eq!(tags, [codec, "bt709", "bt709", "iec61966-2-1"]);
            assert_eq!(probe["format"]["duration"], "3.000000");

            let pixels = tool(
                &sandbox,
                &format!("ffmpeg -c:v {decoder} -i file:-a:b.{format} -f rawvideo -pix_fmt rgba -"),
            );
            assert_eq!(pixels.len(), 90 * 128 * 128 * 4);
            for frame in pixels.chunks(128 * 128 * 4) {
                let body = &frame[(80 * 128 + 56) * 4..][..4];
                assert!(
                    body.iter().zip(levels.iter().chain(&[255])).all(|(a, b)| a.abs_diff(*b) <= 3),
                    "{format} {color}: {body:?}"
                );
                assert!(
                    if format == "mp4" {
                        frame[..4].iter().all(|&level| level >= 252)
                    } else {
                        frame[3] <= 3
                    },
                    "{format}"
                );
            }
        }
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_telegram_sticker_fits_and_a_suite_checks_all_but_its_video() {
    let sandbox = Sandbox::with(&[(
        "s.toml",
        "target = { out = 'a.{format}', format = ['mp4', 'gif'], state = 'wink', size = 32 }",
    )]);
    sandbox
        .run("render --state orbit --duration 3 --preset telegram-sticker -o s.webm")
        .stderr(contains("CRF"));
    assert!(sandbox.read("s.webm").len() <= 256_000);
    sandbox.run("render s.toml -o dist/");
    assert_eq!(sandbox.files("dist"), ["a.gif", "a.mp4", "botctl-manifest.json"]);
    sandbox.run("check s.toml --golden dist/").stderr(contains("a.mp4 is not checked"));
    sandbox.run("check s.toml --golden dist/ --update");
    assert!(sandbox.path("dist/a.mp4").exists());
}

#[test]
fn impossible_video_is_refused_before_rendering() {
    let sandbox = Sandbox::new();
    sandbox.refuses("render --size 101 -o a.mp4", &["even sides"]);
    sandbox.refuses("render --background transparent -o a.mp4", &["cannot be transparent"]);
    sandbox.refuses("check --golden a.webm", &["not checked"]);
}

#[cfg(unix)]
#[test]
fn a_missing_or_failing_ffmpeg_is_explained_and_leaves_the_old_file() {
    use std::os::unix::fs::PermissionsExt;
    let script = "#!/bin/sh\nfor last; do :; done\necho half > \"${last#file:}\"\necho 'Unknown encoder' >&2\nexit 1\n";
    let sandbox = Sandbox::with(&[("bin/ffmpeg", script), ("out/a.mp4", "old")]);
    std::fs::set_permissions(sandbox.path("bin/ffmpeg"), PermissionsExt::from_mode(0o755)).unwrap();
    for (path, phrase) in [("nowhere", "install ffmpeg"), ("bin", "cannot encode with libx264")] {
        sandbox
            .command("render -o out/a.mp4")
            .env("PATH", sandbox.path(path))
            .assert()
            .code(2)
            .stderr(contains(phrase));
        assert_eq!(sandbox.contents("out"), [("a.mp4".into(), b"old".into())]);
    }
}
