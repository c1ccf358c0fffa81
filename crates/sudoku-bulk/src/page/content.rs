//! What a report shows, whatever it is about.

pub(crate) struct Page {
    pub(crate) title: &'static str,
    pub(crate) verdict: String,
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
        values.fold(f64::MIN_POSITIVE, f64::max)
    }
}
