//! What an edit of names and texts does to a record's answers.
//!
//! A value is changed as text, so a person's layout stays, and so does every digit of a number.

use std::ops::Range;

use super::operation::Edit;
use super::pruning::AnswerChange;
use crate::answers::{Answers, Exchange, Verb};

/// What a person should look at after an edit.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs)]
pub enum EditWarning {
    #[error(
        "{heading} still holds {text:?}; if that came from the changed step, change it there too"
    )]
    OldText { heading: String, text: String },
    #[error("{0:?} is the name of a call or a stream, which only -ChangeCall changes")]
    CallName(String),
}

/// Makes the edit in every exchange that it concerns.
pub(super) fn reword(edit: &Edit, answers: &mut Answers) -> Vec<AnswerChange> {
    let mut changes = Vec::new();
    for exchange in &mut answers.exchanges {
        match edit {
            Edit::DataString { old, new } if old != new => {
                if let Some(value) = with_text_replaced(&exchange.value, old, new) {
                    changes.push(AnswerChange::Reworded(exchange.heading()));
                    exchange.value = value.into();
                }
            }
            Edit::CallName { old, new } if old != new && is_named(exchange, old) => {
                changes.push(AnswerChange::Reworded(exchange.heading()));
                exchange.label.name = new.as_str().into();
            }
            _ => {}
        }
    }
    changes
}

/// Whether it belongs to a call or a stream of this name. Readings have dacapo's own names.
pub(super) fn is_named(exchange: &Exchange, name: &str) -> bool {
    exchange.verb != Verb::Read && &*exchange.label.name == name
}

/// A warning of the first question that holds the text which a step no longer gives.
///
/// It may be within an address, or be a number by now, so only a person can change it.
pub(super) fn old_text_warning(answers: &Answers, old: &str, new: &str) -> Option<EditWarning> {
    if old.is_empty() {
        return None;
    }
    let holds_old = |token: &str| match text_of(token) {
        Some(text) => text != new && text.contains(old),
        None => token == old,
    };
    let exchanges = answers.exchanges.iter();
    let mut questions = exchanges.filter(|it| it.verb.is_question());
    let stale = questions.find(|it| {
        let mut tokens = scalars(&it.value).into_iter();
        tokens.any(|range| holds_old(&it.value[range]))
    })?;
    Some(EditWarning::OldText {
        heading: stale.heading(),
        text: old.to_owned(),
    })
}

/// `None` if no text in the JSON is `old`. The names of fields are the program's, and stay.
fn with_text_replaced(json: &str, old: &str, new: &str) -> Option<String> {
    let mut matches = scalars(json);
    matches.retain(|range| text_of(&json[range.clone()]).is_some_and(|text| text == old));
    if matches.is_empty() {
        return None;
    }
    let quoted = serde_json::Value::from(new).to_string();
    let mut replaced = String::new();
    let mut copied = 0;
    for range in matches {
        replaced += &json[copied..range.start];
        replaced += &quoted;
        copied = range.end;
    }
    Some(replaced + &json[copied..])
}

fn text_of(token: &str) -> Option<String> {
    serde_json::from_str(token).ok()
}

/// Where the texts, numbers and words of valid JSON are, but for the names of fields.
fn scalars(json: &str) -> Vec<Range<usize>> {
    let is_separator = |it: char| it.is_whitespace() || "[]{},:".contains(it);
    let mut found = Vec::new();
    let mut end = 0;
    while let Some(skipped) = json[end..].find(|it| !is_separator(it)) {
        let start = end + skipped;
        let rest = &json[start..];
        let length = if rest.starts_with('"') {
            quoted_length(rest)
        } else {
            rest.find(is_separator).unwrap_or(rest.len())
        };
        end = start + length;
        if !json[end..].trim_start().starts_with(':') {
            found.push(start..end);
        }
    }
    found
}

/// The length of the quoted text at the start, with both its quotes.
fn quoted_length(json: &str) -> usize {
    let mut is_escaped = false;
    for (index, byte) in json.bytes().enumerate().skip(1) {
        if byte == b'"' && !is_escaped {
            return index + 1;
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    json.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_texts_are_replaced_and_the_rest_keeps_its_spelling() {
        let json = r#"{"a" : ["a",  "\u0061", "ab", "\"a\\", 1.50, 123456789012345678901234]}"#;
        let expected = r#"{"a" : ["é\"",  "é\"", "ab", "\"a\\", 1.50, 123456789012345678901234]}"#;
        assert_eq!(with_text_replaced(json, "a", "é\"").unwrap(), expected);
        assert_eq!(with_text_replaced(json, "1.50", "2"), None);
    }
}
