//! An application's windows, laid out and drawn with no display.

use std::collections::HashMap;

use dacapo_model::{Application, NodeId, Theme};
use dacapo_target::{Area, NoPicture, Picture};
use iced::advanced::clipboard;
use iced::advanced::renderer::{Headless, Style};
use iced::mouse::Cursor;
use iced::time::Instant;
use iced::{Event, Rectangle, Renderer, Size, window};
use iced_runtime::user_interface::{Cache, UserInterface};

use crate::app_view::AppView;
use crate::gestures::stroke::VirtualDevices;
use crate::message::Message;
use crate::painter::Painter;
use crate::primitives::kept::Drawn;
use crate::primitives::locate::{Locate, Located};
use crate::recipient::{InputCollector, Recipient};
use crate::software::Software;
use crate::style;
use crate::text::font_check::font_warning;
use crate::window_sizer::software_renderer;

/// The most pixels that a picture may have.
const LARGEST_PICTURE: f32 = 64e6;

/// Windows that are never shown. They keep their focus, scrolling and open menus from one call to
/// the next.
pub struct Screen {
    pub(crate) renderer: Renderer,
    pub(crate) view: AppView,
    pub(crate) devices: VirtualDevices,
    /// How many gestures have been rehearsed.
    pub(crate) gestures: u32,
    /// The state of iced's widgets in each surface.
    caches: HashMap<NodeId, Cache>,
    fixed_sizes: HashMap<NodeId, Size>,
    pub(crate) painter: Painter,
}

impl Default for Screen {
    fn default() -> Self {
        Self {
            renderer: software_renderer(),
            view: AppView::default(),
            devices: VirtualDevices::default(),
            gestures: 0,
            caches: HashMap::new(),
            fixed_sizes: HashMap::new(),
            painter: Painter::default(),
        }
    }
}

impl Screen {
    /// Lays a surface out at this size from now on, whatever the model says.
    pub fn set_size(&mut self, surface: NodeId, (width, height): (f32, f32)) {
        self.fixed_sizes.insert(surface, Size::new(width, height));
    }

    /// Draws a window, or the part of it that a node takes, with the `masked` nodes painted over.
    pub fn picture(
        &mut self,
        app: &dyn Application,
        node: NodeId,
        masked: &[NodeId],
    ) -> Result<Picture, NoPicture> {
        self.draw(app, node, |mut picture, window| {
            let area = window.area_of(node).ok_or_else(|| not_in_view(app, node))?;
            let masks: Vec<Area> = masked.iter().filter_map(|id| window.area_of(*id)).collect();
            for mask in &masks {
                picture.mask(*mask);
            }
            let warning = window.font_warning(area, &masks);
            Ok(picture.cropped(area).with_warning(warning))
        })
    }

    /// Draws the window that a node is in, with the menus on the way to it open, and the node
    /// outlined. If the node is not in view, its nearest ancestor that is stands for it.
    pub fn outlined(&mut self, app: &dyn Application, node: NodeId) -> Result<Picture, NoPicture> {
        let tree = app.tree();
        self.view.reveal(tree, node);
        let shown = tree.lineage(node).find(|id| tree.status(*id).shown);
        let picture = self.draw(app, shown.unwrap_or(node), |mut picture, window| {
            if let Some(area) = tree.lineage(node).find_map(|id| window.area_of(id)) {
                picture.outline(area);
            }
            Ok(picture)
        })?;
        self.view.state.popups.clear();
        Ok(picture)
    }

    /// Paints each window that has opened since the last call, and what has changed in the others.
    ///
    /// There is no picture. Its use is that it panics where a real window would.
    pub fn paint_changes(&mut self, app: &dyn Application) {
        let tree = app.tree();
        if tree.has_ended() {
            return;
        }
        let recipient = InputCollector::new(app);
        self.sync(&recipient);
        let theme = style::theme(tree.theme());
        self.view.state.drawn = Drawn::Changed;
        for surface in tree.surfaces() {
            let size = self.size(&recipient, surface);
            self.lay_out(&recipient, surface, size, |window| window.draw(&theme));
            if let Some(renderer) = self.renderer.software() {
                self.painter.paint(renderer.layers(), size);
            }
        }
        self.view.state.drawn = Drawn::All;
    }

    pub(crate) fn sync(&mut self, recipient: &dyn Recipient) {
        self.view.sync(recipient);
        let tree = recipient.app().tree();
        self.caches
            .retain(|surface, _| tree.get(*surface).is_some());
    }

    /// The size of a surface's window.
    pub(crate) fn size(&mut self, recipient: &dyn Recipient, surface: NodeId) -> Size {
        match self.fixed_sizes.get(&surface) {
            Some(size) => *size,
            None => self.view.window_size(&self.renderer, recipient, surface),
        }
    }

    /// Lays a surface out, and lends it to `work`.
    pub(crate) fn lay_out<T>(
        &mut self,
        recipient: &dyn Recipient,
        surface: NodeId,
        size: Size,
        work: impl FnOnce(&mut OffscreenWindow<'_>) -> T,
    ) -> T {
        let cache = self.caches.remove(&surface).unwrap_or_default();
        let root = self.view.root(recipient, surface);
        let mut window = OffscreenWindow {
            interface: UserInterface::build(root, size, cache, &mut self.renderer),
            renderer: &mut self.renderer,
            devices: &mut self.devices,
            size,
        };
        let result = work(&mut window);
        self.caches.insert(surface, window.interface.into_cache());
        result
    }

    /// Draws the window that a node is in, and gives the picture to `finish` while the layout
    /// lasts.
    fn draw(
        &mut self,
        app: &dyn Application,
        node: NodeId,
        finish: impl FnOnce(Picture, &mut OffscreenWindow<'_>) -> Result<Picture, NoPicture>,
    ) -> Result<Picture, NoPicture> {
        let tree = app.tree();
        let surface = match tree.surface_of(node) {
            Some(surface) if tree.status(node).shown => surface,
            _ => return Err(not_in_view(app, node)),
        };
        let recipient = InputCollector::new(app);
        self.sync(&recipient);
        let size = self.size(&recipient, surface);
        if size.width * size.height > LARGEST_PICTURE {
            return Err(NoPicture::TooLarge);
        }
        // A baseline must not depend on the theme that the environment prefers.
        let theme = match tree.theme() {
            Theme::Automatic => Theme::Light,
            chosen => chosen,
        };
        self.lay_out(&recipient, surface, size, |window| {
            let picture = window.render(&style::theme(theme));
            finish(picture, window)
        })
    }
}

fn not_in_view(app: &dyn Application, node: NodeId) -> NoPicture {
    NoPicture::NotInView(app.tree().node_path(node))
}

/// One surface, while it is laid out.
pub(crate) struct OffscreenWindow<'a> {
    interface: UserInterface<'a, Message, iced::Theme, Renderer>,
    renderer: &'a mut Renderer,
    pub(crate) devices: &'a mut VirtualDevices,
    pub(crate) size: Size,
}

impl OffscreenWindow<'_> {
    /// Gives the elements an event, and says what they published.
    pub(crate) fn send(&mut self, event: Event, cursor: Cursor) -> Vec<Message> {
        let mut messages = Vec::new();
        let _ = self.interface.update(
            &[event],
            cursor,
            self.renderer,
            &mut clipboard::Null,
            &mut messages,
        );
        messages
    }

    pub(crate) fn locate(&mut self, mut locate: Locate) -> Option<Located> {
        self.interface.operate(self.renderer, &mut locate);
        locate.found
    }

    /// The pixels that a node takes, if it is in view.
    fn area_of(&mut self, node: NodeId) -> Option<Area> {
        let found = self.locate(Locate::target(node.into()))?;
        if found.hidden_by.is_some() {
            return None;
        }
        let window = Rectangle::with_size(self.size);
        let pixels = found.bounds.intersection(&window)?.snap()?;
        Some(Area {
            x: pixels.x,
            y: pixels.y,
            width: pixels.width,
            height: pixels.height,
        })
    }

    /// Whether the text in an area of the last frame depends on this machine's fonts.
    fn font_warning(&mut self, area: Area, masks: &[Area]) -> Option<String> {
        let rectangle = |area: Area| Rectangle {
            x: area.x as f32,
            y: area.y as f32,
            width: area.width as f32,
            height: area.height as f32,
        };
        let masks: Vec<Rectangle> = masks.iter().copied().map(rectangle).collect();
        font_warning(self.renderer.software()?.layers(), rectangle(area), &masks)
    }

    /// Draws a frame into the renderer, as shapes that have yet to become pixels.
    pub(crate) fn draw(&mut self, theme: &iced::Theme) {
        // iced's widgets learn whether they are enabled from the event that precedes a frame.
        let frame = Event::Window(window::Event::RedrawRequested(Instant::now()));
        self.send(frame, Cursor::Unavailable);

        let defaults = Style {
            text_color: style::colours(theme).text,
        };
        self.interface
            .draw(self.renderer, theme, &defaults, Cursor::Unavailable);
    }

    fn render(&mut self, theme: &iced::Theme) -> Picture {
        self.draw(theme);
        let background = style::colours(theme).window;
        let size = Size::new(self.size.width as u32, self.size.height as u32);
        let pixels = self.renderer.screenshot(size, 1.0, background);
        Picture::new(size.width, size.height, pixels)
    }
}
