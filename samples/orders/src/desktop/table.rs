//! The list of orders.

use dacapo::Slot;
use dacapo::widgets::{List, Row, RowActivated, SelectionChanged};
use jiff::civil::Date;

use super::app::{Refresh, Ui};
use super::editing;
use crate::order::{Order, format_dollars};

const COLUMNS: [&str; 8] = [
    "Order",
    "Customer",
    "Item",
    "Quantity",
    "Total",
    "Status",
    "Due",
    "Time left",
];

pub(super) fn build(ui: &mut Ui, parent: Slot) -> Refresh {
    let list = ui.add(parent, "List", List::empty().with_columns(COLUMNS));
    ui.on(list, move |app, ui, _: &SelectionChanged| {
        let order = ui[list].selected().map(|row| &app.account.orders[row]);
        app.account.selected_id = order.map(|order| order.id.clone());
        app.refresh(ui);
    });
    ui.on(list, |app, ui, activated: &RowActivated| {
        let order = app.account.orders[activated.index].clone();
        editing::open(app, ui, "Edit order", order);
    });

    Box::new(move |app, ui| {
        let today = ui.date_time().date();
        let orders = &app.account.orders;
        ui[list].set_rows(orders.iter().map(|order| row(order, today)));
        // The selection follows its order, which an update may have moved.
        let selected = app.account.selected_id.as_ref();
        ui[list].select(orders.iter().position(|it| Some(&it.id) == selected));
    })
}

fn row(order: &Order, today: Date) -> Row {
    let cells = [
        order.reference(),
        order.customer.clone(),
        order.item.clone(),
        order.quantity.to_string(),
        format_dollars(order.total_cents()),
        order.status.to_string(),
        order.due.strftime("%-d %b %Y").to_string(),
        order.days_left(today).map(time_left).unwrap_or_default(),
    ];
    // A record then finds the order whatever its cells say, as on another day.
    Row::new(cells).with_key(order.reference())
}

fn time_left(days: i32) -> String {
    match days {
        ..-1 => format!("{} days overdue", -days),
        -1 => "1 day overdue".to_owned(),
        0 => "Due today".to_owned(),
        1 => "1 day".to_owned(),
        2.. => format!("{days} days"),
    }
}
