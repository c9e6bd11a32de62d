//! The orders of past years, which can be read and not changed.
//!
//! A real program would have them in a local database. Here they are made up, always alike.

use std::env;
use std::rc::Rc;

use jiff::ToSpan;
use jiff::civil::{Date, date};

use crate::order::{Order, Status};

/// Unless `ORDERS_ARCHIVE` gives another number.
const USUAL_COUNT: u32 = 100_000;
const NEWEST: Date = date(2026, 12, 18);
const ORDERS_A_DAY: u32 = 23;

const CUSTOMERS: [&str; 13] = [
    "Alder & Finch",
    "Brückner Architekten",
    "Harbour Café",
    "Juniper Court Care Home",
    "Kowhai School",
    "Lindqvist Hotel",
    "Moreno Dental",
    "Northgate Public Library and Reading Rooms",
    "Okapi Studio",
    "Osteria del Ponte",
    "Redfern Veterinary",
    "Tern Books",
    "Wren & Daughters",
];

/// Each with its price in cents.
const ITEMS: [(&str, u32); 11] = [
    ("Bar stool", 6400),
    ("Coat rack", 4650),
    ("Filing cabinet", 18900),
    ("Night stand", 9900),
    ("Oak shelf", 8950),
    ("Oak table", 42500),
    ("Pine shelf", 5275),
    ("Pupil's desk", 11200),
    ("Reading lamp", 3825),
    ("Waiting bench", 34000),
    ("Walnut sideboard with sliding doors", 78000),
];

/// The newest first.
pub(super) fn load() -> Rc<[Order]> {
    let count = env::var("ORDERS_ARCHIVE")
        .ok()
        .and_then(|it| it.parse().ok());
    (1..=count.unwrap_or(USUAL_COUNT)).map(order).collect()
}

fn order(number: u32) -> Order {
    // With an odd factor, no two numbers give the same id.
    let id = number.wrapping_mul(0x9e37_79b1);
    let chance = (id ^ (id >> 15)).wrapping_mul(0x85eb_ca6b) as usize >> 8;
    let (item, cents) = ITEMS[chance % ITEMS.len()];
    let age = i64::from(number / ORDERS_A_DAY);
    Order {
        id: format!("{id:08x}"),
        customer: CUSTOMERS[chance % CUSTOMERS.len()].to_owned(),
        item: item.to_owned(),
        quantity: 1 + (chance % 48) as u32,
        cents,
        due: NEWEST.saturating_sub(age.days()),
        status: Status::Shipped,
    }
}
