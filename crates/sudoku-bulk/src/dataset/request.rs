//! Arguments, checked against each other and put in normal form.

use std::ops::Range;

use anyhow::{Context, Result, ensure};
use sudoku_core::{Method, Stream};
use sudoku_support::count;

use super::columns::{self, Column, Menu};
use super::split::Split;
use super::style::Layout;
use super::{DatasetArgs, Style};
use crate::format::{Encoder, Format, Hrm, Table};
use crate::manifest::Recipe;

/// What a command adds to the shared options.
#[derive(Clone, Debug)]
pub struct Product {
    /// The command's name.
    pub command: &'static str,
    /// Its columns.
    pub menu: &'static Menu,
    /// Its own options that affect the rows, each in one spelling, such as `("--clues", "22..35")`.
    /// Manifests and `--resume` compare them, so one at its default is left out: an option added
    /// later then leaves old manifests true.
    pub options: Vec<(&'static str, String)>,
    /// How it presents puzzles.
    pub style: Style,
    /// How many rows it has, if the method has as many.
    pub most_rows: u64,
}

/// The rows of one source: a split, or the whole dataset.
pub(super) struct Set<'a> {
    pub(super) split: Option<&'a Split>,
    pub(super) ids: Range<u64>,
}

pub(super) struct Request<'a> {
    pub(super) args: &'a DatasetArgs,
    product: Product,
    pub(super) format: Format,
    /// The columns by the menu's names, whatever a layout calls them.
    wanted: Vec<&'static str>,
    pub(super) encoder: Box<dyn Encoder>,
    pub(super) row_bytes: u64,
    pub(super) sets: Vec<Set<'a>>,
}

impl<'a> Request<'a> {
    pub(super) fn new(args: &'a DatasetArgs, product: Product) -> Result<Self> {
        let sets = sets(args, product.most_rows)?;
        let format = Format::choose(args.format, args.output.as_deref())?;
        let mut columns = choose_columns(args, &product, format)?;
        let wanted = columns.iter().map(|column| column.name).collect();
        let headings = product.style.layout.map_or(&[][..], Layout::headings);
        for (column, heading) in columns.iter_mut().zip(headings) {
            column.name = heading;
        }
        let table = Table {
            columns,
            blank: product.style.blank()?,
            header: !args.no_header,
        };
        let row_bytes = table.row_bytes();
        let encoder = if product.style.layout == Some(Layout::Hrm) {
            ensure!(
                args.format.is_none() && args.rows_per_file.is_none(),
                "--layout hrm fixes its files, so it takes neither --format nor --rows-per-file"
            );
            Box::new(Hrm::new(
                &table,
                args.augment + 1,
                sets.iter().map(|set| &set.ids),
            )?)
        } else {
            format.encoder(table)?
        };
        Ok(Self {
            args,
            product,
            format,
            wanted,
            encoder,
            row_bytes,
            sets,
        })
    }

    pub(super) fn is_hrm(&self) -> bool {
        self.product.style.layout == Some(Layout::Hrm)
    }

    /// The arguments that decide the bytes. Requests that mean the same give the same list, and
    /// stored lists are compared with it, so its form can never change.
    pub(super) fn recipe(&self, seed: u64) -> Recipe {
        let Self { args, product, .. } = self;
        let layout = product.style.layout;
        let positive = |number: u64| (number > 0).then(|| number.to_string());
        let rows = [
            ("--rows", args.rows.map(|rows| rows.to_string())),
            ("--split", args.split.as_ref().map(ToString::to_string)),
            ("--seed", Some(seed.to_string())),
            ("--method", Some(args.method.to_string())),
            ("--start", positive(args.start)),
            ("--shard", args.shard.map(|shard| shard.to_string())),
            ("--augment", positive(args.augment)),
        ];
        let own = product
            .options
            .iter()
            .map(|(name, value)| (*name, Some(value.clone())));
        let looks = [
            ("--layout", layout.map(|layout| layout.name().to_owned())),
            ("--columns", layout.is_none().then(|| self.wanted.join(","))),
            ("--blank", product.style.blank_option()),
            (
                "--format",
                (!self.is_hrm()).then(|| self.format.to_string()),
            ),
            ("--rows-per-file", args.rows_per_file.and_then(positive)),
        ];
        let mut arguments = vec![product.command.to_owned()];
        for (name, value) in rows.into_iter().chain(own).chain(looks) {
            arguments.extend(value.into_iter().flat_map(|value| [name.to_owned(), value]));
        }
        arguments.extend(args.no_header.then(|| "--no-header".to_owned()));
        Recipe {
            stream_version: Stream::VERSION,
            arguments,
        }
    }
}

fn choose_columns(args: &DatasetArgs, product: &Product, format: Format) -> Result<Vec<Column>> {
    if let Some(layout) = product.style.layout {
        return layout.columns(product.menu);
    }
    if let Some(list) = &args.columns {
        return product.menu.choose(list);
    }
    let usual = product.menu.default.iter().copied();
    Ok(match format.holds_one_board() {
        true => usual
            .filter(|column| column.board().is_some())
            .take(1)
            .collect(),
        false => usual
            .chain((args.augment > 0).then_some(columns::GROUP))
            .collect(),
    })
}

fn sets<'a>(args: &'a DatasetArgs, most_rows: u64) -> Result<Vec<Set<'a>>> {
    ensure!(
        args.augment == 0 || args.method != Method::Shuffle,
        "--method shuffle can't be augmented: its grids are already transforms of one grid, so \
         more transforms could repeat them; ask for more rows, or use the uniform method"
    );
    let Some(splits) = &args.split else {
        let owner = format!("the {} method", args.method);
        let ids = ids(
            args,
            args.rows.unwrap_or(0),
            &owner,
            args.method.rows().min(most_rows),
        )?;
        return Ok(vec![Set { split: None, ids }]);
    };
    let set = |split: &'a Split| {
        let available = split.confine(Stream::new(args.method, 0))?.rows();
        let ids = ids(
            args,
            split.rows,
            &format!("the split {}", split.name),
            available,
        )?;
        Ok(Set {
            split: Some(split),
            ids,
        })
    };
    splits.iter().map(set).collect()
}

/// The ids that this run writes of `rows` original rows, counting their transforms.
fn ids(args: &DatasetArgs, rows: u64, owner: &str, available: u64) -> Result<Range<u64>> {
    let end = args.start.checked_add(rows).filter(|&end| end <= available);
    let end = end.with_context(|| {
        format!(
            "{owner} has {}, too few for {} from row {}",
            count::of(available, "row"),
            count::grouped(rows),
            count::grouped(args.start),
        )
    })?;
    let group_rows = args
        .augment
        .checked_add(1)
        .filter(|size| size.checked_mul(end).is_some());
    let group_rows = group_rows.context("--augment would make more rows than can be numbered")?;
    let all = args.start..end;
    let originals = args.shard.map_or(all.clone(), |shard| shard.of(all));
    Ok(originals.start * group_rows..originals.end * group_rows)
}
