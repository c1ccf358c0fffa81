//! Hints about memory, which change no value.

#![allow(unsafe_code)]

/// Starts loading `value`'s cache line. It has no other effect, and none on other processors
/// than x86-64 and AArch64.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    let address = core::ptr::from_ref(value).cast::<i8>();
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    // SAFETY: SSE is enabled for this build, and a prefetch neither faults nor writes.
    unsafe {
        core::arch::x86_64::_mm_prefetch::<{ core::arch::x86_64::_MM_HINT_T0 }>(address);
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: every AArch64 processor has `prfm`, which neither faults nor writes.
    unsafe {
        core::arch::asm!(
            "prfm pldl1keep, [{}]",
            in(reg) address,
            options(nostack, preserves_flags, readonly)
        );
    }
    let _ = address;
}

/// Asks the system to back memory that starts at a page with huge pages. It may decline.
#[cfg(all(feature = "std", target_os = "linux"))]
pub(crate) fn ask_for_huge_pages<T>(memory: &[T]) {
    let start = memory.as_ptr().cast_mut().cast();
    // SAFETY: the range is mapped while it is borrowed, and this advice never changes its content.
    unsafe { libc::madvise(start, size_of_val(memory), libc::MADV_HUGEPAGE) };
}
