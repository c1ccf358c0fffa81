//! One NumPy array, read a row at a time.

use std::io::{self, BufReader, Cursor, Read};

use anyhow::{Context, Result, bail, ensure};
use npyz::{DType, Order, TypeChar};

use super::elements::{Element, read_header};
use super::fortran::Columns;
use super::rows::UNREAD;
use crate::array_form::ArrayForm;
use crate::limits::MAX_LINE;
use crate::row::{LeftOut, Row};
use sudoku_sizes::Size;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ArrayKind {
    Boards,
    Samples,
    Numbers,
    Text,
}

pub(super) struct Array {
    pub(super) name: String,
    pub(super) rows: u64,
    pub(super) kind: ArrayKind,
    /// What stands for a blank; digits follow on from it.
    pub(super) blank: u8,
    element: Element,
    form: ArrayForm,
    row_size: usize,
    row: Vec<u8>,
    source: BufReader<Box<dyn Read + Send>>,
}

impl Array {
    pub(super) fn new(
        name: &str,
        mut source: impl Read + Send + 'static,
        size: Size,
    ) -> Result<Result<Self, LeftOut>> {
        let header = read_header(&mut source).context("the NumPy header is damaged")?;
        let unreadable = |why| {
            Ok(Err(LeftOut {
                name: name.to_owned(),
                why,
                sizes: header.shape().to_vec(),
                has_wrong_length: false,
            }))
        };
        let dtype = match header.dtype() {
            DType::Plain(dtype) => dtype,
            _ => return unreadable("its elements have several parts".to_owned()),
        };
        let is_text = match (dtype.type_char(), dtype.size_field() as usize) {
            (TypeChar::ByteStr | TypeChar::UnicodeStr, 1..=MAX_LINE) => true,
            (TypeChar::Bool | TypeChar::Int | TypeChar::Uint, _) => false,
            (TypeChar::Float, 2 | 4 | 8) => false,
            _ => return unreadable(format!("its type is {dtype}, and not numbers or text")),
        };
        let side = size.side();
        let all = Vec::from_iter(header.shape().iter().map(|&axis| axis as usize));
        let (rows, sizes) = match &all[..] {
            board if board == [side, side] => (1, board),
            [rows, sizes @ ..] => (*rows, sizes),
            [] => return unreadable("it is a single value".to_owned()),
        };
        let axes = Vec::from_iter(sizes.iter().copied().filter(|&axis| axis != 1));
        let most_texts = MAX_LINE / dtype.size_field().max(1) as usize;
        let are_texts = matches!(axes[..], [] | [(1..)]) && axes.iter().all(|&it| it <= most_texts);
        let mut kind = match is_text {
            true if are_texts => ArrayKind::Text,
            false if sizes.is_empty() => ArrayKind::Numbers,
            false if ArrayForm::may_fit(&axes, size) => ArrayKind::Boards,
            _ => {
                let sizes = Vec::from_iter(all.iter().map(usize::to_string)).join("×");
                return unreadable(format!("its shape is {sizes}"));
            }
        };
        let element = Element(dtype);
        let row_size = axes.iter().product::<usize>() * element.size();
        let mut source: Box<dyn Read + Send> = Box::new(source);
        if header.order() == Order::Fortran && !axes.is_empty() {
            source = Box::new(Columns::new(source, rows, &axes, element.size())?);
        }
        let mut form = ArrayForm::Board;
        if kind == ArrayKind::Boards {
            let mut sample = Vec::new();
            let length = (rows.min(ArrayForm::SAMPLE) * row_size) as u64;
            source.by_ref().take(length).read_to_end(&mut sample)?;
            source = Box::new(Cursor::new(sample.clone()).chain(source));
            element.to_cells(&mut sample);
            form = match ArrayForm::of(&axes, &sample, size) {
                Ok(form) => form,
                Err(why) => return unreadable(why),
            };
            if let ArrayForm::Samples(_) = form {
                kind = ArrayKind::Samples;
            }
        }
        Ok(Ok(Self {
            name: name.to_owned(),
            rows: rows as u64,
            kind,
            blank: 0,
            element,
            form,
            row_size,
            row: Vec::new(),
            source: BufReader::with_capacity(64 << 10, source),
        }))
    }

    fn read_row(&mut self) -> Result<()> {
        self.row.resize(self.row_size, 0);
        match self.source.read_exact(&mut self.row) {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
                bail!("the array {:?} is cut short", self.name)
            }
            result => Ok(result?),
        }
    }

    /// Passes the next row, whose field isn't needed.
    pub(super) fn skip_field(&mut self, fields: &mut Row) -> Result<()> {
        fields.push(UNREAD);
        self.read_row()
    }

    /// The next value of an array of numbers.
    pub(super) fn next_number(&mut self) -> Result<f64> {
        self.read_row()?;
        Ok(self.element.number(&self.row))
    }

    /// Adds the next row as one field.
    pub(super) fn push_field(&mut self, fields: &mut Row) -> Result<()> {
        self.read_row()?;
        let (row, element, blank) = (&mut self.row, &self.element, self.blank);
        let is_plain = matches!(self.form, ArrayForm::Board);
        if let Some(odd) = element
            .odd_row(row)
            .filter(|it| is_plain || it.text().is_empty())
        {
            fields.push(odd.text().as_bytes());
            return Ok(());
        }
        match (self.kind, element.0.type_char()) {
            (ArrayKind::Boards | ArrayKind::Samples, _) => {
                element.to_cells(row);
                match self.form {
                    ArrayForm::Board => {
                        row.iter_mut().for_each(|it| *it = it.wrapping_sub(blank));
                        fields.push_cells(row);
                    }
                    ArrayForm::OneHot(way) => fields.push_cells(&way.cells(row)),
                    samples => fields.push(samples.value(row).text().as_bytes()),
                }
            }
            (ArrayKind::Text, _) if row.len() == element.size() => {
                fields.push(element.text(row).as_bytes())
            }
            (ArrayKind::Text, _) => {
                let texts = row.chunks(element.size()).map(|text| element.text(text));
                fields.push(serde_json::to_vec(&Vec::from_iter(texts))?);
            }
            (_, TypeChar::Float) => fields.push(format!("{:?}", element.number(row))),
            (_, TypeChar::Int) => fields.push_shown(element.signed(row)),
            _ => fields.push_shown(element.bits(row)),
        }
        Ok(())
    }

    /// Reads past the last row, which lets an archive check the array's CRC.
    pub(super) fn check_end(&mut self) -> Result<()> {
        let (is_over, name) = (self.source.read(&mut [0])? == 0, &self.name);
        ensure!(
            is_over,
            "the array {name:?} has more data than its header says"
        );
        Ok(())
    }
}
