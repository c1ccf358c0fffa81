//! `sudoku generate`.

use anyhow::Result;
use clap::Args;
use sudoku_core::Method;
use sudoku_dataset::{Kind, Recipe, Rows};
use sudoku_program::args::{BoardSize, Quiet, Seed, Threads, method_parser};
use sudoku_program::progress::Progress;
use sudoku_program::report::Answer;
use sudoku_support::count;
use sudoku_support::pipeline::chunks;

use crate::answers::Answers;
use crate::format::FormatArg;

const JOB_GRIDS: u64 = 4096;

/// Print distinct solved grids, the same as `sudoku-bulk grids` writes for the seed
#[derive(Args, Debug)]
pub struct Generate {
    /// Number of grids, such as 250, 500k or 1_000_000
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1, value_parser = count::parse, allow_negative_numbers = true)]
    rows: u64,

    #[command(flatten)]
    seed: Seed,

    #[command(flatten)]
    size: BoardSize,

    /// `uniform` draws from all grids; `shuffle` gives only transforms of one grid
    #[arg(long, default_value_t = Method::Uniform, value_parser = method_parser())]
    method: Method,

    #[command(flatten)]
    format: FormatArg,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    quiet: Quiet,
}

impl Generate {
    pub fn run(self) -> Result<Answer> {
        let mut recipe = Recipe::new(Kind::Grids, self.seed.or_draw()?);
        (recipe.method, recipe.columns) = (self.method, Vec::new());
        recipe.size = self.size.get();
        let ids = recipe.ids(None, 0, self.rows)?;
        let grids = recipe.open_for(None, 0, self.rows)?;
        let (format, job_grids) = (self.format.get(), JOB_GRIDS.min(grids.job_rows()));
        let answers = Answers {
            threads: self
                .threads
                .get()
                .min(self.rows.div_ceil(job_grids) as usize),
            progress: Progress::beside_stdout("grid", Some(self.rows), self.quiet.quiet),
            format,
        };
        answers.print(
            chunks(ids, job_grids).map(Ok),
            Rows::default,
            |rows, job, reply| {
                reply.items = job.end - job.start;
                for ids in chunks(job, grids.batch_rows()) {
                    grids.fill(ids, rows)?;
                    let grids = rows.solutions();
                    for (index, &id) in rows.ids().iter().enumerate() {
                        format.board(id, recipe.size, grids.get(index), &mut reply.text);
                    }
                }
                Ok(())
            },
        )
    }
}
