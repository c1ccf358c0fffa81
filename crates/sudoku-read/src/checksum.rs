//! The hashes by which manifests and journals know a file.

#![expect(missing_docs, reason = "the names say it")]

mod subtrees;

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use ring::digest::{Context, SHA256};
use serde::{Deserialize, Serialize};
use serde_json::json;

pub use subtrees::Subtree;

/// A hash function.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Hash {
    #[default]
    Sha256,
    Blake3,
}

impl Hash {
    pub const ALL: &[Self] = &[Self::Sha256, Self::Blake3];

    /// What options and stored files call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sha256 => "sha256",
            Self::Blake3 => "blake3",
        }
    }
}

/// The length of some bytes and their hash, in lower-case hexadecimal.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "StoredDigest")]
pub struct Digest {
    pub bytes: u64,
    pub hash: Hash,
    pub hex: String,
}

/// The hash is stored under the name of its function.
#[derive(Deserialize)]
struct StoredDigest {
    bytes: u64,
    sha256: Option<String>,
    blake3: Option<String>,
}

impl TryFrom<StoredDigest> for Digest {
    type Error = &'static str;

    fn try_from(stored: StoredDigest) -> Result<Self, Self::Error> {
        let (hash, hex) = match (stored.sha256, stored.blake3) {
            (Some(hex), _) => (Hash::Sha256, hex),
            (None, Some(hex)) => (Hash::Blake3, hex),
            (None, None) => return Err("missing field `sha256` or `blake3`"),
        };
        let (bytes, hex) = (stored.bytes, hex.to_ascii_lowercase());
        Ok(Self { bytes, hash, hex })
    }
}

impl Serialize for Digest {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (bytes, hex) = (json!(self.bytes), json!(self.hex));
        serializer.collect_map([("bytes", bytes), (self.hash.name(), hex)])
    }
}

/// The length and hash of the bytes so far.
#[derive(Clone)]
pub struct Checksum {
    state: State,
    bytes: u64,
}

#[derive(Clone)]
enum State {
    Sha256(Box<Context>),
    Blake3(Box<subtrees::Tree>),
}

impl Checksum {
    pub fn new(hash: Hash) -> Self {
        let state = match hash {
            Hash::Sha256 => State::Sha256(Box::new(Context::new(&SHA256))),
            Hash::Blake3 => State::Blake3(Box::default()),
        };
        Self { state, bytes: 0 }
    }

    /// The hash of a whole file.
    pub fn of_file(hash: Hash, path: &Path) -> io::Result<Digest> {
        let mut checksum = Self::new(hash);
        checksum.read_up_to(File::open(path)?, u64::MAX)?;
        Ok(checksum.digest())
    }

    pub fn add(&mut self, bytes: &[u8]) {
        match &mut self.state {
            State::Sha256(state) => state.update(bytes),
            State::Blake3(state) => state.add(bytes),
        }
        self.bytes += bytes.len() as u64;
    }

    /// Whether it takes subtrees.
    pub fn is_tree(&self) -> bool {
        matches!(self.state, State::Blake3(_))
    }

    /// Adds the next bytes by their hash.
    pub fn add_subtree(&mut self, subtree: Subtree) {
        let State::Blake3(state) = &mut self.state else {
            unreachable!("SHA-256 has no subtrees");
        };
        state.add_subtree(subtree);
        self.bytes += Subtree::BYTES as u64;
    }

    /// Adds what `source` has, up to a total of `length` bytes.
    pub fn read_up_to(&mut self, source: impl Read, length: u64) -> io::Result<()> {
        let rest = source.take(length.saturating_sub(self.bytes));
        io::copy(&mut BufReader::with_capacity(256 << 10, rest), self).map(drop)
    }

    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    pub fn digest(&self) -> Digest {
        let hex = |value: &[u8]| value.iter().map(|byte| format!("{byte:02x}")).collect();
        let (hash, hex) = match &self.state {
            State::Sha256(state) => (Hash::Sha256, hex(state.clone().finish().as_ref())),
            State::Blake3(state) => (Hash::Blake3, hex(state.hash().as_bytes())),
        };
        let bytes = self.bytes;
        Digest { bytes, hash, hex }
    }
}

impl io::Write for Checksum {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.add(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
