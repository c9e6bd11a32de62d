use crate::{Context, Input, Refusal, Sends, Widget};

pub(super) const RESIZE: &str = "CATDlgResizeNotification";
pub(super) const CLOSE: &str = "CATDlgWindCloseNotification";
const MAX_SIDE: f64 = 16_384.0;

/// The end of a resize of a window or dialog, in logical pixels.
pub fn resize(width: u32, height: u32) -> Input {
    Input::new(RESIZE)
        .with(i64::from(width))
        .with(i64::from(height))
}

/// Whether an event is a resize, which needs no way past a blocking box.
pub fn is_resize(event: &str) -> bool {
    event == RESIZE
}

/// A click on the close button of a window or dialog.
pub fn close_window() -> Input {
    Input::new(CLOSE)
}

/// The person has resized the window or dialog.
#[derive(Debug)]
#[non_exhaustive]
pub struct Resized;

/// The person closes the window. It is destroyed after the handlers, unless one calls
/// [`keep_open`](crate::Ui::keep_open).
#[derive(Debug)]
#[non_exhaustive]
pub struct Closing;

/// A main or secondary window. Its menu bar, toolbars and status bar go to its edges, and the rest into a column.
#[derive(Debug)]
pub struct Window {
    text: String,
    size: Option<(u32, u32)>,
    padding: f32,
}

caption!(Window);

impl Window {
    /// A window with this title, as large as its contents need.
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            text: title.into(),
            size: None,
            padding: 14.0,
        }
    }

    /// Sets the first size, in logical pixels.
    #[must_use]
    pub fn with_size(self, width: u32, height: u32) -> Self {
        Self {
            size: Some((width, height)),
            ..self
        }
    }

    /// Sets the room around the contents.
    #[must_use]
    pub fn with_padding(self, padding: f32) -> Self {
        Self { padding, ..self }
    }

    /// The first size, or that of the last recorded resize.
    pub fn size(&self) -> Option<(u32, u32)> {
        self.size
    }

    /// The room around the contents.
    #[doc(hidden)]
    pub fn padding(&self) -> f32 {
        self.padding
    }
}

impl Sends<Resized> for Window {}
impl Sends<Closing> for Window {}

impl Widget for Window {
    captioned!("CATDlgDocument");

    fn apply(&mut self, input: &Input, context: &mut Context<'_>) -> Result<(), Refusal> {
        match input.event() {
            RESIZE => apply_resize(&mut self.size, input, context),
            CLOSE => {
                context.notify(Closing);
                context.close();
                Ok(())
            }
            _ => Err(input.unknown(&[RESIZE, CLOSE])),
        }
    }
}

pub(super) fn apply_resize(
    size: &mut Option<(u32, u32)>,
    input: &Input,
    context: &mut Context<'_>,
) -> Result<(), Refusal> {
    let side = |index| match input.real(index)? {
        side @ 1.0..=MAX_SIDE => Ok(side.round() as u32),
        _ => Err(input.wrong(index, "a size from 1 to 16,384")),
    };
    if !input.data().is_empty() {
        *size = Some((side(0)?, side(1)?));
    }
    context.notify(Resized);
    Ok(())
}
