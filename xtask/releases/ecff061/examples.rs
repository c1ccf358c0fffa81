#[test]
fn example_0() {
let example = || {
use sudoku_core::{Method, PuzzleStream, Request, Stream};

let grids = Stream::new(Method::Uniform, 42);
let row = PuzzleStream::new(grids, &Request::new().clues(30..=30))?.get(0)?;
assert_eq!(row.puzzle.solve().unique(), Some(row.solution));
println!("{} is rated {}", row.puzzle, row.puzzle.rate()?.rating);
Ok::<(), sudoku_core::Error>(())
};
example().unwrap();
}
#[test]
fn example_1() {
let example = || {
use sudoku_core::{Method, PuzzleStream, Request, Stream, Symmetry, rating::Tier};

let request = Request::new().symmetry(Symmetry::HalfTurn).rating(Tier::Medium.ratings());
let puzzles = PuzzleStream::new(Stream::new(Method::Uniform, 42), &request)?;

let level_500 = puzzles.get(500)?.puzzle;
assert_eq!(level_500.rate()?.rating.tier(), Tier::Medium);
for row in puzzles.iter().skip(501).take(3) {
    println!("{}", row.puzzle);
}
Ok::<(), sudoku_core::Error>(())
};
example().unwrap();
}
#[test]
fn example_2() {
let example = || {
use sudoku_core::game::{Game, Mark};
use sudoku_core::{Cell, Digit};

let givens = "...9.17....9.2.......38..648...46...6.....5..59.......16..............2...2..934.";
let mut game = Game::new(givens.parse()?)?;
let corner: Cell = "r1c1".parse()?; // Row 1, column 1. `Cell::at(0, 0)` is the same cell.
let before = game.clone();

game.set(corner, Some(Digit::new(2)?))?;
assert_eq!((game.clashes().count(), game.mistakes().count()), (0, 1));
assert!(game.set("r1c4".parse()?, None).is_err());

game = before; // That is all that undoing takes.
game.set_mark(corner, Digit::new(3)?, Some(Mark::RuledOut))?;
assert!(game.candidates(corner).map(Digit::get).eq([2, 4]));
assert!(!game.is_solved());
Ok::<(), sudoku_core::Error>(())
};
example().unwrap();
}
#[test]
fn example_3() {
let example = || {
use sudoku_core::game::{Detail, Game};

let givens = "...9.17....9.2.......38..648...46...6.....5..59.......16..............2...2..934.";
let mut game = Game::new(givens.parse()?)?;

let hint = game.hint().expect("the game is not solved");
assert_eq!(hint.text(Detail::Place), "look at r1c3");
assert_eq!(hint.text(Detail::Technique), "look at r1c3, and try hidden-single-box");
assert_eq!(hint.text(Detail::Move), "r1c3=6: r1c3 is the only place for 6 in box 1");
game.apply(&hint)?;
Ok::<(), sudoku_core::Error>(())
};
example().unwrap();
}
#[test]
fn example_4() {
let example = || {
use sudoku_core::game::Game;

let givens = "...9.17....9.2.......38..648...46...6.....5..59.......16..............2...2..934.";
let game = Game::new(givens.parse()?)?;

let saved = serde_json::to_string(&game)?;
assert_eq!(serde_json::from_str::<Game>(&saved)?, game);
Ok::<(), Box<dyn std::error::Error>>(())
};
example().unwrap();
}
#[test]
fn example_5() {
let example = || {
use sudoku_core::{Error, Method, Stream};

fn main() -> Result<(), Error> {
    println!("{}", Stream::new(Method::Uniform, 42).get(0)?);
    Ok(())
}
main()
};
example().unwrap();
}
#[test]
fn example_6() {
let example = || {
use sudoku_core::solver::Variant;
use sudoku_core::{Grid, Puzzle};

let puzzles = [Puzzle::EMPTY, Grid::first().into()];
let mut counts = Vec::new();
Variant::Lanes.solver().count_batch(&puzzles, 2, &mut counts);
assert_eq!(counts, [Ok(2), Ok(1)]);
Ok::<(), ()>(())
};
example().unwrap();
}
