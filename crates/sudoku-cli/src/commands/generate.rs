//! `sudoku generate`.

use anyhow::{Result, ensure};
use clap::Args;
use sudoku_core::{Grid, Method, Stream};
use sudoku_program::args::{Seed, Threads, method_parser};
use sudoku_program::progress::Progress;
use sudoku_program::report::Answer;
use sudoku_support::count;
use sudoku_support::pipeline::chunks;

use crate::answers::Answers;
use crate::format::FormatArg;

const JOB_GRIDS: u64 = 4096;
/// As many as stay in the fastest cache between making and printing.
const BATCH_GRIDS: usize = 256;

/// Print distinct solved grids, the same as `sudoku-bulk grids` writes for the seed
#[derive(Args, Debug)]
pub struct Generate {
    /// Number of grids, such as 250, 500k or 1_000_000
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1, value_parser = count::parse, allow_negative_numbers = true)]
    rows: u64,

    #[command(flatten)]
    seed: Seed,

    /// `uniform` draws from all grids; `shuffle` rearranges a single one
    #[arg(long, default_value_t = Method::Uniform, value_parser = method_parser())]
    method: Method,

    #[command(flatten)]
    format: FormatArg,

    #[command(flatten)]
    threads: Threads,

    /// Show no progress
    #[arg(short, long)]
    quiet: bool,
}

impl Generate {
    pub fn run(self) -> Result<Answer> {
        ensure!(
            self.rows <= self.method.rows(),
            "the {} method has {}, too few for {}",
            self.method,
            count::of(self.method.rows(), "grid"),
            count::grouped(self.rows),
        );
        let stream = Stream::new(self.method, self.seed.or_draw()?);
        let format = self.format.get();
        let answers = Answers {
            threads: self
                .threads
                .get()
                .min(self.rows.div_ceil(JOB_GRIDS) as usize),
            progress: Progress::beside_stdout("grid", Some(self.rows), self.quiet),
            format,
        };
        answers.print(
            chunks(0..self.rows, JOB_GRIDS).map(Ok),
            || vec![Grid::first(); BATCH_GRIDS],
            |grids, job, reply| {
                reply.items = job.end - job.start;
                for rows in chunks(job, BATCH_GRIDS as u64) {
                    stream.fill(rows.start, &mut grids[..(rows.end - rows.start) as usize])?;
                    for (row, &grid) in rows.zip(grids.iter()) {
                        format.board(row, grid, &mut reply.text);
                    }
                }
                Ok(())
            },
        )
    }
}
