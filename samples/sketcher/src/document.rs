//! A drawing: layers, each with its shapes.

use std::collections::BTreeSet;

use dacapo::{Point, Rect};
use serde::{Deserialize, Serialize};

use crate::geometry::Geometry;

/// The part of the plane that stands for a drawing with nothing to show.
pub(crate) const FIRST_VIEW: Rect = Rect {
    min: Point::new(-10.0, -10.0),
    max: Point::new(110.0, 90.0),
};

/// Of a shape or a layer. It lasts until the drawing is closed, and is not saved.
pub(crate) type Id = u64;
pub(crate) type Selection = BTreeSet<Id>;

/// Where a layer or a shape is in the drawing.
#[derive(Clone, Copy)]
pub(crate) struct Position {
    pub(crate) layer: usize,
    /// Within the layer. `None` for the layer itself.
    pub(crate) shape: Option<usize>,
}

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
        let mut next_id = 0;
        for layer in &mut self.layers {
            for shape in &mut layer.shapes {
                shape.id = next_id;
                next_id += 1;
            }
            layer.id = next_id;
            next_id += 1;
        }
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

    pub(crate) fn position(&self, id: Id) -> Option<Position> {
        for (index, layer) in self.layers.iter().enumerate() {
            let shape = layer.shapes.iter().position(|shape| shape.id == id);
            if layer.id == id || shape.is_some() {
                return Some(Position {
                    layer: index,
                    shape,
                });
            }
        }
        None
    }

    /// The name of a layer or a shape.
    pub(crate) fn name_mut(&mut self, id: Id) -> Option<&mut String> {
        let position = self.position(id)?;
        let layer = &mut self.layers[position.layer];
        match position.shape {
            Some(shape) => Some(&mut layer.shapes[shape].name),
            None => Some(&mut layer.name),
        }
    }

    /// The shown shape nearest to a point, if it is within reach.
    pub(crate) fn pick(&self, point: Point, reach: f64) -> Option<Id> {
        let distances = self
            .shown()
            .map(|(_, shape)| (shape.geometry.distance(point), shape.id));
        let within_reach = distances.filter(|(distance, _)| *distance <= reach);
        let (_, nearest) = within_reach.min_by(|(a, _), (b, _)| a.total_cmp(b))?;
        Some(nearest)
    }

    pub(crate) fn bounds(&self) -> Option<Rect> {
        self.shown()
            .map(|(_, shape)| shape.geometry.bounds())
            .reduce(Rect::union)
    }

    pub(crate) fn add_layer(&mut self) {
        let name = unused_name("Layer", self.layers.iter().map(|layer| &layer.name));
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
        let name = unused_name(geometry.kind(), self.shapes().map(|shape| &shape.name));
        let shape = Shape {
            id: self.next_id(),
            name,
            geometry,
            note: String::new(),
        };
        self.layers[layer].shapes.push(shape);
        self.layers[layer].hidden = false;
    }

    /// Removes the selected shapes, and gives them.
    pub(crate) fn take(&mut self, selection: &Selection) -> Vec<Shape> {
        let is_selected = |shape: &mut Shape| selection.contains(&shape.id);
        let mut taken = Vec::new();
        for layer in &mut self.layers {
            taken.extend(layer.shapes.extract_if(.., is_selected));
        }
        taken
    }

    /// Puts shapes in a layer, before the one that is now at a position or else at the end.
    pub(crate) fn place(&mut self, selection: &Selection, layer: usize, before: Option<usize>) {
        // The position shifts if some of the shapes that move are before it.
        let shapes = &self.layers[layer].shapes;
        let earlier = shapes.iter().take(before.unwrap_or(shapes.len()));
        let index = earlier
            .filter(|shape| !selection.contains(&shape.id))
            .count();
        let moving = self.take(selection);
        self.layers[layer].shapes.splice(index..index, moving);
    }

    fn next_id(&self) -> Id {
        let of_shapes = self.shapes().map(|shape| shape.id);
        let of_layers = self.layers.iter().map(|layer| layer.id);
        of_shapes.chain(of_layers).max().map_or(0, |last| last + 1)
    }
}

/// `Line 3`, where the highest such name is `Line 2`.
fn unused_name<'a>(kind: &str, names: impl Iterator<Item = &'a String>) -> String {
    let numbers = names.filter_map(|name| name.strip_prefix(kind)?.trim().parse::<u32>().ok());
    let highest = numbers.max().unwrap_or(0);
    // Widened, since a person may have typed the largest number that there is.
    format!("{kind} {}", u64::from(highest) + 1)
}
