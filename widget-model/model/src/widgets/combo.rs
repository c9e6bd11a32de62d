use super::Row;
use super::rows::Reading;
use crate::{Context, Input, Refusal, Sends, Widget};

const SELECT: &str = "CATDlgComboSelectNotification";

/// The choice of a combo's line.
pub fn choose(combo: &Combo, index: usize) -> Input {
    let reading = combo.reading();
    let input = reading
        .words(&combo.rows[index])
        .fold(Input::new(SELECT), Input::with);
    match reading.occurrence(index) {
        0 => input,
        occurrence => input.with(occurrence),
    }
}

/// The person chose a line.
#[derive(Debug)]
#[non_exhaustive]
pub struct Chosen {
    /// Its position, from 0.
    pub index: usize,
}

/// A drop-down list.
#[derive(Debug)]
pub struct Combo {
    rows: Vec<Row>,
    selected: Option<usize>,
}

impl Combo {
    /// A combo with these lines, the first of them selected.
    pub fn new<R: Into<Row>>(rows: impl IntoIterator<Item = R>) -> Self {
        let mut combo = Self {
            rows: Vec::new(),
            selected: None,
        };
        combo.set_rows(rows);
        combo
    }

    /// The lines.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// The position of the selected line.
    pub fn selected(&self) -> Option<usize> {
        self.selected
    }

    /// The text of the selected line, which is empty if there is none.
    pub fn text(&self) -> &str {
        self.selected.map_or("", |index| self.rows[index].cell(0))
    }

    /// Replaces the lines, and selects the first.
    pub fn set_rows<R: Into<Row>>(&mut self, rows: impl IntoIterator<Item = R>) {
        self.rows = rows.into_iter().map(Into::into).collect();
        self.select(Some(0));
    }

    /// Adds a line at a position. The same line stays selected.
    #[track_caller]
    pub fn insert(&mut self, index: usize, row: impl Into<Row>) {
        self.rows.insert(index, row.into());
        self.selected = self
            .selected
            .map(|selected| selected + usize::from(selected >= index));
    }

    /// Selects the line at a position. `None`, or a position past the end, selects none.
    pub fn select(&mut self, index: Option<usize>) {
        self.selected = index.filter(|index| *index < self.rows.len());
    }

    pub(super) fn chosen(&self, input: &Input) -> Result<usize, Refusal> {
        input.expect(SELECT)?;
        let occurrence = if input.data().len() > 1 {
            input.count(1)?
        } else {
            0
        };
        self.reading().find(&[input.text(0)?], occurrence)
    }

    fn reading(&self) -> Reading<'_> {
        Reading {
            rows: &self.rows,
            columns: &[0],
        }
    }
}

impl Sends<Chosen> for Combo {}

impl Widget for Combo {
    fn class(&self) -> &'static str {
        "CATDlgCombo"
    }

    fn apply(&mut self, input: &Input, context: &mut Context<'_>) -> Result<(), Refusal> {
        let index = self.chosen(input)?;
        self.selected = Some(index);
        context.notify(Chosen { index });
        Ok(())
    }

    fn properties(&self) -> &'static [&'static str] {
        &["selection", "rows"]
    }

    fn property(&self, name: &str) -> Option<String> {
        match name {
            "selection" | "text" => Some(self.text().to_owned()),
            "rows" => Some(self.reading().text(0..self.rows.len())),
            _ => None,
        }
    }
}
