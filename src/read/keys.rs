//! The keys of a table and what each takes. Readers, JSON Schemas, help and completions all go by these.

use serde_json::{Value, json};

#[derive(Clone, Copy)]
pub struct Key {
    pub name: &'static str,
    pub takes: Takes,
    pub help: &'static str,
    pub is_required: bool,
}

pub const fn key(name: &'static str, takes: Takes, help: &'static str) -> Key {
    Key { name, takes, help, is_required: false }
}

pub const fn required(name: &'static str, takes: Takes, help: &'static str) -> Key {
    Key { is_required: true, ..key(name, takes, help) }
}

/// The usual spellings of a value. Readers accept more.
#[derive(Clone, Copy)]
pub enum Takes {
    Flag,
    Number,
    Numbers(usize),
    /// A number, or text that stands for one, such as `1.2s`.
    Quantity,
    Text,
    Path,
    Ids(fn() -> Vec<&'static str>),
    List(&'static Takes),
    Table(&'static [Key]),
    Either(&'static [Takes]),
    Schema(fn() -> Value),
}

impl Takes {
    pub fn schema(self) -> Value {
        match self {
            Self::Flag => json!({ "type": "boolean" }),
            Self::Number => json!({ "type": "number" }),
            Self::Numbers(count) => {
                json!({ "type": "array", "items": { "type": "number" }, "minItems": count, "maxItems": count })
            }
            Self::Quantity => json!({ "type": ["string", "number"] }),
            Self::Text | Self::Path => json!({ "type": "string" }),
            Self::Ids(ids) => json!({ "enum": ids() }),
            Self::List(item) => json!({ "type": "array", "items": item.schema() }),
            Self::Table(keys) => table_schema(keys),
            Self::Either(forms) => {
                json!({ "anyOf": Value::from_iter(forms.iter().map(|form| form.schema())) })
            }
            Self::Schema(schema) => schema(),
        }
    }

    pub fn ids(self) -> Vec<&'static str> {
        match self {
            Self::Ids(ids) => ids(),
            Self::Either(forms) => forms.iter().flat_map(|form| form.ids()).collect(),
            _ => Vec::new(),
        }
    }

    pub fn a_path(self) -> bool {
        matches!(self, Self::Path)
            || matches!(self, Self::Either(forms) if forms.iter().any(|form| form.a_path()))
    }
}

pub fn table_schema(keys: &[Key]) -> Value {
    let described = |key: &Key| {
        let mut schema = key.takes.schema();
        schema["description"] = key.help.into();
        (key.name, schema)
    };
    let required: Value = keys.iter().filter(|key| key.is_required).map(|key| key.name).collect();
    json!({ "type": "object", "properties": Value::from_iter(keys.iter().map(described)), "required": required, "additionalProperties": false })
}

/// The names in a table of choices.
pub fn ids<T>(choices: &[(&'static str, T)]) -> Vec<&'static str> {
    choices.iter().map(|(id, _)| *id).collect()
}
