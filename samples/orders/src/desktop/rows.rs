//! Orders as the rows and columns of a table: the server's first, and then the archive's.

use std::rc::Rc;

use dacapo::widgets::{CellValue, TableColumn, TableRows, TextTone};
use jiff::civil::Date;

use super::app::Orders;
use crate::order::{Order, QUANTITIES, Status, format_dollars};

/// In the order of their columns.
#[derive(Clone, Copy)]
enum Field {
    Reference,
    Customer,
    Item,
    Quantity,
    Price,
    Total,
    Status,
    Due,
    TimeLeft,
}

const FIELDS: [Field; 9] = [
    Field::Reference,
    Field::Customer,
    Field::Item,
    Field::Quantity,
    Field::Price,
    Field::Total,
    Field::Status,
    Field::Due,
    Field::TimeLeft,
];

/// The orders at one moment. A copy is cheap, as it shares the archive.
#[derive(Clone)]
pub(super) struct OrderRows {
    current: Vec<Order>,
    archive: Rc<[Order]>,
    /// The positions in `archive` of those that are shown.
    archived: Rc<[usize]>,
    today: Date,
}

impl OrderRows {
    pub(super) fn of(app: &Orders, today: Date) -> Self {
        Self {
            current: app.account.orders.clone(),
            archive: Rc::clone(&app.archive),
            archived: Rc::clone(&app.account.archived),
            today,
        }
    }

    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        self.current == other.current
            && Rc::ptr_eq(&self.archived, &other.archived)
            && self.today == other.today
    }

    fn order(&self, row: usize) -> &Order {
        match row.checked_sub(self.current.len()) {
            Some(archived) => &self.archive[self.archived[archived]],
            None => &self.current[row],
        }
    }
}

impl TableRows for OrderRows {
    fn count(&self) -> usize {
        self.current.len() + self.archived.len()
    }

    fn cell(&self, row: usize, column: usize) -> CellValue {
        let order = self.order(row);
        match FIELDS[column] {
            Field::Reference => order.reference().into(),
            Field::Customer => order.customer.as_str().into(),
            Field::Item => order.item.as_str().into(),
            Field::Quantity => i64::from(order.quantity).into(),
            Field::Price => (f64::from(order.cents) / 100.0).into(),
            Field::Total => (order.total_cents() as f64 / 100.0).into(),
            Field::Status => order.status.to_string().into(),
            Field::Due => order.due.into(),
            Field::TimeLeft => order.days_left(self.today).map(i64::from).into(),
        }
    }

    /// A record then finds the order whatever its cells say, as on another day.
    fn key(&self, row: usize) -> Option<String> {
        Some(self.order(row).reference())
    }

    fn is_editable(&self, row: usize, _column: usize) -> bool {
        row < self.current.len()
    }
}

pub(super) fn columns() -> [TableColumn; 9] {
    FIELDS.map(column)
}

/// An order with a new value in one of its columns.
pub(super) fn edited(original: &Order, column: usize, value: &CellValue) -> Order {
    let mut order = original.clone();
    match (FIELDS[column], value) {
        (Field::Customer, CellValue::Text(text)) => text.trim().clone_into(&mut order.customer),
        (Field::Item, CellValue::Text(text)) => text.trim().clone_into(&mut order.item),
        (Field::Quantity, CellValue::Integer(number)) => order.quantity = *number as u32,
        (Field::Price, CellValue::Decimal(dollars)) => order.cents = cents_of(*dollars) as u32,
        (Field::Status, CellValue::Text(name)) => {
            order.status = Status::named(name).unwrap_or(original.status);
        }
        (Field::Due, CellValue::Date(date)) => order.due = *date,
        _ => {}
    }
    order
}

fn column(field: Field) -> TableColumn {
    let quantities = f64::from(*QUANTITIES.start())..=f64::from(*QUANTITIES.end());
    let statuses = Status::ALL.map(|status| status.to_string());
    let money = |title| TableColumn::decimal(title, 2).with_format(money_text);
    match field {
        Field::Reference => TableColumn::text("Order")
            .with_width(100)
            .with_tone(|_| TextTone::Muted),
        Field::Customer => TableColumn::text("Customer").with_width(200).editable(),
        Field::Item => TableColumn::text("Item").with_width(160).editable(),
        Field::Quantity => TableColumn::integer("Quantity")
            .with_width(96)
            .with_range(quantities)
            .editable(),
        Field::Price => money("Price")
            .with_width(92)
            .with_range(0.0..=1_000_000.0)
            .editable(),
        Field::Total => money("Total"),
        Field::Status => TableColumn::choice("Status", statuses)
            .with_width(104)
            .with_tone(status_tone)
            .editable(),
        Field::Due => TableColumn::date("Due").with_format(date_text).editable(),
        Field::TimeLeft => TableColumn::integer("Time left")
            .with_width(130)
            .with_format(time_left_text)
            .with_tone(time_left_tone),
    }
}

fn cents_of(dollars: f64) -> u64 {
    (dollars * 100.0).round() as u64
}

fn money_text(value: &CellValue) -> String {
    match value {
        CellValue::Decimal(dollars) => format_dollars(cents_of(*dollars)),
        _ => String::new(),
    }
}

fn date_text(value: &CellValue) -> String {
    match value {
        CellValue::Date(date) => date.strftime("%-d %b %Y").to_string(),
        _ => String::new(),
    }
}

fn time_left_text(value: &CellValue) -> String {
    match value {
        CellValue::Integer(-1) => "1 day overdue".to_owned(),
        CellValue::Integer(0) => "Due today".to_owned(),
        CellValue::Integer(1) => "1 day".to_owned(),
        CellValue::Integer(days @ ..0) => format!("{} days overdue", -days),
        CellValue::Integer(days) => format!("{days} days"),
        _ => String::new(),
    }
}

fn time_left_tone(value: &CellValue) -> TextTone {
    match value {
        CellValue::Integer(..0) => TextTone::Danger,
        CellValue::Integer(0) => TextTone::Warning,
        _ => TextTone::Plain,
    }
}

fn status_tone(value: &CellValue) -> TextTone {
    let CellValue::Text(name) = value else {
        return TextTone::Plain;
    };
    match Status::named(name) {
        Some(Status::Open) => TextTone::Accent,
        Some(Status::Packed) => TextTone::Warning,
        Some(Status::Shipped) | None => TextTone::Muted,
    }
}
