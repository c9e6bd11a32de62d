//! The options dialog.

use dacapo::widgets::*;
use dacapo::{Extent, Handle, Layout, Slot};

use crate::app::{Sketcher, Ui};
use crate::captions::tr;
use crate::settings::{LINE_WIDTHS, Level, Settings};

/// The same for all, so that the fields line up.
const LABEL_WIDTH: f32 = 125.0;

#[derive(Clone, Copy)]
struct Fields {
    grid: Handle<Spinner>,
    width: Handle<Slider>,
    cache: Handle<Editor>,
    p2: Handle<RadioButton>,
}

pub(crate) fn open(app: &mut Sketcher, ui: &mut Ui) {
    // It is modeless, so its menu item can be chosen while it is open.
    if ui.child::<Dialog>(app.window, "Options").is_some() {
        return;
    }
    let dialog = Dialog::modeless("Options")
        .with_buttons([DialogButton::Ok, DialogButton::Apply, DialogButton::Cancel])
        .with_caption(DialogButton::Apply, tr("Apply"))
        .with_caption(DialogButton::Cancel, tr("Cancel"));
    let dialog = ui.add(app.window, "Options", dialog);
    let fields = Fields::new(ui, dialog, &app.settings);
    ui.on(dialog, move |app, ui, _: &Accepted| fields.apply(app, ui));
    ui.on(dialog, move |app, ui, _: &Applied| fields.apply(app, ui));
}

impl Fields {
    fn new(ui: &mut Ui, dialog: Handle<Dialog>, settings: &Settings) -> Self {
        // Layouts are not nodes, so the rows can be in any order and no record changes.
        let mut rows = [(); 4].map(|()| ui.layout(dialog, Layout::row()));
        if settings.appearance.reversed {
            rows.reverse();
        }
        let [grid_row, width_row, cache_row, level_row] = rows;
        add_label(ui, grid_row, "GridLabel", "Grid spacing");
        add_label(ui, width_row, "WidthLabel", "Line width");
        add_label(ui, cache_row, "CacheLabel", "Export cache");

        let options = &settings.options;
        let grid = Spinner::new(0.5..=100.0, options.grid).with_step(0.5);
        let width = Slider::new(LINE_WIDTHS, options.line_width).with_step(0.5);
        let cache = Editor::path_to_write(&options.cache).with_placeholder(tr("No cache"));
        Self {
            grid: ui.add(grid_row, "Grid", grid),
            width: ui.add(width_row, "Width", width),
            cache: ui.add(cache_row, "Cache", cache),
            p2: add_levels(ui, level_row, settings.general.level),
        }
    }

    fn apply(self, app: &mut Sketcher, ui: &mut Ui) {
        let options = &mut app.settings.options;
        options.grid = ui[self.grid].value();
        options.line_width = ui[self.width].value();
        options.cache = ui[self.cache].text().to_owned();
        app.settings.general.level = if ui[self.p2].is_checked() {
            Level::P2
        } else {
            Level::P1
        };
        app.save_settings(ui);
    }
}

fn add_label(ui: &mut Ui, row: Slot, name: &str, caption: &str) {
    let label = ui.add(row, name, Label::new(tr(caption)));
    ui.set_size(label, Extent::Fixed(LABEL_WIDTH), Extent::Natural);
}

/// Gives the button of P2.
fn add_levels(ui: &mut Ui, row: Slot, level: Level) -> Handle<RadioButton> {
    let frame = ui.add(row, "Level", Frame::titled(tr("Level")));
    let p1 = RadioButton::new(tr("P1: the essentials"));
    let p2 = RadioButton::new(tr("P2: with the View toolbar and icons in the tree"));
    ui.add(frame, "P1", p1.checked(level == Level::P1));
    ui.add(frame, "P2", p2.checked(level == Level::P2))
}
