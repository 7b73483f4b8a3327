//! Audio: how it moves the avatar, and how it goes into a video.

use std::f64::consts::TAU;

use predicates::str::contains;
use proptest::prelude::*;

use crate::support::{Sandbox, seeded};
use crate::video::tool;

/// 16-bit WAV. `sound` gives a channel's sample at a time.
pub fn wav(rate: u32, channels: u16, seconds: f64, sound: impl Fn(u16, f64) -> f64) -> Vec<u8> {
    let times = (0..(seconds * f64::from(rate)) as u32).map(|index| f64::from(index) / f64::from(rate));
    let frame = |time| {
        Vec::from_iter(
            (0..channels).flat_map(|channel| ((sound(channel, time) * 32767.0).round() as i16).to_le_bytes()),
        )
    };
    let data = Vec::from_iter(times.flat_map(frame));
    let [whole, length, rate, bytes] =
        [data.len() as u32 + 36, data.len() as u32, rate, rate * 2 * u32::from(channels)]
            .map(u32::to_le_bytes);
    let [channels, align] = [channels, 2 * channels].map(u16::to_le_bytes);
    [
        b"RIFF",
        &whole[..],
        b"WAVEfmt \x10\0\0\0\x01\0",
        &channels,
        &rate,
        &bytes,
        &align,
        b"\x10\0data",
        &length,
        &data,
    ]
    .concat()
}

/// Silence, a loud syllable from 0.5 s, a soft one from 1.5 s, and silence.
fn speech(time: f64) -> f64 {
    let loudness = [(0.5..0.8, 0.8), (1.5..1.8, 0.2)].into_iter().find(|(span, _)| span.contains(&time));
    loudness.map_or(0.0, |(_, loudness)| loudness * (TAU * 200.0 * time).sin())
}

/// At each hundredth of a second.
fn levels(sandbox: &Sandbox, source: &str) -> Vec<f64> {
    sandbox
        .sample(&format!("{source} --fps 100"))
        .iter()
        .map(|frame| frame["channels"]["voice"].as_f64().unwrap())
        .collect()
}

fn levels_of(file: Vec<u8>) -> Vec<f64> {
    let sandbox = Sandbox::new();
    sandbox.write("a.wav", file);
    levels(&sandbox, "--audio a.wav")
}

#[track_caller]
fn assert_near(found: &[f64], wanted: &[f64], by: f64, what: &str) {
    let worst = found.iter().zip(wanted).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max);
    assert!(found.len() == wanted.len() && worst <= by, "{what}: {} levels, off by {worst}", found.len());
}

#[test]
fn the_voice_rises_at_once_falls_slowly_and_rests_in_silence() {
    let voice = levels_of(wav(16_000, 1, 2.5, |_, time| speech(time)));
    assert_eq!(voice.len(), 250);
    assert!(voice[..50].iter().chain(&voice[115..150]).chain(&voice[210..]).all(|&level| level == 0.0));
    assert!(voice[52] > 0.9 && (0.4..0.8).contains(&voice[84]) && (0.3..0.7).contains(&voice[170]));
    let hiss = |time: f64| (time * time * 1e7).sin();
    assert!(levels_of(wav(16_000, 1, 1.0, |_, time| hiss(time) * 3e-4)).iter().all(|&level| level == 0.0));
    let noisy = levels_of(wav(16_000, 1, 2.5, |_, time| speech(time) + 0.04 * hiss(time)));
    assert!(noisy[10..48].iter().all(|&level| level < 0.02) && noisy[60] > 0.9);
}

#[test]
fn a_bang_or_a_louder_speaker_does_not_still_a_quiet_one() {
    let talk = |time: f64| (TAU * 200.0 * time).sin() * f64::from(time % 0.4 < 0.25);
    let bang = levels_of(wav(8000, 1, 8.0, |_, time| talk(time) * if time < 0.25 { 0.9 } else { 0.03 }));
    let two = levels_of(wav(8000, 1, 14.0, |_, time| talk(time) * if time < 7.0 { 0.9 } else { 0.04 }));
    assert!(bang[100] > 0.9 && bang[700] > 0.9 && two[100] > 0.9 && two[1100] > 0.9);
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn gain_offset_rate_and_channels_do_not_change_it(
        decibels in -42.0..0.0_f64, offset in -0.1..0.1_f64, channels in 1..7_u16,
        rate in prop::sample::select(vec![8000, 11_025, 22_050, 48_000]),
    ) {
        let gain = 10_f64.powf(decibels / 20.0);
        let sign = |channel: u16| [1.0, -1.0, 0.0][usize::from(channel) % 3];
        let other = levels_of(wav(rate, channels, 2.4, |channel, time| offset + gain * sign(channel) * speech(time)));
        assert_near(&other, &levels_of(wav(16_000, 1, 2.4, |_, time| speech(time))), 0.05, "another take");
    }
}

#[test]
fn a_sound_sets_the_length_unless_a_montage_does() {
    let sandbox = Sandbox::with(&[
        ("in/alone.toml", "audio = 'a.wav'\nskin = 'mint'"),
        ("in/long.toml", "audio = 'a.wav'\nblock = [{ state = 'speaking', duration = 4 }]"),
        ("in/short.toml", "audio = 'a.wav'\nblock = [{ state = 'idle', duration = 1 }]"),
    ]);
    sandbox.write("in/a.wav", wav(8000, 1, 2.5, |_, time| speech(time)));
    for (source, state) in [
        ("--audio in/a.wav", "speaking"),
        ("in/alone.toml", "speaking"),
        ("--audio in/a.wav --state listening", "listening"),
    ] {
        let frames = sandbox.sample(source);
        assert!(frames.len() == 75 && frames.iter().all(|frame| frame["state"] == state), "{source}");
        assert!(
            frames[0]["body"] == frames[10]["body"] && frames[0]["body"] != frames[18]["body"],
            "{source}"
        );
    }
    assert!(levels(&sandbox, "in/long.toml")[210..400].iter().all(|&level| level == 0.0));
    sandbox
        .run("render in/short.toml --size 16 -o a.gif")
        .stderr(contains("cut off"))
        .stderr(contains("only in `speaking`"));
    sandbox.refuses("render --audio in/a.wav --format rgba -o in/a.wav", &["is an input"]);
}

#[test]
fn a_file_that_cannot_be_read_says_what_it_is() {
    let whole = wav(8000, 1, 0.1, |_, _| 0.0);
    let cases: [(&[u8], &str); 6] = [
        (b"\x1a\x45\xdf\xa3 and more", "a WebM or Matroska file"),
        (b"1\n00:00:01,000 --> 00:00:02,000\n", "text, not audio"),
        (b"", "an empty file"),
        (&whole[..30], "damaged"),
        (&wav(8000, 1, 0.0, |_, _| 0.0), "no sound in it"),
        (&wav(500, 1, 1.0, |_, _| 0.0), "under 1,000, or over"),
    ];
    for (bytes, phrase) in cases {
        let sandbox = Sandbox::new();
        sandbox.write("a.mp3", bytes);
        sandbox.refuses("render --audio a.mp3 -o f/", &[phrase]);
    }
    Sandbox::new().refuses("render --audio - -o f/", &["must be a file"]);
}

#[test]
#[ignore = "needs ffmpeg"]
fn every_codec_gives_the_levels_of_the_wav_at_the_same_times() {
    let sandbox = Sandbox::new();
    sandbox.write("a.wav", wav(16_000, 2, 2.5, |_, time| speech(time)));
    let wanted = levels(&sandbox, "--audio a.wav");
    for output in [
        "b.flac",
        "b.mp3",
        "b.ogg",
        "b.m4a",
        "b.aiff",
        "-c:a alac c.m4a",
        "-c:a pcm_f32le b.wav",
        "-ac 6 -ar 96000 c.flac",
    ] {
        tool(&sandbox, &format!("ffmpeg -i a.wav {output}"));
        let found = levels(&sandbox, &format!("--audio {}", output.rsplit(' ').next().unwrap()));
        assert_near(&found[..250], &wanted, 0.12, output);
        assert!(found.len() <= 252, "{output}");
    }
    tool(&sandbox, "ffmpeg -i a.wav -c:a libopus opus.ogg");
    sandbox.refuses("info --audio opus.ogg", &["this is Opus audio", "ffmpeg -i"]);
}

/// The indices at which `values` passes `threshold` after `gap` of them below it.
fn onsets(values: impl Iterator<Item = f64>, threshold: f64, gap: usize) -> Vec<f64> {
    let above =
        Vec::from_iter(values.enumerate().filter(|(_, value)| *value > threshold).map(|(index, _)| index));
    let is_first = |&at: &usize| at == 0 || above[at] - above[at - 1] > gap;
    (0..above.len()).filter(is_first).map(|at| above[at] as f64).collect()
}

#[test]
#[ignore = "needs ffmpeg"]
fn in_the_decoded_video_clicks_and_motion_agree_to_a_frame() {
    let sandbox = Sandbox::new();
    let click = |_, time: f64| {
        if (0.5..0.53).contains(&(time % 1.013)) { 0.5 * (TAU * 1000.0 * time).sin() } else { 0.0 }
    };
    sandbox.write("long.wav", wav(11_025, 1, 606.0, click));
    for line in
        ["-i long.wav long.mp3", "-i long.wav -t 8 -metadata title=private a.m4a", "-i long.wav -t 8 a.ogg"]
    {
        tool(&sandbox, &format!("ffmpeg {line}"));
    }
    tool(&sandbox, "ffmpeg -i long.wav -t 2 mono.mp3");
    let piped = tool(&sandbox, "ffmpeg -i long.wav -t 2 -ac 2 -q:a 2 -f mp3 -");
    sandbox.write("piped.mp3", &piped);
    sandbox.write("joined.mp3", [sandbox.read("mono.mp3").repeat(8), piped].concat());
    sandbox.write("ten.wav", wav(8000, 10, 2.0, click));
    let cases = [
        ("joined.mp3", "mp4", "", 18),
        ("piped.mp3", "mp4", "", 2),
        ("ten.wav", "mov", "", 2),
        ("long.mp3", "mp4", "", 598),
        ("long.mp3", "webm", "--from 600", 6),
        ("a.m4a", "mov", "--from 1.2 --to 6", 5),
        ("a.ogg", "webm", "--speed 2", 8),
        ("a.m4a", "mp4", "--speed 1.3 --from 2", 6),
        ("a.ogg", "mov", "--speed 0.5 --to 4", 4),
        ("a.ogg", "mp4", "--speed 0.3 --to 4", 4),
    ];
    for (sound, format, options, count) in cases {
        sandbox.run(&format!("render --audio {sound} {options} --size 64 --background white -o v.{format}"));
        let samples = tool(&sandbox, &format!("ffmpeg -i v.{format} -vn -ac 1 -ar 8000 -f s8 -"));
        let heard = onsets(samples.iter().map(|&sample| f64::from(sample as i8).abs()), 10.0, 2000);
        let pixels = tool(&sandbox, &format!("ffmpeg -i v.{format} -an -pix_fmt gray -f rawvideo -"));
        // The body narrows as it speaks.
        let width = |frame: &[u8]| {
            frame[36 * 64..37 * 64].iter().map(|&level| f64::from(255 - level) / 255.0).sum::<f64>()
        };
        let widths = Vec::from_iter(pixels.chunks(64 * 64).map(width));
        let seen = onsets(widths.iter().map(|width| widths[0] - width), 2.0, 3);
        assert_eq!([heard.len(), seen.len()], [count; 2], "{sound} {options}");
        for (heard, seen) in heard.iter().zip(seen) {
            let frames_late = seen - heard / 8000.0 * 30.0;
            assert!(frames_late.abs() <= 1.0, "{sound} {options}: {frames_late} frames at {}", seen / 30.0);
        }
        assert!(
            (samples.len() as f64 / 8000.0 - widths.len() as f64 / 30.0).abs() < 0.03,
            "{sound} {options}"
        );
        assert!(!sandbox.read(&format!("v.{format}")).windows(7).any(|bytes| bytes == b"private"));
    }
    sandbox.run("render --audio a.ogg --to 1 --preset telegram-emoji -o s.webm");
    sandbox.run("render --audio a.ogg --to 1 --size 100 -o loud.webm");
    let has_sound = |name| sandbox.read(name).windows(6).any(|codec| codec == b"A_OPUS");
    assert!(has_sound("loud.webm") && !has_sound("s.webm"));
}
