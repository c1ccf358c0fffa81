//! Conversations, as lists of messages in JSON.

use serde_json::Value;

const SPEAKER_KEYS: [&str; 4] = ["role", "from", "speaker", "author"];
const TEXT_KEYS: [&str; 5] = ["content", "value", "text", "parts", "message"];
const ASSISTANTS: [&str; 6] = ["assistant", "gpt", "model", "bot", "ai", "chatgpt"];

/// What was asked and what was answered.
#[derive(Default)]
pub(crate) struct Chat {
    /// All that was said to the assistant before its last message.
    pub(crate) question: String,
    /// That message, unless a question follows it.
    pub(crate) answer: String,
}

impl Chat {
    /// The chat in `text`, if that is a JSON list of messages or one message.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let start = text.trim_start();
        (start.strip_prefix('[').unwrap_or(start).trim_start()).strip_prefix('{')?;
        let messages = match serde_json::from_str(text).ok()? {
            Value::Array(messages) => messages,
            message => vec![message],
        };
        let mut chat = Self::default();
        for message in &messages {
            let speaker = SPEAKER_KEYS.iter().find_map(|key| message.get(key));
            let speaker = speaker?.as_str()?.to_lowercase();
            chat.answer.clear();
            match ASSISTANTS.contains(&speaker.as_str()) {
                true => push_text(message, &mut chat.answer),
                false => push_text(message, &mut chat.question),
            }
        }
        Some(chat)
    }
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
