//! The last few values that were slow to make.

use std::cell::RefCell;

use anyhow::Result;

const KEPT: usize = 16;

/// The latest comes last.
pub struct Recent<Key, Value>(RefCell<Vec<(Key, Value)>>);

impl<Key: PartialEq, Value: Clone> Recent<Key, Value> {
    pub const fn new() -> Self {
        Self(RefCell::new(Vec::new()))
    }

    pub fn get(&self, key: Key, make: impl FnOnce(&Key) -> Result<Value>) -> Result<Value> {
        let mut all = self.0.borrow_mut();
        let value = match all.iter().position(|entry| entry.0 == key) {
            Some(place) => all.remove(place).1,
            None => make(&key)?,
        };
        if all.len() == KEPT {
            all.remove(0);
        }
        all.push((key, value.clone()));
        Ok(value)
    }
}
