//! Signing in and out.

use dacapo::widgets::*;
use dacapo::{Handle, Layout};

use super::app::{Account, Orders, Ui};
use super::{api, editing, search, updates};
use crate::http::Request;
use crate::messages::{Credentials, Session};

#[derive(Clone, Copy)]
struct SignIn {
    dialog: Handle<Dialog>,
    user: Handle<Editor>,
    password: Handle<Editor>,
    notice: Handle<Label>,
}

/// Forgets the session and its orders, and asks for a password.
pub(super) fn sign_out(app: &mut Orders, ui: &mut Ui, notice: &str) {
    search::cancel(app, ui);
    updates::disconnect(app, ui);
    // The server may end a session at any moment, such as after its restart.
    api::withdraw_retry(app, ui);
    editing::stop_waiting(app, ui);
    app.account = Account::default();
    app.say(ui, "");
    app.refresh(ui);
    open(app, ui, notice);
}

pub(super) fn open(app: &Orders, ui: &mut Ui, notice: &str) {
    let dialog = Dialog::modal("Sign in")
        .with_size(380, 225)
        .with_caption(DialogButton::Ok, "Sign in")
        .with_caption(DialogButton::Cancel, "Quit");
    let dialog = ui.add(app.window, "SignIn", dialog);
    ui.add(dialog, "Heading", Label::heading("Welcome to Orders"));
    let grid = ui.layout(dialog, Layout::grid(2));
    ui.add(grid, "UserLabel", Label::new("User name"));
    let user = ui.add(grid, "User", Editor::new(""));
    ui.add(grid, "PasswordLabel", Label::new("Password"));
    let password = ui.add(grid, "Password", Editor::password());
    let form = SignIn {
        dialog,
        user,
        password,
        notice: ui.add(dialog, "Notice", Label::new(notice)),
    };
    ui.on(dialog, move |app, ui, _: &Accepted| form.submit(app, ui));
    ui.on(dialog, |_, ui, _: &Dismissed| ui.quit());
}

impl SignIn {
    fn submit(self, app: &mut Orders, ui: &mut Ui) {
        ui.keep_open(self.dialog);
        let credentials = Credentials {
            user: ui[self.user].text().trim().to_owned(),
            password: ui[self.password].text().to_owned(),
        };
        if credentials.user.is_empty() || credentials.password.is_empty() {
            ui[self.notice].set_text("Give your user name and your password.");
            return;
        }
        ui.set_enabled(self.dialog, false);
        let request = Request::new("POST", "/sessions").with_body(&credentials);
        api::send(app, ui, "SignIn", request, move |app, ui, session| {
            self.finish(app, ui, session);
        });
    }

    fn finish(self, app: &mut Orders, ui: &mut Ui, session: Result<Session, api::Failure>) {
        match session {
            Ok(session) => {
                ui.destroy(self.dialog);
                app.account.session = Some(session);
                search::load(app, ui);
            }
            Err(failure) => {
                ui.set_enabled(self.dialog, true);
                ui[self.notice].set_text(failure.to_string());
            }
        }
    }
}
