//! The rules that a page states, broken into lines. Lengths are in millimetres.

use sudoku_sizes::Rules;

const LARGEST_FONT: f64 = 3.0;
/// In ems: from line to line, and the most that a letter of running text takes on average.
const LEADING: f64 = 1.3;
const LETTER: f64 = 0.5;

/// The sentences that hold for all of a page's puzzles, and the further ones of each.
pub(super) fn shared_and_own<'a>(
    puzzles: impl Iterator<Item = &'a Rules>,
) -> (Vec<String>, Vec<Vec<String>>) {
    let mut own = Vec::from_iter(puzzles.map(|rules| {
        let text = format!("{}\n{}", rules.sentences(), rules.legend());
        Vec::from_iter(text.lines().filter(|it| !it.is_empty()).map(String::from))
    }));
    let mut shared = own.first().cloned().unwrap_or_default();
    shared.retain(|sentence| own.iter().all(|all| all.contains(sentence)));
    for sentences in &mut own {
        sentences.retain(|sentence| !shared.contains(sentence));
    }
    (shared, own)
}

/// Sentences that each start a line.
pub(super) struct Paragraph {
    pub(super) font: f64,
    lines: Vec<String>,
}

impl Paragraph {
    /// In the largest type that leaves nothing out.
    pub(super) fn fitting(sentences: &[String], width: f64, height: f64) -> Self {
        let mut font = LARGEST_FONT;
        loop {
            let letters = (width / (LETTER * font)) as usize;
            let lines = Vec::from_iter(sentences.iter().flat_map(|it| wrap(it, letters)));
            let paragraph = Self { font, lines };
            if paragraph.height() <= height {
                return paragraph;
            }
            font *= 0.95;
        }
    }

    pub(super) fn height(&self) -> f64 {
        LEADING * self.font * self.lines.len() as f64
    }

    /// Each with the distance from the top to its baseline.
    pub(super) fn lines(&self) -> impl Iterator<Item = (f64, &str)> {
        let baselines = (1..).map(|nth| LEADING * self.font * f64::from(nth));
        baselines.zip(self.lines.iter().map(String::as_str))
    }
}

fn wrap(sentence: &str, letters: usize) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    for word in sentence.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < letters => *line += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
