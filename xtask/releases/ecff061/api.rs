//! The Rust examples and names that this release's manual shows, and the games that it saved.

use std::ops::ControlFlow;

use sudoku_core::game::{Detail, Game, Hint, Mark};
use sudoku_core::rating::{Rating, Technique, Tier};
use sudoku_core::solver::{GaveUp, Options, Outcome, Report, Solver, Variant};
use sudoku_core::{
    Augmentation, Backend, Carver, Cell, Digit, Grid, Method, Puzzle, Request, Stream, Symmetry,
    Transform,
};

type Result = std::result::Result<(), Box<dyn std::error::Error>>;

const PUZZLE: &str =
    "...9.17....9.2.......38..648...46...6.....5..59.......16..............2...2..934.";
const SOLUTION: &str =
    "486951732379624158215387964831546279624798513597213486163472895948135627752869341";

mod examples {
    include!("examples.rs");
}

#[test]
fn saved_games_open_whole() -> Result {
    let lines = Vec::from_iter(include_str!("in/games.jsonl").lines());
    let mut games = Vec::new();
    for pair in lines.chunks(2) {
        let game: Game = serde_json::from_str(pair[0])?;
        let hint = game.hint().ok_or("no hint")?.text(Detail::Move);
        assert_eq!(hint, serde_json::from_str::<String>(pair[1])?);
        games.push(game);
    }
    let mut game = Game::new(PUZZLE.parse()?)?;
    assert_eq!(games[0], game);
    game.set(Cell::at(0, 2)?, Some(Digit::new(6)?))?;
    game.set_mark(Cell::at(0, 0)?, Digit::new(3)?, Some(Mark::RuledOut))?;
    game.set_mark(Cell::at(0, 1)?, Digit::new(8)?, Some(Mark::Possible))?;
    assert_eq!(games[1], game);
    assert_eq!(
        game.mark(Cell::at(0, 1)?, Digit::new(8)?),
        Some(Mark::Possible)
    );
    assert!(matches!(games[1].hint(), Some(Hint::Step(_))));
    assert!(matches!(games[2].hint(), Some(Hint::Mistake(_))));
    Ok(())
}

#[test]
fn puzzles_are_solved_and_rated() -> Result {
    let (puzzle, grid): (Puzzle, Grid) = (PUZZLE.parse()?, SOLUTION.parse()?);
    assert_eq!(puzzle.solve(), Outcome::Unique(grid));
    assert_eq!(Puzzle::EMPTY.solve(), Outcome::Multiple);
    assert_eq!(
        "1".repeat(81).parse::<Puzzle>()?.solve(),
        Outcome::Unsolvable
    );
    assert_eq!(Puzzle::EMPTY.count_solutions(5), 5);
    assert_eq!(Puzzle::EMPTY.first_solution(), Some(Grid::first()));
    assert!(puzzle.is_minimal());
    assert_eq!((puzzle.guesses(), puzzle.depth()?), (Some(0), 0));

    let difficulty = puzzle.rate()?;
    let rating: Rating = difficulty.rating;
    assert_eq!(rating.to_string(), "1.5");
    assert_eq!(puzzle.rate_within(Tier::Easy.ratings()), Some(difficulty));
    assert_eq!(puzzle.rate_within(Tier::Hard.ratings()), None);
    assert!(
        Technique::ALL
            .iter()
            .any(|technique| technique.to_string() == "x-wing")
    );
    assert_eq!(
        puzzle.trace()?.placements.len(),
        PUZZLE.matches('.').count()
    );
    assert_eq!(puzzle.steps()?.next(), puzzle.hint(&[])?);
    Ok(())
}

/// A solver from outside writes only `search`.
struct Outside;

impl Solver for Outside {
    fn search(
        &mut self,
        puzzle: &Puzzle,
        found: &mut dyn FnMut(&Grid) -> ControlFlow<()>,
    ) -> Report<()> {
        Variant::Dlx.solver().search(puzzle, found)
    }
}

#[test]
fn solvers_have_their_methods() -> Result {
    let (puzzle, grid): (Puzzle, Grid) = (PUZZLE.parse()?, SOLUTION.parse()?);
    assert_eq!(Outside.find(&puzzle).answer, Ok(Some(grid)));
    assert_eq!(Outside.solve(&puzzle).answer, Ok(Outcome::Unique(grid)));
    assert_eq!(Outside.count(&puzzle, 2).answer, Ok(1));
    assert_eq!(Outside.list(&puzzle, 2).answer, Ok(vec![grid]));
    let mut outcomes = Vec::new();
    Outside.solve_batch(&[puzzle], &mut outcomes);
    assert_eq!(outcomes, [Ok(Outcome::Unique(grid))]);
    let options = Options::new().work_limit(1).backend(Backend::best());
    assert_eq!(
        Variant::Original.solver_with(options).solve(&puzzle).answer,
        Err(GaveUp)
    );
    Ok(())
}

#[test]
fn grids_are_drawn_numbered_and_transformed() -> Result {
    let (puzzle, grid): (Puzzle, Grid) = (PUZZLE.parse()?, SOLUTION.parse()?);
    let (stream, mut filled) = (Stream::new(Method::Uniform, 42), [Grid::first()]);
    stream.fill(0, &mut filled)?;
    assert_eq!(
        [stream.get(0)?, filled[0], Grid::unrank(grid.rank())?],
        [grid; 3]
    );
    assert_eq!(
        Carver::new(42, &Request::new())?.carve(0, &grid),
        Some(puzzle)
    );

    let transform = Transform::from_seed(42, 0);
    assert_eq!(transform.then(&transform.inverse()).apply(&grid), grid);
    assert_eq!(
        transform.apply(&grid).canonical().form,
        grid.canonical().form
    );
    assert_eq!(
        transform.apply(&puzzle).canonical().form,
        puzzle.canonical().form
    );

    // No other check gives these draws.
    let copy = Augmentation::new(puzzle, Symmetry::None, 42, 0)
        .transform(1)
        .ok_or("no copy")?;
    let drawn = [
        stream.within(0..1 << 62)?.get(0)?,
        transform.apply(&grid),
        copy.apply(&grid),
        Grid::random(&mut rng()),
        Transform::random(&mut rng()).apply(&grid),
    ];
    let released = [
        4743463083684769102909,
        5553176374649072917095,
        5945214997866619453330,
        4946907932165989586036,
        6227927049418201932167,
    ];
    assert_eq!(drawn.map(|grid| grid.rank()), released);
    Ok(())
}

fn rng() -> rand_xoshiro::SplitMix64 {
    sudoku_core::rand_core::SeedableRng::seed_from_u64(42)
}

/// With the changelog's upgrade steps for these two crates.
/// The first examples in these crates' documentation, upgraded: a row has `Board`s at every size,
/// and sudoku-sizes takes the core's `Request`.
#[test]
fn datasets_and_other_sizes_give_rows() -> Result {
    use sudoku_dataset::{Kind, Recipe};
    use sudoku_sizes::{Board, Size, Stream};

    let mut recipe = Recipe::new(Kind::Puzzles, 42);
    recipe.splits = "train=900k,val=50k,test=50k".parse()?;
    let row = recipe.open("test")?.get(12_345)?;
    assert_eq!(row.puzzle.solve()?, row.solution);

    let mut recipe = Recipe::new(Kind::Grids, 42);
    recipe.size = sudoku_dataset::Size::Four;
    let grids = recipe.open(None)?;
    assert_eq!(grids.capacity(), 288);
    assert_eq!(grids.rows(0..10)?.solutions().get(7).len(), 16);

    let request = Request::new().clues(14..=14);
    let row = Stream::puzzles(&Size::Six.into(), &request, 42)?.get(1_000_000)?;
    assert_eq!(
        (row.puzzle.clue_count(), row.puzzle.solve()?),
        (14, row.solution)
    );
    let puzzle = Board::parse(Size::Four, "1... ..2. .3.. ...4")?;
    assert_eq!(puzzle.solve()?.to_string(), "1243342143122134");
    Ok(())
}
