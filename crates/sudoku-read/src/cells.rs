//! Cells, and a board written as one piece of text.

use sudoku_core::Puzzle;

use super::error::excerpt;

pub(super) const ONLY_NINE: &str = "only 9×9 boards are supported";
const READ_AS_TEXT: &str = "read the column as text";

/// Text with this many cells was meant as a board. A grid's rank has 22 digits.
pub(super) const MANY_CELLS: usize = 40;

/// What spreadsheets, data frames and our own commands write where they have no board.
const MISSING: &[&str] = &[
    "", "nan", "na", "n/a", "<na>", "null", "none", "inf", "multiple", "gave-up", "#n/a",
    "#value!", "#ref!", "#num!", "#div/0!", "#name?", "#null!",
];

/// What a field seems to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Look {
    /// A board with blanks.
    Puzzle,
    /// A board without blanks.
    Full,
    /// What is left of a board.
    Damaged,
    Other,
}

impl Look {
    pub(super) fn of_board(board: &Puzzle) -> Self {
        if board.digits().contains(&0) {
            Self::Puzzle
        } else {
            Self::Full
        }
    }

    pub(super) fn of_text(text: &[u8]) -> Self {
        if let Some(board) = board(text) {
            return Self::of_board(&board);
        }
        if text.len() < MANY_CELLS && !text.iter().any(|byte| matches!(byte, b'+' | b'.')) {
            return Self::Other;
        }
        let text = String::from_utf8_lossy(text);
        let text = text.trim();
        let is_hash = [40, 56, 64, 96, 128].contains(&text.len())
            && text.bytes().all(|byte| byte.is_ascii_hexdigit())
            && text.bytes().any(|byte| byte.is_ascii_alphabetic());
        let (cells, others) = tally(text);
        match (cells >= MANY_CELLS && cells >= others && !is_hash) || is_huge_float(text) {
            true => Self::Damaged,
            false => Self::Other,
        }
    }

    pub(super) fn is_board(self) -> bool {
        matches!(self, Self::Puzzle | Self::Full)
    }
}

/// A character's digit, or 0 for a blank mark.
pub(super) fn cell(character: char) -> Option<u8> {
    match character {
        '0'..='9' => Some(character as u8 - b'0'),
        '０'..='９' => Some((character as u32 - '０' as u32) as u8),
        '.' | '_' | '-' | '*' | 'x' | 'X' | '?' | '·' | '•' | '□' | '–' | '—' => Some(0),
        _ => None,
    }
}

/// Whether a character only sets cells apart or frames them.
pub(super) fn is_spacer(character: char) -> bool {
    character.is_whitespace()
        || matches!(
            character,
            '|' | '!' | '/' | ',' | ';' | ':' | '+' | '=' | '~' | '"' | '\''
        )
        || matches!(
            character,
            '[' | ']' | '(' | ')' | '─'..='╿' | '\u{feff}' | '\u{200b}'
        )
}

/// How many characters are cells, and how many are neither cells nor spacers.
pub(super) fn tally(text: &str) -> (usize, usize) {
    let marks = text.chars().filter(|&character| !is_spacer(character));
    marks.fold((0, 0), |(cells, others), character| match cell(character) {
        Some(_) => (cells + 1, others),
        None => (cells, others + 1),
    })
}

/// Whether this is a row or a board but for its blank mark, as in `53oo7oooo`.
pub(super) fn has_unknown_blank(text: &str) -> bool {
    let (cells, others) = tally(text);
    let mut strays = text
        .chars()
        .filter(|&mark| cell(mark).is_none() && !is_spacer(mark));
    let first = strays.next();
    matches!(cells + others, 9 | 81)
        && others >= 2
        && text.contains(|mark| matches!(mark, '1'..='9'))
        && strays.all(|mark| Some(mark) == first)
}

/// A field that holds one cell. It may be empty, or a float as pandas and numpy write them.
pub(super) fn lone_cell(field: &str) -> Option<u8> {
    let field = field.trim_matches(is_spacer);
    let mut characters = field.chars();
    match (characters.next(), characters.next()) {
        (None, _) => Some(0),
        (Some(character), None) => cell(character),
        (Some('0'..='9'), Some('.' | 'e' | 'E')) => {
            let number: f64 = field.parse().ok()?;
            (0..=9).find(|&digit| f64::from(digit) == number)
        }
        _ => None,
    }
}

/// Exactly `N` cells among any spacers.
pub(super) fn exactly<const N: usize>(text: &str) -> Option<[u8; N]> {
    let mut marks = text.chars().filter(|&character| !is_spacer(character));
    let mut cells = [0; N];
    for place in &mut cells {
        *place = cell(marks.next()?)?;
    }
    marks.next().is_none().then_some(cells)
}

/// Whether spacers cut the text into groups of one length. If they don't, a short board may have
/// been made up to its length by whatever follows it, such as a rating.
pub(super) fn is_evenly_grouped(text: &str) -> bool {
    let groups = text.split(is_spacer).filter(|group| !group.is_empty());
    let mut lengths = groups.map(|group| group.chars().count());
    let first = lengths.next();
    lengths.all(|length| Some(length) == first)
}

/// A board of digits and dots, as nearly every large file has it. The loop has no branches, so it
/// compiles to vector code. [`any_board`] is its plain twin.
#[inline(always)]
pub(super) fn compact_board(text: &[u8; 81]) -> Option<Puzzle> {
    // 79 digits and ".0" are a number.
    if text.ends_with(b".0") {
        return None;
    }
    let mut digits = [0; 81];
    for (digit, &byte) in digits.iter_mut().zip(text) {
        *digit = if byte == b'.' {
            0
        } else {
            byte.wrapping_sub(b'0')
        };
    }
    Puzzle::new(digits).ok()
}

pub(super) fn any_board(text: &str) -> Option<Puzzle> {
    let digits =
        exactly(text).filter(|_| is_evenly_grouped(text) && !is_huge_float(text.trim()))?;
    Puzzle::new(digits).ok()
}

pub(super) fn board(text: &[u8]) -> Option<Puzzle> {
    if text.len() < 81 {
        return None;
    }
    let compact = text.try_into().ok().and_then(compact_board);
    compact.or_else(|| any_board(&String::from_utf8_lossy(text)))
}

pub(super) fn is_missing(text: &str) -> bool {
    MISSING
        .iter()
        .any(|word| text.trim().eq_ignore_ascii_case(word))
}

/// `8.27652E+80`, `8,27652E+80` or `8276…3729.0`.
fn is_huge_float(text: &str) -> bool {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    match text.split_once(['e', 'E']) {
        Some((mantissa, exponent)) => {
            // Without a sign or a point it is as likely to be a short hash.
            text.contains(['+', '.'])
                && is_digits(&mantissa.replacen(['.', ','], "", 1))
                && exponent
                    .parse()
                    .is_ok_and(|power: usize| (MANY_CELLS..=81).contains(&power))
        }
        None => (text.strip_suffix(".0"))
            .is_some_and(|whole| whole.len() >= MANY_CELLS && is_digits(whole)),
    }
}

/// Names the first character that is neither a cell nor a spacer.
pub(super) fn stray_character(text: &str) -> Option<String> {
    let stray = text
        .chars()
        .find(|&mark| cell(mark).is_none() && !is_spacer(mark))?;
    Some(format!("{stray:?} is neither a digit nor a blank mark"))
}

/// Why [`board`] doesn't take this text.
pub(super) fn why_no_board(text: &str) -> String {
    let text = text.trim();
    let (cells, others) = tally(text);
    if text.is_empty() {
        "the board is missing".to_owned()
    } else if is_huge_float(text) {
        let number = excerpt(text);
        format!(
            "a spreadsheet or data frame turned the digits into a number, {number}; {READ_AS_TEXT}"
        )
    } else if (cells < others && !has_unknown_blank(text)) || is_missing(text) {
        format!("{} is not a board", excerpt(text))
    } else if [16, 36, 144, 256, 625].contains(&(cells + others)) {
        format!(
            "the board has {} cells, not 81; {ONLY_NINE}",
            cells + others
        )
    } else if let Some(stray) = stray_character(text) {
        stray
    } else if cells == 81 {
        "the 81 cells come in uneven groups, so some may belong to another field".to_owned()
    } else if has_lost_zeros(text) {
        format!(
            "the board has too few digits, {cells} of 81; a spreadsheet or data frame probably \
             took it for a number and dropped its leading zeros, so {READ_AS_TEXT}"
        )
    } else {
        format!(
            "the board has {}, not 81",
            sudoku_support::count::of(cells as u64, "cell")
        )
    }
}

fn has_lost_zeros(text: &str) -> bool {
    (MANY_CELLS..81).contains(&text.len())
        && text.bytes().all(|byte| byte.is_ascii_digit())
        && text.find('0').is_some_and(|first| first > 0)
}
