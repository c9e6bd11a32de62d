//! The panel of layers.

use dacapo::widgets::*;
use dacapo::{Handle, Layout};

use crate::app::Sketcher;
use crate::captions::tr;
use crate::document::Colour;
use crate::{Ui, spec_tree};

pub(crate) struct Layers {
    list: Handle<List>,
    shown: Handle<CheckButton>,
    colour: Handle<Combo>,
    remove: Handle<PushButton>,
}

impl Layers {
    pub(crate) fn new(ui: &mut Ui, panels: Handle<Tabs>) -> Self {
        let page = ui.add(panels, "Layers", Page::new(tr("Layers")));
        let list = ui.add(
            page,
            "List",
            List::empty()
                .with_columns(["Name", "Shapes", "Shown"].map(tr))
                .drop_target(),
        );
        ui.on(list, move |app, ui, _: &SelectionChanged| {
            app.layer = ui[list].selected().unwrap_or(app.layer);
            app.refresh(ui);
        });
        ui.on(list, |app, ui, row: &RowActivated| {
            spec_tree::rename(app, ui, app.document.layers[row.index].id)
        });
        ui.on(list, |app, ui, dropped: &Dropped| {
            if let Place::Row(layer) = dropped.to {
                app.edit(ui, |document, selection| {
                    document.place(selection, layer, None)
                });
            }
        });

        let row = ui.layout(page, Layout::row());
        let shown = ui.add(row, "Shown", CheckButton::new(tr("Shown")));
        ui.on(shown, |app, ui, toggled: &Toggled| {
            let layer = app.layer;
            app.edit(ui, |document, _| {
                document.layers[layer].hidden = !toggled.checked
            });
        });
        let colours = Colour::ALL
            .map(|colour| format!("{colour:?}"))
            .map(|name| Row::from(tr(&name)).with_key(&name));
        let colour = ui.add(row, "Colour", Combo::new(colours));
        ui.on(colour, |app, ui, chosen: &Chosen| {
            let layer = app.layer;
            app.edit(ui, |document, _| {
                document.layers[layer].colour = Colour::ALL[chosen.index]
            });
        });

        let row = ui.layout(page, Layout::row());
        let [add, remove] =
            ["Add", "Remove"].map(|name| ui.add(row, name, PushButton::new(tr(name))));
        ui.on(add, |app, ui, _: &Activated| {
            app.layer = app.document.layers.len();
            app.edit(ui, |document, _| document.add_layer());
        });
        ui.on(remove, |app, ui, _: &Activated| {
            let layer = app.layer;
            app.edit(ui, |document, _| drop(document.layers.remove(layer)));
        });
        Self {
            list,
            shown,
            colour,
            remove,
        }
    }

    pub(crate) fn refresh(&self, app: &Sketcher, ui: &mut Ui) {
        let (layers, current) = (&app.document.layers, &app.document.layers[app.layer]);
        let rows = layers.iter().map(|layer| {
            [
                layer.name.clone(),
                layer.shapes.len().to_string(),
                tr(if layer.hidden { "No" } else { "Yes" }).into(),
            ]
        });
        ui[self.list].set_rows(rows);
        ui[self.list].select([app.layer]);
        ui[self.shown].set_checked(!current.hidden);
        ui[self.colour].select(Some(current.colour as usize));
        ui.set_enabled(self.remove, layers.len() > 1);
    }
}
