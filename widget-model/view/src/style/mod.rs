//! The themes, and the styles that several widgets share. A style of one widget alone is in that
//! widget's file.

mod buttons;
mod containers;
mod fields;
mod palette;
mod typography;

pub(crate) use buttons::{BUTTON_PADDING, ButtonVariant, button};
pub(crate) use containers::{RADIUS, chrome, outline, popup, rule, scroll_area};
pub(crate) use fields::{FIELD_PADDING, field};
pub(crate) use palette::{Colours, colours, theme};
pub(crate) use typography::{FONT, SMALL_TEXT_SIZE, TEXT_SIZE, single_line, text_width};
