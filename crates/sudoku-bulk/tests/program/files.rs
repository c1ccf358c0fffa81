//! Where the bytes go, and what happens when they can't.

use std::fs::{self, Permissions};
use std::io::{self, Read};
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::process::Stdio;

use crate::sandbox::{Sandbox, stderr, wait_until};

const SMALL: &str = "grids -n 100 --seed 3";

#[test]
fn an_existing_file_needs_force_and_keeps_its_permissions() {
    let sandbox = Sandbox::new();
    sandbox.write("a.csv", "precious");
    fs::set_permissions(sandbox.path("a.csv"), Permissions::from_mode(0o640)).unwrap();
    sandbox.refuses(&format!("{SMALL} -o a.csv"), "--force");
    assert_eq!(sandbox.text("a.csv"), "precious");
    assert_eq!(sandbox.files(), ["a.csv"]);

    sandbox.stdout(&format!("{SMALL} -o a.csv --force"));
    assert_eq!(sandbox.text("a.csv"), sandbox.stdout(SMALL));
    let mode = sandbox
        .path("a.csv")
        .metadata()
        .unwrap()
        .permissions()
        .mode();
    assert_eq!(mode & 0o777, 0o640);
}

#[test]
fn an_existing_file_survives_a_kill_and_a_second_run_is_locked_out() {
    let sandbox = Sandbox::new();
    sandbox.write("a.csv", "precious");
    let long = "grids -n 100M --seed 3 -o a.csv --force --threads 1 --columns rank";
    let mut child = sandbox.command(long).spawn().unwrap();
    wait_until(|| sandbox.size("a.csv.partial") > 0);
    let second = sandbox.run(&format!("{SMALL} -o a.csv --force"));
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(stderr(&second).contains("another run is writing to a.csv"));
    assert_eq!(second.status.code(), Some(3));
    assert_eq!(sandbox.text("a.csv"), "precious");

    sandbox.stdout(&format!("{SMALL} -o a.csv --force"));
    assert_eq!(sandbox.text("a.csv"), sandbox.stdout(SMALL));
    assert!(!sandbox.path("a.csv.partial").exists());
}

#[test]
fn an_existing_file_survives_a_failed_write() {
    let sandbox = Sandbox::new();
    sandbox.write("a.csv", "precious");
    let output = sandbox.shell("trap '' XFSZ; ulimit -f 8; $0 grids -n 1k -o a.csv --force");
    assert_eq!(output.status.code(), Some(2));
    assert!(stderr(&output).contains("can't write to a.csv: File too large"));
    assert_eq!(sandbox.text("a.csv"), "precious");
    assert_eq!(sandbox.files(), ["a.csv"]);
}

#[test]
fn a_run_ends_however_few_files_it_may_open() {
    let statuses = Vec::from_iter((4..20).map(|files| {
        let args = "grids -n 9 --seed 1 --threads 1 -o a.csv";
        // A run that spins is ended by a signal.
        let script = format!("ulimit -c 0; ulimit -t 20; ulimit -n {files}; exec $0 {args}");
        let output = Sandbox::new().shell(&script);
        let status = output.status.code().expect("no signal");
        assert!(status == 0 || stderr(&output).contains("open files") || status == 127);
        status
    }));
    assert!(
        statuses.contains(&2) && statuses.ends_with(&[0]),
        "{statuses:?}"
    );
}

#[test]
fn impossible_places_are_named() {
    let sandbox = Sandbox::new();
    sandbox.refuses(&format!("{SMALL} -o no/a.csv"), "there is no folder no");
    sandbox.refuses(&format!("{SMALL} -o . --force"), "is a folder");
    sandbox.refuses(&format!("{SMALL} -o {}", "a".repeat(240)), "too long");
    assert!(sandbox.files().is_empty());
    symlink("loop", sandbox.path("loop")).unwrap();
    sandbox.refuses(&format!("{SMALL} -o loop"), "symbolic links");
    if cfg!(target_os = "linux") {
        sandbox.refuses(&format!("{SMALL} -o /dev/full"), "No space left");
    }
}

#[test]
fn a_link_is_written_through() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("data")).unwrap();
    symlink("real.csv", sandbox.path("data/link.csv")).unwrap();
    sandbox.stdout(&format!("{SMALL} -o data/link.csv"));
    sandbox.refuses(&format!("{SMALL} -o data/link.csv"), "--force");
    assert!(sandbox.path("data/link.csv").is_symlink());
    assert!(
        sandbox
            .stdout("verify data/link.csv")
            .ends_with("real.csv: ok\n")
    );
    assert_eq!(sandbox.text("data/real.csv"), sandbox.stdout(SMALL));
}

#[test]
fn devices_pipes_and_descriptors_are_written_in_place() {
    let sandbox = Sandbox::new();
    let expected = sandbox.stdout(SMALL);
    assert_eq!(sandbox.stdout(&format!("{SMALL} -o /dev/null")), "");
    assert_eq!(sandbox.stdout(&format!("{SMALL} -o -")), expected);

    let output = sandbox.shell(&format!("mkfifo p; $0 {SMALL} -o p & cat p; wait $!"));
    assert!(output.status.success());
    assert_eq!(output.stdout, expected.as_bytes());
    assert!(sandbox.path("p").metadata().unwrap().file_type().is_fifo());

    sandbox.shell(&format!("echo first >log; $0 {SMALL} -o /dev/stdout >>log"));
    assert_eq!(sandbox.text("log"), format!("first\n{expected}"));
    assert_eq!(sandbox.files(), ["log", "p"]);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("grids -n 10G --seed 3");
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdout
        .take()
        .unwrap()
        .read_exact(&mut [0; 100])
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(
        (output.status.code(), stderr(&output).as_str()),
        (Some(0), "")
    );
}

#[test]
fn a_closed_stderr_changes_nothing() {
    let sandbox = Sandbox::new();
    for status in [0, 2] {
        let (_, closed) = io::pipe().unwrap();
        let mut command = sandbox.command("grids -n 10 -o a.csv");
        assert_eq!(
            command.stderr(closed).status().unwrap().code(),
            Some(status)
        );
    }
    assert_eq!(sandbox.text("a.csv").lines().count(), 11);
}
