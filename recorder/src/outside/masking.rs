//! From a question or an answer to JSON that holds no secret and no path of this machine, and back.
//!
//! A secret is replaced by the name of a variable, and different secrets get different names. A
//! replay gives the application that name in place of a token. It comes back in later questions,
//! so a wrong or a stale token is still caught.

use std::borrow::Cow;
use std::mem;
use std::ops::Range;

use dacapo_format::answers::{Answers, Json};
use dacapo_outside::Marks;
use dacapo_store::{Access, Scenario, Secrets};

use super::credentials;

/// The text that a file holds for a value. The scenario learns the secrets that are in it.
pub(super) fn masked(
    json: &str,
    marks: &Marks,
    scenario: &mut Scenario,
) -> serde_json::Result<String> {
    let mut value: Json = json.parse()?;
    if json.contains("${") {
        value.change_texts(&mut |text| *text = escaped(text, scenario));
    }
    let mut masker = FieldMasker {
        marks,
        secrets: &mut scenario.secrets,
    };
    masker.visit(&mut value, None);
    // Only now, as a secret may stand in an ordinary field before the one that gives it away.
    value.change_texts(&mut |text| *text = scenario.mask(mem::take(text)));
    Ok(value.laid_out())
}

/// A text that spells a folder's variable by itself must not come back as that folder.
fn escaped(text: &str, scenario: &Scenario) -> String {
    let mut text = text.replace("${$}", "${$}{$}");
    for (variable, _) in scenario.folders.places(Access::Read) {
        text = text.replace(
            &format!("${{{variable}}}"),
            &format!("${{$}}{{{variable}}}"),
        );
    }
    text
}

/// Masks the secrets that were not yet known when each exchange was written.
///
/// Gives the secrets that it went by, with which the effects must be masked too. A token that the
/// application had by itself is not among them: a replay has it too, and learns no sooner that it
/// is secret.
pub fn mask_late(answers: &mut Answers, secrets: &Secrets) -> Secrets {
    let came_in = |token: &str| {
        let mut exchanges = answers.exchanges.iter();
        exchanges.any(|it| !it.verb.is_question() && it.value.contains(token))
    };
    let secrets = secrets.with_tokens(came_in);
    for exchange in &mut answers.exchanges {
        if secrets.are_in(&exchange.value)
            && let Ok(mut value) = exchange.value.parse::<Json>()
        {
            value.change_texts(&mut |text| *text = secrets.mask(mem::take(text)));
            exchange.value = value.laid_out().into();
        }
    }
    secrets
}

/// A stored value as the application gets it: with this checkout's folders, and with the secrets
/// that are known. The name of any other stays, and stands in for it.
pub fn unmasked<'a>(json: &'a str, scenario: &mut Scenario) -> Cow<'a, str> {
    expand(json, |variable| {
        if !Secrets::is_variable(variable) {
            return folder_of(variable, scenario);
        }
        scenario.secrets.reserve(variable);
        scenario.secrets.value_of(variable).map(str::to_owned)
    })
}

/// What a replay will make of a value that a capture has masked. It knows no token.
pub(super) fn as_replayed<'a>(json: &'a str, scenario: &Scenario) -> Cow<'a, str> {
    expand(json, |variable| {
        let password = scenario.secrets.password_of(variable);
        password
            .map(str::to_owned)
            .or_else(|| folder_of(variable, scenario))
    })
}

/// Replaces each `${VARIABLE}` that has a value, and `${$}` by a dollar sign.
fn expand(json: &str, mut value_of: impl FnMut(&str) -> Option<String>) -> Cow<'_, str> {
    if !json.contains("${") {
        return json.into();
    }
    let mut text = String::new();
    let mut rest = json;
    while let Some((before, after)) = rest.split_once("${") {
        text.push_str(before);
        let (variable, after_name) = after.split_once('}').unwrap_or_default();
        let dollar = (variable == "$").then(|| "$".to_owned());
        if let Some(value) = dollar.or_else(|| value_of(variable)) {
            // It stands within a JSON string, so it needs the escapes and not the quotes.
            let quoted = Json::Text(value).to_string();
            text.push_str(&quoted[1..quoted.len() - 1]);
            rest = after_name;
        } else {
            text.push_str("${");
            rest = after;
        }
    }
    (text + rest).into()
}

fn folder_of(variable: &str, scenario: &Scenario) -> Option<String> {
    let mut folders = scenario.folders.places(Access::Read);
    let (_, folder) = folders.find(|(name, _)| *name == variable)?;
    Some(folder.to_string_lossy().into_owned())
}

/// Replaces the values of secret fields, and the secrets within other texts.
struct FieldMasker<'a> {
    marks: &'a Marks,
    secrets: &'a mut Secrets,
}

impl FieldMasker<'_> {
    /// `within` is the name of the secret field that the value is, or is part of.
    fn visit(&mut self, value: &mut Json, within: Option<&str>) {
        match (value, within) {
            (Json::Text(text), Some(field)) => self.replace(text, field),
            (Json::Text(text), None) => self.search(text),
            (Json::Number(number), Some(field))
                if self.is_marked(field) || credentials::is_secret_number(field, number) =>
            {
                *number = 0.into();
            }
            (Json::List(items), _) => self.visit_list(items, within),
            (Json::Object(fields), _) => self.visit_object(fields, within),
            (Json::Null | Json::Bool(_) | Json::Number(_), _) => {}
        }
    }

    fn visit_list(&mut self, items: &mut [Json], within: Option<&str>) {
        // A header is often a pair of a name and a value. Two plain words are rather two tags.
        if let [Json::Text(name), Json::Text(value)] = items
            && within.is_none()
            && !name.contains([' ', '=', ':'])
            && self.is_secret(name)
            && !credentials::is_short_word(value)
        {
            return self.replace(value, name);
        }
        // In a command line, a secret follows its option.
        let mut option: Option<String> = None;
        for item in items {
            let next_option = credentials::option_in(item).map(str::to_owned);
            let field = option.filter(|name| next_option.is_none() && self.is_secret(name));
            self.visit(item, within.or(field.as_deref()));
            option = next_option;
        }
    }

    fn visit_object(&mut self, fields: &mut [(String, Json)], within: Option<&str>) {
        let header = credentials::header_in(fields).filter(|name| self.is_secret(name));
        let header = header.map(str::to_owned);
        for (name, value) in fields {
            let field = match &header {
                Some(header) if name.eq_ignore_ascii_case("value") => Some(header.as_str()),
                _ => self.secret_field(name, value, within),
            };
            self.visit(value, field);
        }
    }

    /// What is within a marked field is all secret. An object below a name that only sounds
    /// secret, such as `credentials`, may also hold a user's name or a date, which a replay needs.
    fn secret_field<'a>(
        &self,
        name: &'a str,
        value: &Json,
        within: Option<&'a str>,
    ) -> Option<&'a str> {
        if within.is_some_and(|field| self.is_marked(field)) {
            return within;
        }
        if self.is_secret(name) {
            return Some(name);
        }
        let is_in_clear = self.marks.is_secret(name) == Some(false);
        if !is_in_clear && credentials::is_secret_part(name, value) {
            return within;
        }
        None
    }

    fn is_marked(&self, field: &str) -> bool {
        self.marks.is_secret(field) == Some(true)
    }

    fn is_secret(&self, field: &str) -> bool {
        is_secret(self.marks, field)
    }

    fn replace(&mut self, text: &mut String, field: &str) {
        let parts = credentials::secret_parts(field, text);
        let secrets = parts.into_iter().map(|part| (field, part)).collect();
        *text = self.with_names(text, secrets, Secrets::learn);
    }

    fn search(&mut self, text: &mut String) {
        let found = credentials::secrets_in(text, |name| self.is_secret(name));
        if !found.is_empty() {
            *text = self.with_names(text, found, learn_escaped);
        }
    }

    /// The text with a name for each of these secrets, which are in order and have their fields.
    fn with_names(
        &mut self,
        text: &str,
        secrets: Vec<(&str, Range<usize>)>,
        learn: fn(&mut Secrets, &str, &str) -> String,
    ) -> String {
        let mut masked = String::new();
        let mut done = 0;
        for (field, place) in secrets {
            let secret = &text[place.clone()];
            let is_harmless = credentials::is_commonplace(field, secret) && !self.is_marked(field);
            if place.start >= done && !is_harmless {
                masked += &text[done..place.start];
                masked += &learn(self.secrets, field, secret);
                done = place.end;
            }
        }
        masked + &text[done..]
    }
}

/// Within a text, a secret that is known may be spelt with escapes. It keeps its name.
fn learn_escaped(secrets: &mut Secrets, field: &str, secret: &str) -> String {
    let masked = secrets.mask(secret.to_owned());
    match Secrets::variable_in(&masked) {
        Some(_) => masked,
        None => secrets.learn(field, secret),
    }
}

fn is_secret(marks: &Marks, field: &str) -> bool {
    let marked = marks.is_secret(field);
    marked.unwrap_or_else(|| credentials::is_secret_name(field))
}
