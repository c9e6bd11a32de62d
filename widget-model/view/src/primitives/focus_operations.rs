//! Operations on iced's own focus, within one element. iced's versions need a widget id, which an
//! application's own element does not give.

use iced::Rectangle;
use iced::advanced::widget::operation::{Focusable, TextInput};
use iced::advanced::widget::{Id, Operation};

/// Finds out whether anything has the focus.
#[derive(Default)]
pub(super) struct HasFocus {
    pub(super) found: bool,
}

impl Operation for HasFocus {
    fn traverse(&mut self, operate: &mut dyn FnMut(&mut dyn Operation)) {
        operate(self);
    }

    fn focusable(&mut self, _: Option<&Id>, _: Rectangle, state: &mut dyn Focusable) {
        self.found |= state.is_focused();
    }
}

/// Focuses the first widget that can be.
#[derive(Default)]
pub(super) struct Focus {
    is_done: bool,
}

impl Operation for Focus {
    fn traverse(&mut self, operate: &mut dyn FnMut(&mut dyn Operation)) {
        operate(self);
    }

    fn focusable(&mut self, _: Option<&Id>, _: Rectangle, state: &mut dyn Focusable) {
        if !self.is_done {
            state.focus();
            self.is_done = true;
        }
    }
}

/// Takes the focus from whatever has it.
pub(super) struct Unfocus;

impl Operation for Unfocus {
    fn traverse(&mut self, operate: &mut dyn FnMut(&mut dyn Operation)) {
        operate(self);
    }

    fn focusable(&mut self, _: Option<&Id>, _: Rectangle, state: &mut dyn Focusable) {
        if state.is_focused() {
            state.unfocus();
        }
    }
}

/// Selects the text of the first text input.
#[derive(Default)]
pub(super) struct SelectAll {
    is_done: bool,
}

impl Operation for SelectAll {
    fn traverse(&mut self, operate: &mut dyn FnMut(&mut dyn Operation)) {
        operate(self);
    }

    fn text_input(&mut self, _: Option<&Id>, _: Rectangle, state: &mut dyn TextInput) {
        if !self.is_done {
            state.select_all();
            self.is_done = true;
        }
    }
}
