//! The commands that draw and measure.

use dacapo::widgets::*;
use dacapo::{Cancelled, Command, Handle, Icon, Key, Point, Resumed};

use crate::app::Sketcher;
use crate::captions::tr;
use crate::geometry::Geometry;
use crate::{Ui, icons, select};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tool {
    Select,
    Point,
    Line,
    Circle,
    Rectangle,
}

impl Tool {
    pub(crate) const ALL: [Self; 5] = [
        Self::Select,
        Self::Point,
        Self::Line,
        Self::Circle,
        Self::Rectangle,
    ];

    /// The tool that draws such a shape.
    pub(crate) fn drawing(geometry: Geometry) -> Self {
        match geometry {
            Geometry::Point(_) => Self::Point,
            Geometry::Line(_) => Self::Line,
            Geometry::Circle(_) => Self::Circle,
            Geometry::Rectangle(_) => Self::Rectangle,
        }
    }

    pub(crate) fn icon(self) -> Icon {
        [
            icons::SELECT,
            icons::POINT,
            icons::LINE,
            icons::CIRCLE,
            icons::RECTANGLE,
        ][self as usize]
    }

    /// Makes it the active command, in place of any other.
    pub(crate) fn start(self, app: &mut Sketcher, ui: &mut Ui) {
        let command = ui.start(&format!("{self:?}"), Command::exclusive());
        app.bars.show_tool(ui, self);
        if self == Self::Select {
            prompt(app, ui, command, "Click a shape, or drag a box around some");
            return select::listen(ui, command, app.viewer);
        }
        prompt(app, ui, command, "Click the first point");
        on_escape(app, ui, command, |app, ui| Self::Select.start(app, ui));
        on_click(app, ui, command, move |app, ui, first| {
            let add = move |app: &mut Sketcher, ui: &mut Ui, second| {
                let layer = app.layer;
                app.edit(ui, |document, _| {
                    document.add(layer, self.geometry(first, second))
                });
            };
            if self == Self::Point {
                add(app, ui, first)
            } else {
                stretch(app, ui, "Stretch", self, first, add)
            }
        });
    }

    fn geometry(self, a: Point, b: Point) -> Geometry {
        match self {
            Self::Select | Self::Point => Geometry::Point([a.x, a.y]),
            Self::Line => Geometry::Line([a.x, a.y, b.x, b.y]),
            Self::Circle => Geometry::Circle([a.x, a.y, (a.distance(b) * 100.0).round() / 100.0]),
            Self::Rectangle => Geometry::Rectangle([a.x, a.y, b.x, b.y]),
        }
    }
}

/// A shared command, so whatever was being drawn goes on afterwards.
pub(crate) fn measure(app: &mut Sketcher, ui: &mut Ui) {
    if let Some(earlier) = ui.child::<Command>(ui.selector(), "MeasureTo") {
        ui.destroy(earlier);
    }
    let command = ui.start("Measure", Command::shared());
    prompt(app, ui, command, "Click the first point");
    on_escape(app, ui, command, move |_, ui| ui.destroy(command));
    on_click(app, ui, command, move |app, ui, first| {
        stretch(
            app,
            ui,
            "MeasureTo",
            Tool::Line,
            first,
            move |app, ui, second| {
                ui.destroy(command);
                let (length, middle) = (
                    format!("{:.2}", first.distance(second)),
                    dacapo::Rect::new(first, second).centre(),
                );
                let marks = [
                    Tool::Line.geometry(first, second).outline(),
                    Outline::Text(middle, length),
                ];
                ui[app.viewer]
                    .set_overlay(marks.map(|outline| Figure::new(outline).with_ink(Ink::Faint)));
            },
        );
    });
}

/// Shows a rubber band from `first` until a second point is clicked. Only this command hears the pointer move,
/// so records hold no other motion.
fn stretch(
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
    ui.on_from(
        command,
        app.viewer,
        move |app, ui, PointerMoved(pointer)| {
            let band = Figure::new(tool.geometry(first, app.snapped(pointer.at)).outline());
            ui[app.viewer].set_overlay([band.with_ink(Ink::Accent).dashed()]);
        },
    );
    on_click(app, ui, command, move |app, ui, second| {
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
        ui[app.message].set_text(tr(hint))
    });
    ui.on(command, |app, ui, _: &Cancelled| {
        ui[app.viewer].set_overlay([])
    });
}

fn on_click(
    app: &Sketcher,
    ui: &mut Ui,
    command: Handle<Command>,
    then: impl Fn(&mut Sketcher, &mut Ui, Point) + 'static,
) {
    ui.on_from(
        command,
        app.viewer,
        move |app, ui, PointerPressed(pointer)| {
            if pointer.button == Some(PointerButton::Left) {
                then(app, ui, app.snapped(pointer.at));
            }
        },
    );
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
