//! `sudoku generate`.

use anyhow::Result;
use clap::Args;
use sudoku_dataset::options::{Options, Section, TABLE};
use sudoku_dataset::{Kind, Rows};
use sudoku_program::args::{Quiet, Threads, draw_seed};
use sudoku_program::flags::{AFTER_TABLES, Given, flags};
use sudoku_program::output::{Inputs, Output};
use sudoku_program::report::Answer;
use sudoku_support::pipeline::chunks;

use crate::answers::Answers;
use crate::format::FormatArg;

const JOB_GRIDS: u64 = 4096;

/// Print distinct solved grids, the same as `sudoku-bulk grids` writes for the seed
#[derive(Args, Debug)]
#[command(
    next_display_order = AFTER_TABLES,
    args = flags(TABLE.iter().filter(|opt| opt.section == Section::Boards), 0),
    mut_arg("rows", |arg| arg.default_value("1").help("Number of grids, such as 250, 500k or 1_000_000")),
)]
pub struct Generate {
    #[command(flatten)]
    given: Given,

    #[command(flatten)]
    format: FormatArg,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    quiet: Quiet,
}

impl Generate {
    pub fn run(self) -> Result<Answer> {
        let options = seeded(Options::read(Kind::Grids, self.given.0)?)?;
        let (size, count) = (options.recipe.size, options.rows.unwrap_or(1));
        let selection = options.selections()?.remove(0);
        let (grids, ids) = (options.open(&selection)?, selection.ids);
        let (format, job_grids) = (self.format.get(), JOB_GRIDS.min(grids.job_rows()));
        let threads = self.threads.get().min(count.div_ceil(job_grids) as usize);
        let output = Output::create(None, false, &Inputs::default())?;
        let progress = output.progress("grid", Some(count), self.quiet.quiet);
        let answers = Answers::new(format, output, progress);
        let jobs = chunks(ids, job_grids).map(Ok);
        answers.run(threads, jobs, Rows::default, |rows, job, reply| {
            reply.items = job.end - job.start;
            for ids in chunks(job, grids.batch_rows()) {
                grids.fill(ids, rows)?;
                (rows.solutions()).for_each(|cells| format.board(size, cells, &mut reply.text));
            }
            Ok(())
        })
    }
}

/// Draws any seed that wasn't given. Boards are printed without columns.
pub(super) fn seeded(mut options: Options) -> Result<Options> {
    options.recipe.columns.clear();
    if !options.has_seed {
        options.recipe.seed = draw_seed()?;
    }
    Ok(options)
}
