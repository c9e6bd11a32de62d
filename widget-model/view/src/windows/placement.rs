//! Where on the screen a new window goes, and whether it stays above the others.

use dacapo_model::Role;
use iced::window::{Level, Position};
use iced::{Point, Rectangle, Size};

use super::event::Owner;

/// The room between the capture bar and the screen's edges.
const BAR_MARGIN: f32 = 12.0;
/// The room below the capture bar for the title of a window that it opens.
const TITLE_ROOM: f32 = 36.0;
/// A dialog has the free height divided by this above it, which is a little above the middle.
const DIALOG_RISE: f32 = 2.5;

/// `parent` is the window that the new one belongs with, if it is known where that is.
pub(super) fn position(
    owner: Owner,
    role: Role,
    size: Size,
    parent: Option<Rectangle>,
) -> Position {
    match owner {
        Owner::CaptureBar => match parent {
            Some(bar) => Position::Specific(below_right(bar, size)),
            None => Position::SpecificWith(upper_right),
        },
        Owner::Application => match parent {
            Some(parent) if role != Role::Window => Position::Specific(over(parent, size)),
            _ => Position::Centered,
        },
    }
}

/// iced's windows have no owner, and a modal dialog that slipped behind its window would seem a
/// hang.
pub(super) fn level(owner: Owner, role: Role) -> Level {
    let is_modal = matches!(role, Role::Blocking | Role::Dialog { is_modal: true });
    if is_modal || owner == Owner::CaptureBar {
        Level::AlwaysOnTop
    } else {
        Level::Normal
    }
}

fn upper_right(window: Size, screen: Size) -> Point {
    Point::new(screen.width - window.width - BAR_MARGIN, BAR_MARGIN)
}

fn below_right(parent: Rectangle, size: Size) -> Point {
    let x = parent.x + parent.width - size.width;
    Point::new(x.max(0.0), parent.y + parent.height + TITLE_ROOM)
}

fn over(parent: Rectangle, size: Size) -> Point {
    let x = parent.x + (parent.width - size.width) / 2.0;
    let y = parent.y + (parent.height - size.height) / DIALOG_RISE;
    // Its title must stay in reach: not above the screen, unless the parent is on one up there.
    let highest = parent.y.min(0.0);
    Point::new(x.round(), y.round().max(highest))
}
