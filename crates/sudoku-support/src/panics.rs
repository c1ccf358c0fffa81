//! Calls into libraries that answer damaged data with a panic.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};

thread_local!(static IS_CONTAINED: Cell<bool> = const { Cell::new(false) });

/// Returns `None` if `call` panics. Whatever it was changing must not be used again.
pub fn contain<T>(call: impl FnOnce() -> T) -> Option<T> {
    let was_contained = IS_CONTAINED.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(call));
    IS_CONTAINED.set(was_contained);
    result.ok()
}

/// Whether this thread is within [`contain`], so that a program's panic hook can keep quiet.
pub fn is_contained() -> bool {
    IS_CONTAINED.get()
}
