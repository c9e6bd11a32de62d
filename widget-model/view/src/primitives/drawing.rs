//! A canvas that shows figures through a camera, and reports what the pointer does on it.

use dacapo_model::widgets::viewer::{PointerEvent, ViewerPosition};
use dacapo_model::widgets::{Camera, Figure, PointerButton};
use dacapo_model::{NodeId, Point as WorldPoint};
use iced::mouse::{self, Cursor, ScrollDelta};
use iced::widget::canvas::{self, Action, Geometry};
use iced::{Event, Rectangle, Renderer, Size, Theme};

use super::figure_painter::FigurePainter;
use crate::message::Message;
use crate::style;

/// How far a touchpad scrolls for one notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 60.0;

pub(crate) struct Drawing<'a> {
    pub(crate) node: NodeId,
    /// The camera for a canvas of some size, which only the layout tells.
    pub(crate) camera: Box<dyn Fn(Size) -> Camera + 'a>,
    pub(crate) grid_spacing: Option<f64>,
    pub(crate) figures: &'a [Figure],
    pub(crate) overlay: &'a [Figure],
    /// Points to mark with a cross.
    pub(crate) marks: Vec<WorldPoint>,
    /// The button that went down here, and has not come up.
    pub(crate) held: Option<PointerButton>,
    /// Whether to report motion with no button held.
    pub(crate) wants_hover: bool,
    pub(crate) has_context_menu: bool,
    /// A drag is under way, and may end here.
    pub(crate) awaits_drop: bool,
}

impl Drawing<'_> {
    fn button(&self, button: mouse::Button) -> Option<PointerButton> {
        match button {
            mouse::Button::Left => Some(PointerButton::Left),
            mouse::Button::Middle => Some(PointerButton::Middle),
            mouse::Button::Right if !self.has_context_menu => Some(PointerButton::Right),
            _ => None,
        }
    }

    /// While a button is held, motion and its release count wherever the pointer is, and other
    /// buttons do not count.
    fn pointer_event(&self, event: mouse::Event, is_over: bool) -> Option<PointerEvent> {
        match event {
            mouse::Event::ButtonReleased(mouse::Button::Left) if is_over && self.awaits_drop => {
                Some(PointerEvent::Drop)
            }
            mouse::Event::ButtonPressed(pressed) if is_over && self.held.is_none() => {
                self.button(pressed).map(PointerEvent::Press)
            }
            mouse::Event::ButtonReleased(released) if self.button(released) == self.held => {
                self.held.map(PointerEvent::Release)
            }
            mouse::Event::CursorMoved { .. }
                if self.held.is_some() || (is_over && self.wants_hover) =>
            {
                Some(PointerEvent::Motion(self.held))
            }
            mouse::Event::WheelScrolled { delta } if is_over => {
                let notches = match delta {
                    ScrollDelta::Lines { y, .. } => y,
                    ScrollDelta::Pixels { y, .. } => y / PIXELS_PER_NOTCH,
                };
                (notches != 0.0).then_some(PointerEvent::Wheel(notches.into()))
            }
            _ => None,
        }
    }
}

impl canvas::Program<Message> for Drawing<'_> {
    type State = ();

    fn update(
        &self,
        (): &mut (),
        event: &Event,
        bounds: Rectangle,
        cursor: Cursor,
    ) -> Option<Action<Message>> {
        let Event::Mouse(event) = event else {
            return None;
        };
        let point = cursor.land().position_from(bounds.position())?;
        let event = self.pointer_event(*event, cursor.is_over(bounds))?;
        let position = ViewerPosition {
            x: point.x.into(),
            y: point.y.into(),
            width: bounds.width.into(),
            height: bounds.height.into(),
        };
        let action = Action::publish(Message::Pointer(self.node, event, position));
        // Else a container would also open its contextual menu, or scroll.
        if matches!(event, PointerEvent::Press(_) | PointerEvent::Wheel(_)) {
            Some(action.and_capture())
        } else {
            Some(action)
        }
    }

    fn draw(
        &self,
        (): &(),
        renderer: &Renderer,
        theme: &Theme,
        bounds: Rectangle,
        _: Cursor,
    ) -> Vec<Geometry> {
        let size = bounds.size();
        let camera = (self.camera)(size);
        let mut painter = FigurePainter::new(renderer, size, camera, style::colours(theme));
        if let Some(spacing) = self.grid_spacing {
            painter.grid(spacing);
        }
        for figure in self.figures.iter().chain(self.overlay) {
            painter.figure(figure);
        }
        for mark in &self.marks {
            painter.cross(*mark);
        }
        vec![painter.finish()]
    }

    fn mouse_interaction(&self, (): &(), bounds: Rectangle, cursor: Cursor) -> mouse::Interaction {
        if self.held == Some(PointerButton::Middle) {
            mouse::Interaction::Grabbing
        } else if cursor.is_over(bounds) {
            mouse::Interaction::Crosshair
        } else {
            mouse::Interaction::None
        }
    }
}
