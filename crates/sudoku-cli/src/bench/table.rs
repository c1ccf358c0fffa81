//! Results as an aligned Markdown table.

use super::row::Row;

/// Bytes in a megabyte.
pub const MB: u64 = 1_000_000;

struct Column {
    title: &'static str,
    numeric: bool,
    cells: Vec<String>,
}

/// Columns that no row fills are left out. `saved` is an earlier run to compare with.
pub fn render(rows: &[Row], saved: &[Row]) -> String {
    let column = |title, numeric, cell: &dyn Fn(&Row) -> Option<String>| Column {
        title,
        numeric,
        cells: rows
            .iter()
            .map(|row| cell(row).unwrap_or_default().replace('|', "\\|"))
            .collect(),
    };
    let mut columns = vec![
        column("comparison", false, &|row| Some(row.comparison.clone())),
        column("case", false, &|row| Some(row.case.clone())),
        column("a second", true, &|row| {
            Some(format!("{} {}", rate(row.per_second), row.unit))
        }),
        column("each", true, &|row| Some(duration(row.per_second.recip()))),
        column("guesses", true, &|row| row.guesses.map(three_digits)),
        column("ratio", true, &|row| row.ratio.map(ratio)),
        column("memory", true, &|row| row.peak_bytes.map(megabytes)),
        column("target", false, &verdict),
        column("change", true, &|row| change(row, saved)),
        column("note", false, &|row| Some(row.note.clone())),
    ];
    columns.retain(|column| column.cells.iter().any(|cell| !cell.is_empty()));

    let mut lines = vec![String::from("|"); rows.len() + 2];
    for column in &columns {
        for (line, cell) in lines.iter_mut().zip(column.padded()) {
            *line += &format!(" {cell} |");
        }
    }
    lines.join("\n")
}

impl Column {
    /// The title, the rule and the cells, all of one width.
    fn padded(&self) -> Vec<String> {
        let widths = self.cells.iter().map(|cell| cell.chars().count());
        let width = widths.fold(self.title.len(), usize::max);
        let rule = "-".repeat(width - 1) + if self.numeric { ":" } else { "-" };
        let cells = self.cells.iter().map(String::as_str);
        let pad = |text| match self.numeric {
            true => format!("{text:>width$}"),
            false => format!("{text:<width$}"),
        };
        [self.title, &rule]
            .into_iter()
            .chain(cells)
            .map(pad)
            .collect()
    }
}

fn verdict(row: &Row) -> Option<String> {
    let word = if row.met? { "met" } else { "MISSED" };
    Some(format!("{} {word}", row.target))
}

fn change(row: &Row, saved: &[Row]) -> Option<String> {
    let before = saved.iter().find(|before| before.matches(row))?;
    let percent = (row.per_second / before.per_second - 1.0) * 100.0;
    Some(format!("{percent:+.1}%"))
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
