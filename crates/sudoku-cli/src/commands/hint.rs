//! `sudoku hint`.

use std::fs::File;
use std::io::{BufReader, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Context, Result, ensure};
use clap::Args;
use clap::builder::TypedValueParser;
use serde::{Deserialize, Serialize};
use sudoku_program::args::choice_parser;
use sudoku_program::output::Inputs;
use sudoku_program::report::Answer;
use sudoku_read::{FieldValue, Options, Reader};
use sudoku_sizes::game::{
    self, Candidate, Cell, Claim, Detail, Digit, Game, Mark, Playable, RuledBoard, Step,
};
use sudoku_sizes::{Board, BoardRef, Error, Size};

use crate::format::Format;
use crate::input::{Input, LARGEST_JOB, show_size};
use crate::solving::refusal;

/// Print a hint for each puzzle: a mistake if there is one, or else the next step
///
/// The files hold the puzzles as they were given. What the player has done goes in --board or
/// --moves. No hint is harder than its puzzle's rating, or where there is none its depth. The
/// exit status is 1 if any puzzle had no single solution.
#[derive(Args, Debug)]
#[command(mut_arg("size", show_size))]
pub struct Hint {
    /// File with the player's board, or one board for each puzzle
    #[arg(long, value_name = "FILE")]
    board: Option<PathBuf>,

    /// The player's moves: r1c2=5 enters a digit, and r1c2-5 or r1c2≠5 rules it out
    #[arg(long, value_name = "MOVES")]
    moves: Vec<String>,

    /// How much to give away: only the cell to look at, also the technique, or the whole move
    #[arg(long, default_value = "move", value_parser = detail_parser())]
    detail: Detail,

    /// Print the whole hint as one line of JSON
    #[arg(long, conflicts_with = "detail")]
    json: bool,

    #[command(flatten)]
    input: Input,
}

impl Hint {
    pub fn run(self) -> Result<Answer> {
        let input = &self.input;
        let (size, empty) = (input.size(), Board::empty(input.size()));
        let moves = parse_moves(&self.moves.join(" "), size)?;
        let mut paths = input.files.paths().chain(self.board.as_deref());
        paths.try_for_each(refuse_saved_game)?;
        let boards = self.board.as_deref().map(|path| self.read_boards(path));
        let (boards, puzzles) = (boards.transpose()?, AtomicUsize::new(0));
        let answer = input.answer_each(Format::Line, LARGEST_JOB, |question, reply| {
            puzzles.fetch_add(1, Relaxed);
            let board = match &boards {
                Some(boards) => boards.get(question.number() as usize),
                None => Some(&empty),
            };
            let about = |message| move || question.about(message);
            let board = board.with_context(about("--board has no board for this puzzle"))?;
            let hint = match Game::of(question.board().into()) {
                Ok(game) => play(game, board, &moves)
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

    fn read_boards(&self, path: &Path) -> Result<Vec<Board>> {
        ensure!(
            path != "-" || self.input.files.paths().all(|other| other != path),
            "the puzzles and --board can't both be standard input"
        );
        Inputs::new([path]).check_stdout()?;
        let options = Options {
            size: self.input.size(),
            ..Options::default()
        };
        let (mut reader, mut boards) = (Reader::open(path, &options)?, Vec::new());
        loop {
            let batch = reader.read_batch(LARGEST_JOB)?.puzzles;
            if batch.is_empty() {
                return Ok(boards);
            }
            boards.extend(batch.boards().map(BoardRef::to_board));
        }
    }
}

/// The board may show the givens or leave them out, and a move may repeat one.
fn play(mut game: Game, board: &Board, moves: &[Claim]) -> Result<Game, Error> {
    let board = RuledBoard::from(*board);
    let entries = board.filled().map(|it| (it, true));
    let moves = moves.iter().map(|it| (it.candidate, it.holds));
    for (Candidate { cell, digit }, holds) in entries.chain(moves) {
        match (game.givens().digit_in(cell), holds) {
            (Some(given), _) if holds == (given == digit) => {}
            (_, true) => game.set(cell, Some(digit))?,
            (_, false) => game.set_mark(cell, digit, Some(Mark::RuledOut))?,
        }
    }
    Ok(game)
}

/// The reader would take the givens alone from a game that a library has saved.
fn refuse_saved_game(path: &Path) -> Result<()> {
    let options = Options {
        keep: vec!["entries".to_owned()],
        ..Options::default()
    };
    // A pipe can be read only once, and errors will be met again.
    if path == "-" || !path.is_file() {
        return Ok(());
    }
    let json = File::open(path).map(|it| serde_json::Deserializer::from_reader(BufReader::new(it)));
    let is_of_any_size = json.is_ok_and(|mut json| Game::deserialize(&mut json).is_ok());
    let first = Reader::open(path, &options)
        .ok()
        .and_then(|mut it| it.next()?.ok());
    let entries = first.as_ref().and_then(|record| record.value(0));
    let is_classic =
        matches!(entries, Some(FieldValue::Text(text)) if Board::parse(Size::Nine, text).is_ok());
    ensure!(
        !is_of_any_size && !is_classic,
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
fn parse_moves(text: &str, size: Size) -> Result<Vec<Claim>> {
    let text = text.replace(|c: char| c.is_whitespace() || c == ',' || c == ';', "");
    let moves = text.as_bytes().chunk_by(|_, next| !b"rR".contains(next));
    let moves = moves.map(String::from_utf8_lossy).map(|text| {
        parse_move(&text, size).with_context(|| {
            format!(
                "--moves: expected a move such as r1c2=3 or r1c2-3 on a {size} board, not {text:?}"
            )
        })
    });
    moves.collect()
}

fn parse_move(text: &str, size: Size) -> Option<Claim> {
    let mut signs = ["-", "≠", "!=", "<>", "="].into_iter();
    let (sign, (cell, digit)) = signs.find_map(|sign| Some((sign, text.split_once(sign)?)))?;
    let (cell, digit): (Cell, Digit) = (cell.parse().ok()?, digit.parse().ok()?);
    let fits = cell.index(size).is_some() && usize::from(digit.get()) <= size.side();
    let (candidate, holds) = (Candidate { cell, digit }, sign == "=");
    fits.then_some(Claim { candidate, holds })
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
