use std::ops::Range;
use std::sync::Arc;

use sudoku_core::{Augmentation, Method, PuzzleStream, Request, Stream};
use sudoku_support::count;

use crate::augment::Augment;
use crate::boards::Grouping;
use crate::chat::Chat;
use crate::column::Column;
use crate::dataset::Dataset;
use crate::error::{Result, refuse};
use crate::exclusion::Exclusion;
use crate::kind::Kind;
use crate::split::{Split, Splits};

/// All that decides a dataset's rows. Each field is the `sudoku-bulk` option of that name.
///
/// It has no length: ask the [`Dataset`] for as many rows as you like.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recipe {
    /// Grids or puzzles.
    pub kind: Kind,
    /// Different seeds give unrelated rows.
    pub seed: u64,
    /// How grids are drawn.
    pub method: Method,
    /// The clues, symmetry and rating of puzzles.
    pub request: Request,
    /// Named sets of rows that share no class of grids.
    pub splits: Splits,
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
    /// Uniform grids or minimal puzzles, with the usual columns and no splits.
    pub fn new(kind: Kind, seed: u64) -> Self {
        Self {
            kind,
            seed,
            method: Method::Uniform,
            request: Request::new(),
            splits: Splits::default(),
            augment: Augment::default(),
            exclude: Exclusion::default(),
            chat: Chat::default(),
            columns: kind.usual_columns().to_vec(),
        }
    }

    /// The rows of the split with this name, or with `None` those of a recipe without splits.
    ///
    /// # Errors
    ///
    /// If the fields don't go together, or the request is out of reach. Ratings are settled by a
    /// trial run, which for rare ones takes a few seconds.
    pub fn open<'a>(&self, split: impl Into<Option<&'a str>>) -> Result<Dataset> {
        let split = self.splits.find(split.into())?;
        let (grids, originals) = self.grids(split)?;
        if self.method == Method::Shuffle && !self.exclude.admits(&grids.get(0)?) {
            refuse!("all grids of the shuffle method are of one class, which is excluded");
        }
        let puzzles = (self.kind == Kind::Puzzles).then(|| PuzzleStream::new(grids, &self.request));
        let grouping = self.grouping(split);
        Ok(Dataset {
            grids,
            puzzles: puzzles.transpose()?,
            symmetry: self.request.clue_symmetry(),
            grouping,
            exclude: self.exclude.clone(),
            chat: Arc::new(self.chat.clone()),
            columns: self.columns.clone(),
            capacity: originals.saturating_mul(grouping.size()),
            draws: split.map_or(0, Split::draws),
        })
    }

    /// The numbers of `rows` original rows from `start` on, and of their transforms. It makes
    /// every check of [`open`](Self::open) but that of the request, and so takes no time.
    #[doc(hidden)]
    pub fn ids(&self, split: Option<&str>, start: u64, rows: u64) -> Result<Range<u64>> {
        let split = self.splits.find(split)?;
        let (available, size) = (self.grids(split)?.1, self.grouping(split).size());
        let Some(end) = start.checked_add(rows).filter(|&end| end <= available) else {
            let owner = match split {
                Some(split) => format!("the split {}", split.name),
                None => format!("the {} method", self.method),
            };
            let [rows, start] = [rows, start].map(count::grouped);
            let available = count::of(available, "row");
            refuse!("{owner} has {available}, too few for {rows} from row {start}");
        };
        match end.checked_mul(size) {
            Some(end) => Ok(start * size..end),
            None => refuse!("with their transforms, these are more rows than can be numbered"),
        }
    }

    /// What the rows of a split are made from. Rows of one number from equal streams have the same
    /// grid, unless a request or an exclusion moves one of them on.
    #[doc(hidden)]
    pub fn stream(&self, split: Option<&str>) -> Result<Stream> {
        Ok(self.grids(self.splits.find(split)?)?.0)
    }

    /// The grids that a split draws from, and how many original rows they give.
    fn grids(&self, split: Option<&Split>) -> Result<(Stream, u64)> {
        self.check()?;
        let whole = Stream::new(self.method, self.seed);
        let grids = split.map_or(Ok(whole), |split| whole.within(split.hashes.clone()))?;
        Ok(match self.kind == Kind::Grids && self.exclude.is_empty() {
            true => (grids, grids.rows()),
            false => (grids, grids.rows().min(Stream::FILTERED_ROWS)),
        })
    }

    fn grouping(&self, split: Option<&Split>) -> Grouping {
        Grouping {
            transforms: self.augment.of(split.map(|split| split.name.as_str())),
            place: split.map_or(0, |split| split.place),
            other_splits: self.splits.iter().skip(1).count() as u64,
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
        for name in self.augment.names() {
            self.splits.find(Some(name))?;
        }
        self.chat.check()
    }
}
