//! Plans a gesture, and makes it on a layout that has no display.

use std::time::Duration;

use dacapo_model::widgets::PointerButton;
use dacapo_model::{Application, Input, NodeId, Refusal, Tree};
use iced::mouse::{self, Cursor};
use iced::{Event, Point, Size};

use super::aim::{AimPoint, AimTarget, Aimed};
use super::gesture::Gesture;
use super::splitter::SplitterMove;
use super::step::Step;
use super::stroke::Stroke;
use crate::hit_target::HitTarget;
use crate::message::Message;
use crate::primitives::locate::Locate;
use crate::recipient::{InputCollector, Recipient};
use crate::screen::{OffscreenWindow, Screen};
use crate::widget_view::GesturePlan;

/// How often one gesture turns the wheel before its target counts as out of reach.
const MOST_SCROLLS: usize = 8;

impl Screen {
    /// The gesture for an input. `None` if no pointer or key gives it, or if it would change
    /// nothing.
    pub fn gesture(
        &mut self,
        app: &dyn Application,
        target: NodeId,
        input: &Input,
    ) -> Result<Option<Gesture>, Refusal> {
        let tree = app.tree();
        self.sync(&InputCollector::new(app));
        let Some(surface) = tree.surface_of(target) else {
            return Ok(None);
        };
        // The view drops such an input, so no gesture could give it.
        if app.ignores(target, input) {
            return Ok(None);
        }
        // A new layout breaks no record, even one in which a splitter has lost its handle.
        if let Some(splitter) = SplitterMove::of(tree, target, input)
            && !self.is_laid_out(app, surface, splitter.target)
        {
            return Ok(None);
        }
        let plan = GesturePlan {
            views: self.view.views,
            state: &self.view.state,
            tree,
            id: target,
            input,
            steps: Vec::new(),
        };
        let Some(steps) = plan.into_steps()? else {
            return Ok(None);
        };
        if let Some(obstacle) = tree.obstacle(target) {
            return Err(Refusal::new(
                "a target that the pointer can reach",
                format!("the modal {} in the way", tree.node_path(obstacle)),
            ));
        }
        Ok(Some(Gesture {
            views: self.view.views,
            surface,
            target,
            input: input.clone(),
            steps: steps.into(),
            strokes: Vec::new(),
            aimed_size: Size::UNIT,
            scrolls: 0,
        }))
    }

    /// Makes a gesture on the layout, and checks that the view gives its input. Nothing is
    /// delivered.
    pub fn rehearse(
        &mut self,
        app: &dyn Application,
        gesture: &mut Gesture,
    ) -> Result<(), Refusal> {
        let mut collector = InputCollector::new(app);
        let size = self.size(&collector, gesture.surface);
        // Time stands still within a gesture and leaps between two, so that no speed of replay
        // merges clicks.
        self.gestures += 1;
        let now = Duration::from_secs(self.gestures.into());

        while !gesture.steps.is_empty() {
            let messages = self.lay_out(&collector, gesture.surface, size, |window| {
                gesture.advance(window, app.tree())
            })?;
            for message in messages {
                self.view.update(&mut collector, message, now);
            }
        }
        self.view.update(&mut collector, Message::GestureEnded, now);

        // The view holds the start of a drag back until the drop, which is the next gesture.
        if gesture.is_drag(app)
            && let Some(drag) = &self.view.state.drag
        {
            collector.inputs.push(drag.clone());
        }
        let Err(mut refusal) = gesture.judge(app, &collector.inputs) else {
            return Ok(());
        };
        if let Some(cover) = self.cover_at_pointer(&collector, gesture, size) {
            refusal.found += &format!("; it is covered by {}", app.tree().node_path(cover));
        }
        Err(refusal)
    }

    fn is_laid_out(&mut self, app: &dyn Application, surface: NodeId, target: HitTarget) -> bool {
        let recipient = InputCollector::new(app);
        let size = self.size(&recipient, surface);
        self.lay_out(&recipient, surface, size, |window| {
            window.locate(Locate::target(target)).is_some()
        })
    }

    /// The node under the pointer, unless that is the gesture's target or holds it.
    fn cover_at_pointer(
        &mut self,
        recipient: &dyn Recipient,
        gesture: &Gesture,
        size: Size,
    ) -> Option<NodeId> {
        let pointer = self.devices.pointer;
        let topmost = self.lay_out(recipient, gesture.surface, size, |window| {
            window.locate(Locate::at(pointer))
        })?;
        let node = topmost.target.node;
        let mut lineage = recipient.app().tree().lineage(gesture.target);
        if lineage.any(|id| id == node) {
            return None;
        }
        Some(node)
    }
}

impl Gesture {
    /// Takes steps until one of them has given messages, so that the view must be built anew.
    fn advance(
        &mut self,
        window: &mut OffscreenWindow<'_>,
        tree: &Tree,
    ) -> Result<Vec<Message>, Refusal> {
        let mut messages = Vec::new();
        while messages.is_empty()
            && let Some(step) = self.steps.pop_front()
        {
            match step {
                Step::Stroke(stroke) => messages = self.make(stroke, window),
                Step::EndScrolling => {
                    let event = Event::Mouse(mouse::Event::CursorLeft);
                    messages = window.send(event, Cursor::Available(window.devices.pointer));
                }
                Step::PointAt(target, point) => {
                    self.aim(target, point, window, tree).map_err(|found| {
                        let path = tree.node_path(target.node);
                        Refusal::new(format!("{path} where the pointer can reach it"), found)
                    })?;
                }
            }
        }
        Ok(messages)
    }

    fn make(&mut self, stroke: Stroke, window: &mut OffscreenWindow<'_>) -> Vec<Message> {
        // A keyboard reports only a change.
        if stroke == Stroke::Hold(window.devices.modifiers) {
            return Vec::new();
        }
        let event = window.devices.make(&stroke);
        self.strokes.push(stroke);
        window.send(event, Cursor::Available(window.devices.pointer))
    }

    /// Puts first the strokes that lead to a place. The error says what was found instead.
    fn aim(
        &mut self,
        target: HitTarget,
        point: Box<dyn AimPoint>,
        window: &mut OffscreenWindow<'_>,
        tree: &Tree,
    ) -> Result<(), String> {
        let located = window
            .locate(Locate::target(target))
            .ok_or("that it takes no room in its window")?;
        self.aimed_size = located.bounds.size();
        let aim_target = AimTarget {
            node: &tree[target.node],
            located,
            window: window.size,
        };
        let mut aimed = aim_target.aim(&*point)?;
        let pixel = aimed.first_pixel();
        // A pixel beside the target is for a drag, which needs no view of it.
        if located.is_in_scroll_area
            && located.bounds.contains(pixel)
            && let Some(found) = window.locate(Locate::point_of(target, pixel))
            && let Some(area) = found.hidden_by
        {
            aimed = Aimed::scroll_into_view(area, pixel);
        }
        let scrolling = match aimed {
            Aimed::At(pixel) => {
                self.steps.push_front(move_to(pixel));
                return Ok(());
            }
            Aimed::Scroll { over, notches } => vec![
                move_to(over),
                Step::Stroke(Stroke::Wheel(notches)),
                Step::EndScrolling,
            ],
            Aimed::DragThumb { from, to } => vec![
                move_to(from),
                Step::Stroke(Stroke::Press(PointerButton::Left)),
                move_to(to),
                Step::Stroke(Stroke::Release(PointerButton::Left)),
            ],
        };
        if self.scrolls == MOST_SCROLLS {
            return Err("that scrolling does not bring it into view".to_owned());
        }
        self.scrolls += 1;
        // From the last to the first: scroll, and aim again.
        self.steps.push_front(Step::PointAt(target, point));
        for step in scrolling.into_iter().rev() {
            self.steps.push_front(step);
        }
        Ok(())
    }
}

fn move_to(pixel: Point) -> Step {
    Step::Stroke(Stroke::MoveTo(pixel.x, pixel.y))
}
