//! Requests and arrivals in the form that a file of answers holds.

use std::fmt::Display;

use dacapo_format::answers::{
    Exchange, Json, JsonDifference, Label, Moment, Verb, without_position,
};
use dacapo_format::{Datum, events};
use dacapo_outside::{Arrival, DATE, Kind, Outside, Request};
use dacapo_protocol::{Failure, FailureKind, codes};
use dacapo_store::Scenario;

use super::due::Due;
use super::masking::{as_replayed, masked};

/// The exchange for a call, a stream or a reading that was made at this moment.
pub fn exchange_of(
    request: &Request,
    moment: &Moment,
    outside: &Outside,
    scenario: &mut Scenario,
) -> Result<Exchange, Failure> {
    let verb = match request.kind {
        Kind::Call => Verb::Call,
        Kind::Stream => Verb::Stream,
        Kind::Reading => Verb::Read,
    };
    let is_date = verb == Verb::Read && &*request.name == DATE;
    let moment = if is_date { &Moment::Start } else { moment };
    let failure = |error: &_| unstorable("the question of", &request.name, without_position(error));
    let json = request.value.as_ref().map_err(failure)?;
    let value = masked(json, &outside.marks(), scenario).map_err(|error| failure(&error))?;
    let label = Label {
        name: request.name.clone(),
        number: request.number,
    };
    Ok(Exchange::new(moment.clone(), verb, label, value))
}

/// An answer or an item from the real world, with its exchange.
///
/// The application gets what it would read from the file, but with its real secrets. So what
/// serialising loses is missed at capture already, and not first in a replay.
pub fn exchange_of_arrival(
    arrival: &Arrival,
    moment: Moment,
    outside: &Outside,
    scenario: &mut Scenario,
) -> Result<Due, Failure> {
    let (verb, what) = match arrival.kind {
        Kind::Stream => (Verb::Item, "an item of"),
        Kind::Call | Kind::Reading => (Verb::Answer, "the answer to"),
    };
    let failure = |error| unstorable(what, &arrival.name, without_position(&error));
    let json = arrival.to_json().map_err(failure)?;
    let value = masked(&json, &outside.marks(), scenario).map_err(failure)?;
    outside
        .verify_stored(arrival.ticket, &json)
        .map_err(failure)?;

    let in_replay = as_replayed(&value, scenario);
    if let Err(error) = outside.verify_stored(arrival.ticket, &in_replay) {
        let mut failure = failure(error);
        failure.advice = "If a secret field is to blame, make it a String. If that field is no \
            secret, say so with `mark_secret(field, false)`."
            .into();
        return Err(failure);
    }
    let label = Label {
        name: arrival.name.clone(),
        number: arrival.number,
    };
    Ok(Due {
        ticket: arrival.ticket,
        stored: Exchange::new(moment, verb, label, value),
        json,
    })
}

/// The event and the data of the record's entry at which an answer or an item arrives.
pub fn arrival_entry(verb: Verb, name: &str) -> (&'static str, Vec<Datum>) {
    let is_item = verb == Verb::Item;
    let event = if is_item {
        events::ITEM
    } else {
        events::ANSWER
    };
    (event, vec![name.into()])
}

/// How a value differs from the stored one, but for the fields that are marked as not compared.
pub fn differences(stored: &Exchange, found: &Exchange, outside: &Outside) -> Vec<JsonDifference> {
    if stored.value == found.value {
        return Vec::new();
    }
    let marks = outside.marks();
    let is_skipped = |field: &str| marks.is_uncompared(&stored.label.name, field);
    match (stored.value.parse::<Json>(), found.value.parse()) {
        (Ok(stored), Ok(found)) => stored.differences(&found, &is_skipped),
        // It is valid JSON that is too deep to be read, or has too large a number.
        _ => vec![JsonDifference {
            place: String::new(),
            expected: Some(stored.value.to_string()),
            found: Some(found.value.to_string()),
        }],
    }
}

fn unstorable(what: &str, name: &str, error: impl Display) -> Failure {
    let advice = "Its type must read back from its own JSON: no NaN or infinity, no number beyond \
        64 bits, and only texts or numbers as the keys of a map.";
    let cause = format!("{what} {name:?} cannot be stored: {error}");
    Failure::new(codes::RECORD, cause, advice).of_kind(FailureKind::Setup)
}
