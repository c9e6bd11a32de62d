//! The main window, put together from its parts.

use std::time::Duration;

use dacapo::widgets::*;
use dacapo::{Extent, Handle, Layout, Slot};

use super::api::{Failure, SessionEnded};
use super::app::{Account, Connection, Orders, Refresh, Transport, Ui};
use super::{actions, archive, icons, search, sign_in, table};
use crate::order::{Filter, Order, format_count, format_dollars};

/// The window is refreshed so often, so that orders fall due at midnight.
const DATE_CHECK: Duration = Duration::from_secs(60);

/// Builds the application, which sends its requests by `transport`.
pub fn build(ui: &mut Ui, transport: Transport) -> Orders {
    ui.register_level("orders", env!("CARGO_PKG_VERSION"));
    let window = Window::new("Orders")
        .with_size(1140, 620)
        .with_minimum_size(640, 360)
        .with_class("org.dacapo.Orders")
        .with_icon(icons::PARCEL)
        .with_padding(0.0);
    let window = ui.add(ui.application(), "Orders", window);
    let menu_bar = ui.add(window, "MenuBar", MenuBar::new());
    let toolbar = ui.add(window, "ToolBar", ToolBar::new());
    let body = Layout::column().size(Extent::Fill, Extent::Fill);
    let body = ui.layout(window, body.padding(12.0).spacing(10.0));
    let status_bar = ui.add(window, "StatusBar", StatusBar::new());
    let message = ui.add(status_bar, "Message", Label::new(""));

    let refreshes = vec![
        actions::build(ui, menu_bar, toolbar),
        add_header(ui, body),
        table::build(ui, body),
        add_summary(ui, body),
        add_account(ui, status_bar),
    ];
    ui.every(window, DATE_CHECK, |app, ui| app.refresh(ui));
    ui.on_any(window, |app, ui, _, _: &SessionEnded| {
        sign_in::sign_out(app, ui, &Failure::SessionEnded.to_string());
    });

    let app = Orders {
        transport,
        window,
        message,
        refreshes,
        archive: archive::load(),
        filter: Filter::default(),
        account: Account::default(),
    };
    app.refresh(ui);
    sign_in::open(&app, ui, "");
    app
}

/// Today's date, and the search.
fn add_header(ui: &mut Ui, body: Slot) -> Refresh {
    let row = ui.layout(body, Layout::row());
    let label = ui.add(row, "Today", Label::heading(""));
    ui.layout(row, Layout::spacer());
    search::build(ui, row);
    Box::new(move |app, ui| {
        let text = match app.account.session {
            Some(_) => ui.date_time().strftime("%A, %-d %B %Y").to_string(),
            None => String::new(),
        };
        ui[label].set_text(text);
    })
}

fn add_summary(ui: &mut Ui, body: Slot) -> Refresh {
    let row = ui.layout(body, Layout::row());
    let label = ui.add(row, "Summary", Label::new(""));
    ui.layout(row, Layout::spacer());
    let archived = ui.add(row, "Archived", Label::new(""));
    Box::new(move |app, ui| {
        ui[archived].set_text(match app.account.archived.len() {
            0 => String::new(),
            count => format!("{} more in the archive", format_count(count as u64)),
        });
        let today = ui.date_time().date();
        let orders = &app.account.orders;
        let days_left = orders.iter().filter_map(|order| order.days_left(today));
        let overdue = days_left.filter(|days| *days < 0).count();
        let total = format_dollars(orders.iter().map(Order::total_cents).sum());
        ui[label].set_text(match orders.len() {
            0 if app.account.session.is_none() => String::new(),
            0 if app.account.search.is_some() => "Loading…".to_owned(),
            0 => "No orders".to_owned(),
            1 => format!("1 order for {total}, {overdue} overdue"),
            count => format!("{count} orders for {total}, {overdue} overdue"),
        });
    })
}

/// Who is signed in, and whether updates are coming.
fn add_account(ui: &mut Ui, status_bar: Handle<StatusBar>) -> Refresh {
    ui.layout(status_bar, Layout::spacer());
    let label = ui.add(status_bar, "Account", Label::new(""));
    Box::new(move |app, ui| {
        let text = match (&app.account.session, app.account.connection) {
            (None, _) => "Not signed in".to_owned(),
            (Some(session), Connection::NotOpened) => session.name.clone(),
            (Some(session), Connection::Live(_)) => format!("{} · Live", session.name),
            (Some(session), Connection::Lost(_)) => format!("{} · Offline", session.name),
        };
        ui[label].set_text(text);
    })
}
