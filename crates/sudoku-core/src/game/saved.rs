//! The saved forms of a game and of its history, which [`Game`] and [`History`] document.

use alloc::vec::Vec;

use serde::de::Error as _;
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::history::{Before, History};
use super::playable::Playable;
use super::state::{Game, Mark};
use crate::rating::Candidate;

const VERSION: u32 = 1;

/// Some formats store no names, so the order of the fields is fixed too.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Game", expecting = "a saved game")]
struct Saved<B, C, D> {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    givens: B,
    entries: B,
    possible: Vec<Candidate<C, D>>,
    ruled_out: Vec<Candidate<C, D>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "History", expecting = "a saved history")]
struct SavedHistory<Moves> {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    moves: Moves,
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

impl<B: Playable<Cell: Serialize, Digit: Serialize> + Serialize> Serialize for Game<B> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut entries = self.board().clone();
        for given in self.givens().filled() {
            entries.write(given.cell, None).map_err(S::Error::custom)?;
        }
        let saved = Saved {
            version: VERSION,
            givens: self.givens().clone(),
            entries,
            possible: self.marked(Mark::Possible).collect(),
            ruled_out: self.marked(Mark::RuledOut).collect(),
        };
        saved.serialize(serializer)
    }
}

impl<'de, B> Deserialize<'de> for Game<B>
where
    B: Playable<Cell: Deserialize<'de>, Digit: Deserialize<'de>> + Deserialize<'de>,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = Saved::<B, B::Cell, B::Digit>::deserialize(deserializer)?;
        let mut game = Self::of(saved.givens).map_err(D::Error::custom)?;
        for Candidate { cell, digit } in saved.entries.filled() {
            game.set(cell, Some(digit)).map_err(D::Error::custom)?;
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

impl Serialize for History {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (version, moves) = (VERSION, &self.moves);
        SavedHistory { version, moves }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for History {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let moves = SavedHistory::<Vec<Vec<Before>>>::deserialize(deserializer)?.moves;
        Ok(Self { moves })
    }
}
