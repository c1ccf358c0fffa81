//! The words in the name of a split, a file or a folder, and how to show such a name.

/// In lower case. `hardTest_2` gives `hardtest`, `hard` and `test`, since a capital within a run of
/// letters may or may not start a word.
pub fn words(name: &str) -> Vec<String> {
    let mut words = Vec::new();
    for run in name.split(|c: char| !c.is_alphabetic()) {
        let letters = Vec::from_iter(run.chars());
        let parts = letters.chunk_by(|a, b| !(a.is_lowercase() && b.is_uppercase()));
        words.push(run.to_lowercase());
        words.extend(parts.map(|part| String::from_iter(part).to_lowercase()));
    }
    words
}

/// A user's text, with nothing in it that a terminal would obey.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match character.is_control() {
            true => shown.extend(character.escape_default()),
            false => shown.push(character),
        }
    }
    shown
}
