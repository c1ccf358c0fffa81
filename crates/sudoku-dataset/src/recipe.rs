use std::ops::Range;
use std::sync::Arc;

use sudoku_core::{Augmentation, Method, PuzzleStream, Request, Stream};
use sudoku_sizes::{Size, SplitBy};
use sudoku_support::count;

use crate::augment::Augment;
use crate::boards::Grouping;
use crate::borders::{Borders, ROLES, Split};
use crate::chat::Chat;
use crate::classic::Classic;
use crate::column::Column;
use crate::dataset::{Dataset, Source};
use crate::error::{Result, refuse};
use crate::exclusion::Exclusion;
use crate::kind::Kind;
use crate::other_sizes;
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
    /// What the columns `prompt` and `completion` say.
    pub chat: Chat,
    /// What [`Rows::columns`](crate::Rows::columns) holds.
    pub columns: Vec<Column>,
}

impl Recipe {
    /// Uniform grids or minimal puzzles of 9×9, with the usual columns and no splits.
    pub fn new(kind: Kind, seed: u64) -> Self {
        Self {
            kind,
            size: Size::Nine,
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
        let found = self.find(split.into())?;
        let split = found.as_ref();
        let (source, originals) = match self.size {
            Size::Nine => self.open_classic(split)?,
            _ => {
                let stream = match (
                    sudoku_sizes::Stream::new(&self.request_in(split)?, self.seed),
                    split,
                ) {
                    (Err(cause), Some(split)) => refuse!("the split {}: {cause}", split.name),
                    (stream, _) => stream?,
                };
                let rows = stream.rows();
                (Source::Other(stream), rows)
            }
        };
        let grouping = self.grouping(split);
        Ok(Dataset {
            size: self.size,
            source,
            grouping,
            chat: Arc::new(self.chat.clone().at(self.size)),
            columns: self.columns.clone(),
            capacity: originals.saturating_mul(grouping.size()),
        })
    }

    /// The rule whose [keys](SplitBy::key) decide the splits and exclusion of these rows.
    #[doc(hidden)]
    pub fn rule(&self) -> SplitBy {
        match self.kind {
            _ if !self.size.is_small() => SplitBy::Class,
            Kind::Grids => SplitBy::Solution,
            Kind::Puzzles => self.split_by,
        }
    }

    /// Whether some rows come from the search for the hardest puzzles.
    #[doc(hidden)]
    pub fn has_families(&self) -> bool {
        self.size == Size::Nine && self.request.needs_search()
    }

    /// Like [`open`](Self::open), but refuses unless `rows` original rows exist from `start` on.
    #[doc(hidden)]
    pub fn open_for(&self, split: Option<&str>, start: u64, rows: u64) -> Result<Dataset> {
        let dataset = self.open(split)?;
        if self.size != Size::Nine {
            let available = dataset.capacity / dataset.grouping.size();
            self.check_supply(self.find(split)?.as_ref(), available, start, rows)?;
        }
        Ok(dataset)
    }

    /// The numbers of `rows` original rows from `start` on, and of their transforms. It takes no
    /// time, and so checks neither the request nor how many rows other sizes than 9×9 have.
    #[doc(hidden)]
    pub fn ids(&self, split: Option<&str>, start: u64, rows: u64) -> Result<Range<u64>> {
        let found = self.find(split)?;
        let split = found.as_ref();
        match self.size {
            Size::Nine => self.check_supply(split, self.grids(split)?.1, start, rows)?,
            _ => _ = self.request_in(split)?,
        }
        let size = self.grouping(split).size();
        match start
            .checked_add(rows)
            .and_then(|end| end.checked_mul(size))
        {
            Some(end) => Ok(start * size..end),
            None if size == 1 => refuse!("these are more rows than can be numbered"),
            None => refuse!("with their transforms, these are more rows than can be numbered"),
        }
    }

    /// The request of a recipe without splits, for sizes other than 9×9.
    #[doc(hidden)]
    pub fn sized_request(&self) -> Result<sudoku_sizes::Request> {
        self.request_in(None)
    }

    /// What the rows of a split are made from. Rows of one number from equal streams have the same
    /// grid, unless a request or an exclusion moves one of them on.
    #[doc(hidden)]
    pub fn stream(&self, split: Option<&str>) -> Result<(Size, Stream)> {
        Ok((self.size, self.grids(self.find(split)?.as_ref())?.0))
    }

    fn find(&self, name: Option<&str>) -> Result<Option<Split>> {
        let find = |name| self.borders.find(name, &self.splits, self.size);
        let lists_none = self.splits.is_empty() && self.borders.are_fixed();
        for augmented in self.augment.names() {
            find(Some(augmented))?;
            if lists_none
                && name.is_none_or(|name| name != augmented && !ROLES.contains(&augmented))
            {
                refuse!("there is no split {augmented:?} to augment");
            }
        }
        find(name)
    }

    fn open_classic(&self, split: Option<&Split>) -> Result<(Source, u64)> {
        let (grids, originals) = self.grids(split)?;
        if self.method == Method::Shuffle && !self.exclude.admits(&grids.get(0)?) {
            refuse!("all grids of the shuffle method are of one class, which is excluded");
        }
        let puzzles = (self.kind == Kind::Puzzles).then(|| PuzzleStream::new(grids, &self.request));
        let source = Classic {
            grids,
            puzzles: puzzles.transpose()?,
            families: Default::default(),
            symmetry: self.request.clue_symmetry(),
            exclude: self.exclude.clone(),
            draws: split.map_or(0, Split::draws),
        };
        Ok((Source::Classic(source), originals))
    }

    fn request_in(&self, split: Option<&Split>) -> Result<sudoku_sizes::Request> {
        self.check()?;
        let mut request = other_sizes::request(self.size, self.kind, self.method, &self.request)?;
        request.split_by = self.rule();
        request.keys = split.map_or(request.keys, |split| split.keys.clone());
        request.excluded = Arc::clone(&self.exclude.0);
        request.copies = self.grouping(split).transforms;
        other_sizes::check_traces(&request, &self.columns, &self.chat)?;
        Ok(request)
    }

    fn check_supply(
        &self,
        split: Option<&Split>,
        available: u64,
        start: u64,
        rows: u64,
    ) -> Result<()> {
        if start.checked_add(rows).is_some_and(|end| end <= available) {
            return Ok(());
        }
        // Other streams offer only some of the boards that exist.
        let is_all = self.size == Size::Four || (self.size, self.kind) == (Size::Six, Kind::Grids);
        let owner = match (split, self.size) {
            (Some(split), _) => format!("the split {}", split.name),
            (None, Size::Nine) => format!("the {} method", self.method),
            (None, size) if is_all => size.to_string(),
            (None, size) => format!("this {size} request"),
        };
        let mut supply = match self.kind {
            _ if !is_all => count::of(available, "row"),
            Kind::Grids => count::of(available, "grid"),
            Kind::Puzzles => count::of(available, "such puzzle"),
        };
        if is_all && !self.exclude.is_empty() {
            supply += " after exclusion";
        }
        if self.size.is_small() && self.grouping(split).transforms > 0 {
            supply += " with room for their transforms";
        }
        let [rows, start] = [rows, start].map(count::grouped);
        let remedy = match split.is_some() && self.size.is_small() {
            true => "; other borders can give it more",
            false => "",
        };
        refuse!("{owner} has {supply}, too few for {rows} from row {start}{remedy}");
    }

    /// The grids that a split draws from, and how many original rows they give.
    fn grids(&self, split: Option<&Split>) -> Result<(Stream, u64)> {
        self.check()?;
        let whole = Stream::new(self.method, self.seed);
        let grids = split.map_or(Ok(whole), |split| whole.within(split.keys.clone()))?;
        Ok(match self.kind == Kind::Grids && self.exclude.is_empty() {
            true => (grids, grids.rows()),
            false => (grids, grids.rows().min(Stream::FILTERED_ROWS)),
        })
    }

    fn grouping(&self, split: Option<&Split>) -> Grouping {
        Grouping {
            transforms: self.augment.of(split.map(|split| split.name.as_str())),
            place: split.map_or(0, |split| split.place),
            other_splits: split.map_or(0, |split| split.among - 1),
        }
    }

    fn check(&self) -> Result<()> {
        let (kind, offered) = (self.kind.name(), self.kind.columns());
        let is_foreign = |column: &&Column| !offered.contains(column) && **column != Column::SOURCE;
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
        let reasoning = Column::reasoning(&self.chat);
        (self.columns.iter().chain(&reasoning)).try_for_each(|each| each.check_size(self.size))?;
        self.chat.check()
    }
}
