//! A drawing as SVG, whose y grows downwards.

use dacapo::Progress;
use quick_xml::escape::escape;

use crate::document::{Document, FIRST_VIEW, Layer, Shape};
use crate::geometry::Geometry;

const MARGIN: f64 = 5.0;
/// The width of a line on screen is in pixels, and in the file in the drawing's units.
const UNITS_PER_PIXEL: f64 = 0.25;

/// The shown shapes. A job that has been cancelled stops early.
pub(crate) fn render(document: &Document, line_width: f64, progress: &Progress) -> String {
    let view = document.bounds().unwrap_or(FIRST_VIEW).grown(MARGIN);
    let left = view.min.x;
    // The drawing's y grows upwards, so the group below turns everything over.
    let top = -view.max.y;
    let view_box = format!("{left} {top} {} {}", view.width(), view.height());
    let stroke = line_width * UNITS_PER_PIXEL;
    let style = format!(r#"fill="none" stroke-width="{stroke}" stroke-linecap="round""#);

    let mut lines = vec![
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view_box}">"#),
        format!(r#"<g transform="scale(1 -1)" {style}>"#),
    ];
    let count = document.shown().count();
    for (index, (layer, shape)) in document.shown().enumerate() {
        if progress.is_cancelled() {
            break;
        }
        lines.push(element(layer, shape, stroke));
        progress.set(index as f32 / count as f32);
    }
    lines.join("\n") + "\n</g>\n</svg>\n"
}

fn element(layer: &Layer, shape: &Shape, stroke: f64) -> String {
    let circle = |x, y, radius| ("circle", format!(r#"cx="{x}" cy="{y}" r="{radius}""#));
    let path = |steps: String| ("path", format!(r#"d="{steps}""#));
    let (tag, place) = match shape.geometry {
        Geometry::Point([x, y]) => circle(x, y, stroke),
        Geometry::Circle([x, y, radius]) => circle(x, y, radius.abs()),
        Geometry::Line([x1, y1, x2, y2]) => path(format!("M{x1} {y1} L{x2} {y2}")),
        Geometry::Rectangle([x1, y1, x2, y2]) => path(format!("M{x1} {y1} H{x2} V{y2} H{x1} Z")),
    };
    // A file has no theme to follow, so plain is black.
    let [red, green, blue] = layer.colour.rgb().unwrap_or_default();
    let colour = format!("#{red:02x}{green:02x}{blue:02x}");
    // XML cannot carry most control characters.
    let title = escape(shape.name.replace(char::is_control, " "));
    format!(r#"<{tag} {place} stroke="{colour}"><title>{title}</title></{tag}>"#)
}
