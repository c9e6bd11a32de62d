//! Selecting and moving shapes with the pointer.

use dacapo::widgets::*;
use dacapo::{Command, Handle, Point, Rect};

use crate::app::{Drag, Sketcher, Ui};
use crate::document::Selection;
use crate::geometry::offset;

/// How near a click must be to a shape, in pixels.
const REACH: f64 = 6.0;

pub(crate) fn listen(ui: &mut Ui, command: Handle<Command>, viewer: Handle<Viewer>) {
    ui.on_from(command, viewer, |app, ui, PointerPressed(pointer)| {
        press(app, ui, pointer);
    });
    ui.on_from(command, viewer, |app, ui, PointerDragged(pointer)| {
        drag(app, ui, pointer.at);
    });
    ui.on_from(command, viewer, |app, ui, PointerReleased(pointer)| {
        release(app, ui, pointer.at);
    });
}

/// Moves the selection, by whole squares of the grid.
pub(crate) fn move_selection(app: &mut Sketcher, ui: &mut Ui, by: Point) {
    let by = app.snapped(by);
    app.edit(ui, |document, selection| {
        for shape in document.selected_mut(selection) {
            shape.geometry = shape.geometry.moved(by);
        }
    });
}

fn press(app: &mut Sketcher, ui: &mut Ui, pointer: &Pointer) {
    let nearest = app.document.pick(pointer.at, REACH * pointer.pixel);
    app.drag = match nearest {
        Some(_) => Some(Drag::Shapes(pointer.at)),
        None => Some(Drag::SelectionBox(pointer.at)),
    };
    let picked = Selection::from_iter(nearest);
    if pointer.modifiers.ctrl {
        let toggled = &app.selection ^ &picked;
        app.select(ui, toggled);
    } else if picked.is_disjoint(&app.selection) {
        // A press on a selected shape keeps the others, so that all can be dragged together.
        app.select(ui, picked);
    }
}

/// Only shows what a release would do. The drawing is not changed until then.
fn drag(app: &mut Sketcher, ui: &mut Ui, at: Point) {
    let outlines = match app.drag {
        Some(Drag::SelectionBox(start)) => vec![Outline::Rect(Rect::new(start, at))],
        Some(Drag::Shapes(start)) => {
            let by = app.snapped(offset(start, at));
            app.selected_shapes()
                .map(|shape| shape.geometry.moved(by).outline())
                .collect()
        }
        None => Vec::new(),
    };
    let preview = |outline| Figure::new(outline).with_ink(Ink::Faint).dashed();
    ui[app.viewer].set_overlay(outlines.into_iter().map(preview));
}

fn release(app: &mut Sketcher, ui: &mut Ui, at: Point) {
    ui[app.viewer].set_overlay([]);
    match app.drag.take() {
        Some(Drag::SelectionBox(start)) => select_within(app, ui, Rect::new(start, at)),
        Some(Drag::Shapes(start)) => move_selection(app, ui, offset(start, at)),
        None => {}
    }
}

/// Adds to the selection the shapes that lie wholly in an area.
fn select_within(app: &mut Sketcher, ui: &mut Ui, area: Rect) {
    let mut selection = app.selection.clone();
    for (_, shape) in app.document.shown() {
        let is_within = area.union(shape.geometry.bounds()) == area;
        if is_within {
            selection.insert(shape.id);
        }
    }
    app.select(ui, selection);
}
