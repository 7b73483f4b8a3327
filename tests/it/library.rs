//! The library does what the binary does.

use std::error::Error as _;
use std::io;
use std::rc::Rc;

use botctl::playback::{Easing, Mode};
use botctl::{
    Animation, Block, ErrorKind, Face, Format, Keyframes, Look, Montage, Rate, Rgb, Settings, Shape, Size,
    State, Time, channel,
};

use crate::support::{Sandbox, ms, repo};

#[test]
fn the_library_draws_what_the_binary_does() -> botctl::Result<()> {
    let settings =
        botctl::Settings::default().with("skin", "gem")?.with("size", "90x70")?.with("loop", "yes")?;
    let animation =
        botctl::Animation::new(botctl::Montage::load(repo("montages/conversation.toml"))?, &settings)?;
    let still = Sandbox::new()
        .stdout("still @/montages/conversation.toml --skin gem --size 90x70 --loop --at 7.7 -o -");
    assert!(animation.picture("7.7s".parse()?).to_png() == still);
    assert!(settings.with("sizes", "3").unwrap_err().to_string().contains("did you mean `size`?"));
    Ok(())
}

const MONTAGE: &str = "block = [
  { state = 'wink', label = 'hi', duration = 0.7, shape = 'cloud' },
  { clip = 'c.toml', color = 'blue', caption = 'Up' },
  { duration = 0.5, look = { yaw = 20 }, expression = 'sad' },
]";
const CLIP: &str = "easing = 'cubic'
sample = [
  { time = 0, values = { body.y = 0, state = 'idle' } },
  { time = 0.3, values = { body.y = -20, state = 'idle' } },
  { time = 0.6, values = { body.y = 0, state = 'wide' } },
]";

fn built() -> botctl::Result<Montage> {
    let clip = Keyframes::at([0, 300, 600].map(ms))
        .numbers(channel::BODY_Y, Mode::Linear, [0.0, -20.0, 0.0])
        .states([State::Idle, State::Idle, State::Wide])
        .easing(Easing::Cubic)
        .build()?;
    Montage::new([
        Block {
            label: Some("hi".into()),
            duration: ms(700),
            shape: Some(Shape::cloud()),
            ..Block::of_state(State::Wink)
        },
        Block {
            clip: Some(clip),
            color: Some(Rgb::BLUE.into()),
            caption: Some("Up".into()),
            ..Block::lasting(ms(600))
        },
        Block {
            look: Some(Look { yaw: 20.0, ..Look::AHEAD }),
            expression: Some(Face::SAD),
            ..Block::lasting(ms(500))
        },
    ])
}

fn small(format: Format) -> botctl::Result<Animation> {
    let mut style = format.style();
    style.size = Size::new(40, 40).unwrap();
    Animation::with_style(built()?, style)
}

/// It can neither seek nor cross threads.
struct Plain(Vec<u8>, #[allow(dead_code)] Rc<()>);

impl io::Write for Plain {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_montage_built_in_rust_encodes_to_the_binarys_bytes_in_every_format() -> botctl::Result<()> {
    let sandbox = Sandbox::with(&[("m.toml", MONTAGE), ("c.toml", CLIP)]);
    for &format in Format::ALL
        .iter()
        .filter(|format| ![Format::MP4, Format::WEBM, Format::MOV, Format::PET].contains(format))
    {
        sandbox.run(&format!("render m.toml --size 40 --format {format} -o {format}/"));
        let mut written = sandbox.contents(format.id());
        written.retain(|(name, _)| name != "botctl-manifest.json");
        assert!(
            Vec::from_iter(small(format)?.encode_files(format, &format.options(), "m")?.files) == written,
            "{format}"
        );
        let mut out = Plain(Vec::new(), Rc::new(()));
        match small(format)?.encode(format, &mut out) {
            Ok(_) => assert!(out.0 == written[0].1, "{format}"),
            Err(error) => {
                assert!(written.len() > 1 && error.to_string().contains("encode_files"), "{format}")
            }
        }
    }
    let (mut options, mut gif) = (Format::GIF.options(), Vec::new());
    options.max_bytes = Some(4000);
    small(Format::GIF)?.encode_with(Format::GIF, &options, &mut gif)?;
    assert!(gif == sandbox.stdout("render m.toml --size 40 --max-bytes 4000 --format gif -o -"));
    Ok(())
}

#[test]
fn frames_at_a_rate_are_the_binarys() -> botctl::Result<()> {
    let (sandbox, fps) =
        (Sandbox::with(&[("m.toml", MONTAGE), ("c.toml", CLIP)]), Rate::new(30_000, 1001).unwrap());
    let times = sandbox.sample("m.toml --fps 29.97").into_iter().map(|frame| frame["time"].as_f64().unwrap());
    assert!(small(Format::PNG)?.frames(fps).map(|frame| frame.time.seconds()).eq(times));
    let raw: Vec<u8> = small(Format::PNG)?.pictures(fps).flat_map(|picture| picture.to_rgba()).collect();
    assert!(raw == sandbox.stdout("render m.toml --fps 29.97 --size 40 --format rgba -o -"));
    Ok(())
}

#[test]
fn warnings_are_returned() -> botctl::Result<()> {
    let montage =
        Montage::parse("sample = [{ time = 0, values.body.y = 0 },\n{ time = 1, values.body.y = 9000 }]")?;
    assert!(
        matches!(montage.warnings(), [only] if only.message().contains("clamped") && only.place().unwrap().line() == 2)
    );
    let sandbox = Sandbox::with(&[("empty.toml", "")]);
    let settings =
        Settings::default().with("skin", sandbox.path("empty.toml").to_str().unwrap())?.with("size", "8")?;
    let animation = Animation::new(montage, &settings)?;
    assert!(animation.warnings().len() == 2 && animation.warnings()[1].to_string().starts_with("warning"));
    assert!(animation.encode(Format::APNG, io::sink())?[0].message().contains("cuts off"));
    Ok(())
}

#[test]
fn an_error_has_a_kind_a_place_and_a_source() {
    let typo = Montage::parse("[[block]]\nlabel = 'é'\n  state = 'wnk'\ncolor = 1").unwrap_err();
    let place = typo.place().unwrap();
    assert_eq!(
        (typo.kind(), place.line(), place.column(), typo.problems().count()),
        (ErrorKind::Invalid, 3, 11, 2)
    );

    let cause = |error: botctl::Error| {
        (error.kind(), error.source().unwrap().downcast_ref::<io::Error>().unwrap().kind())
    };
    assert_eq!(cause(Montage::load("no such file").unwrap_err()), (ErrorKind::Io, io::ErrorKind::NotFound));
    let full = small(Format::LOTTIE).unwrap().encode(Format::LOTTIE, &mut [0; 9][..]).unwrap_err();
    assert_eq!(cause(full), (ErrorKind::Io, io::ErrorKind::WriteZero));

    let kind = |blocks: Vec<Block>| Montage::new(blocks).unwrap_err().kind();
    let lost = Block { look: Some(Look { yaw: f64::NAN, ..Look::AHEAD }), ..Block::lasting(ms(1)) };
    assert_eq!([vec![], vec![Block::default()], vec![lost]].map(kind), [ErrorKind::Invalid; 3]);
    assert_eq!(kind(vec![Block::lasting(Time::LIMIT); 2]), ErrorKind::Limit);
    assert!(Keyframes::at([ms(0), ms(1)]).numbers(channel::BODY_X, Mode::Linear, [0.0]).build().is_err());
}

#[test]
fn a_loaded_file_is_encoded_as_render_would_with_its_whole_output_table() {
    for output in
        ["fps = 7, from = 0.3, to = 1.1, matte = 'black'", "max-bytes = '9KB'", "at = [0.2, 1], loop = false"]
    {
        let sandbox = Sandbox::with(&[(
            "m.toml",
            &format!("block.state = 'orbit'\noutput = {{ size = 48, {output} }}"),
        )]);
        let (animation, options) =
            Animation::load(sandbox.path("m.toml"), Format::GIF, &Settings::default()).unwrap();
        let mut bytes = Vec::new();
        animation.encode_with(Format::GIF, &options, &mut bytes).unwrap();
        assert!(bytes == sandbox.stdout("render m.toml --format gif -o -"), "{output}");
    }
}
