//! The model, with no view and no record.

mod descriptions;
mod rules;
mod sentences;
