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

/// Sets a panic hook that keeps quiet about those. Only a program or the Python module calls it.
pub fn hide_contained() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !IS_CONTAINED.get() {
            report(panic);
        }
    }));
}
