//! A container that leaves the placing of its children to an [`Arrangement`].

use iced::advanced::widget::{Operation, Tree, tree};
use iced::advanced::{Clipboard, Layout, Shell, Widget, layout, overlay, renderer};
use iced::{Event, Length, Rectangle, Renderer, Size, Theme, Vector, mouse};

use crate::message::{Element, Message};

/// The children of an [`Arranged`], while they are laid out.
pub(crate) struct Cells<'a, 'b> {
    elements: &'b mut [Element<'a>],
    trees: &'b mut [Tree],
    renderer: &'b Renderer,
}

impl<'a, 'b> Cells<'a, 'b> {
    pub(crate) fn new(
        elements: &'b mut [Element<'a>],
        trees: &'b mut [Tree],
        renderer: &'b Renderer,
    ) -> Self {
        Self {
            elements,
            trees,
            renderer,
        }
    }

    pub(crate) fn count(&self) -> usize {
        self.elements.len()
    }

    /// Whether a child fills, shrinks or has a fixed length, each way.
    pub(crate) fn sizing(&self, index: usize) -> Size<Length> {
        self.elements[index].as_widget().size()
    }

    /// Lays a child out in no more than this room.
    pub(crate) fn lay_out(&mut self, index: usize, room: Size) -> layout::Node {
        let limits = layout::Limits::new(Size::ZERO, room.max(Size::ZERO));
        self.elements[index]
            .as_widget_mut()
            .layout(&mut self.trees[index], self.renderer, &limits)
    }
}

/// A way to place children, which spares each a whole implementation of iced's `Widget`.
pub(crate) trait Arrangement {
    /// What lasts from one frame to the next.
    type State: Default + 'static;

    /// Lays out every child, in order.
    fn place(&self, state: &Self::State, cells: &mut Cells<'_, '_>, room: Size) -> layout::Node;

    /// Whether the arrangement took the event, and must be laid out again.
    fn handle_event(
        &self,
        _state: &mut Self::State,
        _event: &Event,
        _layout: Layout<'_>,
        _cursor: mouse::Cursor,
        _shell: &mut Shell<'_, Message>,
    ) -> bool {
        false
    }

    /// The pointer's shape, where it is not the children's.
    fn mouse_interaction(
        &self,
        _state: &Self::State,
        _layout: Layout<'_>,
        _cursor: mouse::Cursor,
    ) -> Option<mouse::Interaction> {
        None
    }

    /// Draws over the children.
    fn decorate(&self, _renderer: &mut Renderer, _theme: &Theme, _layout: Layout<'_>) {}
}

/// All the children in one place, which is as large as the largest.
pub(crate) struct Largest;

impl Arrangement for Largest {
    type State = ();

    fn place(&self, (): &(), cells: &mut Cells<'_, '_>, room: Size) -> layout::Node {
        let nodes: Vec<_> = (0..cells.count())
            .map(|index| cells.lay_out(index, room))
            .collect();
        let sizes = nodes.iter().map(layout::Node::size);
        let largest = sizes.fold(Size::ZERO, Size::max);
        layout::Node::with_children(largest, nodes)
    }
}

pub(crate) struct Arranged<'a, A> {
    pub(crate) arrangement: A,
    pub(crate) size: Size<Length>,
    pub(crate) children: Vec<Element<'a>>,
}

impl<A: Arrangement> Widget<Message, Theme, Renderer> for Arranged<'_, A> {
    fn size(&self) -> Size<Length> {
        self.size
    }

    fn tag(&self) -> tree::Tag {
        tree::Tag::of::<A::State>()
    }

    fn state(&self) -> tree::State {
        tree::State::new(A::State::default())
    }

    fn children(&self) -> Vec<Tree> {
        self.children.iter().map(Tree::new).collect()
    }

    fn diff(&self, tree: &mut Tree) {
        tree.diff_children(&self.children);
    }

    fn layout(
        &mut self,
        tree: &mut Tree,
        renderer: &Renderer,
        limits: &layout::Limits,
    ) -> layout::Node {
        let mut cells = Cells::new(&mut self.children, &mut tree.children, renderer);
        self.arrangement
            .place(tree.state.downcast_ref(), &mut cells, limits.max())
    }

    fn operate(
        &mut self,
        tree: &mut Tree,
        layout: Layout<'_>,
        renderer: &Renderer,
        operation: &mut dyn Operation,
    ) {
        operation.traverse(&mut |operation| {
            let children = self.children.iter_mut().zip(&mut tree.children);
            for ((child, tree), layout) in children.zip(layout.children()) {
                child
                    .as_widget_mut()
                    .operate(tree, layout, renderer, operation);
            }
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
        let state = tree.state.downcast_mut();
        if self
            .arrangement
            .handle_event(state, event, layout, cursor, shell)
        {
            shell.invalidate_layout();
            shell.request_redraw();
            shell.capture_event();
            return;
        }
        let children = self.children.iter_mut().zip(&mut tree.children);
        for ((child, tree), layout) in children.zip(layout.children()) {
            child.as_widget_mut().update(
                tree, event, layout, cursor, renderer, clipboard, shell, viewport,
            );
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
        let state = tree.state.downcast_ref();
        if let Some(own) = self.arrangement.mouse_interaction(state, layout, cursor) {
            return own;
        }
        let children = self.children.iter().zip(&tree.children);
        let interactions = children
            .zip(layout.children())
            .map(|((child, tree), layout)| {
                child
                    .as_widget()
                    .mouse_interaction(tree, layout, cursor, viewport, renderer)
            });
        interactions.max().unwrap_or_default()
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
        let children = self.children.iter().zip(&tree.children);
        for ((child, tree), layout) in children.zip(layout.children()) {
            if layout.bounds().intersects(viewport) {
                let child = child.as_widget();
                child.draw(tree, renderer, theme, defaults, layout, cursor, viewport);
            }
        }
        self.arrangement.decorate(renderer, theme, layout);
    }

    fn overlay<'b>(
        &'b mut self,
        tree: &'b mut Tree,
        layout: Layout<'b>,
        renderer: &Renderer,
        viewport: &Rectangle,
        translation: Vector,
    ) -> Option<overlay::Element<'b, Message, Theme, Renderer>> {
        overlay::from_children(
            &mut self.children,
            tree,
            layout,
            renderer,
            viewport,
            translation,
        )
    }
}
