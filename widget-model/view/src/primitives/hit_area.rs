//! The wrapper of every [`HitTarget`]. It tells widget operations where the target is, which many
//! of iced's widgets do not, and lets through only the events that are meant for it.

use dacapo_model::NodeId;
use iced::advanced::widget::{Operation, Tree, tree};
use iced::advanced::{Clipboard, Layout, Renderer as _, Shell, Widget, layout, overlay, renderer};
use iced::{Color, Event, Length, Rectangle, Renderer, Size, Theme, Vector, keyboard, mouse};

use super::focus_operations::{Focus, HasFocus, SelectAll, Unfocus};
use crate::hit_target::HitTarget;
use crate::message::{Element, Message};
use crate::style;

/// How far outside a control its focus ring is.
const RING_GAP: f32 = 3.0;
const RING_WIDTH: f32 = 2.0;

/// How a target takes the keyboard.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum AreaKind {
    /// It holds other targets, and passes keys on to them.
    Container,
    /// Its element sees no keys: they go to its widget's view as messages.
    Control { has_ring: bool },
    /// Its element takes keys itself, while it has the focus.
    Field { is_focused: bool, has_draft: bool },
    /// It takes nothing at all.
    Disabled,
}

pub(crate) struct HitArea<'a> {
    pub(crate) target: HitTarget,
    pub(crate) kind: AreaKind,
    /// The menu that a right click opens, unless the content takes the click.
    pub(crate) context_menu: Option<NodeId>,
    pub(crate) content: Element<'a>,
}

struct State {
    target: HitTarget,
    had_focus: bool,
}

impl HitArea<'_> {
    /// Makes iced's focus within the content agree with ours.
    fn follow_focus(
        &mut self,
        is_focused: bool,
        has_draft: bool,
        tree: &mut Tree,
        layout: Layout<'_>,
        renderer: &Renderer,
    ) {
        let state = tree.state.downcast_mut::<State>();
        let had_focus = state.had_focus;
        // Typing that a box has interrupted goes on, so the next key must not replace the text.
        state.had_focus = is_focused || (had_focus && has_draft);

        let content = self.content.as_widget_mut();
        let mut run = |operation: &mut dyn Operation| {
            content.operate(&mut tree.children[0], layout, renderer, operation);
        };
        if !is_focused {
            run(&mut Unfocus);
            return;
        }
        let mut has_focus = HasFocus::default();
        run(&mut has_focus);
        if has_focus.found {
            return;
        }
        run(&mut Focus::default());
        // Arriving by Tab selects the text, so that typing replaces it.
        if !had_focus {
            run(&mut SelectAll::default());
        }
    }
}

impl Widget<Message, Theme, Renderer> for HitArea<'_> {
    fn size(&self) -> Size<Length> {
        self.content.as_widget().size()
    }

    fn tag(&self) -> tree::Tag {
        tree::Tag::of::<State>()
    }

    fn state(&self) -> tree::State {
        tree::State::new(State {
            target: self.target,
            had_focus: false,
        })
    }

    fn children(&self) -> Vec<Tree> {
        vec![Tree::new(&self.content)]
    }

    fn diff(&self, tree: &mut Tree) {
        // iced matches states by position. Another node in this place must not inherit a press or
        // a caret.
        if tree.state.downcast_ref::<State>().target == self.target {
            tree.children[0].diff(&self.content);
        } else {
            tree.state = self.state();
            tree.children = self.children();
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
        operation.custom(None, layout.bounds(), &mut self.target);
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
        match self.kind {
            AreaKind::Disabled if !matches!(event, Event::Window(_)) => return,
            AreaKind::Control { .. } if is_key => return,
            AreaKind::Field {
                is_focused,
                has_draft,
            } => {
                self.follow_focus(is_focused, has_draft, tree, layout, renderer);
                if pressed == Some(mouse::Button::Left) && !is_focused {
                    shell.publish(Message::Focus(self.target));
                }
            }
            _ => {}
        }
        let child = &mut tree.children[0];
        self.content.as_widget_mut().update(
            child, event, layout, cursor, renderer, clipboard, shell, viewport,
        );
        if pressed == Some(mouse::Button::Right)
            && !shell.is_event_captured()
            && let Some(menu) = self.context_menu
        {
            shell.publish(Message::OpenContextMenu(menu));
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
        // A desktop's buttons keep the arrow, and only a link in a text gets the hand. `Idle` still
        // tells a stack that this target covers what is below it.
        let is_arrow = match self.kind {
            AreaKind::Disabled => true,
            AreaKind::Container => false,
            _ => interaction == mouse::Interaction::Pointer,
        };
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
        let defaults = if self.kind == AreaKind::Disabled {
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
        if self.kind == (AreaKind::Control { has_ring: true }) {
            let border = style::outline(colours.accent)
                .width(RING_WIDTH)
                .rounded(style::RADIUS + RING_WIDTH);
            let quad = renderer::Quad {
                bounds: layout.bounds().expand(RING_GAP),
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
