//! A text with styles and links.

use std::cell::RefCell;
use std::sync::Arc;

use iced::advanced::graphics::text::cosmic_text::Buffer;
use iced::advanced::graphics::text::{Raw, Renderer as _, Version};
use iced::advanced::widget::{Operation, Tree, tree};
use iced::advanced::{Clipboard, Layout, Renderer as _, Shell, Widget, layout, renderer};
use iced::{Color, Event, Length, Point, Rectangle, Renderer, Size, Theme, Vector, mouse, touch};

use crate::hit_target::HitTarget;
use crate::message::Message;
use crate::style;
use crate::text::fonts;
use crate::text::styled::{EMBOLDENING, Fragment, Run, StyledText, fragments};

/// How far a slanted glyph or a focus ring may reach past the text.
const OVERHANG: f32 = 4.0;
const RING_WIDTH: f32 = 2.0;
/// From the baseline down, as shares of the text's size.
const UNDERLINE: f32 = 0.12;
const STRIKE: f32 = -0.32;

pub(crate) struct RichText {
    pub(crate) text: StyledText,
    pub(crate) size: Size<Length>,
    pub(crate) is_enabled: bool,
    /// The link that shows the keyboard's focus.
    pub(crate) ringed: Option<HitTarget>,
}

#[derive(Default)]
struct State {
    placed: Option<Placed>,
    pressed: Option<HitTarget>,
}

/// All that a layout depends on.
#[derive(PartialEq)]
struct LayoutKey {
    text: StyledText,
    size: Size<Length>,
    limits: layout::Limits,
    fonts: Version,
}

struct Placed {
    key: LayoutKey,
    size: Size,
    /// The box of the glyphs, which is larger than the widget if they do not fit.
    glyph_box: Rectangle,
    fragments: Vec<Fragment>,
    /// Glyphs hold their colours, which are known only when they are drawn.
    glyphs: RefCell<Option<Glyphs>>,
}

struct Glyphs {
    colours: Vec<Color>,
    all: Arc<Buffer>,
    /// The same, with all but the bold ones transparent.
    bold: Option<Arc<Buffer>>,
}

impl Placed {
    fn new(key: LayoutKey) -> Self {
        let limits = key.limits.width(key.size.width).height(key.size.height);
        let needed = key.text.measure(limits.max().width);
        let size = limits.resolve(key.size.width, key.size.height, needed);
        let room = Size::new(size.width.max(needed.width), needed.height);
        let buffer = key.text.shape(room, |_| Color::BLACK);
        // What is cut off is the end of the text, on whichever side that is.
        let is_right_to_left = buffer.layout_runs().next().is_some_and(|line| line.rtl);
        let left = if is_right_to_left {
            size.width - room.width
        } else {
            0.0
        };
        Self {
            key,
            size,
            glyph_box: Rectangle::new(Point::new(left, 0.0), room),
            fragments: fragments(&buffer),
            glyphs: RefCell::default(),
        }
    }

    fn origin(&self, layout: Layout<'_>) -> Point {
        layout.position() + Vector::new(self.glyph_box.x, 0.0)
    }

    /// The fragments of the links, as far as they are shown, in the layout's coordinates.
    fn links(&self, layout: Layout<'_>) -> impl Iterator<Item = (HitTarget, Rectangle)> {
        let offset = self.origin(layout) - Point::ORIGIN;
        let widget = layout.bounds();
        self.fragments.iter().filter_map(move |fragment| {
            let link = self.key.text.runs[fragment.run].link?;
            Some((link, (fragment.bounds + offset).intersection(&widget)?))
        })
    }

    fn draw_glyphs(
        &self,
        renderer: &mut Renderer,
        origin: Point,
        clip_bounds: Rectangle,
        colour_of: impl Fn(&Run) -> Color,
    ) {
        let text = &self.key.text;
        let colours: Vec<Color> = text.runs.iter().map(&colour_of).collect();
        let mut glyphs = self.glyphs.borrow_mut();
        glyphs.take_if(|glyphs| glyphs.colours != colours);
        let glyphs = glyphs.get_or_insert_with(|| {
            let room = self.glyph_box.size();
            let has_bold = text.runs.iter().any(|run| run.style.is_bold);
            let only_bold = |run: &Run| colour_of(run).scale_alpha(run.style.is_bold.into());
            Glyphs {
                colours,
                all: text.shape(room, &colour_of),
                bold: has_bold.then(|| text.shape(room, only_bold)),
            }
        });
        let mut fill = |buffer: &Arc<Buffer>, shift: f32| {
            renderer.fill_raw(Raw {
                buffer: Arc::downgrade(buffer),
                position: origin + Vector::new(shift, 0.0),
                color: Color::BLACK,
                clip_bounds,
            });
        };
        fill(&glyphs.all, 0.0);
        if let Some(bold) = &glyphs.bold {
            fill(bold, EMBOLDENING * text.size);
        }
    }

    /// Draws the lines below and through the runs that have them.
    fn draw_lines(
        &self,
        renderer: &mut Renderer,
        origin: Point,
        colour_of: impl Fn(&Run) -> Color,
    ) {
        let text = &self.key.text;
        for fragment in &self.fragments {
            let run = &text.runs[fragment.run];
            let underline = run.style.is_underlined.then_some(UNDERLINE);
            let strike = run.style.is_struck_out.then_some(STRIKE);
            for depth in underline.into_iter().chain(strike) {
                let bounds = Rectangle {
                    x: origin.x + fragment.bounds.x,
                    y: (origin.y + fragment.baseline + depth * text.size).floor(),
                    width: fragment.bounds.width,
                    height: 1.0,
                };
                let quad = renderer::Quad {
                    bounds,
                    ..Default::default()
                };
                renderer.fill_quad(quad, colour_of(run));
            }
        }
    }
}

impl State {
    fn link_at(&self, layout: Layout<'_>, cursor: mouse::Cursor) -> Option<HitTarget> {
        let mut links = self.placed.as_ref()?.links(layout);
        let (link, _) = links.find(|(_, bounds)| cursor.is_over(*bounds))?;
        Some(link)
    }
}

impl Widget<Message, Theme, Renderer> for RichText {
    fn size(&self) -> Size<Length> {
        self.size
    }

    fn tag(&self) -> tree::Tag {
        tree::Tag::of::<State>()
    }

    fn state(&self) -> tree::State {
        tree::State::new(State::default())
    }

    fn layout(&mut self, tree: &mut Tree, _: &Renderer, limits: &layout::Limits) -> layout::Node {
        let key = LayoutKey {
            text: self.text.clone(),
            size: self.size,
            limits: *limits,
            fonts: fonts::lock().version(),
        };
        let placed = &mut tree.state.downcast_mut::<State>().placed;
        placed.take_if(|placed| placed.key != key);
        layout::Node::new(placed.get_or_insert_with(|| Placed::new(key)).size)
    }

    /// A link is where its widest fragment is. The middle of them all may be on other text.
    fn operate(
        &mut self,
        tree: &mut Tree,
        layout: Layout<'_>,
        _: &Renderer,
        operation: &mut dyn Operation,
    ) {
        let Some(placed) = &tree.state.downcast_ref::<State>().placed else {
            return;
        };
        let mut widest: Vec<(HitTarget, Rectangle)> = Vec::new();
        for (link, bounds) in placed.links(layout) {
            match widest.iter_mut().find(|(other, _)| *other == link) {
                Some((_, known)) if known.width < bounds.width => *known = bounds,
                Some(_) => {}
                None => widest.push((link, bounds)),
            }
        }
        for (mut link, bounds) in widest {
            operation.custom(None, bounds, &mut link);
        }
    }

    fn update(
        &mut self,
        tree: &mut Tree,
        event: &Event,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        _: &Renderer,
        _: &mut dyn Clipboard,
        shell: &mut Shell<'_, Message>,
        _: &Rectangle,
    ) {
        use mouse::Event::{ButtonPressed, ButtonReleased};
        let state = tree.state.downcast_mut::<State>();
        match event {
            Event::Mouse(ButtonPressed(mouse::Button::Left))
            | Event::Touch(touch::Event::FingerPressed { .. })
                if !shell.is_event_captured() =>
            {
                state.pressed = state.link_at(layout, cursor);
                if state.pressed.is_some() {
                    shell.capture_event();
                }
            }
            Event::Mouse(ButtonReleased(mouse::Button::Left))
            | Event::Touch(touch::Event::FingerLifted { .. }) => {
                if let Some(link) = state.pressed.take()
                    && state.link_at(layout, cursor) == Some(link)
                {
                    shell.publish(Message::Press(link));
                    shell.capture_event();
                }
            }
            Event::Touch(touch::Event::FingerLost { .. }) => state.pressed = None,
            _ => {}
        }
    }

    fn mouse_interaction(
        &self,
        tree: &Tree,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        _: &Rectangle,
        _: &Renderer,
    ) -> mouse::Interaction {
        match tree.state.downcast_ref::<State>().link_at(layout, cursor) {
            Some(_) => mouse::Interaction::Pointer,
            None => mouse::Interaction::None,
        }
    }

    fn draw(
        &self,
        tree: &Tree,
        renderer: &mut Renderer,
        theme: &Theme,
        defaults: &renderer::Style,
        layout: Layout<'_>,
        _: mouse::Cursor,
        viewport: &Rectangle,
    ) {
        let Some(placed) = &tree.state.downcast_ref::<State>().placed else {
            return;
        };
        let Some(clip) = layout.bounds().expand(OVERHANG).intersection(viewport) else {
            return;
        };
        let colours = style::colours(theme);
        let colour_of = |run: &Run| {
            if !self.is_enabled {
                return colours.disabled;
            }
            colours
                .of_tone(run.style.tone)
                .unwrap_or(defaults.text_color)
        };
        // The software renderer clips such text only by its layer.
        renderer.with_layer(clip, |renderer| {
            let origin = placed.origin(layout);
            placed.draw_lines(renderer, origin, colour_of);
            placed.draw_glyphs(renderer, origin, clip, colour_of);
            for (link, bounds) in placed.links(layout) {
                if self.ringed == Some(link) {
                    draw_ring(renderer, bounds, colours.accent);
                }
            }
        });
    }
}

fn draw_ring(renderer: &mut Renderer, around: Rectangle, colour: Color) {
    let quad = renderer::Quad {
        // The rings of two lines share an edge.
        bounds: around.expand([RING_WIDTH / 2.0, RING_WIDTH + 1.0]),
        border: style::outline(colour).width(RING_WIDTH),
        ..Default::default()
    };
    renderer.fill_quad(quad, Color::TRANSPARENT);
}
