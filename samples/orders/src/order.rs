//! An order, and the rules that the application and the server both hold it to.

use std::fmt;
use std::ops::RangeInclusive;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

pub(crate) const QUANTITIES: RangeInclusive<u32> = 1..=9999;
/// So much of an id is shown.
const REFERENCE_LENGTH: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Order {
    /// The application chooses it, so an order that is sent again is stored once.
    pub(crate) id: String,
    pub(crate) customer: String,
    pub(crate) item: String,
    pub(crate) quantity: u32,
    /// The price of one.
    pub(crate) cents: u32,
    pub(crate) due: Date,
    pub(crate) status: Status,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Status {
    Open,
    Packed,
    Shipped,
}

/// Why an order cannot be saved.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Invalid {
    #[error("Name the customer.")]
    Customer,
    #[error("Name the item.")]
    Item,
    #[error("The quantity must be from {} to {}.", QUANTITIES.start(), QUANTITIES.end())]
    Quantity,
    #[error("Write the price like 12.50.")]
    Price,
    #[error("Give the due date.")]
    Date,
    #[error("The due date has passed.")]
    PastDate,
}

impl Order {
    pub(crate) fn validate(&self) -> Result<(), Invalid> {
        if self.customer.trim().is_empty() {
            return Err(Invalid::Customer);
        }
        if self.item.trim().is_empty() {
            return Err(Invalid::Item);
        }
        if !QUANTITIES.contains(&self.quantity) {
            return Err(Invalid::Quantity);
        }
        Ok(())
    }

    /// The rules for a change that a person makes on the day `today`.
    pub(crate) fn validate_change(&self, original: &Self, today: Date) -> Result<(), Invalid> {
        self.validate()?;
        // An order that is overdue already may keep its date.
        if self.due != original.due && self.due < today {
            return Err(Invalid::PastDate);
        }
        Ok(())
    }

    /// What people call it.
    pub(crate) fn reference(&self) -> String {
        let start: String = self.id.chars().take(REFERENCE_LENGTH).collect();
        start.to_uppercase()
    }

    pub(crate) fn total_cents(&self) -> u64 {
        u64::from(self.quantity) * u64::from(self.cents)
    }

    /// Negative if it is overdue, and `None` once it has been shipped.
    pub(crate) fn days_left(&self, today: Date) -> Option<i32> {
        (self.status != Status::Shipped).then(|| (self.due - today).get_days())
    }
}

impl Status {
    pub(crate) const ALL: [Self; 3] = [Self::Open, Self::Packed, Self::Shipped];

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|it| it.to_string() == name)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// Which orders a search finds.
#[derive(Clone, Debug, Default)]
pub(crate) struct Filter {
    /// A part of the reference, the customer or the item, in any letter case.
    pub(crate) text: String,
    pub(crate) status: Option<Status>,
}

impl Filter {
    pub(crate) fn matches(&self, order: &Order) -> bool {
        self.status.is_none_or(|status| status == order.status)
            && (self.text.is_empty() || self.is_text_in(order))
    }

    fn is_text_in(&self, order: &Order) -> bool {
        let text = self.text.to_lowercase();
        let fields = [&order.reference(), &order.customer, &order.item];
        fields.iter().any(|it| it.to_lowercase().contains(&text))
    }
}

/// For reading, such as `$1,250.00`.
pub(crate) fn format_dollars(cents: u64) -> String {
    format!("${}.{:02}", format_count(cents / 100), cents % 100)
}

/// Such as `1,250`.
pub(crate) fn format_count(count: u64) -> String {
    let mut text = count.to_string();
    for position in (1..text.len()).rev().skip(2).step_by(3) {
        text.insert(position, ',');
    }
    text
}

/// For editing, as [`parse_cents`] reads it.
pub(crate) fn format_cents(cents: u64) -> String {
    format!("{}.{:02}", cents / 100, cents % 100)
}

/// Reads `12`, `12.5` or `12,50`.
pub(crate) fn parse_cents(text: &str) -> Result<u32, Invalid> {
    let text = text.trim();
    let (whole, fraction) = text.split_once(['.', ',']).unwrap_or((text, ""));
    let digits = format!("{whole}{fraction:0<2}");
    if whole.is_empty() || fraction.len() > 2 || !digits.bytes().all(|it| it.is_ascii_digit()) {
        return Err(Invalid::Price);
    }
    digits.parse().map_err(|_| Invalid::Price)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dollars_are_grouped_in_thousands() {
        assert_eq!(format_dollars(5), "$0.05");
        assert_eq!(format_dollars(99_999), "$999.99");
        assert_eq!(format_dollars(100_000), "$1,000.00");
        assert_eq!(format_dollars(12_345_678_900), "$123,456,789.00");
    }

    #[test]
    fn a_price_has_at_most_two_decimals_after_a_point_or_a_comma() {
        for (text, cents) in [("12", 1200), (" 12.5 ", 1250), ("0,05", 5)] {
            assert_eq!(parse_cents(text), Ok(cents));
        }
        for text in ["", ".", "-1", "+1", "1.234", "1.2.3", "ten", "99999999999"] {
            assert_eq!(parse_cents(text), Err(Invalid::Price), "{text}");
        }
    }
}
