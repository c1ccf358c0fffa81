//! A dataset's rows, as the lines that the program writes.

use std::ops::Range;
use std::rc::Rc;

use anyhow::{Result, bail, ensure};
use serde::Deserialize;
use serde_json::{Value, json};
use sudoku_dataset::lines::{Lines, Table};
use sudoku_dataset::options::{Arguments, Opt, Options, Section, TABLE, Takes};
use sudoku_dataset::{Dataset, Kind};
use sudoku_support::spelling::option;

use crate::recent::Recent;

/// As many rows as take a few megabytes at most.
const LARGEST_CHUNK: u64 = 4096;

thread_local!(static OPENED: Recent<Wanted, Rc<Opened>> = const { Recent::new() });

/// The name of a kind of rows, and keywords with their values.
#[derive(Deserialize, PartialEq)]
pub struct Wanted(String, Vec<(String, String)>);

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Header,
    Csv,
    Jsonl,
}

struct Opened {
    options: Options,
    dataset: Dataset,
    ids: Range<u64>,
}

impl Opened {
    fn get(wanted: Wanted) -> Result<Rc<Self>> {
        OPENED.with(|all| all.get(wanted, |wanted| Self::new(wanted).map(Rc::new)))
    }

    fn new(Wanted(kind, given): &Wanted) -> Result<Self> {
        let (kind, mut arguments) = (Kind::named(kind)?, Arguments::default());
        for (name, value) in given {
            let Some(opt) = offered(kind).find(|opt| keyword(opt) == *name) else {
                let all = Vec::from_iter(offered(kind).map(keyword)).join(", ");
                bail!("{} have no option {name:?}; there are {all}", kind.name());
            };
            arguments = arguments.with(opt.name, value);
        }
        let mut options = Options::read(kind, arguments)?;
        let [n, shard, only] = ["n", "shard", "only"].map(option);
        let has_splits = !options.recipe.splits.is_empty();
        let has_length = options.rows.is_some() || has_splits;
        ensure!(has_length || options.shard.is_none(), "{shard} needs {n}");
        ensure!(
            !has_splits || options.only.is_some(),
            "choose one of the splits with {only}"
        );
        options.gather(1, |_| Ok(()))?;
        let selection = options.selections()?.remove(0);
        let (dataset, mut ids) = (options.open(&selection)?, selection.ids);
        if !has_length {
            ids.end = dataset.capacity();
        }
        Ok(Self {
            dataset,
            options,
            ids,
        })
    }
}

/// All but the options about files.
fn offered(kind: Kind) -> impl Iterator<Item = &'static Opt<Options>> {
    let is_about_files = |opt: &Opt<_>| {
        opt.section == Section::Files || opt.takes == Takes::Files || opt.name == "column"
    };
    (TABLE.iter()).filter(move |opt| opt.suits(kind) && !is_about_files(opt))
}

fn keyword(opt: &Opt<Options>) -> String {
    opt.shortest_name().replace('-', "_")
}

pub fn options(kind: &str) -> Result<Value> {
    let describe = |opt: &Opt<Options>| {
        let choices = Vec::from_iter((opt.choices)().into_iter().map(|choice| choice.0));
        let about = json!({ "help": opt.help, "choices": choices });
        (keyword(opt), about)
    };
    Ok(offered(Kind::named(kind)?).map(describe).collect())
}

pub fn open(wanted: Wanted) -> Result<Value> {
    let opened = Opened::get(wanted)?;
    let recipe = &opened.options.recipe;
    Ok(json!({
        "seed": recipe.seed.to_string(),
        "length": (opened.ids.end - opened.ids.start).to_string(),
        "columns": Vec::from_iter(recipe.columns.iter().map(|column| column.name())),
        "chunkRows": opened.dataset.job_rows().min(LARGEST_CHUNK),
    }))
}

/// Those of a chunk of rows, from the index `first`.
pub fn lines(wanted: Wanted, format: Format, first: u64, rows: u64) -> Result<Vec<u8>> {
    let opened = Opened::get(wanted)?;
    let table = Table::of(&opened.options, true);
    let lines = match format {
        Format::Header => return Ok(Lines::csv(table).header().into()),
        Format::Csv => Lines::csv(table),
        Format::Jsonl => Lines::json(table),
    };
    let start = opened.ids.start + first;
    let (made, mut text) = (opened.dataset.rows(start..start + rows)?, Vec::new());
    lines.push(&made.columns(), made.ids().len(), &mut text);
    Ok(text)
}
