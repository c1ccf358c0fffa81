use core::{fmt, num::NonZeroU8};

/// A digit from 1 to 9.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digit(pub(crate) NonZeroU8);

impl Digit {
    /// The digit `index + 1`, for an index below 9.
    #[inline]
    pub(crate) const fn from_index(index: usize) -> Self {
        debug_assert!(index < 9);
        Self(NonZeroU8::MIN.saturating_add(index as u8))
    }

    /// The digits from 1 to 9.
    pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
        (0..9).map(Self::from_index)
    }

    /// The value, from 1 to 9.
    #[inline]
    pub const fn get(self) -> u8 {
        self.0.get()
    }

    /// Its text, which is quicker to copy than to format.
    #[inline]
    pub(crate) fn name(self) -> &'static str {
        &"0123456789"[self.get().into()..][..1]
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match f.width().is_some() || f.sign_plus() {
            true => self.0.fmt(f),
            false => f.write_str(self.name()),
        }
    }
}
