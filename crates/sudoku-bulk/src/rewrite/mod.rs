//! Writing a user's records again with columns added, as `augment` and `annotate` do.

mod json;
mod output_name;
mod pieces;
mod table;

pub(crate) use json::{make_one_line, members};
pub(crate) use output_name::OutputName;
pub(crate) use pieces::{Piece, Pieces};
pub(crate) use table::{TableStyle, board_name};
