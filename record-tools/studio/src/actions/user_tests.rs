//! The wizard's buttons.

use std::path::PathBuf;

use dacapo::widgets::*;

use super::serving;
use crate::app::{Studio, Ui, on, on_push};
use crate::backend::Backend;
use crate::messages::tux::StoredTests;
use crate::pages::wizard::Wizard;

pub(super) fn connect(app: &Studio, ui: &mut Ui) {
    on_push(ui, app.tux.wizard, |app, ui| {
        app.call(
            ui,
            "UserTests",
            (),
            |backend, ()| backend.user_tests(),
            open,
        );
    });
}

fn open(app: &mut Studio, ui: &mut Ui, stored: StoredTests) {
    // The button was pushed twice.
    if app.wizard.is_some() {
        return;
    }
    let wizard = Wizard::new(ui, app.frame.window, stored);
    on::<_, Dismissed>(ui, wizard.dialog, |app, _| app.wizard = None);
    on_push(ui, wizard.next, advance);
    on_push(ui, wizard.back, |app, ui| {
        with_wizard(app, ui, Wizard::go_back)
    });
    on_push(ui, wizard.drop_file, |app, ui| {
        with_wizard(app, ui, Wizard::remove_selected_file)
    });
    on_push(ui, wizard.add_file, |app, ui| {
        choose_file(app, ui, "A support file", Wizard::add_support_file);
    });
    on_push(ui, wizard.browse, |app, ui| {
        choose_file(app, ui, "The Tux module", |wizard, ui, path| {
            ui[wizard.module].set_text(path.display().to_string());
        });
    });
    app.wizard = Some(wizard);
}

fn with_wizard(app: &mut Studio, ui: &mut Ui, action: impl FnOnce(&mut Wizard, &mut Ui)) {
    if let Some(wizard) = &mut app.wizard {
        action(wizard, ui);
    }
}

fn choose_file(
    app: &mut Studio,
    ui: &mut Ui,
    title: &str,
    then: fn(&mut Wizard, &mut Ui, PathBuf),
) {
    with_wizard(app, ui, |wizard, ui| {
        let chooser = FileChooser::new(FileMode::Open, title);
        ui.choose_file(
            wizard.dialog,
            "ChooseFile",
            chooser,
            move |app, ui, path| {
                if let Some(path) = path {
                    with_wizard(app, ui, |wizard, ui| then(wizard, ui, path));
                }
            },
        );
    });
}

/// The wizard stays until the test is stored, so that a slip in it loses nothing.
fn advance(app: &mut Studio, ui: &mut Ui) {
    if app.is_waiting {
        return;
    }
    let Some(change) = app.wizard.as_mut().and_then(|wizard| wizard.advance(ui)) else {
        return;
    };
    app.is_waiting = true;
    app.call(
        ui,
        "StoreUserTest",
        change,
        Backend::change_user_test,
        |app, ui, stored| {
            app.is_waiting = false;
            match (stored, &app.wizard) {
                (Ok(()), _) => {
                    if let Some(wizard) = app.wizard.take() {
                        ui.destroy(wizard.dialog);
                    }
                    app.say(ui, "The user tests have changed.");
                    serving::send_user_tests_to_all(app, ui);
                }
                (Err(error), Some(wizard)) => wizard.show_problem(ui, &error),
                (Err(error), None) => app.complain(ui, &error),
            }
        },
    );
}
