//! The main window, put together from its parts.

use dacapo::widgets::*;
use dacapo::{Handle, Layout};

use crate::app::{Refresh, Sketcher, Ui};
use crate::bars::Bars;
use crate::captions::{LANGUAGE, tr};
use crate::document::{Document, Selection};
use crate::history::History;
use crate::settings::Settings;
use crate::{files, layers, properties, spec_tree, viewer};

/// The tree's share of the window's width.
const TREE_SHARE: f32 = 0.19;
/// The viewer's share of the rest.
const VIEWER_SHARE: f32 = 0.7;
/// The code with which a test fails if the selection holds a shape that is gone.
const LOST_SELECTION_CODE: u8 = 30;

pub(crate) fn build(ui: &mut Ui) -> Sketcher {
    let (settings, settings_error) = match Settings::load(ui) {
        Ok(settings) => (settings, None),
        Err(error) => (Settings::locked(), Some(error)),
    };
    LANGUAGE.get_or_init(|| settings.appearance.language);
    ui.register_level("sketcher", env!("CARGO_PKG_VERSION"));

    let window = add_window(ui, settings.appearance.size);
    let (bars, tool_radios) = Bars::new(ui, window, &settings.appearance);
    let outer = ui.layout(window, Layout::split_across(TREE_SHARE));
    let left = ui.layout(outer, Layout::column().padding(6.0));
    let inner = ui.layout(outer, Layout::split_across(VIEWER_SHARE));
    let tree = spec_tree::build(ui, left);
    let viewer = viewer::build(ui, inner);
    let right = ui.layout(inner, Layout::column().padding(8.0));
    let panels = ui.add(right, "Panels", Tabs::new());
    let refresh_properties = properties::build(ui, panels);
    let refresh_layers = layers::build(ui, panels);
    let status = ui.add(window, "Status", StatusBar::new());
    let message = ui.add(status, "Message", Label::new(""));
    ui.layout(status, Layout::spacer());
    let counts = ui.add(status, "Counts", Label::new(""));
    ui.add_integrity_check(LOST_SELECTION_CODE, |app, _| check_selection(app));

    let refreshes: Vec<Refresh> = vec![
        Box::new(refresh_title),
        Box::new(move |app, ui| refresh_counts(app, ui, counts)),
        Box::new(viewer::refresh),
        Box::new(spec_tree::refresh),
        refresh_properties,
        refresh_layers,
        Box::new(move |app, ui| bars.refresh(app, ui)),
    ];
    let mut app = Sketcher {
        document: Document::default(),
        saved: Document::default(),
        file: None,
        session: None,
        history: History::default(),
        selection: Selection::new(),
        layer: 0,
        drag: None,
        settings,
        window,
        viewer,
        tree,
        message,
        tool_radios,
        refreshes,
    };
    files::load(&mut app, ui, Document::default(), None);
    if let Some(error) = settings_error {
        app.show_error(ui, error);
    }
    app
}

fn add_window(ui: &mut Ui, (width, height): (u32, u32)) -> Handle<Window> {
    let window = Window::new("").with_size(width, height).with_padding(0.0);
    let window = ui.add(ui.application(), "Sketcher", window);
    ui.on(window, move |app, ui, _: &Closing| {
        // There may be changes to ask about first.
        ui.keep_open(window);
        files::quit(app, ui);
    });
    window
}

fn refresh_title(app: &Sketcher, ui: &mut Ui) {
    let mark = if app.is_changed() { " *" } else { "" };
    ui[app.window].set_text(format!("{}{mark} – Sketcher", app.name()));
}

fn refresh_counts(app: &Sketcher, ui: &mut Ui, label: Handle<Label>) {
    let shapes = app.document.shapes().count();
    let selected = app.selection.len();
    let text = format!("{shapes} {}, {selected} {}", tr("shapes"), tr("selected"));
    ui[label].set_text(text);
}

fn check_selection(app: &Sketcher) -> Result<(), String> {
    for id in &app.selection {
        if app.document.position(*id).is_none() {
            return Err(format!(
                "the shape {id} is selected, and is not in the drawing"
            ));
        }
    }
    Ok(())
}
