//! The wrapper of every spot: it tells where the spot is, and keeps iced's focus in step with the desk's.

use dacapo_model::NodeId;
use iced::advanced::widget::operation::{Focusable, TextInput};
use iced::advanced::widget::{Id, Operation, Tree, tree};
use iced::advanced::{Clipboard, Layout, Renderer as _, Shell, Widget, layout, overlay, renderer};
use iced::{Color, Event, Length, Rectangle, Renderer, Size, Theme, Vector, keyboard, mouse};

use crate::message::Message;
use crate::spot::Spot;
use crate::{Element, style};

/// How a spot takes the keyboard.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// It holds other spots, and passes keys on to them.
    Container,
    /// The desk works it by keyboard.
    Control { has_ring: bool },
    /// It takes keys itself, while it has the focus.
    Field { is_focused: bool },
    /// It takes nothing at all.
    Disabled,
}

pub(crate) struct Marker<'a> {
    pub(crate) spot: Spot,
    pub(crate) role: Role,
    pub(crate) context_menu: Option<NodeId>,
    pub(crate) content: Element<'a>,
}

struct State {
    spot: Spot,
    had_focus: bool,
}

impl Marker<'_> {
    fn follow_focus(
        &mut self,
        is_focused: bool,
        tree: &mut Tree,
        layout: Layout<'_>,
        renderer: &Renderer,
    ) {
        let had_focus = std::mem::replace(
            &mut tree.state.downcast_mut::<State>().had_focus,
            is_focused,
        );
        let mut run = |mut step: FocusStep| {
            self.content.as_widget_mut().operate(
                &mut tree.children[0],
                layout,
                renderer,
                &mut step,
            );
            step
        };
        if !is_focused {
            run(FocusStep::Leave);
        } else if run(FocusStep::Look { found: false }) == (FocusStep::Look { found: false }) {
            run(FocusStep::Enter);
            // Arriving by Tab selects the text, so that typing replaces it.
            if !had_focus {
                run(FocusStep::SelectAll);
            }
        }
    }
}

impl Widget<Message, Theme, Renderer> for Marker<'_> {
    fn size(&self) -> Size<Length> {
        self.content.as_widget().size()
    }

    fn tag(&self) -> tree::Tag {
        tree::Tag::of::<State>()
    }

    fn state(&self) -> tree::State {
        tree::State::new(State {
            spot: self.spot,
            had_focus: false,
        })
    }

    fn children(&self) -> Vec<Tree> {
        vec![Tree::new(&self.content)]
    }

    fn diff(&self, tree: &mut Tree) {
        // iced matches states by position. Another node in this place must not inherit a press or a caret.
        if tree.state.downcast_ref::<State>().spot == self.spot {
            tree.children[0].diff(&self.content);
        } else {
            (tree.state, tree.children) = (self.state(), self.children());
        }
    }

    fn layout(
        &mut self,
        tree: &mut Tree,
        renderer: &Renderer,
        limits: &layout::Limits,
    ) -> layout::Node {
        self.content
            .as_widget_mut()
            .layout(&mut tree.children[0], renderer, limits)
    }

    fn operate(
        &mut self,
        tree: &mut Tree,
        layout: Layout<'_>,
        renderer: &Renderer,
        operation: &mut dyn Operation,
    ) {
        operation.custom(None, layout.bounds(), &mut self.spot);
        operation.traverse(&mut |operation| {
            self.content.as_widget_mut().operate(
                &mut tree.children[0],
                layout,
                renderer,
                operation,
            );
        });
    }

    fn update(
        &mut self,
        tree: &mut Tree,
        event: &Event,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        renderer: &Renderer,
        clipboard: &mut dyn Clipboard,
        shell: &mut Shell<'_, Message>,
        viewport: &Rectangle,
    ) {
        let is_key = matches!(event, Event::Keyboard(keyboard::Event::KeyPressed { .. }));
        let pressed = match event {
            Event::Mouse(mouse::Event::ButtonPressed(button))
                if cursor.is_over(layout.bounds()) =>
            {
                Some(*button)
            }
            _ => None,
        };
        match self.role {
            Role::Disabled if !matches!(event, Event::Window(_)) => return,
            Role::Control { .. } if is_key => return,
            Role::Field { is_focused } => {
                self.follow_focus(is_focused, tree, layout, renderer);
                if pressed == Some(mouse::Button::Left) && !is_focused {
                    shell.publish(Message::Focus(self.spot));
                }
            }
            _ => {}
        }
        let child = &mut tree.children[0];
        self.content.as_widget_mut().update(
            child, event, layout, cursor, renderer, clipboard, shell, viewport,
        );
        if let (Some(mouse::Button::Right), Some(menu), false) =
            (pressed, self.context_menu, shell.is_event_captured())
        {
            shell.publish(Message::OpenContext(menu));
            shell.capture_event();
        }
    }

    fn mouse_interaction(
        &self,
        tree: &Tree,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        viewport: &Rectangle,
        renderer: &Renderer,
    ) -> mouse::Interaction {
        let interaction = self.content.as_widget().mouse_interaction(
            &tree.children[0],
            layout,
            cursor,
            viewport,
            renderer,
        );
        // A desktop's buttons keep the arrow. `Idle` still tells a stack that this spot covers what is below it.
        let is_arrow = self.role == Role::Disabled || interaction == mouse::Interaction::Pointer;
        if is_arrow && cursor.is_over(layout.bounds()) {
            mouse::Interaction::Idle
        } else {
            interaction
        }
    }

    fn draw(
        &self,
        tree: &Tree,
        renderer: &mut Renderer,
        theme: &Theme,
        defaults: &renderer::Style,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        viewport: &Rectangle,
    ) {
        let colours = style::colours(theme);
        let defaults = if self.role == Role::Disabled {
            &renderer::Style {
                text_color: colours.disabled,
            }
        } else {
            defaults
        };
        self.content.as_widget().draw(
            &tree.children[0],
            renderer,
            theme,
            defaults,
            layout,
            cursor,
            viewport,
        );
        if self.role == (Role::Control { has_ring: true }) {
            let border = style::outline(colours.accent)
                .width(2)
                .rounded(style::RADIUS + 2.0);
            let quad = renderer::Quad {
                bounds: layout.bounds().expand(3),
                border,
                ..Default::default()
            };
            renderer.fill_quad(quad, Color::TRANSPARENT);
        }
    }

    fn overlay<'b>(
        &'b mut self,
        tree: &'b mut Tree,
        layout: Layout<'b>,
        renderer: &Renderer,
        viewport: &Rectangle,
        translation: Vector,
    ) -> Option<overlay::Element<'b, Message, Theme, Renderer>> {
        self.content.as_widget_mut().overlay(
            &mut tree.children[0],
            layout,
            renderer,
            viewport,
            translation,
        )
    }
}

#[derive(PartialEq, Eq)]
enum FocusStep {
    Look { found: bool },
    Enter,
    SelectAll,
    Leave,
    Done,
}

impl Operation for FocusStep {
    fn traverse(&mut self, operate: &mut dyn FnMut(&mut dyn Operation)) {
        operate(self);
    }

    fn focusable(&mut self, _: Option<&Id>, _: Rectangle, state: &mut dyn Focusable) {
        match self {
            Self::Look { found } => *found |= state.is_focused(),
            Self::Leave if state.is_focused() => state.unfocus(),
            Self::Enter => {
                state.focus();
                *self = Self::Done;
            }
            _ => {}
        }
    }

    fn text_input(&mut self, _: Option<&Id>, _: Rectangle, state: &mut dyn TextInput) {
        if *self == Self::SelectAll {
            state.select_all();
            *self = Self::Done;
        }
    }
}
