//! Follows the eyes through a loop, as a program that draws the avatar itself would:
//! `cargo run --example geometry`.

use botctl::{Animation, Montage, Settings, State, Time};

fn main() -> botctl::Result<()> {
    let montage = Montage::of_state(State::Orbit, State::Orbit.loop_length());
    let animation = Animation::new(montage, &Settings::default().with("loop", "true")?)?;
    for time in (0..4000).step_by(250).map(Time::from_millis) {
        let frame = animation.frame(time);
        let eyes: Vec<_> = frame
            .eyes
            .iter()
            .map(|eye| format!("({:6.1}, {:6.1})", eye.matrix.origin.x, eye.matrix.origin.y))
            .collect();
        println!("{time:>6}  {} rings  eyes at {}", frame.arcs.len(), eyes.join(" "));
    }
    Ok(())
}
