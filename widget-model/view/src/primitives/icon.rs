//! Icons, stroked in the colour of the text around them.

use dacapo_model::Icon;
use iced::advanced::graphics::geometry::Renderer as _;
use iced::advanced::widget::Tree;
use iced::advanced::{Layout, Widget, layout, renderer};
use iced::widget::canvas::{Frame, LineCap, LineJoin, Path, Stroke};
use iced::{Color, Length, Point, Rectangle, Renderer, Size, Theme, mouse};
use kurbo::{BezPath, PathEl};

use crate::message::{Element, Message};

/// The side of the square in which an icon's path is given.
const DESIGN_SIDE: f32 = 24.0;
/// The width of a stroke, in that square.
const STROKE_WIDTH: f32 = 1.7;
/// In pixels. A small icon with thinner strokes would look faded.
const THINNEST_STROKE: f32 = 1.3;

pub(crate) const CHECK: Icon = Icon::new("M5 12.5 L10 17.5 L19 7");
pub(crate) const DOT: Icon =
    Icon::new("M9 12 a3 3 0 1 0 6 0 a3 3 0 1 0 -6 0 M11 12 a1 1 0 1 0 2 0 a1 1 0 1 0 -2 0");
pub(crate) const RIGHT: Icon = Icon::new("M9.5 6.5 L15 12 L9.5 17.5");
pub(crate) const DOWN: Icon = Icon::new("M6.5 9.5 L12 15 L17.5 9.5");
pub(crate) const UP: Icon = Icon::new("M6.5 14.5 L12 9 L17.5 14.5");
pub(crate) const PARENT: Icon = Icon::new("M12 20 V5 M6 11 L12 5 L18 11");
pub(crate) const FOLDER: Icon = Icon::new("M3 5 H9 L11 8 H21 V19 H3 Z");
pub(crate) const FILE: Icon = Icon::new("M6 3 H14 L19 8 V21 H6 Z M14 3 V8 H19");
pub(crate) const INFORMATION: Icon =
    Icon::new("M2 12 a10 10 0 1 0 20 0 a10 10 0 1 0 -20 0 M12 11 V17 M12 7.3 V7.6");
pub(crate) const QUESTION: Icon = Icon::new(
    "M2 12 a10 10 0 1 0 20 0 a10 10 0 1 0 -20 0 \
     M9 9.5 C9 5.7 15 5.7 15 9.5 C15 11.5 12 11.5 12 14 M12 17 V17.3",
);
pub(crate) const WARNING: Icon = Icon::new("M12 3 L22 20.5 H2 Z M12 9.5 V14 M12 17.2 V17.5");
pub(crate) const ERROR: Icon =
    Icon::new("M2 12 a10 10 0 1 0 20 0 a10 10 0 1 0 -20 0 M8.5 8.5 L15.5 15.5 M15.5 8.5 L8.5 15.5");

/// Draws an icon in a square. Path data that does not parse draws the sign of an error.
pub(crate) fn draw(renderer: &mut Renderer, icon: Icon, square: Rectangle, colour: Color) {
    let outline = BezPath::from_svg(icon.path())
        .or_else(|_| BezPath::from_svg(ERROR.path()))
        .unwrap_or_default();
    let scale = square.width / DESIGN_SIDE;
    let at =
        |p: kurbo::Point| Point::new(square.x + p.x as f32 * scale, square.y + p.y as f32 * scale);
    let path = Path::new(|builder| {
        for element in outline {
            match element {
                PathEl::MoveTo(p) => builder.move_to(at(p)),
                PathEl::LineTo(p) => builder.line_to(at(p)),
                PathEl::QuadTo(a, p) => builder.quadratic_curve_to(at(a), at(p)),
                PathEl::CurveTo(a, b, p) => builder.bezier_curve_to(at(a), at(b), at(p)),
                PathEl::ClosePath => builder.close(),
            }
        }
    });
    let stroke = Stroke::default()
        .with_color(colour)
        .with_width((STROKE_WIDTH * scale).max(THINNEST_STROKE))
        .with_line_cap(LineCap::Round)
        .with_line_join(LineJoin::Round);
    let mut frame = Frame::with_bounds(renderer, square);
    frame.stroke(&path, stroke);
    renderer.draw_geometry(frame.into_geometry());
}

/// A square of this side, with the icon if there is one.
pub(crate) fn icon<'a>(icon: impl Into<Option<Icon>>, side: f32) -> Element<'a> {
    Element::new(Square {
        icon: icon.into(),
        side,
    })
}

struct Square {
    icon: Option<Icon>,
    side: f32,
}

impl Widget<Message, Theme, Renderer> for Square {
    fn size(&self) -> Size<Length> {
        Size::new(self.side.into(), self.side.into())
    }

    fn layout(&mut self, _: &mut Tree, _: &Renderer, _: &layout::Limits) -> layout::Node {
        layout::Node::new(Size::new(self.side, self.side))
    }

    fn draw(
        &self,
        _: &Tree,
        renderer: &mut Renderer,
        _: &Theme,
        defaults: &renderer::Style,
        layout: Layout<'_>,
        _: mouse::Cursor,
        _: &Rectangle,
    ) {
        if let Some(icon) = self.icon {
            draw(renderer, icon, layout.bounds(), defaults.text_color);
        }
    }
}
