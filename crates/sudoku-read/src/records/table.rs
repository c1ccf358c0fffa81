//! Makes records of rows that have names, whichever decoder they come from.

use std::sync::Arc;

use super::queue::Queue;
use super::row::{ONLY_SOLUTION, wrong_width};
use crate::error::{ReadError, damaged, fatal};
use crate::grammar::causes::MISSING_BOARD;
use crate::grammar::content::Content;
use crate::layout::Layout;
use crate::names;
use crate::record::{Options, Record};
use crate::roles::cell_names::{self, Run};
use crate::roles::lay_out;
use crate::row::{Form, Names, Row};

#[derive(Default)]
pub(crate) struct Table {
    /// The names of the last row, and how its fields are put in order.
    names: Arc<Names>,
    arrangement: Option<Box<(Vec<Run>, Row)>>,
    /// The layout of rows with these names, once one has shown it.
    layout: Option<Arc<Layout>>,
    /// Whether any record had both a puzzle and a solution.
    has_pairs: bool,
    /// The line of the first that had only an answer, which was taken for its board.
    lone_answer: Option<u64>,
}

impl Table {
    /// The layout of the rows as the file has them.
    #[inline]
    pub(crate) fn layout(&self) -> Option<&Layout> {
        (self.layout.as_deref()).filter(|_| self.arrangement.is_none())
    }

    pub(crate) fn read(&mut self, row: &Row, options: &Options, queue: &mut Queue) {
        if !Arc::ptr_eq(&self.names, &row.names) {
            (self.names, self.layout) = (row.names.clone(), None);
            let (written, size) = (&row.names.written, row.size);
            let runs = cell_names::arrangement(&row.names.plain[..written.len()], size);
            self.arrangement = runs.map(|runs| {
                let name = |run: &Run| match run.fields[..] {
                    [at] => written[at].clone(),
                    _ => run.name.clone().into(),
                };
                let mut arranged = Row::new(size);
                arranged.names = Names::new(runs.iter().map(name).collect(), Vec::new());
                Box::new((runs, arranged))
            });
        }
        let mut arrangement = self.arrangement.take();
        let arranged = arrangement
            .as_deref_mut()
            .map(|(runs, into)| arrange(row, runs, into));
        let record = arranged
            .unwrap_or(Ok(row))
            .and_then(|row| self.record(row, options));
        self.arrangement = arrangement;
        queue.push_row(match self.lone_answer.filter(|_| self.has_pairs) {
            Some(line) => Err(fatal(line, ONLY_SOLUTION)),
            None => record,
        });
    }

    fn record(&mut self, row: &Row, options: &Options) -> Result<Record, ReadError> {
        let Some(layout) = &self.layout else {
            self.layout = Some(self.lay_out(row, options)?);
            return self.record(row, options);
        };
        if row.form == Form::Cut && row.used() == 0 {
            return Err(damaged(row.line, MISSING_BOARD));
        }
        layout.record(row, options.detail).or_else(|error| {
            // Where records have keys, one may ask in `input` and the next in `instruction`.
            let is_elsewhere = row.form == Form::Object
                && error.is_damaged_record()
                && layout.sign(row).is_none()
                && !layout.puzzle.content(row).shows_board();
            let own = is_elsewhere.then(|| lay_out(row, options)?.record(row, options.detail));
            (own.and_then(Result::ok).filter(|it| !it.puzzle.is_full())).ok_or(error)
        })
    }

    fn lay_out(&mut self, row: &Row, options: &Options) -> Result<Arc<Layout>, ReadError> {
        let (mut layout, is_object) = (lay_out(row, options)?, row.form == Form::Object);
        if is_object && layout.doubts.is_some() && layout.solution.is_none() {
            if self.has_pairs {
                return Err(damaged(row.line, ONLY_SOLUTION));
            } else if layout.reads_answers {
                self.lone_answer.get_or_insert(row.line);
            }
        }
        self.has_pairs |= is_object && layout.solution.is_some();
        // One column of boards under an unusual name is a list of bare boards.
        if (row.form, layout.width, &options.column) == (Form::Cut, 1, &None)
            && layout.puzzle.content(row) != Content::Prose
            && !names::is_board(&row.names.plain[0])
            && layout.signs.is_empty()
        {
            Arc::make_mut(&mut layout).header = None;
        }
        Ok(layout)
    }
}

fn arrange<'a>(row: &Row, runs: &[Run], arranged: &'a mut Row) -> Result<&'a Row, ReadError> {
    let width = row.names.written.len();
    if row.len() < width || row.used() > width {
        return Err(wrong_width(row, width));
    }
    arranged.start(row.form, row.line);
    arranged.is_nested = row.is_nested;
    arranged.object.clone_from(&row.object);
    for Run { fields, .. } in runs {
        match (&fields[..], row.cells(fields[0])) {
            ([_], Some(cells)) => arranged.push_cells(cells),
            _ => arranged.push(Vec::from_iter(fields.iter().map(|&at| row.get(at))).join(&b'\n')),
        }
    }
    Ok(arranged)
}
