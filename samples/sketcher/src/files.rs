//! Opening and saving drawings.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use dacapo::Handle;
use dacapo::widgets::*;
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::Ui;
use crate::app::Sketcher;
use crate::captions::tr;
use crate::document::Document;

const RECENT: usize = 5;

/// What to do once the person has answered.
pub(crate) trait Then: FnOnce(&mut Sketcher, &mut Ui) + 'static {}

impl<F: FnOnce(&mut Sketcher, &mut Ui) + 'static> Then for F {}

pub(crate) fn new(app: &mut Sketcher, ui: &mut Ui) {
    confirm(app, ui, |app, ui| app.load(ui, Document::default(), None));
}

pub(crate) fn open(app: &mut Sketcher, ui: &mut Ui) {
    confirm(app, ui, |app, ui| {
        choose(
            app,
            ui,
            "Open",
            FileChooser::new(FileMode::Open, tr("Open…")).with_extension("json"),
            open_file,
        )
    });
}

pub(crate) fn quit(app: &mut Sketcher, ui: &mut Ui) {
    confirm(app, ui, |app, ui| {
        app.session = None;
        ui.quit();
    });
}

pub(crate) fn save(app: &mut Sketcher, ui: &mut Ui, then: impl Then) {
    match app.file.clone() {
        Some(file) => save_file(app, ui, file, then),
        None => save_as(app, ui, then),
    }
}

pub(crate) fn save_as(app: &mut Sketcher, ui: &mut Ui, then: impl Then) {
    let chooser = FileChooser::new(FileMode::Save, tr("Save as…"))
        .with_extension("json")
        .with_name(app.name());
    choose(app, ui, "SaveAs", chooser, |app, ui, file| {
        save_file(app, ui, file, then)
    });
}

/// Shows a chooser, in the drawing's own folder if it has one.
pub(crate) fn choose(
    app: &Sketcher,
    ui: &mut Ui,
    name: &str,
    chooser: FileChooser,
    then: impl FnOnce(&mut Sketcher, &mut Ui, PathBuf) + 'static,
) {
    let chooser = app
        .file
        .as_deref()
        .and_then(Path::parent)
        .into_iter()
        .fold(chooser, FileChooser::with_folder);
    ui.choose_file(app.window, name, chooser, |app, ui, path| {
        if let Some(path) = path {
            then(app, ui, path);
        }
    });
}

pub(crate) fn add_recent_menu(ui: &mut Ui, parent: Handle<Menu>) {
    let menu = ui.add(parent, "Recent", Menu::new(tr("Recent files")));
    ui.on(menu, move |app, ui, _: &Opening| {
        ui.clear(menu);
        for (number, file) in (1..).zip(app.settings.options.recent.clone()) {
            let item = ui.add(
                menu,
                &format!("File{number}"),
                MenuItem::new(file.file_name().unwrap_or_default().to_string_lossy()),
            );
            ui.on(item, move |app, ui, _: &Activated| {
                let file = file.clone();
                confirm(app, ui, |app, ui| open_file(app, ui, file));
            });
        }
    });
}

/// Writes a new file, then renames it, so that a failure loses nothing.
pub(crate) fn replace(path: &Path, text: &str) -> io::Result<()> {
    let mut file = tempfile::Builder::new()
        .make_in(path.parent().unwrap_or(Path::new(".")), |path| {
            File::create_new(path)
        })?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(path).map(drop).map_err(Into::into)
}

fn confirm(app: &mut Sketcher, ui: &mut Ui, then: impl Then) {
    if !app.is_changed() {
        return then(app, ui);
    }
    let question =
        MessageBox::new(Severity::Question, tr("Save the changes?")).with_title(app.name());
    let question = question.with_answers([Answer::Yes, Answer::No, Answer::Cancel]);
    let captions = [
        (Answer::Yes, "Save"),
        (Answer::No, "Don't save"),
        (Answer::Cancel, "Cancel"),
    ];
    let question = captions
        .into_iter()
        .fold(question, |question, (answer, caption)| {
            question.with_caption(answer, tr(caption))
        });
    ui.ask(
        app.window,
        "SaveChanges",
        question,
        |app, ui, answer| match answer {
            Answer::Yes => save(app, ui, then),
            Answer::No => then(app, ui),
            _ => {}
        },
    );
}

fn open_file(app: &mut Sketcher, ui: &mut Ui, file: PathBuf) {
    let read = || -> Result<Document, Box<dyn Error>> {
        let text = io::read_to_string(
            DecodeReaderBytesBuilder::new()
                .strip_bom(true)
                .build(fs::File::open(&file)?),
        )?;
        Ok(serde_json::from_str(&text)?)
    };
    match read() {
        Ok(document) => {
            app.load(ui, document, Some(file.clone()));
            remember(app, ui, file);
        }
        Err(error) => app.complain(ui, format!("{}: {error}", file.display())),
    }
}

fn save_file(app: &mut Sketcher, ui: &mut Ui, file: PathBuf, then: impl Then) {
    if let Err(error) = serde_json::to_string_pretty(&app.document)
        .map_err(Into::into)
        .and_then(|text| replace(&file, &(text + "\n")))
    {
        return app.complain(ui, format!("{}: {error}", file.display()));
    }
    (app.saved, app.file) = (app.document.clone(), Some(file.clone()));
    ui[app.message].set_text(format!("{} {}", tr("Saved"), app.name()));
    remember(app, ui, file);
    then(app, ui);
}

fn remember(app: &mut Sketcher, ui: &mut Ui, file: PathBuf) {
    let recent = &mut app.settings.options.recent;
    recent.retain(|other| *other != file);
    recent.insert(0, file);
    recent.truncate(RECENT);
    app.save_settings(ui);
}
