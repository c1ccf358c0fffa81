//! Tables that are worked out while compiling.

/// `array::from_fn`, which is not yet `const`. It overwrites an array of `$blank`.
macro_rules! table {
    ($blank:expr, |$index:ident| $entry:expr) => {{
        let (mut table, mut $index) = ([$blank; _], 0usize);
        while $index < table.len() {
            table[$index] = $entry;
            $index += 1;
        }
        table
    }};
}
pub(crate) use table;
