//! Builds a montage in Rust and writes it as GIF and Lottie: `cargo run --example export`.

use std::fs::File;
use std::io::BufWriter;

use botctl::playback::Mode;
use botctl::{Animation, Block, Face, Format, Keyframes, Montage, Rgb, Shape, Skin, State, Time, channel};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let hop = Keyframes::at([0, 250, 500].map(Time::from_millis)).numbers(
        channel::BODY_Y,
        Mode::Linear,
        [0.0, -30.0, 0.0],
    );
    let mut skin = Skin::default();
    (skin.shape, skin.color) = (Some(Shape::cloud()), Some(Rgb::BLUE));

    let montage = Montage::new([
        Block::of_state(State::Idle),
        Block { label: Some("busy".into()), ..Block::of_state(State::Thinking) },
        Block { expression: Some(Face::EXCITED), clip: Some(hop.build()?), ..Block::of_state(State::Idle) },
    ])?
    .with_skin(skin);

    for format in [Format::GIF, Format::LOTTIE] {
        let path = format!("export.{}", format.extension());
        let animation = Animation::with_style(montage.clone(), format.style())?;
        for warning in animation.encode(format, BufWriter::new(File::create(&path)?))? {
            eprintln!("{warning}");
        }
        println!("wrote {path}");
    }
    Ok(())
}
