//! The search field and the choice of status, and fetching the orders that they find.

use std::time::Duration;

use dacapo::widgets::{Chosen, Combo, Edited, Editor, Submitted};
use dacapo::{Extent, Slot};

use super::app::{Connection, Orders, Ui};
use super::{api, updates};
use crate::http::Request;
use crate::messages::Listing;
use crate::order::Status;

/// The server is asked once the typing has stopped for so long.
const TYPING_PAUSE: Duration = Duration::from_millis(400);

pub(super) fn build(ui: &mut Ui, row: Slot) {
    let editor = Editor::new("").with_placeholder("Search orders");
    let editor = ui.add(row, "Search", editor);
    ui.set_size(editor, Extent::Fixed(240.0), Extent::Natural);
    ui.on(editor, move |app, ui, _: &Edited| {
        app.filter.text = ui[editor].text().trim().to_owned();
        cancel(app, ui);
        app.account.search_timer = Some(ui.after(editor, TYPING_PAUSE, load));
    });
    ui.on(editor, |app, ui, _: &Submitted| load(app, ui));

    let mut lines = vec!["Any status".to_owned()];
    lines.extend(Status::ALL.map(|status| status.to_string()));
    let combo = ui.add(row, "Status", Combo::new(lines));
    ui.set_size(combo, Extent::Fixed(130.0), Extent::Natural);
    ui.on(combo, move |app, ui, _: &Chosen| {
        app.filter.status = Status::named(ui[combo].text());
        load(app, ui);
    });
}

/// Asks for the orders that the filter finds.
pub(super) fn load(app: &mut Orders, ui: &mut Ui) {
    cancel(app, ui);
    let mut request = Request::new("GET", "/orders");
    if !app.filter.text.is_empty() {
        request.query.insert("search", app.filter.text.clone());
    }
    if let Some(status) = app.filter.status {
        request.query.insert("status", status.to_string());
    }
    let call = api::send(app, ui, "List", request, |app, ui, listing| {
        app.account.search = None;
        match listing {
            Ok(listing) => show(app, ui, listing),
            Err(failure) => api::offer_retry(app, ui, "The orders were not loaded.", failure, load),
        }
    });
    app.account.search = Some(call);
}

/// Drops the search that is under way, whose answer might otherwise come after a later one's.
pub(super) fn cancel(app: &mut Orders, ui: &mut Ui) {
    if let Some(timer) = app.account.search_timer.take() {
        ui.stop_timer(timer);
    }
    if let Some(call) = app.account.search.take() {
        ui.cancel(call);
    }
}

fn show(app: &mut Orders, ui: &mut Ui, listing: Listing) {
    // An update has overtaken this listing, which would undo it.
    if listing.revision < app.account.revision {
        return load(app, ui);
    }
    app.account.revision = listing.revision;
    app.set_orders(listing.orders);
    app.search_archive();
    if matches!(app.account.connection, Connection::NotOpened) {
        updates::connect(app, ui);
    }
}
