//! A table's columns. A column's type says how its cells are shown, sorted and read from text.

use std::cmp::Ordering;
use std::fmt;
use std::ops::RangeInclusive;

use jiff::civil::Date;

use super::source::CellValue;
use crate::Refusal;
use crate::widgets::text_span::TextTone;
use crate::widgets::typed_date;

/// The widths that a column can have, in logical pixels.
pub const WIDTHS: RangeInclusive<u32> = 32..=2000;
const TEXT_WIDTH: u32 = 160;
const OTHER_WIDTH: u32 = 110;
/// An `f64` has no more.
const MOST_PLACES: usize = 17;

type OfValue<T> = Box<dyn Fn(&CellValue) -> T>;

#[derive(Debug)]
enum Kind {
    Text,
    Integer,
    Decimal { places: usize },
    Date,
    Choice(Vec<String>),
}

/// A column of a table.
pub struct TableColumn {
    title: String,
    pub(super) key: String,
    kind: Kind,
    width: u32,
    is_editable: bool,
    pub(super) is_optional: bool,
    range: Option<RangeInclusive<f64>>,
    format: Option<OfValue<String>>,
    pub(super) tone: Option<OfValue<TextTone>>,
}

impl TableColumn {
    /// Text, which sorts without regard to letter case.
    pub fn text(title: impl Into<String>) -> Self {
        Self::new(title.into(), Kind::Text).with_width(TEXT_WIDTH)
    }

    /// Whole numbers.
    pub fn integer(title: impl Into<String>) -> Self {
        Self::new(title.into(), Kind::Integer)
    }

    /// Numbers with so many decimal places.
    pub fn decimal(title: impl Into<String>, places: usize) -> Self {
        let places = places.min(MOST_PLACES);
        Self::new(title.into(), Kind::Decimal { places })
    }

    /// Days, which are typed like `2027-03-31`.
    pub fn date(title: impl Into<String>) -> Self {
        Self::new(title.into(), Kind::Date)
    }

    /// One of these texts, which sort in this order. Typing the start of one is enough.
    pub fn choice<T: Into<String>>(
        title: impl Into<String>,
        choices: impl IntoIterator<Item = T>,
    ) -> Self {
        let choices = choices.into_iter().map(Into::into).collect();
        Self::new(title.into(), Kind::Choice(choices))
    }

    fn new(title: String, kind: Kind) -> Self {
        Self {
            key: title.clone(),
            title,
            kind,
            width: OTHER_WIDTH,
            is_editable: false,
            is_optional: false,
            range: None,
            format: None,
            tone: None,
        }
    }

    /// Gives it a key, which records hold in place of its title. Use it for a title that is
    /// translated.
    #[must_use]
    pub fn with_key(mut self, key: impl Into<String>) -> Self {
        self.key = key.into();
        self
    }

    /// Sets its width, from 32 to 2,000 logical pixels.
    #[must_use]
    pub fn with_width(mut self, width: u32) -> Self {
        self.set_width(width);
        self
    }

    /// Lets a person edit its cells in place.
    #[must_use]
    pub fn editable(mut self) -> Self {
        self.is_editable = true;
        self
    }

    /// Lets an edit empty a cell, which then gives [`CellValue::Empty`].
    #[must_use]
    pub fn optional(mut self) -> Self {
        self.is_optional = true;
        self
    }

    /// Refuses a typed number outside this range.
    #[must_use]
    pub fn with_range(mut self, range: RangeInclusive<f64>) -> Self {
        self.range = Some(range);
        self
    }

    /// Shows each value that is not empty in this way. Sorting and editing still go by the value.
    #[must_use]
    pub fn with_format(mut self, format: impl Fn(&CellValue) -> String + 'static) -> Self {
        self.format = Some(Box::new(format));
        self
    }

    /// Colours each cell by its value. Effects have that as the table's property `tones`.
    #[must_use]
    pub fn with_tone(mut self, tone: impl Fn(&CellValue) -> TextTone + 'static) -> Self {
        self.tone = Some(Box::new(tone));
        self
    }

    /// Its heading.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Its width, in logical pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// Whether it holds numbers, which line up on the right.
    #[doc(hidden)]
    pub fn is_numeric(&self) -> bool {
        matches!(self.kind, Kind::Integer | Kind::Decimal { .. })
    }

    /// Whether it holds one of a few texts.
    #[doc(hidden)]
    pub fn is_choice(&self) -> bool {
        matches!(self.kind, Kind::Choice(_))
    }

    /// The colour of a value.
    #[doc(hidden)]
    pub fn tone_of(&self, value: &CellValue) -> TextTone {
        self.tone.as_ref().map(|of| of(value)).unwrap_or_default()
    }

    /// A value as it is shown.
    #[doc(hidden)]
    pub fn shown(&self, value: CellValue) -> String {
        match &self.format {
            Some(format) if !matches!(value, CellValue::Empty) => format(&value),
            _ => self.typed(value),
        }
    }

    /// A value as a person would type it.
    #[doc(hidden)]
    pub fn typed(&self, value: CellValue) -> String {
        match (value, &self.kind) {
            (CellValue::Empty, _) => String::new(),
            (CellValue::Text(text), _) => text,
            (CellValue::Integer(number), &Kind::Decimal { places }) => {
                format!("{:.places$}", number as f64)
            }
            (CellValue::Integer(number), _) => number.to_string(),
            (CellValue::Decimal(number), &Kind::Decimal { places }) => {
                without_sign_of_zero(format!("{number:.places$}"))
            }
            (CellValue::Decimal(number), _) => without_sign_of_zero(number.to_string()),
            (CellValue::Date(date), _) => date.to_string(),
        }
    }

    /// The value that a typed text stands for. It is of the column's type, or else empty.
    #[doc(hidden)]
    pub fn parse(&self, text: &str) -> Result<CellValue, Refusal> {
        let trimmed = text.trim();
        let value = match &self.kind {
            _ if self.is_optional && trimmed.is_empty() => Some(CellValue::Empty),
            Kind::Text => Some(text.into()),
            Kind::Integer => trimmed.parse().ok().map(CellValue::Integer),
            Kind::Decimal { places } => parse_decimal(trimmed, *places).map(CellValue::Decimal),
            Kind::Date => typed_date::parse(trimmed).map(CellValue::Date),
            Kind::Choice(choices) => parse_choice(trimmed, choices).map(CellValue::from),
        };
        match value {
            Some(value) if self.is_in_range(&value) => Ok(value),
            _ => Err(Refusal::new(self.expectation(), format!("{text:?}"))),
        }
    }

    pub(super) fn is_editable(&self) -> bool {
        self.is_editable
    }

    pub(super) fn set_width(&mut self, width: u32) {
        self.width = width.clamp(*WIDTHS.start(), *WIDTHS.end());
    }

    /// Texts that are worth trying in it, beside any at all.
    pub(super) fn examples(&self) -> Vec<String> {
        match (&self.kind, &self.range) {
            (Kind::Choice(choices), _) => choices.clone(),
            (Kind::Date, _) => ["2028-02-29", "0001-01-01", "9999-12-31"]
                .map(String::from)
                .into(),
            (_, Some(range)) => vec![range.start().to_string(), range.end().to_string()],
            (_, None) => vec!["0".to_owned(), i64::MAX.to_string()],
        }
    }

    /// `None` for a value that sorts last in either direction.
    pub(super) fn sort_key(&self, value: CellValue) -> Option<SortKey> {
        Some(match (value, &self.kind) {
            (CellValue::Empty, _) => return None,
            (CellValue::Text(text), _) if text.is_empty() => return None,
            (CellValue::Decimal(number), _) if number.is_nan() => return None,
            (CellValue::Integer(number), _) => SortKey::Number(number as f64, number),
            (CellValue::Decimal(number), _) => SortKey::Number(number, number as i64),
            (CellValue::Date(date), _) => SortKey::Date(date),
            (CellValue::Text(text), Kind::Choice(choices)) => {
                match choices.iter().position(|choice| *choice == text) {
                    Some(position) => SortKey::Choice(position),
                    None => SortKey::Text(text.to_lowercase()),
                }
            }
            (CellValue::Text(text), _) => SortKey::Text(text.to_lowercase()),
        })
    }

    fn is_in_range(&self, value: &CellValue) -> bool {
        match (value, &self.range) {
            (CellValue::Integer(number), Some(range)) => range.contains(&(*number as f64)),
            (CellValue::Decimal(number), Some(range)) => range.contains(number),
            _ => true,
        }
    }

    fn expectation(&self) -> String {
        let range = match &self.range {
            Some(range) => format!(" from {} to {}", range.start(), range.end()),
            None => String::new(),
        };
        match &self.kind {
            Kind::Text => "text".to_owned(),
            Kind::Integer => format!("a whole number{range}"),
            Kind::Decimal { places } => format!("a number{range} with at most {places} decimals"),
            Kind::Date => typed_date::EXPECTATION.to_owned(),
            Kind::Choice(choices) => format!("one of {}", choices.join(", ")),
        }
    }
}

impl fmt::Debug for TableColumn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TableColumn")
            .field("title", &self.title)
            .field("kind", &self.kind)
            .field("width", &self.width)
            .finish_non_exhaustive()
    }
}

/// What a cell sorts by. Values of several types in one column sort type by type.
#[derive(PartialEq, PartialOrd)]
pub(super) enum SortKey {
    /// The whole number tells apart those that are too large for the real one, which is never NaN.
    Number(f64, i64),
    Date(Date),
    Choice(usize),
    Text(String),
}

impl SortKey {
    pub(super) fn compare(&self, other: &Self) -> Ordering {
        self.partial_cmp(other).unwrap_or(Ordering::Equal)
    }
}

/// A negative zero, or a small negative number that is rounded, would read `-0.00`.
fn without_sign_of_zero(number: String) -> String {
    match number.strip_prefix('-') {
        Some(digits) if digits.chars().all(|it| it == '0' || it == '.') => digits.to_owned(),
        _ => number,
    }
}

/// A comma is a decimal point too, so no locale matters. More decimals than are shown are refused,
/// not rounded: `1,250` may have been meant as a thousand and more.
fn parse_decimal(text: &str, places: usize) -> Option<f64> {
    let text = text.replace(',', ".");
    let (_, decimals) = text.split_once('.').unwrap_or_default();
    if decimals.len() > places || text.contains(char::is_alphabetic) {
        return None;
    }
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

/// The choice that reads so, or else the only one that starts so, in any letter case.
fn parse_choice<'a>(text: &str, choices: &'a [String]) -> Option<&'a str> {
    let lower = text.to_lowercase();
    let exact = choices.iter().find(|choice| *choice == text);
    let whole = exact.or_else(|| choices.iter().find(|it| it.to_lowercase() == lower));
    if let Some(choice) = whole {
        return Some(choice);
    }
    let starts_so = |choice: &&String| choice.to_lowercase().starts_with(&lower);
    let started: Vec<&String> = choices.iter().filter(starts_so).collect();
    match started[..] {
        [only] if !text.is_empty() => Some(only),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typed_text_becomes_a_value_of_the_columns_type_or_is_refused_in_words() {
        let count = TableColumn::integer("").with_range(1.0..=99.0);
        let price = TableColumn::decimal("", 2);
        let day = TableColumn::date("");
        let state = TableColumn::choice("", ["Open", "Opened", "Packed"]);
        assert_eq!(count.parse(" 12 "), Ok(12.into()));
        assert_eq!(price.parse("2,5"), Ok(2.5.into()));
        let leap_day = jiff::civil::date(2028, 2, 29);
        assert_eq!(day.parse("2028-02-29"), Ok(leap_day.into()));
        assert_eq!(state.parse("open"), Ok("Open".into()));
        assert_eq!(state.parse("p"), Ok("Packed".into()));

        let refused = [
            (&count, ["", "1.5", "100"]),
            (&price, ["1,250", "NaN", "1e-9"]),
            (&day, ["", "2027-02-29", "soon"]),
            (&state, ["", "Op", "Lost"]),
        ];
        for (column, texts) in refused {
            for text in texts {
                assert!(column.parse(text).is_err(), "{text:?} in {column:?}");
            }
        }
        assert_eq!(
            count.parse("ten").unwrap_err().to_string(),
            r#"expected a whole number from 1 to 99, found "ten""#
        );
    }

    #[test]
    fn what_is_shown_as_zero_has_no_sign() {
        let price = TableColumn::decimal("", 2);
        let shown = [-0.0, -0.001, -0.01].map(|number: f64| price.shown(number.into()));
        assert_eq!(shown, ["0.00", "0.00", "-0.01"]);
    }

    #[test]
    fn any_optional_column_can_be_emptied_and_what_is_empty_sorts_last() {
        let columns = [
            TableColumn::text(""),
            TableColumn::integer("").with_range(1.0..=99.0),
            TableColumn::decimal("", 2),
            TableColumn::date(""),
            TableColumn::choice("", ["Open"]),
        ];
        for column in columns.map(TableColumn::optional) {
            assert_eq!(column.parse(" "), Ok(CellValue::Empty), "{column:?}");
            assert!(column.sort_key(CellValue::Empty).is_none());
            assert!(column.sort_key("".into()).is_none());
        }
        assert_eq!(TableColumn::text("").parse(""), Ok("".into()));
    }
}
