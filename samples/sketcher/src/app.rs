//! The application's state, and the step that brings the window up to date with it.
//!
//! Every other part of the interface depends on this one, and it knows none of them: a part hands
//! over a [`Refresh`] when it is built.

use std::fmt::Display;
use std::path::PathBuf;

use dacapo::widgets::*;
use dacapo::{Handle, NodeId, Point, Session};

use crate::captions::tr;
use crate::document::{Document, FIRST_VIEW, Selection, Shape};
use crate::history::History;
use crate::settings::Settings;
use crate::tools::ToolRadios;

/// Coordinates are never finer than this.
const FINEST_STEP: f64 = 0.01;
/// A smaller drawing is framed as if it had this size, so that one point has some room around it.
const LEAST_FRAMED_SIZE: f64 = 10.0;
/// A framed drawing is so many times as large as its margin.
const SIZE_PER_MARGIN: f64 = 10.0;

pub(crate) type Ui = dacapo::Ui<Sketcher>;

/// Makes one part of the window show the state.
pub(crate) type Refresh = Box<dyn Fn(&Sketcher, &mut Ui)>;

/// What a press has taken hold of, and where.
#[derive(Clone, Copy)]
pub(crate) enum Drag {
    Shapes(Point),
    SelectionBox(Point),
}

pub(crate) struct Sketcher {
    pub(crate) document: Document,
    /// The drawing as it is on disk.
    pub(crate) saved: Document,
    pub(crate) file: Option<PathBuf>,
    /// Held while a drawing is open, so that a test fails if the program ends without closing it.
    pub(crate) session: Option<Session>,
    pub(crate) history: History,
    pub(crate) selection: Selection,
    /// The position of the layer that is drawn on.
    pub(crate) layer: usize,
    pub(crate) drag: Option<Drag>,
    pub(crate) settings: Settings,
    pub(crate) window: Handle<Window>,
    pub(crate) viewer: Handle<Viewer>,
    pub(crate) tree: Handle<TreeView>,
    pub(crate) message: Handle<Label>,
    pub(crate) tool_radios: Vec<ToolRadios>,
    pub(crate) refreshes: Vec<Refresh>,
}

impl Sketcher {
    pub(crate) fn name(&self) -> String {
        match self.file.as_deref().and_then(|file| file.file_name()) {
            Some(name) => name.to_string_lossy().into_owned(),
            None => tr("Untitled").to_owned(),
        }
    }

    pub(crate) fn is_changed(&self) -> bool {
        self.document != self.saved
    }

    pub(crate) fn selected_shapes(&self) -> impl Iterator<Item = &Shape> {
        let shapes = self.document.shapes();
        shapes.filter(|shape| self.selection.contains(&shape.id))
    }

    /// Changes the drawing, as one step to undo.
    pub(crate) fn edit(&mut self, ui: &mut Ui, change: impl FnOnce(&mut Document, &Selection)) {
        self.edit_from(ui, None, change);
    }

    /// As [`edit`](Self::edit), but a run of changes from one field is one step.
    pub(crate) fn edit_from(
        &mut self,
        ui: &mut Ui,
        field: Option<NodeId>,
        change: impl FnOnce(&mut Document, &Selection),
    ) {
        let before = self.document.clone();
        change(&mut self.document, &self.selection);
        if self.document != before {
            self.history.remember(before, field);
        }
        self.refresh(ui);
    }

    pub(crate) fn select(&mut self, ui: &mut Ui, selection: Selection) {
        self.selection = selection;
        // The same field is about to change another shape, which is another step.
        self.history.end_run();
        self.refresh(ui);
    }

    /// Zooms the viewer to show the whole drawing.
    pub(crate) fn fit(&self, ui: &mut Ui) {
        let view = match self.document.bounds() {
            Some(bounds) => {
                let size = bounds.width().max(bounds.height()).max(LEAST_FRAMED_SIZE);
                bounds.grown(size / SIZE_PER_MARGIN)
            }
            None => FIRST_VIEW,
        };
        ui[self.viewer].frame(view);
    }

    /// To the grid, or else to a hundredth.
    pub(crate) fn snapped(&self, point: Point) -> Point {
        let options = &self.settings.options;
        let step = if options.snaps {
            options.grid.max(FINEST_STEP)
        } else {
            FINEST_STEP
        };
        // Dividing by 100 gives the nearest decimal, which multiplying by 0.01 may miss.
        let steps_per_unit = step.recip();
        // Adding 0 turns -0 into 0.
        let snap = |value: f64| (value * steps_per_unit).round() / steps_per_unit + 0.0;
        Point::new(snap(point.x), snap(point.y))
    }

    pub(crate) fn save_settings(&mut self, ui: &mut Ui) {
        if let Err(error) = self.settings.save(ui) {
            self.show_error(ui, error);
        }
        self.refresh(ui);
    }

    pub(crate) fn show_error(&self, ui: &mut Ui, error: impl Display) {
        // Two siblings with one name could not be told apart in a record.
        if let Some(earlier) = ui.child::<MessageBox>(self.window, "Problem") {
            ui.destroy(earlier);
        }
        let message = MessageBox::new(Severity::Error, error.to_string()).with_title("Sketcher");
        ui.tell(self.window, "Problem", message);
    }

    /// Makes the whole window show the state. Setters never notify, so this starts no cascade.
    pub(crate) fn refresh(&mut self, ui: &mut Ui) {
        // An edit or an undo may have removed what was selected or drawn on.
        let present: Selection = self.document.shapes().map(|shape| shape.id).collect();
        self.selection.retain(|id| present.contains(id));
        self.layer = self.layer.min(self.document.layers.len() - 1);

        for refresh in &self.refreshes {
            refresh(self, ui);
        }
    }
}
