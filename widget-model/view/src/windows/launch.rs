//! Starts iced's event loop, and gets the driver back however that ends.

use std::any::Any;
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;

use dacapo_target::{MissingLibrary, panic_message};

use super::daemon::{Daemon, DriverSlot};
use crate::driver::{Driver, Next};
use crate::style;

/// Why the windows closed before the driver asked for it.
#[derive(Debug, thiserror::Error)]
pub enum WindowsError {
    /// There is no display, or it cannot be used.
    #[error("cannot open a window: {0}")]
    Display(String),
    /// A library of the system is missing or damaged.
    #[error("cannot open a window: {0}")]
    Library(MissingLibrary),
    /// The event loop ended by itself, as it does when a compositor goes away.
    #[error("the display was lost")]
    Lost,
    /// A handler or a view panicked.
    #[error("the application panicked")]
    Panicked(Box<dyn Any + Send>),
}

/// Whether the environment names a display.
pub fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

/// Shows the driver's windows until it says [`Exit`](crate::Next::Exit), and gives it back. A
/// process can do this only once.
pub fn run<D: Driver>(driver: D) -> (D, Result<(), WindowsError>) {
    // Boxed, so that iced's event loop is compiled once and not for each type of driver.
    let slot: DriverSlot = Rc::new(Cell::new(Some(Box::new(driver))));
    let result = run_event_loop(&slot);
    let driver: Box<dyn Any> = slot
        .take()
        .expect("the daemon gives the driver back when it is dropped");
    let driver: Box<D> = driver.downcast().expect("it is the driver that was boxed");
    if result.is_ok() && driver.next() != Next::Exit {
        return (*driver, Err(WindowsError::Lost));
    }
    (*driver, result)
}

fn run_event_loop(slot: &DriverSlot) -> Result<(), WindowsError> {
    if !has_display() {
        let reason = "neither DISPLAY nor WAYLAND_DISPLAY is set";
        return Err(WindowsError::Display(reason.into()));
    }
    let has_booted = Rc::new(Cell::new(false));
    let boot = {
        let slot = slot.clone();
        let has_booted = has_booted.clone();
        move || {
            has_booted.set(true);
            let mut daemon = Daemon::new(slot.clone());
            let task = daemon.settle();
            (daemon, task)
        }
    };
    let settings = iced::Settings {
        default_font: style::FONT,
        default_text_size: style::TEXT_SIZE.into(),
        ..Default::default()
    };
    let program = iced::daemon(boot, Daemon::update, Daemon::view)
        .title(Daemon::title)
        .theme(Daemon::theme)
        .settings(settings);
    match panic::catch_unwind(AssertUnwindSafe(|| program.run())) {
        Ok(result) => result.map_err(|error| WindowsError::Display(error.to_string())),
        Err(panic) if has_booted.get() => Err(WindowsError::Panicked(panic)),
        // iced panics when it cannot load a library or reach the display.
        Err(panic) => match MissingLibrary::named_in(panic_message(&*panic)) {
            Some(library) => Err(WindowsError::Library(library)),
            None => Err(WindowsError::Display("the display does not answer".into())),
        },
    }
}
