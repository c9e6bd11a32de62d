//! Real windows, which show the runtime's own and pass a person's events on.
//!
//! They are drawn in software, by the renderer that a replay uses.

use std::sync::Arc;
use std::time::{Duration, Instant};

use dacapo_engine::panics::{self, Unwound};
use dacapo_protocol::{Failure, FailureKind, codes};
use dacapo_target::MissingLibrary;
use iced_program::core::renderer::Quad;
use iced_program::core::window::Id;
use iced_program::core::{Color, Event, Rectangle, Renderer as _, Size, border, color};
use iced_program::graphics::{Compositor as _, Viewport};
use iced_tiny_skia::window::{Compositor, Surface, compositor};
use iced_winit::conversion;
use iced_winit::winit::application::ApplicationHandler;
use iced_winit::winit::dpi::{LogicalSize, PhysicalSize};
use iced_winit::winit::event::WindowEvent;
use iced_winit::winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use iced_winit::winit::keyboard::ModifiersState;
use iced_winit::winit::window::{CursorIcon, Window, WindowId};

use crate::app::IcedApp;
use crate::capture::is_near;
use crate::runtime::{self, Interface};

const OUTLINE_COLOUR: Color = color!(0xe03131);
const OUTLINE_WIDTH: f32 = 2.0;

/// What is behind the windows: a replay, or a person's session.
pub(crate) trait Driver {
    fn app(&self) -> &IcedApp;
    /// Positions are in the application's own pixels.
    fn handle(&mut self, window: Id, event: Event);
    /// Does what is due, and says how long it may be until the next call. `None` closes the windows.
    fn tick(&mut self) -> Option<Duration>;
    fn extras(&self, window: Id) -> Extras;
    /// Is told which window has the keyboard's focus, and gives one that should ask for it.
    fn follow_focus(&mut self, focused: Option<Id>) -> Option<Id>;
}

/// What a real window shows that the application knows nothing of.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Extras {
    /// The widget that a click would pick for a checkpoint.
    pub(crate) outline: Option<Rectangle>,
    pub(crate) is_paused: bool,
    /// The widgets are shown at a size that the application has yet to be told.
    pub(crate) is_resizing: bool,
}

/// Shows the driver's windows until it is done. Gives what closed them early, if anything did.
pub(crate) fn show(driver: &mut dyn Driver) -> Option<Failure> {
    let shown = panics::catch(|| {
        let event_loop = start_event_loop()?;
        let mut shell = Shell {
            compositor: compositor::new(Default::default(), event_loop.owned_display_handle()),
            windows: Vec::new(),
            modifiers: ModifiersState::empty(),
            failure: None,
            is_done: false,
            driver,
        };
        let ran = event_loop.run_app(&mut shell);
        match shell.failure {
            Some(failure) => Err(failure),
            // When a compositor goes away, the loop only returns.
            None if ran.is_err() || !shell.is_done => Err(no_window("the display was lost")),
            None => Ok(()),
        }
    });
    shown.flatten().err()
}

/// winit gives an error for some of the libraries that it cannot load, and panics for others.
fn start_event_loop() -> Result<EventLoop<()>, Failure> {
    match panics::catch_unwound(EventLoop::new) {
        Ok(Ok(event_loop)) => Ok(event_loop),
        // Only the debug form names the library.
        Ok(Err(error)) => Err(no_library(&format!("{error:?}")).unwrap_or(no_window(error))),
        Err(Unwound::Panicked { message, .. }) => {
            Err(no_library(&message).unwrap_or(no_window(message)))
        }
        Err(Unwound::Raised(failure)) => Err(failure),
    }
}

/// `None` if the error names no library.
fn no_library(error: &str) -> Option<Failure> {
    let library = MissingLibrary::named_in(error)?;
    let cause = format!("cannot show a window: {library}");
    Some(Failure::new(codes::RECORD, cause, library.advice()).of_kind(FailureKind::Setup))
}

fn no_window(error: impl std::fmt::Display) -> Failure {
    let advice = "Run it on a desktop or under Xvfb. A replay needs neither with --headless.";
    Failure::new(
        codes::RECORD,
        format!("cannot show a window: {error}"),
        advice,
    )
    .of_kind(FailureKind::Setup)
}

struct Shell<'a> {
    driver: &'a mut dyn Driver,
    windows: Vec<RealWindow>,
    compositor: Compositor,
    modifiers: ModifiersState,
    failure: Option<Failure>,
    /// Whether the loop has been asked to end.
    is_done: bool,
}

struct RealWindow {
    id: Id,
    surface: Surface,
    raw: Arc<Window>,
    /// What it has last been told, to notice when the application changes that.
    title: String,
    size: Size,
    frames: u64,
    extras: Extras,
    /// As the system has last reported it. To ask would panic, if the window has been destroyed.
    real_size: PhysicalSize<u32>,
    surface_size: Size<u32>,
}

impl ApplicationHandler for Shell<'_> {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(&mut self, _: &ActiveEventLoop, raw_id: WindowId, event: WindowEvent) {
        let Some(window) = self.windows.iter_mut().find(|it| it.raw.id() == raw_id) else {
            return;
        };
        match event {
            WindowEvent::RedrawRequested => {
                return window.present(self.driver.app(), &mut self.compositor);
            }
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::Destroyed => {
                self.failure = Some(no_window("it was destroyed from outside"));
                return self.windows.retain(|it| it.raw.id() != raw_id);
            }
            _ => {}
        }
        if let WindowEvent::Resized(size) = event {
            window.real_size = size;
        }
        let scale = window.scale(self.driver.app());
        if let Some(event) = conversion::window_event(event, scale, self.modifiers) {
            self.driver.handle(window.id, event);
            window.raw.request_redraw();
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let (Some(delay), None) = (self.driver.tick(), &self.failure) else {
            self.is_done = true;
            return event_loop.exit();
        };
        event_loop.set_control_flow(ControlFlow::WaitUntil(Instant::now() + delay));
        let followed = self.driver.app().with_runtime(|runtime| {
            self.windows.retain(|it| runtime.window(it.id).is_some());
            for own in runtime.windows() {
                match self.windows.iter_mut().find(|it| it.id == own.id) {
                    Some(window) => window.follow(own),
                    None => {
                        self.windows
                            .push(RealWindow::open(own, event_loop, &mut self.compositor)?)
                    }
                }
            }
            Ok(())
        });
        self.failure = followed.and_then(Result::err);
        let focused = self.windows.iter().find(|it| it.raw.has_focus());
        let wanted = self.driver.follow_focus(focused.map(|it| it.id));
        for window in &mut self.windows {
            if wanted == Some(window.id) {
                window.raw.focus_window();
            }
            let extras = self.driver.extras(window.id);
            if window.extras != extras {
                window.extras = extras;
                window.raw.request_redraw();
            }
        }
    }
}

impl RealWindow {
    fn open(
        own: &runtime::Window,
        event_loop: &ActiveEventLoop,
        compositor: &mut Compositor,
    ) -> Result<Self, Failure> {
        let monitor = event_loop.primary_monitor();
        let settings = own.settings.clone();
        let attributes =
            conversion::window_attributes(settings, &own.title, own.scale, monitor, None);
        let attributes = attributes
            .with_inner_size(logical(own.size))
            .with_visible(true);
        let raw = Arc::new(event_loop.create_window(attributes).map_err(no_window)?);
        raw.request_redraw();
        Ok(Self {
            id: own.id,
            surface: compositor.create_surface(raw.clone(), 0, 0),
            real_size: raw.inner_size(),
            raw,
            title: own.title.clone(),
            size: own.size,
            frames: 0,
            extras: Extras::default(),
            surface_size: Size::new(0, 0),
        })
    }

    fn follow(&mut self, own: &runtime::Window) {
        if self.title != own.title {
            self.title.clone_from(&own.title);
            self.raw.set_title(&self.title);
        }
        if self.size != own.size {
            self.size = own.size;
            // After a resize by hand, the person may have dragged on, and must not be pulled back.
            let real = self.real_size.to_logical(self.raw.scale_factor());
            if !is_near(Size::new(real.width, real.height), own.size) {
                // Unless it is granted at once, an event tells of it.
                let granted = self.raw.request_inner_size(logical(own.size));
                self.real_size = granted.unwrap_or(self.real_size);
            }
        }
        if self.frames != own.interface.frames {
            self.frames = own.interface.frames;
            self.raw.set_ime_allowed(own.interface.purpose.is_some());
            self.raw.request_redraw();
        }
    }

    /// How many of the screen's pixels make one of the application's.
    fn scale(&self, app: &IcedApp) -> f32 {
        let own = app.with_runtime(|runtime| Some(runtime.window(self.id)?.scale));
        self.raw.scale_factor() as f32 * own.flatten().unwrap_or(1.0)
    }

    fn present(&mut self, app: &IcedApp, compositor: &mut Compositor) {
        let size = Size::new(self.real_size.width, self.real_size.height);
        if size.width == 0 || size.height == 0 {
            return;
        }
        if size != self.surface_size {
            self.surface_size = size;
            compositor.configure_surface(&mut self.surface, size.width, size.height);
        }
        let viewport = Viewport::with_physical_size(size, self.scale(app));
        let extras = self.extras;
        app.with_interface(self.id, |interface| {
            self.raw.set_cursor(pointer_shape(interface, extras));
            let own_size = interface.state.size;
            if extras.is_resizing {
                lay_out_at(interface, viewport.logical_size());
            }
            interface.draw();
            let background = interface.view.background();
            let renderer = interface.state.renderer.software();
            if let Some(bounds) = extras.outline {
                draw_outline(renderer, bounds, Rectangle::with_size(own_size));
            }
            // A frame that is lost is made up for by the next.
            let _ = compositor::present(renderer, &mut self.surface, &viewport, background, || {});
            if extras.is_resizing {
                lay_out_at(interface, own_size);
            }
        });
    }
}

fn pointer_shape(interface: &mut Interface<'_>, extras: Extras) -> CursorIcon {
    if extras.outline.is_some() {
        return CursorIcon::Crosshair;
    }
    if extras.is_paused {
        return CursorIcon::NotAllowed;
    }
    let point = interface.state.cursor.position();
    let interaction = point.map(|point| interface.interaction_at(point));
    let shape = interaction.and_then(conversion::mouse_interaction);
    shape.unwrap_or_default()
}

fn lay_out_at(interface: &mut Interface<'_>, size: Size) {
    interface.state.size = size;
    interface.build();
}

fn draw_outline(renderer: &mut iced_tiny_skia::Renderer, bounds: Rectangle, window: Rectangle) {
    // Around the widget and not on its letters, as far as the window has room.
    let bounds = bounds.expand(OUTLINE_WIDTH).intersection(&window);
    let quad = Quad {
        bounds: bounds.unwrap_or_default(),
        border: border::color(OUTLINE_COLOUR).width(OUTLINE_WIDTH),
        ..Quad::default()
    };
    renderer.with_layer(window, |it| {
        it.fill_quad(quad, OUTLINE_COLOUR.scale_alpha(0.12))
    });
}

fn logical(size: Size) -> LogicalSize<f32> {
    LogicalSize::new(size.width, size.height)
}
