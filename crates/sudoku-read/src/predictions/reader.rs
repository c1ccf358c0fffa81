//! Takes predictions from whichever kind of file holds them.

use std::path::Path;

pub use super::prediction::Prediction;
use super::text::TextPredictions;
use super::typed::TypedPredictions;
use crate::board::Shape;
use crate::columns::plain_name;
use crate::error::ReadError;
use crate::input::Input;
use crate::typed::open::typed_rows;

/// Streams a file of predictions: one for each line, row or item of a list, whatever it holds.
///
/// An error concerns the whole file, and ends the reading.
pub struct PredictionReader {
    name: String,
    origin: Origin,
    has_ended: bool,
}

enum Origin {
    Text(Box<TextPredictions>),
    Typed(Box<TypedPredictions>),
}

impl PredictionReader {
    /// Opens a file, or standard input if the path is `-`.
    ///
    /// Without `column`, the answers are under a name such as `prediction`, or else in
    /// the only column that could hold them.
    pub fn open(
        path: &Path,
        column: Option<&str>,
        size: impl Into<Shape>,
    ) -> Result<Self, ReadError> {
        let shape = size.into();
        let wanted = column.map(plain_name);
        let (name, origin) = match typed_rows(path, shape)? {
            Some(rows) => {
                let typed = TypedPredictions::new(rows, wanted.as_deref(), shape);
                (
                    path.display().to_string(),
                    typed.map(|typed| Origin::Typed(Box::new(typed))),
                )
            }
            None => {
                let input = Input::open(path)?;
                let name = input.name.clone();
                let text = TextPredictions::new(input, wanted, shape);
                (name, text.map(|text| Origin::Text(Box::new(text))))
            }
        };
        let origin = origin.map_err(|fault| fault.in_file(&name))?;
        Ok(Self {
            name,
            origin,
            has_ended: false,
        })
    }

    /// What messages call the column that the answers so far came from, if the file has columns.
    pub fn column(&self) -> Option<String> {
        match &self.origin {
            Origin::Text(text) => text.column.as_deref().map(crate::error::excerpt),
            Origin::Typed(typed) => typed.column.clone(),
        }
    }

    /// What messages call this file.
    pub fn name(&self) -> &str {
        &self.name
    }
}

impl Iterator for PredictionReader {
    type Item = Result<Prediction, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = match &mut self.origin {
            _ if self.has_ended => return None,
            Origin::Text(text) => text.read(),
            Origin::Typed(typed) => typed.read(),
        };
        self.has_ended = !matches!(item, Ok(Some(_)));
        item.map_err(|fault| fault.in_file(&self.name)).transpose()
    }
}
