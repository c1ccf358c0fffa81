//! An array that is stored column by column, read in the usual order.

use std::io::{self, Read};

use anyhow::{Result, ensure};

use crate::limits::MAX_HELD;

/// Holds the whole array, since its first row ends with its last column.
pub(super) struct Columns {
    data: Vec<u8>,
    /// Where each byte of the first row is.
    places: Vec<usize>,
    element_size: usize,
    bytes_read: usize,
}

impl Columns {
    /// Takes `rows` rows with the sizes `axes`.
    pub(super) fn new(
        source: impl Read,
        rows: usize,
        axes: &[usize],
        element_size: usize,
    ) -> Result<Self> {
        let size = rows.saturating_mul(axes.iter().product::<usize>() * element_size);
        ensure!(
            size <= MAX_HELD,
            "an array in Fortran order is larger than the limit of {} MiB; \
             save np.ascontiguousarray(array) instead",
            MAX_HELD >> 20
        );
        let mut data = Vec::new();
        source.take(size as u64 + 1).read_to_end(&mut data)?;
        ensure!(
            data.len() == size,
            "an array's data doesn't have the length that its header says"
        );
        let (mut places, mut stride) = (vec![0], rows * element_size);
        for &size in axes {
            let along = |start| (0..size).map(move |index| start + index * stride);
            places = places.into_iter().flat_map(along).collect();
            stride *= size;
        }
        let bytes = places
            .into_iter()
            .flat_map(|start| start..start + element_size);
        Ok(Self {
            data,
            places: bytes.collect(),
            element_size,
            bytes_read: 0,
        })
    }
}

impl Read for Columns {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (row, done) = (
            self.bytes_read / self.places.len(),
            self.bytes_read % self.places.len(),
        );
        let count =
            (buffer.len().min(self.places.len() - done)).min(self.data.len() - self.bytes_read);
        for (byte, place) in buffer[..count].iter_mut().zip(&self.places[done..]) {
            *byte = self.data[place + row * self.element_size];
        }
        self.bytes_read += count;
        Ok(count)
    }
}
