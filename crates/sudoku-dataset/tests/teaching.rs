//! Replays each kind of reasoning to the solution, and pins the texts.

use sudoku_core::{Cell, Digit, Grid, Puzzle, Request};
use sudoku_dataset::{Chat, Column, Drawing, Kind, Reasoning, Recipe, Rows, Values};

/// Arto Inkala's puzzle of 2012, which needs nested chains.
const HARD: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

fn texts(rows: &Rows, column: usize) -> &[String] {
    match rows.columns()[column] {
        Values::Texts(texts) => texts,
        other => panic!("{other:?}"),
    }
}

/// Minimal puzzles, a full board, and a very hard one.
fn samples(column: Column) -> Vec<(Puzzle, Grid, String)> {
    let dataset = Recipe::new(Kind::Puzzles, 5).open(None).unwrap();
    let rows = dataset.rows(0..120).unwrap();
    let mut puzzles = Vec::from_iter(rows.puzzles().boards().flat_map(|board| board.for_rating()));
    puzzles.extend([Grid::first().into(), HARD.parse::<Puzzle>().unwrap()]);
    let solved = |puzzle: Puzzle| (0, puzzle, puzzle.solve().unique().unwrap());
    let boards = Vec::from_iter(puzzles.into_iter().map(solved));
    let (puzzles, grids): (Vec<_>, Vec<_>) = boards.iter().map(|row| (row.1, row.2)).unzip();
    let rows = Rows::of(
        vec![0; boards.len()],
        puzzles.into(),
        grids.into(),
        &[column],
    );
    let both = boards.iter().zip(texts(&rows, 0));
    both.map(|(board, text)| (board.1, board.2, text.clone()))
        .collect()
}

/// The cell and digit of `r4c7=2` or `r4c7≠2`.
fn claim(text: &str) -> (Cell, Digit) {
    let numbers = Vec::from_iter(text.chars().filter_map(|c| c.to_digit(10)));
    let cell = Cell::at(numbers[0] as usize - 1, numbers[1] as usize - 1).unwrap();
    (cell, Digit::new(numbers[2] as u8).unwrap())
}

fn fits(board: &Puzzle, cell: Cell, digit: Digit) -> bool {
    let mut after = *board;
    after.set(cell, Some(digit));
    board.get(cell).is_none() && after.clash().is_none()
}

fn candidates(board: &Puzzle, cell: Cell) -> usize {
    let digits = (1..=9).map(|digit| Digit::new(digit).unwrap());
    digits.filter(|&digit| fits(board, cell, digit)).count()
}

fn is_only_place(board: &Puzzle, cell: Cell, digit: Digit) -> bool {
    let houses: [fn(usize) -> usize; 3] = [|at| at / 9, |at| at % 9, |at| at / 27 * 3 + at % 9 / 3];
    houses.iter().any(|house| {
        let mut others = Cell::all()
            .filter(|other| *other != cell && house(other.index()) == house(cell.index()));
        !others.any(|other| fits(board, other, digit))
    })
}

#[test]
fn steps_replay_to_the_solution() {
    for (mut board, solution, text) in samples(Column::STEPS) {
        let solution = Puzzle::from(solution);
        for line in text.lines() {
            let claims = line.split_once("] ").unwrap().1.split_once(": ").unwrap().0;
            for text in claims.split(", ") {
                let (cell, digit) = claim(text);
                assert_eq!(board.get(cell), None, "{line}");
                assert_eq!(
                    solution.get(cell) == Some(digit),
                    text.contains('='),
                    "{line}"
                );
                board.set(cell, Some(digit).filter(|_| text.contains('=')));
            }
        }
        assert_eq!(board, solution);
    }
}

#[test]
fn a_search_trace_replays_to_the_solution_and_says_what_is_so() {
    let mut all_backtracks = 0;
    for (puzzle, solution, text) in samples(Column::SEARCH_TRACE).into_iter().take(121) {
        let (mut board, mut before_guesses, mut dead_ends) = (puzzle, Vec::new(), 0);
        let mut last = "";
        for word in text.split_whitespace() {
            if word == "backtrack" {
                assert_eq!(board.count_solutions(1), 0);
                dead_ends += u64::from(last != word);
                board = before_guesses.pop().unwrap();
            } else {
                let (cell, digit) = claim(word);
                assert!(fits(&board, cell, digit), "{word}");
                match word.split_once(':').unwrap().1 {
                    "naked-single" => assert_eq!(candidates(&board, cell), 1),
                    "hidden-single" => assert!(is_only_place(&board, cell, digit)),
                    kind => {
                        assert!(kind == "guess" && candidates(&board, cell) > 1);
                        before_guesses.push(board);
                    }
                }
                board.set(cell, Some(digit));
            }
            last = word;
        }
        assert_eq!(board, solution.into());
        // The count also covers the branches after the solution.
        let guesses = puzzle.guesses().unwrap();
        assert!(dead_ends <= guesses && text.contains("guess") == (guesses > 0));
        all_backtracks += dead_ends;
    }
    assert!(all_backtracks > 20);
}

#[test]
fn the_texts_never_change() {
    let fnv = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    let hashes = [
        Column::STEPS,
        Column::SEARCH_TRACE,
        Column::PROMPT,
        Column::COMPLETION,
    ]
    .map(|column| {
        let text: String = samples(column).into_iter().map(|sample| sample.2).collect();
        text.bytes().fold(0xcbf2_9ce4_8422_2325, fnv)
    });
    assert_eq!(
        hashes,
        [
            14385546689204183690,
            14283766624149619702,
            14140688630712365387,
            14242701740033922037
        ]
    );
}

#[test]
fn the_default_prompt_ends_in_one_line_break() {
    for sample in samples(Column::PROMPT) {
        assert!(sample.2.ends_with("tags.\n"));
    }
}

#[test]
fn a_chat_follows_its_template_drawing_and_reasoning() {
    let mut recipe = Recipe::new(Kind::Puzzles, 1);
    recipe.request = Request::new().clues(79..=79);
    recipe.columns = vec![Column::PROMPT, Column::COMPLETION, Column::SEARCH_TRACE];
    let mut chat = Chat::default();
    chat.template = "{x} Fill the {blank}.\n{board}".into();
    (chat.drawing, chat.blank, chat.reasoning) = (Drawing::Line, '_', Some(Reasoning::SearchTrace));
    recipe.chat = chat;
    let rows = recipe.open(None).unwrap().rows([0]).unwrap();
    let row = recipe.open(None).unwrap().get(0).unwrap();
    let puzzle = row.puzzle.to_string().replace('.', "_");
    assert_eq!(texts(&rows, 0), [format!("{{x}} Fill the _.\n{puzzle}")]);
    let reasoning = &texts(&rows, 2)[0];
    assert_eq!(
        texts(&rows, 1),
        [format!("{reasoning}\n\n<answer>{}</answer>", row.solution)]
    );

    recipe.chat.template = "{puzzle}".into();
    assert!(
        recipe
            .open(None)
            .unwrap_err()
            .to_string()
            .contains("needs {board}")
    );
}
