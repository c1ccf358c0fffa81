//! The columns that rows can have. Each is one entry in the table below.

use std::fmt::{self, Write};
use std::sync::LazyLock;

use sudoku_core::rating::Technique;
use sudoku_sizes::{BoardRef, Feature, Rules, Size, SplitBy};

use crate::chat::{Chat, Reasoning};
use crate::error::{Result, refuse};
use crate::kind::Kind;
use crate::made::{Made, UNIQUE};
use crate::reasoning::{write_search_trace, write_steps, write_trace};
use crate::sudoku_pad::{link, write_bench_rules, write_visual_elements};
use crate::values::{Held, Length, Type, Width};

/// Roughly what a drawn 9×9 board takes.
const BOARD_BYTES: usize = 200;
/// And what a variant takes, in JSON or in words.
const MARKED_BYTES: usize = 1600;
/// The longest search trace of a user's puzzle that is larger than 9×9.
const MOST_MOVES: usize = 100_000;

/// A named value that every row has.
#[derive(Clone, Copy, Debug)]
pub struct Column {
    name: &'static str,
    about: &'static str,
    of: Of,
    needs: Needs,
    in_copies: InCopies,
    compute: Compute,
}

/// The rows that can be asked for a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Of {
    Any,
    Only(Kind),
    /// Only a layout has it.
    Layouts,
}

/// What a column is worked out from.
#[derive(Clone, Copy, Debug)]
enum Needs {
    /// The row's number and its clues, however many solutions those have.
    Clues,
    /// The puzzle's one solution.
    Solution,
    /// That, and a feature of the rules.
    Feature(Feature),
    /// That, and a search. The function tells whether it ends within its limit on a large board.
    Search(fn(BoardRef<'_>) -> bool),
}

/// What becomes of a column's value when its row is transformed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum InCopies {
    /// It still holds, once any boards that it shows are transformed.
    Kept,
    /// It has to be worked out again.
    Redone,
}

/// A column's type, and the function that gives its value for the row at an index.
#[derive(Clone, Copy, Debug)]
enum Compute {
    Id,
    Grid(fn(usize) -> Type),
    Puzzle(fn(usize) -> Type),
    Integer(Width, fn(&Made, usize) -> u64),
    Tenths(fn(&Made, usize) -> Option<u8>),
    /// Adds to an empty string.
    Text(Length, fn(&Made, usize, &mut String) -> fmt::Result),
    Messages {
        is_answered: bool,
    },
}

const PUZZLES: Of = Of::Only(Kind::Puzzles);
const RATINGS: Needs = Needs::Feature(Feature::Ratings);

macro_rules! columns {
    ($($constant:ident $name:literal $about:literal, $of:expr, $needs:expr, $in_copies:ident => $compute:expr;)*) => {
        impl Column {
            const ALL: &[Self] = &[$(Self::$constant),*];
            $(
                #[doc = concat!("`", $name, "`: ", $about, ".")]
                pub const $constant: Self = Self {
                    name: $name,
                    about: $about,
                    of: $of,
                    needs: $needs,
                    in_copies: InCopies::$in_copies,
                    compute: $compute,
                };
            )*
        }
    };
}

columns! {
    ID "id" "the row's number, from 0",
        Of::Any, Needs::Clues, Kept => Compute::Id;
    GRID "grid" "the digits in reading order",
        Of::Only(Kind::Grids), Needs::Solution, Kept => Compute::Grid(Type::Board);
    PUZZLE "puzzle" "the clues and blanks in reading order",
        PUZZLES, Needs::Clues, Kept => Compute::Puzzle(Type::Board);
    SOLUTION "solution" "the puzzle's one solution",
        PUZZLES, Needs::Solution, Kept => Compute::Grid(Type::Board);
    CLUES "clues" "the number of clues",
        PUZZLES, Needs::Clues, Kept => Compute::Integer(Width::U8, |rows, row| {
            rows.puzzles().board(row).clue_count() as u64
        });
    GUESSES "guesses" "guesses that the fixed reference search takes; 0 if singles are enough",
        PUZZLES, Needs::Search(|puzzle| puzzle.guesses().is_some()), Redone
        => Compute::Integer(Width::U32, |rows, row| rows.puzzles().board(row).guesses().expect(UNIQUE));
    DEPTH "depth" "how deeply trial and error must nest to solve it; 0 if singles are enough",
        PUZZLES, Needs::Search(|puzzle| puzzle.depth().is_some()), Kept
        => Compute::Integer(Width::U8, |rows, row| rows.puzzles().board(row).depth().expect(UNIQUE).into());
    RATING "rating" "difficulty on Sudoku Explainer's scale, up to 11.9",
        PUZZLES, RATINGS, Kept => Compute::Tenths(|rows, row| rows.difficulties()[row].rating.tenths());
    DIFFICULTY "difficulty" "the rating's tier, from easy to extreme",
        PUZZLES, RATINGS, Kept => Compute::Text(Length::AtMost(7), |rows, row, text| {
            text.write_str(rows.difficulties()[row].rating.tier().name())
        });
    TECHNIQUE "technique" "the hardest technique needed",
        PUZZLES, RATINGS, Kept => Compute::Text(Length::AtMost(32), |rows, row, text| {
            text.write_str(rows.difficulties()[row].technique.map_or("none", Technique::name))
        });
    TRACE "trace" "each placement in solving order, as r4c7=2:naked-single, with spaces between",
        PUZZLES, RATINGS, Redone
        => Compute::Text(Length::About(1400), |rows, row, text| write_trace(&rows.traces()[row], text));
    STEPS "steps" "the logical steps with their reasons, a line each",
        PUZZLES, RATINGS, Redone
        => Compute::Text(Length::About(6000), |rows, row, text| write_steps(&rows.for_rating(row), text));
    SEARCH_TRACE "search_trace" "the reference search's placements, guesses and backtracks",
        PUZZLES, Needs::Search(|puzzle| puzzle.to_board().search_trace().nth(MOST_MOVES).is_none()), Redone
        => Compute::Text(Length::About(1600), |rows, row, text| {
            write_search_trace(&rows.puzzles().board(row).to_board(), text)
        });
    FPUZZLES "fpuzzles" "the whole puzzle with any marks, as f-puzzles' JSON without a solution",
        PUZZLES, Needs::Clues, Redone => Compute::Text(Length::About(MARKED_BYTES), |rows, row, text| {
            text.write_str(&rows.puzzles().board(row).to_fpuzzles())
        });
    LINK "link" "the address that opens the puzzle in SudokuPad",
        PUZZLES, Needs::Clues, Redone => Compute::Text(Length::About(MARKED_BYTES / 2), |rows, row, text| {
            text.write_str(&link(rows.puzzles().board(row)))
        });
    PROMPT "prompt" "a language model's task: the rules and the puzzle",
        PUZZLES, Needs::Clues, Kept => Compute::Text(Length::About(BOARD_BYTES), prompt);
    COMPLETION "completion" "the right reply: any reasoning, then the solution in answer tags",
        PUZZLES, Needs::Solution, Kept => Compute::Text(Length::About(BOARD_BYTES), completion);
    MESSAGES "messages" "the prompt and the completion as a list of messages, after any system message",
        PUZZLES, Needs::Solution, Kept => Compute::Messages { is_answered: true };
    PUZZLE_CELLS "puzzle_cells" "the puzzle with a column for each cell, and 0 for a blank",
        PUZZLES, Needs::Clues, Kept => Compute::Puzzle(|side| Type::Cells(side, "puzzle_"));
    CELLS "cells" "the solved grid with a column for each cell, from r1c1",
        Of::Any, Needs::Solution, Kept => Compute::Grid(|side| Type::Cells(side, ""));
    // It is text because it outgrows every format's integers.
    RANK "rank" "the solved grid's number among all grids",
        Of::Any, Needs::Feature(Feature::Ranks), Redone => Compute::Text(Length::AtMost(22), |rows, row, text| {
            write!(text, "{}", rows.solutions.board(row).for_ranking().expect(UNIQUE).rank())
        });
    CLASS "class" "a hash that equivalent grids share; for 4×4 and 6×6 puzzles, equivalent puzzles",
        Of::Any, Needs::Solution, Kept => Compute::Integer(Width::U64, |rows, row| {
            rows.solutions.board(row).key(SplitBy::Class, Some(rows.puzzles().board(row))).expect(UNIQUE)
        });
    GROUP "group" "the number that a row shares with its transforms",
        Of::Any, Needs::Clues, Kept => Compute::Integer(Width::U64, |rows, row| rows.grouping.group(rows.ids[row]));
    FAMILY "family" "the number that a row shares with its relatives from one search",
        PUZZLES, Needs::Clues, Kept => Compute::Integer(Width::U64, family);
    SOURCE "source" "what made the row, for layouts that have such a column",
        Of::Layouts, Needs::Clues, Kept => Compute::Text(Length::AtMost(11), |_, _, text| text.write_str("sudoku-bulk"));
    PROMPT_MESSAGES "prompt" "the messages before the completion, for layouts that have such a column",
        Of::Layouts, Needs::Clues, Kept => Compute::Messages { is_answered: false };
    DATA_SOURCE "data_source" "the name by which verl chooses a reward",
        Of::Layouts, Needs::Clues, Kept => Compute::Text(Length::AtMost(6), |_, _, text| text.write_str("sudoku"));
    ABILITY "ability" "verl's kind of task",
        Of::Layouts, Needs::Clues, Kept => Compute::Text(Length::AtMost(5), |_, _, text| text.write_str("logic"));
    REWARD_STYLE "style" "verl's kind of reward",
        Of::Layouts, Needs::Clues, Kept => Compute::Text(Length::AtMost(4), |_, _, text| text.write_str("rule"));
    PUZZLE_ID "puzzle_id" "a name by which Sudoku-Bench tells puzzles apart, also those of other runs",
        Of::Layouts, Needs::Clues, Redone => Compute::Text(Length::AtMost(23), |rows, row, text| {
            write!(text, "sudoku-{:016x}", rows.puzzles().board(row).fingerprint())
        });
    SIDE "side" "the number of the board's rows and of its columns",
        Of::Layouts, Needs::Clues, Kept => Compute::Integer(Width::U8, |rows, _| rows.puzzles().rules().size().side() as u64);
    BENCH_RULES "rules" "the rules in words, as a JSON string",
        Of::Layouts, Needs::Clues, Kept => Compute::Text(Length::About(BOARD_BYTES), |rows, row, text| {
            write_bench_rules(rows.puzzles().board(row).rules(), text)
        });
    VISUAL_ELEMENTS "visual_elements" "the marks' drawings, as Sudoku-Bench lists them in JSON",
        Of::Layouts, Needs::Clues, Redone => Compute::Text(Length::About(MARKED_BYTES), |rows, row, text| {
            write_visual_elements(rows.puzzles().board(row).rules(), text)
        });
}

fn family(rows: &Made, row: usize) -> u64 {
    let own = rows.ids[row] / rows.grouping.size();
    (rows.grouping).among_splits(*rows.families.get(row).unwrap_or(&own))
}

fn prompt(rows: &Made, row: usize, text: &mut String) -> fmt::Result {
    rows.chat.push_prompt(rows.puzzles().board(row), text);
    Ok(())
}

/// The message at an index among those of all rows.
fn message(rows: &Made, roles: &[&str], index: usize, text: &mut String) -> fmt::Result {
    match roles[index % roles.len()] {
        "user" => prompt(rows, index / roles.len(), text),
        "assistant" => completion(rows, index / roles.len(), text),
        _ => text.write_str(rows.chat.system.as_deref().unwrap_or_default()),
    }
}

/// In the memory of `old`, if that has texts.
fn texts(
    old: Option<Held>,
    count: usize,
    write: impl Fn(usize, &mut String) -> fmt::Result,
) -> Vec<String> {
    let mut texts = match old {
        Some(Held::Texts(texts) | Held::Messages(_, texts)) => texts,
        _ => Vec::new(),
    };
    texts.resize(count, String::new());
    for (index, text) in texts.iter_mut().enumerate() {
        text.clear();
        write(index, text).expect("a string takes any text");
    }
    texts
}

fn completion(rows: &Made, row: usize, text: &mut String) -> fmt::Result {
    let reasoning = Column::reasoning(&rows.chat).map(|column| column.compute);
    if let Some(Compute::Text(_, write)) = reasoning {
        write(rows, row, text)?;
    }
    rows.chat.push_answer(rows.solutions.board(row), text);
    Ok(())
}

impl Column {
    /// Its name in `--columns` and in headers.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Whether a puzzle has it only if it has exactly one solution.
    pub fn needs_solution(self) -> bool {
        !matches!(self.needs, Needs::Clues)
    }

    /// Whether it takes the logical solver, which needs up to a second for the hardest puzzles.
    pub fn needs_rating(self) -> bool {
        matches!(self.needs, Needs::Feature(Feature::Ratings))
    }

    /// Whether it has to be worked out again for a transform of its row. The others stay as they
    /// are, but for the boards that they show and a completion's reasoning.
    pub fn is_redone_for_copies(self) -> bool {
        self.in_copies == InCopies::Redone
    }

    /// What it holds, in a few words.
    pub fn about(self) -> &'static str {
        self.about
    }

    /// Who speaks in each of its rows, if those are [conversations](crate::Values::Messages).
    pub fn roles(self, chat: &Chat) -> &'static [&'static str] {
        match self.compute {
            Compute::Messages { is_answered } => chat.roles(is_answered),
            _ => &[],
        }
    }

    /// How formats with types store it, for boards with this many rows. Conversations are texts.
    pub fn stored_as(self, side: usize) -> Type {
        match self.compute {
            Compute::Id => Type::Integer(Width::U64),
            Compute::Grid(stored) | Compute::Puzzle(stored) => stored(side),
            _ if self == Self::CLUES && side * side > u8::MAX.into() => Type::Integer(Width::U16),
            Compute::Integer(width, _) => Type::Integer(width),
            Compute::Tenths(_) => Type::Tenths,
            Compute::Text(Length::About(usual), _) => text_of(usual, side, 0),
            Compute::Text(length, _) => Type::Text(length),
            Compute::Messages { .. } => text_of(2 * BOARD_BYTES, side, 0),
        }
    }

    /// Like [`stored_as`](Self::stored_as), with what the chat adds to the length of its texts.
    pub fn stored_in(self, side: usize, chat: &Chat) -> Type {
        let reasoning = match Self::reasoning(chat).map(|column| column.stored_as(side)) {
            Some(Type::Text(Length::About(length))) => length,
            _ => 0,
        };
        let asking = chat.template.len() + chat.system.as_ref().map_or(0, String::len);
        match self {
            _ if self == Self::PROMPT => text_of(BOARD_BYTES, side, chat.template.len()),
            _ if self == Self::COMPLETION => text_of(BOARD_BYTES, side, reasoning),
            _ if self == Self::PROMPT_MESSAGES => text_of(BOARD_BYTES, side, asking),
            _ if self == Self::MESSAGES => text_of(2 * BOARD_BYTES, side, asking + reasoning),
            _ => self.stored_as(side),
        }
    }

    /// Refuses a column that boards of these rules don't have.
    pub fn check(self, rules: &Rules) -> Result<()> {
        match self.needs {
            Needs::Feature(feature) => rules.require(feature),
            _ if self == Self::SEARCH_TRACE => rules.require(Feature::Traces),
            _ => Ok(()),
        }
    }

    /// Whether the column is past the limit of work for a puzzle with one solution. It never is
    /// for a dataset's rows.
    pub fn gives_up_on(self, puzzle: BoardRef<'_>) -> bool {
        matches!(self.needs, Needs::Search(ends) if puzzle.rules().may_give_up() && !ends(puzzle))
    }

    /// Whether the puzzle's clues can be read from it.
    pub(crate) fn shows_clues(self) -> bool {
        matches!(self.compute, Compute::Puzzle(_) | Compute::Messages { .. })
            || self == Self::PROMPT
    }

    pub(crate) fn suits(self, kind: Kind) -> bool {
        !matches!(self.of, Of::Only(own) if own != kind)
    }

    pub(crate) fn reasoning(chat: &Chat) -> Option<Self> {
        chat.reasoning.map(|reasoning| match reasoning {
            Reasoning::Steps => Self::STEPS,
            Reasoning::Trace => Self::TRACE,
            Reasoning::SearchTrace => Self::SEARCH_TRACE,
        })
    }

    /// The names, as `--columns` takes them.
    pub fn names(columns: &[Self]) -> String {
        Vec::from_iter(columns.iter().map(|column| column.name)).join(",")
    }

    /// The column of these rows, in the memory of `old` if that is of the same type.
    pub(crate) fn values(self, boards: &Made, old: Option<Held>) -> Held {
        let rows = 0..boards.ids.len();
        match self.compute {
            Compute::Id => Held::Ids,
            Compute::Grid(_) => Held::Grids,
            Compute::Puzzle(_) => Held::Puzzles,
            Compute::Integer(_, get) => Held::Integers(rows.map(|row| get(boards, row)).collect()),
            Compute::Tenths(get) => Held::Tenths(rows.map(|row| get(boards, row)).collect()),
            Compute::Text(_, write) => {
                Held::Texts(texts(old, rows.end, |row, text| write(boards, row, text)))
            }
            Compute::Messages { is_answered } => {
                let roles = boards.chat.roles(is_answered);
                let write = |index, text: &mut _| message(boards, roles, index, text);
                Held::Messages(roles, texts(old, rows.end * roles.len(), write))
            }
        }
    }
}

impl Kind {
    /// All columns that such rows can be asked for, if their rules [have them](Column::check).
    pub fn columns(self) -> &'static [Column] {
        static OF_KINDS: LazyLock<[Vec<Column>; 2]> = LazyLock::new(|| {
            [Kind::Grids, Kind::Puzzles].map(|kind| {
                let all = Column::ALL.iter().copied();
                all.filter(|column| column.suits(kind) && column.of != Of::Layouts)
                    .collect()
            })
        });
        &OF_KINDS[self as usize]
    }

    /// Those that a new recipe has.
    pub(crate) fn usual_columns(self) -> &'static [Column] {
        match self {
            Self::Grids => &[Column::ID, Column::GRID],
            Self::Puzzles => &[Column::ID, Column::PUZZLE, Column::SOLUTION, Column::CLUES],
        }
    }

    /// The columns in a list of names such as `id,puzzle,rating`.
    pub fn parse_columns(self, list: &str) -> Result<Vec<Column>> {
        let mut chosen = Vec::new();
        for name in list.split(',').map(str::trim) {
            let is_named = |column: &&Column| column.name().eq_ignore_ascii_case(name);
            let Some(&column) = self.columns().iter().find(is_named) else {
                let offered = Column::names(self.columns());
                refuse!("there is no column {name:?}; the columns are {offered}")
            };
            if chosen.contains(&column) {
                refuse!("{name:?} is named twice");
            }
            chosen.push(column);
        }
        Ok(chosen)
    }
}

/// A text that grows with the board from its `usual` length at 9×9, and has some `more` besides.
fn text_of(usual: usize, side: usize, more: usize) -> Type {
    let scaled = usual * side * side / Size::Nine.cells();
    Type::Text(Length::About(scaled + more))
}

impl PartialEq for Column {
    fn eq(&self, other: &Self) -> bool {
        (self.name, self.of) == (other.name, other.of)
    }
}

impl Eq for Column {}
