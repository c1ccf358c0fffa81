//! BLAKE3 over subtrees of one size, which can be hashed apart.

use blake3::hazmat::{
    ChainingValue, HasherExt, Mode, merge_subtrees_non_root, merge_subtrees_root,
};
use blake3::{Hash, Hasher};

/// The hash of [`Subtree::BYTES`] bytes at their place in a file.
pub struct Subtree(ChainingValue);

impl Subtree {
    /// A power of two, as BLAKE3's tree demands.
    pub const BYTES: usize = 2 << 20;

    /// That of the bytes at `offset`, if they are one. The first is none, as it may be the root.
    pub fn of(offset: u64, bytes: &[u8]) -> Option<Self> {
        (bytes.len() == Self::BYTES && offset > 0 && offset.is_multiple_of(BYTES)).then(|| {
            Self(
                Hasher::new()
                    .set_input_offset(offset)
                    .update(bytes)
                    .finalize_non_root(),
            )
        })
    }
}

const BYTES: u64 = Subtree::BYTES as u64;

#[derive(Clone, Default)]
pub(crate) struct Tree {
    /// The subtrees so far, merged as far as can be but for the latest, whose parent may be the root.
    stack: Vec<ChainingValue>,
    count: u64,
    /// The bytes after those.
    rest: Hasher,
}

impl Tree {
    pub(crate) fn add(&mut self, mut bytes: &[u8]) {
        while !bytes.is_empty() {
            self.close_rest(BYTES);
            let room = (BYTES - self.rest.count()) as usize;
            let (own, later) = bytes.split_at(room.min(bytes.len()));
            self.rest.update(own);
            bytes = later;
        }
    }

    pub(crate) fn add_subtree(&mut self, Subtree(value): Subtree) {
        self.close_rest(BYTES);
        assert_eq!(self.rest.count(), 0, "a subtree follows whole ones");
        self.push(value);
    }

    pub(crate) fn hash(&self) -> Hash {
        if self.count == 0 {
            return self.rest.finalize();
        }
        let mut whole = self.clone();
        whole.close_rest(1);
        while whole.stack.len() > 2 {
            whole.merge_last();
        }
        merge_subtrees_root(&whole.stack[0], &whole.stack[1], Mode::Hash)
    }

    /// Makes the rest a subtree, if it has at least so many bytes.
    fn close_rest(&mut self, least: u64) {
        if self.rest.count() >= least {
            self.push(self.rest.finalize_non_root());
        }
    }

    fn push(&mut self, value: ChainingValue) {
        while self.stack.len() > self.count.count_ones() as usize {
            self.merge_last();
        }
        self.stack.push(value);
        self.count += 1;
        self.rest = Hasher::new();
        self.rest.set_input_offset(self.count * BYTES);
    }

    fn merge_last(&mut self) {
        if let [.., left, right] = &mut self.stack[..] {
            *left = merge_subtrees_non_root(left, right, Mode::Hash);
            self.stack.pop();
        }
    }
}

#[test]
fn bytes_and_subtrees_give_the_plain_hash_at_every_length() {
    let all = Vec::from_iter((0..6 * Subtree::BYTES).map(|at| (at % 251) as u8));
    for apart in [0b00_0000, 0b11_1111, 0b01_0110] {
        let (mut tree, mut plain) = (Tree::default(), Hasher::new());
        assert_eq!(tree.hash(), plain.finalize());
        for (nth, bytes) in (0..).zip(all.chunks(Subtree::BYTES)) {
            match Subtree::of(nth * BYTES, bytes).filter(|_| apart >> nth & 1 == 1) {
                Some(subtree) => {
                    tree.add_subtree(subtree);
                    assert_eq!(tree.hash(), plain.update(bytes).finalize());
                }
                None => {
                    for part in [&bytes[..1], &bytes[1..5000], &bytes[5000..]] {
                        tree.add(part);
                        assert_eq!(tree.hash(), plain.update(part).finalize());
                    }
                }
            }
        }
    }
}
