//! Paints frames that nobody looks at, to learn whether painting them crashes.
//!
//! It paints all of the first frame, and of later ones only what has changed.

use std::collections::HashMap;

use dacapo_model::NodeId;
use iced::advanced::graphics::{Viewport, damage};
use iced::{Color, Rectangle, Size};
use iced_renderer::fallback;
use iced_tiny_skia::Layer;
use tiny_skia::{Mask, Pixmap};

/// No screen shows more pixels of a window than this, across or down.
const LONGEST_SIDE: f32 = 8192.0;

#[derive(Default)]
pub(crate) struct Painter {
    windows: HashMap<NodeId, Canvas>,
}

struct Canvas {
    size: Size<u32>,
    pixels: Pixmap,
    clip_mask: Mask,
    /// What was painted last. It is empty before the first frame.
    layers: Vec<Layer>,
}

impl Painter {
    /// Paints the frame that has just been drawn into `renderer`.
    pub(crate) fn paint(&mut self, surface: NodeId, size: Size, renderer: &mut iced::Renderer) {
        let Some(renderer) = renderer.software() else {
            return;
        };
        let side = |length: f32| length.clamp(1.0, LONGEST_SIDE) as u32;
        let size = Size::new(side(size.width), side(size.height));
        let canvas = self
            .windows
            .entry(surface)
            .or_insert_with(|| Canvas::new(size));
        if canvas.size != size {
            *canvas = Canvas::new(size);
        }
        canvas.paint(renderer);
    }

    /// Frees the pixels of the windows that have closed.
    pub(crate) fn retain(&mut self, open: &[NodeId]) {
        self.windows.retain(|surface, _| open.contains(surface));
    }

    #[cfg(test)]
    pub(crate) fn pixels(&self, surface: NodeId) -> &[tiny_skia::PremultipliedColorU8] {
        self.windows[&surface].pixels.pixels()
    }
}

impl Canvas {
    fn new(size: Size<u32>) -> Self {
        let reason = "each side is from 1 to LONGEST_SIDE";
        Self {
            size,
            pixels: Pixmap::new(size.width, size.height).expect(reason),
            clip_mask: Mask::new(size.width, size.height).expect(reason),
            layers: Vec::new(),
        }
    }

    fn paint(&mut self, renderer: &mut iced_tiny_skia::Renderer) {
        let viewport = Viewport::with_physical_size(self.size, 1.0);
        let window = Rectangle::with_size(viewport.logical_size());
        let changed = if self.layers.is_empty() {
            vec![window]
        } else {
            let bounds = |layer: &Layer| vec![layer.bounds];
            damage::diff(&self.layers, renderer.layers(), bounds, Layer::damage)
        };
        if changed.is_empty() {
            return;
        }
        self.layers = renderer.layers().to_vec();
        renderer.draw(
            &mut self.pixels.as_mut(),
            &mut self.clip_mask,
            &viewport,
            &damage::group(changed, window),
            Color::WHITE,
        );
    }
}

/// The way to the software renderer within `iced::Renderer`.
///
/// Which type that is depends on iced's features, and an application may turn those on itself. So
/// there is an implementation for each, and no `cfg`.
pub(crate) trait Software {
    fn software(&mut self) -> Option<&mut iced_tiny_skia::Renderer>;
}

impl Software for iced_tiny_skia::Renderer {
    fn software(&mut self) -> Option<&mut iced_tiny_skia::Renderer> {
        Some(self)
    }
}

impl<Gpu> Software for fallback::Renderer<Gpu, iced_tiny_skia::Renderer> {
    fn software(&mut self) -> Option<&mut iced_tiny_skia::Renderer> {
        match self {
            Self::Primary(_) => None,
            Self::Secondary(software) => Some(software),
        }
    }
}
