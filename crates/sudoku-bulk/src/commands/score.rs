//! `sudoku-bulk score`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use same_file::is_same_file;
use sudoku_judge::score::{Join, Notation, Row, Settings, score};
use sudoku_program::args::{BoardSize, Column, Quiet, Threads, choice_parser};
use sudoku_program::output::Inputs;
use sudoku_program::progress::Progress;
use sudoku_program::report::{Answer, note};
use sudoku_read::inputs::{files_behind, settle};

use super::report_output::{ReportOutput, refuse_page_among};
use crate::score::{AnswersIn, PerRow, Wanted, open_dataset, open_predictions, page, parts};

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

    /// What arrays hold; an HRM token is a digit plus 1 [default: what the first rows show]
    #[arg(long, value_name = "KIND", value_parser = choice_parser(Notation::ALL, Notation::name))]
    numbers: Option<Notation>,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    quiet: Quiet,
}

impl Score {
    pub(super) fn run(self) -> Result<Answer> {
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
        let wanted = Wanted {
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

        let (rows, by) = open_dataset(&self.dataset, parts, &wanted)?;
        let own_column = rows.column();
        let predictions = second.map(|path| open_predictions(path, column, size));
        let mut predictions = predictions.transpose()?;
        let rows: Box<dyn Iterator<Item = Result<Row>> + Send> = match &mut predictions {
            None => Box::new(rows),
            Some(predictions) => Box::new(Join::new(rows, predictions, self.ignore_ids)?),
        };
        let settings = Settings {
            size,
            notation: self.numbers,
            by,
            threads: self.threads.get(),
        };
        let (progress, kept) = (Progress::new("row", None, self.quiet.quiet), &mut per_row);
        let report = score(rows, &settings, move |rows, verdicts| {
            progress.advance(rows.len() as u64);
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
        let counts = report.total.counts;
        if 2 * counts.changed_clues > counts.rows - counts.malformed {
            note(
                "warning: most well-formed answers change the clues, so they may be in another \
                 order or for other puzzles",
            );
        }

        per_row.map_or(Ok(()), PerRow::finish)?;
        self.report
            .write(output, &report, |report| page(&scored, report))?;
        Ok(Answer::Fine)
    }
}
