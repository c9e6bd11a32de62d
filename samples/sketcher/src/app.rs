//! The application's state, its window, and the step that brings the window up to date.

use std::fmt::Display;
use std::path::PathBuf;

use dacapo::widgets::*;
use dacapo::{Handle, Layout, NodeId, Point, Rect, Session};

use crate::Ui;
use crate::bars::Bars;
use crate::captions::{LANGUAGE, tr};
use crate::document::{Document, Selection};
use crate::history::History;
use crate::layers::Layers;
use crate::properties::Properties;
use crate::select::Grip;
use crate::settings::Settings;
use crate::tools::Tool;
use crate::{files, spec_tree};

pub(crate) const FIRST_VIEW: Rect = Rect {
    min: Point::new(-10.0, -10.0),
    max: Point::new(110.0, 90.0),
};

pub(crate) struct Sketcher {
    pub(crate) document: Document,
    /// The drawing as it is on disk.
    pub(crate) saved: Document,
    pub(crate) file: Option<PathBuf>,
    pub(crate) session: Option<Session>,
    pub(crate) history: History,
    pub(crate) selection: Selection,
    /// The position of the layer that is drawn on.
    pub(crate) layer: usize,
    pub(crate) grip: Option<Grip>,
    pub(crate) settings: Settings,
    pub(crate) window: Handle<Window>,
    pub(crate) viewer: Handle<Viewer>,
    pub(crate) tree: Handle<TreeView>,
    pub(crate) message: Handle<Label>,
    pub(crate) bars: Bars,
    properties: Properties,
    layers: Layers,
    counts: Handle<Label>,
}

pub(crate) fn build(ui: &mut Ui) -> Sketcher {
    let loaded = Settings::load(ui);
    let settings = loaded.as_ref().map_or(
        Settings {
            is_locked: true,
            ..Settings::default()
        },
        Clone::clone,
    );
    LANGUAGE.get_or_init(|| settings.appearance.language);
    ui.register_level("sketcher", env!("CARGO_PKG_VERSION"));
    let (width, height) = settings.appearance.size;
    let window = ui.add(
        ui.application(),
        "Sketcher",
        Window::new("").with_size(width, height).with_padding(0.0),
    );
    ui.on(window, move |app, ui, _: &Closing| {
        ui.keep_open(window);
        files::quit(app, ui);
    });
    let bars = Bars::new(ui, window, &settings.appearance);
    let outer = ui.layout(window, Layout::split_across(0.19));
    let (left, inner) = (
        ui.layout(outer, Layout::column().padding(6.0)),
        ui.layout(outer, Layout::split_across(0.7)),
    );
    let tree = spec_tree::build(ui, left);
    let viewer = ui.add(inner, "Viewer", Viewer::new(FIRST_VIEW).drop_target());
    let right = ui.layout(inner, Layout::column().padding(8.0));
    let panels = ui.add(right, "Panels", Tabs::new());
    let (properties, layers) = (Properties::new(ui, panels), Layers::new(ui, panels));
    let status = ui.add(window, "Status", StatusBar::new());
    let message = ui.add(status, "Message", Label::new(""));
    ui.layout(status, Layout::spacer());
    let counts = ui.add(status, "Counts", Label::new(""));
    spec_tree::accept_drops(ui, viewer);
    ui.expose(viewer, "shapes", |app, _| {
        app.document.shapes().count().to_string()
    });
    ui.add_integrity_check(30, |app, _| {
        let lost = app
            .selection
            .iter()
            .find(|id| app.document.position(**id).is_none());
        lost.map_or(Ok(()), |id| {
            Err(format!(
                "the shape {id} is selected, and is not in the drawing"
            ))
        })
    });
    let (document, saved, file, session, history, selection, layer, grip) = Default::default();
    let mut app = Sketcher {
        document,
        saved,
        file,
        session,
        history,
        selection,
        layer,
        grip,
        settings,
        window,
        viewer,
        tree,
        message,
        bars,
        properties,
        layers,
        counts,
    };
    app.load(ui, Document::default(), None);
    if let Err(error) = loaded {
        app.complain(ui, error);
    }
    app
}

impl Sketcher {
    /// Replaces the drawing, and all that goes with it.
    pub(crate) fn load(&mut self, ui: &mut Ui, document: Document, file: Option<PathBuf>) {
        self.document = document.prepared();
        (self.saved, self.file, self.history, self.layer) =
            (self.document.clone(), file, History::default(), 0);
        self.session = Some(ui.open_session(self.name()));
        self.selection.clear();
        ui[self.tree].set_items([]);
        self.fit(ui);
        Tool::Select.start(self, ui);
        self.refresh(ui);
    }

    pub(crate) fn name(&self) -> String {
        self.file
            .as_deref()
            .and_then(|file| file.file_name())
            .map_or(tr("Untitled").into(), |name| name.to_string_lossy().into())
    }

    pub(crate) fn is_changed(&self) -> bool {
        self.document != self.saved
    }

    /// Changes the drawing, as one step to undo.
    pub(crate) fn edit(&mut self, ui: &mut Ui, change: impl FnOnce(&mut Document, &Selection)) {
        self.edit_from(ui, None, change);
    }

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
        (self.selection, self.history.field) = (selection, None);
        self.refresh(ui);
    }

    pub(crate) fn fit(&self, ui: &mut Ui) {
        let framed = self
            .document
            .bounds()
            .map(|bounds| bounds.grown(bounds.width().max(bounds.height()).max(10.0) / 10.0));
        ui[self.viewer].frame(framed.unwrap_or(FIRST_VIEW));
    }

    /// To the grid, or else to a hundredth.
    pub(crate) fn snapped(&self, point: Point) -> Point {
        let options = &self.settings.options;
        let per_unit = if options.snaps {
            options.grid.max(0.01).recip()
        } else {
            100.0
        };
        // Adding 0 turns -0 into 0.
        let [x, y] = [point.x, point.y].map(|value| (value * per_unit).round() / per_unit + 0.0);
        Point::new(x, y)
    }

    pub(crate) fn save_settings(&mut self, ui: &mut Ui) {
        if let Err(error) = self.settings.save(ui) {
            self.complain(ui, error);
        }
        self.refresh(ui);
    }

    pub(crate) fn complain(&self, ui: &mut Ui, problem: impl Display) {
        if let Some(earlier) = ui.child::<MessageBox>(self.window, "Problem") {
            ui.destroy(earlier);
        }
        ui.tell(
            self.window,
            "Problem",
            MessageBox::new(Severity::Error, problem.to_string()).with_title("Sketcher"),
        );
    }

    pub(crate) fn refresh(&mut self, ui: &mut Ui) {
        let present: Selection = self.document.shapes().map(|shape| shape.id).collect();
        self.selection.retain(|id| present.contains(id));
        self.layer = self.layer.min(self.document.layers.len() - 1);
        ui[self.window].set_text(format!(
            "{}{} – Sketcher",
            self.name(),
            if self.is_changed() { " *" } else { "" }
        ));
        ui[self.counts].set_text(format!(
            "{} {}, {} {}",
            present.len(),
            tr("shapes"),
            self.selection.len(),
            tr("selected")
        ));
        self.draw(ui);
        spec_tree::refresh(self, ui);
        self.properties.refresh(self, ui);
        self.layers.refresh(self, ui);
        self.bars.refresh(self, ui);
    }

    fn draw(&self, ui: &mut Ui) {
        let options = &self.settings.options;
        let figures = self.document.shown().map(|(layer, shape)| {
            let (ink, extra) = match layer.colour.rgb() {
                _ if self.selection.contains(&shape.id) => (Ink::Accent, 1.0),
                Some([red, green, blue]) => (Ink::Rgb(red, green, blue), 0.0),
                None => (Ink::Plain, 0.0),
            };
            Figure::new(shape.geometry.outline())
                .with_ink(ink)
                .with_width(options.line_width.clamp(0.5, 5.0) as f32 + extra)
        });
        ui[self.viewer].set_figures(figures);
        ui[self.viewer].set_grid(options.shows_grid.then_some(options.grid));
    }
}
