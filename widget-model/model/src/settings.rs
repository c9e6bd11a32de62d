//! `*.CATSettings` files.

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

/// Where an application's settings come from.
pub struct Settings {
    folder: Option<PathBuf>,
    lookup: Lookup,
    /// What has been saved, when the files must not change.
    in_memory: Option<HashMap<String, Value>>,
}

impl Settings {
    /// The user's own, in the program's folder under the system's configuration folder.
    pub fn user(program: &str) -> Self {
        let folder = dirs::config_dir().map(|folder| folder.join(program));
        Self {
            folder,
            lookup: Box::new(|name| std::env::var(name).ok()),
            in_memory: None,
        }
    }

    /// A scenario's, which are never written to. `lookup` gives the value of a `${VARIABLE}`.
    pub fn fixed(folder: &Path, lookup: impl Fn(&str) -> Option<String> + 'static) -> Self {
        Self {
            folder: Some(folder.to_owned()),
            lookup: Box::new(lookup),
            in_memory: Some(HashMap::default()),
        }
    }

    /// The defaults alone.
    pub fn none() -> Self {
        Self {
            folder: None,
            ..Self::fixed(Path::new(""), |_| None)
        }
    }

    pub(crate) fn load<T: DeserializeOwned + Default>(
        &self,
        name: &str,
    ) -> Result<T, SettingsError> {
        let value = match (
            self.in_memory.as_ref().and_then(|saved| saved.get(name)),
            self.find(name),
        ) {
            (Some(saved), _) => saved.clone(),
            (None, Some(path)) => self
                .read(&path)
                .map_err(|cause| SettingsError::new(name, cause))?,
            (None, None) => return Ok(T::default()),
        };
        value
            .try_into()
            .map_err(|cause| SettingsError::new(name, cause))
    }

    pub(crate) fn save<T: Serialize>(
        &mut self,
        name: &str,
        values: &T,
    ) -> Result<(), SettingsError> {
        let mut value = Value::try_from(values).map_err(|cause| SettingsError::new(name, cause))?;
        if let Some(saved) = &mut self.in_memory {
            saved.insert(name.to_owned(), value);
            return Ok(());
        }
        let mut write = || -> io::Result<()> {
            let folder = self
                .folder
                .as_ref()
                .ok_or_else(|| io::Error::other("there is no home folder"))?;
            edit_strings(&mut value, &|text| Ok(text.replace("${", "${$}{")))?;
            let text = toml::to_string(&value).map_err(io::Error::other)?;
            fs::create_dir_all(folder)?;
            let mut file = tempfile::NamedTempFile::new_in(folder)?;
            file.write_all(text.as_bytes())?;
            file.as_file().sync_all()?;
            file.persist(
                self.find(name)
                    .unwrap_or_else(|| folder.join(file_name(name))),
            )?;
            Ok(())
        };
        write().map_err(|cause| SettingsError::new(name, cause))
    }

    /// The file, in whatever letter case it was named.
    fn find(&self, name: &str) -> Option<PathBuf> {
        let wanted = file_name(name);
        let entries = fs::read_dir(self.folder.as_ref()?).ok()?.flatten();
        entries
            .filter(|entry| entry.file_name().eq_ignore_ascii_case(&wanted))
            .map(|entry| entry.path())
            .min()
    }

    fn read(&self, path: &Path) -> io::Result<Value> {
        let decoded = DecodeReaderBytesBuilder::new()
            .strip_bom(true)
            .utf8_passthru(true)
            .build(File::open(path)?);
        let mut value = Value::Table(
            io::read_to_string(decoded)?
                .parse()
                .map_err(io::Error::other)?,
        );
        // After parsing, so that a quote or a backslash in a folder's name stays text.
        edit_strings(&mut value, &|text| self.expand(text))?;
        Ok(value)
    }

    /// `${$}` is a plain dollar sign.
    fn expand(&self, mut text: &str) -> io::Result<String> {
        let mut expanded = String::new();
        while let Some((before, rest)) = text.split_once("${")
            && let Some((variable, after)) = rest.split_once('}')
        {
            let value = if variable == "$" {
                Some("$".to_owned())
            } else {
                (self.lookup)(variable)
            };
            expanded += before;
            expanded += &value
                .ok_or_else(|| io::Error::other(format!("the variable {variable} is not set")))?;
            text = after;
        }
        Ok(expanded + text)
    }
}

fn file_name(name: &str) -> String {
    format!("{name}.CATSettings")
}

fn edit_strings(value: &mut Value, edit: &dyn Fn(&str) -> io::Result<String>) -> io::Result<()> {
    match value {
        Value::String(text) => edit(text).map(|edited| *text = edited),
        Value::Array(values) => values
            .iter_mut()
            .try_for_each(|value| edit_strings(value, edit)),
        Value::Table(table) => table
            .iter_mut()
            .try_for_each(|(_, value)| edit_strings(value, edit)),
        _ => Ok(()),
    }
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
        let (path, text) = (
            folder.path().join("export.catsettings"),
            "\u{FEFF}\r\ncache = \"${TMP}/svg\"\r\n",
        );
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
