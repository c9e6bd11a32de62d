//! Drop-down lists.

use dacapo_target::{Control, Dice};

use super::rows::{Row, RowTable};
use crate::{Codec, Context, Focusability, Input, Refusal, Sends, Surroundings, Widget, Wording};

const SELECT: &str = "CATDlgComboSelectNotification";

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
        if let Some(selected) = &mut self.selected
            && *selected >= index
        {
            *selected += 1;
        }
    }

    /// Selects the line at a position. `None`, or a position past the end, selects none.
    pub fn select(&mut self, index: Option<usize>) {
        self.selected = index.filter(|index| *index < self.rows.len());
    }

    fn table(&self) -> RowTable<'_> {
        RowTable {
            rows: &self.rows,
            columns: &[0],
        }
    }
}

/// The person chose a line.
#[derive(Debug)]
#[non_exhaustive]
pub struct Chosen {
    /// Its position, from 0.
    pub index: usize,
}

impl Sends<Chosen> for Combo {}

/// The choice of the line at this position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choose(pub usize);

/// The data are the line's key or text, and then its occurrence unless that is 0.
impl Codec for Combo {
    type Typed = Choose;

    fn encode(&self, Choose(index): Choose) -> Input {
        let row = &self.rows[index];
        let input = choice_of(row.key().unwrap_or(row.cell(0)));
        match self.table().occurrence(index) {
            0 => input,
            occurrence => input.with(occurrence),
        }
    }

    fn decode(&self, input: &Input) -> Result<Choose, Refusal> {
        input.expect(SELECT)?;
        let has_occurrence = input.data().len() > 1;
        let occurrence = if has_occurrence { input.count(1)? } else { 0 };
        let index = self.table().find(&[input.text(0)?], occurrence)?;
        Ok(Choose(index))
    }
}

/// The choice of the first line with this key or text.
pub(crate) fn choice_of(text: &str) -> Input {
    Input::new(SELECT).with(text)
}

impl Widget for Combo {
    fn class(&self) -> &'static str {
        "CATDlgCombo"
    }

    fn focusability_in_window(&self) -> Focusability {
        Focusability::Control
    }

    fn apply(&mut self, input: &Input, context: &mut Context<'_>) -> Result<(), Refusal> {
        let Choose(index) = self.decode(input)?;
        self.selected = Some(index);
        context.notify(Chosen { index });
        Ok(())
    }

    fn sentence(wording: &Wording<'_>) -> Option<String> {
        if !wording.is(SELECT) {
            return None;
        }
        let line = wording.datum(0);
        Some(format!("Choose {line} in {}", wording.subject()))
    }

    fn properties(&self) -> &'static [&'static str] {
        &["selection", "rows"]
    }

    fn property(&self, name: &str) -> Option<String> {
        match name {
            "selection" | "text" => Some(self.text().to_owned()),
            "rows" => Some(self.table().text(0..self.rows.len())),
            _ => None,
        }
    }

    fn random_inputs(&self, _: &Surroundings<'_>, dice: &mut Dice) -> Vec<Input> {
        match dice.index(self.rows.len()) {
            Some(index) => vec![self.encode(Choose(index))],
            None => Vec::new(),
        }
    }

    fn coverage_controls(&self) -> Vec<Control> {
        vec![Control::whole_node()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codec::assert_round_trips;

    #[test]
    fn its_inputs_come_back_from_their_records() {
        let keyed = Row::from("Red").with_key("red");
        let combo = Combo::new([Row::from("Red"), Row::from("Red"), keyed]);
        assert_round_trips(&combo, &[Choose(0), Choose(1), Choose(2)]);
    }
}
