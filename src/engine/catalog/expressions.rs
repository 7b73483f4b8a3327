//! The built-in expressions. The first 16 were measured from video by Jérémy Perret for bloub (MIT).

use super::entry::catalog;
use crate::engine::face::{EyeShape, Face, Gaze};

/// A gaze is yaw, pitch and roll; an eye is width, height, tilt and how open it is.
pub const fn face(gaze: [f64; 3], split: f64, left: [f64; 4], right: [f64; 4]) -> Face {
    const fn eye([width, height, tilt, open]: [f64; 4]) -> EyeShape {
        EyeShape { width, height, tilt, open, curve: 0.0, softness: 0.0 }
    }
    let [yaw, pitch, roll] = gaze;
    Face { gaze: Gaze { yaw, pitch, roll }, split, eyes: [eye(left), eye(right)] }
}

/// Two eyes that mirror each other: the left one's width, height, tilt and curve.
pub const fn mirrored(gaze: [f64; 3], split: f64, [width, height, tilt, curve]: [f64; 4]) -> Face {
    face(gaze, split, [width, height, tilt, 1.0], [width, height, -tilt, 1.0])
        .with_curves([curve; 2])
        .softened()
}

pub const NEUTRAL: Face =
    face([28.49, 28.62, -13.0], 15.46, [0.186, 0.412, 0.0, 1.0], [0.186, 0.412, 0.0, 1.0]);

catalog! {
    EXPRESSIONS, Face:
    NEUTRAL "neutral" ["neutre"] = NEUTRAL;
    ATTENTIVE "attentive" ["attentif"] = face([4.0, 5.0, -4.0], 16.0, [0.21, 0.44, 0.0, 1.0], [0.21, 0.44, 0.0, 1.0]);
    SURPRISED "surprised" ["surpris"] = face([3.0, -3.0, 0.0], 19.0, [0.45, 0.47, 0.0, 1.0], [0.45, 0.47, 0.0, 1.0]);
    EXCITED "excited" ["excite"] = face([6.0, -14.0, 0.0], 19.5, [0.4, 0.56, -10.0, 1.0], [0.4, 0.56, 10.0, 1.0]);
    HAPPY "happy" ["heureux"] = face([5.0, 9.0, 0.0], 17.0, [0.27, 0.17, 14.0, 1.0], [0.27, 0.17, -14.0, 1.0]);
    LAUGHING "laughing" ["hilare"] = face([4.0, 14.0, 0.0], 18.0, [0.34, 0.13, 20.0, 1.0], [0.34, 0.13, -20.0, 1.0]);
    ANGRY "angry" ["colere"] = face([3.0, 7.0, 0.0], 17.0, [0.34, 0.15, 30.0, 1.0], [0.34, 0.15, -30.0, 1.0]);
    SAD "sad" ["triste"] = face([3.0, -13.0, 0.0], 16.0, [0.22, 0.4, -28.0, 1.0], [0.22, 0.4, 28.0, 1.0]);
    SCARED "scared" ["effraye"] = face([2.0, -20.0, 0.0], 20.5, [0.4, 0.6, 0.0, 1.0], [0.4, 0.6, 0.0, 1.0]);
    SUSPICIOUS "suspicious" ["mefiant"] = face([12.0, 6.0, -6.0], 16.0, [0.21, 0.4, 0.0, 1.0], [0.22, 0.15, 0.0, 1.0]);
    CONFUSED "confused" ["confus"] = face([-14.0, 3.0, 8.0], 16.5, [0.2, 0.44, -18.0, 1.0], [0.28, 0.17, 14.0, 1.0]);
    CURIOUS "curious" ["curieux"] = face([16.0, -9.0, -15.0], 16.5, [0.24, 0.46, -8.0, 1.0], [0.2, 0.38, -8.0, 1.0]);
    PROUD "proud" ["fier"] = face([5.0, 17.0, 0.0], 17.0, [0.3, 0.15, 18.0, 1.0], [0.3, 0.15, -18.0, 1.0]);
    SHY "shy" ["timide"] = face([-19.0, -14.0, -7.0], 14.0, [0.17, 0.3, 0.0, 1.0], [0.17, 0.3, 0.0, 1.0]);
    UNIMPRESSED "unimpressed" ["blase"] = face([-22.0, 2.0, 0.0], 16.0, [0.3, 0.12, 0.0, 1.0], [0.3, 0.12, 0.0, 1.0]);
    SLEEPY "sleepy" ["somnolent"] = face([6.0, -9.0, -3.0], 16.0, [0.2, 0.42, 0.0, 0.42], [0.2, 0.42, 0.0, 0.42]);
    JOYFUL "joyful" [] = mirrored([3.0, 12.0, -3.0], 20.0, [0.46, 0.14, 0.0, 1.0]);
    CONTENT "content" [] = mirrored([5.0, 6.0, -7.0], 19.0, [0.42, 0.11, 0.0, -0.75]);
    PLAYFUL "playful" [] = face([8.0, 9.0, 11.0], 18.5, [0.27, 0.48, 0.0, 1.0], [0.42, 0.13, 0.0, 1.0]).with_curves([0.0, 0.9]).softened();
    WORRIED "worried" [] = mirrored([-9.0, 7.0, 0.0], 17.5, [0.27, 0.47, 22.0, 0.0]);
    GLOOMY "gloomy" [] = mirrored([-3.0, -19.0, 0.0], 19.0, [0.44, 0.19, -27.0, -0.2]);
    DETERMINED "determined" [] = mirrored([0.0, 0.0, 0.0], 18.5, [0.42, 0.23, 22.0, 0.0]);
}
