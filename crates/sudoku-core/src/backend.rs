//! The choice of vector instructions.

use alloc::{vec, vec::Vec};
use core::fmt;

use fearless_simd::Level;

/// A set of vector instructions that this processor has.
///
/// Everything uses [`Backend::best`] unless told otherwise, and gives the same results on each.
#[derive(Clone, Copy)]
pub struct Backend(pub(crate) Level);

impl Backend {
    /// Whether the target has any. Without them, puzzles side by side gain nothing, and the kernel
    /// for them takes many minutes to compile.
    pub(crate) const HAS_VECTORS: bool = cfg!(any(
        target_feature = "sse2",
        all(target_arch = "aarch64", target_feature = "neon"),
        all(target_arch = "wasm32", target_feature = "simd128"),
    ));

    /// The widest that the processor has or, without the `std` feature, that the build enables.
    #[inline]
    pub fn best() -> Self {
        Self(Level::try_detect().unwrap_or(Level::baseline()))
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn level(self) -> Level {
        self.0
    }

    /// Each one that the processor has, widest first.
    pub fn available() -> Vec<Self> {
        #[cfg_attr(
            not(any(target_arch = "x86", target_arch = "x86_64")),
            expect(unused_mut)
        )]
        let mut all = vec![Self::best()];
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        {
            let best = Self::best().0;
            let narrower = [
                best.as_avx2().map(Level::Avx2),
                best.as_sse4_2().map(Level::Sse4_2),
                best.as_sse2().map(Level::Sse2),
            ];
            all.extend(narrower.into_iter().flatten().map(Self));
            all.dedup_by_key(|backend| backend.name());
        }
        all
    }

    /// `avx512`, `avx2`, `sse4.2`, `sse2`, `neon`, `simd128` or `scalar`.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx512(_) => "avx512",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx2(_) => "avx2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse4_2(_) => "sse4.2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse2(_) => "sse2",
            #[cfg(target_arch = "aarch64")]
            Level::Neon(_) => "neon",
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Level::WasmSimd128(_) => "simd128",
            _ => "scalar",
        }
    }
}

impl fmt::Debug for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
