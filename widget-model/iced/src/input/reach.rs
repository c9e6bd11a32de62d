//! Whether a click can reach the widget that it is aimed at.
//!
//! The click is a real one in any case, and goes to whatever is there.

use dacapo_protocol::codes;
use dacapo_target::Lapse;
use iced_program::core::mouse::{Cursor, Interaction};
use iced_program::core::{Point, Vector};

use crate::app::IcedApp;
use crate::effects::Shown;
use crate::runtime::Interface;
use crate::scene::{BoxId, Boxes, Kind, Part, Scene, Scroll};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Hindrance {
    /// A layer above it is painted and takes every click, as a modal one does.
    Modal,
    /// A layer above it does one of the two, or a menu is open there.
    Layer,
    NoRoom,
}

/// `point` is on screen, once the widget has been scrolled into view.
pub(super) fn miss(app: &IcedApp, window: &Shown, part: Part, point: Point) -> Option<Lapse> {
    let scene = &*window.scene;
    // An area is aimed at for what lies on it, and a menu scrolls in its own way.
    let kind = scene.widget(part)?.kind;
    if kind.is_container() || kind == Kind::Option {
        return None;
    }
    let hindrance = app.with_interface(window.id, |it| hindrance(scene, part, point, it))??;
    let label = &scene.address(part).label;
    let (state, advice) = match hindrance {
        Hindrance::Modal | Hindrance::Layer => (
            "is covered by another layer",
            "Find out why that layer is there. If it is meant to be, capture again from the step \
             before.",
        ),
        Hindrance::NoRoom => (
            "has no room in the window",
            "Mend the layout, or replay in a larger window.",
        ),
    };
    Some(Lapse {
        code: codes::STATE,
        cause: format!("{label:?} {state}, so a person could not click it"),
        advice,
        // Where effects are compared, they tell whether the click has done what it did.
        is_certain: hindrance == Hindrance::Modal && app.watch.is_none(),
    })
}

fn hindrance(
    scene: &Scene,
    part: Part,
    point: Point,
    interface: &mut Interface<'_>,
) -> Option<Hindrance> {
    let (id, bounds) = scene.place(part);
    let scrolls = scene.scrolls(interface);
    let is_in_window = scene.boxes[Boxes::WINDOW].bounds.contains(point);
    if !is_in_window || !scene.shows(id, bounds, point, &scrolls) {
        return Some(Hindrance::NoRoom);
    }
    let above = boxes_above(scene, id, point, &scrolls);
    if above.is_empty() {
        return None;
    }
    let on_screen = |id: BoxId| scene.boxes[id].bounds + scene.shift_of(id, &scrolls);
    let is_in_overlay = |id: BoxId| id >= scene.overlay_start;
    // That is the shape that iced's `opaque` gives the pointer.
    let mut is_opaque_at = |point| interface.interaction_at(point) == Interaction::Idle;
    let is_opaque = is_opaque_at(point);

    // A badge is too small to hide it, and a tooltip goes with the pointer.
    let target = bounds + scene.shift_of(id, &scrolls);
    let target = target.intersection(&scene.boxes[Boxes::WINDOW].bounds)?;
    let hides = |cover: &&BoxId| {
        let is_in_same_layer = is_in_overlay(**cover) == is_in_overlay(id);
        let is_whole = target.shrink(1.0).is_within(&on_screen(**cover));
        is_in_same_layer && is_whole && scene.is_filled(**cover)
    };
    if let Some(cover) = above.iter().find(hides) {
        // A widget of the dialog may lie at the point, but none does in its backdrop's corner.
        let corner = on_screen(*cover).position() + Vector::new(1.0, 1.0);
        let is_modal = is_opaque || is_opaque_at(corner);
        return Some(if is_modal {
            Hindrance::Modal
        } else {
            Hindrance::Layer
        });
    }
    let has_widgets = |id: &BoxId| !is_in_overlay(*id) && !scene.widgets_within(*id).is_empty();
    // A float is an overlay too, but one that holds the widget itself.
    let has_menu = || scene.widgets.iter().any(|it| it.kind == Kind::Option);
    let is_under_menu = !is_in_overlay(id)
        && interface.interaction_of_overlay(Cursor::Available(point)) != Interaction::None
        && has_menu();
    let is_under_layer = is_opaque && above.iter().any(has_widgets);
    (is_under_menu || is_under_layer).then_some(Hindrance::Layer)
}

/// Those at a point that are drawn after a box and all that it holds, each before its children.
fn boxes_above(scene: &Scene, id: BoxId, point: Point, scrolls: &[Scroll]) -> Vec<BoxId> {
    let mut above = Vec::new();
    let mut next = scene.boxes[id].end;
    while next < scene.boxes.len() {
        if scene.shows(next, scene.boxes[next].bounds, point, scrolls) {
            above.push(next);
            next += 1;
        } else {
            next = scene.boxes[next].end;
        }
    }
    above
}
