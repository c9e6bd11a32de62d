//! Paints frames that nobody looks at, to learn whether painting them crashes.
//!
//! A shape that has been painted once is not painted again, wherever it is. The others are painted
//! on top of each other, on a canvas that is as small as the largest of them.

use std::hash::{BuildHasher, Hash};

use foldhash::HashSet;
use foldhash::quality::FixedState;
use iced::advanced::Renderer as _;
use iced::advanced::graphics::geometry::Renderer as _;
use iced::advanced::graphics::text::cosmic_text::Buffer;
use iced::advanced::graphics::{Image, Text, Viewport};
use iced::advanced::renderer::Quad;
use iced::{Background, Color, Rectangle, Size, Transformation};
use iced_tiny_skia::{Geometry, Layer, Primitive, Renderer};
use tiny_skia::{Mask, Pixmap, Shader};

use crate::style;

/// No screen shows more pixels of a window than this, across or down.
const LONGEST_SIDE: f32 = 8192.0;
/// When it remembers so many shapes, it forgets them all.
const MOST_SHAPES: usize = 1 << 17;

pub(crate) struct Painter {
    /// Holds the new shapes of one frame.
    renderer: Renderer,
    /// The canvas that those need. It is empty while there are none.
    canvas: Size,
    /// A hash of each shape that has been painted. A text's shapes are its glyphs.
    pub(crate) painted: HashSet<u64>,
}

impl Default for Painter {
    fn default() -> Self {
        Self {
            renderer: Renderer::new(style::FONT, style::TEXT_SIZE.into()),
            canvas: Size::ZERO,
            painted: HashSet::default(),
        }
    }
}

impl Painter {
    /// Paints what is new in a frame of a window of this size.
    pub(crate) fn paint(&mut self, layers: &[Layer], window: Size) {
        if self.painted.len() >= MOST_SHAPES {
            self.painted.clear();
        }
        let screen = Size::new(LONGEST_SIDE, LONGEST_SIDE);
        let window = Rectangle::with_size(window.min(screen));
        self.renderer.reset(window);
        self.canvas = Size::ZERO;
        for layer in layers {
            if let Some(area) = layer.bounds.intersection(&window) {
                self.gather(layer, area);
            }
        }

        let size = Size::new(self.canvas.width as u32, self.canvas.height as u32);
        let pixels = Pixmap::new(size.width, size.height);
        let (Some(mut pixels), Some(mut mask)) = (pixels, Mask::new(size.width, size.height))
        else {
            return;
        };
        self.renderer.draw(
            &mut pixels.as_mut(),
            &mut mask,
            &Viewport::with_physical_size(size, 1.0),
            &[Rectangle::with_size(self.canvas)],
            Color::WHITE,
        );
    }

    /// Takes the new shapes among those that iced would paint in this area of a layer.
    fn gather(&mut self, layer: &Layer, area: Rectangle) {
        for (quad, background) in &layer.quads {
            if let Some(visible) = area.intersection(&quad.bounds)
                && self.is_new(quad_hash(quad, background, visible))
            {
                self.add(visible, Transformation::IDENTITY, |renderer| {
                    renderer.fill_quad(*quad, *background);
                });
            }
        }
        for group in &layer.primitives {
            let Some(visible) = area.intersection(&group.clip_bounds()) else {
                continue;
            };
            let transformation = group.transformation();
            let mut primitives = Vec::new();
            for primitive in group.as_slice() {
                if self.is_new(primitive_hash(primitive, transformation, visible)) {
                    primitives.push(primitive.clone());
                }
            }
            if !primitives.is_empty() {
                self.add_geometry(visible, transformation, primitives, vec![], vec![]);
            }
        }
        for image in &layer.images {
            if let Some(visible) = area.intersection(&image.bounds())
                && self.is_new(image_hash(image))
            {
                let images = vec![image.clone()];
                self.add_geometry(visible, Transformation::IDENTITY, vec![], images, vec![]);
            }
        }
        for group in &layer.text {
            let transformation = group.transformation();
            for text in group.as_slice() {
                if let Some(visible) = visible_part(text, transformation, area)
                    && self.is_new_text(text, transformation)
                {
                    let texts = vec![text.clone()];
                    self.add_geometry(visible, transformation, vec![], vec![], texts);
                }
            }
        }
    }

    /// A shape that has no hash always counts as new.
    fn is_new(&mut self, hash: Option<u64>) -> bool {
        hash.is_none_or(|hash| self.painted.insert(hash))
    }

    fn is_new_text(&mut self, text: &Text, outer: Transformation) -> bool {
        match text {
            Text::Paragraph {
                paragraph,
                transformation,
                ..
            } => paragraph
                .upgrade()
                .is_some_and(|it| self.has_new_glyph(it.buffer(), outer * *transformation)),
            Text::Editor {
                editor,
                transformation,
                ..
            } => editor
                .upgrade()
                .is_some_and(|it| self.has_new_glyph(it.buffer(), outer * *transformation)),
            // It is shaped only as it is painted.
            Text::Cached {
                content,
                bounds,
                size,
                line_height,
                font,
                align_x,
                shaping,
                ..
            } => {
                let lengths = [bounds.width, bounds.height, size.0, line_height.0];
                let scale = outer.scale_factor().to_bits();
                let shape = (content, font, align_x, shaping, bits(lengths), scale);
                self.is_new(Some(hash(shape)))
            }
            Text::Raw { .. } => true,
        }
    }

    fn has_new_glyph(&mut self, buffer: &Buffer, transformation: Transformation) -> bool {
        let mut has_new = false;
        for glyph in buffer.layout_runs().flat_map(|run| run.glyphs) {
            let glyph = glyph.physical((0.0, 0.0), transformation.scale_factor());
            // Where it lies within a pixel is left aside.
            let key = glyph.cache_key;
            let shape = (key.font_id, key.glyph_id, key.font_size_bits, key.flags);
            has_new |= self.painted.insert(hash(shape));
        }
        has_new
    }

    fn add_geometry(
        &mut self,
        visible: Rectangle,
        transformation: Transformation,
        primitives: Vec<Primitive>,
        images: Vec<Image>,
        text: Vec<Text>,
    ) {
        let geometry = Geometry::Live {
            primitives,
            images,
            text,
            clip_bounds: visible * transformation.inverse(),
        };
        self.add(visible, transformation, |it| it.draw_geometry(geometry));
    }

    /// Draws a shape so that its visible part is in the corner of the canvas.
    fn add(
        &mut self,
        visible: Rectangle,
        transformation: Transformation,
        draw: impl FnOnce(&mut Renderer),
    ) {
        let to_corner = Transformation::translate(-visible.x.floor(), -visible.y.floor());
        self.renderer
            .with_transformation(to_corner * transformation, draw);
        let needed = Size::new(visible.width.ceil() + 1.0, visible.height.ceil() + 1.0);
        self.canvas = self.canvas.max(needed);
    }
}

fn visible_part(text: &Text, transformation: Transformation, area: Rectangle) -> Option<Rectangle> {
    let bounds = match text {
        // Its own bounds take no account of its alignment.
        Text::Cached { clip_bounds, .. } => *clip_bounds,
        _ => text.visible_bounds()?,
    };
    area.intersection(&(bounds * transformation))
}

fn hash(shape: impl Hash) -> u64 {
    FixedState::default().hash_one(shape)
}

fn bits<const N: usize>(numbers: [f32; N]) -> [u32; N] {
    numbers.map(f32::to_bits)
}

fn colour_bits(colour: Color) -> [u32; 4] {
    bits([colour.r, colour.g, colour.b, colour.a])
}

/// A rectangle, as it lies on the canvas.
fn bits_in_corner(area: Rectangle, visible: Rectangle) -> [u32; 4] {
    let x = area.x - visible.x.floor();
    let y = area.y - visible.y.floor();
    bits([x, y, area.width, area.height])
}

fn quad_hash(quad: &Quad, background: &Background, visible: Rectangle) -> Option<u64> {
    let Background::Color(fill) = background else {
        return None;
    };
    let Quad { border, shadow, .. } = quad;
    let place = [quad.bounds, visible].map(|area| bits_in_corner(area, visible));
    let colours = [*fill, border.color, shadow.color].map(colour_bits);
    let radii = bits::<4>(border.radius.into());
    let offset = shadow.offset;
    let lengths = bits([border.width, shadow.blur_radius, offset.x, offset.y]);
    Some(hash((place, colours, radii, lengths)))
}

fn primitive_hash(
    primitive: &Primitive,
    transformation: Transformation,
    visible: Rectangle,
) -> Option<u64> {
    let (path, paint, pen) = match primitive {
        Primitive::Fill { path, paint, .. } => (path, paint, None),
        Primitive::Stroke { stroke, .. } if stroke.dash.is_some() => return None,
        Primitive::Stroke {
            path,
            paint,
            stroke,
        } => {
            let ends = [stroke.line_cap as u8, stroke.line_join as u8];
            (path, paint, Some((stroke.width.to_bits(), ends)))
        }
    };
    let Shader::SolidColor(_) = paint.shader else {
        return None;
    };
    let points: Vec<[u32; 2]> = path.points().iter().map(|it| bits([it.x, it.y])).collect();
    let verbs: Vec<u8> = path.verbs().iter().map(|verb| *verb as u8).collect();
    let matrix = bits::<16>(transformation.into());
    let place = bits([visible.x, visible.y, visible.width, visible.height]);
    Some(hash((points, verbs, pen, matrix, place)))
}

fn image_hash(image: &Image) -> Option<u64> {
    let Image::Raster { image, bounds, .. } = image else {
        return None;
    };
    let numbers = bits([bounds.width, bounds.height, image.rotation.0, image.opacity]);
    Some(hash((image.handle.id(), image.filter_method, numbers)))
}
