//! Opening, resizing and closing the application's windows, with or without a display.

use iced_program::core::window::{Event, Id, Settings};
use iced_program::core::{self, Point, Size};

use super::Runtime;
use super::interface::InterfaceState;
use super::window::Window;

impl Runtime {
    pub(crate) fn windows(&self) -> &[Window] {
        &self.windows
    }

    pub(crate) fn window(&self, id: Id) -> Option<&Window> {
        self.windows.iter().find(|window| window.id == id)
    }

    pub(super) fn window_ids(&self) -> Vec<Id> {
        self.windows.iter().map(|window| window.id).collect()
    }

    pub(super) fn open(&mut self, id: Id, settings: Settings) {
        self.windows_opened += 1;
        let name = match self.windows_opened {
            1 => "Main".to_owned(),
            number => format!("Window{number}"),
        };
        let scale = self.program().scale_factor(id);
        let size = self.options.window_size.unwrap_or(settings.size * scale);
        self.windows.push(Window {
            id,
            name,
            title: String::new(),
            settings,
            size,
            scale,
            interface: InterfaceState::new(self.new_renderer(), size),
        });
        self.rebuild();

        let opened = Event::Opened {
            position: Some(Point::ORIGIN),
            size: size * scale.recip(),
        };
        // Which window has the focus is not recorded, so each believes that it has.
        for event in [opened, Event::Focused] {
            self.send_unlogged(id, &core::Event::Window(event));
        }
    }

    /// `size` is in the system's logical pixels.
    pub(crate) fn resize(&mut self, id: Id, size: Size) {
        let size = self.options.window_size.unwrap_or(size);
        let Some(window) = self.windows.iter_mut().find(|window| window.id == id) else {
            return;
        };
        window.size = size;
        let resized = Event::Resized(size * window.scale.recip());
        self.rebuild();
        // It is told even of a size that it has, so that it gets as many messages at any size.
        self.send_unlogged(id, &core::Event::Window(resized));
    }

    /// What a click on the close box does.
    pub(crate) fn request_close(&mut self, id: Id) {
        match self.window(id) {
            Some(window) if window.settings.exit_on_close_request => self.close(id),
            _ => _ = self.send(id, &core::Event::Window(Event::CloseRequested)),
        }
    }

    pub(super) fn close(&mut self, id: Id) {
        if self.window(id).is_none() {
            return;
        }
        self.windows.retain(|window| window.id != id);
        self.rebuild();
        self.send_unlogged(id, &core::Event::Window(Event::Closed));
        self.is_closing = self.windows.is_empty() && !self.is_daemon;
    }
}
