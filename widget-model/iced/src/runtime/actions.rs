//! Doing what a task asks of iced: to its windows, its clipboard, its fonts and its widgets.
//!
//! The answers are the same with and without a display.

use iced_program::core::widget::Operation;
use iced_program::core::window::{Id, Mode, Screenshot};
use iced_program::core::{self, Point, Renderer as _, Size};
use iced_runtime::{Action, clipboard, image, system, window};

use super::services::load_font;
use super::{Runtime, interface};
use crate::message::Message;

const MONITOR: Size = Size::new(1920.0, 1080.0);

// A task that has been aborted no longer listens, so the results of `send` mean nothing here.
impl Runtime {
    pub(super) fn perform(&mut self, action: Action<Message>) {
        match action {
            Action::Output(message) => self.messages.push(message),
            Action::Exit => self.has_ended = true,
            Action::Reload => self.is_outdated = true,
            Action::Widget(operation) => self.operate(operation),
            Action::Window(action) => self.perform_on_window(action),
            Action::LoadFont { bytes, channel } => {
                load_font(bytes);
                self.is_outdated = true;
                _ = channel.send(Ok(()));
            }
            Action::Clipboard(clipboard::Action::Read { target, channel }) => {
                _ = channel.send(core::Clipboard::read(&self.clipboard, target));
            }
            Action::Clipboard(clipboard::Action::Write { target, contents }) => {
                core::Clipboard::write(&mut self.clipboard, target, contents);
            }
            Action::System(system::Action::GetTheme(channel)) => {
                _ = channel.send(self.options.theme);
            }
            Action::System(system::Action::NotifyTheme(_)) => {}
            Action::System(system::Action::GetInformation(_)) => {
                self.unsupported.push("system::information");
            }
            Action::Image(image::Action::Allocate(handle, channel)) => {
                if let Some(window) = self.windows.first_mut() {
                    let renderer = window.interface.renderer.software();
                    renderer.allocate_image(&handle, |result| _ = channel.send(result));
                }
            }
        }
    }

    fn operate(&mut self, operation: Box<dyn Operation>) {
        let mut next = Some(operation);
        while let Some(mut operation) = next {
            for id in self.window_ids() {
                self.with_interface(id, |interface| {
                    interface.operate(&mut operation);
                    // It may have moved the focus.
                    interface.state.touch();
                });
            }
            next = interface::sequel(&operation);
        }
    }

    fn perform_on_window(&mut self, action: window::Action) {
        use window::Action::*;
        match action {
            Open(id, settings, channel) => {
                self.open(id, settings);
                _ = channel.send(id);
            }
            Close(id) => self.close(id),
            Resize(id, size) => {
                let scale = self.window(id).map_or(1.0, |it| it.scale);
                self.resize(id, size * scale);
            }
            GetOldest(channel) => _ = channel.send(self.windows.first().map(|it| it.id)),
            GetLatest(channel) => _ = channel.send(self.windows.last().map(|it| it.id)),
            GetSize(id, channel) => {
                if let Some(window) = self.window(id) {
                    _ = channel.send(window.interface.size);
                }
            }
            GetMaximized(_, channel) => _ = channel.send(false),
            GetMinimized(_, channel) => _ = channel.send(Some(false)),
            GetPosition(_, channel) => _ = channel.send(Some(Point::ORIGIN)),
            GetScaleFactor(_, channel) => _ = channel.send(1.0),
            GetMode(_, channel) => _ = channel.send(Mode::Windowed),
            GetRawId(_, channel) => _ = channel.send(0),
            GetMonitorSize(_, channel) => _ = channel.send(Some(MONITOR)),
            Screenshot(id, channel) => {
                if let Some(screenshot) = self.screenshot(id) {
                    _ = channel.send(screenshot);
                }
            }
            Run(..) => self.unsupported.push("window::run"),
            RelayoutAll => self.is_outdated = true,
            // The rest only concerns the window manager: moving, icons, decorations and the like.
            _ => {}
        }
    }

    fn screenshot(&mut self, id: Id) -> Option<Screenshot> {
        let (size, pixels) = self.with_interface(id, |interface| interface.rasterise())??;
        Some(Screenshot::new(pixels, size, 1.0))
    }
}
