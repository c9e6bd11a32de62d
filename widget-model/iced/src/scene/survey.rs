//! What the widgets report to an operation and what they draw, sorted by the box that it is in.

use std::rc::Rc;

use iced_program::core::widget::Id;
use iced_program::core::widget::operation::{Focusable, Operation, Scrollable, TextInput};
use iced_program::core::{
    Background, Layout, Point, Rectangle, Renderer as _, Vector, image, mouse, svg,
};
use iced_program::graphics::{Image, Text};

use super::boxes::{BoxId, Boxes};
use super::debug_text::first_string_after;
use super::marks::{Caption, Marks};
use super::text::{DrawnText, code_point, icon_of};
use super::unfolded::Unfolded;
use crate::program::{Layer, Place, Renderer};
use crate::runtime::Interface;

pub(super) struct Survey {
    pub(super) boxes: Boxes,
    pub(super) marks: Vec<Marks>,
    /// The first box of the overlay, or one past the last box.
    pub(super) overlay_start: BoxId,
    pub(super) base: Rc<Unfolded>,
}

impl Survey {
    /// `earlier` is the base of the window's last survey.
    pub(super) fn of(interface: &mut Interface<'_>, earlier: Option<Rc<Unfolded>>) -> Self {
        let state = &mut *interface.state;
        let expected = earlier.as_ref().map_or(0, |it| it.box_count());
        let mut boxes = Boxes::new(state.size, expected);
        let root = boxes.add_layer(&state.layout);
        let usable = earlier.and_then(|it| Some((it.resized_leaves(&boxes)?, it)));
        let (resized, base) =
            usable.unwrap_or_else(|| (Vec::new(), Rc::new(Unfolded::new(&boxes, root))));
        let mut survey = Self {
            overlay_start: boxes.len(),
            boxes,
            marks: Vec::new(),
            base: base.clone(),
        };

        let mut layer = interface
            .view
            .base(&mut state.tree, survey.boxes.viewport());
        survey.ask(&mut *layer, base.layout(), &state.renderer);
        // What a plain text says does not depend on its width, as where a slider stands does.
        if resized
            .iter()
            .any(|id| survey.marks[*id].reported.is_none())
        {
            survey.base = Rc::new(Unfolded::new(&survey.boxes, root));
        }
        let base = survey.base.clone();
        survey.draw(&mut *layer, base.layout(), &mut state.renderer);
        drop(layer);

        if !state.lacks_overlay {
            survey.add_overlay(interface);
        }
        survey
    }

    fn add_overlay(&mut self, interface: &mut Interface<'_>) {
        let state = &mut *interface.state;
        let view = &mut *interface.view;
        let overlay = view.overlay(&mut state.tree, &state.layout, &state.renderer, state.size);
        let Some((mut overlay, layout)) = overlay else {
            return;
        };
        let root = self.boxes.add_layer(&layout);
        let unfolded = Unfolded::new(&self.boxes, root);
        // A float draws where its content is, and not where it is told, so its marks go astray.
        let of_base = std::mem::take(&mut self.marks);
        self.ask(&mut *overlay, unfolded.layout(), &state.renderer);
        self.draw(&mut *overlay, unfolded.layout(), &mut state.renderer);
        self.marks.splice(..of_base.len(), of_base);
        self.feel(&mut *overlay, Layout::new(&layout), &state.renderer);
    }

    /// Whether a box of the overlay has reported nothing, and is within none that has.
    pub(super) fn is_mute(&self, id: BoxId) -> bool {
        let has_reported = |id: BoxId| {
            let marks = &self.marks[id];
            marks.is_container || marks.reported.is_some() || marks.is_focused.is_some()
        };
        id >= self.overlay_start && !self.boxes.lineage(id).any(has_reported)
    }

    fn feel(&mut self, overlay: &mut dyn Layer, layout: Layout<'_>, renderer: &Renderer) {
        for id in self.overlay_start..self.boxes.len() {
            if self.is_mute(id) {
                let cursor = mouse::Cursor::Available(self.boxes[id].bounds.center());
                self.marks[id].shape = overlay.interaction(Place { layout, cursor }, renderer);
            }
        }
    }

    fn ask(&mut self, layer: &mut dyn Layer, layout: Layout<'_>, renderer: &Renderer) {
        self.marks.resize_with(self.boxes.len(), Marks::default);
        let mut reports = Reports {
            boxes: &mut self.boxes,
            marks: &mut self.marks,
        };
        layer.operate(layout, renderer, &mut reports);
    }

    fn draw(&mut self, layer: &mut dyn Layer, layout: Layout<'_>, renderer: &mut Renderer) {
        renderer.software().reset(self.boxes.viewport());
        let cursor = mouse::Cursor::Unavailable;
        layer.draw(Place { layout, cursor }, renderer);
        for drawn in renderer.software().layers() {
            self.read(drawn);
        }
    }

    fn read(&mut self, layer: &iced_tiny_skia::Layer) {
        for (quad, background) in &layer.quads {
            let (id, corner) = self.place_of(quad.bounds.y);
            let is_clear = matches!(background, Background::Color(colour) if colour.a == 0.0);
            self.marks[id].is_filled |=
                !is_clear && quad.bounds.width >= self.boxes[id].bounds.width;
            if self.boxes.is_leaf(id) || !self.marks[id].is_container {
                self.marks[id]
                    .details_mut()
                    .quads
                    .push(quad.bounds - corner);
            }
        }
        for group in &layer.primitives {
            let id = self.boxes.at_height(group.transformation().translation().y);
            self.marks[id].is_canvas = true;
        }
        for image in &layer.images {
            let id = self.boxes.at_height(image.bounds().center_y());
            self.marks[id].details_mut().image = Some(name_of(image));
        }
        for group in &layer.text {
            // A canvas clips its texts. They often depend on its size, as an axis's do.
            if group.clip_bounds() != Rectangle::INFINITE {
                let id = self.boxes.at_height(group.transformation().translation().y);
                self.marks[id].is_canvas = true;
                continue;
            }
            group.as_slice().iter().for_each(|it| self.read_text(it));
        }
    }

    fn read_text(&mut self, text: &Text) {
        if let Text::Cached {
            content, bounds, ..
        } = text
        {
            let id = self.boxes.at_height(bounds.y);
            self.marks[id].details_mut().captions.push(Caption {
                text: content.clone(),
                is_option: !bounds.width.is_finite(),
            });
        } else if let Some(position) = DrawnText::position_of(text) {
            let (id, corner) = self.place_of(position.y);
            let marks = &mut self.marks[id];
            if marks.reported.is_none() {
                let shift = self.boxes[id].bounds.position() - (Point::ORIGIN + corner);
                marks.details_mut().drawn = DrawnText::new(text, position + shift).map(Box::new);
            }
            // A toggler draws its label, and does not report it.
            if let Some(content) = marks.text_mut()
                && let Some(icon) = icon_of(content, text)
            {
                *content = code_point(icon).into();
            }
        }
    }

    /// The box at a height of the unfolded layout, with its corner there.
    fn place_of(&mut self, y: f32) -> (BoxId, Vector) {
        let id = self.boxes.at_height(y);
        let layout_box = &self.boxes[id];
        (id, Vector::new(layout_box.bounds.x, layout_box.top))
    }
}

/// The operation that gathers what widgets report.
struct Reports<'a> {
    boxes: &'a mut Boxes,
    marks: &'a mut [Marks],
}

impl Reports<'_> {
    fn marks(&mut self, id: Option<&Id>, bounds: Rectangle) -> &mut Marks {
        let marks = &mut self.marks[self.boxes.at_height(bounds.y)];
        // An id has no getter. One that iced has made up has no text, and is of no use as a name.
        if let Some(name) = id.and_then(|id| first_string_after(&format!("{id:?}"), "Custom(")) {
            marks.details_mut().id = Some(name);
        }
        marks
    }
}

impl Operation for Reports<'_> {
    fn traverse(&mut self, operate: &mut dyn FnMut(&mut dyn Operation)) {
        operate(self);
    }

    fn container(&mut self, id: Option<&Id>, bounds: Rectangle) {
        self.marks(id, bounds).is_container = true;
    }

    fn scrollable(
        &mut self,
        id: Option<&Id>,
        bounds: Rectangle,
        _content: Rectangle,
        _translation: Vector,
        _state: &mut dyn Scrollable,
    ) {
        self.marks(id, bounds).is_scrollable = true;
    }

    fn focusable(&mut self, id: Option<&Id>, bounds: Rectangle, state: &mut dyn Focusable) {
        self.marks(id, bounds).is_focused = Some(state.is_focused());
    }

    fn text_input(&mut self, id: Option<&Id>, bounds: Rectangle, state: &mut dyn TextInput) {
        self.marks(id, bounds).details_mut().field_address = Some(std::ptr::from_mut(state).addr());
    }

    fn text(&mut self, id: Option<&Id>, bounds: Rectangle, text: &str) {
        self.marks(id, bounds).reported = Some(text.into());
    }
}

fn name_of(image: &Image) -> String {
    let path = match image {
        Image::Raster { image, .. } => match &image.handle {
            image::Handle::Path(_, path) => path,
            // Its id is another in every run.
            _ => return String::new(),
        },
        Image::Vector { svg, .. } => match svg.handle.data() {
            svg::Data::Path(path) => path,
            svg::Data::Bytes(bytes) => return format!("icon {:08x}", crc32fast::hash(bytes)),
        },
    };
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}
