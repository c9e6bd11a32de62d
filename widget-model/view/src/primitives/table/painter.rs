//! How [`Cells`] look.

use dacapo_model::widgets::{SortOrder, TextTone};
use iced::advanced::text::Renderer as _;
use iced::advanced::{Renderer as _, renderer};
use iced::{Border, Color, Point, Rectangle, Renderer, Size, Vector, border};

use super::content::{Cell, Cells, Heading};
use super::ellipsis::{Fitter, line_of};
use super::geometry::TableGeometry;
use crate::primitives::icon;
use crate::primitives::rows::ROW_HEIGHT;
use crate::style::{self, Colours};
use crate::text::cutting::Fitted;

const PADDING: f32 = 10.0;
const ARROW_SIDE: f32 = 16.0;
const BADGE_PADDING: f32 = 8.0;
/// The room above and below a badge.
const BADGE_MARGIN: f32 = 3.0;
/// How much of its text's colour a badge has.
const BADGE_ALPHA: f32 = 0.14;
/// How much of the text's colour every other row has.
const STRIPE_ALPHA: f32 = 0.025;
/// The room above and below the line between two headings.
const DIVIDER_MARGIN: f32 = 8.0;

/// What the pointer is over.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Hover {
    Row(usize),
    Heading(usize),
    Edge(usize),
}

/// All the points and areas that its methods take are relative to the widget.
pub(super) struct TablePainter<'a, 'c> {
    pub(super) renderer: &'a mut Renderer,
    pub(super) fitter: &'a mut Fitter,
    pub(super) cells: &'a Cells<'c>,
    pub(super) geometry: &'a TableGeometry,
    pub(super) colours: &'static Colours,
    pub(super) bounds: Rectangle,
    pub(super) viewport: Rectangle,
    pub(super) hover: Option<Hover>,
}

impl TablePainter<'_, '_> {
    /// All that lies below the field of an edit.
    pub(super) fn draw_table(&mut self) {
        let colours = self.colours;
        let geometry = self.geometry;
        let edge = if self.cells.is_focused {
            colours.accent
        } else {
            colours.outline
        };
        let whole = Rectangle::with_size(self.bounds.size());
        self.fill(whole, colours.field, style::outline(edge));

        let columns = geometry.visible_columns();
        self.clipped(geometry.headings(), |painter| painter.headings(&columns));
        self.clipped(geometry.rows.body, |painter| {
            for row in geometry.visible_rows() {
                painter.row_background(row);
                for column in &columns {
                    painter.cell(row, *column);
                }
            }
            painter.cursor();
        });
    }

    /// All that lies above it.
    pub(super) fn draw_overlays(&mut self) {
        let geometry = self.geometry;
        let thumbs = [geometry.rows.thumb(), geometry.sideways_thumb()];
        self.clipped(geometry.rows.body, |painter| {
            for thumb in thumbs.into_iter().flatten() {
                painter.fill(thumb, painter.colours.outline, border::rounded(3));
            }
            if let Some(reason) = painter.cells.refusal {
                painter.refusal(reason);
            }
        });
    }

    fn headings(&mut self, columns: &[usize]) {
        let area = self.geometry.headings();
        let top_corners = Border::default().rounded(border::top(style::RADIUS - 1.0));
        self.fill(area, self.colours.chrome, top_corners);
        for column in columns {
            self.heading(*column);
        }
        let rule = Rectangle {
            y: area.y + area.height - 1.0,
            height: 1.0,
            ..area
        };
        self.fill(rule, self.colours.outline, Border::default());
    }

    fn heading(&mut self, column: usize) {
        let colours = self.colours;
        let heading = &self.cells.headings[column];
        let area = self.geometry.heading(column);
        if self.hover == Some(Hover::Heading(column)) {
            self.fill(area, colours.hover, Border::default());
        }
        let divider = Rectangle {
            x: area.x + area.width - 1.0,
            y: area.y + DIVIDER_MARGIN,
            width: 1.0,
            height: area.height - 2.0 * DIVIDER_MARGIN,
        };
        let is_gripped = self.hover == Some(Hover::Edge(column));
        let colour = if is_gripped {
            colours.accent
        } else {
            colours.outline
        };
        self.fill(divider, colour, Border::default());

        let mut room = padded(area, PADDING);
        let mut colour = self.colour_of(TextTone::Muted);
        if let Some(order) = heading.order {
            room = self.sort_arrow(heading, order, room);
            colour = self.colour_of(TextTone::Plain);
        }
        let title = self.fitter.fit(heading.title, room.width);
        self.text(title, room, heading.is_numeric, colour);
    }

    /// Draws it on the side that the title leaves free, and gives the room that remains.
    fn sort_arrow(
        &mut self,
        heading: &Heading<'_>,
        order: SortOrder,
        room: Rectangle,
    ) -> Rectangle {
        let width = (room.width - ARROW_SIDE).max(0.0);
        let (arrow_x, title_x) = if heading.is_numeric {
            (room.x - PADDING / 2.0, room.x + room.width - width)
        } else {
            (room.x + width + PADDING / 2.0, room.x)
        };
        let corner = Point::new(arrow_x, (room.center_y() - ARROW_SIDE / 2.0).round());
        let square = self.in_window(Rectangle::new(corner, Size::new(ARROW_SIDE, ARROW_SIDE)));
        let arrow = match order {
            SortOrder::Ascending => icon::UP,
            SortOrder::Descending => icon::DOWN,
        };
        let colour = self.colour_of(TextTone::Accent);
        icon::draw(self.renderer, arrow, square, colour);
        Rectangle {
            x: title_x,
            width,
            ..room
        }
    }

    fn row_background(&mut self, row: usize) {
        let colour = if (self.cells.is_selected)(row) {
            self.colours.selection
        } else if self.hover == Some(Hover::Row(row)) {
            self.colours.hover
        } else if row % 2 == 1 {
            self.colours.text.scale_alpha(STRIPE_ALPHA)
        } else {
            return;
        };
        self.fill(self.geometry.row(row), colour, Border::default());
    }

    fn cell(&mut self, row: usize, column: usize) {
        let Cell { text, tone } = (self.cells.cell)(row, column);
        if text.is_empty() {
            return;
        }
        let heading = &self.cells.headings[column];
        let colour = self.colour_of(tone);
        let room = padded(self.geometry.cell(row, column), PADDING);
        if !heading.has_badges || tone == TextTone::Plain {
            let fitted = self.fitter.fit(&text, room.width);
            self.text(fitted, room, heading.is_numeric, colour);
            return;
        }
        let inner = padded(room, BADGE_PADDING);
        let fitted = self.fitter.fit(&text, inner.width);
        let badge = Rectangle {
            x: room.x,
            y: room.y + BADGE_MARGIN,
            width: fitted.width + 2.0 * BADGE_PADDING,
            height: room.height - 2.0 * BADGE_MARGIN,
        };
        let round_ends = border::rounded(badge.height / 2.0);
        self.fill(badge, colour.scale_alpha(BADGE_ALPHA), round_ends);
        self.text(fitted, inner, false, colour);
    }

    /// Outlines the cell that keys work on.
    fn cursor(&mut self) {
        if self.cells.is_focused
            && let Some(row) = self.cells.cursor
            && self.geometry.visible_rows().contains(&row)
        {
            let cell = self.geometry.cell(row, self.cells.column);
            let outline = style::outline(self.colours.accent).rounded(3);
            self.fill(cell, Color::TRANSPARENT, outline);
        }
    }

    /// A strip along the bottom, or along the top if it would hide the field.
    fn refusal(&mut self, reason: &str) {
        let body = self.geometry.rows.body;
        let mut strip = Rectangle {
            y: body.y + body.height - ROW_HEIGHT,
            height: ROW_HEIGHT,
            ..body
        };
        if let Some(field) = &self.cells.field
            && self.geometry.row(field.row).intersects(&strip)
        {
            strip.y = body.y;
        }
        self.fill(strip, self.colours.danger, Border::default());
        let room = padded(strip, PADDING);
        let fitted = self.fitter.fit(reason, room.width);
        self.text(fitted, room, false, self.colours.on_accent);
    }

    fn colour_of(&self, tone: TextTone) -> Color {
        if !self.cells.is_enabled {
            return self.colours.disabled;
        }
        self.colours.of_tone(tone).unwrap_or(self.colours.text)
    }

    fn text(&mut self, fitted: Fitted, room: Rectangle, is_on_right: bool, colour: Color) {
        let room = self.in_window(room);
        let indent = if is_on_right {
            room.width - fitted.width
        } else {
            0.0
        };
        let top = (room.center_y() - ROW_HEIGHT / 2.0).floor();
        let start = Point::new(room.x + indent, top);
        // A glyph may reach a little past its advance, and must be repainted there too.
        let text = line_of(&fitted.text, fitted.width + PADDING);
        let claimed = Rectangle::new(start, text.bounds);
        self.renderer.fill_text(text, start, colour, claimed);
    }

    fn fill(&mut self, area: Rectangle, colour: Color, border: Border) {
        let quad = renderer::Quad {
            bounds: self.in_window(area),
            border,
            ..Default::default()
        };
        self.renderer.fill_quad(quad, colour);
    }

    pub(super) fn clipped(&mut self, area: Rectangle, draw: impl FnOnce(&mut Self)) {
        if let Some(visible) = self.in_window(area).intersection(&self.viewport) {
            self.renderer.start_layer(visible);
            draw(self);
            self.renderer.end_layer();
        }
    }

    fn in_window(&self, area: Rectangle) -> Rectangle {
        area + Vector::new(self.bounds.x, self.bounds.y)
    }
}

fn padded(area: Rectangle, padding: f32) -> Rectangle {
    Rectangle {
        x: area.x + padding,
        width: (area.width - 2.0 * padding).max(0.0),
        ..area
    }
}
