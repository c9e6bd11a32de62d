//! A drawing as SVG, whose y grows downwards.

use dacapo::Progress;
use quick_xml::escape::escape;

use crate::app::FIRST_VIEW;
use crate::document::Document;
use crate::geometry::Geometry;

const MARGIN: f64 = 5.0;
/// The width of a line on screen is in pixels, and in the file in the drawing's units.
const UNITS_PER_PIXEL: f64 = 0.25;

/// The shown shapes. A job that has been cancelled stops early.
pub(crate) fn render(document: &Document, line_width: f64, progress: &Progress) -> String {
    let view = document.bounds().unwrap_or(FIRST_VIEW).grown(MARGIN);
    let (left, top, width, height, stroke) = (
        view.min.x,
        -view.max.y,
        view.width(),
        view.height(),
        line_width * UNITS_PER_PIXEL,
    );
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left} {top} {width} {height}">"#
    );
    svg += &format!(
        "\n<g transform=\"scale(1 -1)\" fill=\"none\" stroke-width=\"{stroke}\" stroke-linecap=\"round\">\n"
    );
    let count = document.shown().count();
    for (index, (layer, shape)) in document
        .shown()
        .enumerate()
        .take_while(|_| !progress.is_cancelled())
    {
        let (tag, place) = match shape.geometry {
            Geometry::Point([x, y]) => ("circle", format!(r#"cx="{x}" cy="{y}" r="{stroke}""#)),
            Geometry::Circle([x, y, radius]) => (
                "circle",
                format!(r#"cx="{x}" cy="{y}" r="{}""#, radius.abs()),
            ),
            Geometry::Line([x1, y1, x2, y2]) => ("path", format!(r#"d="M{x1} {y1} L{x2} {y2}""#)),
            Geometry::Rectangle([x1, y1, x2, y2]) => {
                ("path", format!(r#"d="M{x1} {y1} H{x2} V{y2} H{x1} Z""#))
            }
        };
        let ([red, green, blue], name) = (
            layer.colour.rgb().unwrap_or_default(),
            shape.name.replace(char::is_control, " "),
        );
        svg += &format!(
            "<{tag} {place} stroke=\"#{red:02x}{green:02x}{blue:02x}\"><title>{}</title></{tag}>\n",
            escape(name)
        );
        progress.set(index as f32 / count as f32);
    }
    svg + "</g>\n</svg>\n"
}
