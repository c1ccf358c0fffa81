//! The saved form of a game, which [`Game`] documents.

use alloc::vec::Vec;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::state::{Game, Mark};
use crate::rating::Candidate;
use crate::{Cell, Puzzle};

const VERSION: u32 = 1;

/// Some formats store no names, so the order of the fields is fixed too.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Game", expecting = "a saved game")]
struct Saved {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    givens: Puzzle,
    entries: Puzzle,
    possible: Vec<Candidate>,
    ruled_out: Vec<Candidate>,
}

/// Refuses at once, before another version's fields can cause a less helpful message.
fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        VERSION => Ok(VERSION),
        other => Err(D::Error::custom(format_args!(
            "the game was saved in version {other}, but this release reads only version {VERSION}"
        ))),
    }
}

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut entries = *self.board();
        for cell in Cell::all().filter(|&cell| self.givens().get(cell).is_some()) {
            entries.set(cell, None);
        }
        let saved = Saved {
            version: VERSION,
            givens: *self.givens(),
            entries,
            possible: self.marked(Mark::Possible).collect(),
            ruled_out: self.marked(Mark::RuledOut).collect(),
        };
        saved.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = Saved::deserialize(deserializer)?;
        let mut game = Self::new(saved.givens).map_err(D::Error::custom)?;
        for cell in Cell::all() {
            if let entry @ Some(_) = saved.entries.get(cell) {
                game.set(cell, entry).map_err(D::Error::custom)?;
            }
        }
        for (mark, marked) in [
            (Mark::Possible, saved.possible),
            (Mark::RuledOut, saved.ruled_out),
        ] {
            for Candidate { cell, digit } in marked {
                if game.mark(cell, digit).is_some() {
                    let twice = format_args!("{digit} is marked twice in {cell}");
                    return Err(D::Error::custom(twice));
                }
                game.set_mark(cell, digit, Some(mark))
                    .map_err(D::Error::custom)?;
            }
        }
        Ok(game)
    }
}
