//! The windows of one application: the one under test, or the capture bar.

use std::time::{Duration, Instant};

use dacapo_model::widgets::{Dialog, MessageBox, Window};
use dacapo_model::{NodeId, Tree, inputs};
use iced::window::{self, Level, Position};
use iced::{Point, Renderer, Size, Task};

use super::Event;
use crate::desk::Desk;
use crate::message::Message;
use crate::ruler::Ruler;
use crate::{Driver, Placed, Recipient};

/// A resize is finished when the size has kept still this long.
const RESIZE_PAUSE: Duration = Duration::from_millis(300);
/// What a window manager does to a window this soon after it opens is its first placement.
const PLACEMENT: Duration = Duration::from_millis(400);

/// A window manager that has not resized a window by now will not.
const LONGEST_RESIZE: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Owner {
    Application,
    Bar,
}

impl Owner {
    pub(super) fn of(self, driver: &dyn Driver) -> Option<&dyn Recipient> {
        if self == Self::Bar {
            driver.bar()
        } else {
            Some(driver)
        }
    }

    fn of_mut(self, driver: &mut dyn Driver) -> Option<&mut dyn Recipient> {
        if self == Self::Bar {
            driver.bar_mut()
        } else {
            Some(driver)
        }
    }
}

struct Shown {
    surface: NodeId,
    id: window::Id,
    /// The size that was last asked for.
    asked: Size,
    /// The sizes that have been asked for and not yet seen, each with when.
    awaited: Vec<(Size, Instant)>,
    size: Size,
    position: Option<Point>,
    opened_at: Option<Instant>,
    system: Option<(u64, f32)>,
    resize_due: Option<Instant>,
}

impl Shown {
    fn report(&self, driver: &mut dyn Driver) {
        if let Some((system_id, scale)) = self.system {
            driver.placed(
                self.surface,
                Placed {
                    system_id,
                    size: (self.size.width, self.size.height),
                    scale,
                },
            );
        }
    }
}

pub(super) struct Side {
    pub(super) owner: Owner,
    pub(super) desk: Desk,
    ruler: Ruler,
    windows: Vec<Shown>,
}

impl Side {
    pub(super) fn new(owner: Owner) -> Self {
        Self {
            owner,
            desk: Desk::default(),
            ruler: Ruler::default(),
            windows: Vec::new(),
        }
    }

    pub(super) fn surface(&self, id: window::Id) -> Option<NodeId> {
        self.windows
            .iter()
            .find(|shown| shown.id == id)
            .map(|shown| shown.surface)
    }

    /// Whether every window is on screen, at the size that it will keep.
    pub(super) fn is_open(&self) -> bool {
        let is_resizing = |shown: &Shown| {
            shown
                .awaited
                .iter()
                .any(|(_, since)| since.elapsed() < LONGEST_RESIZE)
        };
        self.windows
            .iter()
            .all(|shown| shown.opened_at.is_some() && shown.system.is_some() && !is_resizing(shown))
    }

    pub(super) fn resize_due(&self) -> Option<Instant> {
        self.windows
            .iter()
            .filter_map(|shown| shown.resize_due)
            .min()
    }

    pub(super) fn identify(
        &mut self,
        driver: &mut dyn Driver,
        id: window::Id,
        system_id: u64,
        scale: f32,
    ) {
        if let Some(shown) = self.windows.iter_mut().find(|shown| shown.id == id) {
            shown.system = Some((system_id, scale));
            shown.report(driver);
        }
    }

    pub(super) fn finish_gestures(&mut self, driver: &mut dyn Driver) {
        self.give_resizes(driver, Instant::now() + RESIZE_PAUSE);
        self.desk.finish_gestures(driver);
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
            _ => self.give_resizes(driver, Instant::now() + RESIZE_PAUSE),
        }
        let Some(recipient) = self.owner.of_mut(driver) else {
            return Task::none();
        };
        let tree = recipient.app().tree();
        let obstacle = match message {
            Message::Blocked(surface) if tree.get(surface).is_some() => tree.obstacle(surface),
            _ => None,
        };
        self.desk.update(recipient, message, now);
        self.windows
            .iter()
            .find(|shown| Some(shown.surface) == obstacle)
            .map_or(Task::none(), |shown| window::gain_focus(shown.id))
    }

    fn follow(&mut self, driver: &mut dyn Driver, surface: NodeId, event: &window::Event) {
        let Some(shown) = self
            .windows
            .iter_mut()
            .find(|shown| shown.surface == surface)
        else {
            return;
        };
        match *event {
            window::Event::Opened { position, size } => {
                (shown.position, shown.size, shown.opened_at) =
                    (position, size, Some(Instant::now()))
            }
            window::Event::Moved(position) => shown.position = Some(position),
            window::Event::Resized(size)
                if size != shown.size && size.width >= 1.0 && size.height >= 1.0 =>
            {
                let is_placed = shown
                    .opened_at
                    .is_some_and(|opened| opened.elapsed() > PLACEMENT);
                let own = shown
                    .awaited
                    .iter()
                    .position(|(awaited, _)| is_near(size, *awaited));
                shown
                    .awaited
                    .drain(..own.map_or(shown.awaited.len(), |at| at + 1));
                let is_by_hand = is_placed && self.owner == Owner::Application && own.is_none();
                (shown.size, shown.resize_due) =
                    (size, is_by_hand.then(|| Instant::now() + RESIZE_PAUSE));
            }
            window::Event::CloseRequested => {
                return self.give_resizes(driver, Instant::now() + RESIZE_PAUSE);
            }
            _ => {}
        }
        if self.owner == Owner::Application {
            shown.report(driver);
        }
    }

    /// Gives the resizes that are finished by this time.
    pub(super) fn give_resizes(&mut self, driver: &mut dyn Driver, time: Instant) {
        for shown in &mut self.windows {
            let takes_it = driver
                .app()
                .tree()
                .get(shown.surface)
                .is_some_and(|node| node.is::<Window>() || node.is::<Dialog>());
            if shown.resize_due.take_if(|due| *due <= time).is_some() && takes_it {
                driver.input(
                    shown.surface,
                    inputs::resize(
                        shown.size.width.round() as u32,
                        shown.size.height.round() as u32,
                    ),
                );
            }
        }
    }

    pub(super) fn settle(&mut self, driver: &dyn Driver, renderer: &Renderer) -> Task<Event> {
        let recipient = self.owner.of(driver);
        let surfaces: Vec<NodeId> = recipient
            .iter()
            .flat_map(|recipient| recipient.app().tree().surfaces())
            .collect();
        let closed = self
            .windows
            .extract_if(.., |shown| !surfaces.contains(&shown.surface));
        let mut tasks: Vec<Task<Event>> = closed.map(|shown| window::close(shown.id)).collect();
        let Some(recipient) = recipient else {
            return Task::batch(tasks);
        };
        self.desk.sync(recipient);
        for surface in surfaces {
            let size = self.ruler.size(renderer, &self.desk, recipient, surface);
            match self
                .windows
                .iter_mut()
                .find(|shown| shown.surface == surface)
            {
                None => tasks.push(self.open(recipient.app().tree(), surface, size)),
                Some(shown) if shown.asked != size => {
                    shown.asked = size;
                    if !is_near(
                        shown
                            .awaited
                            .last()
                            .map_or(shown.size, |(awaited, _)| *awaited),
                        size,
                    ) {
                        shown.awaited.push((size, Instant::now()));
                        tasks.push(window::resize(shown.id, size));
                    }
                }
                Some(_) => {}
            }
        }
        Task::batch(tasks)
    }

    fn open(&mut self, tree: &Tree, surface: NodeId, size: Size) -> Task<Event> {
        let is_dialog = !tree[surface].is::<Window>();
        let owner = tree
            .lineage(surface)
            .find_map(|id| self.windows.iter().find(|shown| shown.surface == id))
            .or(self.windows.first());
        let position = match owner.and_then(|owner| Some((owner.position?, owner.size))) {
            Some((at, room)) if self.owner == Owner::Bar => Position::Specific(Point::new(
                (at.x + room.width - size.width).max(0.0),
                at.y + room.height + 36.0,
            )),
            Some((at, room)) if is_dialog => {
                let (x, y) = (
                    at.x + (room.width - size.width) / 2.0,
                    at.y + (room.height - size.height) / 2.5,
                );
                Position::Specific(Point::new(x.round(), y.round().max(at.y.min(0.0))))
            }
            _ if self.owner == Owner::Bar => Position::SpecificWith(|bar, screen| {
                Point::new(screen.width - bar.width - 12.0, 12.0)
            }),
            _ => Position::Centered,
        };
        // iced's windows have no owner, and a modal dialog that slipped behind its window would seem a hang.
        let is_modal = is_dialog && tree.widget::<Dialog>(surface).is_none_or(Dialog::is_modal);
        let level = if is_modal || self.owner == Owner::Bar {
            Level::AlwaysOnTop
        } else {
            Level::Normal
        };
        let (id, opening) = window::open(window::Settings {
            size,
            position,
            resizable: !tree[surface].is::<MessageBox>(),
            exit_on_close_request: false,
            ..Default::default()
        });
        self.windows.push(Shown {
            surface,
            id,
            asked: size,
            awaited: Vec::new(),
            size,
            position: None,
            opened_at: None,
            system: None,
            resize_due: None,
        });
        opening.then(move |id| {
            // An X11 window manager ignores the level of a window that is not shown yet.
            window::set_level(id, level).chain(window::raw_id::<Event>(id).then(move |system_id| {
                window::scale_factor(id).map(move |scale| Event::Identified(id, system_id, scale))
            }))
        })
    }
}

/// A scale factor leaves fractions of a pixel.
fn is_near(a: Size, b: Size) -> bool {
    (a.width - b.width).abs() < 1.0 && (a.height - b.height).abs() < 1.0
}
