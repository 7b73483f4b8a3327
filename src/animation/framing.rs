//! How much of the space round the avatar is in the picture.

use std::ops::Range;

use rayon::prelude::*;

use super::anchor::Anchor;
use super::compiled::Animation;
use super::style::{Shown, View};
use crate::draw::scene::Figure;
use crate::engine::catalog::SHAPES;
use crate::engine::{Change, Frame, Shape, TimelineSpec, UNITS};
use crate::error::{Error, error};
use crate::math::{Affine, Point, point};
use crate::time::Time;

impl Animation {
    /// The least that cuts nothing off at any time that is shown, with a unit to spare for a soft edge.
    pub(super) fn fitting_half_width(&self) -> f64 {
        // Captions, or a place at a side, may take all that the picture has to spare.
        let is_alone = self.style.longest_captions.is_empty() && self.style.place == Anchor::Center;
        let room =
            if is_alone { self.canvas.corner() * (1.0 / self.canvas.half_width) } else { point(1.0, 1.0) };
        let needed = |&time: &Time| {
            let reach = self.reach(time, Affine::IDENTITY);
            (reach.x / room.x).max(reach.y / room.y)
        };
        (self.telling_times().par_iter().with_min_len(256).map(needed).reduce(|| 0.0, f64::max) + 1.0).ceil()
    }

    /// A camera cuts the avatar off on purpose, so it does not count.
    fn reach(&self, time: Time, placement: Affine) -> Point {
        Figure::new(&Frame { camera: placement, ..self.frame(time) }).reach()
    }

    /// Times near enough together that nothing gets far between them, whatever the frame rate.
    fn telling_times(&self) -> Vec<Time> {
        const STEP: i64 = 10_000_000;
        const MOST_STEPS: i64 = 200_000;
        if let Shown::Times(times) = &self.style.shown {
            return times.to_vec();
        }
        let Range { start, end } = self.style.part(self.duration());
        let step = STEP.max((end - start).nanos() / MOST_STEPS) as usize;
        let even = (start.nanos()..end.nanos()).step_by(step).map(Time::from_nanos);
        let corners =
            self.landmarks().into_iter().chain([end]).flat_map(|time| [time - Time::from_nanos(1), time]);
        even.chain(corners.filter(|time| (start..end).contains(time))).chain([start]).collect()
    }

    /// A warning if the view cuts off part of the avatar at any of these times.
    pub(crate) fn check_crop(&self, mut times: impl Iterator<Item = Time>) -> Option<Error> {
        let moves_the_body = || self.montage.distinct_clips().any(|rigged| rigged.moves_the_body());
        let could_crop = match self.style.view {
            View::Fit => false,
            View::Stage => moves_the_body(),
            _ => true,
        };
        let corner = self.canvas.corner();
        let is_cropped = |time| {
            let reach = self.reach(time, self.avatar_placement());
            reach.x > corner.x || reach.y > corner.y
        };
        (could_crop && times.any(is_cropped))
            .then(|| error!("the view cuts off part of the avatar").help("--view fit holds every frame"))
    }
}

/// [`View::Fit`] needs the compiled animation, so this is only where it starts from.
pub fn half_width(view: View, spec: &TimelineSpec) -> f64 {
    /// Room for float and breath, and for a soft edge.
    const ICON_MARGIN: f64 = 2.0;
    match view {
        View::Stage | View::Fit => View::STAGE,
        View::Avatar => {
            let widest = SHAPES.iter().map(|shape| shape.value.profile().peak()).fold(0.0, f64::max);
            (widest * UNITS * 1.08).ceil()
        }
        View::Icon => {
            let later = spec.changes.iter().filter_map(|(_, change)| match change {
                Change::Shape(shape) => Some(shape),
                _ => None,
            });
            let widths = spec.skin.shape.iter().chain(later).map(Shape::half_width);
            widths.map(|width| (width + ICON_MARGIN).round()).fold(108.0, f64::max)
        }
        View::HalfWidth(units) => units.max(1).into(),
    }
}
