//! A table of options as clap's flags.

use clap::builder::{PossibleValue, PossibleValuesParser, StringValueParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, ValueHint};
use sudoku_dataset::options::{Arguments, Opt, Section, Takes};

/// The help doesn't list more choices than this.
const MOST_SHOWN: usize = 10;

/// Where the help lists a command's own flags, for `next_display_order`: after those of tables.
pub const AFTER_TABLES: usize = 100;

/// What was given for the [`flags`] of a command. Add it with `#[command(flatten)]`.
#[derive(Clone, Debug)]
pub struct Given(pub Arguments);

/// The flags of these options, which the help lists from the place `first` on.
pub fn flags<T: Default + 'static>(
    table: impl IntoIterator<Item = &'static Opt<T>>,
    first: usize,
) -> Vec<Arg> {
    let mut table = Vec::from_iter(table);
    table.sort_by_key(|opt| (opt.section, !opt.leads));
    let placed = |(place, opt)| flag(opt).display_order(place);
    (first..).zip(table).map(placed).collect()
}

fn flag<T: Default + 'static>(opt: &'static Opt<T>) -> Arg {
    let heading = match opt.section {
        Section::Puzzles | Section::Sources => Some("Puzzles"),
        Section::Splits => Some("Splits and augmentation"),
        Section::Parts => Some("Large datasets"),
        Section::Prompts => Some("Prompts and completions"),
        _ => None,
    };
    let checked =
        |text: String| (opt.read)(&text, &mut T::default()).map(|()| (opt.name.to_owned(), text));
    let choices = (opt.choices)();
    let described = |(name, about): (_, Option<String>)| {
        (about.into_iter()).fold(PossibleValue::new(name), PossibleValue::help)
    };
    let mut arg = (Arg::new(opt.name).long(opt.name).short(opt.short))
        .action(ArgAction::Set)
        .help(opt.help)
        .help_heading(heading)
        .conflicts_with_all(opt.conflicts)
        .value_parser(StringValueParser::new().try_map(checked));
    if !choices.is_empty() {
        arg = (arg.ignore_case(true)).hide_possible_values(choices.len() > MOST_SHOWN);
        let parser = PossibleValuesParser::new(choices.into_iter().map(described));
        arg = arg.value_parser(parser.try_map(checked));
    }
    if opt.value == "FILE" {
        arg = arg.value_hint(ValueHint::AnyPath);
    }
    let valued = (arg.clone().value_name(opt.value)).allow_negative_numbers(true);
    match opt.takes {
        Takes::Nothing => arg.num_args(0).default_missing_value(""),
        Takes::Text => valued.allow_hyphen_values(true),
        Takes::List => valued.action(ArgAction::Append).value_delimiter(','),
        Takes::Files => valued.action(ArgAction::Append).allow_hyphen_values(true),
        _ => valued,
    }
}

impl FromArgMatches for Given {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        // No other flag has a name and a text as its value.
        let pairs = (matches.ids()).filter_map(|id| matches.try_get_many(id.as_str()).ok()?);
        Ok(Self(Arguments(pairs.flatten().cloned().collect())))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|given| *self = given)
    }
}

impl Args for Given {
    fn augment_args(command: Command) -> Command {
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        command
    }
}
