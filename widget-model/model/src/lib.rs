//! The command tree of a dacapo application: named nodes, their widgets, and what they notify.
//!
//! The model knows nothing of windows, records or the wall clock. All input comes through
//! [`Application::deliver`], all time through [`Application::advance`], and all else through
//! [`Application::outside`].
//!
//! An [`App`] joins an application's state to its [`Ui`], which is a [`Tree`] with handlers and a
//! clock. Each node of the tree has a [`Widget`], and only that widget's own file knows its type:
//! the rest ask it to describe itself. Front ends see an [`Application`], and read its tree.
//!
//! ```
//! use dacapo_model::widgets::{Activated, PushButton, Window};
//! use dacapo_model::{Action, App, Application, Settings};
//!
//! let mut app = App::new(Settings::none(), |ui| {
//!     let window = ui.add(ui.application(), "Main", Window::new("Counter"));
//!     let add = ui.add(window, "Add", PushButton::new("Add"));
//!     ui.on(add, |count: &mut u32, _, _: &Activated| *count += 1);
//!     0
//! });
//! let path = "CATCommandSelector/CATApplication/Main/Add/".into();
//! let add = app.tree().find(&path).unwrap();
//! let click = app.tree().input_for(add, Action::Click);
//! app.deliver(add, &click)?;
//! assert_eq!(*app.state(), 1);
//! # Ok::<(), dacapo_model::Refusal>(())
//! ```

mod application;
mod built_in;
mod clock;
mod codec;
mod command;
mod command_notices;
mod context;
mod description;
mod fault;
mod font;
mod geometry;
mod handle;
mod inspection;
mod job;
mod keys;
mod layout;
mod listeners;
mod look;
mod notice;
mod place;
mod progress;
mod queue;
mod sessions;
mod settings;
mod splitter;
mod tree;
mod ui;
mod widget;
pub mod widgets;

pub use application::{App, Application};
pub use built_in::{origin, sentence};
pub use clock::Timer;
pub use codec::Codec;
pub use command::Command;
pub use command_notices::{Cancelled, Resumed, Started, Suspended};
pub use context::Context;
pub use dacapo_target::{Content, Input, Refusal, Status, Value, Wording};
pub use description::{Action, Focusability, Origin, Role, Surroundings};
pub use fault::Fault;
pub use font::FontError;
pub use geometry::{Point, Rect};
pub use handle::{Handle, NodeId};
pub use job::Job;
pub use keys::{Key, Modifiers, Shortcut};
pub use layout::{Arrangement, Extent, Item, Layout, Parent, Slot};
pub use look::{Icon, Theme};
pub use notice::{Flow, Notice};
pub use progress::Progress;
pub use sessions::{OpenSession, Session};
pub use settings::{Settings, SettingsError};
pub use tree::{Change, FocusRequest, Missing, Node, Revision, Tree};
pub use ui::{Call, Ui};
pub use widget::{Appearance, Sends, Widget};
