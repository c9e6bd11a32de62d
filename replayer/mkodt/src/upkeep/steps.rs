//! Who makes a step, and what a new one is called.

use dacapo_format::iced::RECEIVE;
use dacapo_format::{EntryKind, Id, Interaction};

/// Whether it is an input that a person gives, and not one that comes by itself.
pub(super) fn is_by_person(step: &Interaction) -> bool {
    step.kind() == EntryKind::Input && !comes_by_itself(step)
}

/// Whether it is the end of a job, or an answer, an item or a message that arrives.
pub(super) fn comes_by_itself(step: &Interaction) -> bool {
    step.kind() == EntryKind::Arrival || step.ends_job() || step.input_event() == RECEIVE
}

/// The number of a captured step, as 3 is that of `CR3` and of `SignIn:CR3`.
pub(super) fn serial(id: &Id) -> Option<u64> {
    let spelt = id.to_string();
    match Id::from(spelt.rsplit(':').next()?) {
        Id::Serial(number) => Some(number),
        _ => None,
    }
}

/// The ID with this number, in the same part as `neighbour`.
pub(super) fn id_beside(neighbour: &Id, number: u64) -> Id {
    let id = Id::Serial(number);
    match neighbour.to_string().rsplit_once(':') {
        Some((labels, _)) => id.within(labels),
        None => id,
    }
}
