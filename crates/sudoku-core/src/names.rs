//! Enums that are known by their names.

use alloc::vec::Vec;

use crate::error::{Error, refuse};

/// The one of `all` that has this name, in either case.
pub(crate) fn find<T: Copy>(
    text: &str,
    all: &[T],
    name: fn(T) -> &'static str,
) -> Result<T, Error> {
    let all = all.iter().copied();
    match all.clone().find(|&it| name(it).eq_ignore_ascii_case(text)) {
        Some(found) => Ok(found),
        None => refuse!(
            "expected one of {}",
            Vec::from_iter(all.map(name)).join(", ")
        ),
    }
}

/// Implements `Display` and `FromStr` by `name` and `ALL`, and those two as well if given a list.
macro_rules! names {
    ($kind:ty) => {
        impl core::fmt::Display for $kind {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.pad(self.name())
            }
        }

        impl core::str::FromStr for $kind {
            type Err = crate::Error;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                crate::names::find(text, &Self::ALL[..], Self::name)
            }
        }
    };
    ($kind:ty: $($variant:ident $name:literal),* $(,)?) => {
        impl $kind {
            /// Every one, in order.
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];

            /// The name that [`str::parse`] reads. It never changes.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }

        crate::names::names!($kind);
    };
}
pub(crate) use names;
