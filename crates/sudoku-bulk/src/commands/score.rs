//! `sudoku-bulk score`.

use std::iter;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, anyhow, ensure};
use clap::Args;
use same_file::is_same_file;
use sudoku_judge::score::{self, AnswersIn, Dataset, Join, Notation, Report, Rows, Surplus};
use sudoku_judge::thoughts::parse_tag;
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

/// A report, and the file of its verdicts, which is yet to be finished.
type Scored = (Report, Option<PerRow>);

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

    /// Add pass@k for these numbers of samples, such as 1,8, and the samples' majority vote
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = score::parse_k)]
    k: Vec<u32>,

    /// Compare with another model's predictions for the same rows
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,

    /// Also write each row's verdict, as .csv or .jsonl
    #[arg(long, value_name = "FILE")]
    per_row: Option<PathBuf>,

    #[command(flatten)]
    report: ReportOutput,

    /// Column or JSON key that holds the predictions [default: one named like prediction]
    #[arg(long, value_name = "NAME")]
    prediction: Option<String>,

    /// Likewise for the file of --against [default: as --prediction]
    #[arg(long, value_name = "NAME", requires = "against")]
    against_prediction: Option<String>,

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

    /// Tags that hold thoughts, in which no board counts, besides usual ones such as think
    #[arg(long, value_name = "NAME", value_parser = parse_tag)]
    reasoning_tag: Option<String>,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    quiet: Quiet,
}

/// One model's predictions.
#[derive(Clone, Copy)]
struct Model<'a> {
    /// Their file, unless they are in the dataset.
    file: Option<&'a Path>,
    column: Option<&'a str>,
    /// The flag that names that column.
    flag: &'static str,
    per_row: Option<&'a Path>,
}

impl Score {
    pub(super) fn run(self) -> Result<Answer> {
        let paths = self.paths();
        refuse_page_among(&paths)?;
        let ours = Model {
            file: self.apart(&self.predictions),
            column: self.prediction.as_deref(),
            flag: "--prediction",
            per_row: self.per_row.as_deref(),
        };
        let theirs = self.against.as_ref().map(|_| Model {
            file: self.apart(&self.against),
            column: self.against_prediction.as_deref().or(ours.column),
            flag: "--against-prediction",
            per_row: None,
        });
        ensure!(
            theirs.is_none() || !is_pipe(&self.dataset),
            "--against reads the dataset twice, so give it as a file and not a pipe"
        );
        ensure!(
            theirs.is_none() || paths.iter().filter(|&path| path == "-").count() < 2,
            "only one model's predictions can come from standard input"
        );
        let inputs = Inputs::new(files_behind(&paths)?);
        let output = self.report.create(&inputs)?;
        ensure!(
            ours.per_row != Some(self.report.file.path.as_deref().unwrap_or("-".as_ref())),
            "the report goes to {output} too; give it another place with -o"
        );

        let (mut report, per_row) = self.score(ours, &inputs)?;
        if let Some(theirs) = theirs {
            // The libraries know only of the first model's flag.
            let reworded = |error: Error| format!("{error:#}").replace(ours.flag, theirs.flag);
            let other = self.score(theirs, &inputs);
            report.compare(
                other
                    .map_err(|it| anyhow!("in --against: {}", reworded(it)))?
                    .0,
            )?;
        }
        per_row.map_or(Ok(()), PerRow::finish)?;
        let (name, other) = (self.name(ours), theirs.map(|it| self.name(it)));
        let page = |report: &_| view::page(&name, &other.clone().unwrap_or_default(), report);
        self.report.write(output, &report, page)?;
        Ok(Answer::Fine)
    }

    /// The dataset, and then the files of predictions.
    fn paths(&self) -> Vec<PathBuf> {
        let paths = iter::once(&self.dataset).chain(&self.predictions);
        paths.chain(&self.against).cloned().collect()
    }

    /// Named twice, a dataset is still no file of predictions, whose columns are all a model's.
    fn apart<'a>(&self, path: &'a Option<PathBuf>) -> Option<&'a Path> {
        let path = path.as_deref()?;
        let are_files = path.is_file() && self.dataset.is_file();
        let are_one = are_files && is_same_file(path, &self.dataset).unwrap_or(false);
        (path != self.dataset && !are_one).then_some(path)
    }

    fn name(&self, model: Model) -> String {
        let file = model.file.unwrap_or(&self.dataset).display();
        match model.column.filter(|_| self.against_prediction.is_some()) {
            Some(column) => format!("{file} ({column})"),
            None => file.to_string(),
        }
    }

    fn can_start_again(&self, model: Model) -> bool {
        !is_pipe(&self.dataset) && !model.file.into_iter().chain(model.per_row).any(is_pipe)
    }

    fn score(&self, model: Model, inputs: &Inputs) -> Result<Scored> {
        match self.attempt(model, inputs, false) {
            // Only the end of the predictions shows whether rows have several.
            Err(error) if error.is::<Surplus>() && self.can_start_again(model) => {
                self.attempt(model, inputs, true)
            }
            result => result,
        }
    }

    fn attempt(&self, model: Model, inputs: &Inputs, has_samples: bool) -> Result<Scored> {
        let parts = files::parts(&self.dataset, &self.paths()[1..])?;
        let size = settle(self.size.given(), &parts)?.size;
        let (scored, named, flag) = (self.name(model), model.column, model.flag);
        let predictions = (model.file).map(|path| PredictionReader::open(path, named, size));
        let mut predictions = predictions.transpose()?;
        let (force, has_labels) = (self.report.file.force, self.by.is_some());
        let per_row = (model.per_row).map(|path| PerRow::create(path, force, inputs, has_labels));
        let mut per_row = per_row.transpose()?;

        let unnamed = model.file.filter(|_| named.is_none());
        ensure!(
            unnamed.and_then(|path| files::is_copy(path, &parts, size)) != Some(true),
            "{scored} holds the dataset's own answers word for word, and no model's; if it is to be \
             scored all the same, name their column with {flag}"
        );
        let settings = score::Settings {
            size,
            notation: self.numbers,
            reasoning_tag: self.reasoning_tag.clone(),
            by: self.by.clone(),
            k: self.k.clone(),
            drops_rows: per_row.is_none(),
            is_compared: self.against.is_some(),
            threads: self.threads.get(),
        };
        let (mut rows, own_column) =
            self.rows(model, parts, size, predictions.as_mut(), has_samples)?;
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
                "scored the column {chosen} of {scored}; {flag} names another"
            ));
        }
        if let Some(warning) = report.total.counts.warning() {
            note(format_args!("warning: {warning} ({scored})"));
        }
        Ok((report, per_row))
    }

    /// The rows with their answers, and the column of those if it is the dataset's.
    fn rows<'a>(
        &self,
        model: Model,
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
            None => AnswersIn::Dataset(model.column),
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
        match has_samples || (!self.can_start_again(model) && join.has_repeats()) {
            true => Ok((Box::new(join.gathered()?.into_iter()), None)),
            false => Ok((Box::new(join), None)),
        }
    }
}

fn is_pipe(path: &Path) -> bool {
    path == "-" || (path.exists() && !path.is_file() && !path.is_dir())
}
