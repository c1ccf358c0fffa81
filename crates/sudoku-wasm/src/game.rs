//! A game, which JavaScript holds in its saved form.

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Value, json};
use sudoku_sizes::game::{Cell, Detail, Digit, Game, Hint, History, Mark, Playable, RuledBoard};

use crate::puzzle::{refuse_clash, told};
use crate::recent::Recent;

const DAMAGED: &str = "the saved game is damaged";

// Loading a game solves its puzzle.
thread_local!(static LOADED: Recent<Value, Game> = const { Recent::new() });

/// The JSON of an object with a `game` and its `history`.
#[derive(Deserialize)]
pub struct Saved(String);

impl Saved {
    pub fn open(self) -> Result<(Game, History)> {
        let saved: Value = serde_json::from_str(&self.0).context(DAMAGED)?;
        let load = |game: &Value| Game::deserialize(game).context(DAMAGED);
        let game = LOADED.with(|all| all.get(saved["game"].clone(), load))?;
        Ok((
            game,
            History::deserialize(&saved["history"]).context(DAMAGED)?,
        ))
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Move {
    Entry(Cell, Option<Digit>),
    Mark(Cell, Digit, Option<Pencil>),
    FillNotes,
    TidyNotes,
    FollowHint,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pencil {
    Note,
    RuledOut,
}

impl Move {
    fn make(&self, game: &mut Game) -> Result<()> {
        match *self {
            Self::Entry(cell, digit) => game.set(cell, digit)?,
            Self::Mark(cell, digit, pencil) => {
                let mark = pencil.map(|pencil| match pencil {
                    Pencil::Note => Mark::Possible,
                    Pencil::RuledOut => Mark::RuledOut,
                });
                game.set_mark(cell, digit, mark)?;
            }
            Self::FillNotes => game.fill_notes(),
            Self::TidyNotes => game.tidy_notes(),
            Self::FollowHint => game.hint().map_or(Ok(()), |hint| game.apply(&hint))?,
        }
        Ok(())
    }
}

pub fn begin(puzzle: RuledBoard) -> Result<Value> {
    refuse_clash(&puzzle)?;
    state(Game::of(puzzle)?, &History::new())
}

/// Makes the moves as one.
pub fn play(saved: Saved, moves: &[Move]) -> Result<Value> {
    let (mut game, mut history) = saved.open()?;
    history.record(&mut game, |game| {
        moves.iter().try_for_each(|it| it.make(game))
    })?;
    state(game, &history)
}

pub fn undo(saved: Saved) -> Result<Value> {
    let (mut game, mut history) = saved.open()?;
    history.undo(&mut game).context(DAMAGED)?;
    state(game, &history)
}

pub fn hint(saved: Saved) -> Result<Value> {
    let Some(hint) = saved.open()?.0.hint() else {
        return Ok(Value::Null);
    };
    let [place, technique, whole] =
        [Detail::Place, Detail::Technique, Detail::Move].map(|detail| hint.text(detail));
    let cell = hint.cell();
    let step = match hint {
        Hint::Step(step) => Some(told(step)),
        _ => None,
    };
    let text = json!({ "place": place, "technique": technique, "move": whole });
    Ok(json!({ "cell": cell, "text": text, "step": step }))
}

/// All that a player sees, and the saved form for the next request.
fn state(game: Game, history: &History) -> Result<Value> {
    let board = game.board();
    let square = |cell: Cell| {
        let marked = |mark| {
            let digits = board.all_digits();
            Vec::from_iter(digits.filter(|&digit| game.mark(cell, digit) == Some(mark)))
        };
        json!({
            "cell": cell,
            "digit": board.digit_in(cell),
            "isGiven": game.givens().digit_in(cell).is_some(),
            "notes": marked(Mark::Possible),
            "ruledOut": marked(Mark::RuledOut),
            "candidates": Vec::from_iter(game.candidates(cell)),
        })
    };
    let clashes = (game.clashes()).map(|it| json!({ "cells": it.cells(), "text": it.to_string() }));
    let saved = json!({ "game": game, "history": history });
    let state = json!({
        "saved": saved.to_string(),
        "state": {
            "board": board.to_string(),
            "squares": Vec::from_iter(board.all_cells().map(square)),
            "clashes": Vec::from_iter(clashes),
            "mistakes": Vec::from_iter(game.mistakes().map(|it| it.candidate.cell)),
            "isSolved": game.is_solved(),
            "canUndo": !history.is_empty(),
        },
    });
    LOADED.with(|all| all.get(saved["game"].clone(), |_| Ok(game)))?;
    Ok(state)
}
