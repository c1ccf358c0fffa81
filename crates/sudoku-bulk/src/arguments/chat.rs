//! The options that say what the columns `prompt` and `completion` hold.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use encoding_rs_io::DecodeReaderBytesBuilder;
use sudoku_dataset::{Chat, Drawing, Reasoning};
use sudoku_program::args::choice_parser;

/// Far more than a recipe accepts, so that the refusal is the recipe's.
const MAX_BYTES: u64 = 1 << 20;

#[derive(Args, Clone, Debug)]
#[command(about = None, long_about = None)]
pub(crate) struct ChatArgs {
    /// How boards are written [default: rows]
    #[arg(long, value_parser = choice_parser(Drawing::ALL, Drawing::name))]
    drawing: Option<Drawing>,

    /// Your own prompt, with {board} where the puzzle goes and {blank} for its blank mark
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    template: Option<String>,

    /// A file that holds such a prompt
    #[arg(long, value_name = "FILE", conflicts_with = "template")]
    pub(super) template_file: Option<PathBuf>,

    /// The column that comes before the answer
    #[arg(long, value_name = "COLUMN", value_parser = choice_parser(Reasoning::ALL, Reasoning::name))]
    reasoning: Option<Reasoning>,
}

impl ChatArgs {
    pub(super) fn chat(&self) -> Result<Chat> {
        let mut chat = Chat::default();
        (chat.drawing, chat.reasoning) = (self.drawing.unwrap_or_default(), self.reasoning);
        chat.template = self.template.clone().unwrap_or(chat.template);
        if let Some(path) = &self.template_file {
            let mut decoder = DecodeReaderBytesBuilder::new();
            decoder.strip_bom(true);
            let read = |file: File| io::read_to_string(decoder.build(file.take(MAX_BYTES)));
            let text = File::open(path).and_then(read);
            let text = text.with_context(|| format!("can't read {}", path.display()))?;
            // Editors differ in line ends, and in whether the last line has one.
            chat.template = Vec::from_iter(text.trim_end().lines()).join("\n");
        }
        Ok(chat)
    }
}

/// The options that give this chat, without a value where it is the default. A file's text is
/// stored and not its name, so that a manifest needs nothing else.
pub(super) fn options(chat: &Chat) -> [(&'static str, Option<String>); 3] {
    let usual = Chat::default();
    [
        (
            "--drawing",
            (chat.drawing != usual.drawing).then(|| chat.drawing.name().to_owned()),
        ),
        (
            "--template",
            (chat.template != usual.template).then(|| chat.template.clone()),
        ),
        (
            "--reasoning",
            chat.reasoning.map(|column| column.name().to_owned()),
        ),
    ]
}
