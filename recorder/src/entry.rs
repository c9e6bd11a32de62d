//! How a record and a failure speak of a target. A capture, an exploration and a replay share it.

use dacapo_format::{Datum, Id, Interaction, StatusWord};
use dacapo_protocol::{Failure, Step};
use dacapo_store::{Access, Scenario, redact};
use dacapo_target::{Content, Target};

/// The entry for an event on a node as it now is, at the target's present time.
///
/// `event` and `arguments` are as a record holds them: with no password, and no path of this
/// machine.
pub fn entry<T: Target>(
    target: &T,
    scenario: &Scenario,
    id: Id,
    node: T::Node,
    event: &str,
    arguments: Vec<Datum>,
) -> Interaction {
    let description = target.describe(node);
    let status = target.status(node);
    let mut data = vec![
        description.class.into(),
        StatusWord::new(status.shown, status.enabled).into(),
    ];
    data.extend(arguments);

    let caption = description.caption().map(str::to_owned);
    Interaction {
        id,
        path: target.path(node),
        event: event.into(),
        time: Some(target.now()),
        label: caption.map(|caption| scenario.mask(caption).into()),
        data,
        ..Interaction::default()
    }
}

/// An interaction as a failure names it, in the target's own words, with the secrets masked.
pub fn step_of(target: &impl Target, interaction: &Interaction) -> Step {
    let words = interaction.words(|wording| target.sentence(wording));
    Step::new(
        &interaction.id,
        interaction.path.clone(),
        &interaction.event,
        redact::text(&words).into_owned(),
    )
}

/// What an application does with a path of this kind, which decides the folders that it may be in.
pub fn access_for(content: Content) -> Access {
    if content == Content::PathToWrite {
        Access::Write
    } else {
        Access::Read
    }
}

/// An error if the target has a session open, which it must not have at its end.
pub fn verify_sessions_closed(target: &impl Target) -> Result<(), Failure> {
    let sessions = target.open_sessions().into_iter();
    let open: Vec<_> = sessions.map(|it| (it.name, it.opened_at)).collect();
    Failure::unless_closed(&open)
}
