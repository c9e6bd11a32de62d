//! The options dialog.

use dacapo::widgets::*;
use dacapo::{Extent, Layout};

use crate::Ui;
use crate::app::Sketcher;
use crate::captions::tr;
use crate::settings::Level;

pub(crate) fn open(app: &mut Sketcher, ui: &mut Ui) {
    use DialogButton::{Apply, Cancel, Ok};
    if ui.child::<Dialog>(app.window, "Options").is_some() {
        return;
    }
    let dialog = Dialog::modeless("Options").with_buttons([Ok, Apply, Cancel]);
    let dialog = ui.add(
        app.window,
        "Options",
        dialog
            .with_caption(Apply, tr("Apply"))
            .with_caption(Cancel, tr("Cancel")),
    );
    let (settings, options) = (&app.settings, &app.settings.options);

    // Layouts are not nodes, so the rows can be in any order.
    let rows = settings
        .appearance
        .ordered((0..4).map(|_| ui.layout(dialog, Layout::row())).collect());
    for (row, name, caption) in [
        (rows[0], "GridLabel", "Grid spacing"),
        (rows[1], "WidthLabel", "Line width"),
        (rows[2], "CacheLabel", "Export cache"),
    ] {
        let label = ui.add(row, name, Label::new(tr(caption)));
        ui.set_size(label, Extent::Fixed(125.0), Extent::Natural);
    }
    let grid = ui.add(
        rows[0],
        "Grid",
        Spinner::new(0.5..=100.0, options.grid).with_step(0.5),
    );
    let width = ui.add(
        rows[1],
        "Width",
        Slider::new(0.5..=5.0, options.line_width).with_step(0.5),
    );
    let cache = ui.add(
        rows[2],
        "Cache",
        Editor::path_to_write(&options.cache).with_placeholder(tr("No cache")),
    );
    let levels = ui.add(rows[3], "Level", Frame::titled(tr("Level")));
    let is_p2 = settings.general.level == Level::P2;
    ui.add(
        levels,
        "P1",
        RadioButton::new(tr("P1: the essentials")).checked(!is_p2),
    );
    let p2 = ui.add(
        levels,
        "P2",
        RadioButton::new(tr("P2: with the View toolbar and icons in the tree")).checked(is_p2),
    );

    let apply = move |app: &mut Sketcher, ui: &mut Ui| {
        let options = &mut app.settings.options;
        (options.grid, options.line_width, options.cache) = (
            ui[grid].value(),
            ui[width].value(),
            ui[cache].text().to_owned(),
        );
        app.settings.general.level = if ui[p2].is_checked() {
            Level::P2
        } else {
            Level::P1
        };
        app.save_settings(ui);
    };
    ui.on(dialog, move |app, ui, _: &Accepted| apply(app, ui));
    ui.on(dialog, move |app, ui, _: &Applied| apply(app, ui));
}
