//! The commands that draw and measure.
//!
//! A tool is an exclusive command, which cancels any other. What needs a second click starts a
//! shared command on top, which suspends the one below until it ends.

use dacapo::widgets::*;
use dacapo::{Cancelled, Command, Handle, Key, Point, Rect, Resumed};

use crate::app::{Sketcher, Ui};
use crate::captions::tr;
use crate::geometry::Geometry;
use crate::select;
use crate::tools::Tool;

/// Makes a tool the active command, in place of any other.
pub(crate) fn start(app: &mut Sketcher, ui: &mut Ui, tool: Tool) {
    let command = ui.start(tool.name(), Command::exclusive());
    if let Some(radios) = app.tool_radios.iter().find(|radios| radios.tool == tool) {
        ui.check_radio(radios.item);
        ui.check_radio(radios.button);
    }
    if tool == Tool::Select {
        prompt(app, ui, command, "Click a shape, or drag a box around some");
        select::listen(ui, command, app.viewer);
        return;
    }
    prompt(app, ui, command, "Click the first point");
    on_escape(app, ui, command, |app, ui| start(app, ui, Tool::Select));
    on_click(app, ui, command, move |app, ui, first| {
        if tool == Tool::Point {
            add_shape(app, ui, tool.geometry(first, first));
        } else {
            ask_second_point(app, ui, "Stretch", tool, first, move |app, ui, second| {
                add_shape(app, ui, tool.geometry(first, second));
            });
        }
    });
}

fn add_shape(app: &mut Sketcher, ui: &mut Ui, geometry: Geometry) {
    let layer = app.layer;
    app.edit(ui, |document, _| document.add(layer, geometry));
}

/// A shared command, so whatever was being drawn goes on afterwards.
pub(crate) fn measure(app: &mut Sketcher, ui: &mut Ui) {
    // A measurement that is half made is given up.
    if let Some(earlier) = ui.child::<Command>(ui.selector(), "MeasureTo") {
        ui.destroy(earlier);
    }
    let command = ui.start("Measure", Command::shared());
    prompt(app, ui, command, "Click the first point");
    on_escape(app, ui, command, move |_, ui| ui.destroy(command));
    on_click(app, ui, command, move |app, ui, first| {
        let finish = move |app: &mut Sketcher, ui: &mut Ui, second| {
            ui.destroy(command);
            show_distance(app, ui, first, second);
        };
        ask_second_point(app, ui, "MeasureTo", Tool::Line, first, finish);
    });
}

fn show_distance(app: &Sketcher, ui: &mut Ui, from: Point, to: Point) {
    let line = Tool::Line.geometry(from, to).outline();
    let middle = Rect::new(from, to).centre();
    let text = Outline::Text(middle, format!("{:.2}", from.distance(to)));
    let figures = [line, text].map(|outline| Figure::new(outline).with_ink(Ink::Faint));
    ui[app.viewer].set_overlay(figures);
}

/// Shows a rubber band from `first` until a second point is clicked.
///
/// Only this command hears the pointer move, so records hold no other motion.
fn ask_second_point(
    app: &mut Sketcher,
    ui: &mut Ui,
    name: &str,
    tool: Tool,
    first: Point,
    then: impl Fn(&mut Sketcher, &mut Ui, Point) + 'static,
) {
    let command = ui.start(name, Command::shared());
    prompt(app, ui, command, "Click the second point, or press Escape");
    let end = move |app: &mut Sketcher, ui: &mut Ui| {
        ui.destroy(command);
        ui[app.viewer].set_overlay([]);
    };
    on_escape(app, ui, command, end);
    let viewer = app.viewer;
    ui.on_from(command, viewer, move |app, ui, PointerMoved(pointer)| {
        let outline = tool.geometry(first, app.snapped(pointer.at)).outline();
        let band = Figure::new(outline).with_ink(Ink::Accent).dashed();
        ui[viewer].set_overlay([band]);
    });
    on_click(app, ui, command, move |app, ui, second| {
        // The same point twice would make a shape of no size.
        if second != first {
            end(app, ui);
            then(app, ui, second);
        }
    });
}

/// Shows a hint whenever the command is the active one, and leaves no overlay when it is cancelled.
fn prompt(app: &Sketcher, ui: &mut Ui, command: Handle<Command>, hint: &'static str) {
    ui[app.message].set_text(tr(hint));
    ui.on(command, move |app, ui, _: &Resumed| {
        ui[app.message].set_text(tr(hint));
    });
    ui.on(command, |app, ui, _: &Cancelled| {
        ui[app.viewer].set_overlay([]);
    });
}

/// `then` is given the point that was clicked, snapped.
fn on_click(
    app: &Sketcher,
    ui: &mut Ui,
    command: Handle<Command>,
    then: impl Fn(&mut Sketcher, &mut Ui, Point) + 'static,
) {
    let viewer = app.viewer;
    ui.on_from(command, viewer, move |app, ui, PointerPressed(pointer)| {
        if pointer.button == Some(PointerButton::Left) {
            then(app, ui, app.snapped(pointer.at));
        }
    });
}

fn on_escape(
    app: &Sketcher,
    ui: &mut Ui,
    command: Handle<Command>,
    then: impl Fn(&mut Sketcher, &mut Ui) + 'static,
) {
    ui.on_from(command, app.viewer, move |app, ui, pressed: &KeyPressed| {
        if pressed.key == Key::Escape {
            then(app, ui);
        }
    });
}
