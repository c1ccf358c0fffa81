//! The one place where argument lists and a [`Spec`] turn into each other. Manifests and journals
//! store such a list, so `remake` and `--resume` come through here too.

mod flags;

use anyhow::{Result, anyhow};
use clap::{FromArgMatches, Subcommand};
use sudoku_core::Stream;
use sudoku_dataset::{Column, Kind, Recipe};
use sudoku_program::request;

use crate::format::Format;
use crate::manifest::Origin;
use crate::spec::{Layout, Spec};
pub(crate) use flags::{DatasetArgs, Make, RunArgs};

impl Make {
    /// The command in a stored list.
    pub(crate) fn parse(arguments: &[String]) -> Result<Self> {
        let parser = Self::augment_subcommands(clap::Command::new("").no_binary_name(true));
        let parsed = parser.try_get_matches_from(arguments);
        (parsed.and_then(|matches| Self::from_arg_matches(&matches))).map_err(|error| {
            let message = error.to_string();
            let cause = message.lines().next().unwrap_or_default();
            anyhow!("{}", cause.trim_start_matches("error: "))
        })
    }

    /// What the arguments ask for. A seed that is still to be drawn is 0.
    pub(crate) fn spec(&self) -> Result<Spec> {
        let args = self.dataset();
        let (kind, request, layout, blank) = match self {
            Self::Grids { .. } => (Kind::Grids, Default::default(), None, None),
            Self::Puzzles {
                request,
                layout,
                blank,
                ..
            } => (Kind::Puzzles, request.request(), *layout, *blank),
        };
        let mut recipe = Recipe::new(kind, args.seed.given().unwrap_or(0));
        recipe.method = args.method;
        recipe.request = request;
        recipe.splits = args.split.clone().unwrap_or_default();
        recipe.augment = args.augment as u32;

        let format = Format::choose(args.format, args.output.as_deref())?;
        match (layout, &args.columns) {
            (Some(layout), _) => recipe.columns = layout.columns().map(|named| named.1).collect(),
            (_, Some(list)) => recipe.columns = kind.parse_columns(list)?,
            // The board comes after the id.
            _ if format.holds_one_board() => recipe.columns = vec![recipe.columns[1]],
            _ => (recipe.columns).extend((args.augment > 0).then_some(Column::GROUP)),
        }
        let is_hrm = layout == Some(Layout::Hrm);
        Ok(Spec {
            recipe,
            rows: args.rows,
            start: args.start,
            shard: args.shard,
            layout,
            blank: blank.unwrap_or(Layout::usual_blank(layout)),
            header: !args.no_header,
            format: (!is_hrm || args.format.is_some()).then_some(format),
            rows_per_file: args.rows_per_file,
        })
    }
}

/// The arguments that decide the bytes, each in one spelling. Stored lists are compared with this
/// one, so its form can never change: a new option is left out while it is at its default.
pub(crate) fn origin(spec: &Spec) -> Origin {
    fn text(value: Option<impl ToString>) -> Option<String> {
        value.map(|value| value.to_string())
    }
    let Spec { recipe, layout, .. } = spec;
    let positive = |number: u64| text((number > 0).then_some(number));
    let splits = recipe.splits.iter().next().map(|_| &recipe.splits);
    let blank = (spec.blank != Layout::usual_blank(*layout)).then_some(char::from(spec.blank));
    let columns = layout.is_none().then(|| Column::names(&recipe.columns));
    let rows = [
        ("--rows", text(spec.rows)),
        ("--split", text(splits)),
        ("--seed", text(Some(recipe.seed))),
        ("--method", text(Some(recipe.method))),
        ("--start", positive(spec.start)),
        ("--shard", text(spec.shard)),
        ("--augment", positive(recipe.augment.into())),
    ];
    let form = [
        ("--layout", text(*layout)),
        ("--columns", columns),
        ("--blank", text(blank)),
        ("--format", text(spec.format)),
        ("--rows-per-file", text(spec.rows_per_file)),
    ];
    let options = (rows.into_iter().chain(request::options(&recipe.request))).chain(form);
    let mut arguments = vec![recipe.kind.name().to_owned()];
    arguments.extend(request::words(options));
    arguments.extend((!spec.header).then(|| "--no-header".to_owned()));
    Origin {
        stream_version: Stream::VERSION,
        arguments,
    }
}
