//! The functions that JavaScript calls. They share one buffer, which holds a request and then its
//! answer, its error, or the message of a panic.
//!
//! # Safety
//!
//! All that is unsafe here is exporting names, and no other symbol starts with `sudoku_`.

#![expect(unsafe_code, reason = "exported names")]

use std::cell::RefCell;
use std::panic;

use crate::request;

thread_local!(static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) });

/// Must be called first.
#[unsafe(no_mangle)]
extern "C" fn sudoku_start() {
    panic::set_hook(Box::new(|panic| BUFFER.set(panic.to_string().into())));
    sudoku_support::spelling::use_keywords(true);
}

/// Makes room for a request.
#[unsafe(no_mangle)]
extern "C" fn sudoku_resize(length: usize) {
    BUFFER.set(vec![0; length]);
}

/// Whether the request has an answer, and not an error.
#[unsafe(no_mangle)]
extern "C" fn sudoku_answer() -> bool {
    let answer = request::answer(&BUFFER.take());
    let is_answered = answer.is_ok();
    BUFFER.set(answer.unwrap_or_else(|error| format!("{error:#}").into()));
    is_answered
}

#[unsafe(no_mangle)]
extern "C" fn sudoku_address() -> *mut u8 {
    BUFFER.with_borrow_mut(Vec::as_mut_ptr)
}

#[unsafe(no_mangle)]
extern "C" fn sudoku_length() -> usize {
    BUFFER.with_borrow(Vec::len)
}
