//! A scenario's folder, and the places around it.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use tempfile::TempDir;

use crate::{Folders, FoldersError, RECORD_FILE, Secrets};

/// The environment, as a scenario sees it.
pub type Variables = HashMap<String, String>;

/// The process's variables, as far as they are Unicode.
pub fn environment() -> Variables {
    std::env::vars_os()
        .filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)))
        .collect()
}

/// What capture and replay both need to know of a scenario.
#[derive(Debug)]
pub struct Scenario {
    folder: PathBuf,
    variables: Variables,
    /// The authorised folders.
    pub folders: Folders,
    /// The passwords met so far.
    pub secrets: Secrets,
    _temporary: Option<TempDir>,
}

impl Scenario {
    /// The scenario in a `.rec` folder, which need not exist. The variables that `mkodt` would set get defaults.
    pub fn open(folder: &Path, mut variables: Variables) -> Result<Self, FoldersError> {
        let folder = std::path::absolute(folder)?;
        variables.retain(|name, value| !(name.starts_with("ADL_ODT_") && value.is_empty()));
        let temporary = add_defaults(&folder, &mut variables)?;
        let folders = Folders::read(&folder, |name| variables.get(name).cloned())?;
        Ok(Self {
            folder,
            variables,
            folders,
            secrets: Secrets::default(),
            _temporary: temporary,
        })
    }

    /// The `.rec` folder.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The environment, with the defaults.
    pub fn variables(&self) -> &Variables {
        &self.variables
    }

    /// The folder's name, without `.rec`.
    pub fn name(&self) -> String {
        name(&self.folder)
    }

    /// The baseline `<Name>.<suffix>`, in `OutputRef`.
    pub fn baseline(&self, suffix: &str) -> PathBuf {
        Path::new(&self.variables["ADL_ODT_REF"]).join(format!("{}.{suffix}", self.name()))
    }

    /// The start of the names of a record's baselines, `OutputRef/<Name>`, if it is a `capture.rec` in `InputData`.
    pub fn baselines_of(record: &Path) -> Option<PathBuf> {
        // `capture.rec` and `../X.rec/capture.rec` do not show where they are.
        let is_plain = record
            .components()
            .filter(|part| *part != Component::CurDir)
            .count()
            > 2
            && !record.components().any(|part| part == Component::ParentDir);
        let whole = (!is_plain)
            .then(|| {
                fs::canonicalize(record)
                    .or_else(|_| std::path::absolute(record))
                    .ok()
            })
            .flatten();
        let folder = whole
            .as_deref()
            .unwrap_or(record)
            .parent()
            .filter(|_| record.ends_with(RECORD_FILE))?;
        let tests = folder
            .parent()
            .filter(|input| input.ends_with("InputData"))?
            .parent()?;
        Some(tests.join("OutputRef").join(name(folder)))
    }

    /// A file in the test's own output folder.
    pub fn output(&self, file: &str) -> PathBuf {
        Path::new(&self.variables["ADL_ODT_OUT"]).join(file)
    }

    /// Text that holds no password, and reads the same in any checkout.
    pub fn mask(&self, text: String) -> String {
        self.secrets.mask(self.folders.mask(text))
    }
}

/// The file that a person means by a record or by its folder.
pub fn record_file(path: &Path) -> PathBuf {
    if path.is_dir() {
        path.join(RECORD_FILE)
    } else {
        path.to_owned()
    }
}

fn name(folder: &Path) -> String {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    name.strip_suffix(".rec").unwrap_or(&name).to_owned()
}

fn add_defaults(folder: &Path, variables: &mut Variables) -> io::Result<Option<TempDir>> {
    let input = folder.parent().unwrap_or(folder);
    let tests = input.parent().filter(|_| input.ends_with("InputData"));
    let temporary = (!variables.contains_key("ADL_ODT_TMP"))
        .then(tempfile::tempdir)
        .transpose()?;
    let mut default = |variable: &str, place: &Path| {
        PathBuf::from(
            variables
                .entry(variable.to_owned())
                .or_insert_with(|| place.to_string_lossy().into_owned())
                .as_str(),
        )
    };
    let scratch = default(
        "ADL_ODT_TMP",
        temporary.as_ref().map_or(folder, TempDir::path),
    );
    default("ADL_ODT_IN", input);
    default(
        "ADL_ODT_REF",
        &tests.map_or(folder.to_owned(), |tests| tests.join("OutputRef")),
    );
    let output = tests.map_or(scratch.join("Output"), |tests| {
        tests.join("Output").join(name(folder))
    });
    fs::create_dir_all(default("ADL_ODT_OUT", &output))?;
    Ok(temporary)
}
