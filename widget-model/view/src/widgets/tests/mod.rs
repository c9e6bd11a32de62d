//! The keyboard and the mouse in fields and dialogs, from iced's events to the model.

mod dates;
mod dialogs;
mod drafts;
mod editing;
mod focus;
mod images;
mod kept;
mod labels;
mod lists;
mod person;
mod repaints;
mod shortcuts;
mod tables;
mod tabs;
