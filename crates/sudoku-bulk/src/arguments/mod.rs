//! The one place where argument lists and a [`Spec`] turn into each other. Manifests and journals
//! store such a list, so `remake` and `--resume` come through here too.

mod chat;
mod flags;

use anyhow::{Result, anyhow, bail, ensure};
use clap::{FromArgMatches, Subcommand};
use sudoku_core::Stream;
use sudoku_dataset::{Chat, Column, Kind, Recipe, Size, SplitBy};
use sudoku_program::request;

use crate::checksum::Hash;
use crate::format::Format;
use crate::manifest::{Origin, VERSION};
use crate::spec::{Layout, Spec};
pub(crate) use flags::{DatasetArgs, Make, RunArgs};

impl Make {
    /// The command in a stored list.
    pub(crate) fn parse(arguments: &[String]) -> Result<Self> {
        let parser = Self::augment_subcommands(clap::Command::new("").no_binary_name(true));
        let parsed = parser.try_get_matches_from(arguments);
        (parsed.and_then(|matches| Self::from_arg_matches(&matches))).map_err(|error| {
            let message = error.to_string();
            // The usage and the pointer to --help follow an empty line.
            let lines = message.lines().take_while(|line| !line.is_empty());
            let cause = Vec::from_iter(lines.map(str::trim)).join(" ");
            anyhow!("{}", cause.trim_start_matches("error: "))
        })
    }

    /// What the arguments ask for. A seed that is still to be drawn is 0, and the files of
    /// `--exclude` are still to be read.
    pub(crate) fn spec(&self) -> Result<Spec> {
        let (args, layout) = (self.dataset(), self.dataset().layout);
        ensure!(
            args.rows.is_none() || args.split.is_none() || args.only.is_some(),
            "-n cannot be used with --split, which gives the sizes, unless --only chooses one split"
        );
        ensure!(
            args.borders.is_none() || args.split.is_some() || args.only.is_some(),
            "--borders needs --only to choose one split, or --split to give their sizes"
        );
        let size = args.size.get();
        let (kind, request, blank, chat) = match self {
            Self::Grids { .. } => (Kind::Grids, Default::default(), None, Chat::default()),
            Self::Puzzles {
                request,
                blank,
                chat,
                ..
            } => (Kind::Puzzles, request.request(size)?, *blank, chat.chat()?),
        };
        let blank = blank.unwrap_or(Layout::usual_blank(layout));
        let format = Format::choose(
            args.format,
            args.output.as_deref(),
            Layout::usual_format(layout),
        )?;
        let mut recipe = Recipe::new(kind, args.seed.given().unwrap_or(0));
        (recipe.method, recipe.request) = (args.method, request);
        (recipe.splits, recipe.augment) =
            (args.split.clone().unwrap_or_default(), args.augment.clone());
        recipe.borders = args.borders.clone().unwrap_or_default();
        (recipe.size, recipe.split_by) = (size, args.split_by.unwrap_or_default());
        ensure!(
            args.split_by != Some(SplitBy::Class) || recipe.rule() == SplitBy::Class,
            "{size} grids have too few classes to split by, so they split by grid"
        );
        recipe.columns = choose_columns(args, &recipe, format)?;
        let chats = [Column::PROMPT, Column::COMPLETION]
            .iter()
            .any(|column| recipe.columns.contains(column));
        ensure!(
            chats || chat == Chat::default(),
            "--drawing, --template and --reasoning need --layout chat, or the column prompt or completion"
        );
        recipe.chat = chat;
        recipe.chat.blank = blank.into();
        Ok(Spec {
            recipe,
            excluded: Vec::new(),
            only: args.only.clone(),
            rows: args.rows,
            start: args.start,
            shard: args.shard,
            layout,
            blank,
            header: !args.no_header,
            format: (layout != Some(Layout::Hrm) || args.format.is_some()).then_some(format),
            rows_per_file: args.rows_per_file,
            hash: args.hash,
        })
    }
}

fn choose_columns(args: &DatasetArgs, new: &Recipe, format: Format) -> Result<Vec<Column>> {
    let group = (args.augment.most() > 0).then_some(Column::GROUP);
    let family = new.has_families().then_some(Column::FAMILY);
    Ok(
        match (
            args.layout.filter(|layout| layout.fixes_columns()),
            &args.columns,
        ) {
            (Some(layout), Some(_)) => {
                bail!("--layout {layout} has its own columns, so it cannot be used with --columns")
            }
            (Some(layout), None) => layout.columns().map(|(_, column)| column).collect(),
            (None, Some(list)) => new.kind.parse_columns(list)?,
            // The board comes after the id.
            (None, None) if format.holds_one_board() => vec![new.columns[1]],
            (None, None) => new
                .columns
                .iter()
                .copied()
                .chain(group)
                .chain(family)
                .collect(),
        },
    )
}

pub(crate) fn origin(spec: &Spec) -> Origin {
    Origin {
        version: VERSION,
        stream_version: Stream::VERSION,
        format_version: None,
        arguments: list(spec),
        excluded: spec.excluded.clone(),
    }
}

/// The arguments that decide the bytes, each in one spelling. Stored lists are compared with this
/// one, so its form can never change: a new option is left out while it is at its default.
pub(crate) fn list(spec: &Spec) -> Vec<String> {
    fn text(value: Option<impl ToString>) -> Option<String> {
        value.map(|value| value.to_string())
    }
    let Spec { recipe, layout, .. } = spec;
    let positive = |number: u64| text((number > 0).then_some(number));
    let splits = (!recipe.splits.is_empty()).then_some(&recipe.splits);
    let borders = (!recipe.borders.are_fixed()).then_some(&recipe.borders);
    let blank = (spec.blank != Layout::usual_blank(*layout)).then_some(char::from(spec.blank));
    let columns =
        (!layout.is_some_and(Layout::fixes_columns)).then(|| Column::names(&recipe.columns));
    let size = (recipe.size != Size::default()).then(|| recipe.size.name());
    let has_a_choice = recipe.kind == Kind::Puzzles && recipe.rules().has_few_grids();
    let split_by = Some(recipe.split_by).filter(|&rule| has_a_choice && rule != SplitBy::Both);
    let hash = (spec.hash != Hash::Sha256).then(|| spec.hash.name());
    let rows = [
        ("--size", text(size)),
        ("--rows", text(spec.rows)),
        ("--split", text(splits)),
        ("--borders", text(borders)),
        ("--split-by", text(split_by)),
        ("--only", spec.only.clone()),
        ("--seed", text(Some(recipe.seed))),
        ("--method", text(Some(recipe.method))),
        ("--start", positive(spec.start)),
        ("--shard", text(spec.shard)),
        (
            "--augment",
            text((recipe.augment.most() > 0).then_some(&recipe.augment)),
        ),
    ];
    let form = [
        ("--layout", text(*layout)),
        ("--columns", columns),
        ("--blank", text(blank)),
        ("--format", text(spec.format)),
        ("--rows-per-file", text(spec.rows_per_file)),
        ("--hash", text(hash)),
    ];
    let excluded = spec
        .excluded
        .iter()
        .map(|file| ("--exclude", Some(file.path.clone())));
    let options = rows
        .into_iter()
        .chain(excluded)
        .chain(request::options(&recipe.request));
    let options = options.chain(chat::options(&recipe.chat)).chain(form);
    let mut arguments = vec![recipe.kind.name().to_owned()];
    arguments.extend(request::words(options));
    arguments.extend((!spec.header).then(|| "--no-header".to_owned()));
    arguments
}
