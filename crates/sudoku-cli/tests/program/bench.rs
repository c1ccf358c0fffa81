use std::collections::BTreeSet;
use std::fs;
use std::io::Read;
use std::process::Command;

use serde_json::Value;
use sudoku_cli::bench::Timing;
use sudoku_cli::bench::lists::List;
use sudoku_cli::bench::solvers::{Peer, Truth, whole_list_case};
use sudoku_core::Puzzle;
use sudoku_core::solver::Variant;

use crate::run::{FIRST_GRID, command, refuses, run, stdout};

const SUDOKU: &str = env!("CARGO_BIN_EXE_sudoku");

/// The status, standard output and stderr of a quick run with one peer.
fn bench(args: &str, peer: &str) -> (i32, String, String) {
    let mut bench = command(&format!("bench --quick {args} --peer"));
    let output = bench.arg(format!("mine={peer}")).env("SUDOKU", SUDOKU);
    let output = output.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    (output.status.code().unwrap(), out, err)
}

/// A named pipe for a peer to hold open. Reading it ends when no process has it any more.
fn pipe(folder: &tempfile::TempDir) -> String {
    let path = folder.path().join("pipe").display().to_string();
    assert!(
        Command::new("mkfifo")
            .arg(&path)
            .status()
            .unwrap()
            .success()
    );
    path
}

#[test]
fn a_right_peer_gets_a_row_beside_every_variant() {
    for (list, peer) in [
        ("multiple", "\"$SUDOKU\" solve"),
        ("easy", "sleep 1000 & \"$SUDOKU\" count {} < /dev/null"),
    ] {
        let (status, table, stderr) = bench(list, peer);
        assert_eq!(status, 0, "{stderr}");
        let rows = table
            .lines()
            .filter(|it| it.starts_with(&format!("| {list} ")));
        let cases = BTreeSet::from_iter(rows.map(|row| row.split('|').nth(2).unwrap().trim()));
        let variants = Variant::ALL.iter().map(|variant| variant.name());
        assert_eq!(cases, variants.chain(["mine"]).collect(), "{table}");
    }
}

#[test]
fn the_report_shows_that_all_are_timed_on_the_slowest_peers_puzzles() {
    // The first peer notes what it is given, and the second takes 5 ms a puzzle.
    let folder = tempfile::tempdir().unwrap();
    let given = folder.path().join("given.txt");
    let quick = format!("quick=cp {{}} {}; {COUNT}", given.display());
    let slow = format!("slow=while read -r _; do sleep 0.005; done; {COUNT} {{}}");
    let mut bench = command("bench easy --quick --json --timeout 2");
    let bench = bench.args(["--peer", &quick, "--peer", &slow]);
    let output = bench.env("SUDOKU", SUDOKU).output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(report["conditions"]["quick"], true);

    let list = &report["lists"][0];
    let puzzles = list["puzzles"].as_u64().unwrap();
    assert!(list["listed"] == 2500 && puzzles < 2500, "{list}");
    let solvers = list["solvers"].as_array().unwrap();
    for name in ["quick", "slow", "lanes", "bands"] {
        let solver = solvers.iter().find(|it| it["name"] == name).unwrap();
        assert_eq!(solver["puzzles"], puzzles, "{solver}");
        assert_eq!(solver["peer"], matches!(name, "quick" | "slow"));
        assert_eq!(solver["ratio"] == 1.0, name == "lanes");
    }
    let all = stdout("bench easy --quick --print", "");
    let start = BTreeSet::from_iter(all.lines().take(puzzles as usize));
    let given = fs::read_to_string(given).unwrap();
    assert_eq!(BTreeSet::from_iter(given.lines()), start);
}

#[test]
fn a_slow_program_that_may_not_cut_the_list_is_given_all_of_it() {
    let folder = tempfile::tempdir().unwrap();
    let given = folder.path().join("given.txt");
    // A few puzzles take it as long as a run has to last.
    let script = format!(
        "[ $(wc -l < {{}} | tee -a {}) -lt 4 ] || sleep 0.3; '{SUDOKU}' count --limit 2",
        given.display()
    );
    let truth = Truth::of(List::of([FIRST_GRID.parse().unwrap(); 60]));
    let timing = Timing {
        quick: true,
        repeats: None,
        clock: Default::default(),
    };
    whole_list_case(Peer::new("slow", &script), &truth, timing).unwrap();
    let given = fs::read_to_string(given).unwrap();
    let is_whole = |lines: &str| lines.trim().parse::<usize>().unwrap() >= 60;
    assert!(given.lines().any(is_whole), "{given}");
}

#[test]
fn a_check_has_a_report_too() {
    let report: Value = serde_json::from_str(&bench("easy --check --json", COUNT).1).unwrap();
    let peer = &report["lists"][0]["solvers"][0];
    assert!(peer["name"] == "mine" && peer["puzzles"] == 2500, "{peer}");
    assert!(peer["per_second"].is_null() && report["conditions"].is_null());
}

#[test]
fn a_peer_that_fails_is_told_how() {
    for (peer, cause) in [
        (
            "sed s/.*/2/",
            "mine is wrong: it found several solutions for ",
        ),
        (
            "echo 1",
            "must print a line for each puzzle, but printed 1 for ",
        ),
        (&format!("echo {FIRST_GRID}"), "does not solve"),
        (
            "cat",
            "not a count, `none`, `multiple` or a solution (not a complete grid",
        ),
        ("./no-such-solver", "mine was not found"),
        ("./Cargo.toml", "mine can't be run"),
        ("kill -s SEGV $$", "mine crashed (signal: 11"),
        (
            "echo oops >&2; exit 3",
            "failed (exit status: 3); on stderr it said:\noops",
        ),
        (
            "echo oops >&2; exit 1",
            "printed 0 for 1; on stderr it said:\noops",
        ),
        ("yes 1", "mine printed more than"),
        (
            "[ -p /dev/stdout ] && \"$SUDOKU\" count",
            "mine ended otherwise (exit status: 1) than when it was checked",
        ),
    ] {
        let (status, _, stderr) = bench("easy", peer);
        assert!(status == 2 && stderr.contains(cause), "{peer}: {stderr}");
    }
    refuses("bench --peer dlx=true", "", "the name dlx is taken");
    refuses(
        "bench --peer a=true --peer a=false",
        "",
        "the name a is taken",
    );
    refuses(
        "bench puzzles.txt",
        "",
        "no list puzzles.txt, only easy, typical",
    );
}

#[test]
fn a_constant_answer_fails_on_every_list() {
    for (list, answer) in [
        ("easy", 1),
        ("typical", 1),
        ("multiple", 2),
        ("unsolvable", 0),
    ] {
        for mode in ["", "--check"] {
            let peer = format!("sed s/.*/{answer}/");
            let (status, out, stderr) = bench(&format!("{list} {mode}"), &peer);
            assert!(status == 2 && !out.contains("mine"), "{list}: {out}");
            assert!(stderr.contains("control puzzle: mine is wrong"), "{stderr}");
        }
    }
    let never_none = "\"$SUDOKU\" count --limit 2 | tr 0 1";
    assert!(
        bench("easy", never_none)
            .2
            .contains("which has no solution")
    );
}

#[test]
fn a_peer_that_stops_at_its_first_solution_races_and_is_marked() {
    let (status, table, stderr) = bench("easy", "\"$SUDOKU\" solve --all --limit 1 | grep .");
    assert_eq!(status, 0, "{stderr}");
    assert!(table.contains("but stops at its first solution"), "{table}");
}

/// `--corpus` with a comment and some puzzles, of which only the one on `line` is an empty board.
fn corpus(folder: &tempfile::TempDir, puzzles: usize, line: usize) -> String {
    let text = stdout("bench --print --quick easy", "");
    let mut lines = Vec::from_iter(text.lines().cycle().take(puzzles));
    let empty = Puzzle::EMPTY.to_string();
    lines[line - 2] = &empty;
    let path = folder.path().join("own.txt");
    fs::write(&path, format!("# mine\n{}\n", lines.join("\n"))).unwrap();
    format!("--corpus {}", path.display())
}

const COUNT: &str = "\"$SUDOKU\" count --limit 2";
/// Peers that fail in three ways on an empty board, and what is said of each.
const FAILING: [(&str, &str); 3] = [
    (
        "sed -E 's/^[.]+$/FIRST/' | COUNT",
        "mine is wrong: it found one",
    ),
    (
        "grep '[1-9]' | COUNT -q",
        "mine is wrong: it must print a line",
    ),
    ("grep -qv '[1-9]' {} && exit 9; COUNT {}", "mine failed"),
];

fn spelt_out(peer: &str) -> String {
    peer.replace("COUNT", COUNT).replace("FIRST", FIRST_GRID)
}

#[test]
fn check_covers_a_whole_file_and_names_the_line_that_fails() {
    let folder = tempfile::tempdir().unwrap();
    let check = format!("--check {}", corpus(&folder, 5000, 5001));
    let (status, out, _) = bench(&check, COUNT);
    let verdict = "list own: mine is right on all 5,000 puzzles\n";
    assert_eq!((status, &*out), (0, verdict));
    for (peer, cause) in FAILING {
        let (status, out, stderr) = bench(&check, &spelt_out(peer));
        assert_eq!((status, &*out), (2, ""));
        let expected = format!("own.txt, line 5001: {cause}");
        assert!(stderr.contains(&expected), "{stderr}");
    }
    refuses("bench --check", "", "--peer");
}

#[test]
fn a_race_names_the_line_that_fails_and_says_how_much_it_checked() {
    let folder = tempfile::tempdir().unwrap();
    let short = corpus(&folder, 1, 2);
    for (peer, cause) in FAILING {
        let (status, _, stderr) = bench(&short, &spelt_out(peer));
        let expected = format!("own.txt, line 2, under a transform: {cause}");
        assert!(status == 2 && stderr.contains(&expected), "{stderr}");
    }
    // Quick mode takes a twentieth of a list, however fast the peer is.
    let table = bench(&corpus(&folder, 5000, 5001), COUNT).1;
    let row = table.lines().find(|row| row.contains("mine")).unwrap();
    assert!(row.contains("checked on only ") && row.contains(" of 5,000 puzzles"));
}

#[test]
fn a_peer_that_hangs_is_stopped_with_its_children() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = pipe(&folder);
    let peer = format!("sleep 1000 > {pipe} & wait");
    let reader = std::thread::spawn(move || fs::read(pipe).unwrap());
    let (status, _, stderr) = bench("easy --timeout 1", &peer);
    assert!(
        status == 2 && stderr.contains("mine did not finish in 1 s"),
        "{stderr}"
    );
    reader.join().unwrap();
}

#[test]
#[cfg(target_os = "linux")]
fn a_process_that_has_left_its_peer_is_not_waited_for() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = pipe(&folder);
    let (status, _, stderr) = bench(
        "easy --timeout 2",
        &format!("setsid -w sh -c 'cat {pipe} &'"),
    );
    assert!(
        status == 2 && stderr.contains("holds its output open"),
        "{stderr}"
    );
    fs::write(pipe, "").unwrap();
}

#[test]
fn no_peer_outlives_an_interrupted_run() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = pipe(&folder);
    let mut bench = command("bench --quick easy --peer");
    let bench = bench.arg(format!("mine=sleep 1000 > {pipe}"));
    let mut bench = bench.env("TMPDIR", folder.path()).spawn().unwrap();
    let mut held = fs::File::open(pipe).unwrap();
    bench.kill().unwrap();
    bench.wait().unwrap();
    assert_eq!(held.read(&mut [0]).unwrap(), 0);
}

/// People compare figures from different machines and releases.
#[test]
fn the_seeded_lists_are_pinned() {
    for (list, lines, solutions, last) in [
        (
            "easy",
            2500,
            1,
            "68.24953..3.1.8..2...3.78..4.672...5............68.4.9.138...5...891....9645.2.7.",
        ),
        (
            "typical",
            1500,
            1,
            "5..........6..8...34...9..7...6...3.1.7....4...49.7..66....1......7..2.1..9.5...8",
        ),
        (
            "hard",
            200,
            1,
            ".........328.9.1......21...1....4853...5...64.....7.2...7..6......8..6..8.51.....",
        ),
        (
            "hardest",
            200,
            1,
            "1...46.7.3.....9.......98.4.2...4......67......1.3..5...5.....16...8.7....4.....2",
        ),
        (
            "multiple",
            1500,
            2,
            "5..9....1.......8..7.2.4........7....1....7.3..6.59..498.1....2.3.74.1...........",
        ),
        (
            "unsolvable",
            1500,
            0,
            "2......7..7..1..5..3.29.....62175...5...32...8..........74.9385....5...6...7....4",
        ),
    ] {
        let text = stdout(&format!("bench --print --quick {list}"), "");
        let puzzles = Vec::from_iter(text.lines().map(|line| line.parse::<Puzzle>().unwrap()));
        assert!(puzzles.iter().all(|it| it.count_solutions(2) == solutions));
        assert_eq!((puzzles.len(), text.lines().last()), (lines, Some(last)));
    }
}

#[test]
fn a_users_list_is_disguised_and_lengthened() {
    let args = "bench --print --corpus tests/fixtures/read/quizzes.csv";
    let printed = stdout(args, "");
    assert_eq!(BTreeSet::from_iter(printed.lines()).len(), 2000);
    let classes = |text: String| BTreeSet::from_iter(text.lines().map(str::to_owned));
    let original = stdout("canon tests/fixtures/read/quizzes.csv", "");
    assert_eq!(classes(stdout("canon", printed)), classes(original));
}

#[test]
fn stats_total_the_guesses_and_change_no_answer() {
    let puzzles = stdout("puzzle -n 40 --seed 1", "");
    let mut solver = Variant::Mrv.solver();
    let guesses = puzzles
        .lines()
        .map(|line| solver.solve(&line.parse().unwrap()).guesses);
    let expected = format!("puzzles: 40\nguesses: {} (", guesses.sum::<u64>());
    for args in ["solve", "solve --all", "solve --all --limit 1M", "count"] {
        let args = format!("{args} --solver mrv --threads 2");
        let (plain, watched) = (
            run(&args, &puzzles),
            run(&format!("{args} --stats"), &puzzles),
        );
        assert_eq!((plain.stdout, &*plain.stderr), (watched.stdout, ""));
        assert!(watched.stderr.starts_with(&expected), "{}", watched.stderr);
        assert!(watched.stderr.contains("s in the solver"));
    }
    assert!(run("count --stats", "").stderr.ends_with("puzzles: 0\n"));
}
