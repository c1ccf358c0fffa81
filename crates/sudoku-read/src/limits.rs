//! What keeps memory flat, whatever the input.

/// The most bytes in a line, a CSV record, a JSON string or a row of a typed file.
pub const MAX_LINE: usize = 1 << 20;
/// The deepest nesting of JSON arrays and objects.
pub const MAX_DEPTH: usize = 64;
