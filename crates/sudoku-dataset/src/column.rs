//! The columns that rows can have. To add one, define it here and list it under a `Kind`.

use std::fmt::{self, Write};

use sudoku_core::rating::Technique;
use sudoku_sizes::{Board, Size, SplitBy};

use crate::boards::{Boards, UNIQUE};
use crate::chat::{Chat, Reasoning};
use crate::error::{Result, refuse};
use crate::reasoning::{write_search_trace, write_steps, write_trace};
use crate::values::{Held, Length, Type, Width};

/// Roughly what a drawn 9×9 board takes.
const BOARD_BYTES: usize = 200;
/// The longest search trace of a user's puzzle that is larger than 9×9.
const MOST_MOVES: usize = 100_000;

/// A named value that every row has.
#[derive(Clone, Copy, Debug)]
pub struct Column {
    name: &'static str,
    about: &'static str,
    needs: Needs,
    in_copies: InCopies,
    compute: Compute,
}

/// What a column is worked out from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Needs {
    /// The row's number and its clues, however many solutions those have.
    Clues,
    /// The puzzle's one solution.
    Solution,
    /// That, and the numbering of 9×9 grids.
    Numbering,
    /// That, and the logical solver of 9×9.
    Rating,
}

/// What becomes of a column's value when its row is transformed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum InCopies {
    /// It still holds.
    Kept,
    /// It shows boards, and holds once those are transformed.
    Moved,
    /// It has to be worked out again.
    Redone,
}

/// A column's type, and the function that gives its value for the row at an index.
#[derive(Clone, Copy, Debug)]
enum Compute {
    Id,
    Grid(fn(usize) -> Type),
    Puzzle(fn(usize) -> Type),
    Integer(Width, fn(&Boards, usize) -> u64),
    Tenths(fn(&Boards, usize) -> Option<u8>),
    /// Adds to an empty string.
    Text(Length, fn(&Boards, usize, &mut String) -> fmt::Result),
}

macro_rules! columns {
    ($($constant:ident $name:literal $about:literal, $needs:ident, $in_copies:ident => $compute:expr;)*) => {
        impl Column {$(
            #[doc = concat!("`", $name, "`: ", $about, ".")]
            pub const $constant: Self = Self {
                name: $name,
                about: $about,
                needs: Needs::$needs,
                in_copies: InCopies::$in_copies,
                compute: $compute,
            };
        )*}
    };
}

columns! {
    ID "id" "the row's number, from 0",
        Clues, Kept => Compute::Id;
    GROUP "group" "the number that a row shares with its transforms",
        Clues, Kept => Compute::Integer(Width::U64, |rows, row| rows.grouping.group(rows.ids[row]));
    FAMILY "family" "the number that a row shares with its relatives from one search",
        Clues, Kept => Compute::Integer(Width::U64, family);
    GRID "grid" "the digits in reading order",
        Solution, Moved => Compute::Grid(Type::Board);
    SOLUTION "solution" "the puzzle's one solution",
        Solution, Moved => Compute::Grid(Type::Board);
    CELLS "cells" "the solved grid with a column for each cell, from r1c1",
        Solution, Moved => Compute::Grid(|side| Type::Cells(side, ""));
    // It is text because it outgrows every format's integers.
    RANK "rank" "the solved grid's number among all grids",
        Numbering, Redone => Compute::Text(Length::AtMost(22), |rows, row, text| {
            write!(text, "{}", rows.grids[row].rank())
        });
    CLASS "class" "a hash that equivalent grids share; for 4×4 and 6×6 puzzles, equivalent puzzles",
        Solution, Kept => Compute::Integer(Width::U64, class);
    PUZZLE "puzzle" "the clues and blanks in reading order",
        Clues, Moved => Compute::Puzzle(Type::Board);
    PUZZLE_CELLS "puzzle_cells" "the puzzle with a column for each cell, and 0 for a blank",
        Clues, Moved => Compute::Puzzle(|side| Type::Cells(side, "puzzle_"));
    CLUES "clues" "the number of clues",
        Clues, Kept => Compute::Integer(Width::U8, |rows, row| {
            rows.all_puzzles().get(row).iter().map(|&cell| u64::from(cell != 0)).sum()
        });
    GUESSES "guesses" "guesses that the fixed reference search takes; 0 if singles are enough",
        Solution, Redone => Compute::Integer(Width::U32, guesses);
    DEPTH "depth" "how deeply trial and error must nest to solve it; 0 if singles are enough",
        Solution, Kept => Compute::Integer(Width::U8, depth);
    RATING "rating" "difficulty on Sudoku Explainer's scale, up to 11.9",
        Rating, Kept => Compute::Tenths(|rows, row| rows.difficulties()[row].rating.tenths());
    DIFFICULTY "difficulty" "the rating's tier, from easy to extreme",
        Rating, Kept => Compute::Text(Length::AtMost(7), |rows, row, text| {
            text.write_str(rows.difficulties()[row].rating.tier().name())
        });
    TECHNIQUE "technique" "the hardest technique needed",
        Rating, Kept => Compute::Text(Length::AtMost(32), technique);
    TRACE "trace" "each placement in solving order, as r4c7=2:naked-single, with spaces between",
        Rating, Redone => Compute::Text(Length::About(1400), trace);
    STEPS "steps" "the logical steps with their reasons, a line each",
        Rating, Redone => Compute::Text(Length::About(6000), steps);
    SEARCH_TRACE "search_trace" "the reference search's placements, guesses and backtracks",
        Solution, Redone => Compute::Text(Length::About(1600), search_trace);
    PROMPT "prompt" "a language model's task: the rules and the puzzle",
        Clues, Moved => Compute::Text(Length::About(BOARD_BYTES), |rows, row, text| {
            rows.chat.push_prompt(rows.all_puzzles().get(row), text);
            Ok(())
        });
    COMPLETION "completion" "the right reply: any reasoning, then the solution in answer tags",
        Solution, Moved => Compute::Text(Length::About(BOARD_BYTES), completion);
}

fn class(rows: &Boards, row: usize) -> u64 {
    if rows.size == Size::Nine {
        return rows.grids[row].class_hash();
    }
    let [puzzle, solution] = rows.pair(row);
    (SplitBy::Class.key(Some(&puzzle), Some(&solution))).expect("a solution is a grid")
}

fn guesses(rows: &Boards, row: usize) -> u64 {
    match rows.size {
        Size::Nine => rows.puzzles[row].guesses().expect(UNIQUE),
        _ => rows.other_puzzles[row].guesses().expect(UNIQUE),
    }
}

fn depth(rows: &Boards, row: usize) -> u64 {
    match rows.size {
        Size::Nine => rows.puzzles[row].depth().expect(UNIQUE).into(),
        _ => rows.other_puzzles[row].depth().expect(UNIQUE).into(),
    }
}

fn family(rows: &Boards, row: usize) -> u64 {
    let own = rows.ids[row] / rows.grouping.size();
    (rows.grouping).among_splits(*rows.families.get(row).unwrap_or(&own))
}

fn technique(rows: &Boards, row: usize, text: &mut String) -> fmt::Result {
    let hardest = rows.difficulties()[row].technique;
    text.write_str(hardest.map_or("none", Technique::name))
}

fn trace(rows: &Boards, row: usize, text: &mut String) -> fmt::Result {
    write_trace(&rows.traces()[row], text)
}

fn steps(rows: &Boards, row: usize, text: &mut String) -> fmt::Result {
    write_steps(&rows.puzzles[row], text)
}

fn search_trace(rows: &Boards, row: usize, text: &mut String) -> fmt::Result {
    write_search_trace(&rows.pair(row)[0], text)
}

fn completion(rows: &Boards, row: usize, text: &mut String) -> fmt::Result {
    if let Some(Compute::Text(_, write)) =
        Column::reasoning(&rows.chat).map(|column| column.compute)
    {
        write(rows, row, text)?;
    }
    rows.chat.push_answer(rows.all_solutions().get(row), text);
    Ok(())
}

impl Column {
    /// What made the row, for layouts that have such a column.
    #[doc(hidden)]
    pub const SOURCE: Self = Self {
        name: "source",
        about: "what made the row",
        needs: Needs::Clues,
        in_copies: InCopies::Kept,
        compute: Compute::Text(Length::AtMost(11), |_, _, text| {
            text.write_str("sudoku-bulk")
        }),
    };

    /// Its name in `--columns` and in headers.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Whether a puzzle has it only if it has exactly one solution.
    pub fn needs_solution(self) -> bool {
        self.needs != Needs::Clues
    }

    /// Whether it takes the logical solver, which needs up to a second for the hardest puzzles.
    pub fn needs_rating(self) -> bool {
        self.needs == Needs::Rating
    }

    /// Whether it has to be worked out again for a transform of its row. The others stay as they
    /// are, but for the boards that they show and a completion's reasoning.
    pub fn is_redone_for_copies(self) -> bool {
        self.in_copies == InCopies::Redone
    }

    #[doc(hidden)]
    pub fn about(self) -> &'static str {
        self.about
    }

    #[doc(hidden)]
    pub fn stored_as(self, side: usize) -> Type {
        match self.compute {
            Compute::Id => Type::Integer(Width::U64),
            Compute::Grid(stored) | Compute::Puzzle(stored) => stored(side),
            _ if self == Self::CLUES && side * side > u8::MAX.into() => Type::Integer(Width::U16),
            Compute::Integer(width, _) => Type::Integer(width),
            Compute::Tenths(_) => Type::Tenths,
            Compute::Text(Length::About(length), _) => {
                Type::Text(Length::About(scaled(length, side)))
            }
            Compute::Text(length, _) => Type::Text(length),
        }
    }

    /// Like [`stored_as`](Self::stored_as), with what the chat adds to the length of its texts.
    #[doc(hidden)]
    pub fn stored_in(self, side: usize, chat: &Chat) -> Type {
        let more = match Self::reasoning(chat).map(|column| column.stored_as(side)) {
            _ if self == Self::PROMPT => chat.template.len(),
            Some(Type::Text(Length::About(length))) if self == Self::COMPLETION => length,
            _ => return self.stored_as(side),
        };
        Type::Text(Length::About(scaled(BOARD_BYTES, side) + more))
    }

    /// Refuses a column that boards of this size don't have.
    #[doc(hidden)]
    pub fn check_size(self, size: Size) -> Result<()> {
        match self.needs {
            _ if size == Size::Nine => Ok(()),
            Needs::Clues | Needs::Solution => Ok(()),
            Needs::Numbering => refuse!("only 9×9 grids have a rank, not {size}"),
            Needs::Rating => refuse!(
                "{} exists only for 9×9, as Sudoku Explainer's scale does; {size} puzzles \
                 have depth, guesses and search_trace",
                self.name
            ),
        }
    }

    /// Whether the column is past the limit of work for a puzzle with one solution. It never is
    /// for a dataset's rows, nor up to 9×9.
    #[doc(hidden)]
    pub fn gives_up_on(self, puzzle: &Board) -> bool {
        puzzle.size() > Size::Nine
            && (self == Self::GUESSES && puzzle.guesses().is_err()
                || self == Self::DEPTH && puzzle.depth().is_err()
                || self == Self::SEARCH_TRACE && puzzle.search_trace().nth(MOST_MOVES).is_some())
    }

    pub(crate) fn reasoning(chat: &Chat) -> Option<Self> {
        chat.reasoning.map(|reasoning| match reasoning {
            Reasoning::Steps => Self::STEPS,
            Reasoning::Trace => Self::TRACE,
            Reasoning::SearchTrace => Self::SEARCH_TRACE,
        })
    }

    /// The names, as `--columns` takes them.
    #[doc(hidden)]
    pub fn names(columns: &[Self]) -> String {
        Vec::from_iter(columns.iter().map(|column| column.name)).join(",")
    }

    /// The column of these rows, in the memory of `old` if that is of the same type.
    pub(crate) fn values(self, boards: &Boards, old: Option<Held>) -> Held {
        let rows = 0..boards.ids.len();
        match self.compute {
            Compute::Id => Held::Ids,
            Compute::Grid(_) => Held::Grids,
            Compute::Puzzle(_) => Held::Puzzles,
            Compute::Integer(_, get) => Held::Integers(rows.map(|row| get(boards, row)).collect()),
            Compute::Tenths(get) => Held::Tenths(rows.map(|row| get(boards, row)).collect()),
            Compute::Text(_, write) => {
                let mut texts = match old {
                    Some(Held::Texts(texts)) => texts,
                    _ => Vec::new(),
                };
                texts.resize(rows.end, String::new());
                for (row, text) in texts.iter_mut().enumerate() {
                    text.clear();
                    write(boards, row, text).expect("a string takes any text");
                }
                Held::Texts(texts)
            }
        }
    }
}

/// What a text about a board with this side takes, if it takes `length` at 9×9.
fn scaled(length: usize, side: usize) -> usize {
    length * side * side / Size::Nine.cells()
}

impl PartialEq for Column {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Column {}
