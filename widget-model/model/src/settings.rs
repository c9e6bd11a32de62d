//! `*.CATSettings` files, which are TOML whose strings may hold `${VARIABLE}`.
//!
//! A user's are read and written. A scenario's are only read, so that a test leaves no trace.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;
use foldhash::HashMap;
use serde::Serialize;
use serde::de::DeserializeOwned;
use toml::Value;

/// Why settings cannot be read or saved.
#[derive(Debug, thiserror::Error)]
#[error("{file}: {cause}")]
pub struct SettingsError {
    file: String,
    cause: String,
}

impl SettingsError {
    fn new(name: &str, cause: impl ToString) -> Self {
        Self {
            file: file_name(name),
            cause: cause.to_string().trim_end().to_owned(),
        }
    }
}

type Lookup = Box<dyn Fn(&str) -> Option<String>>;

/// Where saved values go.
enum Destination {
    Files,
    /// The files must not change, so the values are kept here, by name.
    Memory(HashMap<String, Value>),
}

/// Where an application's settings come from.
pub struct Settings {
    folder: Option<PathBuf>,
    lookup: Lookup,
    destination: Destination,
}

impl Settings {
    /// The user's own, in the program's folder under the system's configuration folder.
    pub fn user(program: &str) -> Self {
        Self {
            folder: dirs::config_dir().map(|folder| folder.join(program)),
            lookup: Box::new(|name| std::env::var(name).ok()),
            destination: Destination::Files,
        }
    }

    /// A scenario's, which are never written to. `lookup` gives the value of a `${VARIABLE}`.
    pub fn fixed(folder: &Path, lookup: impl Fn(&str) -> Option<String> + 'static) -> Self {
        Self {
            folder: Some(folder.to_owned()),
            lookup: Box::new(lookup),
            destination: Destination::Memory(HashMap::default()),
        }
    }

    /// The defaults alone.
    pub fn none() -> Self {
        Self {
            folder: None,
            lookup: Box::new(|_| None),
            destination: Destination::Memory(HashMap::default()),
        }
    }

    pub(crate) fn load<T: DeserializeOwned + Default>(
        &self,
        name: &str,
    ) -> Result<T, SettingsError> {
        match self.stored(name) {
            Ok(Some(value)) => value
                .try_into()
                .map_err(|cause| SettingsError::new(name, cause)),
            Ok(None) => Ok(T::default()),
            Err(cause) => Err(SettingsError::new(name, cause)),
        }
    }

    pub(crate) fn save<T: Serialize>(
        &mut self,
        name: &str,
        values: &T,
    ) -> Result<(), SettingsError> {
        let value = Value::try_from(values).map_err(|cause| SettingsError::new(name, cause))?;
        if let Destination::Memory(saved) = &mut self.destination {
            saved.insert(name.to_owned(), value);
            return Ok(());
        }
        self.write(name, value)
            .map_err(|cause| SettingsError::new(name, cause))
    }

    /// What was saved last, or else what the file holds, if there is one.
    fn stored(&self, name: &str) -> io::Result<Option<Value>> {
        if let Destination::Memory(saved) = &self.destination
            && let Some(value) = saved.get(name)
        {
            return Ok(Some(value.clone()));
        }
        match self.find(name) {
            Some(path) => self.read(&path).map(Some),
            None => Ok(None),
        }
    }

    /// The file, in whatever letter case it was named.
    fn find(&self, name: &str) -> Option<PathBuf> {
        let wanted = file_name(name);
        let entries = fs::read_dir(self.folder.as_ref()?).ok()?.flatten();
        let matching = entries.filter(|entry| entry.file_name().eq_ignore_ascii_case(&wanted));
        // The least, so that the choice among several does not depend on the order of a listing.
        matching.map(|entry| entry.path()).min()
    }

    fn read(&self, path: &Path) -> io::Result<Value> {
        // An editor may have saved it as UTF-16, or with a byte order mark.
        let decoder = DecodeReaderBytesBuilder::new()
            .strip_bom(true)
            .utf8_passthru(true)
            .build(File::open(path)?);
        let text = io::read_to_string(decoder)?;
        let mut value = Value::Table(text.parse().map_err(io::Error::other)?);
        // After parsing, so that a quote or a backslash in a folder's name stays text.
        edit_strings(&mut value, &|text| self.expand(text))?;
        Ok(value)
    }

    fn write(&self, name: &str, mut value: Value) -> io::Result<()> {
        let Some(folder) = &self.folder else {
            return Err(io::Error::other("there is no home folder"));
        };
        edit_strings(&mut value, &|text| Ok(escape(text)))?;
        let text = toml::to_string(&value).map_err(io::Error::other)?;

        // Through a temporary file, so that a crash leaves the old settings or the new.
        fs::create_dir_all(folder)?;
        let path = self
            .find(name)
            .unwrap_or_else(|| folder.join(file_name(name)));
        // A link, as to a repository of dotfiles, stays a link, and the file keeps its mode.
        let path = fs::canonicalize(&path).unwrap_or(path);
        let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(folder))?;
        file.write_all(text.as_bytes())?;
        file.as_file().sync_all()?;
        if let Ok(earlier) = fs::metadata(&path) {
            fs::set_permissions(file.path(), earlier.permissions())?;
        }
        file.persist(path)?;
        Ok(())
    }

    /// Replaces each `${VARIABLE}` by its value.
    fn expand(&self, mut text: &str) -> io::Result<String> {
        let mut expanded = String::new();
        while let Some((before, rest)) = text.split_once("${")
            && let Some((variable, after)) = rest.split_once('}')
        {
            expanded += before;
            expanded += &self.value_of(variable)?;
            text = after;
        }
        Ok(expanded + text)
    }

    fn value_of(&self, variable: &str) -> io::Result<String> {
        // `${$}` is a plain dollar sign.
        if variable == "$" {
            return Ok("$".to_owned());
        }
        let unset = || io::Error::other(format!("the variable {variable} is not set"));
        (self.lookup)(variable).ok_or_else(unset)
    }
}

fn file_name(name: &str) -> String {
    format!("{name}.CATSettings")
}

/// The text that [expands](Settings::expand) to this one.
fn escape(text: &str) -> String {
    text.replace("${", "${$}{")
}

fn edit_strings(value: &mut Value, edit: &dyn Fn(&str) -> io::Result<String>) -> io::Result<()> {
    match value {
        Value::String(text) => *text = edit(text)?,
        Value::Array(values) => {
            for value in values {
                edit_strings(value, edit)?;
            }
        }
        Value::Table(table) => {
            for (_, value) in table.iter_mut() {
                edit_strings(value, edit)?;
            }
        }
        _ => {}
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    type Values = BTreeMap<String, String>;

    fn values(cache: &str) -> Values {
        [("cache".to_owned(), cache.to_owned())].into()
    }

    #[test]
    fn a_scenarios_settings_are_expanded_and_never_written() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("export.catsettings");
        let text = "\u{FEFF}\r\ncache = \"${TMP}/svg\"\r\n";
        fs::write(&path, text).unwrap();
        let mut settings = Settings::fixed(folder.path(), |name| {
            (name == "TMP").then(|| r#"C:\a "b""#.into())
        });
        assert_eq!(
            settings.load::<Values>("Export").unwrap(),
            values(r#"C:\a "b"/svg"#)
        );
        settings.save("Export", &values("new")).unwrap();
        assert_eq!(settings.load::<Values>("Export").unwrap(), values("new"));
        assert_eq!(fs::read_to_string(path).unwrap(), text);
    }

    #[test]
    fn a_users_settings_come_back_as_they_were_saved() {
        let folder = tempfile::tempdir().unwrap();
        let mut settings = Settings {
            folder: Some(folder.path().join("new")),
            ..Settings::user("")
        };
        assert_eq!(settings.load::<Values>("Export").unwrap(), Values::new());
        settings.save("Export", &values("a ${b} $${")).unwrap();
        assert_eq!(
            settings.load::<Values>("Export").unwrap(),
            values("a ${b} $${")
        );
        let saved = fs::read_to_string(folder.path().join("new/Export.CATSettings")).unwrap();
        assert_eq!(saved, include_str!("../tests/golden/format-1.CATSettings"));
    }

    #[test]
    fn an_error_names_the_file_and_the_cause() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("A.CATSettings"), "cache = '${NONE}'").unwrap();
        let error = Settings::fixed(folder.path(), |_| None)
            .load::<Values>("A")
            .unwrap_err();
        assert_eq!(
            error.to_string(),
            "A.CATSettings: the variable NONE is not set"
        );
    }
}
