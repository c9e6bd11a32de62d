//! What dacapo can record and replay, in terms that any toolkit can meet.

mod effect;
mod input;
mod moves;
mod names;
mod path;
mod picture;
mod status;
mod watcher;
mod wording;

pub use effect::{Change, EditKind, Effect, LineEdit, PropertyName, ShortPath};
pub use input::{Content, Input, Refusal, Value};
pub use moves::{Control, Dice, Move};
pub use names::{EmptyName, Names};
pub use path::{APPLICATION, NodePath, ROOT};
pub use picture::{Area, Difference, Picture};
pub use status::{ENABLED, Status, VISIBLE};
pub use watcher::{Properties, Watcher};
pub use wording::{SentenceFn, Wording};
