//! Conversations, as lists of messages in JSON or as Python prints them.

use std::borrow::Cow;

use super::alphabet::is_among;
use crate::literal::Literal;
use crate::text::span;

pub(crate) const SPEAKER_KEYS: &str = "role from speaker author";
pub(crate) const TEXT_KEYS: &str = "content value text parts message";
pub(super) const ASSISTANTS: &str = "assistant gpt model bot ai chatgpt";

/// What was asked and what was answered.
#[derive(Default)]
pub(crate) struct Chat {
    /// All that was said to the assistant before its last message.
    pub(crate) question: String,
    /// Where in it the opening system messages end, and where its last message starts.
    pub(super) system_end: usize,
    pub(super) last_start: usize,
    /// The assistant's last message, unless a question follows it.
    pub(crate) answer: String,
    /// The assistant's last message, whatever follows it. In a stored prompt, that is an example.
    pub(super) last_reply: String,
    /// Whether only tools have spoken since the assistant.
    pub(super) is_answered: bool,
}

impl Chat {
    /// The chat in `text`, if that is a list of messages or one message.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let is_opening = |mark: char| mark == '[' || mark.is_whitespace();
        text.trim_start_matches(is_opening).strip_prefix('{')?;
        let (whole, mut chat) = (Literal::whole(text)?, Self::default());
        match whole.is_list() {
            true => whole.items().try_for_each(|message| chat.add(message)),
            false => chat.add(whole),
        }?;
        Some(chat)
    }

    fn add(&mut self, message: Literal) -> Option<()> {
        let speaker = message.member(SPEAKER_KEYS).filter(|it| it.is_string())?;
        let speaker = speaker.text();
        self.answer.clear();
        if is_among(&speaker, ASSISTANTS) {
            push_text(message, &mut self.answer);
            self.last_reply.clone_from(&self.answer);
            self.is_answered = true;
            return Some(());
        }
        self.is_answered &= is_among(&speaker, "tool function");
        self.last_start = self.question.len();
        push_text(message, &mut self.question);
        if is_among(&speaker, "system developer") && self.system_end == self.last_start {
            self.system_end = self.question.len();
        }
        Some(())
    }
}

/// A message's content is a string, or a list of parts.
fn push_text(value: Literal, text: &mut String) {
    if value.is_string() {
        text.extend([&value.text(), "\n\n"]);
    }
    let is_said = |(key, _): &(Literal, _)| value.is_list() || is_among(&key.text(), TEXT_KEYS);
    (value.parts().filter(is_said)).for_each(|(_, part)| push_text(part, text));
}

/// A response in JSON, with null for the members and the parts that hold a model's thinking.
pub(super) fn without_thinking(text: &str) -> Cow<'_, str> {
    fn find<'a>(value: Literal<'a>, found: &mut Vec<&'a [u8]>) {
        const THINKING: &str = "thinking thought thoughts reasoning reasoning_content";
        for (key, part) in value.parts() {
            let is_flagged = part
                .member("thought")
                .is_some_and(|it| is_among(&it.text(), "true"));
            let is_typed = part
                .member("type")
                .is_some_and(|it| is_among(&it.text(), THINKING));
            match is_flagged || is_typed || is_among(&key.text(), THINKING) {
                true => found.push(part.0),
                false => find(part, found),
            }
        }
    }
    let (mut found, mut kept, mut start) = (Vec::new(), String::new(), 0);
    if text.contains('{')
        && let Some(whole) = Literal::whole(text)
    {
        find(whole, &mut found);
    }
    for part in found {
        let thought = span(text, part);
        kept.extend([&text[start..thought.start], "null"]);
        start = thought.end;
    }
    match start {
        0 => text.into(),
        _ => (kept + &text[start..]).into(),
    }
}
