//! How [`Rows`] look.

use dacapo_model::widgets::Placement;
use iced::advanced::text::{Renderer as _, Text};
use iced::advanced::{Renderer as _, renderer};
use iced::{Border, Color, Point, Rectangle, Renderer, Size, Vector, border};

use super::icon;
use super::rows::{INDENT, Line, ROW_HEIGHT, Rows, RowsGeometry};
use crate::style::{self, Colours};

const PADDING: f32 = 6.0;
const ICON: f32 = 16.0;
/// Columns are as wide as these first rows suggest, so that they keep still while the list scrolls.
const SAMPLED_ROWS: usize = 40;
/// No column is wide enough to show more.
const LONGEST_CELL: usize = 400;
const WIDEST_CHARACTER: f32 = 1.25 * style::TEXT_SIZE;

pub(super) struct Canvas<'a> {
    pub(super) renderer: &'a mut Renderer,
    pub(super) colours: &'static Colours,
    pub(super) text: Color,
    pub(super) bounds: Rectangle,
    pub(super) viewport: Rectangle,
}

impl Canvas<'_> {
    /// The geometry and the pointer are relative to the widget, as are all the areas below.
    pub(super) fn draw(&mut self, rows: &Rows<'_>, geometry: RowsGeometry, pointer: Option<Point>) {
        let (body, c) = (geometry.body, self.colours);
        let edge = if rows.is_focused || rows.awaits_drop && pointer.is_some() {
            c.accent
        } else {
            c.outline
        };
        self.fill(
            Rectangle::with_size(self.bounds.size()),
            c.field,
            style::outline(edge),
        );
        let shown =
            geometry.row_at(body.y)..rows.count.min(geometry.row_at(body.y + body.height) + 1);
        let lines: Vec<_> = shown
            .map(|row| {
                (
                    row,
                    Rectangle {
                        y: geometry.top(row),
                        height: ROW_HEIGHT,
                        ..body
                    },
                    (rows.line)(row),
                )
            })
            .collect();
        let hovered = pointer.and_then(|point| geometry.drop_target(point.y));
        self.clipped(body, |canvas| {
            for (row, area, line) in &lines {
                canvas.back(
                    *area,
                    line,
                    hovered
                        .filter(|(other, _)| other == row)
                        .map(|(_, placement)| placement),
                    rows.awaits_drop,
                );
            }
        });
        if !rows.titles.is_empty() {
            self.fill(
                Rectangle {
                    x: 1.0,
                    y: body.y - 2.0,
                    width: self.bounds.width - 2.0,
                    height: 1.0,
                },
                c.line,
                Border::default(),
            );
        }
        for (index, column) in columns(rows, body).into_iter().enumerate() {
            if let Some(title) = rows.titles.get(index) {
                let heading = Rectangle {
                    y: body.y - ROW_HEIGHT - 2.0,
                    height: ROW_HEIGHT,
                    ..column
                };
                self.clipped(heading, |canvas| {
                    canvas.write(title, heading, PADDING, c.muted)
                });
            }
            self.clipped(column, |canvas| {
                for (_, area, line) in &lines {
                    let cell = Rectangle {
                        y: area.y,
                        height: ROW_HEIGHT,
                        ..column
                    };
                    let indent = if index == 0 {
                        canvas.lead(cell, line)
                    } else {
                        PADDING
                    };
                    canvas.write(
                        line.cells.get(index).copied().unwrap_or_default(),
                        cell,
                        indent,
                        canvas.text,
                    );
                }
            });
        }
        if let Some(thumb) = geometry.thumb() {
            self.clipped(body, |canvas| {
                canvas.fill(thumb, c.outline, border::rounded(3))
            });
        }
    }

    fn back(
        &mut self,
        area: Rectangle,
        line: &Line<'_>,
        hover: Option<Placement>,
        awaits_drop: bool,
    ) {
        let c = self.colours;
        if line.is_selected || hover.is_some() && !awaits_drop {
            self.fill(
                area,
                if line.is_selected {
                    c.selection
                } else {
                    c.hover
                },
                border::rounded(4),
            );
        }
        let edge = |y| Rectangle {
            y,
            height: 2.0,
            ..area
        };
        match hover.filter(|_| awaits_drop) {
            Some(Placement::On) => {
                self.fill(area, Color::TRANSPARENT, style::outline(c.accent).width(2))
            }
            Some(Placement::Before) => self.fill(edge(area.y), c.accent, Border::default()),
            Some(Placement::After) => {
                self.fill(edge(area.y + ROW_HEIGHT - 2.0), c.accent, Border::default())
            }
            None => {}
        }
    }

    /// Draws the arrow and the icon, and says where the text starts.
    fn lead(&mut self, cell: Rectangle, line: &Line<'_>) -> f32 {
        let origin =
            self.bounds.position() + Vector::new(cell.x, cell.y + (ROW_HEIGHT - ICON) / 2.0);
        let mut draw = |icon, x| {
            icon::draw(
                self.renderer,
                icon,
                Rectangle::new(origin + Vector::new(x, 0.0), Size::new(ICON, ICON)),
                self.colours.muted,
            )
        };
        let mut x = PADDING;
        if let Some((depth, is_open)) = line.branch {
            x = (depth + 1) as f32 * INDENT + 1.0;
            if let Some(is_open) = is_open {
                draw(if is_open { icon::DOWN } else { icon::RIGHT }, x - INDENT);
            }
        }
        if let Some(icon) = line.icon {
            draw(icon, x);
            x += ICON + PADDING;
        }
        x
    }

    fn write(&mut self, content: &str, cell: Rectangle, indent: f32, colour: Color) {
        let cell = self.absolute(cell);
        let text: Text = style::line(
            content
                .chars()
                .take(LONGEST_CELL)
                .map(|c| if c.is_control() { ' ' } else { c })
                .collect(),
        );
        // The software renderer clips a text only if the area that it claims leaves the layer.
        let width = cell
            .width
            .max(indent + text.content.chars().count() as f32 * WIDEST_CHARACTER);
        self.renderer.fill_text(
            text,
            Point::new(cell.x + indent, cell.center_y()),
            colour,
            Rectangle { width, ..cell },
        );
    }

    fn fill(&mut self, area: Rectangle, colour: Color, border: Border) {
        let bounds = self.absolute(area);
        self.renderer.fill_quad(
            renderer::Quad {
                bounds,
                border,
                ..Default::default()
            },
            colour,
        );
    }

    fn clipped(&mut self, area: Rectangle, draw: impl FnOnce(&mut Self)) {
        if let Some(visible) = self.absolute(area).intersection(&self.viewport) {
            self.renderer.start_layer(visible);
            draw(self);
            self.renderer.end_layer();
        }
    }

    fn absolute(&self, area: Rectangle) -> Rectangle {
        area + (self.bounds.position() - Point::ORIGIN)
    }
}

fn columns(rows: &Rows<'_>, body: Rectangle) -> Vec<Rectangle> {
    if rows.titles.len() < 2 {
        return vec![body];
    }
    let weight = |text: &str| text.chars().take(40).count() as f32 + 3.0;
    let mut weights: Vec<f32> = rows.titles.iter().map(|title| weight(title)).collect();
    for line in (0..rows.count.min(SAMPLED_ROWS)).map(&rows.line) {
        weights
            .iter_mut()
            .zip(line.cells)
            .for_each(|(widest, cell)| *widest = widest.max(weight(cell)));
    }
    let unit = body.width / weights.iter().sum::<f32>();
    let mut x = body.x;
    let column = |weight: f32| {
        let column = Rectangle {
            x: x.round(),
            width: (weight * unit).floor(),
            ..body
        };
        x += weight * unit;
        column
    };
    weights.into_iter().map(column).collect()
}
