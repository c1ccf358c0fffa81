//! How many threads to work on.

/// More than this is a slip of the keyboard, and would only exhaust memory.
const MOST: usize = 1024;

/// One for each core.
pub fn all() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Reads a number of threads.
pub fn parse(text: &str) -> Result<usize, String> {
    let threads = text.parse().ok().filter(|it| (1..=MOST).contains(it));
    threads.ok_or_else(|| format!("expected a number from 1 to {MOST}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thread_counts_have_limits() {
        assert_eq!(parse("3"), Ok(3));
        for text in ["0", "-1", "1025", "many"] {
            assert!(parse(text).is_err(), "{text}");
        }
    }
}
