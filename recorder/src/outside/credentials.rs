//! Recognising a password or a token that nobody has named.

use std::sync::LazyLock;

use regex_lite::Regex;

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

/// What may stand before the secret in an `Authorization` header.
const SCHEMES: [&str; 3] = ["Bearer ", "Basic ", "Token "];

/// Each form of a secret within a text. It has the group `secret`, and may have `name`.
static FORMS: LazyLock<[Form; 5]> = LazyLock::new(|| {
    [
        // JSON that is kept as text.
        Form::new("\":", r#""(?<name>[\w-]+)"\s*:\s*"(?<secret>[^"\\]+)""#),
        // A URL's query, a form, or an option of a command.
        Form::new("=", r#"(?<name>[\w-]+)=(?<secret>[^\s&;"']+)"#),
        // Shorter words follow "Bearer" in ordinary sentences.
        Form::new("Bearer ", r"Bearer (?<secret>[\w.~+/=-]{12,})"),
        Form::new("eyJ", r"(?<secret>eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)"),
        Form::new("@", r"://[^/\s:@]*:(?<secret>[^/\s@]+)@"),
    ]
});

/// The hints of all the forms, which are looked for before any pattern is compiled.
const HINTS: [&str; 5] = ["\":", "=", "Bearer ", "eyJ", "@"];

struct Form {
    /// No text without this has the form, and looking for it is much quicker.
    hint: &'static str,
    pattern: Regex,
}

impl Form {
    fn new(hint: &'static str, pattern: &str) -> Self {
        let pattern = Regex::new(pattern).expect("the pattern is sound");
        Self { hint, pattern }
    }
}

/// Whether a field's name says that it holds a secret.
pub(super) fn is_secret_name(name: &str) -> bool {
    let name = name.strip_suffix(['s', 'S']).unwrap_or(name);
    ENDINGS.iter().any(|ending| {
        let letters = name.bytes().rev().filter(u8::is_ascii_alphanumeric);
        let tail = letters.take(ending.len()).map(|it| it.to_ascii_lowercase());
        tail.eq(ending.bytes().rev())
    })
}

/// Splits `Bearer abc` into what may be shown, and the secret.
pub(super) fn split_scheme(value: &str) -> (&str, &str) {
    let scheme = SCHEMES.iter().find(|scheme| value.starts_with(**scheme));
    value.split_at(scheme.map_or(0, |scheme| scheme.len()))
}

/// The secrets within a text, each with a name for it.
pub(super) fn secrets_in(text: &str, is_secret: impl Fn(&str) -> bool) -> Vec<(&str, &str)> {
    let mut secrets = Vec::new();
    if !HINTS.iter().any(|hint| text.contains(hint)) {
        return secrets;
    }
    for form in FORMS.iter().filter(|form| text.contains(form.hint)) {
        for found in form.pattern.captures_iter(text) {
            let name = found.name("name").map(|it| it.as_str());
            if let Some(secret) = found.name("secret")
                && name.is_none_or(&is_secret)
            {
                let (_, secret) = split_scheme(secret.as_str());
                secrets.push((name.unwrap_or("token"), secret));
            }
        }
    }
    secrets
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
        let found = |text| secrets_in(text, is_secret_name);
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
