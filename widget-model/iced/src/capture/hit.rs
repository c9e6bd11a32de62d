//! Which widget a person's pointer means.
//!
//! A click on a button's edge is best recorded as one on its text, but a click on a modal layer
//! must not be recorded as one on the text that shows through it. So each candidate is tried on a
//! copy of the widgets, and is taken only if a click on it does just what the real one would.

use iced_program::core::event::Status;
use iced_program::core::mouse::{self, Button, Cursor, Interaction};
use iced_program::core::{Event, Point, Rectangle, Renderer as _, Vector, clipboard};
use iced_program::graphics::Text;

use crate::app::IcedApp;
use crate::effects::Shown;
use crate::input::{Frame, Spot, moved};
use crate::message::Message;
use crate::program::Place;
use crate::scene::{BoxId, Boxes, Kind, Part, Scene, Scroll};

/// Each trial lays the window out, so after so many the exact position is taken.
const MOST_TRIALS: usize = 12;
/// A scroll bar is within so many pixels of its scrollable's edge.
const SCROLL_BAR: f32 = 24.0;
/// A layer is aimed at near its corner, as a dialog is most often in its middle.
const CORNER: Spot = Spot(0.01, 0.01);

pub(super) enum Hit {
    Spot(Part, Frame, Spot),
    ScrollBar,
}

/// What a click does, as far as can be told before the application handles it.
#[derive(Default, PartialEq)]
struct Outcome {
    messages: Vec<String>,
    is_captured: bool,
    shape: Interaction,
}

impl Outcome {
    fn is_nothing(&self) -> bool {
        self.messages.is_empty() && !self.is_captured
    }
}

struct Search<'a> {
    app: &'a IcedApp,
    window: &'a Shown,
    scene: &'a Scene,
    scrolls: Vec<Scroll>,
    point: Point,
    button: Button,
}

pub(super) fn hit(app: &IcedApp, window: &Shown, point: Point, button: Button) -> Hit {
    let scene = &*window.scene;
    let scrolls = app.with_interface(window.id, |interface| scene.scrolls(interface));
    let search = Search {
        app,
        window,
        scene,
        scrolls: scrolls.unwrap_or_default(),
        point,
        button,
    };
    search.in_menu().unwrap_or_else(|| search.in_window())
}

/// The widget that a person sees at a point, or else the window.
pub(super) fn topmost(app: &IcedApp, window: &Shown, point: Point) -> Part {
    let scene = &*window.scene;
    let scrolls = app.with_interface(window.id, |interface| scene.scrolls(interface));
    scene.topmost(point, &scrolls.unwrap_or_default())
}

impl Search<'_> {
    /// A copy has no open menu, and a menu does not say how far it is scrolled. But it draws each
    /// option that is in view.
    fn in_menu(&self) -> Option<Hit> {
        let widgets = &self.scene.widgets;
        let first = widgets.iter().find(|it| it.kind == Kind::Option)?;
        let menu = self.scene.boxes[self.scene.boxes[first.layout_box].parent].bounds;
        if !menu.contains(self.point) {
            return None;
        }
        let list = self.scene.boxes[first.layout_box].bounds;
        if list.height > menu.height && self.point.x > menu.x + menu.width - SCROLL_BAR / 2.0 {
            return Some(Hit::ScrollBar);
        }
        let drawn = self.drawn_options(menu)?;
        let distance = |y: f32| (y - self.point.y).abs();
        let nearest = (0..drawn.len())
            .min_by(|a, b| distance(drawn[*a].1).total_cmp(&distance(drawn[*b].1)))?;
        let start = widgets.windows(drawn.len()).position(|run| {
            let mut pairs = run.iter().zip(&drawn);
            pairs.all(|(it, (text, _))| it.kind == Kind::Option && it.value() == text)
        })?;
        Some(self.centre_of(Part::Widget(start + nearest)))
    }

    /// Each with the height of its middle.
    fn drawn_options(&self, menu: Rectangle) -> Option<Vec<(String, f32)>> {
        self.app.with_interface(self.window.id, |interface| {
            interface.with_overlay(|overlay, layout, renderer| {
                renderer.software().reset(menu);
                let cursor = Cursor::Unavailable;
                overlay.draw(Place { layout, cursor }, renderer);
                let groups = renderer.software().layers().iter().flat_map(|it| &it.text);
                let texts = groups.flat_map(|group| group.as_slice());
                let option = |text: &Text| match text {
                    Text::Cached {
                        content, bounds, ..
                    } if !bounds.width.is_finite() => Some((content.clone(), bounds.y)),
                    _ => None,
                };
                texts.filter_map(option).collect()
            })
        })?
    }

    fn in_window(&self) -> Hit {
        // The topmost first, and each before its parent.
        let ids = (1..self.scene.boxes.len()).rev();
        let under = |id: &BoxId| self.shows(*id, self.scene.boxes[*id].bounds, self.point);
        let boxes: Vec<BoxId> = ids.filter(under).collect();
        let own = boxes.iter().filter_map(|id| self.widget_of(*id));
        let own: Vec<Part> = own.filter(|it| !self.is_container(*it)).collect();
        // Before any trial, as laying out an editor makes its text a new one.
        let mut exact = own.first().map(|part| self.exactly(*part));

        let real = self.try_click(self.point);
        if real.is_nothing() {
            let nothing = || self.centre_of(Part::WINDOW);
            return exact.map_or_else(nothing, |it| self.uniformly(it));
        }
        let mut tried = Vec::new();
        for id in boxes.iter().copied() {
            if self.is_scroll_bar(id) {
                return Hit::ScrollBar;
            }
            for (part, spot) in self.candidates(id) {
                if tried.contains(&(part, spot)) || tried.len() >= MOST_TRIALS {
                    continue;
                }
                tried.push((part, spot));
                let Some(spot) = spot else {
                    let is_first = own.first() == Some(&part);
                    return exact
                        .take_if(|_| is_first)
                        .unwrap_or_else(|| self.exactly(part));
                };
                let frame = Frame::of(self.scene, part);
                if self.does_the_same(part, frame.point_of(spot), &real) {
                    return Hit::Spot(part, frame, spot);
                }
            }
        }
        let deepest = boxes.first().map_or(Part::WINDOW, |id| Part::Box(*id));
        exact.unwrap_or_else(|| self.exactly(deepest))
    }

    /// What a click within this box may be recorded as, the best first. With no spot, it is where
    /// the pointer is.
    fn candidates(&self, id: BoxId) -> Vec<(Part, Option<Spot>)> {
        let own = self.widget_of(id);
        if let Some(part) = own.filter(|it| !self.is_container(*it)) {
            let frame = Frame::of(self.scene, part);
            return vec![(part, frame.is_uniform().then(|| frame.default_spot()))];
        }
        if self.scene.boxes.is_leaf(id) || self.is_within_widget(id) {
            return Vec::new();
        }
        let within = self.scene.widgets_within(id);
        let mut labels =
            within.filter(|it| matches!(self.scene.widgets[*it].kind, Kind::Text | Kind::Image));
        let label = labels.next().map(|it| (Part::Widget(it), Spot(0.0, 0.0)));
        let whole = own.unwrap_or(Part::Box(id));
        let candidates = label.into_iter().chain([(whole, CORNER)]);
        candidates.map(|(part, spot)| (part, Some(spot))).collect()
    }

    fn widget_of(&self, id: BoxId) -> Option<Part> {
        let mut within = self.scene.widgets_within(id);
        let first = within.next()?;
        let widget = &self.scene.widgets[first];
        (widget.layout_box == id && widget.kind != Kind::Option).then_some(Part::Widget(first))
    }

    fn is_container(&self, part: Part) -> bool {
        let widget = self.scene.widget(part);
        widget.is_some_and(|it| it.kind.is_container())
    }

    fn is_within_widget(&self, id: BoxId) -> bool {
        let parent = self.widget_of(self.scene.boxes[id].parent);
        id != Boxes::WINDOW && parent.is_some_and(|it| !self.is_container(it))
    }

    fn is_scroll_bar(&self, id: BoxId) -> bool {
        let Some(scroll) = self.scrolls.iter().find(|it| it.layout_box == id) else {
            return false;
        };
        let bounds = self.scene.boxes[id].bounds + self.scene.shift_of(id, &self.scrolls);
        let from_right = bounds.x + bounds.width - self.point.x;
        let from_bottom = bounds.y + bounds.height - self.point.y;
        (scroll.range.y > 0.0 && from_right < SCROLL_BAR)
            || (scroll.range.x > 0.0 && from_bottom < SCROLL_BAR)
    }

    fn shows(&self, id: BoxId, bounds: Rectangle, point: Point) -> bool {
        self.scene.shows(id, bounds, point, &self.scrolls)
    }

    fn shift_of(&self, part: Part) -> Vector {
        self.scene.shift_of(self.scene.place(part).0, &self.scrolls)
    }

    fn centre_of(&self, part: Part) -> Hit {
        let frame = Frame::of(self.scene, part);
        let spot = frame.default_spot();
        Hit::Spot(part, frame, spot)
    }

    fn exactly(&self, part: Part) -> Hit {
        let frame = Frame::of(self.scene, part);
        let spot = frame.spot_at(self.point - self.shift_of(part));
        Hit::Spot(part, frame, spot)
    }

    fn uniformly(&self, hit: Hit) -> Hit {
        match hit {
            Hit::Spot(part, frame, _) if frame.is_uniform() => self.centre_of(part),
            other => other,
        }
    }

    /// `point` is one of the part's, which is scrolled into view as a replay would.
    fn does_the_same(&self, part: Part, point: Point, real: &Outcome) -> bool {
        let (id, bounds) = self.scene.place(part);
        // A dialog takes every click within it. One that does no more is not worth a scroll.
        let is_in_view = self.shows(id, bounds, point + self.shift_of(part));
        if real.messages.is_empty() && !is_in_view {
            return false;
        }
        let outcome = self.trial(|copy| point + self.scene.reveal(id, point, copy));
        outcome == *real
    }

    fn try_click(&self, point: Point) -> Outcome {
        self.trial(|_| point)
    }

    fn trial(&self, aim: impl FnOnce(&mut crate::runtime::Interface<'_>) -> Point) -> Outcome {
        let outcome = self.app.with_runtime(|runtime| {
            runtime.with_copy(self.window.id, |copy| {
                self.scene.copy_scrolls(&self.scrolls, copy);
                let point = aim(copy);
                copy.state.cursor = Cursor::Available(point);
                let shape = copy.interaction_at(point);

                let mut messages = Vec::new();
                let mut is_captured = false;
                let pressed = Event::Mouse(mouse::Event::ButtonPressed(self.button));
                let released = Event::Mouse(mouse::Event::ButtonReleased(self.button));
                for event in [moved(point), pressed, released] {
                    let response = copy.send(&event, &mut clipboard::Null, &mut messages);
                    is_captured |= response.status == Status::Captured;
                }
                Outcome {
                    messages: messages.iter().map(Message::exact_text).collect(),
                    is_captured,
                    shape,
                }
            })
        });
        outcome.flatten().unwrap_or_default()
    }
}
