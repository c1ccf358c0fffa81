//! `sudoku-bulk puzzles`.

use std::ops::Range;

use anyhow::Result;
use clap::Args;
use sudoku_core::{PuzzleStream, Stream, Symmetry};
use sudoku_program::report::Answer;
use sudoku_program::request::RequestArgs;

use crate::dataset::columns::{self, Column, Menu, Value};
use crate::dataset::{DatasetArgs, Product, Rows, Source, Style, effort};

const PUZZLE_CELLS: Column = Column {
    name: "puzzle_cells",
    about: "the puzzle as 81 columns, puzzle_r1c1 to puzzle_r9c9, with 0 for a blank",
    value: Value::Cells("puzzle_", |rows, row| rows.puzzles[row].digits()),
};

const MENU: Menu = Menu {
    offered: &[
        columns::ID,
        columns::PUZZLE,
        columns::SOLUTION,
        effort::CLUES,
        effort::GUESSES,
        effort::RATING,
        effort::DIFFICULTY,
        effort::TECHNIQUE,
        effort::TRACE,
        PUZZLE_CELLS,
        Column {
            about: "the solution as 81 columns, r1c1 to r9c9",
            ..columns::CELLS
        },
        Column {
            about: "the solution's number among all grids",
            ..columns::RANK
        },
        Column {
            about: "a hash of the solution's minlex form, which equivalent grids share",
            ..columns::CLASS
        },
        columns::GROUP,
    ],
    default: &[
        columns::ID,
        columns::PUZZLE,
        columns::SOLUTION,
        effort::CLUES,
    ],
};

/// Write puzzles, each with one solution that no other row has
#[derive(Args, Debug)]
#[command(after_help = MENU.help())]
pub(super) struct Puzzles {
    #[command(flatten)]
    pub(super) dataset: DatasetArgs,

    #[command(flatten, next_help_heading = "Puzzles")]
    request_args: RequestArgs,

    #[command(flatten)]
    style: Style,
}

impl Puzzles {
    pub(super) fn run(self) -> Result<Answer> {
        let product = Product {
            command: "puzzles",
            menu: &MENU,
            options: self.request_args.options(),
            style: self.style,
            most_rows: Stream::FILTERED_ROWS,
        };
        self.dataset.write(product, |stream| {
            let puzzles = PuzzleStream::new(stream, &self.request_args.request())?;
            Ok(Box::new(PuzzleSource(
                puzzles,
                self.request_args.symmetry(),
            )))
        })
    }
}

struct PuzzleSource(PuzzleStream, Symmetry);

impl Source for PuzzleSource {
    fn fill(&self, ids: Range<u64>, rows: &mut Rows) -> Result<()> {
        let carved = self.0.get_many(ids)?;
        (rows.puzzles, rows.grids) = carved.iter().map(|row| (row.puzzle, row.solution)).unzip();
        Ok(())
    }

    fn job_rows(&self) -> u64 {
        self.0.batch_rows() as u64
    }

    fn batch_rows(&self) -> u64 {
        self.job_rows()
    }

    fn symmetry(&self) -> Symmetry {
        self.1
    }
}
