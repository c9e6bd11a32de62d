//! Paints the model's figures on a canvas.

use std::ops::RangeInclusive;

use dacapo_model::Point as WorldPoint;
use dacapo_model::widgets::{Camera, Figure, Ink, Outline};
use iced::widget::canvas::{self, Frame, Geometry, LineCap, LineDash, LineJoin, Path, Stroke};
use iced::{Color, Point, Renderer, Size, Vector, alignment};

use crate::style::{self, Colours};
use crate::text::stand_ins::shapeable;

/// In pixels. A finer grid shows only its major lines.
const FINEST_GRID: f64 = 9.0;
/// One line of a grid in so many is a major one.
const MAJOR_LINE: i64 = 5;
/// A longer line is drawn solid, as its dashes would take too long to work out.
const LONGEST_DASHED: f32 = 20_000.0;
const DASHES: [f32; 2] = [5.0, 5.0];
/// A little over 2π, which is near enough to compare with [`LONGEST_DASHED`].
const CIRCUMFERENCE_PER_RADIUS: f32 = 7.0;
/// How much wider than its line a dot's radius is.
const DOT_GROWTH: f32 = 2.0;
/// A text stands to the upper right of its point, clear of a dot there.
const TEXT_OFFSET: Vector = Vector::new(8.0, -6.0);
/// No pixel is further from the origin than this.
const FARTHEST: f64 = 1e7;
const CROSS_LENGTH: f32 = 12.0;
const CROSS_THICKNESS: f32 = 2.0;

pub(super) struct FigurePainter {
    frame: Frame,
    camera: Camera,
    colours: &'static Colours,
}

impl FigurePainter {
    /// Starts with a blank sheet.
    pub(super) fn new(
        renderer: &Renderer,
        size: Size,
        camera: Camera,
        colours: &'static Colours,
    ) -> Self {
        let mut frame = Frame::new(renderer, size);
        frame.fill_rectangle(Point::ORIGIN, size, colours.field);
        Self {
            frame,
            camera,
            colours,
        }
    }

    pub(super) fn finish(self) -> Geometry {
        self.frame.into_geometry()
    }

    pub(super) fn grid(&mut self, mut spacing: f64) {
        while spacing / self.camera.pixel() < FINEST_GRID {
            spacing *= MAJOR_LINE as f64;
        }
        let size = self.frame.size();
        let lower_left = self.camera.point(0.0, size.height.into());
        let upper_right = self.camera.point(size.width.into(), 0.0);
        for line in grid_lines(lower_left.x, upper_right.x, spacing) {
            let x = self.pixel(WorldPoint::new(line as f64 * spacing, 0.0)).x;
            let corner = Point::new(x.floor(), 0.0);
            self.grid_line(line, corner, Size::new(1.0, size.height));
        }
        for line in grid_lines(lower_left.y, upper_right.y, spacing) {
            let y = self.pixel(WorldPoint::new(0.0, line as f64 * spacing)).y;
            let corner = Point::new(0.0, y.floor());
            self.grid_line(line, corner, Size::new(size.width, 1.0));
        }
    }

    pub(super) fn figure(&mut self, figure: &Figure) {
        match &figure.outline {
            Outline::Dot(point) => {
                let dot = Path::circle(self.pixel(*point), figure.width + DOT_GROWTH);
                self.frame.fill(&dot, self.colour_of(figure));
            }
            Outline::Text(point, content) => self.text(*point, content, figure),
            Outline::Circle(centre, radius) => self.circle(*centre, *radius, figure),
            Outline::Rect(rect) => {
                let corners = [
                    rect.min,
                    WorldPoint::new(rect.max.x, rect.min.y),
                    rect.max,
                    WorldPoint::new(rect.min.x, rect.max.y),
                    rect.min,
                ];
                self.polyline(&corners, figure);
            }
            Outline::Polyline(points) => self.polyline(points, figure),
            _ => {}
        }
    }

    pub(super) fn cross(&mut self, mark: WorldPoint) {
        let centre = self.pixel(mark);
        let red = Color::from_rgb8(255, 0, 0);
        let horizontal = Size::new(CROSS_LENGTH, CROSS_THICKNESS);
        let vertical = Size::new(CROSS_THICKNESS, CROSS_LENGTH);
        for bar in [horizontal, vertical] {
            let corner = centre - Vector::new(bar.width / 2.0, bar.height / 2.0);
            self.frame.fill_rectangle(corner, bar, red);
        }
    }

    fn pixel(&self, point: WorldPoint) -> Point {
        let (x, y) = self.camera.position(point);
        Point::new(finite(x), finite(y))
    }

    fn colour_of(&self, figure: &Figure) -> Color {
        match figure.ink {
            Ink::Accent => self.colours.accent,
            Ink::Faint => self.colours.muted,
            Ink::Rgb(red, green, blue) => Color::from_rgb8(red, green, blue),
            _ => self.colours.text,
        }
    }

    fn grid_line(&mut self, line: i64, corner: Point, size: Size) {
        let colour = if line == 0 {
            self.colours.outline
        } else if line % MAJOR_LINE == 0 {
            self.colours.line
        } else {
            self.colours.line.scale_alpha(0.4)
        };
        self.frame.fill_rectangle(corner, size, colour);
    }

    fn circle(&mut self, centre: WorldPoint, radius: f64, figure: &Figure) {
        let edge = self.pixel(WorldPoint::new(centre.x + radius, centre.y));
        let centre = self.pixel(centre);
        let radius = centre.distance(edge);
        let length = CIRCUMFERENCE_PER_RADIUS * radius;
        self.stroke(&Path::circle(centre, radius), length, figure);
    }

    fn polyline(&mut self, points: &[WorldPoint], figure: &Figure) {
        let points: Vec<Point> = points.iter().map(|point| self.pixel(*point)).collect();
        let path = Path::new(|path| {
            if let Some((first, rest)) = points.split_first() {
                path.move_to(*first);
                for point in rest {
                    path.line_to(*point);
                }
            }
        });
        let segments = points.windows(2).map(|ends| ends[0].distance(ends[1]));
        self.stroke(&path, segments.sum(), figure);
    }

    fn stroke(&mut self, path: &Path, length: f32, figure: &Figure) {
        let mut stroke = Stroke::default()
            .with_color(self.colour_of(figure))
            .with_width(figure.width)
            .with_line_cap(LineCap::Round)
            .with_line_join(LineJoin::Round);
        if figure.is_dashed && length < LONGEST_DASHED {
            stroke.line_dash = LineDash {
                segments: &DASHES,
                offset: 0,
            };
        }
        self.frame.stroke(path, stroke);
    }

    fn text(&mut self, point: WorldPoint, content: &str, figure: &Figure) {
        let text = canvas::Text {
            content: shapeable(content).into_owned(),
            position: self.pixel(point) + TEXT_OFFSET,
            color: self.colour_of(figure),
            size: style::SMALL_TEXT_SIZE.into(),
            font: style::FONT,
            align_y: alignment::Vertical::Bottom,
            ..Default::default()
        };
        // As outlines, because the renderer does not clip a canvas's text.
        text.draw_with(|glyph, colour| self.frame.fill(&glyph, colour));
        // Outlines do not tell their font, which a picture check must know. Ours has all of ASCII.
        if !content.is_ascii() {
            self.frame.fill_text(canvas::Text {
                color: Color::TRANSPARENT,
                ..text
            });
        }
    }
}

/// The numbers of the lines between two coordinates. Line 0 is the axis.
fn grid_lines(low: f64, high: f64, spacing: f64) -> RangeInclusive<i64> {
    let first = (low / spacing).ceil() as i64;
    let last = (high / spacing).floor() as i64;
    first..=last
}

/// The renderer panics on a coordinate that is not finite.
fn finite(value: f64) -> f32 {
    if value.is_nan() {
        0.0
    } else {
        value.clamp(-FARTHEST, FARTHEST) as f32
    }
}
