//! One window's widgets, laid out: sending them events, operating on them, and drawing them.
//!
//! This does what iced's `UserInterface` does, which keeps its layout and its tree to itself.

use iced_program::core::event::Status;
use iced_program::core::input_method::{InputMethod, Purpose};
use iced_program::core::mouse::{Cursor, Interaction};
use iced_program::core::renderer::Headless;
use iced_program::core::widget::operation::Outcome;
use iced_program::core::widget::{Operation, Tree};
use iced_program::core::window::RedrawRequest;
use iced_program::core::{
    Clipboard, Event, Layout, Point, Rectangle, Renderer as _, Shell, Size, layout, window,
};

use crate::message::Message;
use crate::program::{Layer, Output, Place, Renderer, View};

const MOST_PIXELS: f32 = 64e6;

/// What outlasts each view of a window.
pub(crate) struct InterfaceState {
    pub(crate) tree: Tree,
    pub(crate) layout: layout::Node,
    pub(crate) renderer: Renderer,
    /// In the application's own pixels.
    pub(crate) size: Size,
    pub(crate) cursor: Cursor,
    /// When a widget wants the next frame.
    pub(crate) redraw: RedrawRequest,
    /// What the widget with the focus is for, if it takes text.
    pub(crate) purpose: Option<Purpose>,
    /// Whether its scene must be worked out anew.
    pub(crate) has_changed: bool,
    /// Whether it has changed since its last frame.
    pub(super) is_stale: bool,
    /// Whether that widget has been secure, and now shows its password.
    pub(crate) reveals_secret: bool,
    /// Whether it is known to have no overlay. To find that out takes a walk of all the widgets.
    pub(crate) lacks_overlay: bool,
    /// How many frames it has had.
    pub(crate) frames: u64,
}

impl InterfaceState {
    pub(crate) fn new(renderer: Renderer, size: Size) -> Self {
        Self {
            tree: Tree::empty(),
            layout: layout::Node::default(),
            renderer,
            size,
            cursor: Cursor::Unavailable,
            redraw: RedrawRequest::NextFrame,
            purpose: None,
            has_changed: true,
            is_stale: true,
            reveals_secret: false,
            lacks_overlay: false,
            frames: 0,
        }
    }

    /// Whether the widget that has the focus is for a password.
    pub(crate) fn takes_secret(&self) -> bool {
        self.purpose == Some(Purpose::Secure) || self.reveals_secret
    }

    /// Notes that it may look different.
    pub(crate) fn touch(&mut self) {
        self.has_changed = true;
        self.is_stale = true;
        self.redraw = RedrawRequest::NextFrame;
    }
}

/// What the widgets have made of an event, beside their messages.
pub(crate) struct Response {
    pub(crate) status: Status,
    /// A widget asks for a new view.
    pub(crate) is_outdated: bool,
}

pub(crate) struct Interface<'a> {
    pub(crate) view: &'a mut dyn View,
    pub(crate) state: &'a mut InterfaceState,
}

impl Interface<'_> {
    /// Takes in a new view.
    pub(crate) fn build(&mut self) {
        self.view.diff(&mut self.state.tree);
        self.lay_out();
        self.state.touch();
    }

    fn lay_out(&mut self) {
        let state = &mut *self.state;
        state.layout = self
            .view
            .lay_out(&mut state.tree, &state.renderer, state.size);
        state.has_changed = true;
        state.lacks_overlay = false;
    }

    pub(crate) fn send(
        &mut self,
        event: &Event,
        clipboard: &mut dyn Clipboard,
        messages: &mut Vec<Message>,
    ) -> Response {
        let mut shell = Shell::new(messages);
        let mut cursor = self.state.cursor;
        self.with_overlay(|overlay, layout, renderer| {
            let at = Place { layout, cursor };
            let shell = &mut shell;
            overlay.update(event, at, renderer, Output { clipboard, shell });
            if overlay.interaction(at, renderer) != Interaction::None {
                cursor = Cursor::Unavailable;
            }
        });
        shell.revalidate_layout(|| self.lay_out());
        if !shell.is_event_captured() {
            self.with_base(|base, layout, renderer| {
                let at = Place { layout, cursor };
                let shell = &mut shell;
                base.update(event, at, renderer, Output { clipboard, shell });
            });
            shell.revalidate_layout(|| self.lay_out());
        }

        let is_frame = matches!(event, Event::Window(window::Event::RedrawRequested(_)));
        // A widget that opens an overlay in a frame must ask for another, or it would not be seen.
        if !is_frame || shell.redraw_request() != RedrawRequest::Wait {
            self.state.lacks_overlay = false;
        }
        if is_frame {
            self.state.is_stale = false;
            self.state.frames += 1;
            self.state.redraw = RedrawRequest::Wait;
            self.state.purpose = match shell.input_method() {
                InputMethod::Enabled { purpose, .. } => Some(*purpose),
                InputMethod::Disabled => None,
            };
        }
        self.state.redraw = self.state.redraw.min(shell.redraw_request());
        Response {
            status: shell.event_status(),
            is_outdated: shell.are_widgets_invalid(),
        }
    }

    pub(crate) fn operate(&mut self, operation: &mut dyn Operation) {
        self.operate_on_base(operation);
        // One that gives a combo box the focus, say, may open its menu.
        self.state.lacks_overlay = false;
        self.operate_on_overlay(operation);
    }

    pub(crate) fn operate_on_base(&mut self, operation: &mut dyn Operation) {
        self.with_base(|base, layout, renderer| base.operate(layout, renderer, operation));
    }

    pub(crate) fn operate_on_overlay(&mut self, operation: &mut dyn Operation) {
        self.with_overlay(|overlay, layout, renderer| overlay.operate(layout, renderer, operation));
    }

    /// Draws into the renderer, which does not rasterise yet.
    pub(crate) fn draw(&mut self) {
        let viewport = Rectangle::with_size(self.state.size);
        self.state.renderer.software().reset(viewport);
        let cursor = self.state.cursor;
        let below = match self.interaction_of_overlay(cursor) {
            Interaction::None => cursor,
            _ => Cursor::Unavailable,
        };
        self.with_base(|base, layout, renderer| {
            let cursor = below;
            base.draw(Place { layout, cursor }, renderer);
        });
        self.with_overlay(|overlay, layout, renderer| {
            overlay.draw(Place { layout, cursor }, renderer);
        });
    }

    /// The window's size in whole pixels, and their bytes. `None` if it has none, or too many.
    pub(crate) fn rasterise(&mut self) -> Option<(Size<u32>, Vec<u8>)> {
        let Size { width, height } = self.state.size;
        if !(1.0..=MOST_PIXELS).contains(&(width.floor() * height.floor())) {
            return None;
        }
        self.draw();
        let size = Size::new(width as u32, height as u32);
        let renderer = self.state.renderer.software();
        Some((size, renderer.screenshot(size, 1.0, self.view.background())))
    }

    /// The shape that the pointer would have there.
    pub(crate) fn interaction_at(&mut self, point: Point) -> Interaction {
        let cursor = Cursor::Available(point);
        match self.interaction_of_overlay(cursor) {
            Interaction::None => self.with_base(|base, layout, renderer| {
                base.interaction(Place { layout, cursor }, renderer)
            }),
            interaction => interaction,
        }
    }

    pub(crate) fn interaction_of_overlay(&mut self, cursor: Cursor) -> Interaction {
        let interaction = self.with_overlay(|overlay, layout, renderer| {
            overlay.interaction(Place { layout, cursor }, renderer)
        });
        interaction.unwrap_or_default()
    }

    fn with_base<R>(
        &mut self,
        work: impl FnOnce(&mut dyn Layer, Layout<'_>, &mut Renderer) -> R,
    ) -> R {
        let state = &mut *self.state;
        let viewport = Rectangle::with_size(state.size);
        let mut base = self.view.base(&mut state.tree, viewport);
        work(&mut *base, Layout::new(&state.layout), &mut state.renderer)
    }

    /// `None` if there is no overlay.
    pub(crate) fn with_overlay<R>(
        &mut self,
        work: impl FnOnce(&mut dyn Layer, Layout<'_>, &mut Renderer) -> R,
    ) -> Option<R> {
        let state = &mut *self.state;
        if state.lacks_overlay {
            return None;
        }
        let view = &mut *self.view;
        let overlay = view.overlay(&mut state.tree, &state.layout, &state.renderer, state.size);
        state.lacks_overlay = overlay.is_none();
        let (mut overlay, layout) = overlay?;
        Some(work(
            &mut *overlay,
            Layout::new(&layout),
            &mut state.renderer,
        ))
    }
}

/// The operation that follows from one that has been to every window, if any does.
pub(super) fn sequel(operation: &dyn Operation) -> Option<Box<dyn Operation>> {
    match operation.finish() {
        Outcome::Chain(next) => Some(next),
        Outcome::None | Outcome::Some(()) => None,
    }
}
