//! A scenario's folder, and the places around it.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};
use std::{env, fs, io};

use tempfile::TempDir;

use crate::folders::{Folders, FoldersError};
use crate::layout::{
    BASELINE_FOLDER, BASELINE_VARIABLE, INPUT_VARIABLE, OUTPUT_FOLDER, OUTPUT_VARIABLE,
    TEMPORARY_VARIABLE, VARIABLE_PREFIX, is_own_record, scenario_name, tests_folder,
};
use crate::real_path::plain_path;
use crate::redact::forms::decode;
use crate::row::{ROW_VARIABLE, Row};
use crate::secrets::Secrets;

/// The environment, as a scenario sees it.
pub type Variables = HashMap<String, String>;

/// The process's variables, as far as they are Unicode. A secret may be Latin-1 too.
pub fn environment() -> Variables {
    let mut variables = Variables::new();
    for (name, value) in env::vars_os() {
        let Ok(name) = name.into_string() else {
            continue;
        };
        if Secrets::is_variable(&name) {
            variables.insert(name, decode(value.as_encoded_bytes()));
        } else if let Ok(value) = value.into_string() {
            variables.insert(name, value);
        }
    }
    variables
}

/// What capture and replay both need to know of a scenario.
#[derive(Debug)]
pub struct Scenario {
    folder: PathBuf,
    variables: Variables,
    row: Option<Row>,
    /// The authorised folders.
    pub folders: Folders,
    /// The passwords of its environment, and those typed so far.
    pub secrets: Secrets,
    /// The temporary folder, if it was made here. It is removed with the scenario.
    _temporary: Option<TempDir>,
}

impl Scenario {
    /// The scenario in a `.rec` folder, which need not exist.
    ///
    /// The variables that `mkodt` would set get defaults.
    pub fn open(folder: &Path, mut variables: Variables) -> Result<Self, FoldersError> {
        let folder = std::path::absolute(folder)?;
        // An empty value names no folder, so it counts as unset.
        variables.retain(|name, value| !(name.starts_with(VARIABLE_PREFIX) && value.is_empty()));
        let temporary = provide_temporary_folder(&mut variables)?;
        add_defaults(&folder, &mut variables);
        fs::create_dir_all(&variables[OUTPUT_VARIABLE])?;
        let folders = Folders::read(&folder, |name| variables.get(name).cloned())?;
        let secrets = Secrets::from_variables(&variables);
        let row = variables.get(ROW_VARIABLE).filter(|json| !json.is_empty());
        let row = row.map(|json| serde_json::from_str(json)).transpose();
        let row = row.map_err(|error| io::Error::other(format!("{ROW_VARIABLE}: {error}")))?;
        Ok(Self {
            folder,
            variables,
            row,
            folders,
            secrets,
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
        scenario_name(&self.folder)
    }

    /// The row of data that this run is for, if the test has rows.
    pub fn row(&self) -> Option<&Row> {
        self.row.as_ref()
    }

    /// The baseline `<Name>.<suffix>` in `OutputRef`, or for a row `<Name>@<row>.<suffix>`.
    pub fn baseline(&self, suffix: &str) -> PathBuf {
        let name = match &self.row {
            Some(row) => row.stem(&self.name()),
            None => self.name(),
        };
        Path::new(&self.variables[BASELINE_VARIABLE]).join(format!("{name}.{suffix}"))
    }

    /// The start of the names of a record's baselines, `OutputRef/<Name>`.
    ///
    /// `None` unless it is the own record of a scenario in `InputData`.
    pub fn baselines_of(record: &Path) -> Option<PathBuf> {
        if !is_own_record(record) {
            return None;
        }
        let record = with_folders_shown(record);
        let folder = record.parent()?;
        let baselines = tests_folder(folder)?.join(BASELINE_FOLDER);
        Some(baselines.join(scenario_name(folder)))
    }

    /// A file in the test's own output folder.
    pub fn output(&self, file: &str) -> PathBuf {
        Path::new(&self.variables[OUTPUT_VARIABLE]).join(file)
    }

    /// Text that holds no password, and reads the same in any checkout.
    pub fn mask(&self, text: String) -> String {
        self.secrets.mask_with(&self.folders, text)
    }
}

/// A path to the record that names the two folders above it, as `../X.rec/capture.rec` does not.
///
/// One that already does is left as it was typed, since messages show what is made from it.
fn with_folders_shown(record: &Path) -> PathBuf {
    let names = record
        .components()
        .filter(|component| *component != Component::CurDir);
    let goes_up = record
        .components()
        .any(|component| component == Component::ParentDir);
    if names.count() > 2 && !goes_up {
        return record.to_owned();
    }
    // A scenario that is a link to another has baselines of its own.
    plain_path(record)
}

/// Makes a temporary folder, unless the variables name one.
fn provide_temporary_folder(variables: &mut Variables) -> io::Result<Option<TempDir>> {
    if variables.contains_key(TEMPORARY_VARIABLE) {
        return Ok(None);
    }
    let temporary = tempfile::tempdir()?;
    set_default(variables, TEMPORARY_VARIABLE, temporary.path());
    Ok(Some(temporary))
}

fn add_defaults(folder: &Path, variables: &mut Variables) {
    set_default(variables, INPUT_VARIABLE, folder.parent().unwrap_or(folder));
    if let Some(tests) = tests_folder(folder) {
        let output = tests.join(OUTPUT_FOLDER).join(scenario_name(folder));
        set_default(variables, BASELINE_VARIABLE, &tests.join(BASELINE_FOLDER));
        set_default(variables, OUTPUT_VARIABLE, &output);
    } else {
        // A scenario outside a framework leaves nothing in the folders around it.
        let output = Path::new(&variables[TEMPORARY_VARIABLE]).join(OUTPUT_FOLDER);
        set_default(variables, BASELINE_VARIABLE, folder);
        set_default(variables, OUTPUT_VARIABLE, &output);
    }
}

fn set_default(variables: &mut Variables, variable: &str, place: &Path) {
    variables
        .entry(variable.to_owned())
        .or_insert_with(|| place.to_string_lossy().into_owned());
}
