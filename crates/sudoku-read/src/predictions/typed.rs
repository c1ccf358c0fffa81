//! Predictions in NumPy's arrays or in Parquet.

use super::choice::Choice;
use super::prediction::Prediction;
use crate::board::Shape;
use crate::columns::plain_name;
use crate::error::{Fault, excerpt};
use crate::fields::Fields;
use crate::survey::plain_names;
use crate::typed::rows::{LeftOut, Need, TypedRows};
use crate::value::FieldValue;

pub(super) struct TypedPredictions {
    rows: TypedRows,
    fields: Fields,
    shape: Shape,
    choice: Choice,
    /// The answers' column, as messages call it. A `.npy` file has none.
    pub(super) column: Option<String>,
}

impl TypedPredictions {
    pub(super) fn new(
        mut rows: TypedRows,
        wanted: Option<&str>,
        shape: Shape,
    ) -> Result<Self, Fault> {
        let mut names = plain_names(&rows.names);
        let readable = names.len();
        // An array that can't be read may still be the model's, so it takes part in the choice.
        names.extend(rows.left_out.iter().map(|array| plain_name(&array.name)));
        let mut choice = Choice::new(&names, wanted).map_err(|cause| {
            let arrays = rows
                .left_out
                .iter()
                .map(|array| format!("; {}", refusal(array)));
            Fault::fatal(None, cause + &arrays.collect::<String>())
        })?;
        let column = match choice.answer.checked_sub(readable) {
            None => (names != ["board"]).then(|| excerpt(&names[choice.answer])),
            Some(at) => {
                let array = &rows.left_out[at];
                if !array.has_wrong_length {
                    return Err(Fault::fatal(None, refusal(array)));
                }
                Some(described(array))
            }
        };
        choice.id.take_if(|at| *at >= readable);
        choice.question.take_if(|at| *at >= readable);
        let places = [choice.id, choice.question, Some(choice.answer)]
            .into_iter()
            .flatten();
        rows.need = Need::Only(places.filter(|&at| at < readable).collect());
        let fields = Fields::new(shape);
        Ok(Self {
            rows,
            fields,
            shape,
            choice,
            column,
        })
    }

    pub(super) fn read(&mut self) -> Result<Option<Prediction>, Fault> {
        let has_row = self.rows.read(&mut self.fields)?;
        let value = |at| match at < self.rows.names.len() {
            true => self.fields.value(at),
            false => FieldValue::Text("a row of the wrong length".to_owned()),
        };
        Ok(has_row.then(|| self.choice.prediction(self.rows.number, self.shape, value)))
    }
}

fn described(array: &LeftOut) -> String {
    let sizes = Vec::from_iter(array.sizes.iter().map(u64::to_string)).join("×");
    format!("{} ({sizes})", excerpt(&array.name))
}

fn refusal(array: &LeftOut) -> String {
    format!(
        "{} can't be read as boards: {}",
        described(array),
        array.why
    )
}
