//! A whole window.

use dacapo_model::NodeId;
use iced::Length;
use iced::widget::Column;

use crate::message::Element;
use crate::primitives::root::{InputMode, Layers, Root};
use crate::recipient::Recipient;
use crate::state::ViewState;
use crate::widget_view::{ElementContext, Views};

impl<'a> ElementContext<'a> {
    pub(crate) fn new(
        views: Views,
        state: &'a ViewState,
        recipient: &'a dyn Recipient,
        surface: NodeId,
    ) -> Self {
        let tree = recipient.app().tree();
        let has_keyboard = recipient.interactivity().is_input() && tree.obstacle(surface).is_none();
        let focus = if has_keyboard {
            state.focus_in(surface)
        } else {
            None
        };
        Self {
            views,
            state,
            recipient,
            tree,
            surface,
            focus,
            is_measuring: false,
            is_enabled: tree.status(surface).enabled,
            is_in_row: false,
            is_in_toolbar: false,
            is_in_scroll_area: false,
        }
    }

    /// The window, with its popups.
    pub(crate) fn root(self) -> Root<'a> {
        let layers = Layers {
            content: self.content(),
            popups: self.popups(),
        };
        let mode = InputMode {
            surface: self.surface,
            interactivity: self.recipient.interactivity(),
            is_blocked: self.tree.obstacle(self.surface).is_some(),
            is_dragging: self.state.drag.is_some(),
            menu_bar: self.open_menu_bar(),
        };
        let held_key = &self.state.held_key;
        Root {
            layers,
            mode,
            held_key,
            repaint: self.state.repaint,
        }
    }

    /// The window's contents, each at its natural size.
    pub(crate) fn natural_content(mut self) -> Element<'a> {
        self.is_measuring = true;
        self.content()
    }

    fn content(self) -> Element<'a> {
        let view = self.views.of(&self.tree[self.surface]);
        let content = view
            .window_content(self)
            .unwrap_or_else(Column::new)
            .width(self.fill_width(Length::Shrink))
            .height(self.fill_height(Length::Shrink));
        self.container(self.surface, content)
    }
}
