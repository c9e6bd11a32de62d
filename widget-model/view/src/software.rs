//! The way to the software renderer within `iced::Renderer`.

use iced_renderer::fallback;

/// Which type `iced::Renderer` is depends on iced's features, and an application may turn those on
/// itself. So there is an implementation for each, and no `cfg`.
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
