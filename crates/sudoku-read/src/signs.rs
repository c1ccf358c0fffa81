//! The fields which show that a row's puzzle is more than its cells. They outrank all other roles,
//! so that no variant passes for a classic puzzle.

use sudoku_sizes::Fpuzzle;

use crate::error::{ReadError, damaged, fatal};
use crate::fpuzzles::{self, RULES_IN_WORDS, is_fpuzzle, states_further_rules};
use crate::grammar::alphabet::is_missing;
use crate::grammar::bare;
use crate::literal::Literal;
use crate::names;
use crate::row::{Form, Row};
use crate::text::{excerpt, lossy};

const RULES_IN_DRAWINGS: &str = "the puzzle has drawings, whose rules can't be read from them, and \
    no column \"fpuzzles\" beside them";

const STRAY_MARKS: &str =
    "these marks need a grid as f-puzzles writes it, with an object for each cell";

/// The empty fields of a wider row are probably cells.
const MOST_WATCHED: usize = 32;

/// The better ones come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    /// Each value is a whole puzzle, unless it is missing or a bare board.
    Puzzles,
    /// The `grid` of f-puzzles' JSON, whose other members are fields too.
    Grid,
    /// Links or empty fields so far, among which a whole puzzle may yet come.
    Links,
    /// Sudoku-Bench's drawings.
    Drawings,
    /// A list of f-puzzles' marks, beside a board in some other form.
    Marks,
    /// Prompts, of which some may state further rules.
    Prompts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Sign {
    kind: Kind,
    pub(crate) at: usize,
}

/// Whether a typed file's column has to be read to find the signs, however large it is.
pub(crate) fn may_be_sign(name: &str, all: &[String]) -> bool {
    let outer = outer(name);
    let has = |own| all.contains(&format!("{outer}{own}"));
    matches!(names::own(name), "fpuzzles" | "link" | "visual_elements")
        || (has("grid") && has("size"))
}

/// The `data.` of `data.grid`.
fn outer(name: &str) -> &str {
    name.strip_suffix(names::own(name)).unwrap_or_default()
}

impl Sign {
    /// Those that rows with these names may show, going by this one.
    pub(crate) fn all(row: &Row) -> Vec<Self> {
        let may_be_link = |text: &str| text.starts_with("http") || is_missing(text);
        let sign = |at: usize| {
            let name = row.names.plain.get(at).map_or("", String::as_str);
            let (field, grid) = (row.get(at), Self::new(Kind::Grid, at));
            let kind = match names::own(name) {
                _ if row.names.left_out(at).is_some() => return None,
                "fpuzzles" => Kind::Puzzles,
                _ if is_fpuzzle(field) => Kind::Puzzles,
                "grid" if grid.has_size(row) || fpuzzles::starts_like_grid(field) => Kind::Grid,
                "link" => Kind::Links,
                "visual_elements" => Kind::Drawings,
                own if row.form == Form::Object && Fpuzzle::names_a_rule(own) => Kind::Marks,
                // A typed file would have to unpack its prompts for this alone.
                _ if names::is_prompt(name) && row.form != Form::Cut => Kind::Prompts,
                _ if states_further_rules(field) => Kind::Prompts,
                _ if row.len() <= MOST_WATCHED && may_be_link(&row.text(at)) => Kind::Links,
                _ => return None,
            };
            Some(Self::new(kind, at))
        };
        let mut all = Vec::from_iter((0..row.len().max(row.names.plain.len())).filter_map(sign));
        // JSON is read faster than a link.
        all.sort_by_key(|it| (it.kind, !row.get(it.at).starts_with(b"{")));
        all
    }

    fn new(kind: Kind, at: usize) -> Self {
        Self { kind, at }
    }

    /// The field of the puzzles, if it holds a whole one in this row.
    #[inline]
    pub(crate) fn in_field(row: &Row, at: usize) -> Option<Self> {
        is_fpuzzle(row.get(at)).then_some(Self::new(Kind::Puzzles, at))
    }

    /// Whether it holds puzzles, and doesn't only betray them.
    pub(crate) fn holds_puzzles(self) -> bool {
        self.kind <= Kind::Links
    }

    /// Whether the field may show it. That is all that the fast path needs to know.
    pub(crate) fn may_show_in(self, field: &[u8]) -> bool {
        match self.kind {
            Kind::Puzzles => !is_missing(&lossy(field)),
            Kind::Grid => fpuzzles::starts_like_grid(field),
            Kind::Links => is_fpuzzle(field),
            Kind::Drawings => !is_missing(&lossy(field)) && field.trim_ascii() != b"[]",
            Kind::Marks => field.starts_with(b"[") && field.contains(&b'{'),
            Kind::Prompts => states_further_rules(field),
        }
    }

    pub(crate) fn shows_in(self, row: &Row) -> bool {
        let field = row.get(self.at);
        let is_grid = |grid| fpuzzles::is_grid(grid, self.has_size(row));
        (row.cells(self.at).is_none() && self.may_show_in(field))
            && match self.kind {
                Kind::Puzzles if field.starts_with(b"{") => true,
                Kind::Puzzles => is_fpuzzle(field) || bare::board(field, row.size).is_none(),
                Kind::Grid => Literal::whole(&lossy(field)).is_some_and(is_grid),
                _ => true,
            }
    }

    fn has_size(self, row: &Row) -> bool {
        let size = format!("{}size", outer(&row.names.plain[self.at]));
        row.names.position(&size).is_some()
    }

    /// The fields that [`Self::read`] looks at.
    pub(crate) fn fields(self, row: &Row) -> Vec<usize> {
        let names = &row.names.plain[..row.names.written.len()];
        let is_member = |&at: &usize| names[at].starts_with(outer(&names[self.at]));
        match self.kind == Kind::Grid && self.may_show_in(row.get(self.at)) {
            true => (0..names.len()).filter(is_member).collect(),
            false => vec![self.at],
        }
    }

    /// The puzzle of a row that shows it.
    pub(crate) fn read(self, row: &Row) -> Result<Fpuzzle, ReadError> {
        let name = row
            .names
            .written
            .get(self.at)
            .filter(|_| self.kind != Kind::Grid);
        let place = String::from_iter(name.map(|it| format!("column {}: ", excerpt(&lossy(it)))));
        let text = match self.kind {
            Kind::Drawings => return Err(damaged(row.line, place + RULES_IN_DRAWINGS)),
            Kind::Marks => return Err(damaged(row.line, place + STRAY_MARKS)),
            Kind::Prompts => return Err(damaged(row.line, place + RULES_IN_WORDS)),
            Kind::Grid => self.object(row).into(),
            Kind::Puzzles | Kind::Links => row.text(self.at),
        };
        let read = fpuzzles::parse(&text).map_err(|cause| {
            damaged(row.line, format!("{place}{cause}")).of_fpuzzle(fpuzzles::likely_size(&text))
        })?;
        fpuzzles::check_size(&read, row.size)
            .map_err(|cause| fatal(row.line, cause).of_fpuzzle(read.rules.size()))?;
        Ok(read)
    }

    /// The object whose members are the grid and the fields beside it.
    fn object(self, row: &Row) -> String {
        let levels = row.names.plain[self.at].matches('.').count();
        let member = |at: usize| {
            let (name, value) = (lossy(&row.names.written[at]), row.value(at));
            let (key, text) = (name.splitn(levels + 1, '.').last()?, value.text());
            let json = match (Literal::whole(&text), text.to_lowercase()) {
                // A table gives each cell the members of all, with nulls for those that it lacks.
                (Some(value), _) => value.to_json(row.form != Form::Cut),
                (_, word) if word == "true" || word == "false" => word,
                _ => serde_json::Value::from(&*text).to_string(),
            };
            Some(format!("{}:{json}", serde_json::Value::from(key.trim())))
        };
        let members = Vec::from_iter(self.fields(row).into_iter().filter_map(member));
        format!("{{{}}}", members.join(","))
    }
}
