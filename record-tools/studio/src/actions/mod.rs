//! What the commands do. `loading` brings the pages up to date, and the others change things.

mod editing;
mod loading;
mod reviewing;
mod running;
mod serving;
mod tux_dialogs;
mod user_tests;

use dacapo::widgets::*;

use crate::app::{Studio, Ui, on, on_push};
use crate::arguments::Arguments;

/// Gives every widget of the main window its handler.
pub(crate) fn connect(app: &Studio, ui: &mut Ui) {
    loading::connect(app, ui);
    running::connect(app, ui);
    editing::connect(app, ui);
    reviewing::connect(app, ui);
    serving::connect(app, ui);
    tux_dialogs::connect(app, ui);
    user_tests::connect(app, ui);
    on_push(ui, app.frame.open, choose_workspace);
    on_push(ui, app.frame.quit, quit);
    on::<_, Closing>(ui, app.frame.window, |app, ui| {
        ui.keep_open(app.frame.window);
        quit(app, ui);
    });
}

pub(crate) fn start(app: &mut Studio, ui: &mut Ui, arguments: &Arguments) {
    if !arguments.serve {
        return loading::open(app, ui, arguments.workspace.clone(), |_, _| {});
    }
    ui[app.frame.tabs].select("Tux");
    // Only then does the server know where the user tests are.
    loading::open(app, ui, arguments.workspace.clone(), serving::start);
}

fn choose_workspace(app: &mut Studio, ui: &mut Ui) {
    let chooser = FileChooser::new(FileMode::Folder, "Open a workspace");
    ui.choose_file(
        app.frame.window,
        "OpenWorkspace",
        chooser,
        |app, ui, folder| {
            if folder.is_some() {
                loading::open(app, ui, folder, |_, _| {});
                app.refresh(ui);
            }
        },
    );
}

/// Tests would go on running without the window, so it waits for them to end.
fn quit(app: &mut Studio, ui: &mut Ui) {
    app.is_quitting = true;
    running::stop(app, ui);
    serving::stop(app, ui);
}
