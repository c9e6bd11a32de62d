//! Where on the screen a new window goes.

use dacapo_model::Role;
use iced::window::Position;
use iced::{Point, Rectangle, Size};

use super::event::Owner;

/// The room between the capture bar and the screen's edges.
const BAR_MARGIN: f32 = 12.0;
/// The height that a window manager may add to a window, for its title and its frame.
const TITLE_ROOM: f32 = 36.0;
/// The width that it may add.
const FRAME_ROOM: f32 = 8.0;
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
            _ => Position::SpecificWith(centred),
        },
    }
}

/// A window's bounds, moved and if need be shrunk so that it lies in an area, with its frame.
pub(super) fn within(area: Rectangle, bounds: Rectangle) -> Rectangle {
    let room = Size::new(area.width - FRAME_ROOM, area.height - TITLE_ROOM);
    let room = Size::new(room.width.floor(), room.height.floor()).max(Size::UNIT);
    let size = bounds.size().min(room);
    let x = bounds.x.min(area.x + room.width - size.width).max(area.x);
    let y = bounds.y.min(area.y + room.height - size.height).max(area.y);
    Rectangle::new(Point::new(x, y), size)
}

/// A window that is larger than the screen keeps its title and its menus in reach.
fn centred(window: Size, screen: Size) -> Point {
    let x = (screen.width - window.width) / 2.0;
    let y = (screen.height - window.height) / 2.0;
    Point::new(x.max(0.0), y.max(0.0))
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

#[cfg(test)]
mod tests {
    use super::*;

    fn bounds(x: f32, y: f32, width: f32, height: f32) -> Rectangle {
        Rectangle::new(Point::new(x, y), Size::new(width, height))
    }

    #[test]
    fn a_window_is_centred_but_never_starts_off_the_screen() {
        let screen = Size::new(900.0, 600.0);
        assert_eq!(
            centred(Size::new(500.0, 400.0), screen),
            Point::new(200.0, 100.0)
        );
        assert_eq!(centred(Size::new(1100.0, 720.0), screen), Point::ORIGIN);
    }

    #[test]
    fn a_dialog_is_moved_and_shrunk_only_as_far_as_the_screen_needs() {
        let area = bounds(1000.0, 30.0, 808.0, 636.0);
        let inside = bounds(1100.0, 100.0, 300.0, 200.0);
        assert_eq!(within(area, inside), inside);

        let astride = bounds(900.0, 600.0, 300.0, 200.0);
        assert_eq!(within(area, astride), bounds(1000.0, 430.0, 300.0, 200.0));

        let huge = bounds(1100.0, 100.0, 1200.0, 800.0);
        assert_eq!(within(area, huge), bounds(1000.0, 30.0, 800.0, 600.0));
    }
}
