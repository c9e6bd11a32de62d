//! Places in a table, and how to scroll to them.

use iced::{Point, Vector};

use super::aim::{AimPoint, AimTarget, Aimed, nearest_pixel};
use crate::primitives::rows::{ROW_HEIGHT, ROWS_PER_NOTCH, RowsGeometry};
use crate::primitives::table::{HEADING_HEIGHT, TableGeometry};

const PIXELS_PER_NOTCH: f32 = ROW_HEIGHT * ROWS_PER_NOTCH as f32;
/// Beyond so many notches of the wheel, a person would take the scroll bar.
const MOST_NOTCHES: f32 = 40.0;
/// How far within a column it is clicked, clear of its neighbour's edge.
const INSET: f32 = 12.0;

#[derive(Clone, Copy)]
pub(crate) enum TablePlace {
    /// Whichever of a row's cells is in view.
    Row(usize),
    Cell {
        position: usize,
        column: usize,
    },
    Heading(usize),
    /// The right edge of a heading.
    Edge(usize),
    /// Where that edge must be dragged for the column to have this width.
    EdgeAt(usize, u32),
}

pub(crate) struct TablePoint {
    pub(crate) place: TablePlace,
    /// Those of all the columns.
    pub(crate) widths: Vec<f32>,
}

impl AimPoint for TablePoint {
    fn aim(&self, target: AimTarget<'_>) -> Result<Aimed, String> {
        let rows = target.located.rows.ok_or("no rows")?;
        let widths = self.widths.clone();
        let table = TableGeometry { rows, widths };
        let corner = target.bounds().position();
        let heading_y = HEADING_HEIGHT / 2.0;
        let start_of = |column| table.left(column) + INSET;
        let (x, position) = match self.place {
            TablePlace::Row(position) => (rows.body.x + INSET, Some(position)),
            TablePlace::Cell { position, column } => (start_of(column), Some(position)),
            TablePlace::Heading(column) => (start_of(column), None),
            TablePlace::Edge(column) => (table.right(column), None),
            // With its button held, the pointer may leave the table and the window. The grip is
            // measured from the pixel that was pressed, so this must round as that did.
            TablePlace::EdgeAt(column, width) => {
                let start = nearest_pixel(corner + Vector::new(table.left(column), heading_y));
                return Ok(Aimed::At(start + Vector::new(width as f32, 0.0)));
            }
        };

        if !(rows.body.x..=rows.body.x + table.room()).contains(&x) {
            let middle = rows.body.x + table.room() / 2.0;
            let over_headings = corner + Vector::new(middle, heading_y);
            return Ok(Aimed::scroll(
                over_headings,
                (middle - x) / PIXELS_PER_NOTCH,
            ));
        }
        let Some(position) = position else {
            return target.at_offset(x, heading_y);
        };
        let y = rows.top(position) + ROW_HEIGHT / 2.0;
        let body = table.clear_of_bar().body;
        // Rounding to a pixel must not take it out of the body.
        if (body.y + 1.0..body.y + body.height - 1.0).contains(&y) {
            return target.at_offset(x, y);
        }
        let distance = body.center_y() - y;
        let middle = corner + Vector::new(body.center_x(), body.center_y());
        let by_wheel = Aimed::scroll(middle, distance / PIXELS_PER_NOTCH);
        Ok(by_thumb(rows, corner, distance).unwrap_or(by_wheel))
    }
}

/// A real wheel would take minutes to pass 100,000 rows. `None` if the wheel is the better way.
fn by_thumb(rows: RowsGeometry, corner: Point, distance: f32) -> Option<Aimed> {
    let thumb = rows.thumb()?;
    let travel = rows.body.height - thumb.height;
    let pixels = (-distance / rows.greatest_offset() as f32 * travel).round();
    if distance.abs() < MOST_NOTCHES * PIXELS_PER_NOTCH || pixels == 0.0 {
        return None;
    }
    let from = nearest_pixel(corner + Vector::new(thumb.center_x(), thumb.center_y()));
    let to = from + Vector::new(0.0, pixels);
    Some(Aimed::DragThumb { from, to })
}
