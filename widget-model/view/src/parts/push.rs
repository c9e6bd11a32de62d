//! A push button of natural size with only a caption. A window may hold thousands, and is built anew for each
//! interaction; iced's button around a text costs several times as much to build and lay out.

use iced::advanced::text::{self, Paragraph as _, Renderer as _};
use iced::advanced::widget::{Tree, tree};
use iced::advanced::{Clipboard, Layout, Renderer as _, Shell, Widget, layout, renderer};
use iced::widget::button::Status;
use iced::{
    Color, Event, Length, Padding, Rectangle, Renderer, Size, Theme, Vector, alignment, mouse,
    touch,
};

use crate::message::Message;
use crate::spot::Spot;
use crate::style::{self, BUTTON_PADDING, Face};

type Paragraph = <Renderer as text::Renderer>::Paragraph;

pub(crate) struct Push<'a> {
    pub(crate) caption: &'a str,
    /// `None` while it is disabled.
    pub(crate) spot: Option<Spot>,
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
            ..style::line(caption)
        };
        let paragraph = Paragraph::with_text(line);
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

impl Push<'_> {
    fn status(&self, state: &State, is_over: bool) -> Status {
        match (self.spot, is_over, state.is_pressed) {
            (None, ..) => Status::Disabled,
            (_, true, true) => Status::Pressed,
            (_, true, false) => Status::Hovered,
            _ => Status::Active,
        }
    }
}

impl Widget<Message, Theme, Renderer> for Push<'_> {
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
                self.spot
                    .filter(|_| is_over)
                    .into_iter()
                    .for_each(|spot| shell.publish(Message::Press(spot)));
                shell.capture_event();
            }
            Event::Touch(touch::Event::FingerLost { .. }) => state.is_pressed = false,
            _ => {}
        }
        let status = self.status(state, is_over);
        if std::mem::replace(&mut state.status, status) != status {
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
        let (state, bounds) = (tree.state.downcast_ref::<State>(), layout.bounds());
        let look =
            style::button_look(Face::Plain)(theme, self.status(state, cursor.is_over(bounds)));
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
