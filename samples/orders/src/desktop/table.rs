//! The table of orders.

use std::cell::RefCell;

use dacapo::Slot;
use dacapo::widgets::{CellEdited, RowActivated, RowsCopied, SelectionChanged, Table};

use super::app::{Refresh, Ui};
use super::editing;
use super::rows::{self, OrderRows};
use crate::order::format_count;

pub(super) fn build(ui: &mut Ui, parent: Slot) -> Refresh {
    let table = ui.add(parent, "Table", Table::new(rows::columns()).multiple());
    ui.on(table, move |app, ui, _: &SelectionChanged| {
        // The commands are for one order, and not for one of the archive.
        let order = match ui[table].selected() {
            Some(row) if ui[table].selection().len() == 1 => app.account.orders.get(row),
            _ => None,
        };
        app.account.selected_id = order.map(|order| order.id.clone());
        app.refresh(ui);
    });
    ui.on(table, |app, ui, activated: &RowActivated| {
        match app.account.orders.get(activated.index) {
            Some(order) => editing::open(app, ui, "Edit order", order.clone()),
            None => app.say(ui, "An archived order cannot be changed."),
        }
    });
    ui.on(table, |app, ui, edit: &CellEdited| {
        let original = app.account.orders[edit.row].clone();
        let order = rows::edited(&original, edit.column, &edit.value);
        editing::change(app, ui, original, order);
    });
    ui.on(table, move |app, ui, _: &RowsCopied| {
        let text = match ui[table].selection().len() {
            1 => "Copied 1 row.".to_owned(),
            count => format!("Copied {} rows.", format_count(count as u64)),
        };
        app.say(ui, text);
    });

    let shown: RefCell<Option<OrderRows>> = RefCell::default();
    Box::new(move |app, ui| {
        let rows = OrderRows::of(app, ui.date_time().date());
        // New rows are sorted anew, which is too much for every click.
        let is_shown = shown
            .borrow()
            .as_ref()
            .is_some_and(|it| it.is_same_as(&rows));
        if !is_shown {
            ui[table].set_rows(rows.clone());
            shown.replace(Some(rows));
        }
        let selected = app.account.selected_id.as_ref();
        let mut orders = app.account.orders.iter();
        if let Some(row) = orders.position(|order| Some(&order.id) == selected) {
            ui[table].select([row]);
        }
    })
}
