//! The options about rows. To add one, add its entry.

use std::fmt::Display;

use sudoku_core::rating::{Technique, Tier};
use sudoku_core::{Method, Request, Symmetry};
use sudoku_sizes::{RuleSet, SplitBy};
use sudoku_support::count;
use sudoku_support::spelling::option;

use super::arguments::Arguments;
use super::layout::Layout;
use super::opt::Section::{Boards, Columns, Files, Parts, Prompts, Puzzles, Sources, Splits};
use super::opt::{Opt, Takes, names, pick, set, texts};
use super::ranges::{clues_at, parse_rating_list, range_text, tier_text};
use super::settled::Options;
use crate::chat::Reasoning;
use crate::column::Column;
use crate::drawing::Drawing;
use crate::error::{Result, refuse};
use crate::kind::Kind;
use crate::source::Solutions;

const BLANKS: &[&str] = &[".", "0", "_", "*", "-", "x"];

/// `--size`, which commands that read boards have too.
#[rustfmt::skip]
pub const SIZE: Opt<Options> = Opt::new(Boards,
    ["size", "N", "Size of the boards: 4 for 4×4, or 6, 9, 12 or 16; 3x2 and 4x3 have tall boxes. Digits above 9 are A to G [default: 9]"],
    |text, to| set(&mut to.recipe.size, text.parse()),
    |of| vec![of.recipe.size.name()]);

/// `--seed`, which commands that change boards have too.
#[rustfmt::skip]
pub const SEED: Opt<Options> = Opt::new(Boards,
    ["seed", "SEED", "The same seed always gives the same output [default: drawn, and reported on standard error]"],
    |text, to| { to.has_seed = true; set(&mut to.recipe.seed, parse_seed(text)) },
    |of| texts([of.recipe.seed]));

/// The options about rows, in the order in which they are read and stored, which can never change.
#[rustfmt::skip]
pub static TABLE: &[Opt<Options>] = &[
    SIZE,
    Opt { short: Some('n'), leads: true, ..Opt::new(Boards,
        ["rows", "N", "Number of rows, such as 250, 500k, 10M, 2G or 1_000_000"],
        |text, to| set(&mut to.rows, count::parse(text).map(Some)),
        |of| texts(of.rows)) },
    Opt::new(Splits,
        ["split", "NAME=N,…", "In place of -n, several splits such as train=900k,val=50k,test=50k, written to the folder of -o"],
        |text, to| set(&mut to.recipe.splits, text.parse()),
        |of| texts([&of.recipe.splits])),
    Opt::new(Splits,
        ["borders", "NAME=SHARE,…", "Each split's share of the classes, such as train=80,test=20 [default: 90 for train, 8 for val and 2 for test; at 4×4 and 6×6, 50, 25 and 25]"],
        |text, to| set(&mut to.recipe.borders, text.parse()),
        |of| texts([&of.recipe.borders])),
    Opt { choices: || names(SplitBy::ALL, SplitBy::name), ..Opt::new(Splits,
        ["split-by", "RULE", "For 4×4 and 6×6 puzzles, what splits and --exclude keep on one side: each class of puzzles, each solution, or both [default: both]"],
        |text, to| set(&mut to.recipe.split_by, pick(text, SplitBy::ALL, SplitBy::name)),
        |Options { recipe, .. }| {
            let has_a_choice = recipe.kind == Kind::Puzzles && recipe.rules().has_few_grids();
            texts((has_a_choice && recipe.split_by != SplitBy::Both).then(|| recipe.split_by.name()))
        }) },
    Opt { leads: true, ..Opt::new(Splits,
        ["only", "NAME", "Write one split, such as train, val or test, to a file or standard output. Splits share no class, which is a grid with all its transforms, whatever their seeds and sizes"],
        |text, to| set(&mut to.only, text.parse().map(Some)),
        |of| texts(&of.only)) },
    Opt { leads: true, is_always_stored: true, ..SEED },
    Opt { choices: || names(Method::ALL, Method::name), is_always_stored: true, ..Opt::new(Boards,
        ["method", "METHOD", "`uniform` draws from all grids; `shuffle` gives only transforms of one grid [default: uniform]"],
        |text, to| set(&mut to.recipe.method, pick(text, Method::ALL, Method::name)),
        |of| texts([of.recipe.method])) },
    Opt::new(Parts,
        ["start", "ROW", "Number of the first row [default: 0]"],
        |text, to| set(&mut to.start, count::parse(text)),
        |of| texts([of.start])),
    Opt::new(Parts,
        ["shard", "K/N", "Make only the Kth of N shards, which are ranges of the rows; K counts from 1"],
        |text, to| set(&mut to.shard, text.parse().map(Some)),
        |of| texts(of.shard)),
    Opt::new(Splits,
        ["augment", "K|NAME=K,…", "Follow each row with K distinct transforms of it, which -n and --start don't count; or only the rows of some splits, as in train=9 [default: 0]"],
        |text, to| set(&mut to.recipe.augment, text.parse()),
        |of| texts([&of.recipe.augment])),
    Opt { takes: Takes::Files, ..Opt::new(Splits,
        ["exclude", "FILE", "Make no row that shares a class with a board of this file or dataset; may repeat"],
        |text, to| { to.exclude.push(text.into()); Ok(()) },
        |of| texts(of.exclude.iter().map(|path| path.display()))) },
    Opt { takes: Takes::Files, ..Opt::new(Sources,
        ["from", "FILE", "Take the puzzles of this file or dataset, in their order, and without -n all of them; may repeat. --clues then adds clues, and the other options above filter"],
        |text, to| { to.from.push(text.into()); to.recipe.is_given = true; Ok(()) },
        |of| texts(of.from.iter().map(|path| path.display()))) },
    Opt::new(Sources,
        ["column", "NAME", "Column or JSON key that holds the puzzles of --from: a name, or a number from 1"],
        |text, to| set(&mut to.column, text.parse().map(Some)),
        |of| texts(&of.column)),
    Opt::new(Sources,
        ["solutions", "0|1|2..", "Make boards with no solution, or with 2.. for several, in which no clues clash [default: 1]"],
        |text, to| set(&mut to.recipe.solutions, pick(text, Solutions::ALL, Solutions::name)),
        |of| texts([of.recipe.solutions.name()])),
    Opt { takes: Takes::List, choices: || RuleSet::names().map(|name| (name, None)).collect(), ..Opt::new(Puzzles,
        ["rules", "NAME,…", "Variants whose rules each puzzle has besides the classic ones, such as killer or thermo,arrow,antiknight"],
        |text, to| set(&mut to.recipe.rules, text.parse()),
        |of| texts([of.recipe.rules])) },
    Opt::new(Puzzles,
        ["density", "PERCENT", "Share of the cells that the marks of --rules cover, as far as they fit [default: all for killer, and otherwise about half]"],
        |text, to| {
            let percent = text.trim_end_matches('%').parse().or(Err("expected a whole percentage from 1 to 100"))?;
            to.recipe.rules = to.recipe.rules.with_density(Some(percent));
            Ok(())
        },
        |of| texts(of.recipe.rules.density())),
    Opt { takes: Takes::List, ..Opt::new(Puzzles,
        ["clues", "N|A..B,…", "Exact number of clues; or a range such as 22..35 or a list such as 25,30,35, whose counts rows take in turn [default: minimal puzzles, which can spare no clue]"],
        |text, to| ask(each(text, |item| clues_at(to.recipe.size, item)), Request::clues_in_turn, to),
        |of| list(of.recipe.request.clue_ranges(), range_text)) },
    Opt { takes: Takes::List, conflicts: &["rating"], choices: || Tier::ALL.map(|tier| (tier.name(), Some(tier_text(tier)))).into(), ..Opt::new(Puzzles,
        ["difficulty", "TIER,…", "A tier, which is a named range of ratings; or a list such as easy,hard, which rows take in turn"],
        |text, to| ask(each(text, |item| pick(item, &Tier::ALL, Tier::name).map(Tier::ratings)), Request::ratings_in_turn, to),
        // It is stored as its ratings.
        |_| Vec::new()) },
    Opt { choices: || names(Symmetry::ALL, Symmetry::name), ..Opt::new(Puzzles,
        ["symmetry", "SYMMETRY", "Symmetry of the pattern of clues [default: none]"],
        |text, to| ask(pick(text, Symmetry::ALL, Symmetry::name), Request::symmetry, to),
        |of| texts([of.recipe.request.clue_symmetry()])) },
    Opt::new(Puzzles,
        ["rating", "R|A..B,…", "Rating on Sudoku Explainer's scale: 4.2, a range such as 7.0..8.5, 8.0.. or ..2.5, or a list of those, which rows take in turn"],
        |text, to| ask(parse_rating_list(text), Request::ratings_in_turn, to),
        |of| list(of.recipe.request.rating_ranges(), range_text)),
    Opt { takes: Takes::List, conflicts: &["rating", "difficulty"], choices: || names(Technique::ALL, Technique::name), ..Opt::new(Puzzles,
        ["technique", "NAME,…", "The hardest technique that a puzzle needs, such as x-wing or naked-pair, or a list of those"],
        |text, to| ask(each(text, |item| pick(item, Technique::ALL, Technique::name)), Request::techniques_in_turn, to),
        |of| list(of.recipe.request.hardest_techniques(), Technique::to_string)) },
    Opt::new(Puzzles,
        ["depth", "N", "Depth of trial and error: 0 if singles must be enough, 1 if they must not be, 2 for the hardest puzzles [default: any]"],
        |text, to| ask(text.parse().or(Err("expected 0, 1 or 2")), Request::depth, to),
        |of| texts(of.recipe.request.wanted_depth())),
    Opt::new(Puzzles,
        ["per-family", "N", "Rows in a family, which is the relatives that one search gives for --depth 2, a rating above 9.0, or 17 or 18 clues. With 1, rows are independent and far slower [default: 100]"],
        // The library refuses a count that is too large.
        |text, to| ask(count::parse(text).map(|rows| rows.try_into().unwrap_or(u32::MAX)), Request::per_family, to),
        |of| texts([Some(of.recipe.request.clone()).filter(|_| of.recipe.has_families()).unwrap_or_default().family_rows()])),
    Opt { choices: || names(Drawing::ALL, Drawing::name), ..Opt::new(Prompts,
        ["drawing", "DRAWING", "How boards are written [default: rows]"],
        |text, to| set(&mut to.recipe.chat.drawing, pick(text, Drawing::ALL, Drawing::name)),
        |of| texts([of.recipe.chat.drawing.name()])) },
    Opt { takes: Takes::Text, ..Opt::new(Prompts,
        ["template", "TEXT", "Your own prompt, with {board} where the puzzle goes and {blank} for its blank mark"],
        |text, to| set(&mut to.recipe.chat.template, text.parse()),
        |of| texts([&of.recipe.chat.template])) },
    Opt { choices: || names(Reasoning::ALL, Reasoning::name), ..Opt::new(Prompts,
        ["reasoning", "COLUMN", "The column that comes before the answer"],
        |text, to| set(&mut to.recipe.chat.reasoning, pick(text, Reasoning::ALL, Reasoning::name).map(Some)),
        |of| texts(of.recipe.chat.reasoning.map(Reasoning::name))) },
    Opt::new(Prompts,
        ["reasoning-tag", "NAME", "Put the reasoning inside tags, such as <think></think> for think"],
        |text, to| set(&mut to.recipe.chat.reasoning_tag, text.parse().map(Some)),
        |of| texts(&of.recipe.chat.reasoning_tag)),
    Opt { takes: Takes::Text, ..Opt::new(Prompts,
        ["system", "TEXT", "A system message to open each conversation"],
        |text, to| set(&mut to.recipe.chat.system, text.parse().map(Some)),
        |of| texts(&of.recipe.chat.system)) },
    Opt { choices: || Layout::ALL.map(|layout| (layout.name(), Some(layout.about().to_owned()))).into(), ..Opt::new(Files,
        ["layout", "LAYOUT", "Write the columns and files that a well-known loader expects"],
        |text, to| {
            let layout = pick(text, &Layout::ALL, Layout::name)?;
            (to.layout, to.recipe.chat.blank) = (Some(layout), layout.blanks()[0]);
            Ok(())
        },
        |of| texts(of.layout.map(Layout::name))) },
    Opt { is_always_stored: true, ..Opt::new(Columns,
        ["columns", "NAME,…", "Columns to write, separated by commas; they are listed below"],
        |text, to| set(&mut to.columns, text.parse().map(Some)),
        |of| texts((!of.layout.is_some_and(Layout::fixes_columns)).then(|| Column::names(&of.recipe.columns)))) },
    Opt { choices: || names(BLANKS, |mark| mark), ..Opt::new(Puzzles,
        ["blank", "CHAR", "Character for a blank in text [default: .]"],
        |text, to| set(&mut to.recipe.chat.blank, pick(text, BLANKS, |mark| mark)?.parse()),
        |of| texts(Some(of.recipe.chat.blank).filter(|&mark| mark != of.layout.map_or('.', |layout| layout.blanks()[0])))) },
];

impl Options {
    /// What the arguments ask for. The files of `exclude` and `from` are still to be read.
    pub fn read(kind: Kind, mut given: Arguments) -> Result<Self> {
        let mut options = Self::take(kind, &mut given)?;
        if let Some((name, _)) = given.0.first() {
            refuse!("{} have no option {}", kind.name(), option(name));
        }
        options.recipe.columns = options.choose_columns()?;
        options.check().map(|()| options)
    }

    /// What they say about rows, which may not go together today. No columns are chosen yet.
    pub fn take(kind: Kind, given: &mut Arguments) -> Result<Self> {
        let mut options = given.take(TABLE, kind)?;
        options.recipe.kind = kind;
        Ok(options)
    }
}

/// Reads a seed, which may have `_` between its digits.
pub fn parse_seed(text: &str) -> Result<u64, String> {
    let seed = text.replace('_', "").parse();
    seed.map_err(|_| format!("expected a whole number from 0 to {}", u64::MAX))
}

fn ask<T>(
    value: Result<T, impl Display>,
    method: fn(Request, T) -> Request,
    to: &mut Options,
) -> Result<(), String> {
    let asked = value.map(|value| method(to.recipe.request.clone(), value));
    set(&mut to.recipe.request, asked)
}

fn each<T>(list: &str, read: impl Fn(&str) -> Result<T, String>) -> Result<Vec<T>, String> {
    list.split(',').map(read).collect()
}

fn list<T>(items: &[T], text: fn(&T) -> String) -> Vec<String> {
    vec![Vec::from_iter(items.iter().map(text)).join(",")]
}
