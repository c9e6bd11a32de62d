//! From a record's data to a widget's input.

use dacapo_format::Interaction;
use dacapo_protocol::{Failure, FailureKind, codes};
use dacapo_recorder::access_for;
use dacapo_store::Scenario;
use dacapo_target::{Content, Input, Value};

/// An entry's input, with its password taken from the environment, or its path placed in this
/// checkout.
pub(crate) fn input(
    interaction: &Interaction,
    content: Content,
    scenario: &mut Scenario,
) -> Result<Input, Failure> {
    let mut input = interaction.input();
    // Only the first datum can be a password or a path, and an empty one is neither.
    let stored = match input.data().first() {
        Some(Value::Text(text)) if !text.is_empty() => text,
        _ => return Ok(input),
    };
    let actual = match content {
        Content::Plain => return Ok(input),
        Content::Secret => password(interaction, stored, scenario)?,
        _ => path(stored, content, scenario)?,
    };
    input.replace_first(actual.as_str());
    Ok(input)
}

fn password(
    interaction: &Interaction,
    stored: &str,
    scenario: &mut Scenario,
) -> Result<String, Failure> {
    // A line or a cell may have it in clear, but no baseline or report must. Any iced field takes a
    // secret, and that target itself reads those that are for one.
    let is_written = interaction.id.is_of_line() || scenario.row().is_some();
    if is_written && !interaction.is_of_iced() {
        let field = interaction.path.name();
        scenario.secrets.add_held(&field, stored);
    }
    let variables = scenario.variables().clone();
    let password = scenario
        .secrets
        .resolve(stored, |name| variables.get(name).cloned());
    password.map_err(|unset| {
        let advice = format!("A record holds no password. Set {} to it.", unset.0);
        Failure::new(codes::STATE, unset, advice).of_kind(FailureKind::Setup)
    })
}

fn path(stored: &str, content: Content, scenario: &Scenario) -> Result<String, Failure> {
    let advice = "A stored path starts with the variable of a folder in capture.env, \
        such as ${ADL_ODT_IN}, and stays within it.";
    match scenario.folders.resolve(stored, access_for(content)) {
        Ok(path) => Ok(path.to_string_lossy().into_owned()),
        Err(error) => Err(Failure::new(codes::STATE, error, advice).of_kind(FailureKind::Setup)),
    }
}
