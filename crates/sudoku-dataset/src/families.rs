//! The searches of recent families, kept so that later calls and other threads go on with them.

use std::collections::VecDeque;
use std::fmt;
use std::sync::{Arc, Mutex};

use sudoku_core::Family;

/// A finished family takes 16 kB for 100 rows, and an unfinished one megabytes.
const KEPT: usize = 64;

type Shared = Arc<Mutex<Family>>;

/// By number, the most recently used last. Clones share them.
#[derive(Clone, Default)]
pub(crate) struct Families(Arc<Mutex<VecDeque<(u64, Shared)>>>);

impl Families {
    /// Runs `work` on a family, once no other thread is.
    pub(crate) fn lend(&self, number: u64, work: &mut dyn FnMut(&mut Family)) {
        let family = self.get(number);
        work(&mut family.lock().expect("a search doesn't panic"));
    }

    fn get(&self, number: u64) -> Shared {
        let mut kept = self.0.lock().expect("keeping a list doesn't panic");
        let place = kept.iter().position(|&(kept, _)| kept == number);
        let (_, family) = place.and_then(|it| kept.remove(it)).unwrap_or_default();
        if kept.len() == KEPT {
            kept.pop_front();
        }
        kept.push_back((number, Arc::clone(&family)));
        family
    }
}

impl fmt::Debug for Families {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Families")
    }
}
