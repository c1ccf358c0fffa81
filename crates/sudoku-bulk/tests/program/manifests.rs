//! Manifests, `verify` and `remake`.

use std::fs;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::sandbox::{Sandbox, stderr};

const MANIFEST: &str = "a.csv.manifest.json";

fn edit_manifest(sandbox: &Sandbox, edit: impl FnOnce(&mut Value)) {
    let mut manifest = sandbox.text(MANIFEST).parse().unwrap();
    edit(&mut manifest);
    sandbox.write(MANIFEST, manifest.to_string());
}

#[test]
fn a_manifest_holds_the_recipe_and_nothing_of_the_run() {
    let (first, second) = (Sandbox::new(), Sandbox::new());
    first.stdout("grids -n 1k --seed 42 --shard 2/8 -o a.csv --threads 1");
    let elsewhere = second.path("a.csv").display().to_string();
    second.stdout(&format!(
        "grids --shard 2/8 -n 1_000 --columns ID,grid --seed 42 -q --force -o {elsewhere}"
    ));
    assert_eq!(first.text(MANIFEST), second.text(MANIFEST));
    assert_eq!(first.files(), ["a.csv", MANIFEST]);

    let hash = Sha256::digest(first.read("a.csv"));
    let sha256: String = hash.iter().map(|byte| format!("{byte:02x}")).collect();
    let arguments =
        "grids --rows 1000 --seed 42 --method uniform --shard 2/8 --columns id,grid --format csv";
    let expected = json!({
        "manifest_version": 3,
        "stream_version": 1,
        "arguments": arguments.split(' ').collect::<Vec<_>>(),
        "output": "a.csv",
        "rows": 125,
        "files": [{"path": "a.csv", "first_id": 125, "rows": 125, "bytes": 10_758, "sha256": sha256}],
    });
    assert_eq!(first.text(MANIFEST).parse::<Value>().unwrap(), expected);
}

#[test]
fn verify_names_each_file_that_differs() {
    let sandbox = Sandbox::new();
    sandbox.stdout("grids -n 16k --seed 1 --rows-per-file 4k -o a.csv --threads 1");
    assert_eq!(sandbox.stdout("verify a.csv").matches(": ok\n").count(), 4);

    let mut changed = sandbox.read("a-00000.csv");
    changed[5000] ^= 1;
    sandbox.write("a-00000.csv", changed);
    sandbox.write("a-00001.csv", "id,grid\n");
    fs::remove_file(sandbox.path("a-00003.csv")).unwrap();
    let output = sandbox.run(&format!("verify {MANIFEST}"));
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(
        String::from_utf8(output.stdout).unwrap(),
        "a-00000.csv: has another SHA-256\na-00001.csv: has 8 bytes, not 348,008\n\
         a-00002.csv: ok\na-00003.csv: missing\n"
    );
}

#[test]
fn blake3_takes_the_place_of_sha256() {
    let sandbox = Sandbox::new();
    sandbox.stdout("grids -n 30k --seed 1 -o a.csv --hash blake3");
    let manifest: Value = sandbox.text(MANIFEST).parse().unwrap();
    let bytes = sandbox.read("a.csv");
    let blake3 = blake3::hash(&bytes).to_string();
    assert_eq!(
        manifest["files"],
        json!([{"path": "a.csv", "first_id": 0, "rows": 30_000, "bytes": bytes.len(), "blake3": blake3}])
    );
    assert_eq!(sandbox.stdout("verify a.csv"), "a.csv: ok\n");
    sandbox.stdout("remake a.csv -o /dev/null");
    sandbox.stdout("remake a.csv -o b.csv");
    assert_eq!(
        sandbox
            .text("b.csv.manifest.json")
            .replace("b.csv", "a.csv"),
        sandbox.text(MANIFEST)
    );

    sandbox.write("a.csv", Vec::from_iter(bytes.into_iter().rev()));
    let output = sandbox.run("verify a.csv");
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(output.stdout, b"a.csv: has another BLAKE3 hash\n");

    edit_manifest(&sandbox, |manifest| {
        manifest["files"][0]["blake3"] = Value::Null
    });
    sandbox.refuses("verify a.csv", "`sha256` or `blake3`");
}

#[cfg(feature = "parquet")]
#[test]
fn a_card_is_the_same_under_either_hash() {
    let sandbox = Sandbox::new();
    sandbox.stdout("grids -n 5 --seed 1 --layout hf -o a");
    sandbox.stdout("grids -n 5 --seed 1 --layout hf -o b --hash blake3");
    assert_eq!(sandbox.text("a/README.md"), sandbox.text("b/README.md"));
}

#[test]
fn an_excluded_neighbour_is_known_under_either_hash() {
    for hash in ["sha256", "blake3"] {
        let sandbox = Sandbox::new();
        sandbox.stdout(&format!("grids -n 5 --seed 1 -o a.csv --hash {hash}"));
        let warns = |args| stderr(&sandbox.run(args)).contains("overlapping rows");
        assert!(
            !warns("grids -n 5 --seed 1 -o b.csv --exclude a.csv"),
            "{hash}"
        );
        sandbox.shell("rm b.csv*");
        assert!(warns("grids -n 5 --seed 1 -o b.csv"), "{hash}");
    }
}

#[test]
fn a_manifest_may_pass_through_an_editor() {
    let sandbox = Sandbox::new();
    sandbox.stdout("grids -n 5 --seed 1 -o a.csv");
    let text = format!("\u{feff}{}", sandbox.text(MANIFEST).replace('\n', "\r\n"));
    sandbox.write("utf8.json", &text);
    sandbox.write(
        "utf16.json",
        Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)),
    );
    assert_eq!(
        sandbox.stdout("verify utf8.json utf16.json"),
        "a.csv: ok\na.csv: ok\n"
    );
}

#[test]
fn unusable_manifests_are_refused() {
    let sandbox = Sandbox::new();
    for (pointer, value, command, cause) in [
        ("/manifest_version", json!(4), "verify", "newer sudoku-bulk"),
        ("/files", json!([]), "verify", "no files"),
        ("/rows", json!(6), "verify", "5 rows, not 6"),
        ("/files/0/path", json!("../a.csv"), "verify", "not within"),
        ("/output", json!("../b.csv"), "remake", "not within"),
        ("/stream_version", json!(2), "remake", "stream version 2"),
        (
            "/arguments",
            json!(["remake", "a.csv"]),
            "remake",
            "can't be used",
        ),
    ] {
        sandbox.stdout("grids -n 5 --seed 1 -o a.csv --force");
        edit_manifest(&sandbox, |manifest| {
            *manifest.pointer_mut(pointer).unwrap() = value
        });
        sandbox.refuses(&format!("{command} {MANIFEST}"), cause);
    }
    sandbox.refuses("verify c.csv", "can't read c.csv");
    sandbox.refuses("verify .", "has no manifest.json");
}

#[test]
fn a_manifest_is_enough_to_make_the_files_again() {
    for (args, manifest) in [
        (
            "-n 99 --start 7 --method shuffle --columns rank,cells --no-header -o a.csv",
            MANIFEST,
        ),
        (
            "-n 99 --shard 2/3 --rows-per-file 20 --format jsonl.gz -o a",
            "a.manifest.json",
        ),
        ("--split train=30,test=9 --format npz -o .", "manifest.json"),
    ] {
        let (original, copy) = (Sandbox::new(), Sandbox::new());
        original.stdout(&format!("grids {args}"));
        copy.write(manifest, original.read(manifest));
        copy.stdout(&format!("remake {manifest}"));
        copy.assert_same_files(&original);
        copy.refuses(&format!("remake {manifest}"), "--force");
    }
}

#[test]
fn remake_reports_a_difference_and_keeps_the_evidence() {
    let sandbox = Sandbox::new();
    sandbox.stdout("grids -n 5 --seed 1 -o a.csv");
    sandbox.stdout("remake a.csv -o b.csv");
    assert_eq!(sandbox.stdout("remake a.csv -o -"), sandbox.text("a.csv"));
    edit_manifest(&sandbox, |manifest| manifest["arguments"][4] = json!("2"));
    for stream in ["-", "/dev/null"] {
        let output = sandbox.run(&format!("remake a.csv -o {stream}"));
        assert_eq!(output.status.code(), Some(1), "{stream}");
    }
    let edited = sandbox.text(MANIFEST);
    let output = sandbox.run("remake a.csv --force");
    assert_eq!(output.status.code(), Some(1));
    assert!(stderr(&output).contains("\"a.csv\" did not come out as"));
    assert_eq!(sandbox.text(MANIFEST), edited);
}

#[test]
fn remake_writes_no_format_under_the_name_of_another() {
    let sandbox = Sandbox::new();
    sandbox.stdout("grids -n 5 --seed 1 -o a.csv.gz");
    for name in ["b.csv", "b.csv.zst", "b.jsonl.gz", "b.npy"] {
        sandbox.refuses(&format!("remake a.csv.gz -o {name}"), "is csv.gz");
    }
    for name in ["b", "b.gz", "b.CSV.gz"] {
        sandbox.stdout(&format!("remake a.csv.gz -o {name}"));
    }
    sandbox.stdout("grids -n 5 --seed 1 --format csv -o a.txt");
    sandbox.stdout("remake a.txt -o a.txt --force");
}

#[test]
fn a_manifest_is_in_the_way_only_if_it_is_not_ours() {
    let sandbox = Sandbox::new();
    sandbox.stdout("grids -n 5 --seed 1 -o a.csv");
    fs::remove_file(sandbox.path("a.csv")).unwrap();
    sandbox.stdout("grids -n 6 --seed 1 -o a.csv");
    sandbox.stdout("verify a.csv");

    sandbox.write("manifest.json", "{\"name\": \"my app\"}");
    sandbox.refuses("grids --split train=5 -o .", "manifest.json already exists");
}

#[test]
fn replacing_a_dataset_removes_its_surplus_parts_and_nothing_else() {
    let sandbox = Sandbox::new();
    sandbox.stdout("grids -n 40 --seed 1 --rows-per-file 10 -o a.csv");
    sandbox.write("a-00003.csv", "edited since");
    sandbox.refuses("grids -n 5 --seed 1 -o a.csv", "a-00000.csv already exists");
    sandbox.stdout("grids -n 40 --seed 1 --rows-per-file 20 -o a.csv --force");
    assert_eq!(
        sandbox.files(),
        ["a-00000.csv", "a-00001.csv", "a-00003.csv", MANIFEST]
    );
}
