//! The samples in an answer that is a list, as JSON, Python or NumPy writes one.

use sudoku_sizes::Size;

use crate::board::{Cells, are_cells};
use crate::grammar::answer::answer_to;
use crate::grammar::bare;
use crate::grammar::placements::Placements;
use crate::grammar::traces::tally_numbers;
use crate::literal::Literal;
use crate::one_hot::{LOGITS, OneHot};
use crate::text::lossy;
use crate::value::{FieldValue, cell_of_number};

/// Where a response has its choices, and a choice what was said.
const REPLY_KEYS: &str =
    "choices body message text generated_text content response completion output prediction answer";
/// The most samples in one list.
const MAX_SAMPLES: usize = 65_536;
/// No list of one sample's rows and cells is nested deeper.
const MAX_LEVELS: usize = 4;

impl FieldValue {
    /// The answers to `puzzle` in a list of samples, or `None` if this is one answer as it stands.
    ///
    /// The rows or cells of one board are no samples, and neither are the messages of one chat.
    pub fn samples(&self, puzzle: &[u8], size: Size) -> Result<Option<Vec<Self>>, String> {
        let is_one_array = |text: &str| {
            text.bytes().filter(u8::is_ascii_digit).count() < size.cells() * 3 / 2
                && (text.bytes()).all(|byte| byte.is_ascii_digit() || b"[], ".contains(&byte))
        };
        let whole = match self {
            Self::Text(text) => Literal::whole(text).filter(|value| match value.is_list() {
                true => !is_one_array(text),
                false => text.contains("choices") && value.member("choices body").is_some(),
            }),
            Self::Numbers(_) => None,
        };
        let (splitter, mut all) = (Splitter { puzzle, size }, Vec::new());
        let split = whole.map(|whole| splitter.split(whole, &mut all));
        Ok(split.transpose()?.map(|()| all))
    }
}

struct Splitter<'a> {
    puzzle: &'a [u8],
    size: Size,
}

impl Splitter<'_> {
    fn split(&self, value: Literal, all: &mut Vec<FieldValue>) -> Result<(), String> {
        let before = all.len();
        if before == MAX_SAMPLES {
            return Err(format!(
                "it has more than the limit of {MAX_SAMPLES} samples"
            ));
        } else if let Some(board) = self.one_hot(value)? {
            all.push(FieldValue::Numbers(board));
        } else if let Some(reply) = reply_of(value) {
            self.split(reply, all)?;
        } else if value.is_list() && self.are_samples(value) {
            // An id or a weight may be listed beside the answer.
            let is_number = |item: Literal| {
                item.0.len() < self.size.cells().min(20) && number(item).is_some_and(f64::is_finite)
            };
            let mut items = value.items().filter(|&item| !is_number(item));
            items.try_for_each(|item| self.split(item, all))?;
        }
        all.extend((all.len() == before).then(|| FieldValue::Text(value.text())));
        Ok(())
    }

    fn are_samples(&self, list: Literal) -> bool {
        let (count, all) = (list.items().count(), self.size.cells());
        let is_null = |item: Literal| item.0.len() < 5 && item.text().is_empty();
        let is_answer = || answer_to(self.puzzle, &lossy(list.0), self.size).is_some();
        // A board with many blanks has too few digits to show by their number.
        let is_board = |item: Literal| bare::board(item.text().as_bytes(), self.size).is_some();
        !list.items().any(is_message)
            && (count == 1
                || list.items().any(|item| self.marks(item, 0) >= all * 3 / 4)
                || list.items().any(|item| item.is_string() && is_board(item))
                || (count != all && list.items().all(is_null))
                || (list.items().any(|item| self.is_reply(item, 0)) && !is_answer())
                || (list.items().all(|it| it.is_string() || is_null(it)) && !self.are_pieces(list)))
    }

    /// Whether strings may be one board's rows, cells or placements, of which some may be amiss.
    fn are_pieces(&self, list: Literal) -> bool {
        let (size, count) = (self.size, list.items().count());
        let (side, all) = (size.side(), size.cells());
        let most_are = |limit: usize, is_piece: &dyn Fn(&str) -> bool| {
            let pieces = list.items().filter(|it| is_piece(it.text().trim())).count();
            2 * pieces > count && pieces <= limit
        };
        let is_row =
            |text: &str| tally_numbers(text.rsplit(':').next().unwrap_or(text), size).0 == side;
        let is_cell = |text: &str| count >= all * 3 / 4 && text.len() <= side.ilog10() as usize + 1;
        most_are(side + 1, &is_row)
            || most_are(all + side, &is_cell)
            || most_are(count, &|text| !Placements::new(text, size).list.is_empty())
            // Cut up in any other way, a board shows by its clues.
            || answer_to(self.puzzle, &lossy(list.0), size).is_some_and(|it| it.keeps(self.puzzle))
    }

    /// How many cells an item could give.
    fn marks(&self, item: Literal, level: usize) -> usize {
        let radix = (self.size.side() as u32 + 1).max(10);
        let digits = |it: Literal| {
            it.0.iter()
                .filter(|&&it| char::from(it).is_digit(radix))
                .count()
        };
        match (item.0, reply_of(item)) {
            ([b'[', ..], _) if level < MAX_LEVELS => {
                item.items().map(|it| self.marks(it, level + 1)).sum()
            }
            (_, Some(reply)) => digits(reply),
            ([b'{', ..], _) if !is_message(item) => 0,
            ([b'0'..=b'9' | b'-', ..], _) if item.0.contains(&b'.') => 1,
            _ => digits(item),
        }
    }

    /// Whether an item is something said, and no labelled row or single placement.
    fn is_reply(&self, item: Literal, level: usize) -> bool {
        let has_word = || (item.0.windows(2)).any(|it| it.iter().all(u8::is_ascii_alphabetic));
        let digits = item.0.iter().filter(|it| it.is_ascii_digit());
        let is_piece = item.0.len() < 4 * self.size.side() + 16 && digits.count() >= 3;
        match item.is_list() {
            true => level < MAX_LEVELS && item.items().any(|it| self.is_reply(it, level + 1)),
            false if item.is_string() => has_word() && !is_piece,
            false => is_message(item) || reply_of(item).is_some(),
        }
    }

    /// The clues show which way it is to be read.
    fn one_hot(&self, value: Literal) -> Result<Option<Cells>, String> {
        let firsts = std::iter::successors(Some(value), |list| list.items().next());
        let lists = firsts.take(MAX_LEVELS).take_while(|it| it.is_list());
        let sizes = Vec::from_iter(lists.map(|list| list.items().count()));
        let ways = OneHot::candidates(&sizes, self.size);
        let mut leaves = Vec::from_iter(ways.first().map(|_| value));
        for &size in &sizes {
            leaves = Vec::from_iter(leaves.iter().flat_map(|it| it.items().take(size + 1)));
        }
        let numbers: Option<Vec<_>> = leaves.into_iter().map(number).collect();
        let Some(numbers) = numbers.filter(|all| all.len() == sizes.iter().product::<usize>())
        else {
            return Ok(None);
        };
        if numbers.iter().any(|number| number.fract().abs() > 0.0) {
            return Err(LOGITS.to_owned());
        }
        let row = Vec::from_iter(numbers.into_iter().map(cell_of_number));
        let fit = |board: &Cells| {
            let kept = (board.iter().zip(self.puzzle)).filter(|it| it.0 == it.1 && *it.0 != 0);
            (are_cells(board, self.size), kept.count())
        };
        let best = ways.iter().rev().map(|way| way.cells(&row)).max_by_key(fit);
        Ok(best.filter(|_| row.iter().all(|&bit| bit <= 1)))
    }
}

fn number(value: Literal) -> Option<f64> {
    match value.0 {
        b"true" | b"True" => Some(1.0),
        b"false" | b"False" => Some(0.0),
        text => str::from_utf8(text).ok()?.parse().ok(),
    }
}

/// Whether an object is a message, or a part of one.
fn is_message(item: Literal) -> bool {
    item.member("role from speaker author type").is_some()
}

fn reply_of(item: Literal) -> Option<Literal> {
    item.member(REPLY_KEYS).filter(|_| !is_message(item))
}
