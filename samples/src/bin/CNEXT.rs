//! The smallest sample: two menus and a dialog, under the names that ITC's manual uses.

use std::process::ExitCode;

use dacapo::widgets::*;
use dacapo::{Handle, Ui};

fn main() -> ExitCode {
    dacapo::run(|ui| {
        let window = ui.add(
            ui.application(),
            "CNEXT",
            Window::new("CNEXT").with_size(420, 240),
        );
        let bar = ui.add(window, "MenuBar", MenuBar::new());
        let exit = command(ui, bar, ["START", "Start"], ["EXIT", "Exit"]);
        ui.on(exit, |_, ui, _: &Activated| ui.quit());
        let about = command(
            ui,
            bar,
            ["HELP", "Help"],
            ["CATHelpAboutCommand", "About CNEXT"],
        );
        ui.on(about, move |_, ui, _: &Activated| {
            let dialog = ui.add(
                window,
                "HelpAboutWindow",
                Dialog::modal("HelpAboutWindow").with_buttons([DialogButton::Ok]),
            );
            ui.add(dialog, "Name", Label::heading("CNEXT"));
            ui.add(
                dialog,
                "Purpose",
                Label::new("The smallest application that dacapo records."),
            );
        });
    })
}

/// A menu with one item, in a group of its own. Each is a name and a caption.
fn command(
    ui: &mut Ui<()>,
    bar: Handle<MenuBar>,
    [menu, title]: [&str; 2],
    [item, caption]: [&str; 2],
) -> Handle<MenuItem> {
    let menu = ui.add(bar, menu, Menu::new(title));
    let group = ui.add(menu, &format!("CmdButton_{item}"), MenuGroup::new());
    ui.add(group, item, MenuItem::new(caption))
}
