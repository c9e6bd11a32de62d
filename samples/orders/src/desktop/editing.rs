//! Making, changing and deleting orders.

use dacapo::Handle;
use dacapo::widgets::*;
use jiff::ToSpan;

use super::api;
use super::app::{Orders, Ui};
use super::form::Form;
use crate::http::Request;
use crate::messages::Change;
use crate::order::{Order, Status};

/// A new order is due after so many days, unless the person says otherwise.
const USUAL_DAYS: i32 = 14;

/// An order that the server does not have yet.
pub(super) fn blank_order(ui: &Ui) -> Order {
    Order {
        id: ui.new_id(),
        customer: String::new(),
        item: String::new(),
        quantity: 1,
        cents: 0,
        due: ui.date_time().date().saturating_add(USUAL_DAYS.days()),
        status: Status::Open,
    }
}

/// The dialog stays until the server has the order, so that a failure loses no typing.
pub(super) fn open(app: &Orders, ui: &mut Ui, title: &str, order: Order) {
    let dialog = Dialog::modal(title)
        .with_size(380, 365)
        .with_caption(DialogButton::Ok, "Save");
    let dialog = ui.add(app.window, "Order", dialog);
    let heading = Label::heading(format!("Order {}", order.reference()));
    ui.add(dialog, "Heading", heading);
    let form = Form::new(ui, dialog, &order);
    let notice = ui.add(dialog, "Notice", Label::new(""));
    ui.on(dialog, move |app, ui, _: &Accepted| {
        ui.keep_open(dialog);
        match form.read(ui, &order) {
            Ok(order) => {
                ui[notice].set_text("");
                save(app, ui, order, Some(dialog));
            }
            Err(invalid) => {
                ui[notice].set_text(invalid.to_string());
                form.focus_on(ui, &invalid);
            }
        }
    });
}

/// Gives an open dialog back to the person, when the reply that it waits for will not be heard.
pub(super) fn stop_waiting(app: &Orders, ui: &mut Ui) {
    let dialog = ui.child::<Dialog>(app.window, "Order");
    set_enabled(ui, dialog, true);
}

/// Saves an edit that was made in the table. It shows at once, so that the next edit builds on it,
/// and is taken back if the server refuses it.
pub(super) fn change(app: &mut Orders, ui: &mut Ui, original: Order, order: Order) {
    if let Err(invalid) = order.validate_change(&original, ui.date_time().date()) {
        return app.say(ui, invalid.to_string());
    }
    app.apply(Change::Saved(order.clone()));
    app.refresh(ui);
    let request = Request::new("PUT", path_of(&order)).with_body(&order);
    api::send(app, ui, "Save", request, |app, ui, saved| match saved {
        Ok(Order { .. }) => app.say(ui, format!("Saved {}.", order.reference())),
        Err(failure) => {
            app.apply(Change::Saved(original.clone()));
            let retry = |app: &mut Orders, ui: &mut Ui| change(app, ui, original, order);
            api::offer_retry(app, ui, "The order was not saved.", failure, retry);
        }
    });
}

pub(super) fn delete(app: &mut Orders, ui: &mut Ui, order: Order) {
    let request = Request::new("DELETE", path_of(&order));
    api::send(app, ui, "Delete", request, |app, ui, done| match done {
        Ok(()) => {
            app.say(ui, format!("Deleted {}.", order.reference()));
            app.account.last_deleted = Some(order.clone());
            app.apply(Change::Deleted(order));
        }
        Err(failure) => {
            let retry = |app: &mut Orders, ui: &mut Ui| delete(app, ui, order);
            api::offer_retry(app, ui, "The order was not deleted.", failure, retry);
        }
    });
}

pub(super) fn undo_delete(app: &mut Orders, ui: &mut Ui) {
    if let Some(order) = app.account.last_deleted.clone() {
        save(app, ui, order, None);
    }
}

/// `dialog` takes no input meanwhile, and is closed if the server takes the order.
fn save(app: &mut Orders, ui: &mut Ui, order: Order, dialog: Option<Handle<Dialog>>) {
    set_enabled(ui, dialog, false);
    let request = Request::new("PUT", path_of(&order)).with_body(&order);
    let on_reply = move |app: &mut Orders, ui: &mut Ui, saved| match saved {
        Ok(saved) => {
            if let Some(dialog) = dialog {
                ui.destroy(dialog);
            }
            show_saved(app, ui, saved);
        }
        Err(failure) => {
            set_enabled(ui, dialog, true);
            let retry = move |app: &mut Orders, ui: &mut Ui| save(app, ui, order, dialog);
            api::offer_retry(app, ui, "The order was not saved.", failure, retry);
        }
    };
    api::send(app, ui, "Save", request, on_reply);
}

fn show_saved(app: &mut Orders, ui: &mut Ui, order: Order) {
    app.say(ui, format!("Saved {}.", order.reference()));
    app.account.last_deleted.take_if(|it| it.id == order.id);
    app.account.selected_id = Some(order.id.clone());
    app.apply(Change::Saved(order));
}

fn set_enabled(ui: &mut Ui, dialog: Option<Handle<Dialog>>, enabled: bool) {
    if let Some(dialog) = dialog
        && ui.exists(dialog)
    {
        ui.set_enabled(dialog, enabled);
    }
}

fn path_of(order: &Order) -> String {
    format!("/orders/{}", order.id)
}
