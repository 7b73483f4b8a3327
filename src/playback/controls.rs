//! Applies values all together or not at all.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::clip::Value;

/// What one control takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Field {
    /// A finite number, which is clamped to this least and most.
    Number(f64, f64),
    /// A boolean.
    Flag,
    /// Any text.
    Text,
}

impl Field {
    /// The value as it takes effect, if it is valid.
    pub fn accept(self, value: &Value) -> Option<Value> {
        match (self, value) {
            (Self::Number(least, most), Value::Number(number)) => {
                number.is_finite().then(|| Value::Number(number.max(least).min(most)))
            }
            (Self::Flag, Value::Flag(_)) | (Self::Text, Value::Text(_)) => Some(value.clone()),
            _ => None,
        }
    }
}

/// The name of a value that is unknown, of the wrong type, or not finite.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rejected(pub Arc<str>);

impl fmt::Display for Rejected {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "`{}` cannot take that value", self.0)
    }
}

impl std::error::Error for Rejected {}

/// Named fields and their current values.
#[derive(Clone, Debug, PartialEq)]
pub struct Controls(BTreeMap<Arc<str>, (Field, Value)>);

impl Controls {
    /// From each control's name, field and first value.
    pub fn new<'a>(controls: impl IntoIterator<Item = (&'a str, Field, Value)>) -> Self {
        Self(controls.into_iter().map(|(name, field, value)| (name.into(), (field, value))).collect())
    }

    /// Checks every value before any takes effect, then clamps each to its range.
    pub fn apply(&mut self, values: &[(Arc<str>, Value)]) -> Result<(), Rejected> {
        let accept = |(name, value): &(Arc<str>, Value)| {
            let accepted =
                self.0.get(name).and_then(|&(field, _)| Some((name.clone(), (field, field.accept(value)?))));
            accepted.ok_or_else(|| Rejected(name.clone()))
        };
        let accepted = values.iter().map(accept).collect::<Result<Vec<_>, _>>()?;
        self.0.extend(accepted);
        Ok(())
    }

    /// What was last accepted for a control.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.get(name).map(|(_, value)| value)
    }
}
