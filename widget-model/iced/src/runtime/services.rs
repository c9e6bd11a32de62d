//! The clipboard and the fonts, which iced provides to widgets and to tasks alike.

use std::borrow::Cow;

use dacapo_outside::Outside;
use iced_program::core::{self, clipboard::Kind};
use iced_program::graphics::text::font_system;

/// The real clipboard in a capture, which stores what it reads, and that stored text in a replay.
pub(super) struct Clipboard(pub(super) Outside);

impl core::Clipboard for Clipboard {
    fn read(&self, kind: Kind) -> Option<String> {
        match kind {
            Kind::Standard => self.0.clipboard(),
            Kind::Primary => None,
        }
    }

    fn write(&mut self, kind: Kind, contents: String) {
        if kind == Kind::Standard {
            self.0.copy(contents);
        }
    }
}

pub(super) fn load_font(bytes: Cow<'static, [u8]>) {
    let mut fonts = font_system().write().expect("no user of it has panicked");
    fonts.load_font(bytes);
}
