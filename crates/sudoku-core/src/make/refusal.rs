use core::fmt;

use super::goal::{HARDEST, HARDEST_CARVED, HARDEST_SINGLE, HARDEST_WITH_OTHER_CLUES, USUAL_CLUES};
use crate::Symmetry;
use crate::rating::{Rating, Technique};

/// Why a [`Request`](crate::Request) can't be met, and what can be had instead.
///
/// A later release may accept more requests, but never fewer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// A range starts after its end.
    EmptyRange,
    /// Fewer than 17 clues never have a unique solution.
    #[non_exhaustive]
    TooFewClues {
        /// The fewest clues within reach.
        fewest: u8,
    },
    /// A board has only 81 cells.
    TooManyClues,
    /// The symmetry's orbits add up to none of the clue counts.
    #[non_exhaustive]
    CluesBreakSymmetry {
        /// The symmetry asked for.
        symmetry: Symmetry,
        /// The nearest count below that it gives.
        below: u8,
        /// The nearest count above that it gives.
        above: u8,
    },
    /// Puzzles with so few clues take too long to find, if there are any.
    #[non_exhaustive]
    CluesOutOfReach {
        /// The count asked for.
        clues: u8,
        /// The symmetry asked for.
        symmetry: Symmetry,
        /// The fewest clues within reach.
        fewest: u8,
    },
    /// A row of [`Method::Shuffle`](crate::Method::Shuffle) has a single grid, which might have
    /// no such puzzle.
    #[non_exhaustive]
    NeedsFreshGrids {
        /// The fewest clues that every such grid gives, with the symmetry and at any rating.
        fewest: u8,
    },
    /// No technique has a rating in the range.
    #[non_exhaustive]
    NoSuchRating {
        /// The nearest rating below that one has.
        below: Option<Rating>,
        /// The nearest rating above that one has.
        above: Option<Rating>,
    },
    /// Ratings in the range are too rare among the puzzles asked for.
    #[non_exhaustive]
    RatingOutOfReach {
        /// The first clue count at which they are, or `None` for minimal puzzles.
        clues: Option<u8>,
        /// The first and last of the counts before that one, at which they are within reach.
        good_clues: Option<(u8, u8)>,
        /// The nearest rating below that is known to be within reach.
        below: Option<Rating>,
        /// The nearest rating above that is known to be within reach.
        above: Option<Rating>,
    },
    /// Too few of the puzzles asked for have this as their hardest technique.
    #[non_exhaustive]
    TechniqueOutOfReach {
        /// The technique asked for.
        technique: Technique,
        /// The first clue count at which they are too few, or `None` for minimal puzzles.
        clues: Option<u8>,
        /// The nearest easier technique that is known to be within reach.
        below: Option<Technique>,
        /// The nearest harder one.
        above: Option<Technique>,
    },
    /// Too few of the puzzles asked for need trial and error.
    #[non_exhaustive]
    TooShallow {
        /// The first clue count at which they are too few, or `None` for minimal puzzles.
        clues: Option<u8>,
    },
    /// Puzzles of depth 3 take too long to find.
    #[non_exhaustive]
    TooDeep,
    /// Depth 2 and ratings above 9.0 take the search for the hardest puzzles, which the rest of the
    /// request rules out.
    #[non_exhaustive]
    NeedsSearch,
    /// The search for the hardest puzzles seldom finds such ratings.
    #[non_exhaustive]
    SearchOutOfReach {
        /// The nearest rating that it does find.
        nearest: Rating,
    },
    /// A family can't have so many rows, or none.
    #[non_exhaustive]
    FamilySize,
    /// No puzzle that singles solve has such a rating or hardest technique.
    #[non_exhaustive]
    HarderThanSingles,
    /// Singles solve too few of the puzzles asked for.
    #[non_exhaustive]
    SinglesOutOfReach {
        /// The first clue count at which they do, or `None` for minimal puzzles.
        clues: Option<u8>,
    },
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::EmptyRange => f.write_str("a range must start with its lower end"),
            Self::TooFewClues { fewest } => write!(
                f,
                "no puzzle with fewer than 17 clues has a unique solution, as McGuire, Tugemann \
                 and Civario proved; the fewest that can be had are {fewest}"
            ),
            Self::TooManyClues => f.write_str("a board has 81 cells, so 81 clues are the most"),
            Self::CluesBreakSymmetry {
                symmetry,
                below,
                above,
            } => write!(
                f,
                "with {symmetry} symmetry, clues come in fours besides the centre; \
                 the nearest counts that can be had are {below} and {above}"
            ),
            Self::CluesOutOfReach {
                clues,
                symmetry,
                fewest,
            } => {
                write!(f, "{clues} clues are out of practical reach")?;
                if symmetry != Symmetry::None {
                    write!(f, " with {symmetry} symmetry")?;
                }
                write!(f, "; the fewest that can be had are {fewest}")
            }
            Self::NeedsFreshGrids { fewest } => write!(
                f,
                "the shuffle method gives each row a single grid, which may have no such puzzle; \
                 use the uniform method, or ask for {fewest} clues or more, \
                 and not for both a symmetry and a rating"
            ),
            Self::HarderThanSingles => write!(
                f,
                "depth 0 means that singles are enough, so it goes only with ratings up to \
                 {HARDEST_SINGLE}, which are easy or medium"
            ),
            Self::SinglesOutOfReach { clues } => {
                write_out_of_reach(f, "depth 0", clues)?;
                f.write_str("; it goes with more clues, and with easier ratings")
            }
            Self::TooShallow { clues } => {
                write_out_of_reach(f, "depth 1", clues)?;
                f.write_str("; it goes with fewer clues, and with ratings from 2.6")
            }
            Self::TooDeep => {
                f.write_str("that depth is out of practical reach; the most that can be had is 2")
            }
            Self::NeedsSearch => write!(
                f,
                "depth 2 and ratings above {HARDEST_CARVED} take {SEARCH}"
            ),
            Self::SearchOutOfReach { nearest } => {
                f.write_str("the search seldom finds such puzzles")?;
                write_nearest(f, "that can be had", Some(nearest), None)?;
                match nearest == HARDEST_WITH_OTHER_CLUES {
                    true => write!(f, ", or {HARDEST} with {USUAL_CLUES} clues"),
                    false => Ok(()),
                }
            }
            Self::FamilySize => f.write_str("a family has 1 to 100,000 rows"),
            Self::NoSuchRating { below, above } => {
                f.write_str("no puzzle has such a rating")?;
                write_nearest(f, "on the scale", below, above)
            }
            Self::TechniqueOutOfReach {
                technique,
                clues,
                below,
                above,
            } => {
                write_out_of_reach(
                    f,
                    format_args!("{technique} as the hardest technique"),
                    clues,
                )?;
                write_nearest(f, "that can be had", below, above)
            }
            Self::RatingOutOfReach {
                clues,
                good_clues,
                below,
                above,
            } => {
                write_out_of_reach(f, "that rating", clues)?;
                write_nearest(f, "that can be had", below, above)?;
                match (good_clues, below, above) {
                    (Some((first, last)), ..) if first == last => {
                        write!(f, "; or ask for {first} clues")
                    }
                    (Some((first, last)), ..) => write!(f, "; or ask for {first} to {last} clues"),
                    (None, Some(HARDEST_CARVED), None) => write!(f, "; higher ones take {SEARCH}"),
                    (None, None, Some(_)) => f.write_str("; more clues give easier puzzles"),
                    (None, Some(_), None) if clues > Some(MINIMAL_CLUES) => {
                        f.write_str("; fewer clues give harder puzzles")
                    }
                    (None, None, None) => f.write_str("; more clues leave a wider choice"),
                    _ => Ok(()),
                }
            }
        }
    }
}

const SEARCH: &str = "a search, which makes puzzles of 22 to 25 clues with the uniform method, \
                      and can't keep a symmetry, a hardest technique or a given grid";

/// Few minimal puzzles have more clues than this.
const MINIMAL_CLUES: u8 = 26;

fn write_out_of_reach(
    f: &mut fmt::Formatter<'_>,
    what: impl fmt::Display,
    clues: Option<u8>,
) -> fmt::Result {
    match clues {
        Some(clues) => write!(f, "{what} is out of practical reach with {clues} clues"),
        None => write!(f, "{what} is out of practical reach among minimal puzzles"),
    }
}

fn write_nearest<T: fmt::Display>(
    f: &mut fmt::Formatter<'_>,
    which: &str,
    below: Option<T>,
    above: Option<T>,
) -> fmt::Result {
    match (below, above) {
        (Some(below), Some(above)) => write!(f, "; the nearest {which} are {below} and {above}"),
        (Some(only), None) | (None, Some(only)) => write!(f, "; the nearest {which} is {only}"),
        (None, None) => Ok(()),
    }
}
