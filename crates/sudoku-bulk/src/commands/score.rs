//! `sudoku-bulk score`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use same_file::is_same_file;
use sudoku_judge::score::{self, AnswersIn, Dataset, Join, Notation, Rows, Surplus};
use sudoku_program::args::{BoardSize, Column, Quiet, Threads, choice_parser};
use sudoku_program::output::Inputs;
use sudoku_program::progress::Progress;
use sudoku_program::report::{Answer, note};
use sudoku_read::PredictionReader;
use sudoku_read::inputs::{InputFile, files_behind, settle};
use sudoku_sizes::Size;

use super::report_output::{ReportOutput, refuse_page_among};
use crate::score::per_row::PerRow;
use crate::score::{files, view};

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
        let is_pipe = |it: &PathBuf| it == "-" || (it.exists() && !it.is_file() && !it.is_dir());
        !(is_pipe(&self.dataset) || self.predictions.iter().chain(&self.per_row).any(is_pipe))
    }

    /// Named twice, a dataset is still no file of predictions, whose columns are all a model's.
    fn second_file(&self) -> Option<&Path> {
        let path = self.predictions.as_deref()?;
        let are_files = path.is_file() && self.dataset.is_file();
        let are_one = are_files && is_same_file(path, &self.dataset).unwrap_or(false);
        (path != self.dataset && !are_one).then_some(path)
    }

    fn attempt(&self, has_samples: bool) -> Result<Answer> {
        let mut paths = vec![self.dataset.clone()];
        paths.extend(self.predictions.clone());
        refuse_page_among(&paths)?;
        let parts = files::parts(&self.dataset, self.predictions.as_deref())?;
        let size = settle(self.size.given(), &parts)?.size;
        let (second, named) = (self.second_file(), self.prediction.as_deref());
        let predictions = second.map(|path| PredictionReader::open(path, named, size));
        let mut predictions = predictions.transpose()?;

        let inputs = Inputs::new(files_behind(&paths)?);
        let output = self.report.create(&inputs)?;
        let per_row = self.per_row.as_deref().map(|path| {
            ensure!(
                path != self.report.file.path.as_deref().unwrap_or("-".as_ref()),
                "the report goes to {output} too; give it another place with -o"
            );
            PerRow::create(path, self.report.file.force, &inputs, self.by.is_some())
        });
        let mut per_row = per_row.transpose()?;

        let scored = second.unwrap_or(&self.dataset).display().to_string();
        let unnamed = second.filter(|_| named.is_none());
        ensure!(
            unnamed.and_then(|path| files::is_copy(path, &parts, size)) != Some(true),
            "{scored} holds the dataset's own answers word for word, and no model's; if it is to be \
             scored all the same, name their column with --prediction"
        );
        let settings = score::Settings {
            size,
            notation: self.numbers,
            by: self.by.clone(),
            threads: self.threads.get(),
        };
        let (mut rows, own_column) = self.rows(parts, size, predictions.as_mut(), has_samples)?;
        let (progress, kept) = (Progress::new("row", None, self.quiet.quiet), &mut per_row);
        let report = score::score(&mut *rows, &settings, move |rows, verdicts| {
            progress.advance(verdicts.len() as u64);
            (kept.iter_mut()).try_for_each(|file| file.write(rows, verdicts))
        });
        let report = report.with_context(|| format!("can't score {scored}"))?;

        drop(rows);
        let chosen = predictions.map_or(own_column, |file| file.column());
        if let (Some(chosen), None) = (chosen, named) {
            note(format_args!(
                "scored the column {chosen} of {scored}; --prediction names another"
            ));
        }
        if let Some(warning) = report.total.counts.warning() {
            note(format_args!("warning: {warning}"));
        }
        per_row.map_or(Ok(()), PerRow::finish)?;
        (self.report).write(output, &report, |report| view::page(&scored, report))?;
        Ok(Answer::Fine)
    }

    /// The rows with their answers, and the column of those if it is the dataset's.
    fn rows<'a>(
        &self,
        parts: Vec<InputFile>,
        size: Size,
        predictions: Option<&'a mut PredictionReader>,
        has_samples: bool,
    ) -> Result<(Box<dyn Rows + 'a>, Option<String>)> {
        let (name, ids) = (
            self.dataset.display(),
            predictions.as_ref().map(|it| it.ids()),
        );
        let answers = match &ids {
            Some(ids) => AnswersIn::Predictions(ids),
            None => AnswersIn::Dataset(self.prediction.as_deref()),
        };
        let mut dataset = Dataset::new(size, self.by.as_deref(), answers);
        dataset.options.column = self.column.column.clone();
        ensure!(dataset.open(parts)?, "{name} has no rows");
        let Some((predictions, ids)) = predictions.zip(ids) else {
            let column = dataset.choose_answers().map(|column| format!("{column:?}"));
            let column = column.with_context(|| format!("can't score {name}"))?;
            return Ok((Box::new(dataset), Some(column)));
        };
        predictions.use_id(dataset.choose_ids(&ids));
        let join = Join::new(dataset, predictions, self.ignore_ids)?;
        match has_samples || (!self.can_start_again() && join.has_repeats()) {
            true => Ok((Box::new(join.gathered()?.into_iter()), None)),
            false => Ok((Box::new(join), None)),
        }
    }
}
