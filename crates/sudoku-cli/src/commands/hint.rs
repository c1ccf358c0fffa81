//! `sudoku hint`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Context, Result, ensure};
use clap::Args;
use clap::builder::TypedValueParser;
use serde::Serialize;
use sudoku_core::game::{self, Detail, Game, Mark};
use sudoku_core::rating::{Candidate, Claim, Step};
use sudoku_core::{Cell, Digit, Error, Puzzle};
use sudoku_program::args::choice_parser;
use sudoku_program::output::Inputs;
use sudoku_program::report::Answer;
use sudoku_read::{FieldValue, Options, Reader};
use sudoku_sizes::Feature;

use crate::format::Format;
use crate::input::{Input, LARGEST_JOB, read_all};
use crate::solving::refusal;

/// Print a hint for each puzzle: a mistake if there is one, or else the next step
///
/// The files hold the puzzles as they were given. What the player has done goes in --board or
/// --moves. No hint is harder than its puzzle's rating. The exit status is 1 if any puzzle had no
/// single solution.
#[derive(Args, Debug)]
pub struct Hint {
    /// File with the player's board, or one board for each puzzle
    #[arg(long, value_name = "FILE")]
    board: Option<PathBuf>,

    /// The player's moves: r1c2=5 enters a digit, and r1c2-5 or r1c2≠5 rules it out
    #[arg(long, value_name = "MOVES", value_parser = parse_moves)]
    moves: Vec<Moves>,

    /// How much to give away: only the cell to look at, also the technique, or the whole move
    #[arg(long, default_value = "move", value_parser = detail_parser())]
    detail: Detail,

    /// Print the whole hint as one line of JSON
    #[arg(long, conflicts_with = "detail")]
    json: bool,

    #[command(flatten)]
    input: Input,
}

#[derive(Clone, Debug)]
struct Moves(Vec<Claim>);

impl Hint {
    pub fn run(self) -> Result<Answer> {
        let input = &self.input;
        (input.files.paths().chain(self.board.as_deref())).try_for_each(refuse_saved_game)?;
        let boards = self.board.as_deref().map(|path| self.read_boards(path));
        let (boards, puzzles) = (boards.transpose()?, AtomicUsize::new(0));
        input.rules().require(Feature::Ratings)?;
        let answer = input.answer_each(Format::Line, LARGEST_JOB, |question, reply| {
            puzzles.fetch_add(1, Relaxed);
            let board = match &boards {
                Some(boards) => boards.get(question.number() as usize),
                None => Some(&Puzzle::EMPTY),
            };
            let about = |message| move || question.about(message);
            let board = board.with_context(about("--board has no board for this puzzle"))?;
            let hint = match Game::new(question.board().for_rating()?) {
                Ok(game) => (self.play(game, board))
                    .with_context(about("the player's digits don't fit"))?
                    .hint()
                    .ok_or("solved"),
                Err(error) => Err(refusal(error, question, reply)),
            };
            let line = match hint {
                _ if self.json => serde_json::to_string(&Report::new(hint))?,
                Ok(hint) => hint.text(self.detail),
                Err(word) => word.to_owned(),
            };
            Ok(writeln!(reply.text, "{line}")?)
        })?;
        let (boards, puzzles) = (boards.map_or(0, |it| it.len()), puzzles.into_inner());
        ensure!(
            boards <= puzzles,
            "--board has more boards ({boards}) than there are puzzles ({puzzles})"
        );
        Ok(answer)
    }

    fn read_boards(&self, path: &Path) -> Result<Vec<Puzzle>> {
        ensure!(
            path != "-" || self.input.files.paths().all(|other| other != path),
            "the puzzles and --board can't both be standard input"
        );
        Inputs::new([path]).check_stdout()?;
        Ok(read_all(&mut Reader::open(path, &Options::default())?)?.0)
    }

    /// The board may show the givens or leave them out, and a move may repeat one.
    fn play(&self, mut game: Game, board: &Puzzle) -> Result<Game, Error> {
        let entries = Cell::all().filter_map(|cell| Some((cell, board.get(cell)?, true)));
        let moves = self.moves.iter().flat_map(|moves| &moves.0);
        let moves = moves.map(|it| (it.candidate.cell, it.candidate.digit, it.holds));
        for (cell, digit, holds) in entries.chain(moves) {
            match (game.givens().get(cell), holds) {
                (Some(given), _) if holds == (given == digit) => {}
                (_, true) => game.set(cell, Some(digit))?,
                (_, false) => game.set_mark(cell, digit, Some(Mark::RuledOut))?,
            }
        }
        Ok(game)
    }
}

/// The reader would take the givens alone from a game that sudoku-core has saved.
fn refuse_saved_game(path: &Path) -> Result<()> {
    let options = Options {
        keep: vec!["entries".to_owned()],
        ..Options::default()
    };
    // A pipe can be read only once, and errors will be met again.
    let reader = (path != "-" && path.is_file()).then(|| Reader::open(path, &options).ok());
    let first = reader.flatten().and_then(|mut it| it.next()?.ok());
    let entries = first.as_ref().and_then(|record| record.value(0));
    ensure!(
        !matches!(entries, Some(FieldValue::Text(text)) if text.parse::<Puzzle>().is_ok()),
        "{} is a saved game; give its givens alone, its entries as --board and its marks as --moves",
        path.display()
    );
    Ok(())
}

fn detail_parser() -> impl TypedValueParser<Value = Detail> {
    let named = &[
        ("place", Detail::Place),
        ("technique", Detail::Technique),
        ("move", Detail::Move),
    ];
    choice_parser(named, |(name, _)| name).map(|(_, detail)| detail)
}

/// Reads moves as hints print them, and with the signs that a keyboard has.
fn parse_moves(text: &str) -> Result<Moves, String> {
    let text = text.replace(|c: char| c.is_whitespace() || c == ',' || c == ';', "");
    let (mut rest, mut moves) = (&*text, Vec::new());
    while !rest.is_empty() {
        let (claim, after) = first_move(rest)
            .ok_or_else(|| format!("expected a move such as r1c2=5 or r1c2-5 at {rest:?}"))?;
        moves.push(claim);
        rest = after;
    }
    Ok(Moves(moves))
}

fn first_move(text: &str) -> Option<(Claim, &str)> {
    let (cell, rest) = text.split_at_checked(4)?;
    let mut signs = ["=", "-", "≠", "!=", "<>"].into_iter();
    let (sign, rest) = signs.find_map(|sign| Some((sign, rest.strip_prefix(sign)?)))?;
    let (digit, rest) = rest.split_at_checked(1)?;
    let candidate = Candidate {
        cell: cell.parse().ok()?,
        digit: Digit::new(digit.parse().ok()?).ok()?,
    };
    let holds = sign == "=";
    Some((Claim { candidate, holds }, rest))
}

/// A hint's line of JSON. Every key keeps one type or is null, so that tables can load it.
#[derive(Serialize)]
struct Report {
    status: &'static str,
    cell: Option<String>,
    digit: Option<u8>,
    step: Option<Step>,
}

impl Report {
    fn new(hint: Result<game::Hint, &'static str>) -> Self {
        let cell = hint.as_ref().ok().map(|hint| hint.cell().to_string());
        let (status, about, step) = match hint {
            Ok(game::Hint::Mistake(it)) if it.holds => ("wrong-entry", Some(it.candidate), None),
            Ok(game::Hint::Mistake(it)) => ("wrong-removal", Some(it.candidate), None),
            Ok(game::Hint::Step(step)) => ("step", step.placement(), Some(step)),
            Ok(other) => unreachable!("sudoku-core has a new kind of hint: {other:?}"),
            Err(word) => (word, None, None),
        };
        Self {
            status,
            cell,
            digit: about.map(|candidate| candidate.digit.get()),
            step,
        }
    }
}
