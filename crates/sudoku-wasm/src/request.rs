//! What JavaScript can ask.

use anyhow::Result;
use serde::Deserialize;
use serde_json::Value;

use crate::game::{self, Move, Saved};
use crate::given::Given;
use crate::puzzle;
use crate::rows::{self, Format, Wanted};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    Options(String),
    Open(Wanted),
    /// From a row, so many. Both are texts, since they may not fit JavaScript's numbers.
    Lines(Wanted, Format, String, String),
    Read(Given),
    Solve(Given),
    Rate(Given),
    Explain(Given),
    /// With any entries, at a width.
    Draw(Given, Option<String>, f64),
    Begin(Given),
    Play(Saved, Vec<Move>),
    Undo(Saved),
    Hint(Saved),
    Givens(Saved),
}

pub fn answer(request: &[u8]) -> Result<Vec<u8>> {
    // By way of a value, so that errors name no place in a text that the user has never seen.
    let json = match serde_json::from_value(serde_json::from_slice::<Value>(request)?)? {
        Request::Lines(wanted, format, first, rows) => {
            return rows::lines(wanted, format, first.parse()?, rows.parse()?);
        }
        Request::Options(kind) => rows::options(&kind)?,
        Request::Open(wanted) => rows::open(wanted)?,
        Request::Read(given) => puzzle::describe(&given.read()?),
        Request::Solve(given) => puzzle::solve(&given.read()?)?.into(),
        Request::Rate(given) => puzzle::rate(&given.read()?)?,
        Request::Explain(given) => puzzle::explain(&given.read()?)?,
        Request::Draw(given, entries, width) => {
            puzzle::draw(&given.read()?, entries, width)?.into()
        }
        Request::Begin(given) => game::begin(given.read()?)?,
        Request::Play(saved, moves) => game::play(saved, &moves)?,
        Request::Undo(saved) => game::undo(saved)?,
        Request::Hint(saved) => game::hint(saved)?,
        Request::Givens(saved) => puzzle::describe(saved.open()?.0.givens()),
    };
    Ok(serde_json::to_vec(&json)?)
}
