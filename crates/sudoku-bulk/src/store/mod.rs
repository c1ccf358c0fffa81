//! The files of a dataset, from locking the output to writing the manifest.
//!
//! At any moment, each file is missing, or being written as `NAME.partial`, or complete under
//! either name. The journal tells a later run which, so this one can be killed anywhere.

mod begin;
mod chunk;
mod conveyor;
mod disk;
mod fill;
mod finish;
mod hashed;
mod journal;
mod losses;
mod place;
mod salvage;
mod uncached;

use std::collections::{BTreeMap, HashSet};
use std::io::{self, ErrorKind};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use sudoku_program::output::{Inputs, working_path};
use sudoku_read::checksum::Hash;
use sudoku_read::manifest::Manifest;

use crate::make::RunArgs;
pub(crate) use fill::Destination;
use journal::{Journal, Unfinished};
use place::NewFolders;
pub(crate) use place::{Piece, Place};
pub(crate) use salvage::Reached;

pub(crate) struct Store<'a> {
    place: &'a Place,
    pieces: &'a [Piece],
    args: RunArgs,
    inputs: &'a Inputs,
    /// The manifest that the dataset is being made from, if any.
    remade: Option<&'a Manifest>,

    // What was at the output.
    unfinished: Option<Unfinished>,
    finished: Option<Manifest>,
    /// Whether anything has the manifest's name, be it a manifest or not.
    has_manifest: bool,
    losses: losses::Losses,
    /// The files that are here already, and stay if they prove equal to the new ones.
    twins: HashSet<String>,

    // How far the run has come.
    hash: Hash,
    saved: Vec<salvage::Saved>,
    started: Instant,
    next_save: Duration,

    // A run that saved nothing leaves nothing, for which these are dropped in this order.
    open: BTreeMap<usize, fill::OpenPiece>,
    journal: Journal,
    new_folders: NewFolders,
}

impl<'a> Store<'a> {
    /// Locks the output, and decides whether what is there may go. Nothing is changed yet.
    pub(crate) fn claim(
        place: &'a Place,
        pieces: &'a [Piece],
        args: RunArgs,
        inputs: &'a Inputs,
        remade: Option<&'a Manifest>,
    ) -> Result<Self> {
        let (manifest, journal) = (place.manifest_path(), place.folder.join(&place.journal));
        // This is the longest name of all, and otherwise wouldn't be tried until the end.
        let probe = working_path(&manifest).symlink_metadata();
        ensure!(
            !probe.is_err_and(|error| error.kind() == ErrorKind::InvalidFilename),
            "can't write to {place}: the name is too long to have a manifest beside it"
        );
        let mut new_folders = NewFolders::default();
        new_folders.make_for(&journal)?;
        let journal = Journal::lock(journal, &place.path(), inputs)?;
        let mut store = Self {
            place,
            pieces,
            args,
            inputs,
            remade,
            unfinished: journal.read(args.force)?,
            // A file that is no manifest is just in the way, but an unreadable one may list anything.
            finished: match manifest.is_file().then(|| Manifest::read(&manifest)) {
                Some(Err(error)) if !error.is::<io::Error>() => None,
                read => read.transpose()?,
            },
            has_manifest: place.has(&place.manifest),
            losses: Default::default(),
            twins: HashSet::new(),
            hash: Hash::default(),
            saved: vec![Default::default(); pieces.len()],
            started: Instant::now(),
            next_save: Duration::ZERO,
            open: BTreeMap::new(),
            journal,
            new_folders,
        };
        // What a resumed run loses depends on its arguments, which may lack their seed so far.
        if !args.resume {
            store.survey(&HashSet::new())?;
            store.check_losses()?;
        }
        Ok(store)
    }

    /// If anything is at the output, new files wait for the end, so that old and new never mix.
    pub(crate) fn waits(&self) -> bool {
        self.has_manifest || self.losses.has_files()
    }

    /// Whether the manifest here is the one that is being remade, which stays as it is.
    fn keeps_manifest(&self) -> bool {
        self.remade.is_some_and(|remade| {
            remade.output == self.place.output && self.finished.as_ref() == Some(remade)
        })
    }

    /// Adds what the user can do about the error that ended the run.
    pub(crate) fn advise(&self, error: anyhow::Error) -> anyhow::Error {
        let cause = error.chain().find_map(|cause| cause.downcast_ref());
        match cause.map(io::Error::kind) {
            Some(ErrorKind::AlreadyExists) => anyhow!("{error:#}\n{}", self.list_losses()),
            Some(_) if self.journal.is_kept => {
                error.context("the run stopped, and --resume can continue it")
            }
            _ => error,
        }
    }
}
