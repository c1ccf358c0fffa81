//! What to say of files that are known by their first bytes, and aren't read as text.

const NEEDS_A_FILE: &str =
    "Parquet, NumPy, .xlsx and other zip data must be given as a file, not through a pipe";
pub(super) const TORCH: &str = "it was written by torch.save; load it in Python, and save its \
                                boards with np.save(path, tensor.cpu().numpy())";
/// The archive of `torch.save` starts with a file whose name ends in this.
pub(super) const TORCH_ENTRY: &[u8] = b"/data.pkl";

/// Why data with this start can't be read as text. Four bytes tell all but the kind of a zip archive.
pub(super) fn refusal(start: &[u8]) -> Option<&'static str> {
    Some(match start {
        [b'B', b'Z', b'h', b'1'..=b'9', ..] => {
            "it is compressed with bzip2; unpack it first, or pipe it through bzip2 -dc"
        }
        [0xfd, b'7', b'z', b'X', ..] => {
            "it is compressed with xz; unpack it first, or pipe it through xz -dc"
        }
        // Before it used zip, torch.save began with a pickled magic number of ten bytes.
        [0x80, 2, 0x8a, 10, ..] => TORCH,
        [0x80, 2..=5, ..] => {
            "it is a Python pickle; load it in Python, and save its boards with np.save or as CSV"
        }
        [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            "it is an old or encrypted Office file, such as .xls; save it as .xlsx or CSV"
        }
        [b'P', b'K', 3, 4, rest @ ..] if memchr::memmem::find(rest, TORCH_ENTRY).is_some() => TORCH,
        [b'P', b'K', 3, 4, ..] | [b'P', b'A', b'R', b'1', ..] | [0x93, b'N', b'U', b'M', ..] => {
            NEEDS_A_FILE
        }
        _ => return None,
    })
}
