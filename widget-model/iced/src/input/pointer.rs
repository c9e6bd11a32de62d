//! Working the pointer. A capture goes through the same steps as a replay, only more slowly.

use std::cell::Cell;

use dacapo_target::{Input, Refusal, Target};
use iced_program::core::keyboard::{self, Modifiers};
use iced_program::core::mouse::{self, Button, ScrollDelta};
use iced_program::core::widget::Id as WidgetId;
use iced_program::core::widget::operation::{Operation, TextInput};
use iced_program::core::window::Id;
use iced_program::core::{Event, Point, Rectangle, Vector, clipboard};

use super::frame::{Frame, Spot};
use crate::app::IcedApp;
use crate::effects::Shown;
use crate::runtime::Interface;
use crate::scene::{Kind, Part};

/// An editor takes so many pixels of the wheel for one line, whatever the size of its text.
const PIXELS_A_LINE: f32 = 4.0;
/// Lines that wrap take more turns than one.
const MOST_TURNS: usize = 32;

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
    /// Where it has last been moved to, if it has been dragged.
    end: Cell<Option<Spot>>,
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
        let (pointer, point) = Self::reveal(app, window, part, frame, start)?;
        app.send(window.id, moved(point));
        Ok(pointer)
    }

    /// Puts it on a spot with no event, as a turn of the wheel has none at capture.
    pub(super) fn put(
        app: &IcedApp,
        window: &Shown,
        part: Part,
        at: Option<Spot>,
    ) -> Result<(), Refusal> {
        let frame = Frame::of(&window.scene, part);
        let spot = at.unwrap_or_else(|| frame.default_spot());
        let (_, point) = Self::reveal(app, window, part, frame, spot)?;
        app.with_interface(window.id, |it| {
            it.state.cursor = mouse::Cursor::Available(point)
        });
        Ok(())
    }

    /// Scrolls the spot into view, and says where it then is.
    fn reveal(
        app: &IcedApp,
        window: &Shown,
        part: Part,
        frame: Frame,
        start: Spot,
    ) -> Result<(Self, Point), Refusal> {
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
        let pointer = Self {
            window: window.id,
            frame,
            shift,
            start,
            end: Cell::new(None),
        };
        Ok((pointer, point + shift))
    }

    /// Where on screen it was aimed.
    pub(super) fn start_point(&self) -> Point {
        let point = self.frame.press_point(self.start);
        point.unwrap_or(self.frame.bounds.center()) + self.shift
    }

    pub(crate) fn press(&self, app: &mut IcedApp, button: Button, modifiers: Modifiers) {
        hold(app, self.window, modifiers);
        app.send(
            self.window,
            Event::Mouse(mouse::Event::ButtonPressed(button)),
        );
        self.select_if_hidden(app, self.start);
    }

    /// No click can put the caret beyond the edge of a field.
    fn select_if_hidden(&self, app: &IcedApp, end: Spot) {
        if let Some(columns) = self.frame.hidden_columns(self.start, end) {
            let bounds = self.frame.bounds;
            app.with_interface(self.window, |it| {
                it.operate(&mut Select { bounds, columns })
            });
        }
    }

    /// The event that moves it to a spot, which may be beyond the widget.
    pub(crate) fn move_to(&self, spot: Spot) -> Event {
        self.end.set(Some(spot));
        moved(self.frame.point_of(spot) + self.shift)
    }

    pub(crate) fn release(&self, app: &mut IcedApp, button: Button, modifiers: Modifiers) {
        if let Some(end) = self.end.get() {
            self.select_if_hidden(app, end);
        }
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

/// The events of a click, once the pointer is there.
pub(crate) fn click_events(button: Button) -> [Event; 2] {
    let pressed = mouse::Event::ButtonPressed(button);
    [pressed, mouse::Event::ButtonReleased(button)].map(Event::Mouse)
}

/// Moves the pointer on a copy of the widgets. What the move sends depends on where it was, and is
/// dropped.
pub(crate) fn point_at(copy: &mut Interface<'_>, point: Point) {
    copy.state.cursor = mouse::Cursor::Available(point);
    copy.send(&moved(point), &mut clipboard::Null, &mut Vec::new());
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

/// An editor is scrolled by its application, so this turns the wheel over it until the spot is in
/// view. Gives the window as it then is.
pub(super) fn reveal_line(
    app: &mut IcedApp,
    window: &Shown,
    part: Part,
    at: Option<Spot>,
) -> Shown {
    let is_editor = |window: &Shown| match part {
        Part::Widget(index) => {
            window.scene.widgets.get(index).map(|it| it.kind) == Some(Kind::Editor)
        }
        Part::Box(_) => false,
    };
    let mut window = window.clone();
    if !is_editor(&window) {
        return window;
    }
    for _ in 0..MOST_TURNS {
        let frame = Frame::of(&window.scene, part);
        let Some(lines) = frame.lines_to(at.unwrap_or(Spot::BEYOND)) else {
            break;
        };
        let scene = &window.scene;
        let centre = frame.bounds.center();
        let shift = app.with_interface(window.id, |it| {
            scene.reveal(scene.place(part).0, centre, it)
        });
        let y = -lines * PIXELS_A_LINE;
        let delta = ScrollDelta::Pixels { x: 0.0, y };
        app.with_runtime(|runtime| {
            runtime.send_unlogged(window.id, &moved(centre + shift.unwrap_or_default()));
            runtime.send_unlogged(
                window.id,
                &Event::Mouse(mouse::Event::WheelScrolled { delta }),
            );
        });
        // One that is as tall as its text has nothing to scroll.
        let has_heard = app.has_work();
        app.settle();
        match app.window(window.id) {
            Some(scrolled) if is_editor(scrolled) => window = scrolled.clone(),
            _ => break,
        }
        if !has_heard {
            break;
        }
    }
    window
}

struct Select {
    bounds: Rectangle,
    columns: (usize, usize),
}

impl Operation for Select {
    fn traverse(&mut self, operate: &mut dyn FnMut(&mut dyn Operation)) {
        operate(self);
    }

    fn text_input(&mut self, _id: Option<&WidgetId>, bounds: Rectangle, state: &mut dyn TextInput) {
        if bounds == self.bounds {
            state.select_range(self.columns.0, self.columns.1);
        }
    }
}
