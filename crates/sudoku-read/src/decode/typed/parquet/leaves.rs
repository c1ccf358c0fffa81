//! Where the rows of flat columns lie in a file, and how they are cut into stretches.

use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use parquet::basic::Type as Physical;
use parquet::column::page::PageReader;
use parquet::file::metadata::{ParquetMetaData, RowGroupMetaData};
use parquet::file::serialized_reader::SerializedPageReader;
use parquet::schema::types::ColumnDescriptor;
use sudoku_support::panics;

use super::super::rows::Stretches;
use super::pages::CheckedPages;

/// A stretch ends with the first page that brings it to so many rows or bytes.
const STRETCH: [u64; 2] = [8000, 1 << 20];
/// Its records are held at once, so larger pages are read by one thread.
const LARGEST_STRETCH: [u64; 2] = [1 << 15, 16 << 20];

pub(super) fn is_flat(leaf: &ColumnDescriptor) -> bool {
    let types = [
        Physical::BYTE_ARRAY,
        Physical::INT32,
        Physical::INT64,
        Physical::DOUBLE,
    ];
    leaf.path().parts().len() == 1
        && leaf.max_rep_level() == 0
        && types.contains(&leaf.physical_type())
}

/// A file's row groups, of which there may be very many.
pub(super) struct Groups {
    pub(super) metadata: ParquetMetaData,
    rows: Vec<Range<u64>>,
}

impl Groups {
    pub(super) fn new(metadata: ParquetMetaData) -> Self {
        let rows = metadata.row_groups().iter().scan(0u64, |end, group| {
            let start = *end;
            *end = start.saturating_add(group.num_rows().max(0) as u64);
            Some(start..*end)
        });
        let rows = rows.collect();
        Self { metadata, rows }
    }

    /// The one that has this row and those after it, each with all its rows.
    pub(super) fn starting_at(
        &self,
        row: u64,
    ) -> impl Iterator<Item = (&RowGroupMetaData, Range<u64>)> {
        let first = self.rows.partition_point(|rows| rows.end <= row);
        (self.metadata.row_groups()[first..].iter()).zip(self.rows[first..].iter().cloned())
    }
}

/// Some flat columns of a file.
pub(super) struct Leaves {
    pub(super) file: Arc<CheckedPages>,
    pub(super) groups: Arc<Groups>,
    pub(super) places: Vec<usize>,
}

impl Leaves {
    fn bytes(&self, group: &RowGroupMetaData) -> u64 {
        let sizes = self.places.iter().map(|&leaf| size(group, leaf));
        sizes.fold(0, u64::saturating_add)
    }

    pub(super) fn pages(
        &self,
        group: &RowGroupMetaData,
        leaf: usize,
    ) -> Result<Box<dyn PageReader>> {
        let (file, rows) = (Arc::clone(&self.file), group.num_rows() as usize);
        let pages = SerializedPageReader::new(file, group.column(leaf), rows, None)?;
        Ok(Box::new(pages))
    }

    /// From this row on, as far as the pages are small enough.
    pub(super) fn stretches(self, mut row: u64) -> Stretches {
        let groups = std::iter::from_fn(move || {
            let all = match self.small_groups(row) {
                Some(rows) => vec![rows],
                None => panics::contain(|| self.stretches_of_group(row))??,
            };
            row = all.last()?.end;
            Some(all)
        });
        Box::new(groups.flatten())
    }

    /// The rows from `start` to the end of the last group that fits in one stretch with them.
    fn small_groups(&self, start: u64) -> Option<Range<u64>> {
        let mut bytes = 0u64;
        let fitting = self.groups.starting_at(start).take_while(|(group, rows)| {
            bytes = bytes.saturating_add(self.bytes(group));
            rows.end - start <= STRETCH[0] && bytes <= STRETCH[1]
        });
        Some(start..fitting.last()?.1.end)
    }

    /// They end where pages of the largest column do, so that none of those is unpacked twice.
    fn stretches_of_group(&self, mut start: u64) -> Option<Vec<Range<u64>>> {
        let (group, rows) = self.groups.starting_at(start).next()?;
        let largest = *self.places.iter().max_by_key(|&&leaf| size(group, leaf))?;
        let row_bytes = self.bytes(group) / (rows.end - rows.start);
        let reach = |count: u64, [rows, bytes]: [u64; 2]| count > rows.min(bytes / (row_bytes + 1));
        let (mut pages, mut all) = (self.pages(group, largest).ok()?, Vec::new());
        let mut end = rows.start;
        while end < rows.end {
            let page = pages.peek_next_page().ok()??;
            pages.skip_next_page().ok()?;
            end =
                (rows.end).min(end + page.num_levels.filter(|_| !page.is_dict).unwrap_or(0) as u64);
            let count = end.saturating_sub(start);
            if reach(count, LARGEST_STRETCH) {
                break;
            } else if reach(count, STRETCH) || end == rows.end {
                all.push(std::mem::replace(&mut start, end)..end);
            }
        }
        Some(all)
    }
}

fn size(group: &RowGroupMetaData, leaf: usize) -> u64 {
    group.column(leaf).uncompressed_size().max(0) as u64
}
