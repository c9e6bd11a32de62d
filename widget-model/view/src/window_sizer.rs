//! How large each window is.

use std::collections::HashMap;

use dacapo_model::NodeId;
use iced::advanced::layout::Limits;
use iced::advanced::renderer::Headless;
use iced::advanced::widget;
use iced::futures::FutureExt;
use iced::{Renderer, Size};

use crate::style;
use crate::widget_view::ElementContext;

const SMALLEST: Size = Size::new(260.0, 60.0);
const LARGEST: Size = Size::new(1200.0, 800.0);

/// A renderer that needs no display, to measure with or to draw pictures.
pub(crate) fn software_renderer() -> Renderer {
    let renderer =
        <Renderer as Headless>::new(style::FONT, style::TEXT_SIZE.into(), Some("tiny-skia"));
    renderer
        .now_or_never()
        .flatten()
        .expect("the software renderer is built in, and waits for nothing")
}

#[derive(Default)]
pub(crate) struct WindowSizer {
    measured: HashMap<NodeId, Measured>,
}

struct Measured {
    /// Kept so that text which has not changed is not shaped again.
    widgets: widget::Tree,
    size: Size,
}

impl WindowSizer {
    /// A window with no given size grows with its contents, and never shrinks.
    pub(crate) fn size(&mut self, renderer: &Renderer, cx: ElementContext<'_>) -> Size {
        let window = cx.views.window_of(&cx.tree[cx.surface]);
        if let Some((width, height)) = window.and_then(|window| window.size) {
            return Size::new(width.max(1) as f32, height.max(1) as f32);
        }

        self.measured
            .retain(|surface, _| cx.tree.get(*surface).is_some());
        let measured = self.measured.entry(cx.surface).or_insert_with(|| Measured {
            widgets: widget::Tree::empty(),
            size: SMALLEST,
        });
        let mut content = cx.natural_content();
        measured.widgets.diff(&content);
        let limits = Limits::new(Size::ZERO, LARGEST);
        let layout = content
            .as_widget_mut()
            .layout(&mut measured.widgets, renderer, &limits);
        let needed = Size::new(layout.size().width.ceil(), layout.size().height.ceil());
        measured.size = measured.size.max(needed);
        let minimum = window.and_then(|window| window.minimum_size);
        let (width, height) = minimum.unwrap_or_default();
        measured.size.max(Size::new(width as f32, height as f32))
    }
}
