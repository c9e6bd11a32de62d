//! The commands of menus and toolbars.

use dacapo::widgets::*;
use dacapo::{Icon, Key, Parent, Shortcut};

use crate::app::Sketcher;
use crate::captions::tr;
use crate::{Ui, export, files, icons, options, spec_tree, tools};

const ZOOM: f64 = 1.5;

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
    fn look(self) -> (&'static str, Option<Icon>, Option<Shortcut>) {
        let (ctrl, plain) = (
            |letter: char| Shortcut::new(letter).ctrl(),
            |key: Key| Shortcut::new(key),
        );
        match self {
            Self::New => ("New", Some(icons::NEW), Some(ctrl('N'))),
            Self::Open => ("Open…", Some(icons::OPEN), Some(ctrl('O'))),
            Self::Save => ("Save", Some(icons::SAVE), Some(ctrl('S'))),
            Self::SaveAs => ("Save as…", None, Some(ctrl('S').shift())),
            Self::Export => ("Export SVG…", None, Some(ctrl('E'))),
            Self::Quit => ("Quit", None, Some(ctrl('Q'))),
            Self::Undo => ("Undo", Some(icons::UNDO), Some(ctrl('Z'))),
            Self::Redo => ("Redo", Some(icons::REDO), Some(ctrl('Y'))),
            Self::SelectAll => ("Select all", None, Some(ctrl('A'))),
            Self::Rename => ("Rename…", None, Some(plain(Key::F(2)))),
            Self::Delete => ("Delete", Some(icons::DELETE), Some(plain(Key::Delete))),
            Self::Options => ("Options…", None, None),
            Self::Measure => ("Measure", Some(icons::MEASURE), Some(plain('M'.into()))),
            Self::ZoomIn => ("Zoom in", Some(icons::ZOOM_IN), Some(ctrl('+'))),
            Self::ZoomOut => ("Zoom out", Some(icons::ZOOM_OUT), Some(ctrl('-'))),
            Self::Fit => ("Zoom to fit", Some(icons::FIT), Some(ctrl('0'))),
            Self::About => ("About", None, None),
        }
    }

    pub(crate) fn is_enabled(self, app: &Sketcher) -> bool {
        match self {
            Self::Undo => !app.history.past.is_empty(),
            Self::Redo => !app.history.future.is_empty(),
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
            Self::SelectAll => app.select(
                ui,
                app.document.shown().map(|(_, shape)| shape.id).collect(),
            ),
            Self::Rename => app
                .selection
                .first()
                .copied()
                .into_iter()
                .for_each(|id| spec_tree::rename(app, ui, id)),
            Self::Delete => app.edit(ui, |document, selection| drop(document.take(selection))),
            Self::Options => options::open(app, ui),
            Self::Measure => tools::measure(app, ui),
            Self::ZoomIn => ui[app.viewer].zoom(ZOOM),
            Self::ZoomOut => ui[app.viewer].zoom(ZOOM.recip()),
            Self::Fit => app.fit(ui),
            Self::About => {
                let dialog = ui.add(
                    app.window,
                    "About",
                    Dialog::modal(tr("About")).with_buttons([DialogButton::Close]),
                );
                ui.add(dialog, "Name", Label::heading("Sketcher"));
                ui.add(
                    dialog,
                    "Purpose",
                    Label::new(tr("A small 2D CAD program, built on dacapo.")),
                );
            }
        }
        app.refresh(ui);
    }

    /// Its node is named after the variant, so renaming one breaks records.
    pub(crate) fn add_item(self, ui: &mut Ui, menu: impl Into<Parent>) -> dacapo::NodeId {
        let (caption, icon, keys) = self.look();
        let item = icon
            .into_iter()
            .fold(MenuItem::new(tr(caption)), MenuItem::with_icon);
        let item = ui.add(
            menu,
            &format!("{self:?}"),
            keys.into_iter().fold(item, MenuItem::with_shortcut),
        );
        ui.on(item, move |app, ui, _: &Activated| self.run(app, ui));
        item.id()
    }

    pub(crate) fn add_button(self, ui: &mut Ui, toolbar: impl Into<Parent>) -> dacapo::NodeId {
        let (caption, icon, keys) = self.look();
        let button = ui.add(
            toolbar,
            &format!("{self:?}"),
            icon.into_iter()
                .fold(PushButton::new(tr(caption)), PushButton::with_icon),
        );
        if let Some(keys) = keys {
            ui.set_tooltip(button, format!("{} ({keys})", tr(caption)));
        }
        ui.on(button, move |app, ui, _: &Activated| self.run(app, ui));
        button.id()
    }
}
