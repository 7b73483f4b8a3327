//! `report.json`, for programs.

use serde_json::{Map, Value, json};

use super::gallery::Gallery;
use crate::golden::verdict::{Failure, Verdict};

pub fn write(verdict: &Verdict, gallery: &Gallery) -> String {
    let failures = Value::from_iter(verdict.failures.iter().map(|failure| entry(failure, gallery)));
    format!("{:#}\n", json!({ "format": 1, "checked": verdict.checked(), "failures": failures }))
}

fn entry(Failure { path, target, origin, difference }: &Failure, gallery: &Gallery) -> Value {
    let shots = gallery.shots(path);
    let images = shots.iter().find(|shot| shot.differs).or(shots.first()).map(|shot| {
        let [expected, actual, difference] = &shot.files;
        json!({ "expected": expected, "actual": actual, "difference": difference })
    });
    let place = json!({
        "file": gallery.name(path),
        "target": gallery.name(target.as_ref().as_ref()),
        "time": origin.map(|origin| origin.time.seconds()),
        "state": origin.map(|origin| origin.state.id()),
    });
    let parts = [place, json!(difference), json!({ "message": difference.to_string(), "images": images })];
    Map::from_iter(
        parts.iter().filter_map(Value::as_object).flatten().map(|(key, value)| (key.clone(), value.clone())),
    )
    .into()
}
