//! Makes a record, or an error, of each row of a typed file.

use super::rows::{Need, TypedRows};
use crate::cells::Content;
use crate::columns::{self, Column};
use crate::error::Fault;
use crate::layout::FieldSpan;
use crate::limits::MAX_LINE;
use crate::named_rows::NamedRows;
use crate::record::{Batch, Detail, Options, Record};
use crate::{rivals, survey};

pub(crate) struct TypedRecords {
    rows: TypedRows,
    table: NamedRows,
}

impl TypedRecords {
    pub(crate) fn new(mut rows: TypedRows, options: &Options) -> Self {
        if options.detail != Detail::Source {
            let names = survey::plain_names(&rows.names);
            let wanted = options.column.as_deref().map(columns::plain_name);
            let is_wanted = |index: usize| match &wanted {
                Some(wanted) => *wanted == names[index] || wanted.parse() == Ok(index + 1),
                None => names[index] == "puzzle",
            };
            // Without such a column, the puzzle may be within a long text.
            let is_known = (0..names.len()).any(is_wanted);
            let is_likely = |&index: &usize| {
                let name = &names[index];
                let is_kept = |kept: &String| columns::plain_name(kept) == *name;
                is_wanted(index)
                    || options.keep.iter().any(is_kept)
                    || (!is_known && (columns::is_board_name(name) || name == "text"))
                    || (options.detail > Detail::Puzzle && columns::is_answer_name(name))
            };
            let likely = (0..names.len()).filter(is_likely).collect();
            rows.need = Need::Likely(likely);
        }
        let table = NamedRows::new(rows.names.clone(), options);
        Self { rows, table }
    }

    /// The next row's record, or `None` after the last row.
    pub(crate) fn read(&mut self) -> Result<Option<Record>, Fault> {
        let has_row = self.rows.read(&mut self.table.fields)?;
        has_row.then(|| self.record()).transpose()
    }

    /// Adds the next row's puzzle to `batch`. Returns false after the last row.
    pub(crate) fn read_into(&mut self, batch: &mut Batch) -> Result<bool, Fault> {
        let NamedRows { fields, layout, .. } = &mut self.table;
        if !self.rows.read(fields)? {
            return Ok(false);
        }
        // An array's cells need no record around them.
        if let Some(layout) = layout.as_ref().filter(|layout| !layout.is_tentative)
            && let FieldSpan::Field(index) = layout.puzzle
            && let Some(cells) = fields.cells(index)
            && fields.shape.allows(cells)
        {
            batch.push(cells, self.rows.number);
        } else {
            let record = self.record()?;
            record.check_size()?;
            batch.push(&record.puzzle, self.rows.number);
        }
        Ok(true)
    }

    fn record(&mut self) -> Result<Record, Fault> {
        if self.table.layout.is_none() {
            self.check_unreadable()?;
        }
        let record = self.table.record(self.rows.number);
        if let (Need::Likely(_), Some(layout)) = (&self.rows.need, &self.table.layout) {
            let needed = layout.fields_read(&self.table.fields, self.table.options.detail);
            let size = needed
                .iter()
                .map(|&index| self.table.fields.get(index).len());
            if size.sum::<usize>() > MAX_LINE {
                return Err(Fault::too_long(self.rows.number));
            }
            self.rows.need = Need::Only(needed);
        }
        record
    }

    /// Refuses a file whose puzzles, or wanted solutions, are in an array that can't be read.
    fn check_unreadable(&self) -> Result<(), Fault> {
        let (options, unreadable) = (&self.table.options, &self.rows.unreadable);
        let names = survey::plain_names(&self.rows.names);
        let mut all = Vec::from_iter(unreadable.iter().map(|(name, _)| Column {
            name: columns::plain_name(name),
            content: Content::Opaque,
        }));
        all.extend(survey::survey(&names, &self.table.fields).1);
        let named = |wanted: &str| all.iter().position(|column| column.name == wanted);
        let guess = columns::puzzle(&all);
        let puzzle = match &options.column {
            Some(wanted) => named(&columns::plain_name(wanted)),
            None => guess.map(|guess| rivals::unread_puzzle(&all, guess).unwrap_or(guess)),
        };
        let is_guessed = options.column.is_none() && puzzle < Some(unreadable.len());
        let advice = puzzle
            .filter(|_| is_guessed)
            .map_or_else(String::new, |at| rivals::advice(&all, at));
        let solution = named("solution").or_else(|| named("solutions"));
        let solution = solution.filter(|_| options.detail > Detail::Puzzle);
        match (puzzle.into_iter().chain(solution)).find_map(|index| unreadable.get(index)) {
            Some((name, why)) => {
                let cause = format!("the array {name:?} is not boards: {why}{advice}");
                Err(Fault::fatal(self.rows.number, cause))
            }
            None => Ok(()),
        }
    }
}
