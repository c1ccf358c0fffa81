//! `sudoku unrank`.

use std::path::Path;

use anyhow::{Result, anyhow};
use clap::Args;
use sudoku_core::Grid;
use sudoku_program::report::Answer;
use sudoku_read::RankReader;
use sudoku_sizes::Size;

use crate::answers::Reply;
use crate::format::Format;
use crate::input::{Files, LARGEST_JOB};

/// Print the grid that has each number, given one a line or in a `rank` column
#[derive(Args, Debug)]
pub struct Unrank {
    #[command(flatten)]
    files: Files,

    /// How to print boards
    #[arg(long, default_value = "line")]
    format: Format,
}

impl Unrank {
    pub fn run(self) -> Result<Answer> {
        let Self { files, format } = self;
        let work = |(): &mut (), ranks: Vec<u128>, reply: &mut Reply| {
            reply.items = ranks.len() as u64;
            for rank in ranks {
                let grid = Grid::unrank(rank)?;
                format.board(Size::default(), grid.digits(), &mut reply.text);
            }
            Ok(())
        };
        let answers = files.answers("grid", format)?;
        let jobs = files.paths().flat_map(batches);
        answers.run(files.threads.get(), jobs, || (), work)
    }
}

/// The ranks in a file. Stop at the first error.
fn batches(path: &Path) -> impl Iterator<Item = Result<Vec<u128>>> + Send {
    let mut reader = RankReader::open(path);
    let number = path.to_str().and_then(|name| name.parse::<u128>().ok());
    std::iter::from_fn(move || match (&mut reader, number) {
        (Ok(reader), _) => match reader.read_batch(LARGEST_JOB) {
            Ok(ranks) if ranks.is_empty() => None,
            result => Some(result.map_err(Into::into)),
        },
        (Err(error), Some(rank)) => Some(Err(anyhow!(
            "{error}; for that rank, run: echo {rank} | sudoku unrank"
        ))),
        (Err(error), None) => Some(Err(error.clone().into())),
    })
}
