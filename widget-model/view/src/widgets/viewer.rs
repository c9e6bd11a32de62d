//! A 2D drawing, which passes the pointer and spare keys on to the application.

use std::any::TypeId;

use dacapo_model::widgets::viewer::{PointerEvent, PointerState, ViewerInput, ViewerPosition};
use dacapo_model::widgets::{Pointer, PointerButton, PointerMoved, Viewer};
use dacapo_model::{Input, Modifiers, Node, NodeId, Point, Refusal, Shortcut};
use iced::widget::{canvas, container};
use iced::{Size, Vector};

use crate::accessibility::{AccessContext, Accessible, Role};
use crate::description::FocusPolicy;
use crate::gestures::aim::{Above, AimPoint, AimTarget, Aimed, MIDDLE, nearest_pixel};
use crate::gestures::input_kind::{InputKind, decode};
use crate::gestures::input_pair::InputPair;
use crate::gestures::stroke::Stroke;
use crate::keyboard::Handled;
use crate::message::Element;
use crate::primitives::drawing::Drawing;
use crate::state::PointerGrab;
use crate::widget_view::{ElementContext, EventContext, GesturePlan, WidgetView};

const NATURAL_SIZE: Size = Size::new(400.0, 300.0);

pub(super) struct ViewerView;

impl WidgetView for ViewerView {
    fn element<'a>(&self, cx: ElementContext<'a>, id: NodeId) -> Option<Element<'a>> {
        let viewer = cx.tree.widget::<Viewer>(id)?;
        let marks = cx.recipient.marks().iter().filter(|(node, _)| *node == id);
        let grab = cx.state.grab.filter(|grab| grab.node == id);
        let drawing = Drawing {
            node: id,
            camera: Box::new(|size| viewer.camera(size.width.into(), size.height.into())),
            grid_spacing: viewer.grid(),
            figures: viewer.figures(),
            overlay: viewer.overlay(),
            marks: marks.map(|(_, point)| *point).collect(),
            held: grab.map(|grab| grab.button),
            wants_hover: cx.recipient.app().hears(id, TypeId::of::<PointerMoved>()),
            has_context_menu: cx.tree.context_menu(id).is_some(),
            awaits_drop: cx.state.drag.is_some() && viewer.is_drop_target(),
        };
        let width = cx.fill_width(NATURAL_SIZE.width);
        let height = cx.fill_height(NATURAL_SIZE.height);
        let size = cx.size_of(id, width, height);
        let canvas = canvas(drawing).width(size.width).height(size.height);
        Some(cx.ringless_control(id.into(), container(canvas).clip(true)))
    }

    fn focus_policy(&self, _: &Node) -> FocusPolicy {
        FocusPolicy::Control
    }

    fn on_unbound_key(&self, cx: &mut EventContext<'_>, id: NodeId, keys: Shortcut) -> Handled {
        // It is not given if nothing listens, and Enter and Escape are then the window's.
        match cx.give(id, ViewerInput::Key(keys)) {
            Some(_) => Handled::Yes,
            None => Handled::No,
        }
    }

    fn on_pointer(
        &self,
        cx: &mut EventContext<'_>,
        id: NodeId,
        event: PointerEvent,
        position: ViewerPosition,
    ) {
        let input = pointer_input(event, position, cx.state.modifiers);
        match event {
            PointerEvent::Drop => {
                cx.drop_on(id, input);
                return;
            }
            PointerEvent::Press(button) => {
                cx.state.grab = Some(PointerGrab {
                    node: id,
                    button,
                    start: position,
                    last: position,
                });
                if !cx.focus_by_pointer(id.into()) {
                    cx.state.grab = None;
                    return;
                }
            }
            PointerEvent::Motion(Some(_)) => {
                let Some(grab) = &mut cx.state.grab else {
                    return;
                };
                grab.last = position;
                let grab = *grab;
                cx.state.drag = drag_input(cx, grab).map(|input| (id, input));
            }
            PointerEvent::Release(_) => {
                // During a drag the grab lasts until it is known whether there was a drop.
                if cx.state.grab.is_none() || cx.state.drag.is_some() {
                    return;
                }
                cx.state.grab = None;
            }
            PointerEvent::Motion(None) | PointerEvent::Wheel(_) | PointerEvent::Drag => {}
        }
        if cx.state.drag.is_none() {
            cx.give(id, input);
        }
    }

    fn plan_gesture(&self, plan: &mut GesturePlan<'_>) -> Result<(), Refusal> {
        match plan.decode::<Viewer>() {
            Some((viewer, ViewerInput::Pointer(event, _))) => {
                if let Ok(pointer) = viewer.pointer(plan.input) {
                    plan.holding(pointer.modifiers, |plan| {
                        plan_pointer(plan, event, pointer.at)
                    });
                }
            }
            Some((_, ViewerInput::Key(keys))) => plan_key(plan, keys),
            _ => {}
        }
        Ok(())
    }

    fn needs_free_pointer(&self) -> bool {
        false
    }

    fn context_click_point(&self, _: &Node) -> Box<dyn AimPoint> {
        Box::new(MIDDLE)
    }

    fn input_kind(&self, node: &Node, input: &Input) -> InputKind {
        match decode::<Viewer>(node, input) {
            Some(ViewerInput::Pointer(event, _)) => match event {
                PointerEvent::Press(_) | PointerEvent::Release(_) => InputKind::PointerButton,
                PointerEvent::Motion(_) => InputKind::Motion,
                PointerEvent::Wheel(_) => InputKind::Wheel,
                PointerEvent::Drag => InputKind::Drag,
                PointerEvent::Drop => InputKind::Drop,
            },
            Some(ViewerInput::Key(_)) => InputKind::Key,
            _ => InputKind::Other,
        }
    }

    /// The viewer may have another size than at capture, so the drawing's points are compared.
    fn is_same_input(&self, pair: InputPair<'_>) -> bool {
        pair.compare_decoded::<Viewer>(|viewer, wanted, got| {
            if let ViewerInput::Pointer(wanted_event, _) = wanted
                && let ViewerInput::Pointer(got_event, _) = got
                && let Ok(wanted_pointer) = viewer.pointer(pair.wanted)
                && let Ok(got_pointer) = viewer.pointer(pair.got)
            {
                is_same_event(wanted_event, got_event) && is_near(wanted_pointer, got_pointer)
            } else {
                wanted == got
            }
        })
    }

    fn accessible(&self, _: AccessContext<'_>, id: NodeId) -> Option<Accessible> {
        Some(Accessible::new(id, Role::Canvas))
    }
}

fn pointer_input(event: PointerEvent, position: ViewerPosition, modifiers: Modifiers) -> Input {
    let state = PointerState {
        position,
        modifiers,
    };
    ViewerInput::Pointer(event, state).into()
}

/// A press becomes a drag while the pointer is outside a viewer that is a drag source.
fn drag_input(cx: &EventContext<'_>, grab: PointerGrab) -> Option<Input> {
    let viewer = cx.tree().widget::<Viewer>(grab.node)?;
    let last = grab.last;
    let is_inside = (0.0..last.width).contains(&last.x) && (0.0..last.height).contains(&last.y);
    if is_inside || grab.button != PointerButton::Left || !viewer.is_drag_source() {
        return None;
    }
    Some(pointer_input(
        PointerEvent::Drag,
        grab.start,
        cx.state.modifiers,
    ))
}

fn plan_key(plan: &mut GesturePlan<'_>, keys: Shortcut) {
    let target = plan.id.into();
    let surface = plan.tree.surface_of(plan.id);
    let focus = surface.and_then(|surface| plan.state.focus_in(surface));
    if focus != Some(target) {
        plan.click(target);
    }
    plan.keys(keys);
}

fn plan_pointer(plan: &mut GesturePlan<'_>, event: PointerEvent, at: Point) {
    let target = plan.id.into();
    let point = DrawingPoint {
        at,
        is_beside: false,
        may_be_outside: plan.state.grab.is_some() && event != PointerEvent::Drop,
    };
    let stroke = match event {
        PointerEvent::Press(button) => Stroke::Press(button),
        PointerEvent::Release(button) => Stroke::Release(button),
        PointerEvent::Drop => Stroke::Release(PointerButton::Left),
        PointerEvent::Wheel(notches) => Stroke::Wheel(notches as f32),
        PointerEvent::Motion(_) => {
            // A pointer that is there already would not be seen to move.
            let beside = DrawingPoint {
                is_beside: true,
                ..point
            };
            plan.point_at(target, beside);
            plan.point_at(target, point);
            return;
        }
        PointerEvent::Drag => {
            // The button is down since the press, and leaving the viewer makes a drag of that.
            plan.point_at(target, Above);
            return;
        }
    };
    plan.point_at(target, point);
    plan.stroke(stroke);
}

fn is_same_event(wanted: PointerEvent, got: PointerEvent) -> bool {
    // A system may split or join the wheel's notches, so only their direction counts.
    if let PointerEvent::Wheel(wanted) = wanted
        && let PointerEvent::Wheel(got) = got
    {
        return wanted * got > 0.0;
    }
    wanted == got
}

fn is_near(wanted: Pointer, got: Pointer) -> bool {
    wanted.at.distance(got.at) <= got.pixel && wanted.modifiers == got.modifiers
}

/// A point of the drawing.
#[derive(Clone, Copy)]
struct DrawingPoint {
    at: Point,
    /// Aims one pixel off, towards the middle.
    is_beside: bool,
    /// A button is held, so the viewer follows the pointer beyond its edges.
    may_be_outside: bool,
}

impl AimPoint for DrawingPoint {
    fn aim(&self, target: AimTarget<'_>) -> Result<Aimed, String> {
        let viewer = target.node.downcast::<Viewer>().ok_or("no viewer")?;
        let bounds = target.bounds();
        let camera = viewer.camera(bounds.width.into(), bounds.height.into());
        let (x, y) = camera.position(self.at);
        let mut pixel = nearest_pixel(bounds.position() + Vector::new(x as f32, y as f32));
        if self.is_beside {
            pixel.x += 1.0_f32.copysign(bounds.center_x() - pixel.x);
        }
        if !self.may_be_outside && !bounds.contains(pixel) {
            return Err(format!(
                "that the point {} is outside the viewer, which is {} by {} pixels",
                self.at, bounds.width, bounds.height
            ));
        }
        Ok(Aimed::At(pixel))
    }
}
