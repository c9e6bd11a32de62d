//! Pictures of a window, for checkpoints and traces.

use std::time::Instant;

use dacapo_target::{Area, Picture};
use iced_program::core::{Event, Rectangle, clipboard, window};

use crate::app::{IcedApp, Node};
use crate::runtime::Interface;
use crate::scene::{Part, Scene};

/// A label's bounds are so tight that a line within them would hide its letters.
const OUTLINE_MARGIN: f32 = 5.0;

/// Drawn on a copy of the widgets, so that no focus, pointer or scrolling shows.
pub(crate) fn picture(app: &IcedApp, node: Node, masked: &[Node]) -> Option<Picture> {
    let (window, part) = app.locate(node)?;
    let scene = &window.scene;
    let draw = |copy: &mut Interface<'_>| {
        let (id, bounds) = scene.place(part);
        scene.reveal(id, bounds.center(), copy);
        // Until their first frame, widgets look disabled.
        let frame = Event::Window(window::Event::RedrawRequested(Instant::now()));
        copy.send(&frame, &mut clipboard::Null, &mut Vec::new());

        let mut picture = rasterise(copy)?;
        for (other, masked) in masked.iter().filter_map(|node| app.locate(*node)) {
            if other.id == window.id
                && let Some(area) = area_of(scene, masked, 0.0, copy)
            {
                picture.mask(area);
            }
        }
        Some(picture.cropped(area_of(scene, part, 0.0, copy)?))
    };
    app.with_runtime(|runtime| runtime.with_copy(window.id, draw))??
}

/// The window as it is. A node that is scrolled away has no outline.
pub(crate) fn outlined(app: &IcedApp, node: Node) -> Option<Picture> {
    let newest = || Some((app.windows.last()?, Part::WINDOW));
    let (window, part) = app.locate(node).or_else(newest)?;
    if window.scene.shows_password {
        return None;
    }
    app.with_interface(window.id, |interface| {
        let mut picture = rasterise(interface)?;
        if part != Part::WINDOW
            && let Some(area) = area_of(&window.scene, part, OUTLINE_MARGIN, interface)
        {
            picture.outline(area);
        }
        Some(picture)
    })?
}

fn rasterise(interface: &mut Interface<'_>) -> Option<Picture> {
    let (size, pixels) = interface.rasterise()?;
    Some(Picture::new(size.width, size.height, pixels))
}

/// The pixels that a part and its margin touch, as far as it is in view.
fn area_of(scene: &Scene, part: Part, margin: f32, interface: &mut Interface<'_>) -> Option<Area> {
    let visible = scene.visible_bounds(part, &scene.scrolls(interface))?;
    let window = Rectangle::with_size(interface.state.size);
    let area = visible.expand(margin).intersection(&window)?;
    // A letter's edge may be in a pixel that its widget has only a part of.
    let x = area.x.floor() as u32;
    let y = area.y.floor() as u32;
    let area = Area {
        x,
        y,
        width: (area.x + area.width).ceil() as u32 - x,
        height: (area.y + area.height).ceil() as u32 - y,
    };
    (area.width > 0 && area.height > 0).then_some(area)
}
