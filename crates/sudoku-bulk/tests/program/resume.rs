//! Runs that are really killed, and then continued.

use std::fs::{self, File};
use std::io::Write;
use std::process::{Command, Stdio};

use crate::formats;
use crate::sandbox::{Sandbox, stderr, wait_until};

/// Has the system end the run at the write that takes a file past `blocks` × 512 bytes.
fn kill_at(sandbox: &Sandbox, args: &str, blocks: u64) {
    let output = sandbox.shell(&format!("ulimit -c 0; ulimit -f {blocks}; exec $0 {args}"));
    assert_eq!(output.status.code(), None, "{args}: {}", stderr(&output));
}

fn unbroken(args: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.stdout(args);
    sandbox
}

fn bytes_on_disk(sandbox: &Sandbox) -> u64 {
    sandbox.files().iter().map(|name| sandbox.size(name)).sum()
}

/// `count` seeded numbers below `limit`, in rising order.
fn points(seed: u64, count: u64, limit: u64) -> Vec<u64> {
    let hash = |index: u64| u64::from(crc32fast::hash(&(seed << 32 | index).to_le_bytes()));
    let mut points: Vec<_> = (0..count)
        .map(|index| hash(index).pow(2) / 977 % limit)
        .collect();
    points.sort_unstable();
    points
}

/// Signals each run once a seeded amount is on the disk, wherever in its work that finds it.
pub fn survives_signals(seed: u64, args: &str) -> Sandbox {
    let (whole, sandbox) = (unbroken(args), Sandbox::new());
    let mut killed = 0;
    for (attempt, point) in points(seed, 8, bytes_on_disk(&whole))
        .into_iter()
        .enumerate()
    {
        let mut command =
            sandbox.command(&format!("{args} --resume --threads {}", 1 + attempt % 3));
        let mut child = command.stderr(Stdio::null()).spawn().unwrap();
        let (mut status, point) = (None, point.max(bytes_on_disk(&sandbox) + 1));
        wait_until(|| {
            status = child.try_wait().unwrap();
            status.is_some() || bytes_on_disk(&sandbox) >= point
        });
        if status.is_none() && attempt % 4 == 3 {
            let interrupt = format!("kill -INT {}", child.id());
            Command::new("sh")
                .args(["-c", &interrupt])
                .status()
                .unwrap();
        } else {
            child.kill().unwrap();
        }
        let code = child.wait().unwrap().code();
        assert!(matches!(code, None | Some(0)), "{args}: {code:?}");
        killed += u32::from(code.is_none());
        for name in whole
            .files()
            .iter()
            .filter(|name| sandbox.path(name).exists())
        {
            assert!(
                sandbox.read(name) == whole.read(name),
                "{name} appeared incomplete"
            );
        }
    }
    assert!(killed > 0, "{args}: every run ended before its signal");
    sandbox.stdout(&format!("{args} --resume"));
    sandbox.assert_same_files(&whole);
    sandbox
}

#[test]
fn signals_at_seeded_points_leave_no_trace() {
    survives_signals(1, "grids -n 30k --seed 9 -o a.csv");
    survives_signals(2, "grids -n 20k --seed 9 -o a.jsonl.zst --rows-per-file 9k");
    survives_signals(
        3,
        "grids --split a=900,b=500 --seed 9 --format npz -o d --rows-per-file 100",
    );
    #[cfg(feature = "parquet")]
    survives_signals(4, "grids -n 4k --seed 9 -o a.parquet --rows-per-file 300");
}

#[test]
fn a_file_cut_at_seeded_bytes_is_continued() {
    for (seed, format) in (0..).zip(formats::all()) {
        let args = format!("grids -n 5k --seed 9 -o a.{format}");
        let (whole, sandbox) = (unbroken(&args), Sandbox::new());
        let name = format!("a.{format}");
        for blocks in points(seed, 3, whole.size(&name) / 512 - 8) {
            kill_at(&sandbox, &format!("{args} --resume"), blocks + 4);
            assert!(!sandbox.path(&name).exists());
        }
        sandbox.stdout(&format!("{args} --resume"));
        sandbox.assert_same_files(&whole);
    }
}

const ARGS: &str = "grids -n 8k --seed 9 -o a.csv --threads 1";
/// Past the first quarter of that run, which is always saved.
const BLOCKS: u64 = 1000;

#[test]
fn a_full_disk_is_reported_and_saved_rows_are_kept_under_the_drawn_seed() {
    let sandbox = Sandbox::new();
    let args = ARGS.replace("--seed 9", "");
    let output = sandbox.shell(&format!("trap '' XFSZ; ulimit -f {BLOCKS}; $0 {args}"));
    let message = stderr(&output);
    assert_eq!(output.status.code(), Some(2));
    assert!(
        message.contains("--resume") && message.contains("can't write to a.csv"),
        "{message}"
    );
    assert_eq!(sandbox.files(), ["a.csv.partial", "a.csv.resume"]);

    let resumed = stderr(&sandbox.run(&format!("{args} --resume")));
    assert!(
        resumed.starts_with("resuming with ") && !resumed.contains("wrote 8,000"),
        "{resumed}"
    );
    let seed = message.lines().next().unwrap().replace("seed:", "--seed");
    sandbox.assert_same_files(&unbroken(&format!("{args} {seed}")));
}

/// So many threads work on several files at once, in writes that are large enough to go directly.
#[test]
fn files_that_are_written_side_by_side_are_each_continued() {
    for hash in ["sha256", "blake3"] {
        let args = format!("grids -n 500k --seed 9 --rows-per-file 120k -o a.txt --hash {hash}");
        let (whole, sandbox) = (unbroken(&format!("{args} --threads 1")), Sandbox::new());
        kill_at(&sandbox, &format!("{args} --threads 8"), 9001);
        assert!(
            sandbox.size("a-00001.txt.partial") > 0,
            "{:?}",
            sandbox.files()
        );

        let full = format!("trap '' XFSZ; ulimit -f 15001; $0 {args} --resume --threads 8");
        let message = stderr(&sandbox.shell(&full));
        assert!(message.starts_with("resuming with "), "{message}");
        assert!(message.contains("can't write to a-0000"), "{message}");

        sandbox.stdout(&format!("{args} --resume --threads 6"));
        sandbox.assert_same_files(&whole);
    }
}

#[test]
fn other_arguments_are_refused_and_change_nothing() {
    let sandbox = Sandbox::new();
    kill_at(&sandbox, ARGS, BLOCKS);
    let saved = (sandbox.read("a.csv.partial"), sandbox.read("a.csv.resume"));
    for other in [
        ARGS.replace("8k", "9k"),
        ARGS.replace("seed 9", "seed 8"),
        format!("{ARGS} --no-header --force"),
        format!("{ARGS} --format jsonl"),
    ] {
        sandbox.refuses(&format!("{other} --resume"), "other arguments");
    }
    assert!(saved == (sandbox.read("a.csv.partial"), sandbox.read("a.csv.resume")));

    sandbox.stdout(&format!("{} --resume", ARGS.replace("8k", "8_000")));
    sandbox.refuses(&format!("{ARGS} --resume --start 1"), "other arguments");
    sandbox.assert_same_files(&unbroken(ARGS));
}

#[test]
fn damaged_leftovers_are_not_trusted() {
    let whole = unbroken(ARGS);
    let damages: [fn(&Sandbox); 5] = [
        |sandbox| open(sandbox, "a.csv.partial").write_all(b"junk").unwrap(),
        |sandbox| open(sandbox, "a.csv.partial").set_len(999).unwrap(),
        |sandbox| fs::remove_file(sandbox.path("a.csv.partial")).unwrap(),
        |sandbox| {
            open(sandbox, "a.csv.resume")
                .set_len(sandbox.size("a.csv.resume") - 9)
                .unwrap()
        },
        |sandbox| open(sandbox, "a.csv.resume").set_len(9).unwrap(),
    ];
    for damage in damages {
        let sandbox = Sandbox::new();
        kill_at(&sandbox, ARGS, BLOCKS);
        damage(&sandbox);
        sandbox.stdout(&format!("{ARGS} --resume"));
        sandbox.assert_same_files(&whole);
    }
}

fn open(sandbox: &Sandbox, name: &str) -> File {
    File::options()
        .write(true)
        .open(sandbox.path(name))
        .unwrap()
}

/// The journal is spelled out, because every later release must continue it.
#[test]
fn a_stored_run_is_continued_and_a_long_one_is_not_dropped_by_accident() {
    let args = "grids -n 3 --seed 9 --columns id -o a.csv";
    let sandbox = Sandbox::new();
    sandbox.write("a.csv.partial", "id\n0\n1\ntorn");
    let journal = r#"{"resume_version":1,"stream_version":1,"arguments":["grids","--rows","3","--seed","9","--method","uniform","--columns","id","--format","csv"]}
{"path":"a.csv","rows":2,"bytes":7,"sha256":"71c12f00c9ddee9c92f283104eaf3f95bc0a19fe2747b8326daafddd04a8189a","complete":false,"seconds":3600}"#;
    sandbox.write("a.csv.resume", journal);
    sandbox.refuses(args, "--resume to continue it or --force");
    assert!(stderr(&sandbox.run(&format!("{args} --resume"))).contains("wrote 1 row "));
    let (whole, manifest) = (unbroken(args), "a.csv.manifest.json");
    let released = whole
        .text(manifest)
        .replacen("version\": 3", "version\": 1", 1);
    whole.write(manifest, released);
    sandbox.assert_same_files(&whole);
}

#[test]
fn a_short_unfinished_run_is_cleared_away() {
    let sandbox = Sandbox::new();
    kill_at(&sandbox, &format!("{ARGS} --rows-per-file 7k"), BLOCKS);
    sandbox.stdout(ARGS);
    sandbox.assert_same_files(&unbroken(ARGS));
}

#[test]
fn a_finished_dataset_is_checked_and_its_missing_parts_are_made() {
    let args = format!("{ARGS} --rows-per-file 2k --resume");
    let sandbox = unbroken(&args);
    assert!(stderr(&sandbox.run(&args)).contains("wrote 0 rows"));
    fs::remove_file(sandbox.path("a-00001.csv")).unwrap();
    assert!(stderr(&sandbox.run(&args)).contains("wrote 2,000 rows"));
    sandbox.write("a-00002.csv", "edited");
    sandbox.refuses(&args, "a-00002.csv already exists");
    assert!(stderr(&sandbox.run(&format!("{args} --force"))).contains("wrote 2,000 rows"));
    sandbox.assert_same_files(&unbroken(&args));
}

#[test]
fn an_old_dataset_stays_whole_until_the_new_one_is() {
    let old = "grids --split a=10,b=10 --seed 1 -o d";
    let new = "grids --split a=20,b=900 --seed 2 -o d --force";
    let sandbox = unbroken(old);
    kill_at(&sandbox, new, 40);
    assert!(sandbox.size("d/a.csv.partial") > 0);
    sandbox.stdout("verify d");
    assert!(!stderr(&sandbox.run(&format!("{new} --resume"))).contains("wrote 920"));
    sandbox.assert_same_files(&unbroken(new));
}

#[test]
fn racing_runs_leave_one_intact_dataset() {
    let sandbox = Sandbox::new();
    let start = |seed| {
        let args = format!("grids -n 900 --seed {seed} --rows-per-file 100 -o a.csv --force");
        sandbox
            .command(&args)
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    };
    for child in [1, 2, 3, 4].map(start) {
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() || stderr(&output).contains("another run is writing"));
    }
    sandbox.stdout("verify a.csv");
    assert_eq!(sandbox.files().len(), 10);
}
