//! An application's windows, laid out and drawn with no display.

use std::collections::HashMap;

use dacapo_model::{Application, Input, NodeId, Theme};
use iced::advanced::clipboard;
use iced::advanced::renderer::{Headless, Style};
use iced::mouse::Cursor;
use iced::time::Instant;
use iced::{Event, Rectangle, Renderer, Size, window};
use iced_runtime::user_interface::{Cache, UserInterface};

use crate::desk::Desk;
use crate::elements::Scene;
use crate::message::Message;
use crate::parts::locate::{Locate, Located};
use crate::ruler::{self, Ruler};
use crate::{Reception, Recipient, style};
use dacapo_target::{Area, NoPicture, Picture};

/// The most pixels that a picture may have.
const LARGEST_PICTURE: f32 = 64e6;

pub(crate) type Interface<'a> = UserInterface<'a, Message, iced::Theme, Renderer>;

/// Takes inputs down, and delivers none.
pub(crate) struct Listener<'a> {
    pub(crate) app: &'a dyn Application,
    pub(crate) heard: Vec<(NodeId, Input)>,
}

impl<'a> Listener<'a> {
    pub(crate) fn new(app: &'a dyn Application) -> Self {
        Self {
            app,
            heard: Vec::new(),
        }
    }
}

impl Recipient for Listener<'_> {
    fn app(&self) -> &dyn Application {
        self.app
    }

    fn input(&mut self, target: NodeId, input: Input) -> Reception {
        self.heard.push((target, input));
        Reception::Held
    }
}

/// Windows that are never shown. They keep their focus, scrolling and open menus from one call to the next.
pub struct Screen {
    renderer: Renderer,
    pub(crate) desk: Desk,
    ruler: Ruler,
    caches: HashMap<NodeId, Cache>,
    sizes: HashMap<NodeId, Size>,
    pub(crate) hand: crate::gestures::Hand,
}

impl Default for Screen {
    fn default() -> Self {
        let (desk, ruler, caches, sizes, hand) = Default::default();
        Self {
            renderer: ruler::renderer(),
            desk,
            ruler,
            caches,
            sizes,
            hand,
        }
    }
}

impl Screen {
    /// Lays a surface out at this size from now on, whatever the model says.
    pub fn set_size(&mut self, surface: NodeId, (width, height): (f32, f32)) {
        self.sizes.insert(surface, Size::new(width, height));
    }

    /// The size of a surface's window.
    pub(crate) fn size(&mut self, listener: &Listener<'_>, surface: NodeId) -> Size {
        let set = self.sizes.get(&surface).copied();
        set.unwrap_or_else(|| {
            self.ruler
                .size(&self.renderer, &self.desk, listener, surface)
        })
    }

    pub(crate) fn sync(&mut self, listener: &Listener<'_>) {
        self.desk.sync(listener);
        self.caches
            .retain(|surface, _| listener.app.tree().get(*surface).is_some());
    }

    /// Lays a surface out, and lends it to `work`.
    pub(crate) fn lay_out<T>(
        &mut self,
        listener: &Listener<'_>,
        surface: NodeId,
        size: Size,
        work: impl FnOnce(&mut Interface<'_>, &mut Renderer) -> T,
    ) -> T {
        let cache = self.caches.remove(&surface).unwrap_or_default();
        let mut interface = Interface::build(
            Scene::new(&self.desk, listener, surface).root(),
            size,
            cache,
            &mut self.renderer,
        );
        let result = work(&mut interface, &mut self.renderer);
        self.caches.insert(surface, interface.into_cache());
        result
    }

    /// Draws a window, or the part of it that a node takes, with the `masked` nodes painted over.
    pub fn picture(
        &mut self,
        app: &dyn Application,
        node: NodeId,
        masked: &[NodeId],
    ) -> Result<Picture, NoPicture> {
        let (mut picture, areas) = self.draw(app, node, &[&[node], masked].concat())?;
        areas[1..]
            .iter()
            .flatten()
            .for_each(|area| picture.mask(*area));
        Ok(picture
            .cropped(areas[0].ok_or_else(|| NoPicture::NotInView(app.tree().node_path(node)))?))
    }

    /// Draws the window that a node is in, with the menus on the way to it open, and the node outlined.
    pub fn outlined(&mut self, app: &dyn Application, node: NodeId) -> Result<Picture, NoPicture> {
        let tree = app.tree();
        self.desk.show_menus_of(tree, node);
        let shown = tree
            .lineage(node)
            .find(|id| tree.status(*id).shown)
            .unwrap_or(node);
        let (mut picture, areas) =
            self.draw(app, shown, &tree.lineage(node).collect::<Vec<_>>())?;
        self.desk.popups.clear();
        areas
            .into_iter()
            .flatten()
            .take(1)
            .for_each(|area| picture.outline(area));
        Ok(picture)
    }

    /// The window that a node is in, and where in it each of `nodes` is.
    ///
    /// An application that has not chosen a theme is drawn in the light one, whatever the environment says.
    fn draw(
        &mut self,
        app: &dyn Application,
        node: NodeId,
        nodes: &[NodeId],
    ) -> Result<(Picture, Vec<Option<Area>>), NoPicture> {
        let (tree, listener) = (app.tree(), Listener::new(app));
        let surface = tree
            .surface_of(node)
            .filter(|_| tree.status(node).shown)
            .ok_or_else(|| NoPicture::NotInView(tree.node_path(node)))?;
        self.sync(&listener);
        let size = self.size(&listener, surface);
        if size.width * size.height > LARGEST_PICTURE {
            return Err(NoPicture::TooLarge);
        }
        let theme = style::theme(if tree.theme() == Theme::Automatic {
            Theme::Light
        } else {
            tree.theme()
        });
        let colours = style::colours(&theme);
        self.lay_out(&listener, surface, size, |interface, renderer| {
            // iced's widgets learn whether they are enabled from the event that precedes a frame.
            let frame = Event::Window(window::Event::RedrawRequested(Instant::now()));
            let _ = interface.update(
                &[frame],
                Cursor::Unavailable,
                renderer,
                &mut clipboard::Null,
                &mut Vec::new(),
            );
            interface.draw(
                renderer,
                &theme,
                &Style {
                    text_color: colours.text,
                },
                Cursor::Unavailable,
            );
            let (width, height) = (size.width as u32, size.height as u32);
            let picture = Picture::new(
                width,
                height,
                renderer.screenshot(Size::new(width, height), 1.0, colours.window),
            );
            let areas = nodes.iter().map(|id| {
                let found = locate(interface, renderer, Locate::spot((*id).into()))
                    .filter(|found| found.hidden_by.is_none())?;
                found
                    .bounds
                    .intersection(&Rectangle::with_size(size))?
                    .snap()
                    .map(|area| Area {
                        x: area.x,
                        y: area.y,
                        width: area.width,
                        height: area.height,
                    })
            });
            Ok((picture, areas.collect()))
        })
    }
}

pub(crate) fn locate(
    interface: &mut Interface<'_>,
    renderer: &Renderer,
    mut locate: Locate,
) -> Option<Located> {
    interface.operate(renderer, &mut locate);
    locate.found
}
