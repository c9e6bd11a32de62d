//! Recognising a password or a token that nobody has named.

use std::ops::Range;
use std::sync::LazyLock;

use dacapo_format::answers::Json;
use regex_lite::Regex;
use serde_json::Number;

/// A field is secret if its name ends with one of these, whatever its case and separators.
const ENDINGS: [&str; 14] = [
    "password",
    "passwd",
    "passphrase",
    "secret",
    "token",
    "apikey",
    "accesskey",
    "privatekey",
    "secretkey",
    "authorization",
    "cookie",
    "credential",
    "sessionid",
    "jwt",
];

/// What may stand before the secret in an `Authorization` header, in any case.
const SCHEMES: [&str; 3] = ["Bearer ", "Basic ", "Token "];
/// The pairs of a `Set-Cookie` header that are no cookies.
const COOKIE_ATTRIBUTES: [&str; 6] = [
    "domain", "expires", "max-age", "path", "priority", "samesite",
];
/// A shorter text is more likely a word or a number than something drawn at random.
const SHORTEST_TOKEN: usize = 8;
/// So many letters are no word, even with no digit among them.
const LONGEST_WORD: usize = 20;

/// Each form of a secret within a text. It has the group `secret`, and may have `name`.
static FORMS: [Form; 8] = [
    // JSON that is kept as text.
    Form::certain("\":", || {
        compiled(r#""(?<name>[\w-]+)"\s*:\s*"(?<secret>[^"\\]+)""#)
    }),
    // A URL's query, a form, or an option of a command.
    Form::certain("=", || compiled(r#"(?<name>[\w-]+)=(?<secret>[^\s&;"']+)"#)),
    // Shorter words follow "Bearer" in ordinary sentences.
    Form::certain("Bearer ", || compiled(r"Bearer (?<secret>[\w.~+/=-]{12,})")),
    Form::certain("eyJ", || {
        compiled(r"(?<secret>eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)")
    }),
    Form::certain("@", || compiled(r"://[^/\s:@]*:(?<secret>[^/\s@]+)@")),
    Form::certain("</", || {
        compiled(r"<(?<name>[\w:-]+)(\s[^<>]*)?>(?<secret>[^<\s][^<]*)</")
    }),
    Form::doubtful("bearer ", || compiled(r#"bearer (?<secret>[^\s"']+)"#)),
    Form::doubtful("--", || {
        compiled(r#"--(?<name>[\w-]+) (?<secret>[^\s"'-][^\s"']*)"#)
    }),
];

struct Form {
    /// No text without this has the form, and looking for it is much quicker.
    hint: &'static str,
    pattern: LazyLock<Regex>,
    /// Whether sentences have it too, so that only what looks like a token is one.
    is_doubtful: bool,
}

impl Form {
    const fn certain(hint: &'static str, pattern: fn() -> Regex) -> Self {
        Self {
            hint,
            pattern: LazyLock::new(pattern),
            is_doubtful: false,
        }
    }

    const fn doubtful(hint: &'static str, pattern: fn() -> Regex) -> Self {
        Self {
            hint,
            pattern: LazyLock::new(pattern),
            is_doubtful: true,
        }
    }
}

fn compiled(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is sound")
}

/// Whether a field's name says that it holds a secret.
pub(super) fn is_secret_name(name: &str) -> bool {
    ENDINGS.iter().any(|ending| ends_with(name, ending))
}

/// Whatever its case and separators, and in the plural too.
fn ends_with(name: &str, ending: &str) -> bool {
    let name = name.strip_suffix(['s', 'S']).unwrap_or(name);
    let letters = name.bytes().rev().filter(u8::is_ascii_alphanumeric);
    let tail = letters.take(ending.len()).map(|it| it.to_ascii_lowercase());
    tail.eq(ending.bytes().rev())
}

/// Whether a token or a cookie is only a short number or word, such as a page's or a theme's.
///
/// That protects nothing. And a capture would mask it in other texts, where a replay cannot.
pub(super) fn is_commonplace(field: &str, value: &str) -> bool {
    let is_number = value.bytes().all(|it| it.is_ascii_digit());
    let is_word = value.bytes().all(|it| it.is_ascii_alphabetic());
    let is_short = value.len() < SHORTEST_TOKEN;
    is_short && (is_number || is_word) && (ends_with(field, "token") || ends_with(field, "cookie"))
}

pub(super) fn is_short_word(text: &str) -> bool {
    text.len() < SHORTEST_TOKEN && text.bytes().all(|it| it.is_ascii_alphabetic())
}

/// For a number, a field's name is not enough: `max_tokens` is a count.
pub(super) fn is_secret_number(field: &str, number: &Number) -> bool {
    let is_count = field.ends_with(['s', 'S']);
    !is_count && !number.is_f64() && number.to_string().len() >= SHORTEST_TOKEN
}

/// The name of a secret counts too, as a replay has that where its capture had a token.
fn looks_like_token(text: &str) -> bool {
    let is_allowed = |it: char| it.is_ascii_alphanumeric() || "_.~+/=%-${}".contains(it);
    let has_letter = text.contains(|it: char| it.is_ascii_alphabetic());
    let has_digit = text.contains(|it: char| it.is_ascii_digit());
    let is_no_word = has_digit || text.len() > LONGEST_WORD || text.contains("${");
    text.len() >= SHORTEST_TOKEN && text.chars().all(is_allowed) && has_letter && is_no_word
}

/// Whether this field of an object, such as `access_token`, holds the secret itself.
pub(super) fn is_secret_part(name: &str, value: &Json) -> bool {
    let is_named_so = ["value", "key"]
        .iter()
        .any(|it| name.eq_ignore_ascii_case(it));
    is_named_so || matches!(value, Json::Text(text) if looks_like_token(text))
}

/// The name of the header or the variable that an object with a `name` and a `value` stands for.
pub(super) fn header_in(fields: &[(String, Json)]) -> Option<&str> {
    let is_name = |field: &str| {
        ["name", "key"]
            .iter()
            .any(|it| field.eq_ignore_ascii_case(it))
    };
    match fields.iter().find(|(field, _)| is_name(field))? {
        (_, Json::Text(name)) if !name.contains(' ') => Some(name),
        _ => None,
    }
}

/// The name of an option such as `--password`, if the value is that alone.
pub(super) fn option_in(value: &Json) -> Option<&str> {
    match value {
        Json::Text(text) if text.starts_with('-') && text.chars().all(is_of_name) => {
            Some(text.trim_start_matches('-'))
        }
        _ => None,
    }
}

fn is_of_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || "_-".contains(character)
}

/// What is secret of a field's value. The rest stays, as the application may take the value apart.
pub(super) fn secret_parts(field: &str, value: &str) -> Vec<Range<usize>> {
    if ends_with(field, "cookie")
        && let Some(values) = cookie_values(value)
    {
        return values;
    }
    let has_scheme = |scheme: &&&str| {
        let start = value.get(..scheme.len());
        start.is_some_and(|start| start.eq_ignore_ascii_case(scheme))
    };
    let secret = SCHEMES.iter().find(has_scheme).map_or(0, |it| it.len())..value.len();
    if secret.is_empty() {
        return Vec::new();
    }
    vec![secret]
}

/// The values in `sid=a1; lang=en; Path=/`. `None` if the text does not start with a pair.
fn cookie_values(header: &str) -> Option<Vec<Range<usize>>> {
    let mut values = Vec::new();
    let mut start = 0;
    for pair in header.split(';') {
        let end = start + pair.len();
        // What has only `=` after its first is Base64.
        match pair.split_once('=') {
            Some((name, value)) if value.contains(|it| it != '=') => {
                let name = name.trim().to_ascii_lowercase();
                if !COOKIE_ATTRIBUTES.contains(&name.as_str()) {
                    values.push(end - value.len()..end);
                }
            }
            _ if start == 0 => return None,
            _ => {}
        }
        start = end + 1;
    }
    Some(values)
}

/// The places of the secrets within a text, each with a name for it. They are in the order of their
/// starts, and may overlap.
pub(super) fn secrets_in(
    text: &str,
    is_secret: impl Fn(&str) -> bool,
) -> Vec<(&str, Range<usize>)> {
    let mut secrets = secrets_in_headers(text, &is_secret);
    for form in FORMS.iter().filter(|form| text.contains(form.hint)) {
        for found in form.pattern.captures_iter(text) {
            let name = found.name("name").map(|it| it.as_str());
            if let Some(value) = found.name("secret")
                && name.is_none_or(&is_secret)
                && (!form.is_doubtful || looks_like_token(value.as_str()))
            {
                let name = name.unwrap_or("token");
                let parts = secret_parts(name, value.as_str()).into_iter();
                secrets.extend(parts.map(|part| (name, shifted(part, value.start()))));
            }
        }
    }
    secrets.sort_by_key(|(_, place)| place.start);
    secrets
}

/// Those of the form `Name: value`. It has no pattern, as too many texts have a colon.
fn secrets_in_headers(text: &str, is_secret: impl Fn(&str) -> bool) -> Vec<(&str, Range<usize>)> {
    let mut secrets = Vec::new();
    for (colon, _) in text.match_indices(':') {
        let name = &text[text[..colon].trim_end_matches(is_of_name).len()..colon];
        if !is_secret(name) {
            continue;
        }
        let rest = text[colon + 1..].trim_start_matches(' ');
        let start = text.len() - rest.len();
        let value = rest
            .split(['\r', '\n', '"', '\''])
            .next()
            .unwrap_or_default();
        for part in secret_parts(name, value) {
            let word = value[part.clone()].split(' ').next().unwrap_or_default();
            // A sentence such as "Bad token: expired" has no scheme, and no name of a cookie.
            let is_certain = part.start > 0 && !word.is_empty();
            if is_certain || looks_like_token(word) {
                secrets.push((name, shifted(0..word.len(), start + part.start)));
            }
        }
    }
    secrets
}

fn shifted(place: Range<usize>, offset: usize) -> Range<usize> {
    place.start + offset..place.end + offset
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_secret_by_its_last_word() {
        for name in [
            "password",
            "accessToken",
            "X-Api-Key",
            "refresh_tokens",
            "Set-Cookie",
        ] {
            assert!(is_secret_name(name), "{name}");
        }
        for name in ["token_type", "key", "secretary", "user", ""] {
            assert!(!is_secret_name(name), "{name}");
        }
    }

    #[test]
    fn each_form_is_found_and_ordinary_text_is_left() {
        let found = |text: &'static str| {
            let secrets = secrets_in(text, is_secret_name).into_iter();
            Vec::from_iter(secrets.map(|(name, place)| (name, &text[place])))
        };
        assert_eq!(
            found("é\r\nX-Api-Key: k7Qz0001\r\n"),
            [("X-Api-Key", "k7Qz0001")]
        );
        assert_eq!(found("Set-Cookie: s=a1; Path=/"), [("Set-Cookie", "a1")]);
        assert_eq!(
            found("Authorization: Basic YTpi"),
            [("Authorization", "YTpi")]
        );
        assert_eq!(found("<password>a 1</password>"), [("password", "a 1")]);
        assert_eq!(found("get --token k7Qz0001 -v"), [("token", "k7Qz0001")]);
        assert_eq!(
            found("Password: required. Use --token instead of bearer certificates"),
            []
        );
        assert_eq!(found(r#"{"id":"7","token": "a1"}"#), [("token", "a1")]);
        assert_eq!(found("/list?page=2&api_key=k9"), [("api_key", "k9")]);
        assert_eq!(found("Bearer 0123456789ab"), [("token", "0123456789ab")]);
        assert_eq!(found("pg://ann:pw12@db/shop"), [("token", "pw12")]);
        let jwt = "eyJhbGciOiJI.eyJzdWIiOiIx.c2ln";
        assert_eq!(found(jwt), [("token", jwt)]);
        assert_eq!(
            found("Invalid token: expired. Bearer bonds, a@b.org, x=1"),
            []
        );
    }
}
