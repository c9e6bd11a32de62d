//! The page with a date field, and a dialog that has buttons of its own and sets its focus.

use dacapo::outside::jiff::civil::{Date, date};
use dacapo::widgets::*;
use dacapo::{Extent, Handle, Layout, Ui};

pub(super) fn fill<S: 'static>(ui: &mut Ui<S>, page: Handle<Page>) {
    let grid = ui.layout(page, Layout::grid(2));
    ui.add(grid, "ArrivalLabel", Label::new("Arrival"));
    let arrival = ui.add(grid, "Arrival", DateField::new(date(2027, 3, 14)));
    ui.set_size(arrival, Extent::Fixed(180.0), Extent::Natural);

    let book = ui.add(page, "Book", PushButton::new("Book…"));
    let booked = ui.add(page, "Booked", Label::new("Nothing is booked"));
    ui.on(book, move |_, ui, _: &Activated| {
        open_dialog(ui, page, ui[arrival].date(), booked);
    });
}

fn open_dialog<S: 'static>(
    ui: &mut Ui<S>,
    page: Handle<Page>,
    arrival: Option<Date>,
    booked: Handle<Label>,
) {
    let dialog = Dialog::modal("Book a room").with_buttons([DialogButton::Cancel]);
    let dialog = ui.add(page, "Booking", dialog);
    let grid = ui.layout(dialog, Layout::grid(2));
    ui.add(grid, "DepartureLabel", Label::new("Departure"));
    let mut departure = DateField::new(None);
    if let Some(arrival) = arrival {
        departure.set_range(arrival..=Date::MAX);
    }
    let departure = ui.add(grid, "Departure", departure);
    ui.add(grid, "GuestLabel", Label::new("Guest"));
    let guest = ui.add(grid, "Guest", Editor::new(""));
    ui.set_focus(guest);

    let clear = ui.add_dialog_button(dialog, "Clear", "Clear");
    ui.on(clear, move |_, ui, _: &Activated| {
        ui[guest].set_text("");
        ui[departure].set_date(None);
        ui.set_focus(guest);
    });
    let reserve = ui.add_dialog_button(dialog, "Reserve", "Reserve");
    ui[dialog].set_own_default(reserve);
    // The gallery's log hears `Submitted`, so the editor keeps Enter from the default button.
    ui.on(guest, move |_, ui, _: &Submitted| {
        ui.send(reserve, Activated::default());
    });
    ui.on(reserve, move |_, ui, _: &Activated| {
        let Some(until) = ui[departure].date() else {
            ui.set_focus(departure);
            return;
        };
        let text = format!("Booked for {} until {until}", ui[guest].text());
        ui[booked].set_text(text);
        ui.destroy(dialog);
    });
}
