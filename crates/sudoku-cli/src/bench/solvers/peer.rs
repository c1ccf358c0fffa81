//! Other people's solvers, as shell commands.

use std::fs::File;
use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Result, anyhow, bail, ensure};

use crate::bench::launch::{Ended, Launch};

const TIMEOUT: Duration = Duration::from_secs(60);

/// The `--peer` and `--timeout` options.
#[derive(clap::Args, Clone, Debug)]
#[command(about = None, long_about = None)]
pub struct Peers {
    /// Time a shell command among the solvers, as in mine=./solver; may repeat. It gets one puzzle
    /// a line, on standard input and as the file that a bare `{}` stands for, and prints each
    /// one's number of solutions, up to 2
    #[arg(long, value_name = "NAME=COMMAND")]
    peer: Vec<Peer>,

    /// Stop a peer that takes longer than this for one run
    #[arg(long, value_name = "SECONDS", default_value_t = TIMEOUT.as_secs(), value_parser = clap::value_parser!(u64).range(1..))]
    timeout: u64,
}

/// A shell command that reads one puzzle a line and prints one answer a line.
#[derive(Clone, Debug)]
pub struct Peer {
    pub name: String,
    command: String,
    pub(super) timeout: Duration,
    /// Whether its memory is [measured](crate::bench::meter).
    pub has_meter: bool,
}

impl Peers {
    /// Refuses a name that is among those `taken` by other rows, or that two peers share.
    pub fn check_names(&self, taken: &[&str]) -> Result<()> {
        let mut taken = taken.to_vec();
        for Peer { name, .. } in &self.peer {
            ensure!(
                !taken.contains(&&**name),
                "the name {name} is taken: give the peer another"
            );
            taken.push(name);
        }
        Ok(())
    }

    pub fn iter(&self) -> impl Iterator<Item = Peer> {
        self.peer.iter().map(|peer| Peer {
            timeout: Duration::from_secs(self.timeout),
            ..peer.clone()
        })
    }
}

impl Peer {
    pub fn new(name: &str, command: &str) -> Self {
        Self {
            name: name.to_owned(),
            command: command.to_owned(),
            timeout: TIMEOUT,
            has_meter: false,
        }
    }

    /// Runs it on a file of puzzles. `output` is as for [`Launch::run`].
    pub(super) fn run(&self, file: &Path, output: Option<u64>) -> Result<Ended> {
        let (name, script) = (&self.name, with_file(&self.command));
        let mut shell = Launch::new("sh", self.has_meter)?;
        shell.command.args(["-c", &script, name]).arg(file);
        shell.command.stdin(File::open(file)?);
        let ended = shell.run(output, Some(self.timeout));
        let ended = ended.map_err(|fault| anyhow!("{name} {fault:#}"))?;
        let fault = match ended.reading.status {
            // 1 is a negative answer, as `sudoku solve` gives for a puzzle without a solution.
            Some(0 | 1) => return Ok(ended),
            Some(126) => "can't be run",
            Some(127) => "was not found",
            None | Some(129..) => "crashed",
            Some(_) => "failed",
        };
        let (ending, complaint) = (&ended.reading.ending, ended.complaint());
        bail!("{name} {fault} ({ending}){complaint}")
    }
}

/// Has `{}` stand for the script's argument, so that the shell never reads the path as code. It may
/// have quotes of its own, but amid other quoted text it belongs to another language.
fn with_file(mut command: &str) -> String {
    let (mut script, mut quote, mut is_escaped) = (String::new(), None, false);
    while let Some(next) = command.chars().next() {
        let mut forms = ["{}", "'{}'", "\"{}\""].into_iter();
        let after = forms.find_map(|form| command.strip_prefix(form));
        if let Some(after) = after.filter(|_| quote.is_none() && !is_escaped) {
            script.push_str("\"$1\"");
            command = after;
            continue;
        }
        match next {
            _ if is_escaped => is_escaped = false,
            '\\' => is_escaped = quote != Some('\''),
            '\'' | '"' if quote.is_none() => quote = Some(next),
            _ => _ = quote.take_if(|&mut open| open == next),
        }
        script.push(next);
        command = &command[next.len_utf8()..];
    }
    script
}

impl FromStr for Peer {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts = text.split_once('=');
        match parts.map(|(name, command)| (name.trim(), command.trim())) {
            None | Some(("", _) | (_, "")) => Err("expected NAME=COMMAND"),
            Some((name, _)) if name.starts_with(['.', '/']) || name.contains(" --") => {
                Err("expected NAME=COMMAND, but what stands before the first = is a command")
            }
            Some((name, command)) => Ok(Self::new(name, command)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_peer_needs_a_name_and_a_command() {
        let Peer { name, command, .. } = "mine=LIMIT=2 ./solve".parse().unwrap();
        assert_eq!([name, command], ["mine", "LIMIT=2 ./solve"]);
        for text in [
            "./solve",
            "=./solve",
            "mine=",
            "./solve LIMIT=2",
            "solve --limit=2",
        ] {
            assert!(text.parse::<Peer>().is_err(), "{text}");
        }
    }

    #[test]
    fn braces_are_the_file_unless_they_are_in_a_quoted_text() {
        let file = r#"a "$1" --in="$1" "$1" <"$1""#;
        assert_eq!(with_file(r#"a {} --in='{}' "{}" <{}"#), file);
        for other in [
            r#"awk 'END {}' é"#,
            r#"py '"{}".f' "\"{}" \{}"#,
            r"'\' '' x",
        ] {
            assert_eq!(
                with_file(&format!("{other} {{}}")),
                format!("{other} \"$1\"")
            );
        }
    }
}
