//! Which colours the body, the eyes and the badge get when none is given, or the given one would be lost.

use super::catalog::{BADGE_BLUE, INK, OFF_WHITE};
use super::skin::{Paper, Skin};
use crate::color::Rgb;
use crate::gradient::{Gradient, Paint, Shares};
use crate::math::lerp_fields;

/// Below this WCAG ratio, one colour is lost on the other.
const LEAST_CONTRAST: f64 = 1.5;
/// What WCAG asks of a graphic, and so what a body that nobody coloured gets.
const GOOD_CONTRAST: f64 = 3.0;
/// It reads equally on black and on white.
pub const MID_GREY: Rgb = Rgb::hex(0x767676);

/// The body's colour and the paper that goes with it. They glide together, so the eyes never flip colour.
#[derive(Clone, Debug, PartialEq)]
pub struct Tint {
    pub body: [f64; 3],
    pub paper: [f64; 3],
    pub gradients: Shares,
}
lerp_fields!(Tint: body, paper, gradients);

/// Who chose a colour. Each knew what those before it had chosen, but not those after.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Chooser {
    #[default]
    Nobody,
    ReadyMadeSkin,
    Montage,
    /// Flags, a suite's target, or a program's settings.
    Run,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Choosers {
    pub body: Chooser,
    pub paper: Chooser,
    pub badge: Chooser,
    pub ground: Chooser,
}

/// What the avatar will be seen on.
#[derive(Clone, Copy, Debug, Default)]
pub enum Ground {
    #[default]
    Unknown,
    Background(Rgb),
    /// Something shows through the picture, but it is mostly seen on this colour.
    Matte(Rgb),
}

/// A colour gives way to one that it is lost beside, if that was chosen after it.
pub struct Coloring<'a> {
    pub skin: &'a Skin,
    pub ground: Ground,
    pub choosers: Choosers,
}

impl Coloring<'_> {
    pub fn opening(&self) -> Tint {
        self.tint(self.skin.paint(), self.choosers.body)
    }

    pub fn tint(&self, paint: Option<Paint>, chooser: Chooser) -> Tint {
        let wanted = paint.as_ref().map(|paint| paint.color);
        let body = self.body(wanted, chooser);
        let gradient = paint.filter(|paint| paint.color == body).and_then(|paint| paint.gradient);
        let gradient = gradient.or_else(|| (self.skin.shading == Some(true)).then(|| Gradient::shaded(body)));
        let natural = if let Ground::Background(color) = self.ground { color } else { OFF_WHITE };
        let goes_with_body =
            self.choosers.paper > chooser || self.choosers.paper == chooser && wanted == Some(body);
        let paper = match self.skin.paper {
            Some(Paper::Color(chosen)) if goes_with_body || !is_lost_on(chosen, body) => chosen,
            _ if !is_lost_on(natural, body) => natural,
            _ => contrasting(body),
        };
        Tint { body: body.channels(), paper: paper.channels(), gradients: Shares::of(gradient) }
    }

    fn body(&self, wanted: Option<Rgb>, chooser: Chooser) -> Rgb {
        let paper = match self.skin.paper {
            Some(Paper::Color(paper)) if self.choosers.paper > chooser => Some(paper),
            _ => None,
        };
        let shows_eyes = |body| paper.is_none_or(|paper| !is_lost_on(paper, body));
        let stands_out =
            |body: Rgb| self.ground().is_none_or(|ground| body.contrast(ground) >= GOOD_CONTRAST);
        let kept = wanted.filter(|&body| !self.gives_way(body, chooser) && shows_eyes(body));
        let spare =
            || [INK, OFF_WHITE, MID_GREY].into_iter().find(|&body| stands_out(body) && shows_eyes(body));
        kept.or_else(spare).unwrap_or_else(|| self.ground().map_or(INK, contrasting))
    }

    pub fn badge(&self) -> Rgb {
        let wanted = self.skin.badge.unwrap_or(BADGE_BLUE);
        self.ground().filter(|_| self.gives_way(wanted, self.choosers.badge)).map_or(wanted, contrasting)
    }

    fn ground(&self) -> Option<Rgb> {
        match self.ground {
            Ground::Unknown => None,
            Ground::Background(color) | Ground::Matte(color) => Some(color),
        }
    }

    fn gives_way(&self, color: Rgb, chooser: Chooser) -> bool {
        self.choosers.ground > chooser && self.ground().is_some_and(|ground| is_lost_on(color, ground))
    }
}

/// For an output that must have a background and was given none: `usual`, unless a body would be lost on it.
pub fn ground_for(bodies: &[Rgb], usual: Rgb) -> Rgb {
    let shows_all = |&ground: &Rgb| bodies.iter().all(|&body| !is_lost_on(body, ground));
    [usual, INK, MID_GREY].into_iter().find(shows_all).unwrap_or(usual)
}

pub fn is_lost_on(color: Rgb, ground: Rgb) -> bool {
    color.contrast(ground) < LEAST_CONTRAST
}

/// Ink or off-white, whichever stands out more on `color`.
pub fn contrasting(color: Rgb) -> Rgb {
    if INK.contrast(color) >= OFF_WHITE.contrast(color) { INK } else { OFF_WHITE }
}
