//! The panel of layers.

use dacapo::widgets::*;
use dacapo::{Handle, Layout, Slot};

use crate::app::{Refresh, Sketcher, Ui};
use crate::captions::tr;
use crate::document::{Colour, Layer};
use crate::rename;

pub(crate) fn build(ui: &mut Ui, panels: Handle<Tabs>) -> Refresh {
    let page = ui.add(panels, "Layers", Page::new(tr("Layers")));
    let list = add_list(ui, page);

    let row = ui.layout(page, Layout::row());
    let shown = ui.add(row, "Shown", CheckButton::new(tr("Shown")));
    ui.on(shown, |app, ui, toggled: &Toggled| {
        edit_current(app, ui, |layer| layer.hidden = !toggled.checked);
    });
    let colour = add_colour_combo(ui, row);

    let row = ui.layout(page, Layout::row());
    let add = ui.add(row, "Add", PushButton::new(tr("Add")));
    ui.on(add, |app, ui, _: &Activated| {
        // The new layer, at the end, becomes the one that is drawn on.
        app.layer = app.document.layers.len();
        app.edit(ui, |document, _| document.add_layer());
    });
    let remove = ui.add(row, "Remove", PushButton::new(tr("Remove")));
    ui.on(remove, |app, ui, _: &Activated| {
        let current = app.layer;
        app.edit(ui, |document, _| {
            document.layers.remove(current);
        });
    });

    Box::new(move |app, ui| {
        let layers = &app.document.layers;
        let current = &layers[app.layer];
        ui[list].set_rows(layers.iter().map(cells));
        ui[list].select([app.layer]);
        ui[shown].set_checked(!current.hidden);
        ui[colour].select(Some(current.colour as usize));
        ui.set_enabled(remove, layers.len() > 1);
    })
}

fn add_list(ui: &mut Ui, page: Handle<Page>) -> Handle<List> {
    let columns = ["Name", "Shapes", "Shown"].map(tr);
    let list = List::empty().with_columns(columns).drop_target();
    let list = ui.add(page, "List", list);
    ui.on(list, move |app, ui, _: &SelectionChanged| {
        if let Some(layer) = ui[list].selected() {
            app.layer = layer;
        }
        app.refresh(ui);
    });
    ui.on(list, |app, ui, row: &RowActivated| {
        let id = app.document.layers[row.index].id;
        rename::open(app, ui, id);
    });
    ui.on(list, |app, ui, dropped: &Dropped| {
        if let Place::Row(layer) = dropped.to {
            app.edit(ui, |document, selection| {
                document.place(selection, layer, None);
            });
        }
    });
    list
}

fn cells(layer: &Layer) -> [String; 3] {
    let shown = if layer.hidden { "No" } else { "Yes" };
    [
        layer.name.clone(),
        layer.shapes.len().to_string(),
        tr(shown).to_owned(),
    ]
}

fn add_colour_combo(ui: &mut Ui, parent: Slot) -> Handle<Combo> {
    // A record holds a row's key in place of its text, and so replays in any language.
    let rows = Colour::ALL.map(|colour| {
        let name = format!("{colour:?}");
        Row::from(tr(&name)).with_key(&name)
    });
    let combo = ui.add(parent, "Colour", Combo::new(rows));
    ui.on(combo, |app, ui, chosen: &Chosen| {
        edit_current(app, ui, |layer| layer.colour = Colour::ALL[chosen.index]);
    });
    combo
}

/// Changes the layer that is drawn on.
fn edit_current(app: &mut Sketcher, ui: &mut Ui, change: impl FnOnce(&mut Layer)) {
    let current = app.layer;
    app.edit(ui, |document, _| change(&mut document.layers[current]));
}
