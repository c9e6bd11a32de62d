//! The commands of menus and toolbars.

use dacapo::widgets::*;
use dacapo::{Icon, Key, NodeId, Parent, Shortcut};

use crate::app::{Sketcher, Ui};
use crate::captions::tr;
use crate::{export, files, icons, options, rename, tool_commands};

const ZOOM_FACTOR: f64 = 1.5;

/// Its nodes are named after the variants, so renaming one breaks records.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Action {
    New,
    Open,
    Save,
    SaveAs,
    Export,
    Quit,
    Undo,
    Redo,
    SelectAll,
    Rename,
    Delete,
    Options,
    Measure,
    ZoomIn,
    ZoomOut,
    Fit,
    About,
}

impl Action {
    pub(crate) fn add_item(self, ui: &mut Ui, menu: impl Into<Parent>) -> NodeId {
        let mut item = MenuItem::new(self.caption());
        if let Some(icon) = self.icon() {
            item = item.with_icon(icon);
        }
        if let Some(shortcut) = self.shortcut() {
            item = item.with_shortcut(shortcut);
        }
        let item = ui.add(menu, &format!("{self:?}"), item);
        ui.on(item, move |app, ui, _: &Activated| self.run(app, ui));
        item.id()
    }

    pub(crate) fn add_button(self, ui: &mut Ui, toolbar: impl Into<Parent>) -> NodeId {
        let mut button = PushButton::new(self.caption());
        if let Some(icon) = self.icon() {
            button = button.with_icon(icon);
        }
        let button = ui.add(toolbar, &format!("{self:?}"), button);
        // The shortcut itself belongs to the menu's item.
        if let Some(shortcut) = self.shortcut() {
            ui.set_tooltip(button, format!("{} ({shortcut})", self.caption()));
        }
        ui.on(button, move |app, ui, _: &Activated| self.run(app, ui));
        button.id()
    }

    pub(crate) fn is_enabled(self, app: &Sketcher) -> bool {
        match self {
            Self::Undo => app.history.can_undo(),
            Self::Redo => app.history.can_redo(),
            Self::Rename => app.selection.len() == 1,
            Self::Delete => !app.selection.is_empty(),
            Self::Export => app.document.bounds().is_some(),
            _ => true,
        }
    }

    fn run(self, app: &mut Sketcher, ui: &mut Ui) {
        match self {
            Self::New => files::new(app, ui),
            Self::Open => files::open(app, ui),
            Self::Save => files::save(app, ui, |_, _| {}),
            Self::SaveAs => files::save_as(app, ui, |_, _| {}),
            Self::Export => export::ask(app, ui),
            Self::Quit => files::quit(app, ui),
            Self::Undo => app.history.undo(&mut app.document),
            Self::Redo => app.history.redo(&mut app.document),
            Self::SelectAll => {
                let shown = app.document.shown().map(|(_, shape)| shape.id).collect();
                app.select(ui, shown);
            }
            Self::Rename => {
                if let Some(&id) = app.selection.first() {
                    rename::open(app, ui, id);
                }
            }
            Self::Delete => app.edit(ui, |document, selection| {
                document.take(selection);
            }),
            Self::Options => options::open(app, ui),
            Self::Measure => tool_commands::measure(app, ui),
            Self::ZoomIn => ui[app.viewer].zoom(ZOOM_FACTOR),
            Self::ZoomOut => ui[app.viewer].zoom(ZOOM_FACTOR.recip()),
            Self::Fit => app.fit(ui),
            Self::About => open_about(app, ui),
        }
        app.refresh(ui);
    }

    fn caption(self) -> &'static str {
        tr(match self {
            Self::New => "New",
            Self::Open => "Open…",
            Self::Save => "Save",
            Self::SaveAs => "Save as…",
            Self::Export => "Export SVG…",
            Self::Quit => "Quit",
            Self::Undo => "Undo",
            Self::Redo => "Redo",
            Self::SelectAll => "Select all",
            Self::Rename => "Rename…",
            Self::Delete => "Delete",
            Self::Options => "Options…",
            Self::Measure => "Measure",
            Self::ZoomIn => "Zoom in",
            Self::ZoomOut => "Zoom out",
            Self::Fit => "Zoom to fit",
            Self::About => "About",
        })
    }

    fn icon(self) -> Option<Icon> {
        match self {
            Self::New => Some(icons::NEW),
            Self::Open => Some(icons::OPEN),
            Self::Save => Some(icons::SAVE),
            Self::Undo => Some(icons::UNDO),
            Self::Redo => Some(icons::REDO),
            Self::Delete => Some(icons::DELETE),
            Self::Measure => Some(icons::MEASURE),
            Self::ZoomIn => Some(icons::ZOOM_IN),
            Self::ZoomOut => Some(icons::ZOOM_OUT),
            Self::Fit => Some(icons::FIT),
            _ => None,
        }
    }

    fn shortcut(self) -> Option<Shortcut> {
        match self {
            Self::New => Some(Shortcut::new('N').ctrl()),
            Self::Open => Some(Shortcut::new('O').ctrl()),
            Self::Save => Some(Shortcut::new('S').ctrl()),
            Self::SaveAs => Some(Shortcut::new('S').ctrl().shift()),
            Self::Export => Some(Shortcut::new('E').ctrl()),
            Self::Quit => Some(Shortcut::new('Q').ctrl()),
            Self::Undo => Some(Shortcut::new('Z').ctrl()),
            Self::Redo => Some(Shortcut::new('Y').ctrl()),
            Self::SelectAll => Some(Shortcut::new('A').ctrl()),
            Self::Rename => Some(Shortcut::new(Key::F(2))),
            Self::Delete => Some(Shortcut::new(Key::Delete)),
            Self::Measure => Some(Shortcut::new('M')),
            Self::ZoomIn => Some(Shortcut::new('+').ctrl()),
            Self::ZoomOut => Some(Shortcut::new('-').ctrl()),
            Self::Fit => Some(Shortcut::new('0').ctrl()),
            Self::Options | Self::About => None,
        }
    }
}

fn open_about(app: &Sketcher, ui: &mut Ui) {
    let dialog = Dialog::modal(tr("About")).with_buttons([DialogButton::Close]);
    let dialog = ui.add(app.window, "About", dialog);
    ui.add(dialog, "Name", Label::heading("Sketcher"));
    let purpose = tr("A small 2D CAD program, built on dacapo.");
    ui.add(dialog, "Purpose", Label::new(purpose));
}
