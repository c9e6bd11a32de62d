//! Making steps of the real pointer's events.
//!
//! Moving and scrolling are recorded only if the application has had a message of them. A replay
//! scrolls to each target by itself.

use std::time::{Duration, Instant};

use dacapo_format::iced::{HOVER, WHEEL};
use dacapo_target::{Input, Target};
use iced_program::core::mouse::{self, Button, ScrollDelta};
use iced_program::core::window::Id;
use iced_program::core::{Event, Point};

use super::Session;
use super::gesture::{DURING_DRAG, Gesture, Press};
use super::hit::{Hit, hit, topmost};
use super::trial::answer_at;
use crate::app::Node;
use crate::effects::Shown;
use crate::input::{Frame, Pointer, Spot, moved, number_of, spell_modifiers};
use crate::runtime::Runtime;
use crate::scene::{Kind, Part, Scroll};

/// What the record knows of where the pointer is.
#[derive(Clone, Copy, Default)]
pub(super) enum Trail {
    /// The last step has put it there.
    #[default]
    Recorded,
    /// The same, and a listener has heard of the position.
    Followed,
    /// It has moved from this point with no message, and so with no step.
    Lost(Point),
}

fn pixels(point: Point) -> Spot {
    Spot(point.x.into(), point.y.into())
}

fn hover_input(spot: Spot) -> Input {
    Input::new(HOVER).with(spot.0).with(spot.1)
}

/// A window manager takes the pointer for a moment at each click, and that is no leaving.
const SHORTEST_ABSENCE: Duration = Duration::from_millis(100);
/// Where the widgets are told that the pointer is, when it has left their window.
const OUTSIDE: Point = Point::new(-1.0, -1.0);

impl Session {
    pub(super) fn mouse(&mut self, window: Id, event: mouse::Event) {
        match event {
            mouse::Event::CursorMoved { position } => self.pointer_moved(window, position),
            mouse::Event::ButtonPressed(button) => self.pressed(window, button),
            mouse::Event::ButtonReleased(button) => self.released(button),
            mouse::Event::WheelScrolled { delta } => self.wheel_turned(window, delta),
            mouse::Event::CursorEntered => {}
            mouse::Event::CursorLeft => {
                self.hovered = None;
                self.departure = Some((window, Instant::now()));
            }
        }
    }

    /// Ends the hovered look of whatever the pointer was on, once it has left the window.
    pub(super) fn follow_departure(&mut self) {
        if self.is_paused() || self.held_scroll_bar.is_some() {
            return;
        }
        let departure = &mut self.departure;
        if let Some((window, _)) = departure.take_if(|it| it.1.elapsed() > SHORTEST_ABSENCE) {
            self.hover(window, OUTSIDE);
        }
    }

    fn gesture(&self) -> Option<&Gesture> {
        self.open.as_ref().map(|open| &open.gesture)
    }

    fn pointer_moved(&mut self, window: Id, point: Point) {
        self.pointer = point;
        self.hovered = Some(window);
        self.departure.take_if(|(left, _)| *left == window);
        if self.held_scroll_bar.is_some() {
            self.scroll_by(window, &moved(point));
            return;
        }
        match self.open.as_mut().map(|open| &mut open.gesture) {
            Some(Gesture::Press(press)) => press.drag(self.live.target_mut(), point),
            Some(Gesture::Typing {
                is_secret: true, ..
            }) => {}
            _ => {
                self.end_step();
                self.hover(window, point);
            }
        }
    }

    fn hover(&mut self, id: Id, point: Point) {
        let Some(window) = self.app().window(id).cloned() else {
            return;
        };
        let point = self.snapped(&window, point);
        let from = self
            .app()
            .with_interface(id, |it| it.state.cursor.position());
        let by_widget = self.app().with_runtime(|it| it.send(id, &moved(point)));
        if !self.app().has_work() {
            if !matches!(self.trail, Trail::Lost(_)) {
                self.trail = Trail::Lost(from.flatten().unwrap_or(OUTSIDE));
            }
            return;
        }
        let (node, input) = if by_widget == Some(true) {
            self.trail = Trail::Recorded;
            self.hover_step(&window, point)
        } else {
            // A listener is given the position itself, which no widget can stand for.
            self.trail = Trail::Followed;
            (Node::Window(id), hover_input(pixels(point)))
        };
        self.record(node, &input);
    }

    /// A record holds a canvas's whole pixels, so the application must see no finer ones.
    fn snapped(&self, window: &Shown, point: Point) -> Point {
        let scene = &window.scene;
        if scene.widgets.iter().all(|it| it.kind != Kind::Canvas) {
            return point;
        }
        let part = topmost(self.app(), window, point);
        if scene.widget(part).is_none_or(|it| it.kind != Kind::Canvas) {
            return point;
        }
        let shift = scene.shift_of(scene.place(part).0, &self.scrolls(window));
        let frame = Frame::of(scene, part);
        frame.point_of(frame.spot_at(point - shift)) + shift
    }

    fn hover_step(&self, window: &Shown, point: Point) -> (Node, Input) {
        match hit(self.app(), window, point, Button::Other(0)) {
            Hit::Spot(part, _, spot) => (window.node(part), hover_input(spot)),
            Hit::ScrollBar => (Node::Window(window.id), hover_input(pixels(point))),
        }
    }

    /// Makes a step of the pointer's last move after all, if the key that follows depends on it: a
    /// slider takes the arrow keys while it is hovered, and a combo box's Enter the hovered option.
    pub(super) fn hover_for_key(&mut self, id: Id, key: &Event) {
        let Trail::Lost(recorded) = self.trail else {
            return;
        };
        self.get_ready();
        let Some(window) = self.app().window(id).cloned() else {
            return;
        };
        let under = window
            .scene
            .widget(topmost(self.app(), &window, self.pointer));
        let is_option = under.is_some_and(|it| it.kind == Kind::Option);
        let answer = |point| answer_at(self.app(), &window, point, key);
        if is_option || answer(self.pointer) != answer(recorded) {
            self.trail = Trail::Recorded;
            let (node, input) = self.hover_step(&window, self.pointer);
            self.deliver_now(node, input);
        }
    }

    /// Records a step whose event the widgets have had, and has the application handle it.
    fn record(&mut self, node: Node, input: &Input) {
        let start = self.begin(node);
        self.live.journal_begun(start.begun, input);
        self.live.end_step();
    }

    fn pressed(&mut self, id: Id, button: Button) {
        let is_busy =
            self.held_scroll_bar.is_some() || matches!(self.gesture(), Some(Gesture::Press(_)));
        if is_busy {
            return self.warn(DURING_DRAG);
        }
        if number_of(button).is_none() {
            return self.warn("only the mouse's first five buttons are recorded");
        }
        self.get_ready();
        let Some(window) = self.app().window(id).cloned() else {
            return;
        };
        let Hit::Spot(part, frame, spot) = hit(self.app(), &window, self.pointer, button) else {
            self.held_scroll_bar = (button == Button::Left).then_some(id);
            self.scroll_by(id, &moved(self.pointer));
            self.scroll_by(id, &Event::Mouse(mouse::Event::ButtonPressed(button)));
            return;
        };
        let spot = match std::mem::take(&mut self.trail) {
            Trail::Followed if part == Part::WINDOW => {
                self.trail = Trail::Followed;
                pixels(self.pointer)
            }
            _ => spot,
        };
        self.warn_if_positional(&window, part);
        self.warn_of_lost_keys();
        if window
            .scene
            .widget(part)
            .is_some_and(|it| it.kind.takes_text())
        {
            self.focus.field_clicked(&window.scene.address(part).label);
        }
        let start = self.begin(window.node(part));
        let app = self.live.target_mut();
        let Ok(pointer) = Pointer::aim(app, &window, part, frame, spot) else {
            return;
        };
        let press = Press::new(pointer, button, self.modifiers, self.pointer, spot);
        let open = self.open.insert(start.of(Gesture::Press(press)));
        if let Gesture::Press(press) = &open.gesture {
            press.pointer.press(app, button, press.modifiers);
            // So that it looks pressed.
            app.drive(Runtime::settle);
        }
    }

    pub(super) fn warn_if_positional(&mut self, window: &Shown, part: Part) {
        if part == Part::WINDOW || !window.scene.address(part).is_positional {
            return;
        }
        let path = self.app().path(window.node(part));
        self.warn(&format!(
            "{path} is known only by its position, so a change of layout will break this step. To \
             name it, wrap it in `container(…).id(\"Name\")`"
        ));
    }

    pub(super) fn release_scroll_bar(&mut self) {
        if let Some(window) = self.held_scroll_bar.take() {
            let released = mouse::Event::ButtonReleased(Button::Left);
            self.scroll_by(window, &Event::Mouse(released));
        }
    }

    fn released(&mut self, button: Button) {
        if self.held_scroll_bar.is_some() && button == Button::Left {
            self.release_scroll_bar();
        } else if matches!(self.gesture(), Some(Gesture::Press(press)) if press.button == button) {
            self.event_came = Instant::now();
            self.end_step();
        }
    }

    fn wheel_turned(&mut self, id: Id, delta: ScrollDelta) {
        match self.gesture() {
            Some(Gesture::Press(_)) => return self.warn(DURING_DRAG),
            Some(Gesture::Scrolling { .. }) if self.modifiers.is_empty() => {}
            _ => self.get_ready(),
        }
        let Some(window) = self.app().window(id).cloned() else {
            return;
        };
        let part = topmost(self.app(), &window, self.pointer);
        let modifiers = self.modifiers;
        // They are told to the widgets alone, as the turn may come to no step.
        self.app().with_runtime(|it| it.hold_unheard(id, modifiers));
        let has_scrolled = self.scroll_by(id, &Event::Mouse(mouse::Event::WheelScrolled { delta }));
        self.app()
            .with_runtime(|it| it.hold_unheard(id, Default::default()));
        if has_scrolled || !self.app().has_work() {
            return;
        }
        if self.open.is_some() {
            // The scrollable has reached its end, and a listener has heard the wheel.
            self.live.target_mut().drive(Runtime::settle);
            return;
        }
        let (ScrollDelta::Lines { x, y } | ScrollDelta::Pixels { x, y }) = delta;
        let is_pixels = matches!(delta, ScrollDelta::Pixels { .. });
        let scrolls = self.scrolls(&window);
        let shift = window.scene.shift_of(window.scene.place(part).0, &scrolls);
        let spot = Frame::of(&window.scene, part).spot_at(self.pointer - shift);
        let input = Input::new(WHEEL).with(f64::from(x)).with(f64::from(y));
        let input = input.with(i64::from(is_pixels));
        let input = input.with(&*spell_modifiers(modifiers));
        self.record(window.node(part), &input.with(spot.0).with(spot.1));
    }

    pub(super) fn scrolls(&self, window: &Shown) -> Vec<Scroll> {
        let scrolls = self
            .app()
            .with_interface(window.id, |it| window.scene.scrolls(it));
        scrolls.unwrap_or_default()
    }

    /// Gives the widgets an event that may scroll, and says whether it has. If the application
    /// hears of that, it is a step, or more of one.
    fn scroll_by(&mut self, id: Id, event: &Event) -> bool {
        let Some(window) = self.app().window(id).cloned() else {
            return false;
        };
        let before = self.scrolls(&window);
        self.app().with_runtime(|it| it.send_unlogged(id, event));
        let after = self.scrolls(&window).into_iter().zip(before);
        let Some((scroll, _)) = after.into_iter().find(|(after, before)| after != before) else {
            return false;
        };
        self.event_came = Instant::now();
        let is_noticed = self.app().with_runtime(|it| it.notices(id)) == Some(true);
        let within = window.scene.widgets_within(scroll.layout_box);
        let node = window.node(Part::Widget(within.start));
        let gesture = Gesture::Scrolling {
            fraction: scroll.fraction(),
        };
        match &mut self.open {
            Some(open) if open.start.node == node => open.gesture = gesture,
            Some(_) => self.end_step(),
            None if self.live.target().has_work() => self.open = Some(self.begin(node).of(gesture)),
            None => {}
        }
        self.live.target_mut().drive(Runtime::settle);
        // A replay jumps to the end of a step, past a sensor, and in the list as it first was.
        let is_as_long =
            |it: &Scroll| it.layout_box == scroll.layout_box && it.range == scroll.range;
        if is_noticed || !self.scrolls(&window).iter().any(is_as_long) {
            self.end_step();
        }
        true
    }
}
