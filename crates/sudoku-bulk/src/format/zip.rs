//! The records of an uncompressed zip archive, after PKWARE's APPNOTE. They are spelled out here
//! because a library may change its choice of fields, and our bytes must stay.
//!
//! ```text
//! local header, data │ local header, data │ … │ central directory │ zip64 end │ locator │ end
//! ```
//!
//! Every size and offset goes in a zip64 field, so that 100 bytes and 100 GB take the same path.

use std::io::Write;

use anyhow::Result;

const LOCAL_HEADER: u64 = 0x0403_4b50;
const CENTRAL_HEADER: u64 = 0x0201_4b50;
const ZIP64_END: u64 = 0x0606_4b50;
const ZIP64_LOCATOR: u64 = 0x0706_4b50;
const END: u64 = 0x0605_4b50;
const ZIP64_FIELD: u64 = 1;
/// Version 4.5 brought zip64.
const VERSION: u64 = 45;
const JANUARY_1_1980: u64 = 0x21;
/// Stands in a four-byte field whose value is in a zip64 field.
const SEE_ZIP64: u64 = 0xffff_ffff;

/// Writes an archive. Each entry is its name, its size and its CRC, and `write_data` is given its place.
pub(super) fn write(
    all: Vec<(String, u64, u32)>,
    out: &mut dyn Write,
    mut write_data: impl FnMut(usize, &mut dyn Write) -> Result<()>,
) -> Result<()> {
    let (flags, stored, midnight, comment_length, disk, attributes) = (0, 0, 0, 0, 0, 0);
    let (entries, mut offset, mut directory) = (all.len() as u64, 0, Vec::new());
    for (index, (name, size, crc)) in all.into_iter().enumerate() {
        let shared = [
            pack(2, &[VERSION, flags, stored, midnight, JANUARY_1_1980]),
            pack(4, &[crc.into(), SEE_ZIP64, SEE_ZIP64]),
            pack(2, &[name.len() as u64]),
        ]
        .concat();

        let extra = [pack(2, &[ZIP64_FIELD, 16]), pack(8, &[size, size])].concat();
        let (mark, extra_length) = (pack(4, &[LOCAL_HEADER]), pack(2, &[extra.len() as u64]));
        let local = [&mark, &shared, &extra_length, name.as_bytes(), &extra].concat();
        out.write_all(&local)?;
        write_data(index, out)?;

        let extra = [pack(2, &[ZIP64_FIELD, 24]), pack(8, &[size, size, offset])].concat();
        directory.extend([
            pack(4, &[CENTRAL_HEADER]),
            pack(2, &[VERSION]),
            shared,
            pack(2, &[extra.len() as u64, comment_length, disk, attributes]),
            pack(4, &[attributes, SEE_ZIP64]),
            name.into(),
            extra,
        ]);
        offset += local.len() as u64 + size;
    }
    let directory = directory.concat();
    let (size, disks, rest_of_record) = (directory.len() as u64, 1, 44);
    let ending = [
        directory,
        pack(4, &[ZIP64_END]),
        pack(8, &[rest_of_record]),
        pack(2, &[VERSION, VERSION]),
        pack(4, &[disk, disk]),
        pack(8, &[entries, entries, size, offset]),
        pack(4, &[ZIP64_LOCATOR, disk]),
        pack(8, &[offset + size]),
        pack(4, &[disks, END]),
        pack(2, &[disk, disk, entries, entries]),
        pack(4, &[size, SEE_ZIP64]),
        pack(2, &[comment_length]),
    ];
    Ok(out.write_all(&ending.concat())?)
}

/// Little-endian fields, each of `width` bytes.
fn pack(width: usize, values: &[u64]) -> Vec<u8> {
    let bytes = |value: &u64| value.to_le_bytes().into_iter().take(width);
    values.iter().flat_map(bytes).collect()
}
