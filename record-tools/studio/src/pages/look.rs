//! What the pages have in common.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use dacapo::widgets::{Bitmap, Editor, Label, TextSpan, TextTone};
use dacapo::{Extent, Handle, Icon, Layout, Parent, Slot, Ui};

use crate::icons;
use crate::messages::state::State;

/// It keeps what is in a pane clear of the splitters around that.
const PANE_PADDING: f32 = 3.0;

impl State {
    pub(super) fn word(self) -> &'static str {
        match self {
            Self::NotRun => "not run",
            Self::Waiting => "waiting",
            Self::Running => "running",
            Self::Passed => "passed",
            Self::Warned => "warning",
            Self::Flaky => "flaky",
            Self::Failed => "failed",
            Self::Error => "error",
            Self::Skipped => "skipped",
        }
    }

    pub(super) fn icon(self) -> Icon {
        match self {
            Self::NotRun | Self::Waiting => icons::UNKNOWN,
            Self::Running => icons::RUN,
            Self::Passed => icons::PASSED,
            Self::Warned | Self::Flaky => icons::WARNING,
            Self::Failed | Self::Error => icons::FAILED,
            Self::Skipped => icons::SKIPPED,
        }
    }

    pub(super) fn tone(self) -> TextTone {
        match self {
            Self::NotRun | Self::Waiting | Self::Skipped => TextTone::Muted,
            Self::Running => TextTone::Accent,
            Self::Passed => TextTone::Success,
            Self::Warned | Self::Flaky => TextTone::Warning,
            Self::Failed | Self::Error => TextTone::Danger,
        }
    }
}

/// A column that takes all the room it can get.
pub(super) fn pane<S: 'static>(ui: &mut Ui<S>, parent: impl Into<Parent>) -> Slot {
    let column = Layout::column().size(Extent::Fill, Extent::Fill);
    ui.layout(parent, column.padding(PANE_PADDING))
}

/// Text that can be scrolled and copied, and not changed.
pub(super) fn text_box<S: 'static>(
    ui: &mut Ui<S>,
    parent: impl Into<Parent>,
    name: &str,
) -> Handle<Editor> {
    let editor = ui.add(parent, name, Editor::multiline(""));
    ui[editor].set_read_only(true);
    ui.set_size(editor, Extent::Fill, Extent::Fill);
    editor
}

/// A label with no text takes no room.
pub(super) fn show_toned<S: 'static>(
    ui: &mut Ui<S>,
    label: Handle<Label>,
    text: &str,
    tone: TextTone,
) {
    ui[label].set_spans([TextSpan::new(text).with_tone(tone)]);
    ui.set_visible(label, !text.is_empty());
}

/// `None` for a picture that is damaged.
pub(super) fn bitmap(png: &str) -> Option<Bitmap> {
    Bitmap::from_png(&BASE64_STANDARD.decode(png).ok()?).ok()
}
