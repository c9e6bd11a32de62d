//! The main window, and the menu that works on it.

use dacapo::widgets::*;
use dacapo::{Handle, Icon, NodeId, Shortcut, Ui};

use super::Gallery;

const FRAMED_HILLS: Icon = Icon::new("M3 4 H21 V20 H3 Z M3 17 L9 10 L14 16 L17 13 L21 17");

pub(super) fn main_window() -> Window {
    Window::new("Gallery")
        .with_size(760, 520)
        .with_minimum_size(320, 240)
        .with_class("org.dacapo.Gallery")
        .with_icon(FRAMED_HILLS)
}

pub(super) fn menu(ui: &mut Ui<Gallery>, window: Handle<Window>, bar: NodeId) {
    let menu = ui.add(bar, "Window", Menu::new("Window"));
    let enlarge = MenuItem::new("Enlarge").with_shortcut(Shortcut::new('E').ctrl());
    let enlarge = ui.add(menu, "Enlarge", enlarge);
    ui.on(enlarge, move |_, ui, _: &Activated| {
        ui[window].set_size(900, 640);
    });

    let choosers = [("Open", FileMode::Open, 'O'), ("Save", FileMode::Save, 'S')];
    for (name, mode, letter) in choosers {
        let item = MenuItem::new(format!("{name} with the system's dialog…"));
        let item = ui.add(menu, name, item.with_shortcut(Shortcut::new(letter).ctrl()));
        ui.on(item, move |_, ui, _: &Activated| {
            let chooser = FileChooser::new(mode, format!("{name} a text"))
                .with_extension("txt")
                .with_system_dialog();
            ui.choose_file(window, "Chooser", chooser, move |gallery, ui, path| {
                let file = path.as_deref().and_then(|path| path.file_name());
                gallery.note(ui, item.id(), format!("{file:?}"));
            });
        });
    }
}
