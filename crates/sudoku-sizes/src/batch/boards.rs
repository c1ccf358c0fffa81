use alloc::vec::Vec;

use sudoku_core::{Grid, Puzzle};

use super::board_ref::{BoardRef, Held};
use crate::{Board, Rules, Size};

/// Boards of one size, each with its rules. A board is its cells in reading order, with 0 for a blank.
///
/// ```
/// use sudoku_sizes::{Boards, Engine, Size};
///
/// let mut puzzles = Boards::new(Size::Four);
/// puzzles.push(&[1, 0, 0, 0, 0, 0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 4]);
/// let mut engine = Engine::default();
/// let solution = engine.solve(&puzzles).get(0).map(|grid| grid.to_string());
/// assert_eq!(solution.as_deref(), Ok("1243342143122134"));
/// ```
#[derive(Clone, Debug)]
pub struct Boards {
    rules: Rules,
    /// Each board's, unless all are classic. The store is then flat.
    own: Vec<Rules>,
    pub(super) store: Store,
}

#[derive(Clone, Debug)]
pub(super) enum Store {
    Grids(Vec<Grid>),
    Puzzles(Vec<Puzzle>),
    Flat(Vec<u8>),
}

impl Boards {
    /// No boards yet. Of the rules, only the size counts.
    pub fn new(rules: impl Into<Rules>) -> Self {
        Self::with_capacity(rules, 0)
    }

    /// Likewise, with room for this many.
    pub fn with_capacity(rules: impl Into<Rules>, boards: usize) -> Self {
        let rules = Rules::new(rules.into().size());
        let store = match rules.size() {
            Size::Nine => Store::Puzzles(Vec::with_capacity(boards)),
            size => Store::Flat(Vec::with_capacity(boards * size.cells())),
        };
        Self::of(rules, store)
    }

    fn of(rules: Rules, store: Store) -> Self {
        let own = Vec::new();
        Self { rules, own, store }
    }

    /// The boards' size, and whether all are classic. Judge one by [its own](BoardRef::rules).
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// How many there are.
    #[inline]
    pub fn len(&self) -> usize {
        match &self.store {
            Store::Grids(grids) => grids.len(),
            Store::Puzzles(puzzles) => puzzles.len(),
            Store::Flat(cells) => cells.len() / self.rules.size().cells(),
        }
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Removes all, and keeps their memory.
    pub fn clear(&mut self) {
        if !self.rules.is_classic() {
            *self = Self::new(self.rules.size());
        }
        match &mut self.store {
            Store::Grids(_) => self.store = Store::Puzzles(Vec::new()),
            Store::Puzzles(puzzles) => puzzles.clear(),
            Store::Flat(cells) => cells.clear(),
        }
    }

    /// Adds a board with its own rules. It panics unless it has the batch's size.
    #[inline]
    pub fn push_board(&mut self, board: BoardRef<'_>) {
        if !board.rules.is_classic() {
            self.push_rules(board.rules);
        }
        self.push(board.cells());
    }

    #[cold]
    fn push_rules(&mut self, rules: &Rules) {
        if self.rules.is_classic() {
            self.store = Store::Flat(self.iter().flatten().copied().collect());
            self.rules = Rules::various(self.rules.size());
        }
        self.own.resize(self.len(), self.rules.size().into());
        self.own.push(rules.clone());
    }

    /// Adds a board with the classic rules. It panics unless the cells [fit](Rules::fit).
    #[inline(always)]
    pub fn push(&mut self, cells: &[u8]) {
        const UNFIT: &str = "the cells are no board of this size";
        if let Store::Grids(grids) = &self.store {
            self.store = Store::Puzzles(grids.iter().map(|&grid| grid.into()).collect());
        }
        match &mut self.store {
            Store::Flat(all) => {
                assert!(self.rules.fit(cells), "{UNFIT}");
                all.extend_from_slice(cells);
                if !self.rules.is_classic() {
                    self.own
                        .resize(all.len() / cells.len(), self.rules.size().into());
                }
            }
            Store::Puzzles(puzzles) => {
                puzzles.push(Puzzle::new(cells.try_into().expect(UNFIT)).expect(UNFIT));
            }
            Store::Grids(_) => {}
        }
    }

    /// The cells of the board at this index. It panics past the last.
    #[inline]
    pub fn get(&self, index: usize) -> &[u8] {
        self.board(index).cells()
    }

    /// The board at this index. It panics past the last.
    #[inline]
    pub fn board(&self, index: usize) -> BoardRef<'_> {
        let held = match &self.store {
            Store::Grids(grids) => Held::Grid(&grids[index]),
            Store::Puzzles(puzzles) => Held::Puzzle(&puzzles[index]),
            Store::Flat(cells) => {
                let length = self.rules.size().cells();
                Held::Flat(&cells[index * length..][..length])
            }
        };
        let rules = self.own.get(index).unwrap_or(&self.rules);
        BoardRef { rules, held }
    }

    /// The boards in order.
    pub fn boards(&self) -> impl ExactSizeIterator<Item = BoardRef<'_>> + Clone {
        (0..self.len()).map(|index| self.board(index))
    }

    /// Their cells.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[u8]> + Clone {
        self.boards().map(BoardRef::cells)
    }

    /// Like a loop over [`iter`](Self::iter), but an inlined `take` is compiled for 81 cells too.
    #[inline(always)]
    pub fn for_each<'a>(&'a self, mut take: impl FnMut(&'a [u8])) {
        match &self.store {
            Store::Grids(grids) => grids.iter().for_each(|grid| take(grid.digits())),
            Store::Puzzles(puzzles) => puzzles.iter().for_each(|puzzle| take(puzzle.digits())),
            Store::Flat(cells) => cells.chunks_exact(self.rules.size().cells()).for_each(take),
        }
    }

    /// Like [`for_each`](Self::for_each), with the character for a blank. Boards that are known to
    /// have none get `0`, which costs nothing to write.
    #[inline(always)]
    pub fn for_each_with<'a>(&'a self, blank: u8, mut take: impl FnMut(&'a [u8], u8)) {
        match &self.store {
            Store::Grids(grids) => grids.iter().for_each(|grid| take(grid.digits(), b'0')),
            _ => self.for_each(
                #[inline(always)]
                |board| take(board, blank),
            ),
        }
    }

    /// Takes out the grids of a batch that was made from them, so that their memory can be reused.
    pub fn take_grids(&mut self) -> Vec<Grid> {
        match &mut self.store {
            Store::Grids(grids) => core::mem::take(grids),
            _ => Vec::new(),
        }
    }
}

impl Default for Boards {
    fn default() -> Self {
        Self::new(Rules::default())
    }
}

impl From<Board> for Boards {
    fn from(board: Board) -> Self {
        let mut boards = Self::new(board.size());
        boards.push(board.cells());
        boards
    }
}

impl From<BoardRef<'_>> for Boards {
    fn from(board: BoardRef<'_>) -> Self {
        let mut boards = Self::new(board.rules.size());
        boards.push_board(board);
        boards
    }
}

impl From<Vec<Grid>> for Boards {
    fn from(grids: Vec<Grid>) -> Self {
        Self::of(Rules::default(), Store::Grids(grids))
    }
}

impl From<Vec<Puzzle>> for Boards {
    fn from(puzzles: Vec<Puzzle>) -> Self {
        Self::of(Rules::default(), Store::Puzzles(puzzles))
    }
}

/// Adds boards of other batches, which must have the same size.
impl<'a> Extend<BoardRef<'a>> for Boards {
    fn extend<All: IntoIterator<Item = BoardRef<'a>>>(&mut self, boards: All) {
        for board in boards {
            self.push_board(board);
        }
    }
}

impl PartialEq for Boards {
    fn eq(&self, other: &Self) -> bool {
        self.boards().eq(other.boards())
    }
}

impl Eq for Boards {}
