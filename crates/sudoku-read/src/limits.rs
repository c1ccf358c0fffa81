//! What keeps memory flat, whatever the input.

/// The most bytes in a row of any file, which may hold a model's long reasoning. This crate's
/// tests reach a lower limit sooner.
pub const MAX_LINE: usize = if cfg!(test) { 4 << 20 } else { 64 << 20 };
/// The most in a line of boards that is neither JSON nor under a header.
pub(crate) const MAX_BARE_LINE: usize = 1 << 20;
/// The most characters of packed data in a link. What they unpack to can grow with their square,
/// here to some 12 million.
pub(crate) const MAX_LINK: usize = 10_000;
/// The most bytes of one puzzle in f-puzzles' JSON, which is parsed into a tree.
pub(crate) const MAX_FPUZZLE: usize = 1 << 20;
/// The deepest nesting of JSON arrays and objects.
pub const MAX_DEPTH: usize = 64;
/// The most bytes that are held because no row is whole before their end: an array in Fortran
/// order, or a JSON object of columns.
pub(crate) const MAX_HELD: usize = 1 << 30;
/// The largest Parquet page, unpacked.
#[cfg(feature = "parquet")]
pub(crate) const MAX_PAGE: u64 = 128 << 20;
