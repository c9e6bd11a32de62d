//! Exporting SVG as a background job.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{fs, io};

use dacapo::widgets::*;
use dacapo::{Extent, Progress};

use crate::app::Sketcher;
use crate::captions::tr;
use crate::document::Document;
use crate::{Ui, files, svg};

struct Made {
    svg: String,
    /// Where it is, or should be, in the cache.
    entry: Option<PathBuf>,
    was_cached: bool,
}

pub(crate) fn ask(app: &mut Sketcher, ui: &mut Ui) {
    let name = Path::new(&app.name()).with_extension("svg");
    let chooser = FileChooser::new(FileMode::Save, tr("Export SVG…"))
        .with_extension("svg")
        .with_name(name.to_string_lossy());
    files::choose(app, ui, "ExportAs", chooser, start);
}

/// The job belongs to the dialog, so Cancel ends it.
fn start(app: &mut Sketcher, ui: &mut Ui, file: PathBuf) {
    let dialog = Dialog::modal(tr("Exporting…"))
        .with_buttons([DialogButton::Cancel])
        .with_caption(DialogButton::Cancel, tr("Cancel"));
    let dialog = ui.add(app.window, "Export", dialog);
    let name = file
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    ui.add(dialog, "File", Label::new(&name));
    let (document, options) = (app.document.clone(), app.settings.options.clone());
    let compute =
        move |progress: &Progress| make(&document, options.line_width, &options.cache, progress);
    let job = ui.spawn(dialog, "Job", compute, move |app, ui, made| {
        ui.destroy(dialog);
        match write(&made, &file) {
            Ok(()) => ui[app.message].set_text(format!(
                "{} {name}",
                tr(if made.was_cached {
                    "Exported from the cache"
                } else {
                    "Exported"
                })
            )),
            Err(error) => app.complain(ui, format!("{}: {error}", file.display())),
        }
    });
    let bar = ui.add(dialog, "Progress", ProgressBar::following(&ui[job]));
    ui.set_size(bar, Extent::Fixed(300.0), Extent::Natural);
}

/// Writes nothing, so a cancelled job leaves nothing.
fn make(document: &Document, line_width: f64, cache: &str, progress: &Progress) -> Made {
    let mut key = DefaultHasher::new();
    (
        env!("CARGO_PKG_VERSION"),
        line_width.to_bits(),
        format!("{document:?}"),
    )
        .hash(&mut key);
    let entry =
        (!cache.is_empty()).then(|| Path::new(cache).join(format!("{:016x}.svg", key.finish())));
    let cached = entry
        .as_ref()
        .and_then(|entry| fs::read_to_string(entry).ok());
    Made {
        was_cached: cached.is_some(),
        svg: cached.unwrap_or_else(|| svg::render(document, line_width, progress)),
        entry,
    }
}

fn write(made: &Made, file: &Path) -> io::Result<()> {
    files::replace(file, &made.svg)?;
    let Some(entry) = made.entry.as_deref().filter(|_| !made.was_cached) else {
        return Ok(());
    };
    entry.parent().map(fs::create_dir_all).transpose()?;
    files::replace(entry, &made.svg)
}
