//! Windows, and the inputs that their frames give, which dialogs share.

use dacapo_target::{Dice, Move};

use super::caption::{caption_accessors, caption_as_property};
use crate::{
    Codec, Context, Icon, Input, Origin, Refusal, Role, Sends, Surroundings, Widget, Wording,
};

const RESIZE: &str = "CATDlgResizeNotification";
const CLOSE: &str = "CATDlgWindCloseNotification";
const MAX_SIDE: u32 = 16_384;
const DEFAULT_PADDING: f32 = 14.0;

/// A main or secondary window. Its menu bar, toolbars and status bar go to its edges, and the rest
/// into a column.
#[derive(Debug)]
pub struct Window {
    text: String,
    size: Option<(u32, u32)>,
    minimum_size: Option<(u32, u32)>,
    padding: f32,
    class: Option<String>,
    icon: Option<Icon>,
}

impl Window {
    /// A window with this title, as large as its contents need.
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            text: title.into(),
            size: None,
            minimum_size: None,
            padding: DEFAULT_PADDING,
            class: None,
            icon: None,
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

    /// Sets the size below which neither a person nor the application can make it.
    #[must_use]
    pub fn with_minimum_size(self, width: u32, height: u32) -> Self {
        Self {
            minimum_size: Some(possible_size(width, height)),
            ..self
        }
    }

    /// Sets the name by which docks and window rules know the application: `WM_CLASS` under X11,
    /// and the application ID under Wayland. It should be that of the `.desktop` file.
    ///
    /// By default it is that of the application's other windows, or else the program's name.
    #[must_use]
    pub fn with_class(self, class: impl Into<String>) -> Self {
        Self {
            class: Some(class.into()),
            ..self
        }
    }

    /// Sets the icon in the title bar and the task bar, which the application's other windows
    /// share. Wayland shows that of the `.desktop` file instead.
    #[must_use]
    pub fn with_icon(self, icon: Icon) -> Self {
        Self {
            icon: Some(icon),
            ..self
        }
    }

    /// The size that was last set or recorded. `None` while it is as large as its contents need.
    pub fn size(&self) -> Option<(u32, u32)> {
        self.size.map(|size| self.at_least_minimum(size))
    }

    /// Resizes it, in logical pixels.
    pub fn set_size(&mut self, width: u32, height: u32) {
        self.size = Some(possible_size(width, height));
    }

    /// The size below which it cannot be made.
    pub fn minimum_size(&self) -> Option<(u32, u32)> {
        self.minimum_size
    }

    /// The class that has been set for the desktop, which is not its class in records.
    #[doc(hidden)]
    pub fn desktop_class(&self) -> Option<&str> {
        self.class.as_deref()
    }

    /// The icon that has been set.
    #[doc(hidden)]
    pub fn icon(&self) -> Option<Icon> {
        self.icon
    }

    /// The room around the contents.
    #[doc(hidden)]
    pub fn padding(&self) -> f32 {
        self.padding
    }

    fn at_least_minimum(&self, (width, height): (u32, u32)) -> (u32, u32) {
        let (least_width, least_height) = self.minimum_size.unwrap_or_default();
        (width.max(least_width), height.max(least_height))
    }
}

fn possible_size(width: u32, height: u32) -> (u32, u32) {
    (width.clamp(1, MAX_SIDE), height.clamp(1, MAX_SIDE))
}

caption_accessors!(Window);

/// The person or the window manager has resized the window or dialog.
#[derive(Debug)]
#[non_exhaustive]
pub struct Resized;

/// The person closes the window. It is destroyed after the handlers, unless one calls
/// [`keep_open`](crate::Ui::keep_open).
#[derive(Debug)]
#[non_exhaustive]
pub struct Closing;

impl Sends<Resized> for Window {}
impl Sends<Closing> for Window {}

/// What a person does to the frame of a window or dialog.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WindowInput {
    /// The end of a resize, to this width and height in logical pixels. A record may give none.
    Resize(Option<(u32, u32)>),
    /// A click on the close button.
    Close,
}

impl WindowInput {
    pub(super) const EVENTS: [&str; 2] = [RESIZE, CLOSE];

    pub(super) fn decode(input: &Input) -> Result<Self, Refusal> {
        match input.event() {
            RESIZE if input.data().is_empty() => Ok(Self::Resize(None)),
            RESIZE => {
                let width = decode_side(input, 0)?;
                let height = decode_side(input, 1)?;
                Ok(Self::Resize(Some((width, height))))
            }
            CLOSE => Ok(Self::Close),
            _ => Err(input.unknown(&Self::EVENTS)),
        }
    }
}

fn decode_side(input: &Input, index: usize) -> Result<u32, Refusal> {
    let side = input.real(index)?;
    if !(1.0..=f64::from(MAX_SIDE)).contains(&side) {
        return Err(input.wrong(index, "a size from 1 to 16,384"));
    }
    Ok(side.round() as u32)
}

impl From<WindowInput> for Input {
    fn from(typed: WindowInput) -> Self {
        match typed {
            WindowInput::Resize(None) => Self::new(RESIZE),
            WindowInput::Resize(Some((width, height))) => Self::new(RESIZE)
                .with(i64::from(width))
                .with(i64::from(height)),
            WindowInput::Close => Self::new(CLOSE),
        }
    }
}

impl Codec for Window {
    type Typed = WindowInput;

    fn encode(&self, typed: WindowInput) -> Input {
        typed.into()
    }

    fn decode(&self, input: &Input) -> Result<WindowInput, Refusal> {
        WindowInput::decode(input)
    }
}

impl Widget for Window {
    fn class(&self) -> &'static str {
        "CATDlgDocument"
    }

    caption_as_property!();

    fn apply(&mut self, input: &Input, context: &mut Context<'_>) -> Result<(), Refusal> {
        match self.decode(input)? {
            WindowInput::Resize(size) => {
                self.size = size.or(self.size);
                context.notify(Resized);
            }
            WindowInput::Close => {
                context.notify(Closing);
                context.close();
            }
        }
        Ok(())
    }

    fn sentence(wording: &Wording<'_>) -> Option<String> {
        let window = wording.subject();
        if wording.is(CLOSE) {
            Some(format!("Close {window}"))
        } else if !wording.is(RESIZE) {
            None
        } else if wording.has_data() {
            let width = wording.rounded(0);
            let height = wording.rounded(1);
            Some(format!("Resize {window} to {width} by {height}"))
        } else {
            Some(format!("Resize {window}"))
        }
    }

    fn role_in_tree(&self) -> Role {
        Role::Window
    }

    fn explorer_moves(&self, _: &Surroundings<'_>, dice: &mut Dice) -> Vec<Move> {
        let size = self.at_least_minimum(dice.window_size());
        let resize = WindowInput::Resize(Some(size));
        vec![
            Move::from(self.encode(WindowInput::Close)),
            Move::from(self.encode(resize)),
        ]
    }

    fn is_closing_input(&self, input: &Input) -> bool {
        self.decode(input) == Ok(WindowInput::Close)
    }

    fn origin(event: &str) -> Option<Origin> {
        (event == RESIZE).then_some(Origin::Resize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codec::assert_round_trips;

    #[test]
    fn its_inputs_come_back_from_their_records() {
        let inputs = [
            WindowInput::Resize(Some((640, 480))),
            WindowInput::Resize(None),
            WindowInput::Close,
        ];
        assert_round_trips(&Window::new(""), &inputs);
    }

    #[test]
    fn its_size_stays_between_its_minimum_and_what_a_record_can_hold() {
        let mut window = Window::new("").with_minimum_size(300, 200);
        assert_eq!(window.size(), None);
        window.set_size(0, u32::MAX);
        assert_eq!(window.size(), Some((300, MAX_SIDE)));
    }
}
