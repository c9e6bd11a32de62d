//! Any text, in either direction, on top of iced and cosmic-text.
//!
//! All text goes through [`stand_ins`] on its way to iced, as a few characters make cosmic-text
//! panic. iced's two fields of text take every line to run from left to right, but they are generic
//! in their renderer: [`renderer`] gives them a [`paragraph`] and an [`editor`] that know better,
//! by [`carets`]. [`line_field`] and [`lines_field`] make elements of the result.
//!
//! [`fonts`] decides which font draws a character, and [`font_check`] finds those that the system's
//! fonts drew. [`styled`] shapes a text of several styles, and [`cutting`] shortens a line.
//!
//! Right-to-left text is given no alignment but iced's default. With any other, iced leaves a single
//! right-to-left line at the far edge of its bounds, which may be infinitely far.

pub(crate) mod carets;
pub(crate) mod cutting;
pub(crate) mod editor;
pub(crate) mod font_check;
pub(crate) mod fonts;
pub(crate) mod line_field;
pub(crate) mod lines_field;
pub(crate) mod paragraph;
pub(crate) mod renderer;
pub(crate) mod stand_ins;
pub(crate) mod styled;

#[cfg(test)]
pub(crate) mod any_text;
#[cfg(test)]
mod tests;
