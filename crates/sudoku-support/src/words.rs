//! The words in the name of a split, a file or a folder.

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
