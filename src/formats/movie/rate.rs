//! The frame rates that files and browsers can keep to.

use crate::error::{Error, Result, error};
use crate::formats::export::Export;
use crate::time::Rate;

/// Below this, a frame's delay no longer fits the formats' fields.
pub fn check_slowest(export: &Export) -> Result<()> {
    const SLOWEST_FPS: f64 = 0.1;
    if export.first().schedule.fps().value() < SLOWEST_FPS {
        Err(error!("it needs at least {SLOWEST_FPS} fps"))
    } else {
        Ok(())
    }
}

pub fn check_for_browsers(export: &Export, warn: &dyn Fn(Error)) -> Result<()> {
    if export.first().schedule.fps() > Rate::whole::<90>() {
        warn(error!(
            "browsers slow down frames of 10 ms or less, so above 90 fps this will not play at its true speed"
        ));
    }
    check_slowest(export)
}
