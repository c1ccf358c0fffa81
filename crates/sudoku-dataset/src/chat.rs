//! The texts of a conversation about a puzzle. `docs/teaching.md` defines them.

use sudoku_sizes::{Board, BoardRef, Rules};

use crate::drawing::Drawing;
use crate::error::{Result, refuse};

/// It ends in a line break, which tokenisers don't merge with the start of the completion.
const TEMPLATE: &str = "Solve this Sudoku. Fill each blank ({blank}) with a digit from 1 to 9, so \
    that every row, every column and every 3x3 box holds each digit once. Keep the given digits.\
    \n\n{board}\n\nEnd your reply with the completed board, written in the same way, inside \
    <answer></answer> tags.\n";
/// What follows the board of a variant, before its rules. The reader knows its first sentence.
const FURTHER_RULES: &str =
    "\n\nFurther rules apply. Cells are named by row and column, from r1c1 at the top left.\n";
const BOARD: &str = "{board}";
const MAX_TEMPLATE: usize = 16 << 10;
const MAX_TAG: usize = 64;

/// What the columns `prompt`, `completion` and `messages` say.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Chat {
    /// The prompt, in which `{board}` stands for the puzzle with any further rules, and `{blank}` for its blank mark. The
    /// default gives the rules at the recipe's size, and asks for the answer inside `<answer>`
    /// tags.
    pub template: String,
    /// How both boards are written.
    pub drawing: Drawing,
    /// The mark for a blank, unless the drawing has its own.
    pub blank: char,
    /// What the completion says before the answer.
    pub reasoning: Option<Reasoning>,
    /// The name of the tags around that reasoning, such as `think`.
    pub reasoning_tag: Option<String>,
    /// The message that opens a conversation.
    pub system: Option<String>,
}

/// The column that gives a completion's reasoning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reasoning {
    /// `steps`: the explained logical steps.
    Steps,
    /// `trace`: the placements alone, each with its technique.
    Trace,
    /// `search_trace`: placements, guesses and backtracks.
    SearchTrace,
}

impl Reasoning {
    /// Every kind.
    pub const ALL: &[Self] = &[Self::Steps, Self::Trace, Self::SearchTrace];

    /// The column's name.
    pub fn name(self) -> &'static str {
        ["steps", "trace", "search_trace"][self as usize]
    }
}

impl Default for Chat {
    fn default() -> Self {
        Self {
            template: TEMPLATE.to_owned(),
            drawing: Drawing::default(),
            blank: '.',
            reasoning: None,
            reasoning_tag: None,
            system: None,
        }
    }
}

impl Chat {
    /// The same chat about boards of these rules, which a default template then states.
    pub(crate) fn at(mut self, rules: &Rules) -> Self {
        let size = rules.size();
        if self.template == TEMPLATE {
            let (side, rows, columns) = (size.side(), size.box_rows(), size.box_columns());
            let digits = match side > 9 && self.drawing != Drawing::Json {
                true => format!("1 to 9 and A to {}", Board::symbol(side as u8, 0) as char),
                false => format!("1 to {side}"),
            };
            let boxes = match rows == columns {
                _ if rules.has_regions() => "region".to_owned(),
                true => format!("{rows}x{columns} box"),
                false => format!("box of {rows} rows and {columns} columns"),
            };
            self.template = (TEMPLATE.replace("1 to 9", &digits)).replace("3x3 box", &boxes);
        }
        self
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.template.len() > MAX_TEMPLATE {
            refuse!("a template can have {} KiB at most", MAX_TEMPLATE >> 10);
        } else if self.template.contains('\0') || self.blank == '\0' {
            refuse!("a template is text, which has no NUL character");
        } else if self.template.matches(BOARD).count() != 1 {
            refuse!("a template needs {BOARD} once, where the puzzle goes");
        }
        match self.system.as_deref() {
            Some(text) if text.len() > MAX_TEMPLATE => {
                refuse!(
                    "a system message can have {} KiB at most",
                    MAX_TEMPLATE >> 10
                )
            }
            Some(text) if text.contains('\0') => {
                refuse!("a system message is text, which has no NUL character")
            }
            _ => {}
        }
        let is_mark = |mark: char| mark.is_ascii_alphanumeric() || "_-:".contains(mark);
        match self.reasoning_tag.as_deref() {
            Some(tag) if !(1..=MAX_TAG).contains(&tag.len()) || !tag.chars().all(is_mark) => {
                refuse!("a tag's name is one short word without brackets, such as think")
            }
            Some(tag) if tag.eq_ignore_ascii_case("answer") => {
                refuse!("the answer has the answer tags, so the reasoning needs others")
            }
            _ => Ok(()),
        }
    }

    /// Who speaks in a conversation, in order.
    pub(crate) fn roles(&self, is_answered: bool) -> &'static [&'static str] {
        let first = usize::from(self.system.is_none());
        &["system", "user", "assistant"][first..2 + usize::from(is_answered)]
    }

    pub(crate) fn push_prompt(&self, puzzle: BoardRef<'_>, text: &mut String) {
        let blank = match self.drawing {
            Drawing::Json => "0".to_owned(),
            _ => self.blank.to_string(),
        };
        let mut board = self.draw(puzzle).replace('.', &blank);
        if !puzzle.rules().is_classic() {
            board.extend([FURTHER_RULES, &puzzle.rules().words()]);
        }
        let template = self.template.replace("{blank}", &blank);
        *text += &template.replace(BOARD, &board);
    }

    /// Adds the answer to any reasoning that `text` holds.
    pub(crate) fn push_answer(&self, solution: BoardRef<'_>, text: &mut String) {
        if let Some(tag) = self.reasoning.and(self.reasoning_tag.as_ref()) {
            *text = format!("<{tag}>\n{text}\n</{tag}>");
        }
        let board = self.draw(solution);
        let before = if text.is_empty() { "" } else { "\n\n" };
        let inside = if board.contains('\n') { "\n" } else { "" };
        text.extend([before, "<answer>", inside, &board, inside, "</answer>"]);
    }

    fn draw(&self, board: BoardRef<'_>) -> String {
        let (size, mut drawn) = (board.rules().size(), Vec::new());
        (self.drawing.for_rules(board.rules())).write(size, board.cells(), &mut drawn);
        let drawn = String::from_utf8_lossy(&drawn);
        Vec::from_iter(drawn.lines().map(str::trim_end)).join("\n")
    }
}
