//! A bitmap, as large as fits in its room, and in the middle of it.

use std::cell::RefCell;

use dacapo_model::widgets::Bitmap;
use iced::advanced::image::{self, Handle, Renderer as _};
use iced::advanced::widget::{Tree, tree};
use iced::advanced::{Layout, Widget, layout, renderer};
use iced::{Length, Point, Rectangle, Renderer, Size, Theme, mouse};
use tiny_skia::{ColorU8, FilterQuality, Paint, Pattern, Pixmap, Rect, SpreadMode, Transform};

use crate::message::Message;

/// No bitmap is enlarged beyond this, across or down.
const LARGEST_ENLARGED: f32 = 4096.0;
const DISABLED_OPACITY: f32 = 0.4;

pub(crate) struct Raster<'a> {
    pub(crate) bitmap: Option<&'a Bitmap>,
    pub(crate) size: Size<Length>,
    pub(crate) is_enabled: bool,
}

/// The renderer knows an image by its handle, and would convert it anew for each new one.
type State = RefCell<Option<Prepared>>;

struct Prepared {
    bitmap: Bitmap,
    size: Size<u32>,
    handle: Handle,
}

impl Widget<Message, Theme, Renderer> for Raster<'_> {
    fn size(&self) -> Size<Length> {
        self.size
    }

    fn tag(&self) -> tree::Tag {
        tree::Tag::of::<State>()
    }

    fn state(&self) -> tree::State {
        tree::State::new(State::default())
    }

    /// A side that has no size of its own follows the other.
    fn layout(&mut self, _: &mut Tree, _: &Renderer, limits: &layout::Limits) -> layout::Node {
        let limits = limits.width(self.size.width).height(self.size.height);
        let is_natural = self.size == Size::new(Length::Shrink, Length::Shrink);
        let wanted = match self.bitmap.map(natural_size) {
            Some(natural) if is_natural => fitted(natural, limits.max().min(natural)),
            Some(natural) => fitted(natural, limits.max()),
            None => Size::ZERO,
        };
        layout::Node::new(limits.resolve(self.size.width, self.size.height, wanted))
    }

    fn draw(
        &self,
        tree: &Tree,
        renderer: &mut Renderer,
        _: &Theme,
        _: &renderer::Style,
        layout: Layout<'_>,
        _: mouse::Cursor,
        viewport: &Rectangle,
    ) {
        let Some(bitmap) = self.bitmap else { return };
        let room = layout.bounds();
        let shown = fitted(natural_size(bitmap), room.size());
        if shown.width < 1.0 || shown.height < 1.0 || !room.intersects(viewport) {
            return;
        }
        let size = prepared_size(natural_size(bitmap), shown);
        let mut state = tree.state.downcast_ref::<State>().borrow_mut();
        state.take_if(|old| old.size != size || !old.bitmap.is_shared_with(bitmap));
        let prepared = state.get_or_insert_with(|| Prepared {
            bitmap: bitmap.clone(),
            size,
            handle: Handle::from_rgba(size.width, size.height, resampled(bitmap, size)),
        });

        let left = room.center_x() - shown.width / 2.0;
        let top = room.center_y() - shown.height / 2.0;
        let bounds = Rectangle::new(Point::new(left.round(), top.round()), shown);
        let mut image = image::Image::new(prepared.handle.clone());
        if !self.is_enabled {
            image = image.opacity(DISABLED_OPACITY);
        }
        renderer.draw_image(image, bounds, *viewport);
    }
}

fn natural_size(bitmap: &Bitmap) -> Size {
    let (width, height) = bitmap.size();
    Size::new(width as f32, height as f32)
}

/// The largest size of these proportions within a room, in whole pixels.
fn fitted(natural: Size, room: Size) -> Size {
    let largest_scale = (LARGEST_ENLARGED / natural.width.max(natural.height)).max(1.0);
    let fitting_scale = (room.width / natural.width).min(room.height / natural.height);
    let scale = fitting_scale.min(largest_scale);
    // A long, thin bitmap keeps one row.
    let side = |natural: f32, room: f32| (natural * scale).round().max(1.0).min(room.floor());
    Size::new(
        side(natural.width, room.width),
        side(natural.height, room.height),
    )
}

/// The software renderer misplaces an image by up to one of its pixels, however large those are
/// drawn, and skips pixels of one that it shrinks to less than half. So it gets the size that is
/// shown, or twice that if there is detail for a dense screen.
fn prepared_size(natural: Size, shown: Size) -> Size<u32> {
    let density = if natural.width > shown.width { 2 } else { 1 };
    Size::new(shown.width as u32 * density, shown.height as u32 * density)
}

/// The bitmap's RGBA at another size.
fn resampled(bitmap: &Bitmap, size: Size<u32>) -> Vec<u8> {
    if bitmap.size() == (size.width, size.height) {
        return bitmap.rgba().to_vec();
    }
    let (width, height) = bitmap.size();
    let mut pixmap = blank(Size::new(width, height));
    let (colours, _) = bitmap.rgba().as_chunks();
    for (pixel, &[red, green, blue, alpha]) in pixmap.pixels_mut().iter_mut().zip(colours) {
        *pixel = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
    }
    // By halves, so that every pixel counts.
    while (pixmap.width(), pixmap.height()) != (size.width, size.height) {
        let half = Size::new(pixmap.width().div_ceil(2), pixmap.height().div_ceil(2));
        let next = Size::new(half.width.max(size.width), half.height.max(size.height));
        pixmap = scaled(&pixmap, next);
    }
    let colours = pixmap.pixels().iter().map(|pixel| pixel.demultiply());
    let bytes = |it: ColorU8| [it.red(), it.green(), it.blue(), it.alpha()];
    colours.flat_map(bytes).collect()
}

fn scaled(source: &Pixmap, size: Size<u32>) -> Pixmap {
    let width = size.width as f32;
    let height = size.height as f32;
    let scale = Transform::from_scale(
        width / source.width() as f32,
        height / source.height() as f32,
    );
    let quality = FilterQuality::Bilinear;
    let paint = Paint {
        shader: Pattern::new(source.as_ref(), SpreadMode::Pad, quality, 1.0, scale),
        ..Paint::default()
    };
    let mut target = blank(size);
    let whole = Rect::from_xywh(0.0, 0.0, width, height).expect("no side is 0");
    target.fill_rect(whole, &paint, Transform::identity(), None);
    target
}

fn blank(size: Size<u32>) -> Pixmap {
    Pixmap::new(size.width, size.height).expect("no side is 0, or more than twice a bitmap's")
}
