//! `sudoku transform`.

use anyhow::Result;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use sudoku_core::{self as core, Digit};
use sudoku_program::args::Seed;
use sudoku_program::report::Answer;

use crate::format::FormatArg;
use crate::input::Input;

/// Rearrange boards by swaps, in the order given, or at random
///
/// Rows, columns, bands, stacks and digits count from 1. Every swap keeps a valid board valid.
/// With no swap, boards are only printed again in the chosen format.
#[derive(Args, Debug)]
pub struct Transform {
    #[command(flatten)]
    steps: Steps,

    /// Give each board a random transform of its own, after any swaps; --seed implies this
    #[arg(long)]
    random: bool,

    #[command(flatten)]
    seed: Seed,

    #[command(flatten)]
    format: FormatArg,

    #[command(flatten)]
    input: Input,
}

impl Transform {
    pub fn run(self) -> Result<Answer> {
        let seed = if self.random {
            Some(self.seed.or_draw()?)
        } else {
            self.seed.given()
        };
        let (Steps(steps), format) = (self.steps, self.format.get());
        self.input.answer(
            format,
            || (),
            |(), job, reply| {
                for (index, board) in (job.first..).zip(job.puzzles()) {
                    let random =
                        seed.map(|seed| steps.then(&core::Transform::from_seed(seed, index)));
                    format.board(index, random.unwrap_or(steps).apply(board), &mut reply.text);
                }
                Ok(())
            },
        )
    }
}

/// Makes a swap from two numbers that count from 0.
type Swap = fn(usize, usize) -> Result<core::Transform, core::Error>;

const SWAPS: [(&str, &str, Swap); 5] = [
    (
        "swap-rows",
        "Swap two rows of one band",
        core::Transform::swap_rows,
    ),
    (
        "swap-columns",
        "Swap two columns of one stack",
        core::Transform::swap_columns,
    ),
    (
        "swap-bands",
        "Swap two bands (rows 1-3, 4-6, 7-9 are bands 1, 2, 3)",
        core::Transform::swap_bands,
    ),
    (
        "swap-stacks",
        "Swap two stacks (columns 1-3, 4-6, 7-9 are stacks 1, 2, 3)",
        core::Transform::swap_stacks,
    ),
    ("swap-digits", "Swap two digits everywhere", swap_digits),
];
const TRANSPOSE: &str = "transpose";

/// Options of this command that add up to `transform`.
pub fn as_options(transform: &core::Transform) -> String {
    let [rows, columns, bands, stacks, digits] = SWAPS.map(|(name, ..)| name);
    let mut options = Vec::new();
    if transform.transposes() {
        options.push(format!("--{TRANSPOSE}"));
    }
    // Swaps runs of `width` things until they stand as wanted, judging a run by its first thing.
    let mut arrange = |name: &str, now: &mut [u8; 9], wanted: [u8; 9], width: u8| {
        let run = usize::from(width);
        for a in 0..9 / run {
            let belongs = |&b: &usize| now[b * run] / width == wanted[a * run] / width;
            if let Some(b) = (a + 1..9 / run).find(belongs) {
                (0..run).for_each(|at| now.swap(a * run + at, b * run + at));
                options.push(format!("--{name} {},{}", a + 1, b + 1));
            }
        }
    };
    let unmoved = core::Transform::IDENTITY;
    for (triples, lines, wanted) in [
        (bands, rows, transform.rows()),
        (stacks, columns, transform.columns()),
    ] {
        let mut now = unmoved.rows();
        arrange(triples, &mut now, wanted, 3);
        arrange(lines, &mut now, wanted, 1);
    }
    arrange(
        digits,
        &mut unmoved.digits(),
        transform.inverse().digits(),
        1,
    );
    options.join(" ")
}

fn swap_digits(a: usize, b: usize) -> Result<core::Transform, core::Error> {
    Ok(core::Transform::swap_digits(
        Digit::new(a as u8 + 1)?,
        Digit::new(b as u8 + 1)?,
    ))
}

fn parse_swap(text: &str, swap: Swap) -> Result<core::Transform, String> {
    let from_one = |text: &str| Some(usize::from(text.trim().parse::<u8>().ok()?.checked_sub(1)?));
    let pair = text
        .split_once(',')
        .and_then(|(a, b)| from_one(a).zip(from_one(b)));
    let (a, b) = pair.ok_or("expected two numbers that count from 1, such as 1,3")?;
    swap(a, b).map_err(|error| error.to_string())
}

/// The named steps as one transform. Derived options would lose the order between them.
#[derive(Clone, Copy, Debug)]
struct Steps(core::Transform);

impl Args for Steps {
    fn augment_args(command: Command) -> Command {
        let step = |name, help| {
            Arg::new(name)
                .long(name)
                .help(help)
                .action(ArgAction::Append)
        };
        let swaps = SWAPS.map(|(name, help, swap)| {
            step(name, help)
                .value_name("A,B")
                .value_parser(move |text: &str| parse_swap(text, swap))
        });
        // A plain flag would keep the place of its last use only.
        let transpose = step(TRANSPOSE, "Turn rows into columns")
            .num_args(0)
            .default_missing_value(TRANSPOSE)
            .value_parser(|_: &str| Ok::<_, String>(core::Transform::transpose()));
        command.args(swaps).arg(transpose)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Steps {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut steps: Vec<(usize, &core::Transform)> = Vec::new();
        for name in SWAPS.map(|(name, ..)| name).into_iter().chain([TRANSPOSE]) {
            let places = matches.indices_of(name).into_iter().flatten();
            steps.extend(places.zip(matches.get_many(name).into_iter().flatten()));
        }
        steps.sort_by_key(|&(place, _)| place);
        let all = steps
            .iter()
            .fold(core::Transform::IDENTITY, |all, (_, step)| all.then(step));
        Ok(Self(all))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
