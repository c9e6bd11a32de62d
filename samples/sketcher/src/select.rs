//! Selecting and moving shapes with the pointer.

use dacapo::widgets::*;
use dacapo::{Command, Handle, Point, Rect};

use crate::Ui;
use crate::app::Sketcher;
use crate::document::Selection;
use crate::geometry::offset;

/// How near a click must be to a shape, in pixels.
const REACH: f64 = 6.0;

/// What a press has taken hold of, and where.
#[derive(Clone, Copy)]
pub(crate) enum Grip {
    Shapes(Point),
    Box(Point),
}

pub(crate) fn listen(ui: &mut Ui, command: Handle<Command>, viewer: Handle<Viewer>) {
    ui.on_from(command, viewer, |app, ui, PointerPressed(pointer)| {
        press(app, ui, pointer)
    });
    ui.on_from(command, viewer, |app, ui, PointerDragged(pointer)| {
        drag(app, ui, pointer.at)
    });
    ui.on_from(command, viewer, |app, ui, PointerReleased(pointer)| {
        release(app, ui, pointer.at)
    });
}

fn press(app: &mut Sketcher, ui: &mut Ui, pointer: &Pointer) {
    let picked: Selection = app
        .document
        .pick(pointer.at, REACH * pointer.pixel)
        .into_iter()
        .collect();
    app.grip = Some(if picked.is_empty() {
        Grip::Box(pointer.at)
    } else {
        Grip::Shapes(pointer.at)
    });
    if pointer.modifiers.ctrl {
        app.select(ui, &app.selection ^ &picked);
    } else if picked.is_disjoint(&app.selection) {
        app.select(ui, picked);
    }
}

fn drag(app: &mut Sketcher, ui: &mut Ui, at: Point) {
    let outlines = match app.grip {
        Some(Grip::Box(start)) => vec![Outline::Rect(Rect::new(start, at))],
        Some(Grip::Shapes(start)) => {
            let selected = app
                .document
                .shapes()
                .filter(|shape| app.selection.contains(&shape.id));
            selected
                .map(|shape| {
                    shape
                        .geometry
                        .moved(app.snapped(offset(start, at)))
                        .outline()
                })
                .collect()
        }
        None => Vec::new(),
    };
    ui[app.viewer].set_overlay(
        outlines
            .into_iter()
            .map(|outline| Figure::new(outline).with_ink(Ink::Faint).dashed()),
    );
}

fn release(app: &mut Sketcher, ui: &mut Ui, at: Point) {
    ui[app.viewer].set_overlay([]);
    match app.grip.take() {
        Some(Grip::Box(start)) => {
            let area = Rect::new(start, at);
            let inside = app
                .document
                .shown()
                .filter(|(_, shape)| area.union(shape.geometry.bounds()) == area);
            app.select(
                ui,
                inside
                    .map(|(_, shape)| shape.id)
                    .chain(app.selection.iter().copied())
                    .collect(),
            );
        }
        Some(Grip::Shapes(start)) => shift(app, ui, offset(start, at)),
        None => {}
    }
}

/// Moves the selection, by whole squares of the grid.
pub(crate) fn shift(app: &mut Sketcher, ui: &mut Ui, by: Point) {
    let by = app.snapped(by);
    app.edit(ui, |document, selection| {
        document
            .selected_mut(selection)
            .for_each(|shape| shape.geometry = shape.geometry.moved(by))
    });
}
