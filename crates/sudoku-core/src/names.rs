//! Text forms for an enum that has `name` and `ALL`.

/// Implements `Display` as the name and, given an error for other text, `FromStr` as its inverse.
macro_rules! text_is_name {
    ($kind:ty) => {
        impl core::fmt::Display for $kind {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.pad(self.name())
            }
        }
    };
    ($kind:ty, $unknown:expr) => {
        crate::names::text_is_name!($kind);

        impl core::str::FromStr for $kind {
            type Err = crate::Error;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                let found = Self::ALL.iter().find(|each| each.name() == name);
                found.copied().ok_or($unknown)
            }
        }
    };
}
pub(crate) use text_is_name;
