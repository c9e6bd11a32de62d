//! A drawing: layers, each with its shapes.

use std::collections::BTreeSet;

use dacapo::{Point, Rect};
use serde::{Deserialize, Serialize};

use crate::geometry::Geometry;

/// Of a shape or a layer. It lasts until the drawing is closed, and is not saved.
pub(crate) type Id = u64;
pub(crate) type Selection = BTreeSet<Id>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Colour {
    #[default]
    Plain,
    Red,
    Green,
    Orange,
}

impl Colour {
    pub(crate) const ALL: [Self; 4] = [Self::Plain, Self::Red, Self::Green, Self::Orange];

    /// `None` follows the theme.
    pub(crate) fn rgb(self) -> Option<[u8; 3]> {
        match self {
            Self::Plain => None,
            Self::Red => Some([224, 64, 64]),
            Self::Green => Some([47, 158, 88]),
            Self::Orange => Some([230, 140, 20]),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shape {
    #[serde(skip)]
    pub(crate) id: Id,
    pub(crate) name: String,
    #[serde(flatten)]
    pub(crate) geometry: Geometry,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) note: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Layer {
    #[serde(skip)]
    pub(crate) id: Id,
    pub(crate) name: String,
    #[serde(default)]
    pub(crate) colour: Colour,
    #[serde(default)]
    pub(crate) hidden: bool,
    /// From the back to the front.
    pub(crate) shapes: Vec<Shape>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Document {
    pub(crate) layers: Vec<Layer>,
}

impl Document {
    /// Makes a new or a loaded drawing ready for use: with ids, and at least one layer.
    pub(crate) fn prepared(mut self) -> Self {
        if self.layers.is_empty() {
            self.add_layer();
        }
        let ids = self.layers.iter_mut().flat_map(|layer| {
            layer
                .shapes
                .iter_mut()
                .map(|shape| &mut shape.id)
                .chain([&mut layer.id])
        });
        ids.zip(0..).for_each(|(id, number)| *id = number);
        self
    }

    pub(crate) fn shapes(&self) -> impl Iterator<Item = &Shape> {
        self.layers.iter().flat_map(|layer| &layer.shapes)
    }

    pub(crate) fn shown(&self) -> impl Iterator<Item = (&Layer, &Shape)> {
        self.layers
            .iter()
            .filter(|layer| !layer.hidden)
            .flat_map(|layer| layer.shapes.iter().map(move |shape| (layer, shape)))
    }

    pub(crate) fn selected_mut(
        &mut self,
        selection: &Selection,
    ) -> impl Iterator<Item = &mut Shape> {
        self.layers
            .iter_mut()
            .flat_map(|layer| &mut layer.shapes)
            .filter(|shape| selection.contains(&shape.id))
    }

    /// The position of a layer, or of a shape's layer and of the shape in it.
    pub(crate) fn position(&self, id: Id) -> Option<(usize, Option<usize>)> {
        self.layers.iter().enumerate().find_map(|(at, layer)| {
            let shape = layer.shapes.iter().position(|shape| shape.id == id);
            (layer.id == id || shape.is_some()).then_some((at, shape))
        })
    }

    /// The name of a layer or a shape.
    pub(crate) fn name_mut(&mut self, id: Id) -> Option<&mut String> {
        Some(match self.position(id)? {
            (layer, Some(shape)) => &mut self.layers[layer].shapes[shape].name,
            (layer, None) => &mut self.layers[layer].name,
        })
    }

    /// The shown shape nearest to a point, if it is within reach.
    pub(crate) fn pick(&self, point: Point, reach: f64) -> Option<Id> {
        let distances = self
            .shown()
            .map(|(_, shape)| (shape.geometry.distance(point), shape.id));
        distances
            .filter(|(distance, _)| *distance <= reach)
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, id)| id)
    }

    pub(crate) fn bounds(&self) -> Option<Rect> {
        self.shown()
            .map(|(_, shape)| shape.geometry.bounds())
            .reduce(Rect::union)
    }

    pub(crate) fn add_layer(&mut self) {
        let name = unused("Layer", self.layers.iter().map(|layer| &layer.name));
        let colour = Colour::ALL[self.layers.len() % Colour::ALL.len()];
        self.layers.push(Layer {
            id: self.next_id(),
            name,
            colour,
            hidden: false,
            shapes: Vec::new(),
        });
    }

    /// The layer is shown, so that nobody draws unseen.
    pub(crate) fn add(&mut self, layer: usize, geometry: Geometry) {
        let name = unused(geometry.kind(), self.shapes().map(|shape| &shape.name));
        let shape = Shape {
            id: self.next_id(),
            name,
            geometry,
            note: String::new(),
        };
        self.layers[layer].shapes.push(shape);
        self.layers[layer].hidden = false;
    }

    pub(crate) fn take(&mut self, selection: &Selection) -> Vec<Shape> {
        self.layers
            .iter_mut()
            .flat_map(|layer| {
                layer
                    .shapes
                    .extract_if(.., |shape| selection.contains(&shape.id))
            })
            .collect()
    }

    /// Puts shapes in a layer, before the one that is now at a position or else at the end.
    pub(crate) fn place(&mut self, selection: &Selection, layer: usize, before: Option<usize>) {
        let staying = self.layers[layer]
            .shapes
            .iter()
            .take(before.unwrap_or(usize::MAX))
            .filter(|shape| !selection.contains(&shape.id))
            .count();
        let moving = self.take(selection);
        self.layers[layer].shapes.splice(staying..staying, moving);
    }

    fn next_id(&self) -> Id {
        self.shapes()
            .map(|shape| shape.id)
            .chain(self.layers.iter().map(|layer| layer.id))
            .max()
            .map_or(0, |last| last + 1)
    }
}

/// `Line 3`, where the highest such name is `Line 2`.
fn unused<'a>(kind: &str, names: impl Iterator<Item = &'a String>) -> String {
    let highest = names
        .filter_map(|name| name.strip_prefix(kind)?.trim().parse::<u32>().ok())
        .max();
    format!("{kind} {}", u64::from(highest.unwrap_or(0)) + 1)
}
