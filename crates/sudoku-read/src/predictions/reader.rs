//! Takes predictions from whichever kind of file holds them.

use std::path::Path;

use super::choice::Choice;
pub use super::choice::Prediction;
use super::text::TextPredictions;
use crate::board::Shape;
use crate::columns::plain_name;
use crate::error::{Fault, ReadError};
use crate::fields::Fields;
use crate::input::Input;
use crate::survey::plain_names;
use crate::typed::{open::typed_rows, rows::Need, rows::TypedRows};

/// Streams a file of predictions: one for each line, row or item of a list, whatever it holds.
///
/// An error concerns the whole file, and ends the reading.
pub struct PredictionReader {
    name: String,
    origin: Option<Origin>,
}

enum Origin {
    Text(Box<TextPredictions>),
    Typed(TypedRows, Box<Fields>, Choice),
}

impl PredictionReader {
    /// Opens a file, or standard input if the path is `-`.
    ///
    /// Without `column`, the answers are under a usual name such as `prediction` or `response`, or
    /// else in the only column that could hold them.
    pub fn open(path: &Path, column: Option<&str>, shape: Shape) -> Result<Self, ReadError> {
        let wanted = column.map(plain_name);
        let (name, origin) = match typed_rows(path, shape)? {
            Some(mut rows) => {
                let choice = Choice::new(&plain_names(&rows.names), wanted.as_deref());
                if let Ok(Choice { answer, id }) = choice {
                    rows.need = Need::Only(id.into_iter().chain([answer]).collect());
                }
                let fields = Box::new(Fields::new(shape));
                let origin = choice.map(|choice| Origin::Typed(rows, fields, choice));
                let origin = origin.map_err(|cause| Fault::fatal(None, cause));
                (path.display().to_string(), origin)
            }
            None => {
                let input = Input::open(path)?;
                let name = input.name.clone();
                let text = TextPredictions::new(input, wanted, shape);
                (name, text.map(|text| Origin::Text(Box::new(text))))
            }
        };
        let origin = Some(origin.map_err(|fault| fault.in_file(&name))?);
        Ok(Self { name, origin })
    }

    /// What messages call this file.
    pub fn name(&self) -> &str {
        &self.name
    }
}

impl Iterator for PredictionReader {
    type Item = Result<Prediction, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = match self.origin.as_mut()? {
            Origin::Text(text) => text.read(),
            Origin::Typed(rows, fields, choice) => rows.read(fields).map(|has_row| {
                has_row.then(|| Prediction {
                    line: rows.number,
                    id: choice.id.map(|id| fields.text(id).into_owned()),
                    value: fields.value(choice.answer),
                })
            }),
        };
        if !matches!(item, Ok(Some(_))) {
            self.origin = None;
        }
        item.map_err(|fault| fault.in_file(&self.name)).transpose()
    }
}
