//! The window: the list, and the dialogs above it.

use iced::widget::{
    Row, button, center, checkbox, column, container, mouse_area, opaque, pick_list, radio, row,
    scrollable, slider, space, stack, text, text_input, toggler,
};
use iced::{Center, Color, Element, Fill};

use crate::app::{App, Change, Dialog, Message};
use crate::chore::{Chore, Filter, Room};

const SPACING: f32 = 12.0;

pub(crate) fn view(app: &App) -> Element<'_, Message> {
    let shown = app.chores.iter().enumerate();
    let shown = shown.filter(|(_, chore)| app.filter.admits(chore));
    let rows = shown.map(|(index, chore)| chore_row(index, chore, app.pin.is_none()));
    let list = scrollable(column(rows).spacing(4)).spacing(8).height(Fill);
    let page = column![top_bar(app), filters(app), list, status_bar(app)];
    let page = page.spacing(SPACING).padding(SPACING);

    let dialog = app.dialog.as_ref().map(|dialog| match dialog {
        Dialog::Edit { draft, .. } => modal(edit_form(draft)),
        Dialog::Pin { typed } => modal(pin_form(typed)),
    });
    stack![page, dialog].into()
}

fn bar(row: Row<'_, Message>) -> Element<'_, Message> {
    row.spacing(SPACING).align_y(Center).into()
}

fn top_bar(app: &App) -> Element<'_, Message> {
    let add = app.pin.is_none().then_some(Message::Add);
    let title = text_input("New chore", &app.new_title)
        .on_input(Message::NewTitle)
        .on_submit_maybe(add.clone());
    let lock = if app.pin.is_some() { "Unlock" } else { "Lock" };
    bar(row![
        title,
        button("Add").on_press_maybe(add),
        button("Save").on_press(Message::Save),
        button(lock).on_press(Message::AskForPin),
    ])
}

fn filters(app: &App) -> Element<'_, Message> {
    let choice = |label, filter| radio(label, filter, Some(app.filter), Message::Filter);
    let spent = app.timer.map(|it| text!("{}:{:02}", it / 60, it % 60));
    let timer = toggler(app.timer.is_some()).label("Timer");
    bar(row![
        choice("All", Filter::All),
        choice("Open", Filter::Open),
        choice("Done", Filter::Done),
        space::horizontal(),
        spent,
        timer.on_toggle(Message::Timer),
    ])
}

fn chore_row(index: usize, chore: &Chore, may_edit: bool) -> Element<'_, Message> {
    let done = checkbox(chore.is_done)
        .label(&chore.title)
        .on_toggle(move |is_done| Message::Check(index, is_done));
    let edit = button("Edit")
        .style(button::secondary)
        .on_press_maybe(may_edit.then_some(Message::Edit(index)));
    let details = text!("{}, {} min", chore.room, chore.minutes);
    bar(row![done, space::horizontal(), details, edit])
}

fn status_bar(app: &App) -> Element<'_, Message> {
    bar(row![
        text(&app.status),
        space::horizontal(),
        text!("{} minutes left", app.minutes_left()),
    ])
}

fn edit_form(draft: &Chore) -> Element<'_, Message> {
    let title = text_input("Title", &draft.title).on_input(Change::Title);
    let room = pick_list(Room::ALL, Some(draft.room), Change::Room);
    let minutes = slider(5..=60, draft.minutes, Change::Minutes).step(5);
    let fields = column![
        title,
        row!["Room", room].spacing(SPACING).align_y(Center),
        row![text!("Minutes: {}", draft.minutes).width(130), minutes].align_y(Center),
    ];
    let fields = Element::from(fields.spacing(SPACING)).map(Message::Change);
    let delete = button("Delete").style(button::danger);
    let buttons = row![delete.on_press(Message::Delete), answers()];
    column![fields, buttons].spacing(SPACING).into()
}

fn pin_form(typed: &str) -> Element<'_, Message> {
    let pin = text_input("PIN", typed)
        .secure(true)
        .on_input(Message::Pin)
        .on_submit(Message::Confirm);
    column![pin, answers()].spacing(SPACING).into()
}

fn answers<'a>() -> Element<'a, Message> {
    let cancel = button("Cancel").style(button::secondary);
    bar(row![
        space::horizontal(),
        cancel.on_press(Message::Dismiss),
        button("OK").on_press(Message::Confirm),
    ])
}

/// A layer that dims the page, and that a click beside the dialog dismisses.
fn modal(form: Element<'_, Message>) -> Element<'_, Message> {
    let dialog = container(form)
        .width(380)
        .padding(2.0 * SPACING)
        .style(container::rounded_box);
    let dimmed = |_: &_| container::background(Color::BLACK.scale_alpha(0.6));
    let backdrop = center(opaque(dialog)).style(dimmed).id("Backdrop");
    opaque(mouse_area(backdrop).on_press(Message::Dismiss))
}
