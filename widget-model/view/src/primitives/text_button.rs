//! A button of natural size with only a caption.
//!
//! A window may hold thousands, and iced's button around a text costs several times as much to
//! build and lay out.

use iced::advanced::text::{self, Paragraph as _, Renderer as _};
use iced::advanced::widget::{Tree, tree};
use iced::advanced::{Clipboard, Layout, Renderer as _, Shell, Widget, layout, renderer};
use iced::widget::button::Status;
use iced::{
    Color, Event, Length, Padding, Rectangle, Renderer, Size, Theme, Vector, alignment, mouse,
    touch,
};

use crate::hit_target::HitTarget;
use crate::message::Message;
use crate::style::{self, BUTTON_PADDING, ButtonVariant};

type Paragraph = <Renderer as text::Renderer>::Paragraph;

pub(crate) struct TextButton<'a> {
    pub(crate) caption: &'a str,
    /// `None` while it is disabled.
    pub(crate) target: Option<HitTarget>,
}

struct State {
    caption: Box<str>,
    paragraph: Paragraph,
    size: Size,
    is_pressed: bool,
    /// As of the last event, so that a change asks for a frame.
    status: Status,
}

impl State {
    fn new(caption: &str) -> Self {
        let line = text::Text {
            bounds: Size::INFINITE,
            align_y: alignment::Vertical::Top,
            ..style::single_line(caption)
        };
        let paragraph = Paragraph::with_text(line.as_ref());
        let size = paragraph.min_bounds().expand(Padding::from(BUTTON_PADDING));
        Self {
            caption: caption.into(),
            paragraph,
            size,
            is_pressed: false,
            status: Status::Active,
        }
    }
}

impl TextButton<'_> {
    fn status(&self, state: &State, is_over: bool) -> Status {
        if self.target.is_none() {
            Status::Disabled
        } else if !is_over {
            Status::Active
        } else if state.is_pressed {
            Status::Pressed
        } else {
            Status::Hovered
        }
    }
}

impl Widget<Message, Theme, Renderer> for TextButton<'_> {
    fn size(&self) -> Size<Length> {
        Size::new(Length::Shrink, Length::Shrink)
    }

    fn tag(&self) -> tree::Tag {
        tree::Tag::of::<State>()
    }

    fn state(&self) -> tree::State {
        tree::State::new(State::new(self.caption))
    }

    fn layout(&mut self, tree: &mut Tree, _: &Renderer, limits: &layout::Limits) -> layout::Node {
        let state = tree.state.downcast_mut::<State>();
        if *state.caption != *self.caption {
            *state = State {
                is_pressed: state.is_pressed,
                ..State::new(self.caption)
            };
        }
        layout::Node::new(limits.resolve(Length::Shrink, Length::Shrink, state.size))
    }

    fn update(
        &mut self,
        tree: &mut Tree,
        event: &Event,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        _: &Renderer,
        _: &mut dyn Clipboard,
        shell: &mut Shell<'_, Message>,
        _: &Rectangle,
    ) {
        use mouse::Event::{ButtonPressed, ButtonReleased};
        let state = tree.state.downcast_mut::<State>();
        let is_over = cursor.is_over(layout.bounds()) && !shell.is_event_captured();
        match event {
            Event::Mouse(ButtonPressed(mouse::Button::Left))
            | Event::Touch(touch::Event::FingerPressed { .. })
                if is_over =>
            {
                state.is_pressed = true;
                shell.capture_event();
            }
            Event::Mouse(ButtonReleased(mouse::Button::Left))
            | Event::Touch(touch::Event::FingerLifted { .. })
                if state.is_pressed =>
            {
                state.is_pressed = false;
                if is_over && let Some(target) = self.target {
                    shell.publish(Message::Press(target));
                }
                shell.capture_event();
            }
            Event::Touch(touch::Event::FingerLost { .. }) => state.is_pressed = false,
            _ => {}
        }
        let status = self.status(state, is_over);
        if state.status != status {
            state.status = status;
            shell.request_redraw();
        }
    }

    fn mouse_interaction(
        &self,
        _: &Tree,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        _: &Rectangle,
        _: &Renderer,
    ) -> mouse::Interaction {
        if cursor.is_over(layout.bounds()) {
            mouse::Interaction::Idle
        } else {
            mouse::Interaction::None
        }
    }

    fn draw(
        &self,
        tree: &Tree,
        renderer: &mut Renderer,
        theme: &Theme,
        _: &renderer::Style,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        viewport: &Rectangle,
    ) {
        let state = tree.state.downcast_ref::<State>();
        let bounds = layout.bounds();
        let status = self.status(state, cursor.is_over(bounds));
        let look = style::button(ButtonVariant::Plain)(theme, status);
        let quad = renderer::Quad {
            bounds,
            border: look.border,
            shadow: look.shadow,
            snap: look.snap,
        };
        renderer.fill_quad(quad, look.background.unwrap_or(Color::TRANSPARENT.into()));
        let padding = Padding::from(BUTTON_PADDING);
        let corner = bounds.position() + Vector::new(padding.left, padding.top);
        renderer.fill_paragraph(&state.paragraph, corner, look.text_color, *viewport);
    }
}
