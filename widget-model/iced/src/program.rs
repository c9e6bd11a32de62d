//! An iced program with its types hidden. This is the only generic code of the crate.

use std::any::Any;
use std::fmt::Debug;

use iced_program::core::renderer::{self, Headless};
use iced_program::core::theme::{self, Base};
use iced_program::core::widget::{Operation, Tree};
use iced_program::core::{
    Clipboard, Color, Element, Event, Layout, Rectangle, Settings, Shell, Size, Vector, layout,
    mouse, overlay, window,
};
use iced_program::futures::subscription::{self, Recipe};
use iced_renderer::fallback;
use iced_runtime::Task;
use pollster::block_on;

use crate::message::Message;

/// Every method from `update` on needs [`boot`](Self::boot) to have been called.
pub(crate) trait Program {
    fn settings(&self) -> Settings;
    /// `None` for a daemon.
    fn window(&self) -> Option<window::Settings>;
    /// `None` if the program's renderer cannot draw in software.
    fn renderer(&self, settings: &Settings) -> Option<Renderer>;
    fn boot(&mut self) -> Task<Message>;
    fn update(&mut self, message: Message) -> Task<Message>;
    fn view(&self, window: window::Id, system: theme::Mode) -> Box<dyn View + '_>;
    fn title(&self, window: window::Id) -> String;
    fn scale_factor(&self, window: window::Id) -> f32;
    fn subscriptions(&self) -> Vec<Box<dyn Recipe<Output = Message>>>;
}

/// The widgets of one window, with their theme.
pub(crate) trait View {
    fn background(&self) -> Color;
    fn diff(&self, tree: &mut Tree);
    fn lay_out(&mut self, tree: &mut Tree, renderer: &Renderer, size: Size) -> layout::Node;
    fn base<'a>(&'a mut self, tree: &'a mut Tree, viewport: Rectangle) -> Box<dyn Layer + 'a>;
    /// What floats above the base, such as an open menu, with its layout.
    fn overlay<'a>(
        &'a mut self,
        tree: &'a mut Tree,
        base: &'a layout::Node,
        renderer: &Renderer,
        size: Size,
    ) -> Option<(Box<dyn Layer + 'a>, layout::Node)>;
}

/// The base of a view, or its overlay.
pub(crate) trait Layer {
    fn update(&mut self, event: &Event, at: Place<'_>, renderer: &Renderer, out: Output<'_, '_>);
    fn draw(&mut self, at: Place<'_>, renderer: &mut Renderer);
    fn operate(&mut self, layout: Layout<'_>, renderer: &Renderer, operation: &mut dyn Operation);
    fn interaction(&mut self, at: Place<'_>, renderer: &Renderer) -> mouse::Interaction;
}

/// Where a layer is, and where the pointer is.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    pub(crate) layout: Layout<'a>,
    pub(crate) cursor: mouse::Cursor,
}

/// What a widget may change as it handles an event.
pub(crate) struct Output<'a, 'b> {
    pub(crate) clipboard: &'a mut dyn Clipboard,
    pub(crate) shell: &'a mut Shell<'b, Message>,
}

/// The program's own type of renderer, which draws in software.
pub(crate) struct Renderer(Box<dyn Any>);

impl Renderer {
    /// What has been drawn can be read from this, and rasterised.
    pub(crate) fn software(&mut self) -> &mut iced_tiny_skia::Renderer {
        software_of(&mut *self.0).expect("it was checked as it was made")
    }

    fn own<R: Any>(&self) -> &R {
        self.0.downcast_ref().expect("it is the program's own")
    }

    fn own_mut<R: Any>(&mut self) -> &mut R {
        self.0.downcast_mut().expect("it is the program's own")
    }
}

/// iced's default renderer is one of these two types, as its feature `wgpu` is off or on.
trait HasSoftware {
    fn software(&mut self) -> Option<&mut iced_tiny_skia::Renderer>;
}

impl HasSoftware for iced_tiny_skia::Renderer {
    fn software(&mut self) -> Option<&mut Self> {
        Some(self)
    }
}

impl<Gpu> HasSoftware for fallback::Renderer<Gpu, iced_tiny_skia::Renderer> {
    fn software(&mut self) -> Option<&mut iced_tiny_skia::Renderer> {
        match self {
            Self::Primary(_) => None,
            Self::Secondary(software) => Some(software),
        }
    }
}

fn software_of(renderer: &mut dyn Any) -> Option<&mut iced_tiny_skia::Renderer> {
    if renderer.is::<iced_tiny_skia::Renderer>() {
        return renderer.downcast_mut();
    }
    renderer
        .downcast_mut::<iced_renderer::Renderer>()?
        .software()
}

pub(crate) fn erased<P>(program: P) -> Box<dyn Program>
where
    P: iced_program::Program + 'static,
    P::Message: Debug,
{
    Box::new(Instance {
        program,
        state: None,
    })
}

struct Instance<P: iced_program::Program> {
    program: P,
    state: Option<P::State>,
}

impl<P: iced_program::Program> Instance<P> {
    fn state(&self) -> &P::State {
        self.state.as_ref().expect("it has been booted")
    }
}

impl<P> Program for Instance<P>
where
    P: iced_program::Program + 'static,
    P::Message: Debug,
{
    fn settings(&self) -> Settings {
        self.program.settings()
    }

    fn window(&self) -> Option<window::Settings> {
        self.program.window()
    }

    fn renderer(&self, settings: &Settings) -> Option<Renderer> {
        let font = settings.default_font;
        let size = settings.default_text_size;
        let mut renderer = block_on(P::Renderer::new(font, size, Some("tiny-skia")))?;
        software_of(&mut renderer)?;
        Some(Renderer(Box::new(renderer)))
    }

    fn boot(&mut self) -> Task<Message> {
        let (state, task) = self.program.boot();
        self.state = Some(state);
        task.map(Message::new)
    }

    fn update(&mut self, message: Message) -> Task<Message> {
        let state = self.state.as_mut().expect("it has been booted");
        let task = self.program.update(state, message.into_inner());
        task.map(Message::new)
    }

    fn view(&self, window: window::Id, system: theme::Mode) -> Box<dyn View + '_> {
        let theme = self.program.theme(self.state(), window);
        let theme = theme.unwrap_or_else(|| Base::default(system));
        Box::new(Widgets::<P> {
            root: self.program.view(self.state(), window),
            style: self.program.style(self.state(), &theme),
            theme,
        })
    }

    fn title(&self, window: window::Id) -> String {
        self.program.title(self.state(), window)
    }

    fn scale_factor(&self, window: window::Id) -> f32 {
        self.program.scale_factor(self.state(), window)
    }

    fn subscriptions(&self) -> Vec<Box<dyn Recipe<Output = Message>>> {
        let subscription = self.program.subscription(self.state());
        subscription::into_recipes(subscription.map(Message::new))
    }
}

struct Widgets<'a, P: iced_program::Program> {
    root: Element<'a, P::Message, P::Theme, P::Renderer>,
    theme: P::Theme,
    style: theme::Style,
}

impl<P: iced_program::Program> Widgets<'_, P> {
    fn text_style(&self) -> renderer::Style {
        renderer::Style {
            text_color: self.style.text_color,
        }
    }
}

impl<P> View for Widgets<'_, P>
where
    P: iced_program::Program + 'static,
    P::Message: Debug,
{
    fn background(&self) -> Color {
        self.style.background_color
    }

    fn diff(&self, tree: &mut Tree) {
        tree.diff(self.root.as_widget());
    }

    fn lay_out(&mut self, tree: &mut Tree, renderer: &Renderer, size: Size) -> layout::Node {
        let limits = layout::Limits::new(Size::ZERO, size);
        let root = self.root.as_widget_mut();
        root.layout(tree, renderer.own(), &limits)
    }

    fn base<'a>(&'a mut self, tree: &'a mut Tree, viewport: Rectangle) -> Box<dyn Layer + 'a> {
        Box::new(BaseLayer {
            widgets: self,
            tree,
            viewport,
        })
    }

    fn overlay<'a>(
        &'a mut self,
        tree: &'a mut Tree,
        base: &'a layout::Node,
        renderer: &Renderer,
        size: Size,
    ) -> Option<(Box<dyn Layer + 'a>, layout::Node)> {
        let style = self.text_style();
        let viewport = Rectangle::with_size(size);
        let root = self.root.as_widget_mut();
        let base = Layout::new(base);
        let element = root.overlay(tree, base, renderer.own(), &viewport, Vector::ZERO)?;

        let mut overlay = overlay::Nested::new(element);
        let layout = overlay.layout(renderer.own(), size);
        let layer = OverlayLayer::<P> {
            overlay,
            theme: &self.theme,
            style,
        };
        Some((Box::new(layer), layout))
    }
}

struct BaseLayer<'a, 'b, P: iced_program::Program> {
    widgets: &'a mut Widgets<'b, P>,
    tree: &'a mut Tree,
    viewport: Rectangle,
}

impl<P> Layer for BaseLayer<'_, '_, P>
where
    P: iced_program::Program + 'static,
    P::Message: Debug,
{
    fn update(&mut self, event: &Event, at: Place<'_>, renderer: &Renderer, out: Output<'_, '_>) {
        let mut messages = Vec::new();
        let mut shell = Shell::new(&mut messages);
        self.widgets.root.as_widget_mut().update(
            self.tree,
            event,
            at.layout,
            at.cursor,
            renderer.own(),
            out.clipboard,
            &mut shell,
            &self.viewport,
        );
        out.shell.merge(shell, Message::new);
    }

    fn draw(&mut self, at: Place<'_>, renderer: &mut Renderer) {
        self.widgets.root.as_widget().draw(
            self.tree,
            renderer.own_mut(),
            &self.widgets.theme,
            &self.widgets.text_style(),
            at.layout,
            at.cursor,
            &self.viewport,
        );
    }

    fn operate(&mut self, layout: Layout<'_>, renderer: &Renderer, operation: &mut dyn Operation) {
        let root = self.widgets.root.as_widget_mut();
        root.operate(self.tree, layout, renderer.own(), operation);
    }

    fn interaction(&mut self, at: Place<'_>, renderer: &Renderer) -> mouse::Interaction {
        let root = self.widgets.root.as_widget();
        let viewport = &self.viewport;
        root.mouse_interaction(self.tree, at.layout, at.cursor, viewport, renderer.own())
    }
}

struct OverlayLayer<'a, P: iced_program::Program> {
    overlay: overlay::Nested<'a, P::Message, P::Theme, P::Renderer>,
    theme: &'a P::Theme,
    style: renderer::Style,
}

impl<P> Layer for OverlayLayer<'_, P>
where
    P: iced_program::Program + 'static,
    P::Message: Debug,
{
    fn update(&mut self, event: &Event, at: Place<'_>, renderer: &Renderer, out: Output<'_, '_>) {
        let mut messages = Vec::new();
        let mut shell = Shell::new(&mut messages);
        self.overlay.update(
            event,
            at.layout,
            at.cursor,
            renderer.own(),
            out.clipboard,
            &mut shell,
        );
        out.shell.merge(shell, Message::new);
    }

    fn draw(&mut self, at: Place<'_>, renderer: &mut Renderer) {
        let renderer = renderer.own_mut();
        self.overlay
            .draw(renderer, self.theme, &self.style, at.layout, at.cursor);
    }

    fn operate(&mut self, layout: Layout<'_>, renderer: &Renderer, operation: &mut dyn Operation) {
        self.overlay.operate(layout, renderer.own(), operation);
    }

    fn interaction(&mut self, at: Place<'_>, renderer: &Renderer) -> mouse::Interaction {
        self.overlay
            .mouse_interaction(at.layout, at.cursor, renderer.own())
    }
}
