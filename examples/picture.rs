//! Draws one instant of a montage as SVG and as PNG: `cargo run --example picture [MONTAGE]`.

use botctl::{Animation, Montage, Settings};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let montage = std::env::args_os().nth(1).map_or_else(|| Ok(Montage::default_cycle()), Montage::load)?;
    let settings = Settings::default().with("skin", "star")?.with("size", "256")?;
    let animation = Animation::new(montage, &settings)?;

    let time = "1.2s".parse()?;
    std::fs::write("picture.svg", animation.svg(time))?;
    std::fs::write("picture.png", animation.picture(time).to_png())?;
    println!("wrote picture.svg and picture.png: {} at {time}", animation.state(time));
    Ok(())
}
