//! The windows of one application: the one under test, or the capture bar.

use std::time::{Duration, Instant};

use dacapo_model::widgets::window::WindowInput;
use dacapo_model::{NodeId, Role, Tree};
use iced::window::{self, Level};
use iced::{Renderer, Size, Task};

use super::event::{Event, Owner, SystemInfo};
use super::os_window::{OsWindow, RESIZE_PAUSE};
use super::placement;
use crate::app_view::AppView;
use crate::driver::Driver;
use crate::message::Message;

pub(super) struct WindowSet {
    pub(super) owner: Owner,
    pub(super) view: AppView,
    windows: Vec<OsWindow>,
}

impl WindowSet {
    pub(super) fn new(owner: Owner) -> Self {
        Self {
            owner,
            view: AppView::default(),
            windows: Vec::new(),
        }
    }

    pub(super) fn surface_in(&self, id: window::Id) -> Option<NodeId> {
        let window = self.windows.iter().find(|window| window.id == id)?;
        Some(window.surface)
    }

    /// Whether every window is on screen, at the size that it will keep.
    pub(super) fn is_ready(&self) -> bool {
        self.windows.iter().all(OsWindow::is_ready)
    }

    pub(super) fn next_resize_due(&self) -> Option<Instant> {
        self.windows
            .iter()
            .filter_map(|window| window.resize_due)
            .min()
    }

    pub(super) fn identify(&mut self, driver: &mut dyn Driver, id: window::Id, system: SystemInfo) {
        if let Some(window) = self.windows.iter_mut().find(|window| window.id == id) {
            window.system = Some(system);
            report(driver, window);
        }
    }

    pub(super) fn finish_gestures(&mut self, driver: &mut dyn Driver) {
        self.give_all_resizes(driver);
        self.view.finish_gestures(driver);
    }

    pub(super) fn update(
        &mut self,
        driver: &mut dyn Driver,
        message: Message,
        now: Duration,
    ) -> Task<Event> {
        match &message {
            Message::Window(surface, event) => self.follow(driver, *surface, event),
            Message::Hover(_) | Message::Modifiers(_) => {}
            // The person has gone on to something else, which must be recorded after the resize.
            _ => self.give_all_resizes(driver),
        }
        let Some(recipient) = self.owner.recipient_mut(driver) else {
            return Task::none();
        };
        let task = match message {
            Message::Blocked(surface) => self.raise_obstacle(recipient.app().tree(), surface),
            _ => Task::none(),
        };
        self.view.update(recipient, message, now);
        task
    }

    /// Gives the resizes that are finished by this time.
    pub(super) fn give_resizes_due(&mut self, driver: &mut dyn Driver, time: Instant) {
        for window in &mut self.windows {
            if window.resize_due.take_if(|due| *due <= time).is_none() {
                continue;
            }
            // The model knows nothing of a blocking box's size.
            let node = driver.app().tree().get(window.surface);
            if node.is_some_and(|node| node.role() != Role::Blocking) {
                let width = window.size.width.round() as u32;
                let height = window.size.height.round() as u32;
                let resize = WindowInput::Resize(Some((width, height)));
                driver.input(window.surface, resize.into());
            }
        }
    }

    /// Opens, closes and resizes windows to match the model.
    pub(super) fn settle(&mut self, driver: &dyn Driver, renderer: &Renderer) -> Task<Event> {
        let Some(recipient) = self.owner.recipient(driver) else {
            return Task::batch(self.close_all_but(&[]));
        };
        let tree = recipient.app().tree();
        let surfaces: Vec<NodeId> = tree.surfaces().collect();
        let mut tasks = self.close_all_but(&surfaces);
        self.view.sync(recipient);
        for surface in surfaces {
            let size = self.view.window_size(renderer, recipient, surface);
            let task = match self.window_of_mut(surface) {
                Some(window) => window.follow_size(size),
                None => Some(self.open(tree, surface, size)),
            };
            tasks.extend(task);
        }
        Task::batch(tasks)
    }

    fn window_of(&self, surface: NodeId) -> Option<&OsWindow> {
        self.windows.iter().find(|window| window.surface == surface)
    }

    fn window_of_mut(&mut self, surface: NodeId) -> Option<&mut OsWindow> {
        self.windows
            .iter_mut()
            .find(|window| window.surface == surface)
    }

    fn give_all_resizes(&mut self, driver: &mut dyn Driver) {
        self.give_resizes_due(driver, Instant::now() + RESIZE_PAUSE);
    }

    /// Shows the person which window it is that blocks a surface.
    fn raise_obstacle(&self, tree: &Tree, surface: NodeId) -> Task<Event> {
        if tree.get(surface).is_some()
            && let Some(obstacle) = tree.obstacle(surface)
            && let Some(window) = self.window_of(obstacle)
        {
            return window::gain_focus(window.id);
        }
        Task::none()
    }

    /// Takes note of what the windowing system says of a window.
    fn follow(&mut self, driver: &mut dyn Driver, surface: NodeId, event: &window::Event) {
        let owner = self.owner;
        let Some(window) = self.window_of_mut(surface) else {
            return;
        };
        match *event {
            window::Event::Opened { position, size } => window.opened(position, size),
            window::Event::Moved(position) => window.position = Some(position),
            window::Event::Resized(size) => window.resized(size),
            window::Event::CloseRequested => {
                self.give_all_resizes(driver);
                return;
            }
            _ => {}
        }
        match owner {
            Owner::Application => report(driver, window),
            // What is done to the bar's windows is no input.
            Owner::CaptureBar => window.resize_due = None,
        }
    }

    fn close_all_but(&mut self, surfaces: &[NodeId]) -> Vec<Task<Event>> {
        let is_gone = |window: &mut OsWindow| !surfaces.contains(&window.surface);
        let gone = self.windows.extract_if(.., is_gone);
        gone.map(|window| window::close(window.id)).collect()
    }

    fn open(&mut self, tree: &Tree, surface: NodeId, size: Size) -> Task<Event> {
        let node = &tree[surface];
        let owning = tree.lineage(surface).find_map(|id| self.window_of(id));
        let parent = owning.or(self.windows.first()).and_then(OsWindow::bounds);
        let spec = self.view.views.window_of(node);
        let (id, opening) = window::open(window::Settings {
            size,
            position: placement::position(self.owner, node.role(), size, parent),
            resizable: spec.is_none_or(|spec| spec.is_resizable),
            exit_on_close_request: false,
            ..Default::default()
        });
        self.windows.push(OsWindow::new(surface, id, size));
        let level = placement::level(self.owner, node.role());
        opening.then(move |id| finish_opening(id, level))
    }
}

fn finish_opening(id: window::Id, level: Level) -> Task<Event> {
    let identify = window::raw_id::<Event>(id).then(move |system_id| {
        window::scale_factor(id).map(move |scale| {
            let system = SystemInfo {
                id: system_id,
                scale,
            };
            Event::Identified(id, system)
        })
    });
    // An X11 window manager ignores the level of a window that is not shown yet.
    window::set_level(id, level).chain(identify)
}

fn report(driver: &mut dyn Driver, window: &OsWindow) {
    if let Some(placed) = window.placed() {
        driver.placed(window.surface, placed);
    }
}
