//! A JSON object as its members.

use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use sudoku_read::{Record, Source};

/// Drops the layout of a record's object. No string holds a bare line end, so nothing else goes.
pub(crate) fn make_one_line(record: &mut Record) {
    if let Some(Source::Json { object, .. }) = &mut record.source
        && object.contains(['\n', '\r'])
    {
        *object = object.split(['\n', '\r']).map(str::trim).collect();
    }
}

/// An object's members in their order and with their own text, so that long numbers stay whole.
pub(crate) fn members(object: &str) -> serde_json::Result<Vec<(String, &RawValue)>> {
    serde_json::Deserializer::from_str(object).deserialize_map(Members)
}

struct Members;

impl<'de> Visitor<'de> for Members {
    type Value = Vec<(String, &'de RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
