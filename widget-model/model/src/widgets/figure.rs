//! What a viewer draws.

use std::fmt;

use crate::geometry::rounded;
use crate::{Point, Rect};

/// The usual width of a line, in logical pixels.
const THIN: f32 = 1.5;

/// A figure's geometry, in the drawing's units.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Outline {
    /// A dot, of the same size at any zoom.
    Dot(Point),
    /// Straight lines through these points.
    Polyline(Vec<Point>),
    /// A rectangle.
    Rect(Rect),
    /// A centre and a radius.
    Circle(Point, f64),
    /// Text above and to the right of a point, of the same size at any zoom.
    Text(Point, String),
}

/// A colour. The named ones follow the theme.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ink {
    /// That of text.
    #[default]
    Plain,
    /// That of selections.
    Accent,
    /// A quiet one, for guides.
    Faint,
    /// Red, green and blue.
    Rgb(u8, u8, u8),
}

/// One thing in a viewer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Figure {
    /// Its geometry.
    pub outline: Outline,
    /// Its colour.
    pub ink: Ink,
    /// The width of its lines, in logical pixels.
    pub width: f32,
    /// Whether its lines are dashed.
    pub is_dashed: bool,
}

impl Figure {
    /// A figure in thin, plain lines.
    pub fn new(outline: Outline) -> Self {
        Self {
            outline,
            ink: Ink::Plain,
            width: THIN,
            is_dashed: false,
        }
    }

    /// Sets the colour.
    #[must_use]
    pub fn with_ink(self, ink: Ink) -> Self {
        Self { ink, ..self }
    }

    /// Sets the width of the lines.
    #[must_use]
    pub fn with_width(self, width: f32) -> Self {
        Self { width, ..self }
    }

    /// Makes the lines dashed.
    #[must_use]
    pub fn dashed(self) -> Self {
        Self {
            is_dashed: true,
            ..self
        }
    }
}

/// The line that stands for a figure in checkpoints and baselines.
impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_outline(&self.outline, f)?;
        match self.ink {
            Ink::Plain => {}
            Ink::Accent => f.write_str(" accent")?,
            Ink::Faint => f.write_str(" faint")?,
            Ink::Rgb(red, green, blue) => write!(f, " #{red:02x}{green:02x}{blue:02x}")?,
        }
        write!(f, " width {}", self.width)?;
        if self.is_dashed {
            f.write_str(" dashed")?;
        }
        Ok(())
    }
}

fn write_outline(outline: &Outline, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    match outline {
        Outline::Dot(point) => write!(f, "dot {point}"),
        Outline::Polyline(points) => {
            f.write_str("line")?;
            for point in points {
                write!(f, " {point}")?;
            }
            Ok(())
        }
        Outline::Rect(rect) => write!(f, "rectangle {} {}", rect.min, rect.max),
        Outline::Circle(centre, radius) => write!(f, "circle {centre} radius {}", rounded(*radius)),
        Outline::Text(point, text) => write!(f, "text {point} {text:?}"),
    }
}
