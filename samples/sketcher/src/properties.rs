//! The panel that shows and changes the one selected shape.

use dacapo::widgets::*;
use dacapo::{Handle, Layout, NodeId};

use crate::Ui;
use crate::app::Sketcher;
use crate::captions::tr;
use crate::document::Shape;

const LIMIT: f64 = 1e6;

pub(crate) struct Properties {
    fields: Handle<Frame>,
    name: Handle<Editor>,
    layer: Handle<Combo>,
    numbers: [(Handle<Label>, Handle<Spinner>); 4],
    note: Handle<Editor>,
}

impl Properties {
    pub(crate) fn new(ui: &mut Ui, panels: Handle<Tabs>) -> Self {
        let page = ui.add(panels, "Properties", Page::new(tr("Properties")));
        let area = ui.layout(page, Layout::scroll());
        let fields = ui.add(area, "Fields", Frame::new());
        let grid = ui.layout(fields, Layout::grid(2));
        let label =
            |ui: &mut Ui, name: &str| ui.add(grid, &format!("{name}Label"), Label::new(tr(name)));
        label(ui, "Name");
        let name = ui.add(grid, "Name", Editor::new(""));
        on_text(ui, name, |shape| &mut shape.name);
        label(ui, "Layer");
        let layer = ui.add(grid, "Layer", Combo::new([""; 0]));
        ui.on(layer, |app, ui, chosen: &Chosen| {
            app.edit(ui, |document, selection| {
                document.place(selection, chosen.index, None)
            })
        });
        let numbers = std::array::from_fn(|index| {
            let name = format!("Number{}", index + 1);
            let (caption, spinner) = (
                label(ui, &name),
                ui.add(grid, &name, Spinner::new(-LIMIT..=LIMIT, 0.0)),
            );
            ui.on(spinner, move |app, ui, changed: &ValueChanged| {
                change(app, ui, spinner.id(), |shape| {
                    shape.geometry.numbers()[index] = changed.value
                });
            });
            (caption, spinner)
        });
        label(ui, "Note");
        let note = ui.add(grid, "Note", Editor::multiline(""));
        on_text(ui, note, |shape| &mut shape.note);
        Self {
            fields,
            name,
            layer,
            numbers,
            note,
        }
    }

    pub(crate) fn refresh(&self, app: &Sketcher, ui: &mut Ui) {
        let layers = &app.document.layers;
        let only = app
            .selection
            .first()
            .filter(|_| app.selection.len() == 1)
            .and_then(|id| app.document.position(*id));
        let shape = only.and_then(|(layer, shape)| layers[layer].shapes.get(shape?));
        ui.set_enabled(self.fields, shape.is_some());
        ui[self.name].set_text(shape.map_or("", |shape| &shape.name));
        ui[self.note].set_text(shape.map_or("", |shape| &shape.note));
        ui[self.layer].set_rows(layers.iter().map(|layer| layer.name.as_str()));
        ui[self.layer].select(only.map(|(layer, _)| layer));
        for (index, (label, spinner)) in self.numbers.into_iter().enumerate() {
            let field = shape.map(|shape| shape.geometry).and_then(|mut geometry| {
                Some((*geometry.fields().get(index)?, geometry.numbers()[index]))
            });
            ui.set_visible(label, field.is_some());
            ui.set_visible(spinner, field.is_some());
            let (caption, value) = field.unwrap_or_default();
            ui[label].set_text(tr(caption));
            ui[spinner].set_value(value);
        }
    }
}

fn on_text(ui: &mut Ui, editor: Handle<Editor>, text: fn(&mut Shape) -> &mut String) {
    ui.on(editor, move |app, ui, _: &Edited| {
        let typed = ui[editor].text().to_owned();
        change(app, ui, editor.id(), |shape| text(shape).clone_from(&typed));
    });
}

fn change(app: &mut Sketcher, ui: &mut Ui, field: NodeId, change: impl Fn(&mut Shape)) {
    app.edit_from(ui, Some(field), |document, selection| {
        document.selected_mut(selection).for_each(change)
    });
}
