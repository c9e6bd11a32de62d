//! Exporting SVG as a background job.
//!
//! The job only computes. Files are written when it completes, so a cancelled job leaves nothing.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{fs, io};

use dacapo::widgets::*;
use dacapo::{Extent, Progress};

use crate::app::{Sketcher, Ui};
use crate::captions::tr;
use crate::document::Document;
use crate::settings::Options;
use crate::{files, svg};

/// What the job gives.
struct Rendering {
    svg: String,
    cache: Cache,
}

enum Cache {
    Off,
    Hit,
    /// The file that was looked for, and is to be written.
    Miss(PathBuf),
}

pub(crate) fn ask(app: &mut Sketcher, ui: &mut Ui) {
    let name = Path::new(&app.name()).with_extension("svg");
    let chooser = FileChooser::new(FileMode::Save, tr("Export SVG…"))
        .with_extension("svg")
        .with_name(name.to_string_lossy());
    files::choose(app, ui, "ExportAs", chooser, start);
}

fn start(app: &mut Sketcher, ui: &mut Ui, file: PathBuf) {
    let dialog = Dialog::modal(tr("Exporting…"))
        .with_buttons([DialogButton::Cancel])
        .with_caption(DialogButton::Cancel, tr("Cancel"));
    let dialog = ui.add(app.window, "Export", dialog);
    ui.add(dialog, "File", Label::new(files::name_of(&file)));

    // The job runs on a thread, with copies of its own.
    let document = app.document.clone();
    let options = app.settings.options.clone();
    let compute = move |progress: &Progress| render(&document, &options, progress);
    // It belongs to the dialog, so Cancel ends it.
    let job = ui.spawn(dialog, "Job", compute, move |app, ui, rendering| {
        ui.destroy(dialog);
        finish(app, ui, &rendering, &file);
    });
    let bar = ui.add(dialog, "Progress", ProgressBar::following(&ui[job]));
    ui.set_size(bar, Extent::Fixed(300.0), Extent::Natural);
}

fn render(document: &Document, options: &Options, progress: &Progress) -> Rendering {
    let mut cache = Cache::Off;
    if !options.cache.is_empty() {
        let entry = cache_entry(document, options);
        if let Ok(svg) = fs::read_to_string(&entry) {
            return Rendering {
                svg,
                cache: Cache::Hit,
            };
        }
        cache = Cache::Miss(entry);
    }
    let svg = svg::render(document, options.line_width, progress);
    Rendering { svg, cache }
}

/// It is named after a hash of all that the SVG depends on.
fn cache_entry(document: &Document, options: &Options) -> PathBuf {
    let mut hasher = DefaultHasher::new();
    env!("CARGO_PKG_VERSION").hash(&mut hasher);
    options.line_width.to_bits().hash(&mut hasher);
    // Reals cannot be hashed, and their text can.
    format!("{document:?}").hash(&mut hasher);
    Path::new(&options.cache).join(format!("{:016x}.svg", hasher.finish()))
}

fn finish(app: &Sketcher, ui: &mut Ui, rendering: &Rendering, file: &Path) {
    if let Err(error) = write(rendering, file) {
        app.show_error(ui, format!("{}: {error}", file.display()));
        return;
    }
    let done = match rendering.cache {
        Cache::Hit => tr("Exported from the cache"),
        Cache::Off | Cache::Miss(_) => tr("Exported"),
    };
    ui[app.message].set_text(format!("{done} {}", files::name_of(file)));
}

fn write(rendering: &Rendering, file: &Path) -> io::Result<()> {
    files::replace(file, &rendering.svg)?;
    if let Cache::Miss(entry) = &rendering.cache {
        if let Some(folder) = entry.parent() {
            fs::create_dir_all(folder)?;
        }
        files::replace(entry, &rendering.svg)?;
    }
    Ok(())
}
