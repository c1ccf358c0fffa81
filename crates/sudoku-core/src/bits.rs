//! Integers as sets of small numbers.

/// A set held as the bits of an integer.
pub trait Bits: Copy {
    /// The members, lowest first.
    fn ones(self) -> impl Iterator<Item = usize> + Clone;
    /// Whether it has this member.
    fn has(self, member: usize) -> bool;
    /// Whether it has more than one.
    fn has_several(self) -> bool;
    /// The number of members. A `u16` must have none above 8.
    fn size(self) -> usize;
    /// The lowest member of a set that is not empty.
    fn lowest(self) -> usize;
}

macro_rules! bits {
    ($($integer:ty: $size:expr),*) => {$(
        impl Bits for $integer {
            #[inline(always)]
            fn ones(mut self) -> impl Iterator<Item = usize> + Clone {
                core::iter::from_fn(move || {
                    (self != 0).then(|| {
                        let member = self.lowest();
                        self &= self - 1;
                        member
                    })
                })
            }

            #[inline]
            fn has(self, member: usize) -> bool {
                self >> member & 1 != 0
            }

            #[inline]
            fn has_several(self) -> bool {
                self & self.wrapping_sub(1) != 0
            }

            #[inline]
            fn size(self) -> usize {
                $size(self) as usize
            }

            #[inline]
            fn lowest(self) -> usize {
                self.trailing_zeros() as usize
            }
        }
    )*};
}

// Baseline x86-64 cannot count bits in one instruction, so small sets look their size up.
bits!(u16: |set| SIZES[usize::from(set % 512)], u32: u32::count_ones, u64: u64::count_ones, u128: u128::count_ones);

static SIZES: [u8; 512] = crate::table::table!(0, |set| set.count_ones() as u8);
