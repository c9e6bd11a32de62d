//! Noticing a secret that an edit or an import is about to store in clear.

use dacapo_format::{Datum, Edit, Interaction};
use dacapo_store::{Secrets, environment, say_error};

/// The secrets of the environment.
pub(crate) fn known() -> Secrets {
    Secrets::from_variables(&environment())
}

/// The first of an interaction's texts that holds a secret.
pub(crate) fn find_in<'a>(interaction: &'a Interaction, secrets: &Secrets) -> Option<&'a str> {
    if secrets.is_empty() {
        return None;
    }
    let data = interaction.data.iter().filter_map(Datum::text);
    let mut texts = data.chain([interaction.path.as_str()]);
    texts.find(|text| secrets.are_in(text))
}

pub(crate) fn warn_of_edit(edit: &Edit) {
    let new_text = match edit {
        Edit::Path { new, .. } | Edit::SubPath { new, .. } => new.as_path().as_str(),
        Edit::DataString { new, .. } | Edit::CallName { new, .. } => new,
        Edit::Data { value, .. } => value,
        Edit::Event { event, .. } => event,
        Edit::Delete { .. } | Edit::DeleteSubPath { .. } => return,
    };
    if known().are_in(new_text) {
        warn(new_text);
    }
}

/// It is no error, as a field that is never hidden must have its text in order to replay.
pub(crate) fn warn(text: &str) {
    say_error!(
        "recordtools: warning: this stores a secret in clear, in {text:?}. \
         For a password field, give the variable's name instead, spelt as it is shown here."
    );
}
