//! An `.xlsx` file as the CSV text of its sheet. The format is SpreadsheetML, of ECMA-376.
//!
//! calamine would switch flate2 to another compressor, and so change the bytes of our `.gz` files.

use std::fs::File;
use std::io::{BufReader, Read};
use std::mem;

use anyhow::{Context, Result, bail, ensure};
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

/// The most bytes of a workbook's unpacked XML, and of its sheet as text.
const MAX_WORKBOOK: usize = 512 << 20;
const STRINGS: &str = "xl/sharedStrings.xml";

type Archive = ZipArchive<File>;

pub(crate) fn is_workbook(archive: &Archive) -> bool {
    archive.index_for_name("xl/workbook.xml").is_some()
}

/// The text of the one sheet that holds anything.
pub(crate) fn as_csv(mut archive: Archive) -> Result<Vec<u8>> {
    let names = archive.file_names().flatten().map(String::from);
    let is_sheet = |name: &String| name.starts_with("xl/worksheets/") && name.ends_with(".xml");
    let sheets = Vec::from_iter(names.filter(is_sheet));
    let mut room = MAX_WORKBOOK as u64;
    let mut strings = Vec::new();
    if archive.index_for_name(STRINGS).is_some() {
        items(&mut archive, STRINGS, &mut room, |item| {
            strings.push(item.text.into_boxed_str());
            Ok(())
        })?;
    }
    let mut filled = None;
    for name in sheets {
        let mut sheet = Sheet::default();
        items(&mut archive, &name, &mut room, |cell| {
            let text = match (cell.kind.as_str(), cell.text.as_str()) {
                (_, "") => "",
                ("s", at) => strings
                    .get(at.parse::<usize>()?)
                    .context("a text is missing")?,
                ("b", "0") => "FALSE",
                ("b", _) => "TRUE",
                (_, text) => text,
            };
            sheet.add(cell.row, cell.column, text)
        })?;
        if sheet.has_content && filled.replace(sheet).is_some() {
            bail!("several sheets have content; save the one to be read as a file of its own");
        }
    }
    filled.unwrap_or_default().padded()
}

fn check_size(bytes: usize, limit: u64) -> Result<()> {
    ensure!(
        bytes as u64 <= limit,
        "the workbook is larger than the limit of {} MiB, unpacked; save its sheet as CSV",
        MAX_WORKBOOK >> 20
    );
    Ok(())
}

/// A shared string, or a cell with its place from 1.
#[derive(Default)]
struct Item {
    row: usize,
    column: usize,
    kind: String,
    text: String,
}

fn items(
    archive: &mut Archive,
    name: &str,
    room: &mut u64,
    mut take: impl FnMut(Item) -> Result<()>,
) -> Result<()> {
    let part = archive.by_name(name)?;
    let size = part.size();
    check_size(usize::try_from(size).unwrap_or(usize::MAX), *room)?;
    *room -= size;
    // One byte more lets the archive check the CRC.
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(part.take(size + 1)));
    xml.config_mut().expand_empty_elements = true;
    let (mut buffer, mut item) = (Vec::new(), Item::default());
    let (mut is_value, mut is_phonetic) = (false, false);
    loop {
        buffer.clear();
        match xml.read_event_into(&mut buffer)? {
            Event::Start(tag) => match tag.local_name().as_ref() {
                "row" => {
                    let given = attribute(&tag, "r")?;
                    item.row = given.parse().unwrap_or(item.row.saturating_add(1));
                    item.column = 0;
                }
                "c" => {
                    let place = attribute(&tag, "r")?;
                    let letters = place.bytes().take_while(u8::is_ascii_uppercase).take(4);
                    let given = letters
                        .map(|it| usize::from(it - b'@'))
                        .reduce(|all, it| all * 26 + it);
                    item.column = given.unwrap_or(item.column + 1);
                    item.kind = attribute(&tag, "t")?;
                }
                "v" | "t" => is_value = !is_phonetic,
                "rPh" => is_phonetic = true,
                _ => {}
            },
            Event::End(tag) => match tag.local_name().as_ref() {
                "c" | "si" => take(Item {
                    kind: mem::take(&mut item.kind),
                    text: mem::take(&mut item.text).replace("_x000D_", ""),
                    ..item
                })?,
                "rPh" => is_phonetic = false,
                _ => is_value = false,
            },
            Event::Text(text) if is_value => item.text += &text,
            Event::CData(text) if is_value => item.text += &text,
            Event::GeneralRef(name) if is_value => {
                item.text += &quick_xml::escape::unescape(&format!("&{};", &*name))?;
            }
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

fn attribute(tag: &BytesStart<'_>, name: &str) -> Result<String> {
    Ok(tag
        .try_get_attribute(name)?
        .map(|it| it.value.into())
        .unwrap_or_default())
}

/// Rows of fields, before they are made equally wide.
#[derive(Default)]
struct Sheet {
    text: Vec<u8>,
    /// Where each row ends in the text, and how many fields it has.
    rows: Vec<(usize, usize)>,
    has_content: bool,
}

impl Sheet {
    fn add(&mut self, row: usize, column: usize, text: &str) -> Result<()> {
        ensure!(
            (self.rows.len().max(1)..=1 << 20).contains(&row),
            "a row is out of place"
        );
        self.rows.resize(row, (self.text.len(), 0));
        let (end, fields) = &mut self.rows[row - 1];
        ensure!(column > *fields, "a cell is out of place");
        self.text.resize(*end + column - (*fields).max(1), b',');
        match text.contains([',', '"', '\n', '\r']) {
            true => self
                .text
                .extend(format!("\"{}\"", text.replace('"', "\"\"")).bytes()),
            false => self.text.extend(text.bytes()),
        }
        (*end, *fields) = (self.text.len(), column);
        self.has_content |= !text.is_empty();
        check_size(self.text.len(), MAX_WORKBOOK as u64)
    }

    fn padded(self) -> Result<Vec<u8>> {
        let width = self.rows.iter().map(|row| row.1).max().unwrap_or(0);
        let padding = self.rows.iter().map(|row| width - row.1 + 1);
        let size = padding.fold(self.text.len(), usize::saturating_add);
        check_size(size, MAX_WORKBOOK as u64)?;
        let (mut csv, mut start) = (Vec::with_capacity(size), 0);
        for (end, fields) in self.rows {
            csv.extend(&self.text[mem::replace(&mut start, end)..end]);
            csv.resize(csv.len() + width - fields.max(1), b',');
            csv.push(b'\n');
        }
        Ok(csv)
    }
}
