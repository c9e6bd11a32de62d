//! An application's message, whatever its type, and the words in which a record speaks of it.

use std::any::Any;
use std::env;
use std::fmt::{self, Debug, Write};
use std::sync::LazyLock;

use dacapo_store::{INPUT_VARIABLE, OUTPUT_VARIABLE, TEMPORARY_VARIABLE};
use regex_lite::{Captures, Regex};

/// So many bytes of a message's text are compared. One message may hold a whole file.
const LONGEST_TEXT: usize = 2000;
/// So many are enough to name its variant, and to tell it from others of that variant.
const LONGEST_START: usize = 200;

/// What differs from run to run, or with the window's size, each with what stands for it.
static UNSTEADY: LazyLock<[(Regex, &str); 3]> = LazyLock::new(|| {
    let pattern = |text: &str| Regex::new(text).expect("the pattern is sound");
    let types = "Instant|SystemTime|Point|Size|Vector|Rectangle|Viewport|\\w+Offset";
    let fields = r"\{(?:[^{}]|\{[^{}]*\})*\}";
    let uuid = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}";
    [
        (pattern(&format!(r"\b({types}) {fields}")), "$1 {..}"),
        (pattern(r"\bUnique\(\d+\)"), "Unique(..)"),
        (
            pattern(&format!(r"\b(?:0x[57af][0-9a-f]{{11}}|{uuid})\b")),
            "..",
        ),
    ]
});

/// The folders that are elsewhere in each run, as a `Debug` text spells them.
static TEST_FOLDERS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let variables = [INPUT_VARIABLE, OUTPUT_VARIABLE, TEMPORARY_VARIABLE];
    let folders = variables.into_iter().filter_map(|it| env::var(it).ok());
    folders.map(|it| it.escape_debug().to_string()).collect()
});

/// A string, or else a number with more than three decimals.
static STRING_OR_FRACTION: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#""(?:[^"\\]|\\.)*"|(\d+\.\d{4,}(?:e-\d+)?)"#;
    Regex::new(pattern).expect("the pattern is sound")
});

trait AnyMessage: Any + Debug + Send {}

impl<T: Any + Debug + Send> AnyMessage for T {}

pub(crate) struct Message(Box<dyn AnyMessage>);

impl Message {
    pub(crate) fn new<T: Any + Debug + Send>(message: T) -> Self {
        Self(Box::new(message))
    }

    pub(crate) fn into_inner<T: Any>(self) -> T {
        let message: Box<dyn Any> = self.0;
        *message
            .downcast()
            .expect("a program has one type of message")
    }

    /// Its `Debug` text.
    pub(crate) fn exact_text(&self) -> String {
        self.text_within(LONGEST_TEXT)
    }

    /// The names of its variant and of those nested in it, as in `Editor.Saved.Ok`.
    pub(crate) fn variant(&self) -> String {
        variant_of(&self.text_within(LONGEST_START))
    }

    /// A number that likely differs from that of another message, and is too short to give away
    /// what this one holds.
    pub(crate) fn digest(&self) -> u16 {
        let start = steady_start(self.exact_text(), &TEST_FOLDERS);
        crc32fast::hash(start.as_bytes()) as u16
    }

    fn text_within(&self, limit: usize) -> String {
        let mut text = Bounded {
            text: String::new(),
            limit,
        };
        if write!(text, "{:?}", self.0).is_err() {
            text.text.push('…');
        }
        text.text
    }
}

/// Stops the formatting at its limit.
struct Bounded {
    text: String,
    limit: usize,
}

impl Write for Bounded {
    fn write_str(&mut self, part: &str) -> fmt::Result {
        let room = self.limit - self.text.len();
        self.text.push_str(&part[..part.floor_char_boundary(room)]);
        if part.len() > room {
            return Err(fmt::Error);
        }
        Ok(())
    }
}

/// Those of a `Debug` text that are not empty, each with its quotes.
pub(crate) fn quoted_strings(text: &str) -> Vec<String> {
    let found = STRING_OR_FRACTION.find_iter(text).map(|it| it.as_str());
    let strings = found.filter(|it| it.starts_with('"') && it.len() > 2);
    strings.map(str::to_owned).collect()
}

/// With its numbers cut to three decimals. Those of a place vary with where its widget is.
pub(crate) fn rounded(text: String) -> String {
    if !text.contains('.') {
        return text;
    }
    let round = |found: &Captures<'_>| {
        let number = found.get(1).and_then(|it| it.as_str().parse::<f64>().ok());
        match number {
            Some(number) => format!("{:?}", (number * 1e3).round() / 1e3),
            None => found[0].to_owned(),
        }
    };
    STRING_OR_FRACTION.replace_all(&text, round).into_owned()
}

/// Without the parts that no two runs share.
pub(crate) fn steady(mut text: String) -> String {
    // Most messages have none of these, and need no pattern to be compiled.
    if !["{", "Unique", "0x", "-"]
        .iter()
        .any(|it| text.contains(it))
    {
        return text;
    }
    for (pattern, replacement) in &*UNSTEADY {
        text = pattern.replace_all(&text, *replacement).into_owned();
    }
    text
}

/// The start of a message's text, as far as it is the same in each run.
fn steady_start(mut text: String, folders: &[String]) -> String {
    for folder in folders {
        text = text.replace(folder, "");
    }
    // A struct has a space after its brace. A map or a set has none, and its order may be any.
    let mut braces = text.match_indices('{').map(|(index, _)| index);
    let map = braces.find(|index| !text[index + 1..].starts_with([' ', '}']));
    text.truncate(map.unwrap_or(text.len()));
    let mut text = steady(text);
    text.truncate(text.floor_char_boundary(LONGEST_START));
    text
}

pub(crate) fn variant_of(text: &str) -> String {
    let mut names = Vec::new();
    let mut rest = text;
    while rest.starts_with(char::is_uppercase) {
        let end = rest.find(|it: char| !it.is_alphanumeric() && it != '_');
        let (name, after) = rest.split_at(end.unwrap_or(rest.len()));
        // A value with named fields, such as an `Instant`, says nothing of what has happened.
        if after.starts_with(" {") && !names.is_empty() {
            break;
        }
        names.push(name);
        rest = after.strip_prefix('(').unwrap_or_default();
    }
    if names.is_empty() {
        return "message".to_owned();
    }
    names.join(".")
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use iced_program::core::Point;
    use iced_program::core::widget::Id;

    use super::*;

    #[test]
    fn a_variant_has_the_nested_names_and_none_of_the_data() {
        for (text, variant) in [
            ("Tick(Instant { tv_sec: 1 })", "Tick"),
            ("Editor(Saved(Ok(\"Name\")))", "Editor.Saved.Ok"),
            ("Scanned { game: Found }", "Scanned"),
            ("Loaded(3, Err(Gone))", "Loaded"),
            ("17", "message"),
        ] {
            assert_eq!(variant_of(text), variant);
        }
    }

    #[test]
    fn times_places_and_made_up_ids_are_left_out_of_the_text() {
        let uuid = format_args!("0f8fad5b-d9cb-469f-a165-70867728950e").to_string();
        let message = Message::new((Instant::now(), Point::new(1, 2), Id::unique(), uuid, 7));
        let text = r#"(Instant {..}, Point {..}, Id(Unique(..)), "..", 7)"#;
        assert_eq!(steady(message.exact_text()), text);
    }

    #[test]
    fn a_number_is_rounded_unless_it_is_in_a_string() {
        let text = r#"At(78.99999, -0.4001371, 2.5, "", "\"1.23456")"#;
        let expected = r#"At(79.0, -0.4, 2.5, "", "\"1.23456")"#;
        assert_eq!(rounded(text.to_owned()), expected);
        assert_eq!(quoted_strings(text), [r#""\"1.23456""#]);
    }

    #[test]
    fn one_of_a_batch_is_known_whatever_its_folder_and_the_order_of_its_maps() {
        let start = |folder: &str, name: &str, files: &str| {
            let text = format!("Found {{ at: {folder}/{name}, files: {{{files}}} }}");
            steady_start(text, &[folder.to_owned()])
        };
        let recorded = start("/tmp/a", "moth", "1, 2");
        assert_eq!(start("/var/tmp/b", "moth", "2, 1"), recorded);
        assert_ne!(start("/tmp/a", "kite", "1, 2"), recorded);
    }

    #[test]
    fn a_long_text_is_cut_between_characters() {
        let text = Message::new("é".repeat(LONGEST_TEXT)).exact_text();
        assert!(text.ends_with("é…") && text.len() < LONGEST_TEXT + 5);
    }
}
