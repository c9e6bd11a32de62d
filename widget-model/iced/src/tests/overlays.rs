//! An overlay of an application's own.

use iced::advanced::widget::{Tree, tree};
use iced::advanced::{Clipboard, Layout, Shell, Widget, layout, overlay, renderer};
use iced::mouse::{self, Button, Cursor};
use iced::widget::{button, column, text};
use iced::{Element, Event, Length, Point, Rectangle, Renderer, Size, Theme, Vector};

use super::form::Message::Did;
use super::form::{Message, form};
use super::recording::check;

/// A context menu as widget libraries make them: only the widget tree knows that it is open.
struct ContextMenu<'a> {
    base: Element<'a, Message>,
    menu: Element<'a, Message>,
}

impl Widget<Message, Theme, Renderer> for ContextMenu<'_> {
    fn state(&self) -> tree::State {
        tree::State::new(false)
    }

    fn tag(&self) -> tree::Tag {
        tree::Tag::of::<bool>()
    }

    fn children(&self) -> Vec<Tree> {
        vec![Tree::new(&self.base), Tree::new(&self.menu)]
    }

    fn diff(&self, tree: &mut Tree) {
        tree.diff_children(&[&self.base, &self.menu]);
    }

    fn size(&self) -> Size<Length> {
        self.base.as_widget().size()
    }

    fn layout(
        &mut self,
        tree: &mut Tree,
        with: &Renderer,
        limits: &layout::Limits,
    ) -> layout::Node {
        let base = self.base.as_widget_mut();
        base.layout(&mut tree.children[0], with, limits)
    }

    fn draw(
        &self,
        tree: &Tree,
        renderer: &mut Renderer,
        theme: &Theme,
        style: &renderer::Style,
        layout: Layout<'_>,
        cursor: Cursor,
        viewport: &Rectangle,
    ) {
        let tree = &tree.children[0];
        let base = self.base.as_widget();
        base.draw(tree, renderer, theme, style, layout, cursor, viewport);
    }

    fn update(
        &mut self,
        tree: &mut Tree,
        event: &Event,
        layout: Layout<'_>,
        cursor: Cursor,
        _: &Renderer,
        _: &mut dyn Clipboard,
        _: &mut Shell<'_, Message>,
        _: &Rectangle,
    ) {
        if let Event::Mouse(mouse::Event::ButtonPressed(button)) = event {
            *tree.state.downcast_mut() =
                *button == Button::Right && cursor.is_over(layout.bounds());
        }
    }

    fn overlay<'b>(
        &'b mut self,
        tree: &'b mut Tree,
        _: Layout<'b>,
        _: &Renderer,
        _: &Rectangle,
        _: Vector,
    ) -> Option<overlay::Element<'b, Message, Theme, Renderer>> {
        let is_open: bool = *tree.state.downcast_ref();
        let popup = Popup {
            menu: &mut self.menu,
            tree: &mut tree.children[1],
        };
        is_open.then(|| overlay::Element::new(Box::new(popup)))
    }
}

/// Like many, it has no `operate`.
struct Popup<'a, 'b> {
    menu: &'b mut Element<'a, Message>,
    tree: &'b mut Tree,
}

impl overlay::Overlay<Message, Theme, Renderer> for Popup<'_, '_> {
    fn layout(&mut self, renderer: &Renderer, window: Size) -> layout::Node {
        let limits = layout::Limits::new(Size::ZERO, window);
        let menu = self.menu.as_widget_mut();
        menu.layout(self.tree, renderer, &limits)
            .move_to((5.0, 15.0))
    }

    fn draw(
        &self,
        renderer: &mut Renderer,
        theme: &Theme,
        style: &renderer::Style,
        layout: Layout<'_>,
        cursor: Cursor,
    ) {
        let menu = self.menu.as_widget();
        menu.draw(
            self.tree,
            renderer,
            theme,
            style,
            layout,
            cursor,
            &layout.bounds(),
        );
    }

    fn update(
        &mut self,
        event: &Event,
        layout: Layout<'_>,
        cursor: Cursor,
        renderer: &Renderer,
        clipboard: &mut dyn Clipboard,
        shell: &mut Shell<'_, Message>,
    ) {
        let menu = self.menu.as_widget_mut();
        let view = layout.bounds();
        menu.update(
            self.tree, event, layout, cursor, renderer, clipboard, shell, &view,
        );
    }

    fn mouse_interaction(
        &self,
        at: Layout<'_>,
        cursor: Cursor,
        with: &Renderer,
    ) -> mouse::Interaction {
        let menu = self.menu.as_widget();
        menu.mouse_interaction(self.tree, at, cursor, &at.bounds(), with)
    }
}

#[test]
fn an_item_of_an_overlay_of_the_applications_own_is_known_by_its_text() {
    let sample = form(|_| {
        let item = |name| button(name).width(150).on_press(Did(name));
        let menu = ContextMenu {
            base: text("File").into(),
            menu: column![item("Rename"), item("Delete")].into(),
        };
        let beneath = button("Beneath").padding(40).on_press(Did("beneath"));
        column![Element::new(menu), beneath].into()
    });
    let recording = check(&sample, |user| {
        user.hover("File").tap(Button::Right);
        user.click_at(Point::new(140.0, 60.0));
        user.click_at(Point::new(400.0, 400.0));
    });
    assert!(
        recording.state.contains(r#"["Delete"]"#),
        "{}",
        recording.state
    );
}
