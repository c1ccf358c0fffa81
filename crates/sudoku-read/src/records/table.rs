//! Makes records of rows that have names, whichever decoder they come from.

use std::sync::Arc;

use crate::decode::{Form, Names, Row};
use crate::error::Fault;
use crate::grammar::causes::MISSING_BOARD;
use crate::grammar::cells::Content;
use crate::layout::{FieldSpan, Layout};
use crate::record::{Options, Record};
use crate::records::queue::RecordQueue;
use crate::roles::cell_names::{self, Run};
use crate::roles::columns::{self, plain_names};

#[derive(Default)]
pub(crate) struct Table {
    /// The names of the last row, and how its fields are put in order.
    names: Names,
    arrangement: Option<(Vec<Run>, Row)>,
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
        self.layout
            .as_deref()
            .filter(|_| self.arrangement.is_none())
    }

    pub(crate) fn read(&mut self, row: &Row, options: &Options, queue: &mut RecordQueue) {
        if !Arc::ptr_eq(&self.names, &row.names) {
            (self.names, self.layout) = (row.names.clone(), None);
            let runs = cell_names::arrangement(&plain_names(&row.names), options.shape());
            self.arrangement = runs.map(|runs| {
                let name = |run: &Run| match run.columns[..] {
                    [column] => row.names[column].clone(),
                    _ => run.name.clone().into(),
                };
                let names = runs.iter().map(name).collect();
                (
                    runs,
                    Row {
                        names,
                        ..Row::new(options.shape())
                    },
                )
            });
        }
        let mut arrangement = self.arrangement.take();
        let record = match &mut arrangement {
            None => self.record(row, options),
            Some((runs, arranged)) => {
                arrange(row, runs, arranged).and_then(|()| self.record(arranged, options))
            }
        };
        self.arrangement = arrangement;
        match self.lone_answer.filter(|_| self.has_pairs) {
            Some(line) => queue.fault(Fault::fatal(line, columns::ONLY_SOLUTION)),
            None => queue.push_row(record),
        }
    }

    fn record(&mut self, row: &Row, options: &Options) -> Result<Record, Fault> {
        let layout = match &self.layout {
            Some(layout) => layout,
            None => {
                let layout = self.lay_out(row, options)?;
                self.layout.insert(layout)
            }
        };
        if row.form == Form::Cut && row.fields.used() == 0 {
            return Err(Fault::damaged(row.line, MISSING_BOARD));
        }
        layout.record(row, options.detail).or_else(|fault| {
            // Where records have keys, one may ask in `input` and the next in `instruction`.
            let is_elsewhere = row.form == Form::Object
                && !fault.is_fatal()
                && !layout.puzzle.content(&row.fields, true).shows_board();
            let own = is_elsewhere.then(|| {
                Layout::new(row, options)
                    .ok()?
                    .record(row, options.detail)
                    .ok()
            });
            own.flatten()
                .filter(|own| own.puzzle.contains(&0))
                .ok_or(fault)
        })
    }

    fn lay_out(&mut self, row: &Row, options: &Options) -> Result<Arc<Layout>, Fault> {
        let mut layout = Layout::new(row, options)?;
        let content = layout.puzzle.content(&row.fields, true);
        if layout.is_tentative && layout.solution.is_none() && row.form == Form::Object {
            if self.has_pairs {
                return Err(Fault::damaged(row.line, columns::ONLY_SOLUTION));
            } else if layout.reads_answers {
                self.lone_answer.get_or_insert(row.line);
            }
        }
        self.has_pairs |= layout.solution.is_some() && row.form == Form::Object;
        // One column of boards under an unusual name is a list of bare boards.
        if let (Form::Cut, [name], FieldSpan::Field(_)) =
            (row.form, &plain_names(&row.names)[..], layout.puzzle)
            && content != Content::Prose
            && !columns::is_board_name(name)
            && options.column.is_none()
        {
            Arc::make_mut(&mut layout).header = None;
        }
        Ok(layout)
    }
}

fn arrange(row: &Row, runs: &[Run], arranged: &mut Row) -> Result<(), Fault> {
    let (fields, width) = (&row.fields, row.names.len());
    if fields.len() < width || fields.used() > width {
        return Err(Fault::wrong_width(row.line, fields.len(), width));
    }
    (arranged.line, arranged.form, arranged.is_nested) = (row.line, row.form, row.is_nested);
    arranged.object.clone_from(&row.object);
    arranged.fields.clear();
    for run in runs {
        match (&run.columns[..], fields.cells(run.columns[0])) {
            ([_], Some(cells)) => arranged.fields.push_cells(cells.iter().copied()),
            (columns, _) => arranged
                .fields
                .push(Vec::from_iter(columns.iter().map(|&at| fields.get(at))).join(&b'\n')),
        }
    }
    Ok(())
}
