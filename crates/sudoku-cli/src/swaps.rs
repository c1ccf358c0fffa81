//! The swaps of `sudoku transform`: from options to a transform, and back.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use sudoku_sizes::{Size, Transform};

/// What a swap exchanges two of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    Row,
    Column,
    Band,
    Stack,
    Digit,
}

#[rustfmt::skip]
const SWAPS: [(Part, &str, &str); 5] = [
    (Part::Row,    "swap-rows",    "Swap two rows of one band"),
    (Part::Column, "swap-columns", "Swap two columns of one stack"),
    (Part::Band,   "swap-bands",   "Swap two bands (at 9×9, rows 1-3, 4-6, 7-9 are bands 1, 2, 3)"),
    (Part::Stack,  "swap-stacks",  "Swap two stacks (at 9×9, columns 1-3, 4-6, 7-9 are stacks 1, 2, 3)"),
    (Part::Digit,  "swap-digits",  "Swap two digits everywhere"),
];

impl Part {
    fn noun(self) -> &'static str {
        ["row", "column", "band", "stack", "digit"][self as usize]
    }

    /// How many lines or digits it has.
    fn width(self, size: Size) -> usize {
        match self {
            Self::Band => size.box_rows(),
            Self::Stack => size.box_columns(),
            _ => 1,
        }
    }

    /// The option that swaps two of them, which count from 1.
    fn option(self, a: usize, b: usize) -> String {
        format!("--swap-{}s {a},{b}", self.noun())
    }

    fn swap(self, size: Size, a: usize, b: usize) -> Result<Transform> {
        let (noun, width) = (self.noun(), self.width(size));
        let (last, count) = (a.max(b), size.side() / width);
        ensure!(
            last <= count,
            "there is no {noun} {last}: a board has {count}"
        );
        let (place, block) = match self {
            Self::Row => (0, Some(Self::Band)),
            Self::Column => (1, Some(Self::Stack)),
            Self::Band => (0, None),
            Self::Stack => (1, None),
            Self::Digit => (2, None),
        };
        if let Some((name, lines)) = block.map(|block| (block.noun(), block.width(size)))
            && (a - 1) / lines != (b - 1) / lines
        {
            let range = |first: usize| format!("{first}-{}", first + lines - 1);
            let ranges = Vec::from_iter((1..=count).step_by(lines).map(range)).join(", ");
            bail!(
                "{noun}s {a} and {b} lie in different {name}s ({ranges}), \
                 so swapping them could put a digit twice in a box"
            );
        }
        let same = Transform::identity(size);
        let mut orders = [same.rows(), same.columns(), same.digits()].map(<[u8]>::to_vec);
        (0..width).for_each(|at| orders[place].swap((a - 1) * width + at, (b - 1) * width + at));
        let [rows, columns, digits] = &orders;
        Ok(Transform::new(size, false, rows, columns, digits)?)
    }
}

/// Options of `sudoku transform` that add up to `transform`.
pub fn as_options(transform: &Transform, size: Size) -> String {
    let mut options = Vec::from_iter(transform.transposes().then(|| "--transpose".to_owned()));
    let unmoved = Vec::from_iter(0..size.side() as u8);
    let mut old_digits = unmoved.clone();
    old_digits.sort_by_key(|&digit| transform.digits()[usize::from(digit)]);
    for (parts, wanted) in [
        (&[Part::Band, Part::Row][..], transform.rows()),
        (&[Part::Stack, Part::Column], transform.columns()),
        (&[Part::Digit], &old_digits),
    ] {
        let mut now = unmoved.clone();
        // Swaps runs of things until they stand as wanted, judging a run by its first thing.
        for &part in parts {
            let run = part.width(size);
            for a in 0..size.side() / run {
                let belongs = |&b: &usize| now[b * run] / run as u8 == wanted[a * run] / run as u8;
                if let Some(b) = (a + 1..size.side() / run).find(belongs) {
                    (0..run).for_each(|at| now.swap(a * run + at, b * run + at));
                    options.push(part.option(a + 1, b + 1));
                }
            }
        }
    }
    options.join(" ")
}

#[derive(Clone, Copy, Debug)]
enum Step {
    Swap(Part, usize, usize),
    Transpose,
}

/// Reads two numbers from 1, of which 10 to 16 may be letters.
fn parse_swap(part: Part, text: &str) -> Result<Step, &'static str> {
    let number = |text: &str| {
        let radix = if text.len() == 1 { 17 } else { 10 };
        usize::from_str_radix(text, radix).ok().filter(|&it| it > 0)
    };
    let swap = |(a, b): (&str, &str)| Some(Step::Swap(part, number(a.trim())?, number(b.trim())?));
    let step = text.split_once(',').and_then(swap);
    step.ok_or("expected two numbers that count from 1, such as 1,3")
}

/// The steps in the order given, which derived options would lose.
#[derive(Clone, Debug)]
pub struct Steps(Vec<Step>);

impl Steps {
    /// All of them as one transform.
    pub fn transform(&self, size: Size) -> Result<Transform> {
        let same = Transform::identity(size);
        let (mut all, rows, columns) = (same, same.rows(), same.columns());
        for &step in &self.0 {
            all = all.then(&match step {
                Step::Swap(part, a, b) => part.swap(size, a, b).context(part.option(a, b))?,
                Step::Transpose => Transform::new(size, true, rows, columns, same.digits())?,
            });
        }
        Ok(all)
    }
}

impl Args for Steps {
    fn augment_args(command: Command) -> Command {
        let step = |name| Arg::new(name).long(name).action(ArgAction::Append);
        let swaps = SWAPS.map(|(part, name, help)| {
            let parse = move |text: &str| parse_swap(part, text);
            step(name).help(help).value_name("A,B").value_parser(parse)
        });
        // A plain flag would keep the place of its last use only.
        let transpose = step("transpose")
            .help("Turn rows into columns, if the boxes are square")
            .num_args(0)
            .default_missing_value("")
            .value_parser(|_: &str| anyhow::Ok(Step::Transpose));
        command.args(swaps).arg(transpose)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Steps {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut steps = BTreeMap::new();
        for name in SWAPS.map(|swap| swap.1).into_iter().chain(["transpose"]) {
            let places = matches.indices_of(name).into_iter().flatten();
            steps.extend(places.zip(matches.get_many::<Step>(name).into_iter().flatten()));
        }
        Ok(Self(steps.into_values().copied().collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|steps| *self = steps)
    }
}
