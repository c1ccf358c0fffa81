//! outputs.tsv: each line has a command's status, what it gave, and the command.
//!
//! What it gave is a hash of its rows, or its JSON report, or `-` if only the status counts.

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use super::matrix::Line;
use super::sandbox::Sandbox;

pub fn record(sandbox: &Sandbox, Line { heading, command }: &Line) -> Result<String> {
    let status = heading.iter().find_map(|word| word.parse().ok());
    let status = status.unwrap_or(0);
    let stdout = sandbox.run(command, status)?;
    let given = match heading[0] {
        "rows" => sandbox.rows(stdout)?,
        "report" => serde_json::from_slice::<Value>(&stdout)?.to_string(),
        _ => "-".into(),
    };
    Ok(format!("{status}\t{given}\t{command}\n"))
}

pub fn check(sandbox: &Sandbox, line: &str) -> Result<()> {
    let [status, given, command] = Vec::from_iter(line.splitn(3, '\t'))[..] else {
        bail!("a damaged line: {line}");
    };
    let check = || {
        let stdout = sandbox.run(command, status.parse()?)?;
        if given.starts_with('{') {
            return same_fields(&given.parse()?, &serde_json::from_slice(&stdout)?);
        }
        ensure!(
            given == "-" || given == sandbox.rows(stdout)?,
            "other bytes than the release's"
        );
        Ok(())
    };
    check().with_context(|| command.to_owned())
}

/// A report may gain fields, and its floats may move by rounding.
fn same_fields(was: &Value, is: &Value) -> Result<()> {
    match (was, is) {
        (Value::Object(was), Value::Object(is)) => was.iter().try_for_each(|(key, was)| {
            let is = is.get(key).with_context(|| format!("{key} is gone"))?;
            same_fields(was, is).with_context(|| key.clone())
        }),
        (Value::Array(was), Value::Array(is)) if was.len() == is.len() => was
            .iter()
            .zip(is)
            .try_for_each(|(was, is)| same_fields(was, is)),
        _ => {
            let floats = was.as_f64().zip(is.as_f64()).filter(|_| was.is_f64());
            let is_near = floats.is_some_and(|(was, is)| (was - is).abs() <= 1e-9);
            ensure!(was == is || is_near, "was {was} and is {is}");
            Ok(())
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    /// Whether `today` passes for what `released` gave.
    fn passes(kind: &str, released: &str, today: &str) -> bool {
        let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let [first, second] = folders.each_ref().map(|folder| Sandbox {
            folder: folder.path().into(),
            path: std::env::var_os("PATH").unwrap(),
        });
        let (heading, command) = (vec![kind], released.into());
        let line = record(&first, &Line { heading, command }).unwrap();
        check(&second, &line.replace(released, today)).is_ok()
    }

    #[test]
    fn any_change_to_the_rows_or_the_status_is_noticed() {
        let released = "mkdir d; echo 123 > d/a; echo 456 | gzip > b.gz; echo 789";
        let with = |old, new| passes("rows", released, &released.replace(old, new));
        assert!(with("gzip", "gzip -1") && with("789", "789; echo 0 | tee manifest.json >&2"));
        assert!(!with("123", "124") && !with("456", "457") && !with("789", "788"));
        assert!(!with("d/a", "d/c") && !with("789", "789; touch c") && !with("789", "789; false"));
    }

    #[test]
    fn a_report_may_only_gain_fields_and_round_otherwise() {
        let released = r#"echo '{"f":[{"n":3,"p":0.5,"x":null}]}'"#;
        let with = |old, new| passes("report", released, &released.replace(old, new));
        assert!(with("0.5", "0.5000000001") && with("null", r#"null,"y":1"#));
        assert!(!with("0.5", "0.50000001") && !with("3", "4") && !with(r#","x":null"#, ""));
    }
}
