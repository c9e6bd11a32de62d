//! Opening and saving drawings.
//!
//! A question or a chooser does not block. It is given what to do next, which runs when the person
//! has answered.

use std::error::Error;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use dacapo::Handle;
use dacapo::widgets::*;
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::app::{Sketcher, Ui};
use crate::captions::tr;
use crate::document::Document;
use crate::history::History;
use crate::tool_commands;
use crate::tools::Tool;

const MAX_RECENT_FILES: usize = 5;

/// What to do once the person has answered.
pub(crate) trait Continuation: FnOnce(&mut Sketcher, &mut Ui) + 'static {}

impl<F: FnOnce(&mut Sketcher, &mut Ui) + 'static> Continuation for F {}

/// Replaces the drawing, and all that goes with it.
pub(crate) fn load(app: &mut Sketcher, ui: &mut Ui, document: Document, file: Option<PathBuf>) {
    app.document = document.prepared();
    app.saved = app.document.clone();
    app.file = file;
    app.history = History::default();
    app.layer = 0;
    app.session = Some(ui.open_session(app.name()));
    app.selection.clear();
    // The ids start again, so the tree must forget which items were closed.
    ui[app.tree].set_items([]);
    app.fit(ui);
    tool_commands::start(app, ui, Tool::Select);
    app.refresh(ui);
}

pub(crate) fn new(app: &mut Sketcher, ui: &mut Ui) {
    offer_to_save(app, ui, |app, ui| load(app, ui, Document::default(), None));
}

pub(crate) fn open(app: &mut Sketcher, ui: &mut Ui) {
    offer_to_save(app, ui, |app, ui| {
        let chooser = FileChooser::new(FileMode::Open, tr("Open…")).with_extension("json");
        choose(app, ui, "Open", chooser, open_file);
    });
}

pub(crate) fn quit(app: &mut Sketcher, ui: &mut Ui) {
    offer_to_save(app, ui, |app, ui| {
        app.session = None;
        ui.quit();
    });
}

pub(crate) fn save(app: &mut Sketcher, ui: &mut Ui, then: impl Continuation) {
    match app.file.clone() {
        Some(file) => save_file(app, ui, file, then),
        None => save_as(app, ui, then),
    }
}

pub(crate) fn save_as(app: &mut Sketcher, ui: &mut Ui, then: impl Continuation) {
    let chooser = FileChooser::new(FileMode::Save, tr("Save as…"))
        .with_extension("json")
        .with_name(app.name());
    choose(app, ui, "SaveAs", chooser, |app, ui, file| {
        save_file(app, ui, file, then);
    });
}

/// Shows a chooser, in the drawing's own folder if it has one.
pub(crate) fn choose(
    app: &Sketcher,
    ui: &mut Ui,
    name: &str,
    mut chooser: FileChooser,
    then: impl FnOnce(&mut Sketcher, &mut Ui, PathBuf) + 'static,
) {
    if let Some(folder) = app.file.as_deref().and_then(Path::parent) {
        chooser = chooser.with_folder(folder);
    }
    ui.choose_file(app.window, name, chooser, |app, ui, path| {
        if let Some(path) = path {
            then(app, ui, path);
        }
    });
}

/// The menu is filled each time it opens.
pub(crate) fn add_recent_menu(ui: &mut Ui, parent: Handle<Menu>) {
    let menu = ui.add(parent, "Recent", Menu::new(tr("Recent files")));
    ui.on(menu, move |app, ui, _: &Opening| {
        ui.clear(menu);
        for (number, file) in (1..).zip(app.settings.options.recent.clone()) {
            let item = MenuItem::new(name_of(&file));
            let item = ui.add(menu, &format!("File{number}"), item);
            ui.on(item, move |app, ui, _: &Activated| {
                let file = file.clone();
                offer_to_save(app, ui, |app, ui| open_file(app, ui, file));
            });
        }
    });
}

/// The last name of a path, to show.
pub(crate) fn name_of(file: &Path) -> String {
    let name = file.file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}

/// Writes a new file, then renames it, so that a failure loses nothing.
pub(crate) fn replace(path: &Path, text: &str) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

/// Runs `then` once the changes, if there are any, have been saved or given up.
fn offer_to_save(app: &mut Sketcher, ui: &mut Ui, then: impl Continuation) {
    if !app.is_changed() {
        then(app, ui);
        return;
    }
    let question = MessageBox::new(Severity::Question, tr("Save the changes?"))
        .with_title(app.name())
        .with_answers([Answer::Yes, Answer::No, Answer::Cancel])
        .with_caption(Answer::Yes, tr("Save"))
        .with_caption(Answer::No, tr("Don't save"))
        .with_caption(Answer::Cancel, tr("Cancel"));
    let on_answer = |app: &mut Sketcher, ui: &mut Ui, answer| match answer {
        Answer::Yes => save(app, ui, then),
        Answer::No => then(app, ui),
        _ => {}
    };
    ui.ask(app.window, "SaveChanges", question, on_answer);
}

fn open_file(app: &mut Sketcher, ui: &mut Ui, file: PathBuf) {
    match read_document(&file) {
        Ok(document) => {
            load(app, ui, document, Some(file.clone()));
            add_to_recent(app, ui, file);
        }
        Err(error) => app.show_error(ui, format!("{}: {error}", file.display())),
    }
}

fn save_file(app: &mut Sketcher, ui: &mut Ui, file: PathBuf, then: impl Continuation) {
    if let Err(error) = write_document(&app.document, &file) {
        app.show_error(ui, format!("{}: {error}", file.display()));
        return;
    }
    app.saved = app.document.clone();
    app.file = Some(file.clone());
    ui[app.message].set_text(format!("{} {}", tr("Saved"), app.name()));
    add_to_recent(app, ui, file);
    then(app, ui);
}

fn read_document(file: &Path) -> Result<Document, Box<dyn Error>> {
    // An editor may have left a byte-order mark, which JSON does not allow.
    let decoder = DecodeReaderBytesBuilder::new()
        .strip_bom(true)
        .build(File::open(file)?);
    let text = io::read_to_string(decoder)?;
    Ok(serde_json::from_str(&text)?)
}

fn write_document(document: &Document, file: &Path) -> io::Result<()> {
    let text = serde_json::to_string_pretty(document)? + "\n";
    replace(file, &text)
}

fn add_to_recent(app: &mut Sketcher, ui: &mut Ui, file: PathBuf) {
    let recent = &mut app.settings.options.recent;
    recent.retain(|other| *other != file);
    recent.insert(0, file);
    recent.truncate(MAX_RECENT_FILES);
    app.save_settings(ui);
}
