//! What the name of a file promises.

use crate::sandbox::{Sandbox, stderr};

#[test]
fn an_extension_that_promises_another_format_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.stdout("puzzles -n 2 --seed 1 -o p.csv");
    let before = sandbox.contents();
    for (command, cause) in [
        ("grids -n 1 -o", "a format that can't be written"),
        ("puzzles -n 1 -o", "a format that can't be written"),
        ("remake p.csv -o", "remake doesn't convert"),
        ("augment p.csv --augment 1 -o", "can't be written as"),
        ("annotate p.csv --columns clues -o", "can't be written as"),
        ("audit p.csv -o", "can't be written as"),
        (
            "score p.csv --prediction solution -o",
            "can't be written as",
        ),
    ] {
        for name in ["x.png", "x.PDF", "x.safetensors", "x.xml.gz", "x.csv.br"] {
            sandbox.refuses(&format!("{command} {name}"), cause);
            assert!(sandbox.contents() == before, "{command} {name}");
        }
        for name in ["run.2", "run.final", "run"] {
            let copy = sandbox.copy();
            copy.stdout(&format!("{command} {name}"));
            assert!(copy.size(name) > 0, "{command} {name}");
        }
    }
    sandbox.refuses("audit p.csv -o x.csv", "can't be written as .csv");
    sandbox.stdout("audit p.csv --json -o x.js");
}

#[test]
fn a_dataset_that_has_such_a_name_is_remade_under_it() {
    let sandbox = Sandbox::new();
    sandbox.stdout("grids -n 2 --seed 1 --format csv -o x.png");
    let before = sandbox.contents();
    std::fs::remove_file(sandbox.path("x.png")).unwrap();
    sandbox.stdout("remake x.png");
    assert!(sandbox.contents() == before);
}

#[test]
fn a_file_stands_for_the_manifest_that_lists_it_or_has_none() {
    let sandbox = Sandbox::new();
    sandbox.stdout("grids --split a=1,b=1 --seed 1 -o d");
    assert_eq!(sandbox.stdout("verify d/a.csv"), sandbox.stdout("verify d"));
    for (name, content) in [
        ("d/c.csv", "id,grid\n"),
        ("a.jsonl", "{\"id\":0}\n"),
        ("a.txt", ""),
    ] {
        sandbox.write(name, content);
        for command in ["verify", "remake"] {
            let output = sandbox.run(&format!("{command} {name}"));
            let expected = format!("error: {name} has no manifest\n");
            assert_eq!((output.status.code(), stderr(&output)), (Some(2), expected));
        }
    }
    sandbox.write("a.txt.manifest.json", "{");
    sandbox.refuses(
        "verify a.txt",
        "can't use a.txt.manifest.json as a manifest",
    );
}
