//! Examples, shell completions and man pages, for a program's own command line.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Command, Subcommand};
use clap_complete::Shell;

use crate::output::{Inputs, Output};
use crate::report::Answer;

/// The commands that both programs have for describing themselves.
#[derive(Debug, Subcommand)]
pub enum Manual {
    /// Print a script that lets a shell complete this program's commands and options
    Completions {
        /// The shell that will read the script
        shell: Shell,
    },
    /// Write man pages for this program and each of its commands
    Man {
        /// The folder to write into, such as ~/.local/share/man/man1
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
}

impl Manual {
    /// Describes `program`.
    pub fn run(self, program: Command) -> Result<Answer> {
        match self {
            Self::Completions { shell } => {
                io::stdout().write_all(completions(shell, program)?.as_bytes())?;
            }
            Self::Man { folder } => {
                let mut program = program.disable_help_subcommand(true);
                program.build();
                let made = fs::create_dir_all(&folder).map_err(Into::into);
                made.and_then(|()| write_pages(&program, &folder))
                    .with_context(|| format!("can't write man pages in {}", folder.display()))?;
            }
        }
        Ok(Answer::Fine)
    }
}

/// Ends the help of a command of `program` with its examples. Each paragraph of `examples` starts
/// with a command's name. Those of [`Manual`] are added here.
pub fn with_examples(command: Command, program: &str, examples: &str) -> Command {
    let all = format!(
        "{examples}

completions
  # For zsh, with ~/.zfunc in its fpath
  {program} completions zsh > ~/.zfunc/_{program}
  # For fish, in every new shell
  {program} completions fish > ~/.config/fish/completions/{program}.fish

man
  # Where `man` finds them
  {program} man ~/.local/share/man/man1
  # Into a folder to package
  {program} man man1"
    );
    let heading = format!("{}\n", command.get_name());
    let own = all.split("\n\n").filter_map(|it| it.strip_prefix(&heading));
    let own = own.map(|lines| format!("Examples:\n{lines}"));
    let earlier = command.get_after_help().map(ToString::to_string);
    let paragraphs = Vec::from_iter(earlier.into_iter().chain(own));
    command.after_help(paragraphs.join("\n\n"))
}

fn write_pages(command: &Command, folder: &Path) -> Result<()> {
    let (page, mut text) = (clap_mangen::Man::new(command.clone()), Vec::new());
    page.render(&mut text)?;
    let path = folder.join(page.get_filename());
    let mut output = Output::create(Some(&path), true, &Inputs::default())?;
    output.write_all(&text)?;
    output.finish()?;
    let mut shown = command.get_subcommands().filter(|it| !it.is_hide_set());
    shown.try_for_each(|inner| write_pages(inner, folder))
}

fn completions(shell: Shell, mut program: Command) -> Result<String> {
    let mut script = Vec::new();
    let name = program.get_name().to_owned();
    clap_complete::generate(shell, &mut program, &name, &mut script);
    // For bash, clap_complete 4.6 spells a hyphen in the program's name in two ways that never
    // match, so nothing after a command would complete.
    let spelled = |hyphen| name.replace('-', hyphen);
    Ok(String::from_utf8(script)?.replace(&spelled("__subcmd__"), &spelled("__")))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn bash_completes_options_although_the_program_has_a_hyphen() {
        let grids = Command::new("grids").arg(clap::arg!(--seed));
        let script = completions(Shell::Bash, Command::new("a-b").subcommand(grids)).unwrap();
        let press_tab = "COMP_WORDS=(a-b grids --s) COMP_CWORD=2; _a__b a-b --s grids";
        let output = std::process::Command::new("bash")
            .args(["-c", &format!("{script}\n{press_tab}; echo $COMPREPLY")])
            .output()
            .unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stdout), "--seed\n");
    }
}
