//! Conversations, as lists of messages in JSON or as Python prints them.

use std::str::Chars;

use serde_json::Value;

const SPEAKER_KEYS: [&str; 4] = ["role", "from", "speaker", "author"];
const TEXT_KEYS: [&str; 5] = ["content", "value", "text", "parts", "message"];
const ASSISTANTS: [&str; 6] = ["assistant", "gpt", "model", "bot", "ai", "chatgpt"];
const SYSTEMS: [&str; 2] = ["system", "developer"];

/// What was asked and what was answered.
#[derive(Default)]
pub(crate) struct Chat {
    /// All that was said to the assistant before its last message.
    pub(crate) question: String,
    /// Where in it the opening system messages end, and where its last message starts.
    pub(crate) system_end: usize,
    pub(crate) last_start: usize,
    /// The assistant's last message, unless a question follows it.
    pub(crate) answer: String,
}

impl Chat {
    /// The chat in `text`, if that is a list of messages or one message.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let start = text.trim_start();
        (start.strip_prefix('[').unwrap_or(start).trim_start()).strip_prefix('{')?;
        let from_python = || serde_json::from_str(&python_as_json(text)?).ok();
        let messages = match serde_json::from_str(text).ok().or_else(from_python)? {
            Value::Array(messages) => messages,
            message => vec![message],
        };
        let mut chat = Self::default();
        for message in &messages {
            let speaker = SPEAKER_KEYS.iter().find_map(|key| message.get(key));
            let speaker = speaker?.as_str()?.to_lowercase();
            chat.answer.clear();
            if ASSISTANTS.contains(&speaker.as_str()) {
                push_text(message, &mut chat.answer);
                continue;
            }
            chat.last_start = chat.question.len();
            push_text(message, &mut chat.question);
            if SYSTEMS.contains(&speaker.as_str()) && chat.system_end == chat.last_start {
                chat.system_end = chat.question.len();
            }
        }
        Some(chat)
    }
}

/// Respells what Python prints for a list of dicts, or NumPy for an array of them, which has no
/// commas, and JSON with NaN or half a surrogate pair. It takes one pass, however deep the nesting.
fn python_as_json(text: &str) -> Option<String> {
    let respell = |code: &str| {
        let code = code.to_lowercase().replace(char::is_whitespace, "");
        let words = ["none", "nan", "-infinity", "infinity", "-inf", "inf"].into_iter();
        words.fold(code.replace("}{", "},{"), |code, word| {
            code.replace(word, "null")
        })
    };
    let (mut json, mut rest) = (String::new(), text);
    while let Some(start) = rest.find(['\'', '"']) {
        json += &respell(&rest[..start]);
        let mut marks = rest[start..].chars();
        let (quote, mut string) = (marks.next()?, String::new());
        loop {
            string.push(match marks.next()? {
                '\\' => unescape(&mut marks)?,
                mark if mark == quote => break,
                mark => mark,
            });
        }
        json += &Value::String(string).to_string();
        rest = marks.as_str();
    }
    Some(json + &respell(rest))
}

/// The character that Python's `repr` wrote as a backslash and these marks.
fn unescape(marks: &mut Chars<'_>) -> Option<char> {
    let length = match marks.next()? {
        'n' => return Some('\n'),
        'r' => return Some('\r'),
        't' => return Some('\t'),
        'x' => 2,
        'u' => 4,
        'U' => 8,
        mark => return Some(mark),
    };
    let code = (marks.take(length)).try_fold(0, |code, mark| Some(code * 16 + mark.to_digit(16)?));
    Some(char::from_u32(code?).unwrap_or(char::REPLACEMENT_CHARACTER))
}

pub(crate) fn is_message_key(key: &str) -> bool {
    SPEAKER_KEYS.contains(&key) || TEXT_KEYS.contains(&key)
}

/// A message's content is a string, or a list of parts.
fn push_text(value: &Value, text: &mut String) {
    match value {
        Value::String(part) => text.extend([part, "\n\n"]),
        Value::Array(parts) => parts.iter().for_each(|part| push_text(part, text)),
        _ => (TEXT_KEYS.iter().filter_map(|key| value.get(key))).for_each(|v| push_text(v, text)),
    }
}
