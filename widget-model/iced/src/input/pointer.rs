//! Working the pointer. A capture goes through the same steps as a replay, only more slowly.

use dacapo_target::{Input, Refusal};
use iced_program::core::keyboard::{self, Modifiers};
use iced_program::core::mouse::{self, Button, ScrollDelta};
use iced_program::core::widget::Id as WidgetId;
use iced_program::core::widget::operation::{Operation, TextInput};
use iced_program::core::window::Id;
use iced_program::core::{Event, Point, Rectangle, Vector};

use super::frame::{Frame, Spot};
use crate::app::IcedApp;
use crate::effects::Shown;
use crate::scene::{Kind, Part};

/// A record numbers them from 1.
const BUTTONS: [Button; 5] = [
    Button::Left,
    Button::Right,
    Button::Middle,
    Button::Back,
    Button::Forward,
];

pub(crate) fn number_of(button: Button) -> Option<i64> {
    let position = BUTTONS.iter().position(|it| *it == button)?;
    Some(position as i64 + 1)
}

pub(crate) fn button_of(input: &Input) -> Result<Button, Refusal> {
    let position = input.count(0)?.checked_sub(1);
    let button = position.and_then(|position| BUTTONS.get(position));
    button
        .copied()
        .ok_or_else(|| input.wrong(0, "a button from 1 to 5"))
}

/// The pointer, on a widget that has been scrolled into view.
pub(crate) struct Pointer {
    pub(crate) window: Id,
    pub(crate) frame: Frame,
    /// From the frame's points to those on screen.
    pub(crate) shift: Vector,
    start: Spot,
}

impl Pointer {
    /// Moves it to a spot. An error if the widget has no such spot.
    pub(crate) fn aim(
        app: &mut IcedApp,
        window: &Shown,
        part: Part,
        frame: Frame,
        start: Spot,
    ) -> Result<Self, Refusal> {
        let point = frame.press_point(start).ok_or_else(|| {
            let Rectangle { width, height, .. } = frame.bounds;
            let expected = format!("a canvas that has the point ({}, {})", start.0, start.1);
            Refusal::new(expected, format!("one of {width:.0} by {height:.0}"))
        })?;
        let scene = &window.scene;
        let (id, _) = scene.place(part);
        let shift = if scene.widget(part).is_some_and(|it| it.kind == Kind::Option) {
            let menu = scene.boxes[scene.boxes[id].parent].bounds;
            reveal_option(app, window.id, menu, scene.boxes[id].bounds, point)
        } else {
            let shift = app.with_interface(window.id, |it| scene.reveal(id, point, it));
            shift.unwrap_or_default()
        };
        app.send(window.id, moved(point + shift));
        Ok(Self {
            window: window.id,
            frame,
            shift,
            start,
        })
    }

    pub(crate) fn press(&self, app: &mut IcedApp, button: Button, modifiers: Modifiers) {
        hold(app, self.window, modifiers);
        app.send(
            self.window,
            Event::Mouse(mouse::Event::ButtonPressed(button)),
        );
        if let Some(column) = self.frame.hidden_column(self.start) {
            let bounds = self.frame.bounds;
            app.with_interface(self.window, |it| {
                it.operate(&mut PutCaret { bounds, column })
            });
        }
    }

    /// The event that moves it to a spot, which may be beyond the widget.
    pub(crate) fn move_to(&self, spot: Spot) -> Event {
        moved(self.frame.point_of(spot) + self.shift)
    }

    pub(crate) fn release(&self, app: &mut IcedApp, button: Button, modifiers: Modifiers) {
        app.send(
            self.window,
            Event::Mouse(mouse::Event::ButtonReleased(button)),
        );
        let_go(app, self.window, modifiers);
    }
}

pub(crate) fn moved(position: Point) -> Event {
    Event::Mouse(mouse::Event::CursorMoved { position })
}

pub(super) fn hold(app: &mut IcedApp, window: Id, modifiers: Modifiers) {
    if !modifiers.is_empty() {
        app.send(window, modifiers_changed(modifiers));
    }
}

pub(super) fn let_go(app: &mut IcedApp, window: Id, modifiers: Modifiers) {
    if !modifiers.is_empty() {
        app.send(window, modifiers_changed(Modifiers::empty()));
    }
}

fn modifiers_changed(modifiers: Modifiers) -> Event {
    Event::Keyboard(keyboard::Event::ModifiersChanged(modifiers))
}

/// A menu takes no operation, so it is scrolled by the wheel: to its top, and then down.
fn reveal_option(
    app: &IcedApp,
    window: Id,
    menu: Rectangle,
    list: Rectangle,
    point: Point,
) -> Vector {
    let range = list.height - menu.height;
    if range <= 0.0 {
        return Vector::ZERO;
    }
    let down = (point.y - menu.center_y()).clamp(0.0, range).round();
    app.with_runtime(|runtime| {
        runtime.send_unlogged(window, &moved(menu.center()));
        for y in [list.height, -down] {
            let delta = ScrollDelta::Pixels { x: 0.0, y };
            let wheel = Event::Mouse(mouse::Event::WheelScrolled { delta });
            runtime.send_unlogged(window, &wheel);
        }
    });
    Vector::new(0.0, -down)
}

struct PutCaret {
    bounds: Rectangle,
    column: usize,
}

impl Operation for PutCaret {
    fn traverse(&mut self, operate: &mut dyn FnMut(&mut dyn Operation)) {
        operate(self);
    }

    fn text_input(&mut self, _id: Option<&WidgetId>, bounds: Rectangle, state: &mut dyn TextInput) {
        if bounds == self.bounds {
            state.move_cursor_to(self.column);
        }
    }
}
