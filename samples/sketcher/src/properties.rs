//! The panel that shows and changes the one selected shape.

use dacapo::widgets::*;
use dacapo::{Handle, Layout, NodeId, Slot};

use crate::app::{Refresh, Sketcher, Ui};
use crate::captions::tr;
use crate::document::{Position, Shape};

/// No coordinate can be set further from 0.
const LIMIT: f64 = 1e6;
/// No kind of shape has more numbers.
const MAX_NUMBERS: usize = 4;

struct Panel {
    frame: Handle<Frame>,
    name: Handle<Editor>,
    layer: Handle<Combo>,
    numbers: Vec<NumberField>,
    note: Handle<Editor>,
}

/// One of a shape's numbers. Which that is depends on the kind of shape.
struct NumberField {
    index: usize,
    label: Handle<Label>,
    spinner: Handle<Spinner>,
}

pub(crate) fn build(ui: &mut Ui, panels: Handle<Tabs>) -> Refresh {
    let page = ui.add(panels, "Properties", Page::new(tr("Properties")));
    let area = ui.layout(page, Layout::scroll());
    let frame = ui.add(area, "Fields", Frame::new());
    let grid = ui.layout(frame, Layout::grid(2));

    add_label(ui, grid, "Name");
    let name = ui.add(grid, "Name", Editor::new(""));
    bind_text(ui, name, |shape| &mut shape.name);

    add_label(ui, grid, "Layer");
    let layer = ui.add(grid, "Layer", Combo::new([""; 0]));
    ui.on(layer, |app, ui, chosen: &Chosen| {
        app.edit(ui, |document, selection| {
            document.place(selection, chosen.index, None);
        });
    });

    let numbers = (0..MAX_NUMBERS)
        .map(|index| NumberField::new(ui, grid, index))
        .collect();

    add_label(ui, grid, "Note");
    let note = ui.add(grid, "Note", Editor::multiline(""));
    bind_text(ui, note, |shape| &mut shape.note);

    let panel = Panel {
        frame,
        name,
        layer,
        numbers,
        note,
    };
    Box::new(move |app, ui| panel.refresh(app, ui))
}

impl Panel {
    fn refresh(&self, app: &Sketcher, ui: &mut Ui) {
        let layers = &app.document.layers;
        let position = only_selected(app);
        let shape = position.and_then(|at| layers[at.layer].shapes.get(at.shape?));
        ui.set_enabled(self.frame, shape.is_some());
        ui[self.name].set_text(shape.map_or("", |shape| &shape.name));
        ui[self.note].set_text(shape.map_or("", |shape| &shape.note));
        ui[self.layer].set_rows(layers.iter().map(|layer| layer.name.as_str()));
        ui[self.layer].select(position.map(|at| at.layer));
        for number in &self.numbers {
            number.refresh(ui, shape);
        }
    }
}

impl NumberField {
    fn new(ui: &mut Ui, grid: Slot, index: usize) -> Self {
        let name = format!("Number{}", index + 1);
        let label = add_label(ui, grid, &name);
        let spinner = ui.add(grid, &name, Spinner::new(-LIMIT..=LIMIT, 0.0));
        ui.on(spinner, move |app, ui, changed: &ValueChanged| {
            edit_selected(app, ui, spinner.id(), |shape| {
                shape.geometry.numbers()[index] = changed.value;
            });
        });
        Self {
            index,
            label,
            spinner,
        }
    }

    fn refresh(&self, ui: &mut Ui, shape: Option<&Shape>) {
        let content = shape.and_then(|shape| self.caption_and_value(shape));
        ui.set_visible(self.label, content.is_some());
        ui.set_visible(self.spinner, content.is_some());
        let (caption, value) = content.unwrap_or_default();
        ui[self.label].set_text(tr(caption));
        ui[self.spinner].set_value(value);
    }

    /// `None` if the shape has fewer numbers.
    fn caption_and_value(&self, shape: &Shape) -> Option<(&'static str, f64)> {
        let mut geometry = shape.geometry;
        let caption = geometry.fields().get(self.index)?;
        Some((caption, geometry.numbers()[self.index]))
    }
}

/// `None` unless exactly one shape is selected.
fn only_selected(app: &Sketcher) -> Option<Position> {
    if app.selection.len() != 1 {
        return None;
    }
    app.document.position(*app.selection.first()?)
}

fn add_label(ui: &mut Ui, grid: Slot, field: &str) -> Handle<Label> {
    ui.add(grid, &format!("{field}Label"), Label::new(tr(field)))
}

/// Makes what is typed in the editor the selected shape's `text`.
fn bind_text(ui: &mut Ui, editor: Handle<Editor>, text: fn(&mut Shape) -> &mut String) {
    ui.on(editor, move |app, ui, _: &Edited| {
        let typed = ui[editor].text().to_owned();
        edit_selected(app, ui, editor.id(), |shape| text(shape).clone_from(&typed));
    });
}

fn edit_selected(app: &mut Sketcher, ui: &mut Ui, field: NodeId, change: impl Fn(&mut Shape)) {
    app.edit_from(ui, Some(field), |document, selection| {
        for shape in document.selected_mut(selection) {
            change(shape);
        }
    });
}
