//! Memory for each class's list of splits.
//!
//! The lists span more small pages than the processor keeps addresses for, and are read at random.
//! So where there are huge pages, they share one block of those. Threads that derive a class at the
//! same time then write the same values to the same place.

use core::sync::atomic::AtomicU16;

use super::splits::SPLITS;

#[cfg(all(feature = "std", target_os = "linux"))]
pub(super) type List = &'static [AtomicU16; SPLITS];

#[cfg(all(feature = "std", target_os = "linux"))]
pub(super) fn for_class(class: u8) -> List {
    const HUGE_PAGE: usize = (2 << 20) / size_of::<AtomicU16>();
    const LENGTH: usize = (44 * SPLITS).next_multiple_of(HUGE_PAGE);
    // It takes no memory until it is written to.
    static BLOCK: [AtomicU16; LENGTH + HUGE_PAGE] = [const { AtomicU16::new(0) }; _];

    let aligned = &BLOCK[BLOCK.as_ptr().align_offset(2 << 20)..][..LENGTH];
    crate::prefetch::ask_for_huge_pages(aligned);
    &aligned.as_chunks().0[usize::from(class)]
}

#[cfg(not(all(feature = "std", target_os = "linux")))]
pub(super) type List = alloc::boxed::Box<[AtomicU16]>;

#[cfg(not(all(feature = "std", target_os = "linux")))]
pub(super) fn for_class(_: u8) -> List {
    (0..SPLITS).map(|_| AtomicU16::new(0)).collect()
}
