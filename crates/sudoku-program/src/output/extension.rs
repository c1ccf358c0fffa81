//! The extensions that tell a reader what is in a file.

/// Endings such as `.2`, `.final`, `.dat` and `.txt` promise no particular format.
const PROMISING: [&str; 7] = [
    // Tables and structured text.
    "arff cbor csv ini json json5 jsonl msgpack ndjson psv sql tab toml tsv xml yaml yml",
    // Binary tables and databases.
    "arrow arrows avro db dbf dta duckdb feather ipc lance lmdb mdb ods orc parq parquet pq rda rdata \
     rds sas7bdat sav sqlite sqlite3 xls xlsb xlsm xlsx",
    // Arrays and models.
    "bin ckpt gguf h5 hdf hdf5 joblib mat mds nc npy npz onnx pb pickle pkl pt pth safetensors \
     tfrecord tfrecords zarr",
    // Archives.
    "7z br bz bz2 gz gzip lz lz4 lzma lzo rar snappy sz tar tbz tbz2 tgz txz tzst xz zip zlib zst zstd",
    // Pictures, sound and film.
    "avi avif bmp eps gif heic ico jpeg jpg mkv mov mp3 mp4 pbm pgm png ppm svg tif tiff wav webm webp",
    // Documents and programs.
    "doc docx epub exe htm html ipynb js odt pdf ppt pptx ps py rtf tex xhtml",
    // Other programs' Sudoku files.
    "opensudoku sdk sdm sdx ss",
];

/// Whether a file with this extension, which has no dot, is expected to have a format of its own.
pub fn promises_a_format(extension: &str) -> bool {
    let mut known = PROMISING.iter().flat_map(|list| list.split(' '));
    known.any(|other| other.eq_ignore_ascii_case(extension))
}
