//! The swaps of `sudoku transform`: from options to a transform, and back.

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use sudoku_sizes::{Size, Transform};

use crate::input;

const TRANSPOSE: &str = "transpose";

/// What a swap exchanges two of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Row,
    Column,
    Band,
    Stack,
    Digit,
}

const SWAPS: [(Part, &str, &str); 5] = [
    (Part::Row, "swap-rows", "Swap two rows of one band"),
    (
        Part::Column,
        "swap-columns",
        "Swap two columns of one stack",
    ),
    (
        Part::Band,
        "swap-bands",
        "Swap two bands (at 9×9, rows 1-3, 4-6, 7-9 are bands 1, 2, 3)",
    ),
    (
        Part::Stack,
        "swap-stacks",
        "Swap two stacks (at 9×9, columns 1-3, 4-6, 7-9 are stacks 1, 2, 3)",
    ),
    (Part::Digit, "swap-digits", "Swap two digits everywhere"),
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

    /// Swaps two of them, which count from 1.
    fn swap(self, size: Size, [a, b]: [usize; 2]) -> Result<Transform, String> {
        let (noun, width) = (self.noun(), self.width(size));
        let (last, count) = (a.max(b), size.side() / width);
        let (place, block) = match self {
            Self::Row => (0, Some(Self::Band)),
            Self::Column => (1, Some(Self::Stack)),
            Self::Band => (0, None),
            Self::Stack => (1, None),
            Self::Digit => (2, None),
        };
        if last > count && self == Self::Digit {
            return Err(format!("{last} is not a digit from 1 to {count}"));
        } else if last > count {
            return Err(format!("there is no {noun} {last}: a board has {count}"));
        } else if let Some((name, lines)) = block.map(|block| (block.noun(), block.width(size)))
            && (a - 1) / lines != (b - 1) / lines
        {
            let range = |first: usize| format!("{first}-{}", first + lines - 1);
            let ranges = Vec::from_iter((1..=count).step_by(lines).map(range)).join(", ");
            return Err(format!(
                "{noun}s {a} and {b} lie in different {name}s ({ranges}), \
                 so swapping them could put a digit twice in a box"
            ));
        }
        let same = Transform::identity(size);
        let mut orders = [same.rows(), same.columns(), same.digits()].map(<[u8]>::to_vec);
        (0..width).for_each(|at| orders[place].swap((a - 1) * width + at, (b - 1) * width + at));
        let [rows, columns, digits] = &orders;
        Transform::new(size, false, rows, columns, digits).map_err(|error| error.to_string())
    }
}

/// Options of `sudoku transform` that add up to `transform`.
pub fn as_options(transform: &Transform, size: Size) -> String {
    let mut options = Vec::from_iter(transform.transposes().then(|| format!("--{TRANSPOSE}")));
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
            let (run, name) = (part.width(size), SWAPS[part as usize].1);
            for a in 0..size.side() / run {
                let belongs = |&b: &usize| now[b * run] / run as u8 == wanted[a * run] / run as u8;
                if let Some(b) = (a + 1..size.side() / run).find(belongs) {
                    (0..run).for_each(|at| now.swap(a * run + at, b * run + at));
                    options.push(format!("--{name} {},{}", a + 1, b + 1));
                }
            }
        }
    }
    options.join(" ")
}

/// Two numbers from 1, of which 10 to 16 may be letters.
fn parse_pair(text: &str) -> Result<[usize; 2], &'static str> {
    let number = |text: &str| {
        let radix = if text.len() == 1 { 17 } else { 10 };
        u8::from_str_radix(text, radix)
            .ok()
            .filter(|&number| number > 0)
    };
    let pair = text
        .split_once(',')
        .and_then(|(a, b)| number(a.trim()).zip(number(b.trim())));
    let (a, b) = pair.ok_or("expected two numbers that count from 1, such as 1,3")?;
    Ok([a, b].map(usize::from))
}

/// The named steps as one transform of the command's `--size`. Derived options would lose the order
/// between them.
#[derive(Clone, Copy, Debug)]
pub struct Steps(pub Transform);

impl Args for Steps {
    fn augment_args(command: Command) -> Command {
        let step = |name, help| {
            Arg::new(name)
                .long(name)
                .help(help)
                .action(ArgAction::Append)
        };
        let swaps = SWAPS
            .map(|(_, name, help)| step(name, help).value_name("A,B").value_parser(parse_pair));
        // A plain flag would keep the place of its last use only.
        let transpose = step(TRANSPOSE, "Turn rows into columns, if the boxes are square")
            .num_args(0)
            .default_missing_value(TRANSPOSE);
        command.args(swaps).arg(transpose)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Steps {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let files = Vec::from_iter(matches.get_many("files").into_iter().flatten().cloned());
        let size = input::size_of(matches.get_one("size").copied(), &files);
        let places = |name| matches.indices_of(name).into_iter().flatten();
        let (same, mut steps) = (Transform::identity(size), Vec::new());
        for (part, name, _) in SWAPS {
            for (place, &[a, b]) in
                places(name).zip(matches.get_many::<[usize; 2]>(name).into_iter().flatten())
            {
                let invalid =
                    |cause| format!("invalid value '{a},{b}' for '--{name} <A,B>': {cause}");
                steps.push((place, part.swap(size, [a, b]).map_err(invalid)));
            }
        }
        let transposed = Transform::new(size, true, same.rows(), same.columns(), same.digits());
        let transposed = transposed.map_err(|error| error.to_string());
        steps.extend(places(TRANSPOSE).map(|place| (place, transposed.clone())));
        steps.sort_by_key(|&(place, _)| place);
        let all = (steps.into_iter()).try_fold(same, |all, (_, step)| Ok(all.then(&step?)));
        all.map(Self)
            .map_err(|cause: String| clap::Error::raw(ErrorKind::ValueValidation, cause))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
