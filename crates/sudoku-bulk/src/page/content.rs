//! What a report shows, whatever it is about.

use sudoku_program::report::printable;

pub(crate) struct Page {
    pub(crate) title: &'static str,
    pub(crate) verdict: String,
    /// What to do about the verdict.
    pub(crate) advice: Vec<&'static str>,
    pub(crate) has_failed: bool,
    pub(crate) sections: Vec<Section>,
}

pub(crate) struct Section {
    pub(crate) title: String,
    pub(crate) summary: String,
    pub(crate) checks: Vec<Check>,
    pub(crate) charts: Vec<Chart>,
}

#[derive(Default)]
pub(crate) struct Check {
    pub(crate) name: &'static str,
    pub(crate) count: u64,
    pub(crate) has_failed: bool,
    pub(crate) remark: String,
    pub(crate) examples: Vec<String>,
}

#[derive(Default)]
pub(crate) struct Chart {
    pub(crate) title: &'static str,
    pub(crate) summary: String,
    pub(crate) bars: Vec<Bar>,
    /// A value that no bar should pass.
    pub(crate) limit: Option<f64>,
    /// The value that takes the whole width, if not the largest.
    pub(crate) whole: Option<f64>,
}

pub(crate) struct Bar {
    pub(crate) label: String,
    pub(crate) value: f64,
    pub(crate) text: String,
}

impl Section {
    pub(crate) fn new(title: &str, summary: String, checks: Vec<Check>) -> Self {
        Self {
            title: printable(title),
            summary,
            checks,
            charts: Vec::new(),
        }
    }
}

impl Check {
    /// One that can't fail.
    pub(crate) fn new(name: &'static str, count: u64, remark: impl Into<String>) -> Self {
        Self {
            name,
            count,
            remark: remark.into(),
            ..Self::default()
        }
    }
}

impl Chart {
    /// Each bar is its label, its value and the text beside it.
    pub(crate) fn new(
        title: &'static str,
        summary: String,
        bars: impl Iterator<Item = (String, f64, String)>,
    ) -> Self {
        let bar = |(label, value, text)| Bar { label, value, text };
        Self {
            title,
            summary,
            bars: bars.map(bar).collect(),
            ..Self::default()
        }
    }

    /// The value that takes the whole width.
    pub(crate) fn scale(&self) -> f64 {
        let values = self.bars.iter().map(|bar| bar.value);
        (values.chain(self.limit).chain(self.whole)).fold(f64::MIN_POSITIVE, f64::max)
    }

    /// The characters that the bars' labels and their texts need room for.
    pub(crate) fn widths(&self) -> [usize; 2] {
        let wider = |width: usize, text: &str| width.max(text.chars().count());
        self.bars.iter().fold([7, 11], |[labels, texts], bar| {
            [wider(labels, &bar.label), wider(texts, &bar.text)]
        })
    }
}
