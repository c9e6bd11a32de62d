//! The viewer, which shows the drawing. What the pointer does there is up to the active command.

use dacapo::widgets::*;
use dacapo::{Handle, Rect, Slot};

use crate::app::{Sketcher, Ui};
use crate::document::{FIRST_VIEW, Layer, Shape};
use crate::geometry::offset;
use crate::select;
use crate::settings::LINE_WIDTHS;

/// A selected shape is drawn wider by so many pixels.
const SELECTED_EXTRA_WIDTH: f32 = 1.0;

pub(crate) fn build(ui: &mut Ui, parent: Slot) -> Handle<Viewer> {
    let viewer = ui.add(parent, "Viewer", Viewer::new(FIRST_VIEW).drop_target());
    ui.on(viewer, centre_dropped_shapes);
    // A property of our own, which checkpoints and effects can then see.
    ui.expose(viewer, "shapes", |app, _| {
        app.document.shapes().count().to_string()
    });
    viewer
}

pub(crate) fn refresh(app: &Sketcher, ui: &mut Ui) {
    let shown = app.document.shown();
    ui[app.viewer].set_figures(shown.map(|(layer, shape)| figure(app, layer, shape)));
    let options = &app.settings.options;
    ui[app.viewer].set_grid(options.shows_grid.then_some(options.grid));
}

fn figure(app: &Sketcher, layer: &Layer, shape: &Shape) -> Figure {
    let figure = Figure::new(shape.geometry.outline());
    // A settings file may say anything.
    let width = app.settings.options.line_width;
    let width = width.clamp(*LINE_WIDTHS.start(), *LINE_WIDTHS.end()) as f32;
    if app.selection.contains(&shape.id) {
        return figure
            .with_ink(Ink::Accent)
            .with_width(width + SELECTED_EXTRA_WIDTH);
    }
    let ink = match layer.colour.rgb() {
        Some([red, green, blue]) => Ink::Rgb(red, green, blue),
        None => Ink::Plain,
    };
    figure.with_ink(ink).with_width(width)
}

/// Shapes that are dragged from the tree into the viewer are centred where they land.
fn centre_dropped_shapes(app: &mut Sketcher, ui: &mut Ui, dropped: &Dropped) {
    let bounds = app
        .selected_shapes()
        .map(|shape| shape.geometry.bounds())
        .reduce(Rect::union);
    if let Some(bounds) = bounds
        && let Place::Point(point) = dropped.to
    {
        select::move_selection(app, ui, offset(bounds.centre(), point));
    }
}
