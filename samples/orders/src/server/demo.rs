//! Made-up orders and people.

use std::thread::sleep;
use std::time::Duration;

use jiff::ToSpan;
use jiff::civil::Date;

use super::store::{Author, Store};
use crate::order::Order;
use crate::order::Status::{self, Open, Packed, Shipped};

pub(super) const USER: &str = "ann";
pub(super) const USER_NAME: &str = "Ann Weaver";
const COLLEAGUE: Author = Author {
    name: "Ben Okafor",
    session: 0,
};
const COLLEAGUES_PAUSE: Duration = Duration::from_millis(400);

/// The id, customer, item, quantity, price in cents, days until it is due, and status.
type Line = (
    &'static str,
    &'static str,
    &'static str,
    u32,
    u32,
    i32,
    Status,
);

#[rustfmt::skip]
const LINES: [Line; 7] = [
    ("3f9a1c20", "Harbour Café",   "Bar stool",     12,  6400, -9, Shipped),
    ("81d4e7b5", "Alder & Finch",  "Oak shelf",      6,  8950, -3, Open),
    ("c27b90e1", "Kowhai School",  "Pupil's desk",  30, 11200, -1, Packed),
    ("5e60a3d8", "Moreno Dental",  "Waiting bench",  2, 34000,  0, Open),
    ("a9c3f412", "Harbour Café",   "Oak table",      4, 42500,  5, Open),
    ("17b8d6fa", "Tern Books",     "Pine shelf",    18,  5275, 12, Packed),
    ("e4052b97", "Lindqvist Hotel", "Night stand",  40,  9900, 30, Open),
];
const COLLEAGUES_LINE: Line = ("6d1f48c3", "Okapi Studio", "Oak easel", 3, 15800, 8, Open);

pub(super) fn orders(today: Date) -> Vec<Order> {
    LINES.map(|line| order(line, today)).into()
}

/// Ships one order, takes a new one, and deletes a third.
pub(super) fn work_as_colleague(store: &Store, today: Date) {
    let [old, _, mut packed, ..] = LINES.map(|line| order(line, today));
    packed.status = Shipped;
    sleep(COLLEAGUES_PAUSE);
    store.save(&COLLEAGUE, packed);
    sleep(COLLEAGUES_PAUSE);
    store.save(&COLLEAGUE, order(COLLEAGUES_LINE, today));
    sleep(COLLEAGUES_PAUSE);
    store.delete(&COLLEAGUE, &old.id);
}

fn order(line: Line, today: Date) -> Order {
    let (id, customer, item, quantity, cents, days, status) = line;
    Order {
        id: id.to_owned(),
        customer: customer.to_owned(),
        item: item.to_owned(),
        quantity,
        cents,
        due: today.saturating_add(days.days()),
        status,
    }
}
