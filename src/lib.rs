//! A desktop widget toolkit whose applications can be recorded, and replayed as regression tests.
//!
//! An application is a tree of named nodes, a state of its own, and handlers that are lent both.
//!
//! ```no_run
//! use std::process::ExitCode;
//!
//! use dacapo::Ui;
//! use dacapo::widgets::{Activated, Editor, Label, PushButton, Window};
//!
//! struct Hello {
//!     greetings: u32,
//! }
//!
//! fn main() -> ExitCode {
//!     dacapo::run(build)
//! }
//!
//! fn build(ui: &mut Ui<Hello>) -> Hello {
//!     let window = ui.add(ui.application(), "Hello", Window::new("Hello"));
//!     let name = ui.add(window, "Name", Editor::new("world"));
//!     let output = ui.add(window, "Output", Label::new(""));
//!     let greet = ui.add(window, "Greet", PushButton::new("Greet"));
//!     ui.on(greet, move |app, ui, _: &Activated| {
//!         app.greetings += 1;
//!         let text = format!("Hello, {}!", ui[name].text());
//!         ui[output].set_text(text);
//!     });
//!     Hello { greetings: 0 }
//! }
//! ```
//!
//! `mkodt -s X -C` captures what a person does in it, and `mkodt -s X` replays that.
//!
//! What is documented here keeps working in later releases. Hidden items, and the `dacapo-*` crates
//! below this one, may change.

mod launch;
mod scenario;
pub mod steps;

pub use dacapo_model::{
    Cancelled, Command, Extent, Flow, FontError, Handle, Icon, Job, Key, Layout, Modifiers, NodeId,
    Notice, Parent, Point, Progress, Rect, Resumed, Session, SettingsError, Shortcut, Slot,
    Started, Suspended, Theme, Timer, Ui,
};
pub use launch::run;

/// The built-in widgets, and the notifications that they send.
///
/// A constructor takes what a widget cannot do without, and builder methods take the rest.
/// Setters change a widget and notify nobody.
pub mod widgets {
    pub use dacapo_model::widgets::exported::*;
}

/// The types of [`Ui::call`], [`Ui::stream`] and the other ways to ask the outside world.
pub mod outside {
    pub use dacapo_model::Call;
    pub use dacapo_outside::{Closed, ProgramError, ProgramOutput, Sender, jiff};
}

/// What an application needs to define a widget of its own.
///
/// ```
/// use dacapo::custom::iced::widget::button;
/// use dacapo::custom::{Appearance, Context, Input, Refusal, Sends, Widget, drawn_by};
///
/// struct Counter(i64);
/// struct Counted;
///
/// impl Sends<Counted> for Counter {}
///
/// impl Widget for Counter {
///     fn class(&self) -> &'static str {
///         "Counter"
///     }
///
///     fn apply(&mut self, input: &Input, context: &mut Context<'_>) -> Result<(), Refusal> {
///         input.expect("Count")?;
///         self.0 += input.int(0)?;
///         context.notify(Counted);
///         Ok(())
///     }
///
///     fn appearance(&self) -> Appearance {
///         drawn_by(|_: &Self| button("+1").on_press(Input::new("Count").with(1)).into())
///     }
/// }
/// ```
pub mod custom {
    pub use dacapo_model::{
        Appearance, Content, Context, Input, Refusal, Sends, Value, Widget, Wording,
    };
    pub use dacapo_view::{Aim, Description, described_by, drawn_and_aimed_by, drawn_by, iced};
}

/// The manual's examples, as doctests.
#[cfg(doctest)]
#[doc = include_str!("../docs/tutorial.md")]
#[doc = include_str!("../docs/guide.md")]
#[doc = include_str!("../docs/tables.md")]
#[doc = include_str!("../docs/text.md")]
#[doc = include_str!("../docs/windows.md")]
#[doc = include_str!("../docs/accessibility.md")]
#[doc = include_str!("../docs/outside.md")]
struct Manual;
