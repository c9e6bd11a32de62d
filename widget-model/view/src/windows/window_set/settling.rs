//! Opens, closes, resizes and raises windows, so that they match the model.
//!
//! Under Wayland, iced can neither raise a window nor learn of a resize that it asked for. A new
//! window is in front and has the size that it is given, so there one takes the old one's place.

use std::time::{Duration, Instant};

use dacapo_model::{NodeId, Role, Tree};
use iced::window::{self, Level, Mode};
use iced::{Rectangle, Renderer, Size, Task};

use super::{RAISE_PAUSE, ReplacedWindow, SystemDialog, WindowSet};
use crate::driver::{Driver, Next};
use crate::primitives::repaint::Repaint;
use crate::recipient::{Interactivity, Recipient};
use crate::windows::event::{Event, Owner, SystemInfo};
use crate::windows::os_window::{OsWindow, RESIZE_PAUSE};
use crate::windows::platform::Platform;
use crate::windows::{identity, placement, stacking, system_dialog};

/// A compositor that has not given a new window the keyboard by now will not.
const LONGEST_HANDOVER: Duration = Duration::from_secs(2);

impl WindowSet {
    pub(in crate::windows) fn settle(
        &mut self,
        driver: &dyn Driver,
        renderer: &Renderer,
    ) -> Task<Event> {
        let Some(recipient) = self.owner.recipient(driver) else {
            self.raise_due = None;
            return Task::batch(self.close_all_but(&[]));
        };
        let tree = recipient.app().tree();
        let surfaces: Vec<NodeId> = tree.surfaces().collect();
        let mut tasks = self.close_all_but(&surfaces);
        self.view.sync(recipient);
        self.view.state.repaint = repaint_for(driver);
        for surface in surfaces {
            let size = self.view.window_size(renderer, recipient, surface);
            let task = match self.window_of(surface) {
                Some(_) => self.follow_size(recipient, surface, size),
                None => self.present(recipient, surface, size),
            };
            tasks.extend(task);
        }
        tasks.extend(self.show_dialogs(tree));
        tasks.extend(self.raise_obstacle(tree));
        Task::batch(tasks)
    }

    fn close_all_but(&mut self, surfaces: &[NodeId]) -> Vec<Task<Event>> {
        self.system_dialogs
            .retain(|dialog| surfaces.contains(&dialog.surface));
        let is_gone = |window: &mut OsWindow| !surfaces.contains(&window.surface);
        let gone = self.windows.extract_if(.., is_gone);
        let mut ids: Vec<window::Id> = gone.map(|window| window.id).collect();

        let now = Instant::now();
        let is_done = |replaced: &mut ReplacedWindow| {
            let successor = self
                .windows
                .iter()
                .find(|it| it.surface == replaced.surface);
            successor.is_none_or(|it| it.has_keyboard) || replaced.closing_due <= now
        };
        ids.extend(
            self.replaced
                .extract_if(.., is_done)
                .map(|window| window.id),
        );
        ids.into_iter().map(window::close).collect()
    }

    /// Shows a surface that has no window, in one of ours or in the system's dialog.
    fn present(
        &mut self,
        recipient: &dyn Recipient,
        surface: NodeId,
        size: Size,
    ) -> Option<Task<Event>> {
        let tree = recipient.app().tree();
        let mut dialogs = self.system_dialogs.iter();
        match dialogs.find(|dialog| dialog.surface == surface) {
            Some(dialog) if dialog.is_open => None,
            Some(_) => Some(self.open(tree, surface, size)),
            None => self
                .ask_system(recipient, surface)
                .or_else(|| Some(self.open(tree, surface, size))),
        }
    }

    /// `None` unless the surface wants the system's dialog, and a person is there to answer it.
    fn ask_system(&mut self, recipient: &dyn Recipient, surface: NodeId) -> Option<Task<Event>> {
        if recipient.interactivity() != Interactivity::Input {
            return None;
        }
        let tree = recipient.app().tree();
        let node = &tree[surface];
        let view = self.view.views.of(node);
        let request = view.system_dialog(&self.view.state, node, surface)?;
        self.system_dialogs.push(SystemDialog {
            surface,
            is_open: true,
        });
        let parent = self.owner_of(tree, surface).map(|window| window.id);
        let answer = system_dialog::ask(request, parent);
        Some(answer.map(move |answer| Event::SystemAnswer(surface, answer)))
    }

    fn open(&mut self, tree: &Tree, surface: NodeId, size: Size) -> Task<Event> {
        let role = tree[surface].role();
        let owning = tree.lineage(surface).find_map(|id| self.window_of(id));
        let parent = owning.or(self.windows.first()).and_then(OsWindow::bounds);
        let spec = self.view.views.window_of(&tree[surface]);
        let minimum = spec.and_then(|spec| spec.minimum_size);
        let is_hidden = role != Role::Window && self.platform.manages_dialogs();
        let (id, opening) = window::open(window::Settings {
            size,
            min_size: minimum.map(|(width, height)| Size::new(width as f32, height as f32)),
            position: placement::position(self.owner, role, size, parent),
            resizable: spec.is_none_or(|spec| spec.is_resizable),
            visible: !is_hidden,
            exit_on_close_request: false,
            ..identity::settings(tree, self.view.views, surface)
        });
        let mut window = OsWindow::new(surface, id, size);
        window.is_hidden = is_hidden;
        self.windows.push(window);
        let level = self.level(role);
        opening.then(move |id| finish_opening(id, level))
    }

    /// A modal dialog that slipped behind its window would seem a hang. Where it can have no owner,
    /// it stays above all.
    fn level(&self, role: Role) -> Level {
        let lacks_owner = stacking::is_modal(role) && !self.platform.manages_dialogs();
        if lacks_owner || self.owner == Owner::CaptureBar {
            Level::AlwaysOnTop
        } else {
            Level::Normal
        }
    }

    /// The window that a modal surface should be directly above.
    fn owner_of(&self, tree: &Tree, surface: NodeId) -> Option<&OsWindow> {
        stacking::owners(tree, surface).find_map(|id| self.window_of(id))
    }

    fn follow_size(
        &mut self,
        recipient: &dyn Recipient,
        surface: NodeId,
        wanted: Size,
    ) -> Option<Task<Event>> {
        let tree = recipient.app().tree();
        let mut windows = self.windows.iter_mut();
        let window = windows.find(|window| window.surface == surface)?;
        // iced drops what is asked of a window that it has yet to make.
        if !window.is_known() {
            return None;
        }
        let has_changed = window.wants(wanted);
        if !self.platform.is_wayland() {
            let role = tree[surface].role();
            return has_changed.then(|| fit(&self.platform, window, role, wanted));
        }

        let now = Instant::now();
        if has_changed {
            window.replacement_due.get_or_insert(now + RESIZE_PAUSE);
        }
        let due = window.replacement_due?;
        let may_be_in_use = recipient.interactivity() == Interactivity::Input;
        if may_be_in_use && now < due {
            return None;
        }
        let replacement = self.replace(tree, surface);
        // The new window is in front of those that block it.
        self.came_to_front(tree, surface);
        Some(replacement)
    }

    /// Opens a new window for a surface, and then closes the one that it has.
    fn replace(&mut self, tree: &Tree, surface: NodeId) -> Task<Event> {
        let Some(index) = self.windows.iter().position(|it| it.surface == surface) else {
            return Task::none();
        };
        let opening = self.open(tree, surface, self.windows[index].size_of_successor());
        // The new one is the last, so this moves it to the old one's position.
        let earlier = self.windows.swap_remove(index);
        let closing = if earlier.has_keyboard {
            self.replaced.push(ReplacedWindow {
                surface,
                id: earlier.id,
                closing_due: Instant::now() + LONGEST_HANDOVER,
            });
            Task::none()
        } else {
            window::close(earlier.id)
        };
        self.windows[index].take_over_from(earlier);
        opening.chain(closing)
    }

    /// Ties modal dialogs to their owners, and shows the dialogs that have waited for that.
    fn show_dialogs(&mut self, tree: &Tree) -> Vec<Task<Event>> {
        let mut tasks = Vec::new();
        // A dialog's owner may be any of them.
        if !self.windows.iter().all(OsWindow::is_known) {
            return tasks;
        }
        for index in 0..self.windows.len() {
            let role = tree[self.windows[index].surface].role();
            if stacking::is_modal(role) {
                self.tie_to_owner(tree, index);
            }
            if !self.windows[index].is_hidden {
                continue;
            }
            let level = self.level(role);
            let window = &mut self.windows[index];
            window.is_hidden = false;
            let size = window.size;
            let showing = fit(&self.platform, window, role, size)
                .chain(window::set_mode(window.id, Mode::Windowed))
                .chain(window::set_level(window.id, level));
            tasks.push(showing);
        }
        tasks
    }

    fn tie_to_owner(&mut self, tree: &Tree, index: usize) {
        let owner = self.owner_of(tree, self.windows[index].surface);
        let owner = owner.and_then(|owner| owner.system).map(|system| system.id);
        let window = &mut self.windows[index];
        let Some(system) = window.system else {
            return;
        };
        if window.is_hidden {
            self.platform.mark_modal(system.id);
        }
        if let Some(owner) = owner
            && window.stays_above.replace(owner) != Some(owner)
        {
            self.platform.set_owner(system.id, owner);
        }
    }

    /// Brings what blocks a window back to the front, once that window has stayed there a moment.
    fn raise_obstacle(&mut self, tree: &Tree) -> Option<Task<Event>> {
        let now = Instant::now();
        let (blocked, _) = self.raise_due.take_if(|(_, due)| *due <= now)?;
        tree.get(blocked)?;
        let obstacle = self.window_of(tree.obstacle(blocked)?)?;
        if !obstacle.is_ready() {
            // One that is opening is about to take the focus anyway.
            self.raise_due = Some((blocked, now + RAISE_PAUSE));
            return None;
        }
        if !self.platform.is_wayland() {
            return Some(window::gain_focus(obstacle.id));
        }
        let mut in_order = Task::none();
        for surface in stacking::modal_surfaces(tree) {
            in_order = in_order.chain(self.replace(tree, surface));
        }
        Some(in_order)
    }
}

/// A replay at full speed replaces each frame before anyone can look at it.
fn repaint_for(driver: &dyn Driver) -> Repaint {
    let is_replay = driver.interactivity() == Interactivity::None;
    if is_replay && driver.next() == Next::After(Duration::ZERO) {
        Repaint::Changes
    } else {
        Repaint::Whole
    }
}

/// Asks for a size. A dialog is also moved, and made smaller, as far as keeps it on the screen.
fn fit(platform: &Platform, window: &mut OsWindow, role: Role, mut size: Size) -> Task<Event> {
    let mut task = Task::none();
    if role != Role::Window
        && let Some(bounds) = window.bounds()
        && let Some(system) = window.system
        && let Some(area) = platform.work_area((bounds * system.scale).center())
    {
        let wanted = Rectangle::new(bounds.position(), size);
        let fitted = placement::within(area * system.scale.recip(), wanted);
        size = fitted.size();
        if fitted.position() != bounds.position() {
            task = window::move_to(window.id, fitted.position());
        }
    }
    if window.request(size) {
        task = task.chain(window::resize(window.id, size));
    }
    task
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
