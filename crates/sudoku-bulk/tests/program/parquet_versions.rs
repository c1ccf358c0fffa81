//! Parquet files with floats have changed since the first release, whose own keep their bytes.

use std::fs;

use serde_json::Value;

use crate::sandbox::Sandbox;

const ARGS: &str = "puzzles -n 4 --seed 44 --columns id,rating --rows-per-file 2 -o a.parquet";
const MANIFEST: &str = "a.parquet.manifest.json";
const RELEASED: &str = r#"{"manifest_version":1,"stream_version":1,
"arguments":["puzzles","--rows","4","--seed","44","--method","uniform","--columns","id,rating","--format","parquet","--rows-per-file","2"],
"output":"a.parquet","rows":4,"files":[
{"path":"a-00000.parquet","first_id":0,"rows":2,"bytes":360,"sha256":"10fab74cce9f4da23f74cbf4fada4761369228a5fca00af945b89648dd6edf26"},
{"path":"a-00001.parquet","first_id":2,"rows":2,"bytes":360,"sha256":"c8a5c79760e7283ed3f1cd4871e7920824e5920d024253ec197593fc2b6c663d"}]}"#;

fn released() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(MANIFEST, RELEASED);
    sandbox.stdout("remake a.parquet");
    sandbox
}

#[test]
fn new_files_differ_only_in_the_order_of_floats() {
    let (old, new) = (released(), Sandbox::new());
    new.stdout(ARGS);
    let [was, is] = [&old, &new].map(|sandbox| sandbox.read("a-00000.parquet"));
    assert_eq!(was.len(), is.len());
    let changes = was.into_iter().zip(is).filter(|(was, is)| was != is);
    assert_eq!(Vec::from_iter(changes), [(0x2c, 0x1c)]);

    let manifest = new.text(MANIFEST);
    assert_eq!(manifest.parse::<Value>().unwrap()["format_version"], 2);
    new.stdout("remake a.parquet -o b.parquet");
    new.write(
        MANIFEST,
        manifest.replace("format_version\": 2", "format_version\": 3"),
    );
    new.refuses("remake a.parquet -o c.parquet", "newer sudoku-bulk");
}

#[test]
fn a_released_run_is_resumed_to_its_own_bytes() {
    for is_finished in [true, false] {
        let sandbox = released();
        fs::remove_file(sandbox.path("a-00001.parquet")).unwrap();
        if !is_finished {
            let heading = RELEASED
                .replace("manifest_version", "resume_version")
                .replace('\n', "");
            let heading = heading.split(",\"output").next().unwrap();
            sandbox.write("a.parquet.resume", format!("{heading}}}"));
            fs::remove_file(sandbox.path(MANIFEST)).unwrap();
        }
        sandbox.stdout(&format!("{ARGS} --resume"));
        let [now, then] = [&sandbox.text(MANIFEST), RELEASED].map(str::parse::<Value>);
        assert_eq!(now.unwrap(), then.unwrap());
        sandbox.stdout("verify a.parquet");
    }
}
