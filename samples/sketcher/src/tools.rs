//! The tools, and the shape that each draws. `tool_commands` makes them answer the pointer.

use dacapo::widgets::{RadioButton, RadioItem};
use dacapo::{Handle, Icon, Point};

use crate::geometry::Geometry;
use crate::icons;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tool {
    Select,
    Point,
    Line,
    Circle,
    Rectangle,
}

/// The two controls that show whether a tool is the active one.
pub(crate) struct ToolRadios {
    pub(crate) tool: Tool,
    pub(crate) item: Handle<RadioItem>,
    pub(crate) button: Handle<RadioButton>,
}

impl Tool {
    pub(crate) const ALL: [Self; 5] = [
        Self::Select,
        Self::Point,
        Self::Line,
        Self::Circle,
        Self::Rectangle,
    ];

    /// The tool that draws such a shape.
    pub(crate) fn drawing(geometry: Geometry) -> Self {
        match geometry {
            Geometry::Point(_) => Self::Point,
            Geometry::Line(_) => Self::Line,
            Geometry::Circle(_) => Self::Circle,
            Geometry::Rectangle(_) => Self::Rectangle,
        }
    }

    /// Its caption in English, and the name of its nodes, so changing one breaks records.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Select => "Select",
            Self::Point => "Point",
            Self::Line => "Line",
            Self::Circle => "Circle",
            Self::Rectangle => "Rectangle",
        }
    }

    pub(crate) fn icon(self) -> Icon {
        match self {
            Self::Select => icons::SELECT,
            Self::Point => icons::POINT,
            Self::Line => icons::LINE,
            Self::Circle => icons::CIRCLE,
            Self::Rectangle => icons::RECTANGLE,
        }
    }

    /// What it draws for two clicks.
    pub(crate) fn geometry(self, first: Point, second: Point) -> Geometry {
        let corners = [first.x, first.y, second.x, second.y];
        match self {
            Self::Select | Self::Point => Geometry::Point([first.x, first.y]),
            Self::Line => Geometry::Line(corners),
            Self::Circle => {
                let radius = to_hundredths(first.distance(second));
                Geometry::Circle([first.x, first.y, radius])
            }
            Self::Rectangle => Geometry::Rectangle(corners),
        }
    }
}

fn to_hundredths(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}
