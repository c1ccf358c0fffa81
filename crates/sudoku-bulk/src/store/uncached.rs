//! A copy that bypasses the processor's caches.
//!
//! A chunk was last read by another core or by the disk. An ordinary store would first fetch each
//! of its lines from there, and push the grids' tables out of this core's cache.

#![allow(unsafe_code)]

/// Does what `copy_from_slice` does.
pub(super) fn copy(from: &[u8], to: &mut [u8]) {
    // A short copy isn't worth the wait for its last stores.
    #[cfg(target_arch = "x86_64")]
    if from.len() >= 4096 {
        return stream(from, to);
    }
    to.copy_from_slice(from);
}

#[cfg(target_arch = "x86_64")]
fn stream(from: &[u8], to: &mut [u8]) {
    use std::arch::x86_64::{_mm_loadu_si128, _mm_sfence, _mm_stream_si128};

    assert_eq!(from.len(), to.len());
    let unaligned = to.as_ptr().align_offset(16);
    let ((head, from), (to_head, to)) = (from.split_at(unaligned), to.split_at_mut(unaligned));
    let ((vectors, tail), (to_vectors, to_tail)) =
        (from.as_chunks::<16>(), to.as_chunks_mut::<16>());
    to_head.copy_from_slice(head);
    to_tail.copy_from_slice(tail);
    // SAFETY: every x86-64 processor has SSE2. Each pointer covers 16 borrowed bytes, and those that
    // are written start at a multiple of 16. Nothing touches them before the fence, as streaming
    // stores require.
    unsafe {
        for (from, to) in vectors.iter().zip(to_vectors) {
            _mm_stream_si128(
                to.as_mut_ptr().cast(),
                _mm_loadu_si128(from.as_ptr().cast()),
            );
        }
        _mm_sfence();
    }
}

#[test]
fn a_copy_of_any_alignment_changes_just_its_own_bytes() {
    let from = Vec::from_iter((0..5000).map(|at| (at % 251) as u8));
    for start in 0..16 {
        for length in [0, 1, 4095].into_iter().chain(4096..4112) {
            let (mut found, mut expected) = ([255; 5000], [255; 5000]);
            copy(&from[3..][..length], &mut found[start..][..length]);
            expected[start..][..length].copy_from_slice(&from[3..][..length]);
            assert!(found == expected, "{length} bytes at {start}");
        }
    }
}
