//! `sudoku-bulk grids`.

use std::ops::Range;

use anyhow::Result;
use clap::Args;
use sudoku_core::{Grid, Stream};
use sudoku_program::report::Answer;

use crate::dataset::columns::{self, Menu};
use crate::dataset::{DatasetArgs, Product, Rows, Source, Style};

const MENU: Menu = Menu {
    offered: &[
        columns::ID,
        columns::GRID,
        columns::RANK,
        columns::CELLS,
        columns::CLASS,
        columns::GROUP,
    ],
    default: &[columns::ID, columns::GRID],
};

/// Write distinct solved grids
#[derive(Args, Debug)]
#[command(after_help = MENU.help())]
pub(super) struct Grids {
    #[command(flatten)]
    pub(super) dataset: DatasetArgs,
}

impl Grids {
    pub(super) fn run(self) -> Result<Answer> {
        let product = Product {
            command: "grids",
            menu: &MENU,
            options: Vec::new(),
            style: Style::default(),
            most_rows: u64::MAX,
        };
        self.dataset
            .write(product, |stream| Ok(Box::new(GridSource(stream))))
    }
}

struct GridSource(Stream);

impl Source for GridSource {
    fn fill(&self, ids: Range<u64>, rows: &mut Rows) -> Result<()> {
        let count = (ids.end - ids.start) as usize;
        // Any grid will do as a placeholder, and the first takes microseconds to find.
        let placeholder = rows.grids.first().copied().unwrap_or_else(Grid::first);
        rows.grids.resize(count, placeholder);
        Ok(self.0.fill(ids.start, &mut rows.grids)?)
    }

    fn job_rows(&self) -> u64 {
        u64::MAX
    }
}
