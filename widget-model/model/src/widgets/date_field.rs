//! Fields that hold a date.

use std::ops::RangeInclusive;

use dacapo_target::{Control, Dice};
use jiff::Span;

use jiff::civil::{Date, date};

use super::typed_date;
use crate::{
    Action, Codec, Context, Focusability, Input, Refusal, Sends, Surroundings, Widget, Wording,
};

const EVENT: &str = "DateModify";
/// The dates whose years are written with four digits and no sign.
const EARLIEST: Date = date(1, 1, 1);
const LATEST: Date = date(9999, 12, 31);
/// The explorer tries the days around this one in an empty field. It is a leap day.
const EXAMPLE: Date = date(2024, 2, 29);

/// A date to type, or to pick from a calendar. It may be empty.
///
/// The date is a [`jiff::civil::Date`], from `dacapo::outside::jiff`. Today's is
/// `ui.date_time().date()`.
#[derive(Debug)]
pub struct DateField {
    date: Option<Date>,
    first: Date,
    last: Date,
}

impl DateField {
    /// One with this date, or an empty one with `None`. It takes the years 1 to 9999.
    pub fn new(date: impl Into<Option<Date>>) -> Self {
        let mut field = Self {
            date: None,
            first: EARLIEST,
            last: LATEST,
        };
        field.set_date(date);
        field
    }

    /// Sets the dates that it takes.
    #[must_use]
    pub fn with_range(mut self, range: RangeInclusive<Date>) -> Self {
        self.set_range(range);
        self
    }

    /// The date, unless it is empty.
    pub fn date(&self) -> Option<Date> {
        self.date
    }

    /// Sets the date, or the nearest in its range. `None` empties it.
    pub fn set_date(&mut self, date: impl Into<Option<Date>>) {
        self.date = date.into().map(|date| self.nearest(date));
    }

    /// The dates that it takes.
    pub fn range(&self) -> RangeInclusive<Date> {
        self.first..=self.last
    }

    /// Sets the dates that it takes, and brings its own among them. A range that ends before it
    /// starts has only its start.
    pub fn set_range(&mut self, range: RangeInclusive<Date>) {
        self.first = (*range.start()).clamp(EARLIEST, LATEST);
        self.last = (*range.end()).clamp(self.first, LATEST);
        self.set_date(self.date);
    }

    /// The date in its range that is nearest to this one.
    #[doc(hidden)]
    pub fn nearest(&self, date: Date) -> Date {
        date.clamp(self.first, self.last)
    }

    /// The date as it is shown and recorded, such as `2027-12-31`.
    #[doc(hidden)]
    pub fn text(&self) -> String {
        spell(self.date)
    }

    /// What a person means by a text. The refusal says what would do.
    #[doc(hidden)]
    pub fn read(&self, text: &str) -> Result<SetDate, Refusal> {
        let text = text.trim();
        if text.is_empty() {
            return Ok(SetDate(None));
        }
        let expected = match typed_date::parse(text) {
            None => typed_date::EXPECTATION.to_owned(),
            Some(date) if date < self.first => format!("{} or later", self.first),
            Some(date) if date > self.last => format!("{} or earlier", self.last),
            Some(date) => return Ok(SetDate(Some(date))),
        };
        Err(Refusal::new(expected, format!("{text:?}")))
    }
}

/// The person typed a date, picked one, or emptied the field.
#[derive(Debug)]
#[non_exhaustive]
pub struct DateChanged {
    /// The new date. `None` if the field is now empty.
    pub date: Option<Date>,
}

impl Sends<DateChanged> for DateField {}

/// The date that a person has left in the field, by whichever means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SetDate(pub Option<Date>);

impl Codec for DateField {
    type Typed = SetDate;

    fn encode(&self, SetDate(date): SetDate) -> Input {
        Input::new(EVENT).with(spell(date).as_str())
    }

    fn decode(&self, input: &Input) -> Result<SetDate, Refusal> {
        input.expect(EVENT)?;
        self.read(input.text(0)?)
    }
}

fn spell(date: Option<Date>) -> String {
    date.map(|date| date.to_string()).unwrap_or_default()
}

impl Widget for DateField {
    fn class(&self) -> &'static str {
        "DateField"
    }

    fn focusability_in_window(&self) -> Focusability {
        Focusability::Field
    }

    fn apply(&mut self, input: &Input, context: &mut Context<'_>) -> Result<(), Refusal> {
        let SetDate(date) = self.decode(input)?;
        self.date = date;
        context.notify(DateChanged { date });
        Ok(())
    }

    fn sentence(wording: &Wording<'_>) -> Option<String> {
        if !wording.is(EVENT) {
            return None;
        }
        Some(format!("Set {} to {}", wording.subject(), wording.datum(0)))
    }

    fn properties(&self) -> &'static [&'static str] {
        &["value"]
    }

    fn property(&self, name: &str) -> Option<String> {
        (name == "value").then(|| self.text())
    }

    fn random_inputs(&self, _: &Surroundings<'_>, dice: &mut Dice) -> Vec<Input> {
        let days = dice.pick(&[-365, -31, -1, 1, 30, 366]);
        let start = self.date.unwrap_or(EXAMPLE);
        let near = Some(self.nearest(start.saturating_add(Span::new().days(days))));
        let date = dice.pick(&[near, near, near, Some(self.first), Some(self.last), None]);
        vec![self.encode(SetDate(date))]
    }

    fn coverage_controls(&self) -> Vec<Control> {
        vec![Control::whole_node()]
    }

    fn input_for(&self, action: Action<'_>) -> Option<Input> {
        match action {
            Action::Type(text) => Some(Input::new(EVENT).with(text)),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codec::assert_round_trips;

    #[test]
    fn its_inputs_come_back_from_their_records() {
        let dates = [None, Some(EARLIEST), Some(EXAMPLE), Some(LATEST)];
        assert_round_trips(&DateField::new(None), &dates.map(SetDate));
    }

    #[test]
    fn a_date_outside_its_range_is_refused_from_a_person_and_moved_from_code() {
        let field = DateField::new(EXAMPLE).with_range(date(2027, 1, 1)..=date(2027, 1, 31));
        assert_eq!(field.text(), "2027-01-01");
        assert_eq!(
            field.read("2027-02-01").unwrap_err().expected,
            "2027-01-31 or earlier"
        );
    }
}
