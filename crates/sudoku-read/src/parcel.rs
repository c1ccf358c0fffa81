//! Records or predictions that pass from one thread to another without being looked at.

use std::collections::VecDeque;
use std::iter::Fuse;
use std::mem;
use std::sync::Arc;

use sudoku_sizes::Size;

use crate::ahead::Load;
use crate::error::ReadError;

/// All that has to be known of an item before a worker has it.
pub type Key = [u64; 2];
/// How the threads that read ahead find an item's key.
pub type Keying<T> = Arc<dyn Fn(&T) -> Key + Send + Sync>;

/// What a file has for each row.
pub trait Item: Send + 'static {
    /// How many make a parcel.
    const PARCEL: usize;

    /// The line on which it starts.
    fn line_mut(&mut self) -> &mut u64;
}

/// A stream of items, of which some may have been read ahead. Once it has ended, it gives no more.
pub trait Parcels<T>: Iterator<Item = Result<T, ReadError>> + Send {
    /// Allows it these threads from now on. Call it once at most.
    fn read_ahead(&mut self, _threads: usize, _keying: Option<Keying<T>>) {}

    /// Some of the next items, if they have been read ahead. Those taken from it leave the stream.
    fn parcel(&mut self) -> Option<&mut Parcel<T>> {
        None
    }
}

impl<T, All: Iterator<Item = Result<T, ReadError>> + Send> Parcels<T> for Fuse<All> {}

impl<T> Parcels<T> for Box<dyn Parcels<T> + '_> {
    fn read_ahead(&mut self, threads: usize, keying: Option<Keying<T>>) {
        (**self).read_ahead(threads, keying);
    }

    fn parcel(&mut self) -> Option<&mut Parcel<T>> {
        (**self).parcel()
    }
}

impl<T, All: Parcels<T>> Parcels<T> for &mut All {
    fn read_ahead(&mut self, threads: usize, keying: Option<Keying<T>>) {
        (**self).read_ahead(threads, keying);
    }

    fn parcel(&mut self) -> Option<&mut Parcel<T>> {
        (**self).parcel()
    }
}

/// Consecutive items of one file.
pub struct Parcel<T> {
    items: VecDeque<T>,
    keys: VecDeque<Key>,
    /// What their lines still lack.
    lines_before: u64,
}

impl<T: Item> Parcel<T> {
    /// The items that are left, whose lines don't count from the file's start yet.
    pub fn items(&self) -> &VecDeque<T> {
        &self.items
    }

    /// Their keys, if any were asked for.
    pub fn keys(&self) -> &VecDeque<Key> {
        &self.keys
    }

    /// Takes up to so many from the start. Taking all moves none.
    pub fn take(&mut self, count: usize) -> Self {
        fn first<T>(all: &mut VecDeque<T>, count: usize) -> VecDeque<T> {
            match count < all.len() {
                true => all.drain(..count).collect(),
                false => mem::take(all),
            }
        }
        Self {
            items: first(&mut self.items, count),
            keys: first(&mut self.keys, count),
            lines_before: self.lines_before,
        }
    }

    /// The items, with their true lines.
    pub fn into_vec(mut self) -> Vec<T> {
        (self.items.iter_mut()).for_each(|item| *item.line_mut() += self.lines_before);
        self.items.into()
    }

    #[inline]
    pub(crate) fn push(&mut self, item: T, keying: &Option<Keying<T>>) {
        if let Some(key_of) = keying {
            self.keys.push_back(key_of(&item));
        }
        self.items.push_back(item);
    }

    pub(crate) fn pop(&mut self) -> Option<T> {
        let mut item = self.items.pop_front()?;
        self.keys.pop_front();
        *item.line_mut() += self.lines_before;
        Some(item)
    }
}

impl<T> From<Vec<T>> for Parcel<T> {
    fn from(items: Vec<T>) -> Self {
        Self {
            items: items.into(),
            keys: VecDeque::new(),
            lines_before: 0,
        }
    }
}

impl<T: Item> Load for Parcel<T> {
    const ROWS: usize = T::PARCEL;
    const STRETCH: u64 = 2000;

    fn new(_: Size) -> Self {
        Vec::with_capacity(T::PARCEL).into()
    }

    fn rows(&self) -> usize {
        self.items.len()
    }

    fn move_down(&mut self, lines: u64) {
        self.lines_before += lines;
    }
}
