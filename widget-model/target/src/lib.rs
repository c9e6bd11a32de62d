//! What dacapo can record and replay, in terms that any toolkit can meet.
//!
//! An application is a tree of named nodes. Each has a [`NodePath`] and a [`Status`], and takes
//! [`Input`]s, which leave [`Effect`]s. A toolkit shows its applications that way by implementing
//! [`Target`], and the recorder and the replay engine ask nothing more of it.
//!
//! This crate knows no widget, no file and no window.

pub mod diff;
mod effect;
mod fault;
pub mod hashing;
mod input;
mod intent;
mod job;
mod missing_library;
mod moves;
mod names;
mod node;
mod path;
mod picture;
mod status;
mod target;
mod watcher;
mod wording;

pub use effect::{Change, EditKind, Effect, LineEdit, Mask, PropertyName, ShortPath};
pub use fault::{Fault, Lapse, OpenSession};
pub use input::{Content, Input, Origin, Refusal, Value};
pub use intent::Intent;
pub use job::{JobState, panic_message};
pub use missing_library::MissingLibrary;
pub use moves::{Control, Dice, Move};
pub use names::{EmptyName, Names};
pub use node::{Blocker, Description, Missing};
pub use path::{APPLICATION, NodePath, ROOT};
pub use picture::{Area, Difference, NoPicture, Picture};
pub use status::{ENABLED, Status, VISIBLE};
pub use target::{Explorable, Target};
pub use watcher::{Properties, Watcher};
pub use wording::{SentenceFn, Wording};
