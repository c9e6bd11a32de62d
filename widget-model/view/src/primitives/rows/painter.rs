//! How [`Rows`] look.

use dacapo_model::Icon;
use dacapo_model::widgets::Placement;
use iced::advanced::text::Renderer as _;
use iced::advanced::{Renderer as _, renderer};
use iced::{Border, Color, Point, Rectangle, Renderer, Size, Vector, border};

use super::content::{Line, Rows};
use super::geometry::{INDENT, ROW_HEIGHT, RowsGeometry};
use crate::primitives::icon;
use crate::style::{self, Colours};
use crate::text::cutting::{cut, keeping_start};

const PADDING: f32 = 6.0;
const ICON_SIDE: f32 = 16.0;
/// The room between the headings and the first row.
const HEADING_GAP: f32 = 2.0;
const DROP_MARK_THICKNESS: f32 = 2.0;
/// Columns are as wide as these first rows suggest, so that they keep still while the list scrolls.
const SAMPLED_ROWS: usize = 40;
/// A cell with more characters widens its column no further.
const LONGEST_SAMPLE: usize = 40;
/// A column's padding, counted in characters.
const PADDING_WEIGHT: f32 = 3.0;
/// No column is wide enough to show more characters.
const LONGEST_CELL: usize = 400;
const WIDEST_CHARACTER: f32 = 1.25 * style::TEXT_SIZE;

struct VisibleRow<'a> {
    position: usize,
    area: Rectangle,
    line: Line<'a>,
}

/// All the points and areas that its methods take are relative to the widget.
pub(super) struct RowsPainter<'a> {
    pub(super) renderer: &'a mut Renderer,
    pub(super) colours: &'static Colours,
    pub(super) text_colour: Color,
    pub(super) bounds: Rectangle,
    pub(super) viewport: Rectangle,
}

impl RowsPainter<'_> {
    pub(super) fn draw(&mut self, rows: &Rows<'_>, geometry: RowsGeometry, pointer: Option<Point>) {
        let body = geometry.body;
        let colours = self.colours;
        let is_drop_target = rows.awaits_drop && pointer.is_some();
        let edge = if rows.is_focused || is_drop_target {
            colours.accent
        } else {
            colours.outline
        };
        let whole = Rectangle::with_size(self.bounds.size());
        self.fill(whole, colours.field, style::outline(edge));

        let visible = visible_rows(rows, geometry);
        let hovered = pointer.and_then(|point| geometry.drop_target(point.y));
        self.clipped(body, |painter| {
            for row in &visible {
                let hover = match hovered {
                    Some((position, placement)) if position == row.position => Some(placement),
                    _ => None,
                };
                painter.row_background(row, hover, rows.awaits_drop);
            }
        });

        if !rows.titles.is_empty() {
            self.rule_below_headings(body);
        }
        for (index, column) in columns(rows, body).into_iter().enumerate() {
            if let Some(title) = rows.titles.get(index) {
                self.heading(title, column);
            }
            self.clipped(column, |painter| {
                for row in &visible {
                    painter.cell(row, index, column);
                }
            });
        }

        if let Some(thumb) = geometry.thumb() {
            self.clipped(body, |painter| {
                painter.fill(thumb, colours.outline, border::rounded(3));
            });
        }
    }

    fn row_background(&mut self, row: &VisibleRow<'_>, hover: Option<Placement>, in_drag: bool) {
        if row.line.is_selected {
            self.fill(row.area, self.colours.selection, border::rounded(4));
        } else if hover.is_some() && !in_drag {
            self.fill(row.area, self.colours.hover, border::rounded(4));
        }
        if in_drag && let Some(placement) = hover {
            self.drop_mark(row.area, placement);
        }
    }

    fn drop_mark(&mut self, row: Rectangle, placement: Placement) {
        let accent = self.colours.accent;
        let y = match placement {
            Placement::On => {
                let border = style::outline(accent).width(DROP_MARK_THICKNESS);
                self.fill(row, Color::TRANSPARENT, border);
                return;
            }
            Placement::Before => row.y,
            Placement::After => row.y + ROW_HEIGHT - DROP_MARK_THICKNESS,
        };
        let edge = Rectangle {
            y,
            height: DROP_MARK_THICKNESS,
            ..row
        };
        self.fill(edge, accent, Border::default());
    }

    fn rule_below_headings(&mut self, body: Rectangle) {
        // From one side of the border to the other.
        let rule = Rectangle {
            x: 1.0,
            y: body.y - HEADING_GAP,
            width: self.bounds.width - 2.0,
            height: 1.0,
        };
        self.fill(rule, self.colours.line, Border::default());
    }

    fn heading(&mut self, title: &str, column: Rectangle) {
        let area = Rectangle {
            y: column.y - ROW_HEIGHT - HEADING_GAP,
            height: ROW_HEIGHT,
            ..column
        };
        let colour = self.colours.muted;
        self.clipped(area, |painter| painter.text(title, area, PADDING, colour));
    }

    fn cell(&mut self, row: &VisibleRow<'_>, index: usize, column: Rectangle) {
        let area = Rectangle {
            y: row.area.y,
            height: ROW_HEIGHT,
            ..column
        };
        let indent = if index == 0 {
            self.arrow_and_icon(area, &row.line)
        } else {
            PADDING
        };
        let content = row.line.cells.get(index).copied().unwrap_or_default();
        let line = &row.line;
        if !line.detail.is_empty() {
            return self.text_and_detail(content, line, area, indent);
        }
        let colour = match (line.icon, self.colours.of_tone(line.tone)) {
            (None, Some(colour)) => colour,
            _ => self.text_colour,
        };
        self.text(content, area, indent, colour);
    }

    /// The detail takes half of the row at most, and the text is cut short of it.
    fn text_and_detail(&mut self, content: &str, line: &Line<'_>, area: Rectangle, indent: f32) {
        let start_of = |text: &str| String::from_iter(text.chars().take(LONGEST_CELL));
        let detail = cut(&start_of(line.detail), area.width / 2.0);
        let detail_indent = area.width - detail.width - 2.0 * PADDING;
        self.text(&detail.text, area, detail_indent, self.sign_colour(line));
        let content = cut(&start_of(content), detail_indent - indent - PADDING);
        self.text(&content.text, area, indent, self.text_colour);
    }

    /// That of a row's icon and of its detail.
    fn sign_colour(&self, line: &Line<'_>) -> Color {
        let colour = self.colours.of_tone(line.tone);
        colour.unwrap_or(self.colours.muted)
    }

    /// Draws what comes before a row's text, and says where the text starts.
    fn arrow_and_icon(&mut self, cell: Rectangle, line: &Line<'_>) -> f32 {
        let mut indent = PADDING;
        if let Some(branch) = line.branch {
            indent = (branch.depth + 1) as f32 * INDENT + 1.0;
            if let Some(is_open) = branch.is_open {
                let arrow = if is_open { icon::DOWN } else { icon::RIGHT };
                self.icon(arrow, cell, indent - INDENT, self.colours.muted);
            }
        }
        if let Some(icon) = line.icon {
            self.icon(icon, cell, indent, self.sign_colour(line));
            indent += ICON_SIDE + PADDING;
        }
        indent
    }

    fn icon(&mut self, icon: Icon, cell: Rectangle, indent: f32, colour: Color) {
        let top = cell.y + (ROW_HEIGHT - ICON_SIDE) / 2.0;
        let corner = self.bounds.position() + Vector::new(cell.x, top) + Vector::new(indent, 0.0);
        let square = Rectangle::new(corner, Size::new(ICON_SIDE, ICON_SIDE));
        icon::draw(self.renderer, icon, square, colour);
    }

    fn text(&mut self, content: &str, cell: Rectangle, indent: f32, colour: Color) {
        let cell = self.in_window(cell);
        let characters = content.chars().take(LONGEST_CELL);
        let shown: String = characters
            .map(|character| {
                if character.is_control() {
                    ' '
                } else {
                    character
                }
            })
            .collect();
        // The software renderer clips a text only if the area that it claims leaves the layer.
        let widest = indent + shown.chars().count() as f32 * WIDEST_CHARACTER;
        let claimed = Rectangle {
            width: cell.width.max(widest),
            ..cell
        };
        let start = Point::new(cell.x + indent, cell.center_y());
        let text = style::single_line(keeping_start(shown, cell.width - indent));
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

    fn clipped(&mut self, area: Rectangle, draw: impl FnOnce(&mut Self)) {
        if let Some(visible) = self.in_window(area).intersection(&self.viewport) {
            self.renderer.start_layer(visible);
            draw(self);
            self.renderer.end_layer();
        }
    }

    fn in_window(&self, area: Rectangle) -> Rectangle {
        area + (self.bounds.position() - Point::ORIGIN)
    }
}

fn visible_rows<'a>(rows: &Rows<'a>, geometry: RowsGeometry) -> Vec<VisibleRow<'a>> {
    let body = geometry.body;
    let first = geometry.position_at(body.y);
    let last = geometry.position_at(body.y + body.height);
    let end = rows.count.min(last + 1);
    let row = |position| VisibleRow {
        position,
        area: Rectangle {
            y: geometry.top(position),
            height: ROW_HEIGHT,
            ..body
        },
        line: (rows.line)(position),
    };
    (first..end).map(row).collect()
}

/// Shares the body's width among the columns, by the length of their texts.
fn columns(rows: &Rows<'_>, body: Rectangle) -> Vec<Rectangle> {
    if rows.titles.len() < 2 {
        return vec![body];
    }
    let weights = column_weights(rows);
    let unit = body.width / weights.iter().sum::<f32>();
    let mut columns = Vec::with_capacity(weights.len());
    let mut x = body.x;
    for weight in weights {
        columns.push(Rectangle {
            x: x.round(),
            width: (weight * unit).floor(),
            ..body
        });
        x += weight * unit;
    }
    columns
}

fn column_weights(rows: &Rows<'_>) -> Vec<f32> {
    let weight_of = |text: &str| text.chars().take(LONGEST_SAMPLE).count() as f32 + PADDING_WEIGHT;
    let mut weights: Vec<f32> = rows.titles.iter().map(|title| weight_of(title)).collect();
    for position in 0..rows.count.min(SAMPLED_ROWS) {
        let line = (rows.line)(position);
        for (weight, cell) in weights.iter_mut().zip(line.cells) {
            *weight = weight.max(weight_of(cell));
        }
    }
    weights
}
