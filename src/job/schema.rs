//! JSON Schemas for editors, made from the keys that the readers use.

use serde_json::Value;

use super::document::output_keys;
use super::suite::{SUITE_KEYS, options_schema};
use crate::read::table_schema;
use crate::read::toml::{clip, montage, skin};

pub type Schema = fn() -> Value;

pub const SCHEMAS: [(&str, Schema); 4] = [
    ("montage", || {
        let mut schema = table_schema(montage::KEYS);
        schema["properties"]["output"] = options_schema(&output_keys());
        schema
    }),
    ("skin", || table_schema(&skin::keys())),
    ("clip", || table_schema(clip::KEYS)),
    ("suite", || table_schema(SUITE_KEYS)),
];
