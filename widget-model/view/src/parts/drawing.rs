//! A viewer's canvas.

use dacapo_model::inputs::{PointerEvent, ViewerPosition};
use dacapo_model::widgets::{Camera, Figure, Ink, Outline, PointerButton, Viewer};
use dacapo_model::{NodeId, Point as World};
use iced::mouse::{self, Cursor, ScrollDelta};
use iced::widget::canvas::{
    self, Action, Frame, Geometry, LineCap, LineDash, LineJoin, Path, Stroke,
};
use iced::{Color, Event, Point, Rectangle, Renderer, Size, Theme, Vector, alignment};

use crate::message::Message;
use crate::style::{self, Colours};

const PIXELS_PER_NOTCH: f32 = 60.0;
/// A finer grid shows every fifth line.
const FINEST_GRID: f64 = 9.0;
/// A longer line is drawn solid, as its dashes would take too long to work out.
const LONGEST_DASHED: f32 = 20_000.0;

pub(crate) struct Drawing<'a> {
    pub(crate) node: NodeId,
    pub(crate) viewer: &'a Viewer,
    pub(crate) marks: Vec<World>,
    pub(crate) held: Option<PointerButton>,
    pub(crate) wants_hover: bool,
    pub(crate) has_context_menu: bool,
    pub(crate) awaits_drop: bool,
}

impl Drawing<'_> {
    fn interpret(&self, event: mouse::Event, is_over: bool) -> Option<PointerEvent> {
        let button = |button| match button {
            mouse::Button::Left => Some(PointerButton::Left),
            mouse::Button::Middle => Some(PointerButton::Middle),
            mouse::Button::Right if !self.has_context_menu => Some(PointerButton::Right),
            _ => None,
        };
        match event {
            mouse::Event::ButtonReleased(mouse::Button::Left) if is_over && self.awaits_drop => {
                Some(PointerEvent::Drop)
            }
            mouse::Event::ButtonPressed(pressed) if is_over && self.held.is_none() => {
                button(pressed).map(PointerEvent::Press)
            }
            mouse::Event::ButtonReleased(released) if button(released) == self.held => {
                self.held.map(PointerEvent::Release)
            }
            mouse::Event::CursorMoved { .. }
                if self.held.is_some() || is_over && self.wants_hover =>
            {
                Some(PointerEvent::Motion(self.held))
            }
            mouse::Event::WheelScrolled { delta } if is_over => {
                let notches = match delta {
                    ScrollDelta::Lines { y, .. } => y,
                    ScrollDelta::Pixels { y, .. } => y / PIXELS_PER_NOTCH,
                };
                (notches != 0.0).then_some(PointerEvent::Wheel(notches.into()))
            }
            _ => None,
        }
    }
}

impl canvas::Program<Message> for Drawing<'_> {
    type State = ();

    fn update(
        &self,
        (): &mut (),
        event: &Event,
        bounds: Rectangle,
        cursor: Cursor,
    ) -> Option<Action<Message>> {
        let (Event::Mouse(event), Some(point)) =
            (event, cursor.land().position_from(bounds.position()))
        else {
            return None;
        };
        let event = self.interpret(*event, cursor.is_over(bounds))?;
        let at = ViewerPosition {
            x: point.x.into(),
            y: point.y.into(),
            width: bounds.width.into(),
            height: bounds.height.into(),
        };
        let action = Action::publish(Message::Viewer(self.node, event, at));
        Some(
            if matches!(event, PointerEvent::Press(_) | PointerEvent::Wheel(_)) {
                action.and_capture()
            } else {
                action
            },
        )
    }

    fn draw(
        &self,
        (): &(),
        renderer: &Renderer,
        theme: &Theme,
        bounds: Rectangle,
        _: Cursor,
    ) -> Vec<Geometry> {
        let camera = self
            .viewer
            .camera(bounds.width.into(), bounds.height.into());
        let mut pen = Pen {
            frame: Frame::new(renderer, bounds.size()),
            camera,
            colours: style::colours(theme),
        };
        pen.frame
            .fill_rectangle(Point::ORIGIN, bounds.size(), pen.colours.field);
        if let Some(spacing) = self.viewer.grid() {
            pen.grid(spacing);
        }
        self.viewer
            .figures()
            .iter()
            .chain(self.viewer.overlay())
            .for_each(|figure| pen.figure(figure));
        self.marks.iter().for_each(|mark| pen.cross(*mark));
        vec![pen.frame.into_geometry()]
    }

    fn mouse_interaction(&self, (): &(), bounds: Rectangle, cursor: Cursor) -> mouse::Interaction {
        match self.held {
            Some(PointerButton::Middle) => mouse::Interaction::Grabbing,
            _ if cursor.is_over(bounds) => mouse::Interaction::Crosshair,
            _ => mouse::Interaction::None,
        }
    }
}

struct Pen {
    frame: Frame,
    camera: Camera,
    colours: &'static Colours,
}

impl Pen {
    fn at(&self, point: World) -> Point {
        let (x, y) = self.camera.position(point);
        // The renderer panics on what is not finite.
        let bounded = |value: f64| {
            if value.is_nan() {
                0.0
            } else {
                value.clamp(-1e7, 1e7) as f32
            }
        };
        Point::new(bounded(x), bounded(y))
    }

    fn grid(&mut self, mut spacing: f64) {
        let size = self.frame.size();
        while spacing / self.camera.pixel() < FINEST_GRID {
            spacing *= 5.0;
        }
        let (low, high) = (
            self.camera.point(0.0, size.height.into()),
            self.camera.point(size.width.into(), 0.0),
        );
        let lines =
            |low: f64, high: f64| (low / spacing).ceil() as i64..=(high / spacing).floor() as i64;
        let colour = |line: i64| match line {
            0 => self.colours.outline,
            _ if line % 5 == 0 => self.colours.line,
            _ => self.colours.line.scale_alpha(0.4),
        };
        let upright = lines(low.x, high.x).map(|n| {
            (
                n,
                Point::new(self.at(World::new(n as f64 * spacing, 0.0)).x.floor(), 0.0),
                Size::new(1.0, size.height),
            )
        });
        let level = lines(low.y, high.y).map(|n| {
            (
                n,
                Point::new(0.0, self.at(World::new(0.0, n as f64 * spacing)).y.floor()),
                Size::new(size.width, 1.0),
            )
        });
        let strips: Vec<_> = upright
            .chain(level)
            .map(|(n, corner, size)| (corner, size, colour(n)))
            .collect();
        strips
            .into_iter()
            .for_each(|(corner, size, colour)| self.frame.fill_rectangle(corner, size, colour));
    }

    fn figure(&mut self, figure: &Figure) {
        let colour = match figure.ink {
            Ink::Accent => self.colours.accent,
            Ink::Faint => self.colours.muted,
            Ink::Rgb(red, green, blue) => Color::from_rgb8(red, green, blue),
            _ => self.colours.text,
        };
        let points = match &figure.outline {
            Outline::Dot(point) => {
                return self
                    .frame
                    .fill(&Path::circle(self.at(*point), figure.width + 2.0), colour);
            }
            Outline::Text(point, content) => return self.text(self.at(*point), content, colour),
            Outline::Circle(centre, radius) => {
                let radius = self
                    .at(*centre)
                    .distance(self.at(World::new(centre.x + radius, centre.y)));
                return self.stroke(
                    &Path::circle(self.at(*centre), radius),
                    7.0 * radius,
                    figure,
                    colour,
                );
            }
            Outline::Rect(r) => &vec![
                r.min,
                World::new(r.max.x, r.min.y),
                r.max,
                World::new(r.min.x, r.max.y),
                r.min,
            ],
            Outline::Polyline(points) => points,
            _ => return,
        };
        let points: Vec<Point> = points.iter().map(|point| self.at(*point)).collect();
        let path = Path::new(|path| {
            points.iter().take(1).for_each(|start| path.move_to(*start));
            points.iter().skip(1).for_each(|point| path.line_to(*point));
        });
        self.stroke(
            &path,
            points
                .windows(2)
                .map(|pair| pair[0].distance(pair[1]))
                .sum(),
            figure,
            colour,
        );
    }

    fn stroke(&mut self, path: &Path, length: f32, figure: &Figure, colour: Color) {
        let segments: &[f32] = if figure.is_dashed && length < LONGEST_DASHED {
            &[5.0, 5.0]
        } else {
            &[]
        };
        let stroke = Stroke {
            line_dash: LineDash {
                segments,
                offset: 0,
            },
            ..Stroke::default()
        };
        let stroke = stroke.with_color(colour).with_width(figure.width);
        self.frame.stroke(
            path,
            stroke
                .with_line_cap(LineCap::Round)
                .with_line_join(LineJoin::Round),
        );
    }

    fn text(&mut self, at: Point, content: &str, color: Color) {
        let (position, size) = (at + Vector::new(8.0, -6.0), (style::TEXT_SIZE - 1.0).into());
        let text = canvas::Text {
            content: content.into(),
            position,
            color,
            size,
            font: style::FONT,
            align_y: alignment::Vertical::Bottom,
            ..Default::default()
        };
        // As outlines, because the renderer does not clip a canvas's text.
        text.draw_with(|glyph, colour| self.frame.fill(&glyph, colour));
    }

    fn cross(&mut self, mark: World) {
        let (centre, red) = (self.at(mark), Color::from_rgb8(255, 0, 0));
        self.frame
            .fill_rectangle(centre - Vector::new(6.0, 1.0), Size::new(12.0, 2.0), red);
        self.frame
            .fill_rectangle(centre - Vector::new(1.0, 6.0), Size::new(2.0, 12.0), red);
    }
}
