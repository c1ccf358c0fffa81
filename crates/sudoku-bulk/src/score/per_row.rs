//! The file of `--per-row`.

use std::borrow::Cow;
use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use csv::WriterBuilder;
use serde::Serialize;
use sudoku_judge::score::{Row, Verdict};
use sudoku_program::output::{Inputs, Output};

const HEADER: &str = "row,id,solved,malformed,changed_clues,broken_rules,blanks,right_blanks";

pub(crate) struct PerRow {
    output: Output,
    is_json: bool,
    has_labels: bool,
    /// Whether any of the first rows has several.
    has_samples: bool,
}

#[derive(Serialize)]
struct Line<'a> {
    row: u64,
    id: Option<&'a str>,
    #[serde(flatten)]
    verdict: Verdict,
    #[serde(skip_serializing_if = "Option::is_none")]
    by: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sample: Option<usize>,
}

impl PerRow {
    pub(crate) fn create(
        path: &Path,
        force: bool,
        inputs: &Inputs,
        has_labels: bool,
    ) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let (is_json, name) = (
            extension == "jsonl" || extension == "ndjson",
            path.display(),
        );
        ensure!(
            is_json || ["csv", "txt", ""].iter().any(|it| extension == *it),
            "--per-row writes .csv or .jsonl, which {name} is not"
        );
        Ok(Self {
            output: Output::create(Some(path), force, inputs)?,
            is_json,
            has_labels,
            has_samples: false,
        })
    }

    pub(crate) fn write(&mut self, rows: &[Row], verdicts: &[Verdict]) -> Result<()> {
        let mut bytes = Vec::new();
        if rows[0].number == 1 {
            self.has_samples = verdicts.len() > rows.len();
            let by = if self.has_labels { ",by" } else { "" };
            let sample = if self.has_samples { ",sample" } else { "" };
            if !self.is_json {
                writeln!(bytes, "{HEADER}{by}{sample}")?;
            }
        }
        let samples = Row::samples(rows).zip(verdicts);
        let lines = samples.map(|((row, sample, _), &verdict)| Line {
            row: row.number,
            id: row.id.as_deref(),
            verdict,
            by: (self.has_labels).then(|| row.label.as_deref().unwrap_or_default()),
            sample: self.has_samples.then_some(sample + 1),
        });
        if self.is_json {
            for line in lines {
                serde_json::to_writer(&mut bytes, &line)?;
                bytes.push(b'\n');
            }
        } else {
            let mut csv = (WriterBuilder::new().has_headers(false)).from_writer(&mut bytes);
            for line in lines {
                let (id, by) = (as_text(line.id.unwrap_or_default()), line.by.map(as_text));
                let optional = (by.as_slice(), line.sample.as_slice());
                csv.serialize((line.row, id, line.verdict, optional))?;
            }
            csv.flush()?;
        }
        Ok(self.output.write_all(&bytes)?)
    }

    pub(crate) fn finish(self) -> Result<()> {
        self.output.finish()
    }
}

/// A cell that no spreadsheet takes for a formula, even one that cuts cells at tabs or semicolons.
fn as_text(cell: &str) -> Cow<'_, str> {
    const STARTS: [char; 4] = ['=', '+', '-', '@'];
    if !cell.contains(STARTS) || cell.parse::<f64>().is_ok_and(f64::is_finite) {
        return cell.into();
    }
    let guarded = |part: &str| match part.trim_start_matches([' ', '"']).starts_with(STARTS) {
        true => format!("'{part}"),
        false => part.to_owned(),
    };
    cell.split_inclusive([';', '\t', '\r', '\n'])
        .map(guarded)
        .collect()
}
