//! The steps of an iced application's record, and how they read.
//!
//! They are here so that `mkodt` and `recordtools`, which start no application, have the words too.

use dacapo_target::Wording;

use crate::conventions::WINDOW_CLOSE_EVENT;
use crate::widget_path::CLASS_PREFIX;
pub use crate::widget_path::WidgetPath;

/// A button goes down and up.
pub const CLICK: &str = "Click";
/// The same, with moves between.
pub const DRAG: &str = "Drag";
/// The pointer moves, and the application hears of it.
pub const HOVER: &str = "Hover";
/// The wheel turns, and scrolls nothing.
pub const WHEEL: &str = "Wheel";
/// A scrollable moves, and the application hears of it.
pub const SCROLL: &str = "Scroll";
/// Text is typed.
pub const TYPE: &str = "Type";
/// Any other key is pressed.
pub const KEY: &str = "Key";
/// A message of a task or a subscription is delivered.
pub const RECEIVE: &str = "Receive";
/// A window gets another size.
pub const RESIZE: &str = "Resize";
/// A window's close box is clicked.
pub const CLOSE: &str = WINDOW_CLOSE_EVENT;

/// A field's whole text is replaced. This and the next three come only from hand-written lines.
pub const SET_TEXT: &str = "SetText";
/// The same, and Enter is pressed.
pub const SUBMIT_TEXT: &str = "SubmitText";
/// A toggle is clicked, unless it has the wanted state.
pub const SET_CHECKED: &str = "SetChecked";
/// A pick list or a combo box is opened, and one of its options is clicked.
pub const CHOOSE: &str = "Choose";

/// The property of a window that effects list a step's messages under.
pub const SENDS: &str = "sends";
/// The one that they list the names under that have come or gone.
pub const SHOWS: &str = "shows";
/// The property of a pick list that holds the name of the chosen option.
pub(crate) const SELECTION: &str = "selection";

/// `None` unless it is a step of an iced application.
pub(crate) fn sentence(wording: &Wording<'_>) -> Option<String> {
    let kind = wording.class().strip_prefix(CLASS_PREFIX)?;
    let subject = wording.subject();
    let is_window = kind == "Window";
    Some(match wording.short_event() {
        CLICK if kind == "Option" => format!("Choose {subject}"),
        CLICK if is_window => format!("Click the background of {subject}"),
        CLICK if wording.rounded(0) == 2.0 => format!("Right-click {subject}"),
        CLICK => format!("Click {subject}"),
        DRAG => format!("Drag on {subject}"),
        HOVER => format!("Move the pointer over {subject}"),
        WHEEL => format!("Turn the wheel over {subject}"),
        SCROLL => format!("Scroll {subject}"),
        TYPE => format!("Type {} into {subject}", wording.datum(0)),
        KEY => format!("Press {}", wording.datum(0)),
        RECEIVE => format!("Receive {}", wording.datum(0)),
        RESIZE => {
            let width = wording.rounded(0);
            format!("Resize {subject} to {width} by {}", wording.rounded(1))
        }
        _ if wording.is(CLOSE) => format!("Close {subject}"),
        _ => return None,
    })
}
