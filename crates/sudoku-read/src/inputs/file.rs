//! One file of boards, and its records.

use std::path::{Path, PathBuf};

use anyhow::Result;
use sudoku_dataset::{Column, options};

use super::listing::{Input, Listing, Whole};
use super::made::{Made, Neighbours, Numbering};
use crate::parcel::{Keying, Parcel, Parcels};
use crate::{FieldValue, Options, ReadError, Reader, Record};

/// A file of boards, and what its manifest says of it.
pub struct InputFile {
    /// Where it is.
    pub path: PathBuf,
    /// Only if its manifest or its side was named.
    pub part_of: Option<Listing>,
    made: Option<Made>,
}

impl InputFile {
    /// One that was found by its manifest.
    pub(super) fn listed((path, made): (PathBuf, Made)) -> Self {
        Self {
            path,
            part_of: Some(made.listing.clone()),
            made: Some(made),
        }
    }

    /// One that was found by its name. A manifest beside it may still say how it was made.
    pub(super) fn alone(path: PathBuf, neighbours: &mut Neighbours) -> Self {
        Self {
            made: neighbours.on(&path),
            path,
            part_of: None,
        }
    }

    /// Starts to read its records.
    pub fn open(self, options: &Options) -> Result<Input<Records>> {
        let reader = Reader::open(&self.path, options)?;
        let place = |column: Column| options.keep.iter().position(|name| name == column.name());
        Ok(Input {
            name: reader.name().to_owned(),
            records: Records {
                reader,
                numbering: self.made.as_ref().and_then(Made::numbering),
                places: [Column::GROUP, Column::FAMILY].map(place),
                rows: 0,
            },
            part_of: self.part_of,
            run: self.made.as_ref().and_then(Made::run),
        })
    }

    /// The name of its split: what its manifest says, or else its own without the extensions.
    pub fn split(&self) -> Option<&str> {
        let own = || self.path.file_name()?.to_str()?.split('.').next();
        self.made.as_ref().and_then(Made::split).or_else(own)
    }

    /// How it was made, if a manifest lists it.
    pub fn made_with(&self) -> Option<&options::Options> {
        Some(&self.made.as_ref()?.options)
    }

    pub(super) fn whole(&self) -> Option<&Whole> {
        Some(&self.part_of.as_ref()?.whole)
    }

    /// The manifest that it was found by, or else the file.
    pub(super) fn manifest_or_path(&self) -> &Path {
        let is_listed = self.part_of.as_ref().is_some_and(|it| it.rows.is_some());
        let made = self.made.as_ref().filter(|_| is_listed);
        made.map_or(&self.path, |made| &made.manifest)
    }
}

/// A file's records. If only its manifest knows their groups or families, they get those too.
pub struct Records {
    reader: Reader,
    numbering: Option<Numbering>,
    /// Where the group and the family are among the kept values.
    places: [Option<usize>; 2],
    rows: u64,
}

impl Parcels<Record> for Records {
    fn read_ahead(&mut self, threads: usize, keying: Option<Keying<Record>>) {
        self.reader.read_ahead(threads, keying);
    }

    fn parcel(&mut self) -> Option<&mut Parcel<Record>> {
        self.numbering.is_none().then(|| self.reader.parcel())?
    }
}

impl Iterator for Records {
    type Item = Result<Record, ReadError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let Some(numbering) = &self.numbering else {
            return self.reader.next();
        };
        let numbers = (numbering.of(self.rows)).map(|number| Some(number?.to_string()));
        self.rows += 1;
        Some(self.reader.next()?.map(|mut record| {
            record.group = record.group.or_else(|| numbers[0].clone());
            let known = self.places.into_iter().zip(numbers);
            for (place, number) in known.filter_map(|(place, number)| place.zip(number)) {
                record.kept.resize(record.kept.len().max(place + 1), None);
                record.kept[place].get_or_insert(FieldValue::Text(number));
            }
            record
        }))
    }
}
