//! The sentences that state variants' rules.

use super::order::Item;

/// Those of one puzzle.
pub(super) fn of(item: &Item) -> Vec<String> {
    let rules = &item.entry.rules;
    let text = format!("{}\n{}", rules.sentences(), rules.legend());
    Vec::from_iter(text.lines().filter(|it| !it.is_empty()).map(String::from))
}

/// Those that hold for any of the puzzles, each once.
pub(super) fn all(items: &[Item]) -> Vec<String> {
    let mut all = Vec::new();
    for sentence in items.iter().flat_map(of) {
        if !all.contains(&sentence) {
            all.push(sentence);
        }
    }
    all
}

/// Those that hold for every one of the puzzles.
pub(super) fn shared(items: &[Item]) -> Vec<String> {
    let common = |mut shared: Vec<String>, own: Vec<String>| {
        shared.retain(|sentence| own.contains(sentence));
        shared
    };
    items.iter().map(of).reduce(common).unwrap_or_default()
}
