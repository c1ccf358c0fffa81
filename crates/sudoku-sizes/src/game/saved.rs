//! What a saved game and a step are made of, as serde sees it. Reading checks each value.

use alloc::string::{String, ToString};

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::board::RuledBoard;
use super::parts::{Cell, Digit, Technique};
use crate::error::refuse;
use crate::{Board, BoardRef, Error, Fpuzzle, Rules};

/// A field that isn't known may be a rule, which must not be dropped.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Board", expecting = "a size and cells", deny_unknown_fields)]
struct Saved {
    size: String,
    cells: String,
    #[serde(default)]
    marks: Option<String>,
}

impl Saved {
    fn board(self) -> Result<RuledBoard, Error> {
        let board = Board::parse(self.size.parse()?, &self.cells)?;
        let Some(marks) = self.marks else {
            return Ok(board.into());
        };
        let (read, size) = (Fpuzzle::parse(&marks)?, board.size());
        // A jigsaw's JSON can't say which boxes its regions have replaced.
        let fits = read.rules.size() == size
            || (read.rules.has_regions() && read.rules.size().side() == size.side());
        if !fits || read.clues.clue_count() > 0 {
            refuse!("the marks must be those of a {size} board without digits");
        }
        let rules = Rules::marked(size, read.rules.marks().clone());
        Ok(BoardRef::new(&rules, board.cells()).into())
    }
}

impl Serialize for RuledBoard {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (rules, empty) = (self.rules(), Board::empty(self.size()));
        let marks =
            (!rules.is_classic()).then(|| BoardRef::new(rules, empty.cells()).to_fpuzzles());
        let (size, cells) = (self.size().name(), self.to_string());
        Saved { size, cells, marks }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for RuledBoard {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        (Saved::deserialize(deserializer)?.board()).map_err(D::Error::custom)
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_string())
    }
}

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        (String::deserialize(deserializer)?.parse()).map_err(D::Error::custom)
    }
}

impl Serialize for Digit {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.get().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Digit {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(u8::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

impl Serialize for Technique {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_string())
    }
}
