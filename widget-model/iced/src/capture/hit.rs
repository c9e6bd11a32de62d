//! Which widget a person's pointer means.
//!
//! A click on a button's edge is best recorded as one on its text, but a click on a modal layer
//! must not be recorded as one on the text that shows through it. So each candidate is tried on a
//! copy of the widgets, and is taken only if a click on it does just what the real one would.

use iced_program::core::mouse::{self, Button, Cursor, Interaction};
use iced_program::core::{Event, Point, Rectangle, Renderer as _, Vector, clipboard};
use iced_program::graphics::Text;

use super::trial::{Outcome, has_overlay};
use crate::app::IcedApp;
use crate::effects::Shown;
use crate::input::{Frame, Spot, point_at};
use crate::program::Place;
use crate::runtime::Interface;
use crate::scene::{BoxId, Boxes, Kind, Part, Scene, Scroll};

/// Each trial lays the window out, so after so many the exact position is taken.
const MOST_TRIALS: usize = 12;
/// A scroll bar is within so many pixels of its scrollable's edge.
const SCROLL_BAR: f32 = 24.0;
/// A splitter takes the pointer within so many pixels of an edge.
const SPLITTER: f32 = 16.0;
/// A layer is aimed at near its corner, as a dialog is most often in its middle.
const CORNER: Spot = Spot(0.01, 0.01);
const MIDDLE: Spot = Spot(0.5, 0.5);

pub(super) enum Hit {
    Spot(Part, Frame, Spot),
    ScrollBar,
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
    let on_overlay = search.in_menu().or_else(|| search.in_own_overlay());
    on_overlay.unwrap_or_else(|| search.uncovered(search.in_window()))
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

    /// A copy lacks an overlay that only its widget knows to be open, such as a context menu. So
    /// the pointer's shape must do to tell an item from the room around it.
    fn in_own_overlay(&self) -> Option<Hit> {
        let shape = self.shape_on_overlay(self.point)?;
        let mut boxes = self.boxes_under_pointer();
        boxes.retain(|id| *id >= self.scene.overlay_start);
        let deepest = self.exactly(Part::Box(*boxes.first()?));
        let mut candidates = boxes.into_iter().flat_map(|id| self.candidates(id));
        let found = candidates.find_map(|(part, spot)| {
            let Some(spot) = spot else {
                return Some(self.exactly(part));
            };
            let frame = Frame::of(self.scene, part);
            let aimed = self.shape_on_overlay(frame.point_of(spot) + self.shift_of(part));
            (aimed == Some(shape)).then_some(Hit::Spot(part, frame, spot))
        });
        let has_copy = self.on_copy(has_overlay);
        (!has_copy).then(|| found.unwrap_or(deepest))
    }

    /// `None` if no overlay takes the pointer there.
    fn shape_on_overlay(&self, point: Point) -> Option<Interaction> {
        let cursor = Cursor::Available(point);
        let shape = self
            .app
            .with_interface(self.window.id, |it| it.interaction_of_overlay(cursor));
        shape.filter(|it| *it != Interaction::None)
    }

    /// A click beside an open menu must not be aimed at a place beneath it.
    fn uncovered(&self, hit: Hit) -> Hit {
        let Hit::Spot(part, frame, spot) = &hit else {
            return hit;
        };
        let aimed = frame.point_of(*spot) + self.shift_of(*part);
        if self.shape_on_overlay(aimed).is_none() || self.shape_on_overlay(self.point).is_some() {
            return hit;
        }
        if self.try_click(self.point).is_nothing() {
            return self.centre_of(Part::WINDOW);
        }
        self.exactly(*part)
    }

    /// The topmost first, and each before its parent.
    fn boxes_under_pointer(&self) -> Vec<BoxId> {
        let ids = (1..self.scene.boxes.len()).rev();
        let under = |id: &BoxId| self.shows(*id, self.scene.boxes[*id].bounds, self.point);
        // An overlay has boxes as large as the window, even if it is only a tooltip.
        let is_on_overlay = self.shape_on_overlay(self.point).is_some();
        let counts = |id: &BoxId| {
            let mut within = self.scene.widgets[self.scene.widgets_within(*id)].iter();
            *id < self.scene.overlay_start
                || is_on_overlay
                || within.any(|it| it.kind != Kind::Option)
        };
        ids.filter(under).filter(counts).collect()
    }

    fn in_window(&self) -> Hit {
        let boxes = self.boxes_under_pointer();
        let own = boxes.iter().filter_map(|id| self.widget_of(*id));
        let own: Vec<Part> = own.filter(|it| !self.is_container(*it)).collect();
        // Before any trial, as laying out an editor makes its text a new one.
        let mut exact = own.first().map(|part| self.exactly(*part));

        let real = self.try_click(self.point);
        if real.is_nothing() {
            let nothing = || self.centre_of(Part::WINDOW);
            return exact.map_or_else(nothing, |it| self.uniformly(it));
        }
        if boxes.iter().any(|id| self.is_near_scroll_bar(*id)) && self.would_scroll() {
            return Hit::ScrollBar;
        }
        if let Some(hit) = self.on_splitter(&boxes, &real) {
            return hit;
        }
        let mut tried = Vec::new();
        for id in boxes.iter().copied() {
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

    /// A splitter is a few pixels wide at any size, so only the very edge of a box is sure to hit it.
    fn on_splitter(&self, boxes: &[BoxId], real: &Outcome) -> Option<Hit> {
        let to_edge = match real.shape {
            Interaction::ResizingHorizontally => |Spot(x, y)| Spot(x.round(), y),
            Interaction::ResizingVertically => |Spot(x, y)| Spot(x, y.round()),
            _ => return None,
        };
        boxes.iter().take(MOST_TRIALS).find_map(|id| {
            let part = Part::Box(*id);
            let frame = Frame::of(self.scene, part);
            let spot = to_edge(frame.spot_at(self.point - self.shift_of(part)));
            let is_same = self.does_the_same(part, frame.press_point(spot)?, real);
            let is_near = frame
                .point_of(spot)
                .distance(self.point - self.shift_of(part))
                < SPLITTER;
            (is_near && is_same).then_some(Hit::Spot(part, frame, spot))
        })
    }

    /// What a click within this box may be recorded as, the best first. With no spot, it is where
    /// the pointer is.
    fn candidates(&self, id: BoxId) -> Vec<(Part, Option<Spot>)> {
        let own = self.widget_of(id);
        if let Some(part) = own.filter(|it| !self.is_container(*it)) {
            let frame = Frame::of(self.scene, part);
            if frame.is_rich_text() {
                return vec![(part, Some(frame.spot_at(self.point - self.shift_of(part))))];
            }
            return vec![(part, frame.is_uniform().then(|| frame.default_spot()))];
        }
        if self.scene.boxes.is_leaf(id) || self.is_within_widget(id) {
            return Vec::new();
        }
        let within = self.scene.widgets_within(id);
        let mut labels =
            within.filter(|it| matches!(self.scene.widgets[*it].kind, Kind::Text | Kind::Image));
        let label = labels.next().map(Part::Widget);
        let label = label.map(|it| (it, Frame::of(self.scene, it).default_spot()));
        let whole = own.unwrap_or(Part::Box(id));
        let named = self.group_for(id).into_iter();
        let named = named.flat_map(|group| [(group, MIDDLE), (group, CORNER)]);
        let candidates = label.into_iter().chain(named).chain([(whole, CORNER)]);
        candidates.map(|(part, spot)| (part, Some(spot))).collect()
    }

    /// The container that is there to give this box an id, if there is one.
    fn group_for(&self, id: BoxId) -> Option<Part> {
        let group = self
            .scene
            .boxes
            .lineage(id)
            .find_map(|it| self.widget_of(it))?;
        let widget = self.scene.widget(group)?;
        let holds_no_more = widget.bounds == self.scene.boxes[id].bounds
            || self.scene.widgets_within(widget.layout_box).len() == 1;
        (widget.kind == Kind::Group && holds_no_more).then_some(group)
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

    /// Whether a drag from here would work a scroll bar, which may lie above any widget.
    fn would_scroll(&self) -> bool {
        self.on_copy(|copy| {
            let before = self.scene.scrolls(copy);
            point_at(copy, self.point);
            let pressed = Event::Mouse(mouse::Event::ButtonPressed(self.button));
            copy.send(&pressed, &mut clipboard::Null, &mut Vec::new());
            [SCROLL_BAR, -SCROLL_BAR].into_iter().any(|by| {
                point_at(copy, self.point + Vector::new(by, by));
                self.scene.scrolls(copy) != before
            })
        })
    }

    fn is_near_scroll_bar(&self, id: BoxId) -> bool {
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
            // The nearest character may be one of a link.
            Hit::Spot(part, frame, spot)
                if frame.is_rich_text()
                    && !self
                        .try_click(frame.point_of(spot) + self.shift_of(part))
                        .is_nothing() =>
            {
                self.centre_of(Part::WINDOW)
            }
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

    fn trial(&self, aim: impl FnOnce(&mut Interface<'_>) -> Point) -> Outcome {
        self.on_copy(|copy| {
            let point = aim(copy);
            Outcome::of_click(copy, point, self.button)
        })
    }

    fn on_copy<R: Default>(&self, work: impl FnOnce(&mut Interface<'_>) -> R) -> R {
        let result = self.app.with_runtime(|runtime| {
            runtime.with_copy(self.window.id, |copy| {
                self.scene.copy_scrolls(&self.scrolls, copy);
                work(copy)
            })
        });
        result.flatten().unwrap_or_default()
    }
}
