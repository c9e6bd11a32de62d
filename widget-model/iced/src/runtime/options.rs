//! The variables that replay a record in another window size, text size or theme.

use dacapo_protocol::variables;
use iced_program::core::{Pixels, Size, theme};

const WINDOW_SIZE: &str = "DACAPO_WINDOW_SIZE";
const TEXT_SIZE: &str = "DACAPO_TEXT_SIZE";
const THEME: &str = "DACAPO_THEME";
/// The most pixels along one side of a window.
pub(crate) const LONGEST_SIDE: u16 = 8000;

#[derive(Clone, Copy, Default)]
pub(crate) struct Options {
    /// Of every window, whatever the application or the record says.
    pub(crate) window_size: Option<Size>,
    /// Of all text that has no size of its own.
    pub(crate) text_size: Option<Pixels>,
    /// The system's, which an application that has a theme of its own does not heed.
    pub(crate) theme: theme::Mode,
}

impl Options {
    pub(crate) fn from_environment() -> Result<Self, String> {
        let theme = read(THEME, "`light` or `dark`", |text| match text {
            "light" => Some(theme::Mode::Light),
            "dark" => Some(theme::Mode::Dark),
            _ => None,
        })?;
        Ok(Self {
            window_size: read(WINDOW_SIZE, "like 800x600, up to 8000 a side", size)?,
            text_size: read(TEXT_SIZE, "from 1 to 200", |it| pixels(it, 200).map(Pixels))?,
            theme: theme.unwrap_or_default(),
        })
    }
}

fn read<T>(name: &str, expected: &str, parse: fn(&str) -> Option<T>) -> Result<Option<T>, String> {
    let Some(text) = variables::get(name) else {
        return Ok(None);
    };
    match parse(&text.to_lowercase()) {
        None => Err(format!("{name} is {text:?}, and should be {expected}")),
        value => Ok(value),
    }
}

fn size(text: &str) -> Option<Size> {
    let (width, height) = text.split_once(['x', '×'])?;
    let width = pixels(width, LONGEST_SIDE)?;
    Some(Size::new(width, pixels(height, LONGEST_SIDE)?))
}

fn pixels(text: &str, most: u16) -> Option<f32> {
    let number: f32 = text.trim().parse().ok()?;
    (1.0..=most.into()).contains(&number).then_some(number)
}
