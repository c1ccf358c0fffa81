//! What a report shows, whatever it is about.

pub(crate) struct Page {
    pub(crate) title: &'static str,
    pub(crate) verdict: String,
    /// What to do about the verdict.
    pub(crate) advice: Vec<&'static str>,
    pub(crate) has_failed: bool,
    pub(crate) sections: Vec<Section>,
}

#[derive(Default)]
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

pub(crate) struct Chart {
    pub(crate) title: &'static str,
    pub(crate) summary: String,
    pub(crate) bars: Vec<Bar>,
    /// A value that no bar should pass.
    pub(crate) limit: Option<f64>,
    /// Whether the values are from 0 to 1, which then takes the whole width.
    pub(crate) are_shares: bool,
}

pub(crate) struct Bar {
    pub(crate) label: String,
    pub(crate) value: f64,
    pub(crate) text: String,
}

impl Chart {
    /// The value that takes the whole width.
    pub(crate) fn scale(&self) -> f64 {
        let values = self.bars.iter().map(|bar| bar.value).chain(self.limit);
        let least = if self.are_shares {
            1.0
        } else {
            f64::MIN_POSITIVE
        };
        values.fold(least, f64::max)
    }

    /// The characters that the bars' labels and their texts need room for.
    pub(crate) fn widths(&self) -> [usize; 2] {
        self.bars.iter().fold([7, 11], |[label, text], bar| {
            [
                label.max(bar.label.chars().count()),
                text.max(bar.text.chars().count()),
            ]
        })
    }
}
