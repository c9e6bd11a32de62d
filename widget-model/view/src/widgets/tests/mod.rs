//! The keyboard and the mouse in fields and dialogs, from iced's events to the model.

mod dates;
mod dialogs;
mod editing;
mod person;
mod shortcuts;
mod tables;
