//! The fixed words of a sheet, and the user's replacements.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use sudoku_program::report;

use super::args::PageArgs;

/// Names and texts. A replacement may use the placeholders of the text that it replaces.
#[rustfmt::skip]
const USUAL: [(&str, &str); 33] = [
    ("language", "en"),
    ("title", "Sudoku"),
    ("number", "No. {number}"),
    ("label", "{difficulty}, {clues-text}"),
    ("rated", "{tier} ({rating})"),
    ("depth", "depth {depth}"),
    ("clues", "{clues} clues"),
    ("one-clue", "1 clue"),
    ("no-clues", "no clues"),
    ("easy", "easy"),
    ("medium", "medium"),
    ("hard", "hard"),
    ("expert", "expert"),
    ("extreme", "extreme"),
    ("level", "level {level}"),
    ("solutions", "solutions"),
    ("page-of", "{page} / {pages}"),
    ("contents", "Contents"),
    ("puzzles", "Puzzles {first}–{last}"),
    ("see-solution", "Solution on page {page}"),
    ("see-puzzle", "page {page}"),
    ("how", "How to play"),
    ("how-digits", "Write one of the digits {digits} in each empty cell."),
    ("how-lines", "Every row and every column must hold each digit exactly once."),
    ("how-boxes", "So must every box, which is a block of {cells} cells inside thick lines."),
    ("how-unique", "Each puzzle has exactly one solution."),
    ("how-all", "In every puzzle"),
    ("how-some", "Where a puzzle's page says so"),
    ("row", "A row"),
    ("column", "A column"),
    ("box", "A box"),
    ("example", "A puzzle"),
    ("example-solved", "Its solution"),
];
/// The placeholders of the label: first those that need a puzzle's grade.
const LABEL: [&str; 7] = [
    "tier",
    "rating",
    "difficulty",
    "depth",
    "clues",
    "clues-text",
    "number",
];
/// What the names of variants' sentences start with.
const RULE: &str = "rule-";
const MOST_BYTES: u64 = 1 << 20;

#[derive(Default)]
pub(super) struct Words {
    replaced: BTreeMap<String, String>,
}

impl Words {
    /// Those of `--words`, then of `--word`, then `--label`. The last one counts.
    pub fn of(args: &PageArgs) -> Result<Self> {
        let mut words = Self::default();
        if let Some(path) = &args.words {
            let text = read(path).with_context(|| format!("can't read {}", path.display()))?;
            let lines = (1..).zip(text.lines().flat_map(|it| it.split('\r')).map(str::trim));
            for (number, line) in lines.filter(|it| !it.1.is_empty() && !it.1.starts_with('#')) {
                let place = || format!("{}, line {number}", path.display());
                words.assign(line).with_context(place)?;
            }
        }
        for word in &args.word {
            words.assign(word).context("--word")?;
        }
        if let Some(label) = &args.label {
            words.replace("label", label).context("--label")?;
        }
        Ok(words)
    }

    fn assign(&mut self, line: &str) -> Result<()> {
        let parts = line.split_once('=');
        let (name, text) = parts.with_context(|| format!("expected NAME=TEXT, not {line:.60}"))?;
        self.replace(&name.trim().to_lowercase(), text.trim())
    }

    fn replace(&mut self, name: &str, text: &str) -> Result<()> {
        let known = match usual(name) {
            _ if name == "label" => LABEL.map(String::from).into(),
            Some(usual) => placeholders(usual)?,
            None if name.starts_with(RULE) => Vec::new(),
            None => bail!(
                "there is no word {name:.60}, only {} and those of variants' rules, which \
                 `--format words` lists",
                USUAL.map(|word| word.0).join(", ")
            ),
        };
        if let Some(unknown) = placeholders(text)?.iter().find(|it| !known.contains(it)) {
            let offer = match known.is_empty() {
                true => "none".to_owned(),
                false => format!("{{{}}}", known.join("}, {")),
            };
            bail!("there is no placeholder {{{unknown}}} in {name}, which takes {offer}");
        }
        ensure!(
            name != "language" || text.chars().all(|c| c.is_ascii_alphanumeric() || c == '-'),
            "language is a code such as de or pt-BR"
        );
        let is_none = name == "label" && text == "none";
        let text = if is_none { "" } else { text };
        self.replaced.insert(name.to_owned(), text.to_owned());
        Ok(())
    }

    /// Unless the user has asked for one.
    pub fn leave_out_label(&mut self) {
        self.replaced.entry("label".to_owned()).or_default();
    }

    pub fn are_usual(&self) -> bool {
        (self.replaced.iter()).all(|(name, text)| usual(name) == Some(text))
    }

    pub fn label_has(&self, placeholder: &str) -> bool {
        placeholders(self.text("label")).is_ok_and(|all| all.iter().any(|it| it == placeholder))
    }

    pub fn label_needs_grade(&self) -> bool {
        LABEL[..3].iter().any(|it| self.label_has(it))
    }

    pub fn label(&self, value: impl FnMut(&str) -> Result<String>) -> Result<String> {
        fill(self.text("label"), value)
    }

    pub fn get(&self, name: &str) -> String {
        self.with(name, &[])
    }

    /// A word with the values of its placeholders.
    pub fn with(&self, name: &str, values: &[(&str, &dyn Display)]) -> String {
        let value = |wanted: &str| {
            let value = values.iter().find(|value| value.0 == wanted);
            Ok(value.context("no value")?.1.to_string())
        };
        fill(self.text(name), value).expect("placeholders are checked as words are replaced")
    }

    /// A sentence of a variant's rules.
    pub fn rule(&self, sentence: &str) -> String {
        let name = name_of(sentence);
        match self.replaced.contains_key(&name) {
            true => self.get(&name),
            false => sentence.to_owned(),
        }
    }

    /// A file may serve many books, so a spare rule only looks misspelt beside one that is missing.
    pub fn warn_of_unused_rules(&self, sentences: &[String]) {
        let names = Vec::from_iter(sentences.iter().map(|it| name_of(it)));
        let is_spare = |name: &&String| name.starts_with(RULE) && !names.contains(name);
        let missing = names.iter().find(|it| !self.replaced.contains_key(*it));
        if let (Some(spare), Some(missing)) = (self.replaced.keys().find(is_spare), missing) {
            report::note(format_args!(
                "warning: no puzzle has {spare}, and {missing} is not replaced"
            ));
        }
    }

    /// As `--words` reads them, with these sentences of rules.
    pub fn list(&self, sentences: &[String]) -> String {
        let fixed = USUAL.iter().map(|word| (word.0.to_owned(), word.1));
        let rules = sentences.iter().map(|it| (name_of(it), it.as_str()));
        let lines = fixed.chain(rules).map(|(name, usual)| {
            let text = self.replaced.get(&name).map_or(usual, String::as_str);
            format!("{name} = {}\n", text.replace(char::is_control, " "))
        });
        lines.collect()
    }

    fn text(&self, name: &str) -> &str {
        let replaced = self.replaced.get(name).map(String::as_str);
        replaced.or(usual(name)).expect("the word exists")
    }
}

fn usual(name: &str) -> Option<&'static str> {
    USUAL.iter().find(|word| word.0 == name).map(|word| word.1)
}

/// Such as `rule-whispers-5`: the heading or the first two words, and the sentence's numbers. So no
/// replacement can state a rule with the numbers of another size or puzzle.
fn name_of(sentence: &str) -> String {
    let words = |text| str::split(text, |c: char| !c.is_alphanumeric());
    let mut parts = match sentence.split_once(':') {
        Some((heading, _)) => Vec::from_iter(words(heading)),
        None => Vec::from_iter(words(sentence).take(2)),
    };
    parts.extend(words(sentence).filter(|word| word.parse::<u32>().is_ok()));
    RULE.to_owned() + &parts.join("-").to_lowercase()
}

fn read(path: &Path) -> Result<String> {
    let (file, mut text) = (File::open(path)?, String::new());
    let mut decoder = DecodeReaderBytesBuilder::new();
    let decoded = decoder.utf8_passthru(true).strip_bom(true).build(file);
    match decoded.take(MOST_BYTES).read_to_string(&mut text) {
        Ok(bytes) if bytes as u64 == MOST_BYTES => bail!("a file of words must be under 1 MiB"),
        Err(error) if error.kind() == ErrorKind::InvalidData => bail!("save it as UTF-8"),
        read => Ok(read.map(|_| text)?),
    }
}

fn placeholders(text: &str) -> Result<Vec<String>> {
    let mut names = Vec::new();
    fill(text, |name| {
        names.push(name.to_owned());
        Ok(String::new())
    })?;
    Ok(names)
}

/// Replaces each `{name}` by its value, which is not read again. A doubled brace is a brace.
fn fill(mut text: &str, mut value: impl FnMut(&str) -> Result<String>) -> Result<String> {
    let mut filled = String::new();
    while let Some(at) = text.find(['{', '}']) {
        let (brace, rest) = (&text[at..=at], &text[at + 1..]);
        filled += &text[..at];
        text = match (rest.strip_prefix(brace), rest.split_once('}')) {
            (Some(after), _) => {
                filled += brace;
                after
            }
            (None, Some((name, after))) if brace == "{" => {
                filled += &value(name)?;
                after
            }
            _ => bail!("a {brace} has no partner; to print one, write {brace}{brace}"),
        };
    }
    Ok(filled + text)
}
