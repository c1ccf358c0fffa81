//! Results as an aligned Markdown table.

use serde::{Deserialize, Serialize};
use sudoku_support::words::printable;

use super::sample::Clock;

/// Bytes in a megabyte.
pub const MB: u64 = 1_000_000;

/// A case's result. The fields are the columns of `--csv`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub group: String,
    pub comparison: String,
    pub case: String,
    pub unit: String,
    pub clock: Clock,
    pub per_second: f64,
    pub ratio: Option<f64>,
    /// A solver's mean for a puzzle.
    pub guesses: Option<f64>,
    pub peak_bytes: Option<u64>,
    pub target: String,
    pub met: Option<bool>,
    pub note: String,
    /// The note says the same in words.
    #[serde(skip)]
    pub coverage: Coverage,
}

/// How much of a list a solver has answered.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Coverage {
    /// From the list's start.
    pub puzzles: usize,
    pub gave_up: usize,
    pub stops_at_first_solution: bool,
}

/// Each column's title, and whether it holds numbers.
const COLUMNS: [(&str, bool); 10] = [
    ("comparison", false),
    ("case", false),
    ("a second", true),
    ("each", true),
    ("guesses", true),
    ("ratio", true),
    ("memory", true),
    ("target", false),
    ("change", true),
    ("note", false),
];

impl Row {
    fn cells(&self, saved: &[Row]) -> [String; COLUMNS.len()] {
        let verdict = |met| format!("{} {}", self.target, if met { "met" } else { "MISSED" });
        let change = |was: &Row| 100.0 * (self.per_second / was.per_second - 1.0);
        let before = saved.iter().find(|was| was.subject() == self.subject());
        let cells = [
            Some(self.comparison.clone()),
            Some(self.case.clone()),
            Some(format!("{} {}", rate(self.per_second), self.unit)),
            Some(duration(self.per_second.recip())),
            self.guesses.map(three_digits),
            self.ratio.map(ratio),
            self.peak_bytes.map(megabytes),
            self.met.map(verdict),
            before.map(|was| format!("{:+.1}%", change(was))),
            Some(self.note.clone()),
        ];
        cells.map(|cell| printable(&cell.unwrap_or_default()).replace('|', "\\|"))
    }

    /// What was measured, and by which clock.
    fn subject(&self) -> ([&String; 3], Clock) {
        ([&self.group, &self.comparison, &self.case], self.clock)
    }
}

/// Columns that no row fills are left out. `saved` is an earlier run to compare with.
pub fn render(rows: &[Row], saved: &[Row]) -> String {
    let table = Vec::from_iter(rows.iter().map(|row| row.cells(saved)));
    let mut lines = vec![String::from("|"); rows.len() + 2];
    for (column, (title, is_numeric)) in COLUMNS.into_iter().enumerate() {
        let cells = table.iter().map(|row| &*row[column]);
        let width = match cells.clone().map(|cell| cell.chars().count()).max() {
            None | Some(0) => continue,
            Some(width) => width.max(title.len()),
        };
        let rule = "-".repeat(width - 1) + if is_numeric { ":" } else { "-" };
        for (line, cell) in lines
            .iter_mut()
            .zip([title, &rule].into_iter().chain(cells))
        {
            *line += &match is_numeric {
                true => format!(" {cell:>width$} |"),
                false => format!(" {cell:<width$} |"),
            };
        }
    }
    lines.join("\n")
}

/// Three significant digits, or more to reach the decimal point, without trailing zeros.
pub fn three_digits(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 6.0) as usize;
    let text = format!("{value:.decimals$}");
    match decimals {
        0 => text,
        _ => text.trim_end_matches('0').trim_end_matches('.').to_owned(),
    }
}

/// `value` in the largest of `units`, each 1,000 times the last, that leaves it at 1 or more.
fn scaled(mut value: f64, units: &[&str]) -> String {
    let mut unit = 0;
    while value >= 999.5 && unit + 1 < units.len() {
        value /= 1000.0;
        unit += 1;
    }
    three_digits(value) + units[unit]
}

/// Such as `31.5M`.
pub fn rate(per_second: f64) -> String {
    scaled(per_second, &["", "k", "M", "G"])
}

/// Such as `10 ms`.
pub fn duration(seconds: f64) -> String {
    scaled(seconds * 1e9, &[" ns", " µs", " ms", " s"])
}

pub(super) fn megabytes(bytes: u64) -> String {
    three_digits(bytes as f64 / MB as f64) + " MB"
}

/// Such as `350×` or `1/110`.
pub fn ratio(ratio: f64) -> String {
    match ratio < 0.1 {
        true => format!("1/{}", three_digits(ratio.recip())),
        false => three_digits(ratio) + "×",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row(case: &str, per_second: f64) -> Row {
        Row {
            comparison: "one thread".into(),
            case: case.into(),
            unit: "grids".into(),
            per_second,
            ..Row::default()
        }
    }

    #[test]
    fn numbers_keep_three_digits() {
        assert_eq!(
            [rate(0.25), rate(999_700.0), rate(31_460_000.0)],
            ["0.25", "1M", "31.5M"]
        );
        assert_eq!([duration(0.01), duration(1500.0)], ["10 ms", "1500 s"]);
        assert_eq!(
            [ratio(350.0), ratio(0.5), ratio(1.0 / 110.0)],
            ["350×", "0.5×", "1/110"]
        );
        assert_eq!(three_digits(0.0), "0");
    }

    #[test]
    fn the_table_shows_verdicts_and_changes_but_no_empty_column() {
        let missed = Row {
            target: "< 1 ms".into(),
            met: Some(false),
            ..row("a|b", 500.0)
        };
        let table = render(&[missed, row("c", 2000.0)], &[row("c", 1600.0)]);
        let expected = "\
| comparison | case |  a second |   each | target        | change |
| ---------- | ---- | --------: | -----: | ------------- | -----: |
| one thread | a\\|b | 500 grids |   2 ms | < 1 ms MISSED |        |
| one thread | c    |  2k grids | 500 µs |               | +25.0% |";
        assert_eq!(table, expected);
    }
}
