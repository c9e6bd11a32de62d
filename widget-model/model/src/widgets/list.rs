use super::drag::{DRAG, DROP, Dragging, drag_and_drop};
use super::rows::Reading;
use super::selection::Selection;
use super::{Place, Placement, Row, SelectMode, SelectionChanged};
use crate::{Context, Input, Refusal, Sends, Widget};

pub(super) const SELECT: &str = "CATDlgListSelectNotification";
pub(super) const ACTIVATE: &str = "CATDlgListActivateNotification";

/// A click on a row.
pub fn select_row(list: &List, index: usize, mode: SelectMode) -> Input {
    list.reading()
        .address(Input::new(SELECT).with(mode as i64), index)
}

/// The second click of a double click on a row, or Enter.
pub fn activate_row(list: &List, index: usize) -> Input {
    list.reading()
        .address(Input::new(ACTIVATE).with(SelectMode::Replace as i64), index)
}

/// A drag that started on a row.
pub fn drag_row(list: &List, index: usize) -> Input {
    list.reading().address(Input::new(DRAG).with(0), index)
}

/// A drop on a row, or below the last.
pub fn drop_on_row(list: &List, target: Option<(usize, Placement)>) -> Input {
    let drop = Input::new(DROP);
    match target {
        Some((index, placement)) => list.reading().address(drop.with(placement as i64), index),
        None => drop,
    }
}

/// The person double-clicked a row, or pressed Enter on it.
#[derive(Debug)]
#[non_exhaustive]
pub struct RowActivated {
    /// Its position, from 0.
    pub index: usize,
}

/// Rows to select from: a selector list, or with columns a multi-list. Only the rows in view are drawn.
#[derive(Debug)]
pub struct List {
    titles: Vec<String>,
    visible: Vec<usize>,
    rows: Vec<Row>,
    selection: Selection<usize>,
    dragging: Dragging,
}

drag_and_drop!(List);

impl List {
    /// A list of one column, with no heading and nothing selected.
    pub fn new<R: Into<Row>>(rows: impl IntoIterator<Item = R>) -> Self {
        let rows = rows.into_iter().map(Into::into).collect();
        Self {
            titles: Vec::new(),
            visible: vec![0],
            rows,
            selection: Selection::default(),
            dragging: Dragging::default(),
        }
    }

    /// A list with no rows yet.
    pub fn empty() -> Self {
        Self::new::<Row>([])
    }

    /// Gives it columns with these headings.
    #[must_use]
    pub fn with_columns<T: Into<String>>(self, titles: impl IntoIterator<Item = T>) -> Self {
        let titles: Vec<String> = titles.into_iter().map(Into::into).collect();
        Self {
            visible: (0..titles.len().max(1)).collect(),
            titles,
            ..self
        }
    }

    /// Lets a person select several rows, with Ctrl and Shift.
    #[must_use]
    pub fn multiple(mut self) -> Self {
        self.selection.is_multiple = true;
        self
    }

    /// The rows.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// The headings of all the columns.
    pub fn titles(&self) -> &[String] {
        &self.titles
    }

    /// The positions of the columns that are shown.
    #[doc(hidden)]
    pub fn visible_columns(&self) -> &[usize] {
        &self.visible
    }

    /// Whether several rows can be selected.
    pub fn is_multiple(&self) -> bool {
        self.selection.is_multiple
    }

    /// The position of the first selected row.
    pub fn selected(&self) -> Option<usize> {
        self.selection().next()
    }

    /// The positions of the selected rows, from the top.
    pub fn selection(&self) -> impl Iterator<Item = usize> {
        self.selection.chosen.iter().copied()
    }

    /// Whether the row at a position is selected.
    pub fn is_selected(&self, index: usize) -> bool {
        self.selection.chosen.contains(&index)
    }

    /// The row that was clicked or selected last, which is kept in view.
    #[doc(hidden)]
    pub fn cursor(&self) -> Option<usize> {
        self.selection.cursor
    }

    /// Selects the rows at these positions, and no others.
    pub fn select(&mut self, indices: impl IntoIterator<Item = usize>) {
        self.selection
            .set(indices.into_iter().filter(|index| *index < self.rows.len()));
    }

    /// Replaces the rows. The positions that were selected stay so, if they still exist.
    pub fn set_rows<R: Into<Row>>(&mut self, rows: impl IntoIterator<Item = R>) {
        self.rows = rows.into_iter().map(Into::into).collect();
        self.selection
            .remap(|index| (index < self.rows.len()).then_some(index));
    }

    /// Adds a row at a position. The same rows stay selected.
    #[track_caller]
    pub fn insert(&mut self, index: usize, row: impl Into<Row>) {
        self.rows.insert(index, row.into());
        self.selection
            .remap(|selected| Some(selected + usize::from(selected >= index)));
    }

    /// Adds a row at the end.
    pub fn push(&mut self, row: impl Into<Row>) {
        self.rows.push(row.into());
    }

    /// Takes out the row at a position.
    #[track_caller]
    pub fn remove(&mut self, index: usize) -> Row {
        self.selection.remap(|selected| {
            (selected != index).then(|| selected - usize::from(selected > index))
        });
        self.rows.remove(index)
    }

    /// Shows or hides a column, though never the last one shown. Records hold only the columns that are shown.
    pub fn set_column_visible(&mut self, column: usize, visible: bool) {
        let is_shown = |other: &usize| {
            if *other == column {
                visible
            } else {
                self.visible.contains(other)
            }
        };
        let shown: Vec<usize> = (0..self.titles.len()).filter(is_shown).collect();
        if !shown.is_empty() {
            self.visible = shown;
        }
    }

    pub(super) fn addressed(&self, input: &Input) -> Result<usize, Refusal> {
        self.reading().addressed(input, 1)
    }

    fn reading(&self) -> Reading<'_> {
        Reading {
            rows: &self.rows,
            columns: &self.visible,
        }
    }
}

impl Sends<SelectionChanged> for List {}
impl Sends<RowActivated> for List {}

impl Widget for List {
    fn class(&self) -> &'static str {
        if self.titles.is_empty() {
            "CATDlgSelectorList"
        } else {
            "CATDlgMultiList"
        }
    }

    fn apply(&mut self, input: &Input, context: &mut Context<'_>) -> Result<(), Refusal> {
        let row = || self.addressed(input);
        match input.event() {
            SELECT => {
                let (mode, index) = (self.selection.mode(input)?, row()?);
                self.selection
                    .click(mode, index, |a, b| (a.min(b)..=a.max(b)).collect());
                context.notify(SelectionChanged);
            }
            ACTIVATE => {
                let index = row()?;
                if self.selection.include(index) {
                    context.notify(SelectionChanged);
                }
                context.notify(RowActivated { index });
            }
            DRAG => self.dragging.start(Place::Row(row()?), context)?,
            DROP => self
                .dragging
                .finish_on_rows(input, || row().map(Place::Row), context)?,
            _ => return Err(input.unknown(&[SELECT, ACTIVATE, DRAG, DROP])),
        }
        Ok(())
    }

    fn properties(&self) -> &'static [&'static str] {
        &["selection", "rows"]
    }

    fn property(&self, name: &str) -> Option<String> {
        match name {
            "selection" => Some(self.reading().text(self.selection())),
            "rows" => Some(self.reading().text(0..self.rows.len())),
            _ => None,
        }
    }
}
