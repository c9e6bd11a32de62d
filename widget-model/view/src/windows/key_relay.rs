//! What a window shows while another takes its place. It has the keyboard until that one is on
//! screen, so it passes the keys on.

use iced::advanced::widget::Tree;
use iced::advanced::{Clipboard, Layout, Shell, Widget, layout, renderer};
use iced::{Event, Length, Rectangle, Renderer, Size, Theme, mouse};

use super::retained::SavedState;
use crate::message::Message;

pub(super) struct KeyRelay(pub(super) SavedState);

impl Widget<Message, Theme, Renderer> for KeyRelay {
    fn size(&self) -> Size<Length> {
        Size::new(Length::Fill, Length::Fill)
    }

    fn layout(&mut self, _: &mut Tree, _: &Renderer, limits: &layout::Limits) -> layout::Node {
        layout::Node::new(limits.max())
    }

    fn update(
        &mut self,
        _: &mut Tree,
        event: &Event,
        _: Layout<'_>,
        _: mouse::Cursor,
        _: &Renderer,
        _: &mut dyn Clipboard,
        shell: &mut Shell<'_, Message>,
        _: &Rectangle,
    ) {
        if let Event::Keyboard(_) = event {
            self.0.relay(event.clone());
            shell.publish(Message::KeyRelayed);
        }
    }

    fn draw(
        &self,
        _: &Tree,
        _: &mut Renderer,
        _: &Theme,
        _: &renderer::Style,
        _: Layout<'_>,
        _: mouse::Cursor,
        _: &Rectangle,
    ) {
    }
}
