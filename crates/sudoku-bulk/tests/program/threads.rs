//! Files that are long enough for several threads to share their reading and hashing.

use serde_json::Value;

use crate::sandbox::Sandbox;

/// The report, which must not depend on the threads.
fn report(sandbox: &Sandbox, command: &str) -> Value {
    let [one, four] = [1, 4].map(|it| sandbox.run(&format!("{command} --json --threads {it}")));
    assert_eq!(one, four, "{command}");
    serde_json::from_slice(&one.stdout).unwrap()
}

#[test]
fn audits_and_scores_are_the_same_on_threads() {
    let sandbox = Sandbox::new();
    let make = "puzzles -n 3000 --augment 9 --clues 50 --seed 1 --columns id,group,puzzle,solution";
    let table = sandbox.stdout(make);
    let mut answers = Vec::from_iter(table.lines().map(|row| {
        let (id, solution) = (
            row.split_once(',').unwrap().0,
            row.rsplit_once(',').unwrap().1,
        );
        let is_right = !id.ends_with('7');
        format!("{id},{}\n", if is_right { solution } else { "no idea" })
    }));
    answers.swap(18_000, 18_500);
    sandbox.write("answers.csv", answers.concat());
    let formats = [Some("csv"), cfg!(feature = "parquet").then_some("parquet")];
    for format in formats.into_iter().flatten() {
        sandbox.stdout(&format!("{make} -o a.{format}"));
        let audit = report(&sandbox, &format!("audit a.{format}"));
        assert_eq!(audit["files"][0]["classes"], 3000);
        assert_eq!(audit["files"][0]["uniformity"]["grids"], 3000);
        let score = report(
            &sandbox,
            &format!("score a.{format} answers.csv --prediction solution"),
        );
        assert_eq!(
            [&score["solved"], &score["independent_rows"]],
            [27_000, 3000]
        );
    }
}

#[test]
fn workers_hash_a_file_as_blake3_does() {
    let sandbox = Sandbox::new();
    sandbox.stdout("grids -n 100k --seed 1 --hash blake3 --threads 6 -o a.csv");
    let manifest: Value = serde_json::from_slice(&sandbox.read("a.csv.manifest.json")).unwrap();
    let expected = blake3::hash(sandbox.stdout("grids -n 100k --seed 1").as_bytes());
    assert_eq!(manifest["files"][0]["blake3"], *expected.to_hex());
    assert_eq!(blake3::hash(&sandbox.read("a.csv")), expected);
}
