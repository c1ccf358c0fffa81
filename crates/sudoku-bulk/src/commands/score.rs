//! `sudoku-bulk score`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use same_file::is_same_file;
use sudoku_judge::score::{Join, Notation, Row, Settings, Surplus, score};
use sudoku_program::args::{BoardSize, Column, Quiet, Threads, choice_parser};
use sudoku_program::output::Inputs;
use sudoku_program::progress::Progress;
use sudoku_program::report::{Answer, note};
use sudoku_read::inputs::{InputFile, files_behind, settle};
use sudoku_read::{Prediction, PredictionReader, ReadError};
use sudoku_sizes::Size;

use super::report_output::{ReportOutput, refuse_page_among};
use crate::score::{AnswersIn, PerRow, Wanted, open_dataset, page, parts, shared_id};

/// Judge a model's answers to a dataset's puzzles by the rules
///
/// A model's answer to one row is a prediction. It may be a board, an array, an HRM trainer's tokens
/// or free text. The exit status is 0 whatever the score.
#[derive(Args, Debug)]
pub(super) struct Score {
    /// The puzzles: a file, or the folder or manifest of one split; - is standard input
    dataset: PathBuf,

    /// The predictions, matched by id if both files have one and else in order [default: DATASET]
    predictions: Option<PathBuf>,

    /// Break the score down by a column of the dataset, or by one of ours such as difficulty
    #[arg(long, value_name = "COLUMN")]
    by: Option<String>,

    /// Also write each row's verdict, as .csv or .jsonl
    #[arg(long, value_name = "FILE")]
    per_row: Option<PathBuf>,

    #[command(flatten)]
    report: ReportOutput,

    /// Column or JSON key that holds the predictions [default: one named like prediction]
    #[arg(long, value_name = "NAME")]
    prediction: Option<String>,

    #[command(flatten)]
    column: Column,

    #[command(flatten)]
    size: BoardSize,

    /// Match predictions to puzzles in order, whatever their ids
    #[arg(long)]
    ignore_ids: bool,

    /// What arrays hold; an HRM token is a digit plus 1, and a label a digit minus 1 [default: what the first rows show]
    #[arg(long, value_name = "KIND", value_parser = choice_parser(Notation::ALL, Notation::name))]
    numbers: Option<Notation>,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    quiet: Quiet,
}

impl Score {
    pub(super) fn run(self) -> Result<Answer> {
        match self.attempt(false) {
            // Only the end of the predictions shows whether rows have several.
            Err(error) if error.is::<Surplus>() && self.can_start_again() => self.attempt(true),
            result => result,
        }
    }

    fn can_start_again(&self) -> bool {
        let is_pipe =
            |path: &PathBuf| path == "-" || (path.exists() && !path.is_file() && !path.is_dir());
        !(is_pipe(&self.dataset) || self.predictions.iter().chain(&self.per_row).any(is_pipe))
    }

    fn attempt(&self, has_samples: bool) -> Result<Answer> {
        let files = Vec::from_iter(
            [self.dataset.clone()]
                .into_iter()
                .chain(self.predictions.clone()),
        );
        refuse_page_among(&files)?;
        let parts = parts(&self.dataset, self.predictions.as_deref())?;
        let size = settle(self.size.given(), &parts)?.size;
        let (size, column) = (size, self.prediction.as_deref());
        // Named twice, a dataset is still no file of predictions, whose columns are all a model's.
        let second = self.predictions.as_deref().filter(|&path| {
            let are_files = path.is_file() && self.dataset.is_file();
            path != self.dataset
                && !(are_files && is_same_file(path, &self.dataset).unwrap_or(false))
        });
        let predictions = second.map(|path| PredictionReader::open(path, column, size));
        let mut predictions = predictions.transpose()?;
        let their_ids = predictions
            .as_ref()
            .map_or(Vec::new(), PredictionReader::ids);
        let wanted = Wanted {
            ids: their_ids.iter().map(|(name, _)| name.as_str()).collect(),
            size,
            column: self.column.column.clone(),
            answers: second.map_or(AnswersIn::Dataset(column), |_| AnswersIn::SecondFile),
            by: self.by.as_deref(),
        };

        let inputs = Inputs::new(files_behind(&files)?);
        let output = self.report.create(&inputs)?;
        let per_row = self.per_row.as_deref().map(|path| {
            let is_taken = self.report.file.path.as_deref().unwrap_or("-".as_ref()) == path;
            ensure!(
                !is_taken,
                "the report goes to {output} too; give it another place with -o"
            );
            PerRow::create(path, self.report.file.force, &inputs, self.by.is_some())
        });
        let mut per_row = per_row.transpose()?;

        if let (Some(second), None) = (second, column) {
            ensure!(
                !is_copy(second, &parts, size),
                "{} holds the dataset's own answers word for word, and no model's; if it is to be \
                 scored all the same, name their column with --prediction",
                second.display()
            );
        }
        let (mut rows, by) = open_dataset(&self.dataset, parts, &wanted)?;
        let own_column = rows.column();
        let our_ids = rows.ids();
        let (ours, theirs) = (shared_id(&our_ids, &their_ids))
            .map_or(("id", "id"), |(ours, theirs)| {
                (&our_ids[ours].0, &their_ids[theirs].0)
            });
        if let Some(predictions) = &mut predictions {
            rows.use_id(ours);
            predictions.use_id(theirs);
        }
        let rows: Box<dyn Iterator<Item = Result<Row>> + Send> = match &mut predictions {
            None => Box::new(rows),
            Some(predictions) => {
                let join = Join::new(rows, predictions, self.ignore_ids)?;
                match has_samples || (!self.can_start_again() && join.has_repeats()) {
                    true => Box::new(join.gathered()?.map(Ok)),
                    false => Box::new(join),
                }
            }
        };
        let settings = Settings {
            size,
            notation: self.numbers,
            by,
            threads: self.threads.get(),
        };
        let (progress, kept) = (Progress::new("row", None, self.quiet.quiet), &mut per_row);
        let report = score(rows, &settings, move |rows, verdicts| {
            progress.advance(verdicts.len() as u64);
            kept.as_mut()
                .map_or(Ok(()), |file| file.write(rows, verdicts))
        });
        let scored = second.unwrap_or(&self.dataset).display().to_string();
        let report = report.with_context(|| format!("can't score {scored}"))?;

        let chosen = predictions.map_or(own_column, |file| file.column());
        if let (Some(chosen), None) = (chosen, column) {
            note(format_args!(
                "scored the column {chosen} of {scored}; --prediction names another"
            ));
        }
        if let Some(warning) = report.total.counts.warning() {
            note(format_args!("warning: {warning}"));
        }

        per_row.map_or(Ok(()), PerRow::finish)?;
        self.report
            .write(output, &report, |report| page(&scored, report))?;
        Ok(Answer::Fine)
    }
}

/// Whether the second file's answers are the dataset's stored ones, under the same name.
fn is_copy(second: &Path, dataset: &[InputFile], size: Size) -> bool {
    let open = |path: &Path| {
        let is_stored = path != "-" && path.is_file();
        is_stored
            .then(|| PredictionReader::open(path, None, size).ok())
            .flatten()
    };
    // Whatever copied the rows may have spaced and quoted them anew.
    let words = |item: Result<Prediction, ReadError>| {
        Some(
            item.ok()?
                .value
                .text()
                .replace(|mark: char| !mark.is_alphanumeric(), ""),
        )
    };
    let Some(mut theirs) = open(second) else {
        return false;
    };
    let mut said = false;
    let is_equal = dataset.iter().all(|file| {
        open(&file.path).is_some_and(|mut own| {
            let is_repeated = own.by_ref().map(words).all(|stored| {
                said |= stored.as_ref().is_some_and(|it| !it.is_empty());
                stored.is_some() && stored == theirs.next().and_then(words)
            });
            is_repeated && own.column() == theirs.column()
        })
    });
    let is_a_models = |name: String| {
        ["pred", "generat", "model"]
            .iter()
            .any(|it| name.contains(it))
    };
    is_equal && said && !theirs.column().is_none_or(is_a_models)
}
