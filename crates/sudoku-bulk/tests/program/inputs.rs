//! No command harms a file that it reads.

use crate::sandbox::{Sandbox, stderr};

/// Each case is a script that prepares, and one that must be refused and change nothing.
const CASES: &[(&str, &str)] = &[
    (":", "$0 audit p.csv -o p.csv --force"),
    (":", "$0 audit p.csv -o ./d/../p.csv --force"),
    (":", "$0 audit -o p.csv --force <p.csv"),
    (":", "$0 audit /dev/stdin -o p.csv --force <p.csv"),
    (":", "$0 audit p.csv >>p.csv"),
    (":", "$0 audit d -o d/test.csv --force"),
    (":", "$0 audit d -o d/manifest.json --force"),
    (":", "$0 audit p.csv.manifest.json -o p.csv --force"),
    (":", "$0 audit h -o h/train/dataset.json --force"),
    (":", "$0 audit h/train -o h/train/all__labels.npy --force"),
    (":", "$0 augment p.csv -o p.csv --force"),
    (":", "$0 augment p.csv >>p.csv"),
    (":", "$0 augment p.csv -o /dev/stdout >>p.csv"),
    ("ln p.csv x.csv", "$0 augment p.csv -o x.csv --force"),
    ("ln -s p.csv x.csv", "$0 augment p.csv -o x.csv --force"),
    ("ln -s p.csv x.csv", "$0 augment x.csv -o p.csv --force"),
    (
        "cp p.csv x.csv.partial",
        "$0 augment x.csv.partial -o x.csv",
    ),
    ("ln p.csv x.csv.partial", "$0 augment p.csv -o x.csv"),
    (":", "$0 verify p.csv >>p.csv"),
    (":", "$0 verify p.csv >>p.csv.manifest.json"),
    (":", "$0 remake p.csv -o - >>p.csv.manifest.json"),
    (
        "ln p.csv.manifest.json x.csv",
        "$0 remake p.csv -o x.csv --force",
    ),
    (
        "cp p.csv.manifest.json x.csv.resume",
        "$0 remake x.csv.resume -o x.csv",
    ),
    (":", "$0 grids -n 1 --exclude p.csv -o p.csv --force"),
    (":", "$0 grids -n 1 --exclude p.csv >>p.csv"),
    (
        ":",
        "$0 grids --split a=1 --exclude d/test.csv -o d --force",
    ),
    (
        ":",
        "$0 grids --split a=1 --format txt --exclude d -o d --force",
    ),
    (
        "cp p.csv x.csv.partial",
        "$0 grids -n 1 --exclude x.csv.partial -o x.csv",
    ),
    (
        "cp p.csv x.csv.resume",
        "$0 grids -n 1 --exclude x.csv.resume -o x.csv",
    ),
    (
        "ln p.csv x.csv.manifest.json",
        "$0 grids -n 1 --exclude p.csv -o x.csv --force",
    ),
    (
        "ln p.csv x.csv.manifest.json.partial",
        "$0 grids -n 1 --exclude p.csv -o x.csv",
    ),
    (
        "ln p.csv x-00001.csv",
        "$0 grids -n 2 --rows-per-file 1 --exclude p.csv -o x.csv --force",
    ),
    (
        "echo {board} >t",
        "$0 puzzles -n 1 --layout chat --template-file t -o t --force",
    ),
];

#[test]
fn an_input_is_never_an_output_under_any_name() {
    for (prepare, command) in CASES {
        let sandbox = Sandbox::new();
        sandbox.stdout("puzzles -n 2 --seed 1 -o p.csv");
        sandbox.stdout("puzzles --split train=2,test=2 --seed 2 -o d");
        sandbox.stdout("puzzles -n 2 --seed 3 --layout hrm -o h");
        assert!(sandbox.shell(prepare).status.success(), "{prepare}");
        let before = sandbox.contents();
        let output = sandbox.shell(command);
        let message = stderr(&output);
        assert_eq!(output.status.code(), Some(2), "{command}: {message}");
        assert!(message.contains("is an input"), "{command}: {message}");
        assert!(sandbox.contents() == before, "{command}");
    }
}

#[test]
fn other_files_beside_the_inputs_are_free() {
    let sandbox = Sandbox::new();
    sandbox.stdout("puzzles --split train=2,test=2 --seed 2 -o d");
    let script = "$0 audit d >d/report.txt && $0 audit d -o d/report.txt --force && \
        $0 remake d --force && $0 augment -o /dev/null <d/test.csv";
    let output = sandbox.shell(script);
    assert!(output.status.success(), "{}", stderr(&output));
}
