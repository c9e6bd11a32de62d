//! All that the format knows of widgets.
//!
//! These are conventions of the record, which any toolkit may follow by using the same names. They
//! are here because an edit has no application to ask.

use dacapo_target::NodePath;

use crate::datum::Datum;
use crate::interaction::{FIRST_ARGUMENT, Interaction};
use crate::kind::EntryKind;

const MESSAGE_BOX_CLASS: &str = "CATDlgNotify";
const TABS_CLASS: &str = "CATDlgTabContainer";
const TAB_SELECT_EVENT: &str = "CATDlgTabSelectNotification";
pub(crate) const WINDOW_CLOSE_EVENT: &str = "CATDlgWindCloseNotification";
/// The property of a tab container that holds the name of the page in front.
pub(crate) const PAGE_PROPERTY: &str = "selection";

impl Interaction {
    /// The path of the page that it turns to, or checks for.
    ///
    /// A page is a child of its container, but is named in the data and not in the path.
    pub fn page(&self) -> Option<NodePath> {
        let name = self.data.get(self.page_index()?)?.text()?;
        Some(self.path.child(name))
    }

    /// Which of its data names a page.
    pub(crate) fn page_index(&self) -> Option<usize> {
        match self.kind() {
            EntryKind::Input if self.input_event() == TAB_SELECT_EVENT => Some(FIRST_ARGUMENT),
            // The expected value follows the property.
            EntryKind::CheckProperty if self.checks_page() => Some(FIRST_ARGUMENT + 1),
            _ => None,
        }
    }

    fn checks_page(&self) -> bool {
        let property = self.arguments().first().and_then(Datum::text);
        self.class() == TABS_CLASS && property == Some(PAGE_PROPERTY)
    }

    /// Whether it is a click on a window's close box.
    pub fn closes_window(&self) -> bool {
        self.input_event() == WINDOW_CLOSE_EVENT
    }

    /// Whether its target is a message box.
    pub fn is_on_message_box(&self) -> bool {
        self.presumed().class() == MESSAGE_BOX_CLASS
    }

    /// Whether it answers a message box, which the answer destroys.
    pub(crate) fn answers_message_box(&self) -> bool {
        self.is_on_message_box() && !self.is_checkpoint()
    }
}
