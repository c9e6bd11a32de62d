//! The smallest sample: two menus and a dialog, under the names that ITC's manual uses.

use std::process::ExitCode;

use dacapo::widgets::*;
use dacapo::{Handle, Ui};

fn main() -> ExitCode {
    dacapo::run(build)
}

fn build(ui: &mut Ui<()>) {
    let window = Window::new("CNEXT").with_size(420, 240);
    let window = ui.add(ui.application(), "CNEXT", window);
    let bar = ui.add(window, "MenuBar", MenuBar::new());

    let start = ui.add(bar, "START", Menu::new("Start"));
    let exit = add_command(ui, start, "EXIT", "Exit");
    ui.on(exit, |_, ui, _: &Activated| ui.quit());

    let help = ui.add(bar, "HELP", Menu::new("Help"));
    let about = add_command(ui, help, "CATHelpAboutCommand", "About CNEXT");
    ui.on(about, move |_, ui, _: &Activated| open_about(ui, window));
}

/// An item in a group of its own, as ITC's paths have it.
fn add_command(ui: &mut Ui<()>, menu: Handle<Menu>, name: &str, caption: &str) -> Handle<MenuItem> {
    let group = ui.add(menu, &format!("CmdButton_{name}"), MenuGroup::new());
    ui.add(group, name, MenuItem::new(caption))
}

fn open_about(ui: &mut Ui<()>, window: Handle<Window>) {
    let dialog = Dialog::modal("HelpAboutWindow").with_buttons([DialogButton::Ok]);
    let dialog = ui.add(window, "HelpAboutWindow", dialog);
    ui.add(dialog, "Name", Label::heading("CNEXT"));
    let purpose = "The smallest application that dacapo records.";
    ui.add(dialog, "Purpose", Label::new(purpose));
}
