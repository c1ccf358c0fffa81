//! A game of Sudoku in the terminal: `cargo run -p sudoku-core --example play -- TIER SEED`.

use std::io::{self, BufRead, Write};
use std::{env, error::Error, time::UNIX_EPOCH};

use sudoku_core::game::{Detail, Game, History, Mark};
use sudoku_core::rating::Tier;
use sudoku_core::{Cell, Digit, Method, PuzzleStream, Request, Stream, Symmetry};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const HELP: &str = "\
r4c7 5     enter a digit        r4c7 +5    note it as possible     hint    ask again for more
r4c7 0     erase the entry      r4c7 -5    rule it out             apply   make the hint's move
r4c7       see the candidates   undo       take a move back        quit";

fn main() -> Result<()> {
    let mut words = env::args().skip(1);
    let tier = words.next().map_or(Ok(Tier::Easy), |word| word.parse())?;
    let now = UNIX_EPOCH.elapsed()?.as_secs();
    let seed = words.next().map_or(Ok(now), |word| word.parse())?;
    play(deal(tier, seed)?, io::stdin().lock(), &mut io::stdout())
}

/// The same tier and seed always give the same game.
pub fn deal(tier: Tier, seed: u64) -> Result<Game> {
    let request = Request::new().symmetry(Symmetry::HalfTurn);
    let grids = Stream::new(Method::Uniform, seed);
    let puzzles = PuzzleStream::new(grids, &request.rating(tier.ratings()))?;
    Ok(Game::new(puzzles.get(0)?.puzzle)?)
}

/// Takes a command from each line, until the game is solved or the player leaves.
pub fn play(mut game: Game, input: impl BufRead, out: &mut impl Write) -> Result<()> {
    let mut history = History::new();
    let mut details = [Detail::Place, Detail::Technique].iter();
    writeln!(out, "{HELP}\n{}", draw(&game))?;
    for line in input.lines() {
        let (line, before) = (line?, game.clone());
        let hint = || before.hint().ok_or("the game is solved");
        match line.trim() {
            "quit" => break,
            "undo" => _ = history.undo(&mut game)?,
            "hint" => {
                let detail = details.next().unwrap_or(&Detail::Move);
                writeln!(out, "{}", hint()?.text(*detail))?;
            }
            "apply" => {
                let hint = hint()?;
                history.record(&mut game, |game| game.apply(&hint))?;
            }
            words => match history.record(&mut game, |game| act(game, words)) {
                Ok(marks) => writeln!(out, "{marks}")?,
                Err(error) => writeln!(out, "{error}\n{HELP}")?,
            },
        }
        if game != before {
            details = [Detail::Place, Detail::Technique].iter();
            writeln!(out, "{}", draw(&game))?;
        }
        if game.is_solved() {
            return Ok(writeln!(out, "Solved!")?);
        }
    }
    Ok(())
}

/// Carries out a command that starts with a cell, and describes that cell.
fn act(game: &mut Game, words: &str) -> Result<String> {
    let (cell, action) = words.split_once(' ').unwrap_or((words, ""));
    let cell: Cell = cell.parse()?;
    let digit = |byte: u8| Digit::new(byte - b'0');
    match *action.trim().as_bytes() {
        [] => {}
        [b'0'] => game.set(cell, None)?,
        [it @ b'1'..=b'9'] => game.set(cell, Some(digit(it)?))?,
        [b'+', it @ b'1'..=b'9'] => game.set_mark(cell, digit(it)?, Some(Mark::Possible))?,
        [b'-', it @ b'1'..=b'9'] => game.set_mark(cell, digit(it)?, Some(Mark::RuledOut))?,
        _ => return Err(format!("{action:?} is no move").into()),
    }
    let show = |digit| match game.mark(cell, digit) {
        Some(Mark::Possible) => format!(" +{digit}"),
        _ => format!(" {digit}"),
    };
    Ok(match game.board().get(cell) {
        Some(digit) => format!("{cell} holds {digit}"),
        None => format!(
            "{cell} may hold{}",
            String::from_iter(game.candidates(cell).map(show))
        ),
    })
}

/// The board, with the player's entries in brackets, and then its clashes.
fn draw(game: &Game) -> String {
    let mut text = String::from("\n    c1 c2 c3   c4 c5 c6   c7 c8 c9");
    for cell in Cell::all() {
        match (cell.row(), cell.column()) {
            (row @ (3 | 6), 0) => text += &format!("\n   {}\nr{} ", "-".repeat(31), row + 1),
            (row, 0) => text += &format!("\nr{} ", row + 1),
            (_, 3 | 6) => text += " |",
            _ => {}
        }
        text += &match (game.givens().get(cell), game.board().get(cell)) {
            (Some(given), _) => format!(" {given} "),
            (None, Some(entry)) => format!("[{entry}]"),
            (None, None) => " . ".to_owned(),
        };
    }
    game.clashes()
        .fold(text, |text, clash| format!("{text}\n{clash}"))
}
