//! The types that serde sees as one string or number, checked when read.

use alloc::string::ToString;
use core::{fmt, marker::PhantomData, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::rating::{Rating, Technique, Tier};
use crate::{Cell, Digit, Error, Grid, Puzzle};

/// Parses a string, and says what it should have been if it is something else.
struct Text<T>(&'static str, PhantomData<T>);

impl<T: FromStr<Err = Error>> de::Visitor<'_> for Text<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(E::custom)
    }
}

macro_rules! as_text {
    ($($kind:ty: $expected:literal,)*) => {$(
        impl Serialize for $kind {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(&self.to_string())
            }
        }

        impl<'de> Deserialize<'de> for $kind {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_str(Text($expected, PhantomData))
            }
        }
    )*};
}

as_text! {
    Puzzle: "a string of 81 cells",
    Grid: "a string of 81 cells",
    Cell: "a string such as \"r4c7\"",
    Rating: "a string such as \"7.2\"",
    Tier: "the name of a tier",
    Technique: "the name of a technique",
}

impl Serialize for Digit {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.get().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Digit {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(u8::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use alloc::format;

    use super::*;

    #[test]
    fn boards_round_trip_and_a_grid_is_checked() {
        let grid = Grid::first();
        let json = serde_json::to_string(&grid).unwrap();
        assert_eq!(json, format!("\"{grid}\""));
        assert_eq!(serde_json::from_str::<Grid>(&json).unwrap(), grid);

        let blank = serde_json::to_string(&Puzzle::EMPTY).unwrap();
        assert_eq!(
            serde_json::from_str::<Puzzle>(&blank).unwrap(),
            Puzzle::EMPTY
        );
        assert!(serde_json::from_str::<Grid>(&blank).is_err());
    }
}
