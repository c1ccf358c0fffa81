//! An entry in a table of options, and what entries are written with.

use std::fmt::Display;

use crate::kind::Kind;

/// What an option is about, in the order of the help.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Section {
    /// Which boards, and how many.
    Boards,
    /// The columns of a row.
    Columns,
    /// The form of files, which Python doesn't write.
    Files,
    /// The kind of puzzle, which grids don't have.
    Puzzles,
    /// Puzzles that aren't simply carved, which only datasets have.
    Sources,
    /// Splits, exclusion and transforms.
    Splits,
    /// Parts of a large dataset.
    Parts,
    /// The columns `prompt`, `completion` and `messages`, which grids don't have.
    Prompts,
}

/// How an option takes its values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Takes {
    /// None: it is a switch.
    Nothing,
    /// One.
    One,
    /// One, which may start with a hyphen.
    Text,
    /// Items with commas between, to which a repeat adds more.
    List,
    /// A file each time that it is given.
    Files,
}

/// A value that an option takes, and any help on it.
pub type Choice = (&'static str, Option<String>);

/// An option that sets a part of `T`.
pub struct Opt<T> {
    /// Where the help lists it.
    pub section: Section,
    /// Its flag, without the hyphens in front.
    pub name: &'static str,
    /// Its short flag, which is then also its keyword.
    pub short: Option<char>,
    /// What stands for its value in the help. Python takes a list where this has `,…`, a range
    /// where it has `..`, a mapping for `=` and a pair for `/`.
    pub value: &'static str,
    /// What it does.
    pub help: &'static str,
    /// How it takes its values.
    pub takes: Takes,
    /// All its values, or none if they aren't a fixed few.
    pub choices: fn() -> Vec<Choice>,
    /// The options that it can't be used with.
    pub conflicts: &'static [&'static str],
    /// Whether the help lists it before the rest of its section.
    pub leads: bool,
    /// Whether it is stored even at its default. Stored lists are compared, so no new option is.
    pub is_always_stored: bool,
    /// Sets it from a text, or says why it can't.
    pub read: fn(&str, &mut T) -> Result<(), String>,
    /// Its values, each in one spelling.
    pub show: fn(&T) -> Vec<String>,
}

impl<T> Opt<T> {
    /// An option that takes one value.
    pub const fn new(
        section: Section,
        [name, value, help]: [&'static str; 3],
        read: fn(&str, &mut T) -> Result<(), String>,
        show: fn(&T) -> Vec<String>,
    ) -> Self {
        Self {
            section,
            name,
            short: None,
            value,
            help,
            takes: Takes::One,
            choices: Vec::new,
            conflicts: &[],
            leads: false,
            is_always_stored: false,
            read,
            show,
        }
    }

    /// Whether such rows have this option.
    pub fn suits(&self, kind: Kind) -> bool {
        kind == Kind::Puzzles
            || !matches!(
                self.section,
                Section::Puzzles | Section::Sources | Section::Prompts
            )
    }

    /// What messages and Python call it.
    pub fn shortest_name(&self) -> String {
        self.short.map_or(self.name.to_owned(), String::from)
    }
}

/// Sets a field, for [`Opt::read`].
pub fn set<T>(field: &mut T, value: Result<T, impl Display>) -> Result<(), String> {
    *field = value.map_err(|cause| cause.to_string())?;
    Ok(())
}

/// The values as texts, for [`Opt::show`].
pub fn texts(values: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    Vec::from_iter(values.into_iter().map(|value| value.to_string()))
}

/// The names of `all`, for [`Opt::choices`].
pub fn names<T: Copy>(all: &[T], name: fn(T) -> &'static str) -> Vec<Choice> {
    Vec::from_iter(all.iter().map(|&each| (name(each), None)))
}

/// The one of `all` that has this name, in either case.
pub fn pick<T: Copy>(text: &str, all: &[T], name: fn(T) -> &'static str) -> Result<T, String> {
    let mut all = all.iter().copied();
    let names = Vec::from_iter(all.clone().map(name)).join(", ");
    let found = all.find(|&each| name(each).eq_ignore_ascii_case(text));
    found.ok_or(format!("expected one of {names}"))
}
