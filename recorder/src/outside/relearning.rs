//! Finding the secrets of a live answer by the places at which the stored one names them.
//!
//! A capture may know a token only from a later question, and masks its answer then. A live run
//! compares that answer as it comes, and would take the new token for drift, and show it.

use dacapo_format::answers::{Exchange, Json};
use dacapo_outside::Arrival;
use dacapo_store::Secrets;

/// Learns what `arrival` has where `stored` has the name of a secret, under that name.
pub fn learn_as_stored(arrival: &Arrival, stored: &Exchange, secrets: &mut Secrets) {
    // A value that cannot be read gets its error when it is compared.
    if stored.value.contains("${")
        && let Ok(stored) = stored.value.parse()
        && let Ok(real) = arrival.to_json().and_then(|json| json.parse())
    {
        visit(&stored, &real, secrets);
    }
}

fn visit(stored: &Json, real: &Json, secrets: &mut Secrets) {
    match (stored, real) {
        (Json::Text(stored), Json::Text(real)) => learn_within(stored, real, secrets),
        (Json::List(stored), Json::List(real)) => {
            for (stored, real) in stored.iter().zip(real) {
                visit(stored, real, secrets);
            }
        }
        (Json::Object(stored), Json::Object(real)) => {
            for (name, real) in real {
                if let Some((_, stored)) = stored.iter().find(|(other, _)| other == name) {
                    visit(stored, real, secrets);
                }
            }
        }
        _ => {}
    }
}

/// Each secret is found by the words on either side of it, as the rest of the text may differ.
fn learn_within(mut stored: &str, mut real: &str, secrets: &mut Secrets) {
    while let Some((before, variable, after)) = split_at_secret(stored) {
        let Some((secret, rest)) = secret_between(before, after, real) else {
            return;
        };
        secrets.learn_as(variable, secret);
        stored = after;
        real = rest;
    }
}

/// The text before the first `${DACAPO_SECRET_NAME}`, its variable, and the text after it.
fn split_at_secret(text: &str) -> Option<(&str, &str, &str)> {
    text.match_indices("${").find_map(|(start, opening)| {
        let (variable, after) = text[start + opening.len()..].split_once('}')?;
        Secrets::is_variable(variable).then_some((&text[..start], variable, after))
    })
}

/// What `real` has after the end of `before`, up to the character that starts `after`. Also gives
/// the rest of `real`.
fn secret_between<'a>(before: &str, after: &str, real: &'a str) -> Option<(&'a str, &'a str)> {
    let rest = match real.strip_prefix(before) {
        Some(rest) => rest,
        None => real.split_once(last_word(before))?.1,
    };
    let length = match rest.strip_suffix(after) {
        Some(secret) => secret.len(),
        None => rest.find(after.chars().next()?)?,
    };
    (length > 0).then(|| rest.split_at(length))
}

/// The last word of a text, with the signs and spaces that follow it.
fn last_word(text: &str) -> &str {
    let to_its_end = text.trim_end_matches(|it: char| !it.is_alphanumeric());
    let to_its_start = to_its_end.trim_end_matches(char::is_alphanumeric);
    &text[to_its_start.len()..]
}
