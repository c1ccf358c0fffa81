//! The share of a job's processor time that falls to its busiest serial thread. One over that share
//! is how many cores the job could keep busy.

use std::collections::HashMap;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use sudoku_cli::bench::{Case, Sample};
use sudoku_support::pipeline::WORKER;

use crate::comparison::{Bench, Cases, Comparison};
use crate::process::Process;

const MOST_SHARE: f64 = 0.06;
/// Enough for every stage that has workers to get some.
const THREADS: &str = "--threads 4";
const RUNS: usize = 3;
const LOOK_EVERY: Duration = Duration::from_millis(2);

pub fn all(_: &Bench) -> Result<Vec<Comparison>> {
    if !Path::new("/proc/self/schedstat").exists() {
        eprintln!("    Skipping serial: it needs Linux's times of each thread");
        return Ok(Vec::new());
    }
    let of = |format| Comparison::new(format, "rows", move |bench| reading(bench, format));
    let mut all = vec![Comparison::new("grids to a file", "rows", writing)];
    all.extend(["csv", "jsonl", "parquet"].map(of));
    Ok(all)
}

fn writing(bench: &Bench) -> Cases {
    let rows = bench.size(10_000_000, 100_000);
    let make = |hash| {
        let make = bench.bulk(&format!("grids -n {rows} --seed 42 --force --hash {hash}"));
        make.writing(&bench.scratch("out"), "a.csv")
    };
    Ok(vec![
        case("--hash blake3", make("blake3"), rows, true)?,
        case("--hash sha256", make("sha256"), rows, false)?,
    ])
}

fn reading(bench: &Bench, format: &str) -> Cases {
    let rows = bench.size(2_000_000, 20_000);
    let write = |name: &str, arguments: String| {
        let file = bench.scratch(&format!("{name}.{format}"));
        let make = bench.bulk(&arguments).words("--seed 42 -o").arg(&file);
        make.output().map(|_| file)
    };
    let puzzles = format!("puzzles -n {} --augment 9 --columns id,group,", rows / 10);
    let data = write("data", puzzles.clone() + "puzzle,solution")?;
    let answers = write("answers", puzzles + "solution")?;
    let grids = write("grids", format!("grids -n {rows}"))?;
    let score = bench.bulk("score --prediction solution").arg(&data);
    let jobs = [
        ("solve", bench.sudoku("solve --quiet").arg(&data)),
        ("audit of puzzles", bench.bulk("audit").arg(&data)),
        ("audit of grids", bench.bulk("audit").arg(&grids)),
        ("score, one file", score.clone()),
        ("score, two files", score.arg(&answers)),
    ];
    let cases = jobs.map(|(name, process)| case(name, process, rows, true));
    cases.into_iter().collect()
}

/// Its rate is that of all threads' time together.
fn case(name: &str, process: Process, rows: u64, has_target: bool) -> Result<Case> {
    let process = process.words(THREADS);
    let runs = (0..RUNS).map(|_| Times::of(&process));
    let runs = runs.collect::<Result<Vec<_>>>()?.into_iter();
    let times = runs.min_by(|a, b| a.share().total_cmp(&b.share()));
    let times = times.context("nothing ran")?;
    let (share, total) = (times.share(), times.total);
    let note = format!("{:.1}% in {}", 100.0 * share, times.busiest.1);
    let case = Case::new(name, move |_| Ok(Sample::new(rows, total, total))).note(note);
    Ok(match has_target {
        true => case.expecting(format!("< {}%", 100.0 * MOST_SHARE), share < MOST_SHARE),
        false => case,
    })
}

struct Times {
    total: Duration,
    /// The time of the threads that share a name other than the workers', and that name.
    busiest: (Duration, String),
}

impl Times {
    /// A thread's time can be read only while it lives, so each loses its last moments.
    fn of(process: &Process) -> Result<Self> {
        let mut command = process.command()?;
        let mut child = command
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        let (tasks, mut threads) = (format!("/proc/{}/task", child.id()), HashMap::new());
        let status = loop {
            let all = fs::read_dir(&tasks)?.flatten();
            threads.extend(all.filter_map(|it| Some((it.file_name(), look_at(&it.path())?))));
            match child.try_wait()? {
                Some(status) => break status,
                None => thread::sleep(LOOK_EVERY),
            }
        };
        ensure!(status.success(), "{command:?} failed");
        let mut by_name = HashMap::<String, Duration>::new();
        for (name, time) in threads.into_values() {
            *by_name.entry(name).or_default() += time;
        }
        let total = by_name.values().sum();
        by_name.remove(WORKER);
        let busiest = by_name.into_iter().map(|(name, time)| (time, name)).max();
        let busiest = busiest.context("no thread was seen")?;
        Ok(Self { total, busiest })
    }

    fn share(&self) -> f64 {
        self.busiest.0.div_duration_f64(self.total)
    }
}

/// A thread's name, and its time on a processor, which is the first number of `schedstat`.
fn look_at(task: &Path) -> Option<(String, Duration)> {
    let [name, times] = ["comm", "schedstat"].map(|it| fs::read_to_string(task.join(it)).ok());
    let nanoseconds = times?.split(' ').next()?.parse().ok()?;
    Some((name?.trim().to_owned(), Duration::from_nanos(nanoseconds)))
}
