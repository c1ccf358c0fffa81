//! Counting to two in many places of a word at once.

/// A word cut into fields of one width, on each of which these work at once.
#[derive(Clone, Copy)]
pub(crate) struct Fields {
    width: usize,
    /// The lowest bit of each field.
    pub(crate) low: u64,
}

impl Fields {
    pub(crate) const fn new(width: usize, bits: usize) -> Self {
        let low = (u64::MAX >> (64 - bits)) / ((1 << width) - 1);
        Self { width, low }
    }

    pub(crate) const fn high(self) -> u64 {
        self.low << (self.width - 1)
    }

    /// Clears the lowest set bit of each field.
    #[inline(always)]
    pub(crate) const fn beyond_first(self, word: u64) -> u64 {
        word & ((word | self.high()) - self.low)
    }

    /// The highest bit of each field that isn't empty.
    #[inline(always)]
    pub(crate) const fn any(self, word: u64) -> u64 {
        (((word | self.high()) - self.low) | word) & self.high()
    }

    /// All bits of each field that isn't empty.
    #[inline(always)]
    pub(crate) const fn filled(self, word: u64) -> u64 {
        let any = self.any(word);
        (any << 1).wrapping_sub(any >> (self.width - 1))
    }
}

/// The bits that some words have at least once, and at least twice.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    pub(crate) once: u64,
    pub(crate) twice: u64,
}

impl Tally {
    #[inline(always)]
    pub(crate) fn add(&mut self, once: u64, twice: u64) {
        self.twice |= twice | self.once & once;
        self.once |= once;
    }
}
