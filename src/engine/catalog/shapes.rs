//! The built-in skin shapes. The measured `hexagon` and `triangle` of the states are other shapes.

use std::sync::LazyLock;

use super::entry::Entry;
use crate::engine::profile::{Disc, Profile};
use crate::engine::shape::Shape;

macro_rules! shapes {
    ($($name:ident $aliases:tt = $profile:expr;)+) => {
        pub static SHAPES: LazyLock<Vec<Entry<Shape>>> =
            LazyLock::new(|| vec![$(Entry::new(stringify!($name), &$aliases, Shape::new($profile))),+]);

        impl Shape {$(
            #[doc = concat!("The built-in `", stringify!($name), "`.")]
            pub fn $name() -> Self {
                SHAPES.iter().find(|entry| entry.id == stringify!($name)).unwrap_or(&SHAPES[0]).value.clone()
            }
        )+}
    };
}

shapes! {
    circle ["cercle"] = Profile::circle(1.0);
    pebble ["galet"] = pebble();
    squircle [] = Profile::superellipse(4.2).with_peak(1.15);
    capsule [] = Profile::hull(Disc::new(-0.42, 0.0, 0.62), Disc::new(0.42, 0.0, 0.62));
    triangle [] = Profile::rounded_polygon(3, 0.78, -90.0, 0.34);
    hexagon ["hexagone"] = Profile::rounded_polygon(6, 0.78, 0.0, 0.26);
    cloud ["nuage"] = cloud();
    droplet ["goutte"] = droplet();
}

fn pebble() -> Profile {
    let radius =
        |angle: f64| 1.0 + 0.075 * libm::cos(2.0 * angle + 0.5) + 0.035 * libm::cos(3.0 * angle + 2.1);
    Profile::cast(|ray| radius(ray.angle().to_radians())).with_peak(1.02)
}

fn cloud() -> Profile {
    let puffs = [
        Disc::new(-0.44, 0.2, 0.54),
        Disc::new(0.46, 0.2, 0.5),
        Disc::new(0.02, 0.3, 0.6),
        Disc::new(-0.24, -0.3, 0.48),
        Disc::new(0.3, -0.24, 0.44),
    ];
    Profile::cast(|ray| puffs.iter().map(|puff| puff.reach(ray)).fold(0.0, f64::max)).with_peak(1.02)
}

fn droplet() -> Profile {
    Profile::hull(Disc::new(0.0, 0.28, 0.66), Disc::new(0.0, -0.96, 0.05)).with_peak(1.04)
}
