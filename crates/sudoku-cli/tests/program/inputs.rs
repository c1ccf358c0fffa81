//! No command harms a file that it reads.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::run::FIRST_GRID;

#[test]
fn an_input_is_never_an_output_under_any_name() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("inputs");
    let printers = "puzzle solve count rate explain hint transform canon rank unrank".split(' ');
    let appending = printers.map(|command| format!("$0 {command} g >>g"));
    let others = [
        "$0 solve --all g >>g",
        "$0 solve <g >>g",
        "$0 hint --board g >>g",
        "$0 bench --print --corpus g >>g",
        "$0 puzzle g -o g --force",
        "$0 puzzle - -o g --force <g",
        "ln g x.partial && $0 puzzle g -o x",
        "ln -s g x.html && $0 puzzle g -o x.html --force",
    ];
    for script in appending.chain(others.map(String::from)) {
        let _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("g"), FIRST_GRID).unwrap();
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_sudoku")]);
        let output = shell.current_dir(&folder).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(2), "{script}: {message}");
        assert!(message.contains("is an input"), "{script}: {message}");
        assert_eq!(fs::read_to_string(folder.join("g")).unwrap(), FIRST_GRID);
    }
}
