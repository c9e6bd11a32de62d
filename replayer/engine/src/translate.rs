//! From a record's data to a widget's input, and back.

use dacapo_format::{Datum, Id, Interaction, StatusWord};
use dacapo_model::{Application, Content, Input, NodeId, Value};
use dacapo_protocol::{Failure, codes};
use dacapo_store::{Access, Scenario};

/// Passwords come from the environment, and paths are placed in this checkout.
pub(crate) fn input(
    interaction: &Interaction,
    content: Content,
    scenario: &mut Scenario,
) -> Result<Input, Failure> {
    let mut input = Input::new(interaction.input_event());
    for (index, datum) in interaction.arguments().iter().enumerate() {
        input = input.with(match datum {
            Datum::Char(text) if index == 0 && content != Content::Plain && !text.is_empty() => {
                resolve(text, content, scenario)?.as_str().into()
            }
            Datum::Char(text) => Value::Text(text.clone()),
            Datum::Float(_) | Datum::Double(_) => Value::Real(datum.real().unwrap_or(f64::NAN)),
            _ => datum
                .whole()
                .and_then(|whole| whole.try_into().ok())
                .map_or(Value::Real(datum.real().unwrap_or(f64::NAN)), Value::Int),
        });
    }
    Ok(input)
}

/// The entry for an input whose paths and passwords are already as a record holds them.
pub(crate) fn interaction(
    app: &dyn Application,
    id: Id,
    target: NodeId,
    input: &Input,
    scenario: &Scenario,
) -> Interaction {
    let (widget, status) = (app.tree()[target].widget(), app.tree().status(target));
    let data = input.data().iter().filter_map(|value| match value {
        Value::Text(text) => Some(Datum::Char(text.clone())),
        Value::Int(number) => Some(Datum::from(*number)),
        Value::Real(number) => Some(Datum::Double(*number)),
        _ => None,
    });
    Interaction {
        time: Some(app.now()),
        label: widget
            .label()
            .filter(|label| !label.is_empty())
            .map(|label| scenario.mask(label.to_owned()).into()),
        data: [
            widget.class().into(),
            StatusWord::new(status.shown, status.enabled).into(),
        ]
        .into_iter()
        .chain(data)
        .collect(),
        ..Interaction::new(
            id,
            &app.tree().path(target),
            &dacapo_format::stored_event(input.event()),
        )
    }
}

fn resolve(stored: &str, content: Content, scenario: &mut Scenario) -> Result<String, Failure> {
    if content == Content::Secret {
        let variables = scenario.variables().clone();
        let password = scenario
            .secrets
            .resolve(stored, |name| variables.get(name).cloned());
        return password.map_err(|unset| {
            Failure::new(
                codes::STATE,
                &unset,
                format!("A record holds no password. Set {} to it.", unset.0),
            )
        });
    }
    let access = if content == Content::PathToWrite {
        Access::Write
    } else {
        Access::Read
    };
    let path = scenario.folders.resolve(stored, access);
    let advice = "A stored path starts with the variable of a folder in capture.env, such as ${ADL_ODT_IN}, and stays within it.";
    path.map(|path| path.to_string_lossy().into_owned())
        .map_err(|error| Failure::new(codes::STATE, error, advice))
}
