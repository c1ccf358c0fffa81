//! How a message names an option: as a flag, or as a keyword of Python.
//!
//! A process has one caller, so this is settled once and not handed to all that may fail.

use std::fmt::Display;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static BY_KEYWORDS: AtomicBool = AtomicBool::new(false);

/// Chooses between keywords and flags, which are the default.
pub fn use_keywords(keywords: bool) {
    BY_KEYWORDS.store(keywords, Relaxed);
}

/// `--split-by` or `split_by=`.
pub fn option(name: &str) -> String {
    match BY_KEYWORDS.load(Relaxed) {
        true => format!("{}=", name.replace('-', "_")),
        false if name.len() == 1 => format!("-{name}"),
        false => format!("--{name}"),
    }
}

/// `--size 3x2` or `size="3x2"`.
pub fn option_with(name: &str, value: impl Display) -> String {
    let (name, value) = (option(name), value.to_string());
    match BY_KEYWORDS.load(Relaxed) {
        true if value.parse::<f64>().is_ok() => name + &value,
        true => format!("{name}{value:?}"),
        false => format!("{name} {value}"),
    }
}
