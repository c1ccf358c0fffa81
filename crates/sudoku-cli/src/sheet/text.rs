//! Text that fits its place, without knowing the font. Lengths are in millimetres.

use anyhow::{Result, ensure};

/// In ems, from line to line.
const LEADING: f64 = 1.3;
const SMALLEST_FONT: f64 = 1.2;

pub(super) const BOLD: &str = r#" font-weight="bold""#;
pub(super) const SMALL: &str = r#" class="small""#;

/// Which point of a line stands at its place.
#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

/// A size of type, and [`BOLD`], [`SMALL`] or no further attributes.
#[derive(Clone, Copy)]
pub(super) struct Type(pub f64, pub &'static str, pub Anchor);

impl Type {
    pub fn width(self, text: &str) -> f64 {
        let weight = if self.1 == BOLD { 1.1 } else { 1.0 };
        self.0 * weight * text.chars().map(ems).sum::<f64>()
    }

    /// One line, which shrinks if it is wider than `room`.
    pub fn line(self, text: &str, (x, y): (f64, f64), room: f64) -> Result<String> {
        if text.is_empty() {
            return Ok(String::new());
        }
        let Self(font, style, anchor) = self;
        let fitting = font * (room / self.width(text)).min(1.0);
        if fitting < font {
            check_legible(fitting, text)?;
        }
        let text = escape(text);
        let anchor = ["", r#" text-anchor="middle""#, r#" text-anchor="end""#][anchor as usize];
        Ok(format!(
            "<text x=\"{x:.2}\" y=\"{y:.2}\" font-size=\"{fitting:.2}\"{style}{anchor}>{text}</text>\n"
        ))
    }

    /// Sentences that each start a line, in the largest type up to this that leaves nothing out.
    pub fn fit(mut self, sentences: &[String], width: f64, height: f64) -> Result<Paragraph> {
        loop {
            let lines = sentences.iter().flat_map(|it| it.lines());
            let paragraph = Paragraph {
                lines: lines.flat_map(|it| self.wrap(it, width)).collect(),
                kind: self,
                width,
            };
            if paragraph.lines.is_empty() || paragraph.height() <= height {
                return Ok(paragraph);
            }
            self.0 *= 0.95;
            check_legible(self.0, &sentences[0])?;
        }
    }

    /// Lines end at spaces, and anywhere in a run of letters that is longer than a line.
    pub fn wrap(self, sentence: &str, width: f64) -> Vec<String> {
        let mut lines = vec![String::new()];
        for word in sentence.split_inclusive(' ') {
            let is_long = self.width(word.trim_end()) > width;
            for piece in word.split_inclusive(|_| is_long) {
                let line = lines.last().expect("there is one");
                let is_full = self.width(line) + self.width(piece.trim_end()) > width;
                if is_full && !line.is_empty() && !piece.starts_with(CLOSING) {
                    lines.push(String::new());
                }
                *lines.last_mut().expect("there is one") += piece;
            }
        }
        Vec::from_iter(lines.iter().map(|line| line.trim_end().to_owned()))
    }
}

/// Refuses a text that would have to shrink until nobody can read it.
pub(super) fn check_legible(font: f64, text: &str) -> Result<()> {
    ensure!(
        font >= SMALLEST_FONT,
        "there is no room for the text \"{text:.30}…\"; give a larger --paper, fewer boards a page \
         or a shorter text"
    );
    Ok(())
}

/// No line starts with these.
const CLOSING: [char; 5] = [' ', '。', '、', '，', '）'];

/// About the width of a character in Helvetica, or in the fonts of other scripts.
fn ems(character: char) -> f64 {
    match character {
        'i' | 'j' | 'l' | 'f' | 't' | 'r' | ' ' | '.' | ',' | ':' | '(' | ')' | '\'' => 0.3,
        'm' | 'w' | 'M' | 'W' => 0.9,
        '\u{1100}'.. if !('\u{1e00}'..='\u{2013}').contains(&character) => 1.0,
        _ if character.is_uppercase() => 0.74,
        _ if character.is_ascii() => 0.56,
        _ => 0.62,
    }
}

pub(super) struct Paragraph {
    kind: Type,
    width: f64,
    lines: Vec<String>,
}

impl Paragraph {
    pub fn height(&self) -> f64 {
        LEADING * self.kind.0 * self.lines.len() as f64
    }

    pub fn draw(&self, x: f64, top: f64) -> Result<String> {
        let baselines = (1..).map(|nth| top + LEADING * self.kind.0 * f64::from(nth));
        let lines = baselines.zip(&self.lines);
        (lines.map(|(y, line)| self.kind.line(line, (x, y), self.width))).collect()
    }
}

/// With a capital first, for a heading.
pub(super) fn capitalized(text: &str) -> String {
    let mut rest = text.chars();
    let first = rest.next().into_iter().flat_map(char::to_uppercase);
    first.chain(rest).collect()
}

/// Text that stays text between tags. XML can't hold most control characters even when escaped.
pub(super) fn escape(text: &str) -> String {
    let is_forbidden = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    let text = text.replace(is_forbidden, " ").replace('&', "&amp;");
    text.replace('<', "&lt;").replace('>', "&gt;")
}
