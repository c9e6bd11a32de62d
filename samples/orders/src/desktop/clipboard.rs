//! Copying and pasting an order, as a spreadsheet's row: customer, item, quantity and price.

use super::app::{Orders, Ui};
use super::editing;
use crate::order::{Order, format_cents, parse_cents};

pub(super) fn copy(app: &Orders, ui: &mut Ui, order: &Order) {
    let cells = [
        order.customer.clone(),
        order.item.clone(),
        order.quantity.to_string(),
        format_cents(order.cents.into()),
    ];
    ui.set_clipboard(cells.join("\t"));
    app.say(ui, format!("Copied {}.", order.reference()));
}

/// Opens a new order with what the clipboard holds.
pub(super) fn paste(app: &Orders, ui: &mut Ui) {
    let text = ui.clipboard().unwrap_or_default();
    match parse(ui, &text) {
        Some(order) => editing::open(app, ui, "New order", order),
        None => app.say(ui, "The clipboard holds no order."),
    }
}

fn parse(ui: &Ui, text: &str) -> Option<Order> {
    let cells: Vec<&str> = text.split('\t').map(str::trim).collect();
    // The second form is that of a row that the table has copied.
    let ([customer, item, quantity, price] | [_, customer, item, quantity, price, _, _, _, _]) =
        cells[..]
    else {
        return None;
    };
    let price = match price.strip_prefix('$') {
        Some(grouped) => grouped.replace(',', ""),
        None => price.to_owned(),
    };
    Some(Order {
        customer: customer.to_owned(),
        item: item.to_owned(),
        quantity: quantity.parse().ok()?,
        cents: parse_cents(&price).ok()?,
        ..editing::blank_order(ui)
    })
}
