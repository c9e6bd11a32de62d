//! The command tree of a dacapo application: named nodes, their widgets, and what they notify.
//!
//! The model knows nothing of windows, records or the wall clock. All input comes through
//! [`Application::deliver`], and all time through [`Application::advance`].
//!
//! ```
//! use dacapo_model::widgets::{Activated, PushButton, Window};
//! use dacapo_model::{App, Application, Settings, inputs};
//!
//! let mut app = App::new(Settings::none(), |ui| {
//!     let window = ui.add(ui.application(), "Main", Window::new("Counter"));
//!     let add = ui.add(window, "Add", PushButton::new("Add"));
//!     ui.on(add, |count: &mut u32, _, _: &Activated| *count += 1);
//!     0
//! });
//! let add = app.tree().resolve("CATCommandSelector/CATApplication/Main/Add/").unwrap();
//! app.deliver(add, &inputs::push())?;
//! assert_eq!(*app.state(), 1);
//! # Ok::<(), dacapo_model::Refusal>(())
//! ```

mod application;
mod cascade;
mod clock;
mod commands;
mod effects;
mod fault;
mod geometry;
mod handle;
mod input;
mod inspection;
mod jobs;
mod keys;
mod layout;
mod listeners;
mod look;
mod sessions;
mod settings;
mod tree;
mod ui;
mod widget;
pub mod widgets;

pub use application::{App, Application};
pub use clock::Timer;
pub use commands::{Cancelled, Command, Resumed, Started, Suspended};
pub use effects::Watcher;
pub use fault::Fault;
pub use geometry::{Point, Rect};
pub use handle::{Handle, NodeId};
pub use input::{Input, Refusal, Value};
pub use jobs::{Job, Progress};
pub use keys::{Key, Modifiers, Shortcut};
pub use layout::{Arrangement, Extent, Item, Layout, Parent, Slot};
pub use listeners::{Flow, Notice};
pub use look::{Icon, Theme};
pub use sessions::{OpenSession, Session};
pub use settings::{Settings, SettingsError};
pub use tree::{Change, Missing, Node, Status, Tree};
pub use ui::Ui;
pub use widget::{Appearance, Content, Context, Sends, Widget};

/// The input that a person's gesture on a built-in widget stands for.
pub mod inputs {
    pub use crate::jobs::job_done;
    pub use crate::widgets::inputs::*;
}
