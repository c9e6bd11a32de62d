//! How large each window is.

use std::collections::HashMap;

use dacapo_model::widgets::{Dialog, Window};
use dacapo_model::{Node, NodeId};
use iced::advanced::layout::Limits;
use iced::advanced::renderer::Headless;
use iced::advanced::widget::Tree;
use iced::futures::FutureExt;
use iced::{Renderer, Size};

use crate::desk::Desk;
use crate::elements::Scene;
use crate::{Recipient, style};

const SMALLEST: Size = Size::new(260.0, 60.0);
const LARGEST: Size = Size::new(1200.0, 800.0);

/// A software renderer that needs no display.
pub(crate) fn renderer() -> Renderer {
    let renderer =
        <Renderer as Headless>::new(style::FONT, style::TEXT_SIZE.into(), Some("tiny-skia"));
    renderer
        .now_or_never()
        .flatten()
        .expect("the software renderer is built in, and waits for nothing")
}

/// The size that the application or a recorded resize has set.
pub(crate) fn given_size(node: &Node) -> Option<Size> {
    let (width, height) = node
        .downcast()
        .and_then(Window::size)
        .or(node.downcast().and_then(Dialog::size))?;
    Some(Size::new(width.max(1) as f32, height.max(1) as f32))
}

#[derive(Default)]
pub(crate) struct Ruler {
    measured: HashMap<NodeId, (Tree, Size)>,
}

impl Ruler {
    /// A window with no given size grows with its contents, and never shrinks.
    pub(crate) fn size(
        &mut self,
        renderer: &Renderer,
        desk: &Desk,
        recipient: &dyn Recipient,
        surface: NodeId,
    ) -> Size {
        let tree = recipient.app().tree();
        given_size(&tree[surface]).unwrap_or_else(|| {
            self.measured
                .retain(|surface, _| tree.get(*surface).is_some());
            let mut content = Scene::new(desk, recipient, surface).measured();
            let (state, size) = self
                .measured
                .entry(surface)
                .or_insert_with(|| (Tree::empty(), SMALLEST));
            state.diff(&content);
            let needed = content
                .as_widget_mut()
                .layout(state, renderer, &Limits::new(Size::ZERO, LARGEST))
                .size();
            *size = size.max(Size::new(needed.width.ceil(), needed.height.ceil()));
            *size
        })
    }
}
