use std::ops::Range;
use std::sync::Arc;

use sudoku_core::{Augmentation, Method, Request, Symmetry};
use sudoku_sizes::{Confinement, Feature, RuleSet, Rules, Size, SplitBy};
use sudoku_support::count;
use sudoku_support::spelling::{option, option_with};

use crate::augment::Augment;
use crate::borders::{Borders, ROLES};
use crate::chat::Chat;
use crate::column::Column;
use crate::dataset::Dataset;
use crate::disguises::Disguises;
use crate::error::{Result, refuse};
use crate::exclusion::Exclusion;
use crate::kind::Kind;
use crate::made::Grouping;
use crate::source::{self, List, Order, Solutions};
use crate::split::Splits;

/// All that decides a dataset's rows. Each field is the `sudoku-bulk` option of that name.
///
/// It has no length: ask the [`Dataset`] for as many rows as you like.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recipe {
    /// Grids or puzzles.
    pub kind: Kind,
    /// The size of the boards.
    pub size: Size,
    /// The variants whose rules puzzles have besides the classic ones, with their `density`.
    pub rules: RuleSet,
    /// Different seeds give unrelated rows.
    pub seed: u64,
    /// How grids are drawn.
    pub method: Method,
    /// The clues, symmetry and rating of puzzles. Only 9×9 puzzles have ratings.
    pub request: Request,
    /// Named sets of rows that share no class of grids.
    pub splits: Splits,
    /// The splits' shares of the classes, if not those that their names give.
    pub borders: Borders,
    /// What splits and exclusion go by, for puzzles of 4×4 and 6×6.
    pub split_by: SplitBy,
    /// How many transforms follow each original row.
    pub augment: Augment,
    /// Classes that no row has. A row that would have one moves on to its next grid, and all other
    /// rows stay as they are.
    pub exclude: Exclusion,
    /// What the columns `prompt`, `completion` and `messages` say.
    pub chat: Chat,
    /// What [`Rows::columns`](crate::Rows::columns) holds.
    pub columns: Vec<Column>,
    pub(crate) solutions: Solutions,
    /// Whether someone's puzzles take the stream's place.
    pub(crate) is_given: bool,
    /// The rows that have been gathered for each split, where they have to be.
    pub(crate) lists: Vec<Arc<List>>,
}

impl Default for Recipe {
    /// Minimal puzzles of the seed 0.
    fn default() -> Self {
        Self::new(Kind::Puzzles, 0)
    }
}

impl Recipe {
    /// Uniform grids or minimal puzzles of 9×9, with the usual columns and no splits.
    pub fn new(kind: Kind, seed: u64) -> Self {
        Self {
            kind,
            size: Size::Nine,
            rules: RuleSet::default(),
            seed,
            method: Method::Uniform,
            request: Request::new(),
            splits: Splits::default(),
            borders: Borders::default(),
            split_by: SplitBy::Both,
            augment: Augment::default(),
            exclude: Exclusion::default(),
            chat: Chat::default(),
            columns: kind.usual_columns().to_vec(),
            solutions: Solutions::One,
            is_given: false,
            lists: Vec::new(),
        }
    }

    /// The rows of the split with this name, or with `None` those of a recipe without splits.
    /// A recipe that lists no splits opens `"train"`, `"val"` and `"test"` too.
    ///
    /// # Errors
    ///
    /// If the fields don't go together, or the request is out of reach. Ratings are settled by a
    /// trial run, which for rare ones takes a few seconds.
    pub fn open<'a>(&self, split: impl Into<Option<&'a str>>) -> Result<Dataset> {
        let name = split.into();
        let (order, size) = (self.order(name)?, self.size);
        let (grouping, disguises) = (order.grouping, Disguises::of(&order));
        let source = match (source::open(order), name) {
            (Err(cause), Some(name)) => refuse!("the split {name}: {cause}"),
            (source, _) => source?,
        };
        let supply = source.supply();
        if self.written().any(|column| column == Column::SEARCH_TRACE) && !supply.has_short_traces {
            refuse!(
                "search_trace can run to millions of moves for such {size} puzzles; ask for more clues"
            );
        }
        Ok(Dataset {
            source,
            supply,
            reading: Default::default(),
            grouping,
            disguises,
            chat: Arc::new(self.chat.clone().at(&self.rules())),
            columns: self.columns.clone(),
        })
    }

    /// Like [`open`](Self::open), but refuses unless `rows` original rows exist from `start` on.
    pub fn open_for(&self, split: Option<&str>, start: u64, rows: u64) -> Result<Dataset> {
        let dataset = self.open(split)?;
        let (available, is_all) = (dataset.supply.rows, dataset.supply.is_exhaustive);
        if start.checked_add(rows).is_some_and(|end| end <= available) {
            return Ok(dataset);
        }
        let (rules, size) = (self.rules(), self.size);
        let owner = match split {
            Some(name) if self.is_given => format!("the source's split {name}"),
            Some(name) => format!("the split {name}"),
            None if self.is_given => "the source".to_owned(),
            None if rules.offers(Feature::Shuffling) => format!("the {} method", self.method),
            None if is_all => size.to_string(),
            None => format!("this {rules} request"),
        };
        let mut supply = match self.kind {
            _ if self.is_given => count::of(available, "fitting puzzle"),
            _ if !is_all => count::of(available, "row"),
            Kind::Grids => count::of(available, "grid"),
            Kind::Puzzles => count::of(available, "such puzzle"),
        };
        if is_all && !self.exclude.0.is_empty() {
            supply += " after exclusion";
        }
        if rules.has_few_grids() && dataset.grouping.transforms > 0 {
            supply += " with room for their transforms";
        }
        let [rows, start] = [rows, start].map(count::grouped);
        let remedy = match split.is_some() && (rules.has_few_grids() || self.is_given) {
            true => "; other borders can give it more",
            false => "",
        };
        refuse!("{owner} has {supply}, too few for {rows} from row {start}{remedy}");
    }

    /// The numbers of `rows` original rows from `start` on, and of their transforms. It takes no
    /// time, and so checks neither the request nor how many rows there are.
    pub fn ids(&self, split: Option<&str>, start: u64, rows: u64) -> Result<Range<u64>> {
        let size = self.order(split)?.grouping.size();
        let end = start.checked_add(rows);
        let Some(end) = end.and_then(|end| end.checked_mul(size)) else {
            self.open_for(split, start, rows)?;
            refuse!("with their transforms, these are more rows than can be numbered")
        };
        Ok(start * size..end)
    }

    /// The rules of its boards.
    pub fn rules(&self) -> Rules {
        Rules::new(self.size).with(self.rules)
    }

    /// The rule whose [keys](SplitBy::key) decide the splits and exclusion of these rows.
    pub fn rule(&self) -> SplitBy {
        match self.kind {
            _ if !self.rules().has_few_grids() => SplitBy::Class,
            Kind::Grids => SplitBy::Solution,
            Kind::Puzzles => self.split_by,
        }
    }

    /// Whether some rows come from a search for the hardest or the sparsest puzzles.
    pub fn has_families(&self) -> bool {
        !self.is_given && self.rules().offers(Feature::Ratings) && self.request.needs_search()
    }

    /// Whether rows of any two seeds may well share solutions. Only 49,158 puzzles have 17 clues.
    pub fn has_few_solutions(&self) -> bool {
        self.rules().has_few_grids()
            || self.has_families() && self.request.fewest_clues() == Some(17)
    }

    /// Whether its boards have no solution, or several.
    pub(crate) fn is_spoiled(&self) -> bool {
        self.solutions != Solutions::One
    }

    pub(crate) fn order(&self, name: Option<&str>) -> Result<Order> {
        let (rules, listed) = (self.rules(), self.borders.names(&self.splits));
        let find = |name| self.borders.find(name, &self.splits, &rules);
        for augmented in self.augment.names() {
            find(augmented)?;
            let may_exist = |name| name == augmented || ROLES.contains(&augmented);
            if listed.is_empty() && !name.is_some_and(may_exist) {
                refuse!("there is no split {augmented:?} to augment");
            }
        }
        let (mut within, mut grouping) = (Confinement::default(), Grouping::default());
        if let Some(split) = name.map(find).transpose()? {
            within.keys = split.keys;
            (grouping.place, grouping.other_splits) = (split.place, split.others);
        } else if !listed.is_empty() {
            refuse!("choose one of the splits: {}", listed.join(", "));
        }
        self.check()?;
        grouping.transforms = self.augment.of(name);
        (within.split_by, within.copies) = (self.rule(), grouping.transforms);
        within.excluded = Arc::clone(&self.exclude.0);
        if self.is_spoiled() && within.split_by == SplitBy::Solution {
            // One board can come of several solutions, so only its class keeps it on one side.
            within.split_by = SplitBy::Both;
        }
        let list = self.lists.iter().find(|it| it.split.as_deref() == name);
        Ok(Order {
            rules,
            method: self.method,
            seed: self.seed,
            request: (self.kind == Kind::Puzzles).then(|| self.request.clone()),
            is_split: name.is_some(),
            within,
            grouping,
            solutions: self.solutions,
            is_given: self.is_given,
            list: list.cloned(),
            columns: self.written().collect(),
        })
    }

    /// The columns, and any that a completion's reasoning takes.
    fn written(&self) -> impl Iterator<Item = Column> {
        let reasoning = Column::reasoning(&self.chat);
        self.columns.iter().copied().chain(reasoning)
    }

    fn check(&self) -> Result<()> {
        let kind = self.kind.name();
        let is_foreign = |column: &&Column| !column.suits(self.kind);
        if let Some(column) = self.columns.iter().find(is_foreign) {
            refuse!("{kind} have no column {}", column.name());
        } else if self.kind == Kind::Grids && self.request != Request::new() {
            refuse!("grids have no clues, symmetry or rating to ask for");
        } else if self.augment.most() > Augmentation::LAST_COPY {
            let most = count::of(Augmentation::LAST_COPY.into(), "transform");
            refuse!("a row can have {most} at most");
        } else if self.augment.most() > 0 && self.method == Method::Shuffle {
            refuse!(
                "the shuffle method can't be augmented: its grids are already transforms of one \
                 grid, so more transforms could repeat them; ask for more rows, or use the uniform \
                 method"
            );
        }
        if self.has_families() && self.has_few_solutions() && !self.exclude.0.is_empty() {
            let [exclude, from] = ["exclude", "from"].map(option);
            refuse!(
                "puzzles of 17 clues are so few that {exclude} might leave the search none; take \
                 them from the public list, with {from}"
            );
        }
        let rules = self.rules();
        if self.method == Method::Shuffle {
            rules.require(Feature::Shuffling)?;
        }
        self.written().try_for_each(|each| each.check(&rules))?;
        let last_copy = sudoku_sizes::Augmentation::last_copy(self.size);
        if self.augment.most() > last_copy {
            refuse!("a {rules} row can have {last_copy} transforms at most");
        }
        self.check_rules()?;
        if self.is_given {
            self.check_given()?;
        }
        if self.is_spoiled() {
            self.check_spoiled()?;
        }
        self.chat.check()
    }

    fn check_rules(&self) -> Result<()> {
        let [rules, density, solutions] = ["rules", "density", "solutions"].map(option);
        if self.rules.is_classic() {
            return match self.rules.density() {
                Some(_) => refuse!("{density} is that of the marks, which need {rules}"),
                None => Ok(()),
            };
        }
        if self.kind == Kind::Grids {
            refuse!("grids have no rules to ask for");
        } else if self.is_given {
            refuse!("{rules} says how puzzles are made, and a source has its own");
        } else if self.is_spoiled() {
            refuse!("{solutions} is only for the classic rules");
        }
        Ok(())
    }

    fn check_given(&self) -> Result<()> {
        let (request, plain) = (&self.request, Request::new());
        let [method, per_family, clues, symmetry] =
            ["method", "per-family", "clues", "symmetry"].map(option);
        if self.method != Method::Uniform || request.family_rows() != plain.family_rows() {
            refuse!("{method} and {per_family} say how puzzles are made, and a source has its own");
        } else if !request.clue_ranges().is_empty() && request.clue_symmetry() != Symmetry::None {
            refuse!("{clues} adds to a source's puzzles at random, which keeps no {symmetry}");
        } else if self.columns.contains(&Column::FAMILY) {
            refuse!("a puzzle doesn't show which search made it, so it can't be given a family");
        } else if self.most_clues() > self.size.cells() {
            refuse!(
                "a {} board has only {} cells for clues",
                self.size,
                self.size.cells()
            );
        } else if request.rating_ranges().len() + request.hardest_techniques().len() > 0 {
            self.rules().require(Feature::Ratings)?;
        }
        Ok(())
    }

    fn check_spoiled(&self) -> Result<()> {
        let asked = option_with("solutions", self.solutions.name());
        let most = self.solutions.most_clues(&self.rules());
        let only_clues = Request::new().clues_in_turn(self.request.clue_ranges().to_vec());
        if let Some(name) = self
            .written()
            .find(|it| it.needs_solution())
            .map(Column::name)
        {
            refuse!("boards of {asked} have no single solution, which the column {name} needs");
        } else if self.request != only_clues {
            refuse!("boards of {asked} have no rating, technique, depth or symmetry to ask for");
        } else if self.has_families() {
            refuse!("boards of {asked} have at least 19 clues");
        } else if self.most_clues() > most {
            refuse!(
                "a {} board of {asked} can have {most} clues at most",
                self.size
            );
        }
        Ok(())
    }

    fn most_clues(&self) -> usize {
        let ends = self.request.clue_ranges().iter().map(|range| *range.end());
        ends.max().unwrap_or(0).into()
    }
}
