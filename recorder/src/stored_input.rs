//! From a person's input to data that a record may hold: no password, and no path of this machine.

use std::path::Path;

use dacapo_format::Datum;
use dacapo_store::{PathError, Scenario, Secrets};
use dacapo_target::{Content, Input, Value};

use crate::entry::access_for;

/// An input in its two forms.
pub(crate) struct StoredInput {
    /// The data to record.
    pub(crate) data: Vec<Datum>,
    /// What a replay will make of them. The capture delivers this too, so that the application
    /// sees the same spelling of a path both times.
    pub(crate) delivered: Input,
    /// What the person should know.
    pub(crate) warning: Option<String>,
}

impl StoredInput {
    /// An error if the input names a file outside the scenario's authorised folders.
    ///
    /// `name` and `content` are those of its node.
    pub(crate) fn new(
        name: &str,
        content: Content,
        input: &Input,
        scenario: &mut Scenario,
    ) -> Result<Self, PathError> {
        let mut stored = Self {
            data: input.data().iter().map(Datum::from).collect(),
            delivered: input.clone(),
            warning: None,
        };
        // Only the first datum can be a password or a path, and an empty one is neither.
        let text = match input.data().first() {
            Some(Value::Text(text)) if !text.is_empty() => text,
            _ => return Ok(stored),
        };
        match content {
            Content::Plain => {
                if scenario.secrets.are_in(text) {
                    stored.warning = Some(password_in_clear(name));
                }
            }
            Content::Secret => {
                if scenario.secrets.clashes(name, text) {
                    stored.warning = Some(two_passwords(name));
                }
                stored.data[0] = scenario.secrets.store(name, text).as_str().into();
            }
            content => {
                let access = access_for(content);
                let relative = scenario.folders.store(Path::new(&**text), access)?;
                let resolved = scenario.folders.resolve(&relative, access)?;
                stored.data[0] = relative.as_str().into();
                stored.delivered.replace_first(&*resolved.to_string_lossy());
            }
        }
        Ok(stored)
    }
}

fn password_in_clear(node_name: &str) -> String {
    format!(
        "{node_name} is no password field, so the record holds in clear the password given to it"
    )
}

fn two_passwords(node_name: &str) -> String {
    let variable = Secrets::variable(node_name);
    format!(
        "{variable} stands for two different passwords, and a replay will type the same one each time"
    )
}
