//! What a captured step has in brackets at the end of its line: `[CR4 1.25s PushItem "Quit…"]`.

use std::sync::Arc;

use super::error::nearest;
use super::literals::{parse_duration, parse_literal, spell_duration};
use super::verbs::is_known_class;
use super::words::{self, Word};
use crate::datum::Datum;
use crate::id::Id;
use crate::interaction::{ANY_CLASS, Interaction};
use crate::status_word::StatusWord;
use crate::widget_path::WidgetPath;

/// ITC's classes are written without it.
const CLASS_PREFIX: &str = "CATDlg";
const HIDDEN: &str = "hidden";
const DISABLED: &str = "disabled";
const UNLABELLED: &str = "unlabelled";
const RAW: &str = "raw";
const FLAGS: [&str; 4] = [HIDDEN, DISABLED, UNLABELLED, RAW];
const KEYS: [&str; 4] = ["id=", "line=", "class=", "status="];
/// The ends of the classes whose label is a caption, which is often the node's name.
const CAPTIONED: [&str; 6] = ["Button", "Item", "Switch", "SubMenu", "Dialog", "Document"];

/// Whatever is absent has its usual value.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Tail {
    pub(super) id: Option<Id>,
    /// The number that a hand-written step had in the file of which this one is a trial copy.
    pub(super) line: Option<usize>,
    pub(super) time: Option<u64>,
    pub(super) class: Option<Arc<str>>,
    pub(super) status: Option<Datum>,
    pub(super) label: Option<Option<Arc<str>>>,
    /// Whether the line gives the data from 1 on, as the first two are no class and status.
    pub(super) is_raw: bool,
}

pub(super) fn usual_status() -> Datum {
    StatusWord::new(true, true).into()
}

/// The label that a step has unless its tail gives another.
pub(super) fn usual_label(step: &Interaction) -> Option<Arc<str>> {
    let class = step.class();
    if let Some(widget) = WidgetPath::of_step(step) {
        return (class != "IcedArea").then(|| widget.subject().into());
    }
    if let Some(check) = step.check()
        && class == "CATDlgLabel"
    {
        return Some(check.value.into());
    }
    let is_captioned = CAPTIONED.iter().any(|end| class.ends_with(end));
    is_captioned.then(|| step.path.name().into())
}

impl Tail {
    /// Takes the tail's words off the end of a line's, if it has one.
    ///
    /// Brackets are a tail only if they start as one does, so `[0-9]` and `[draft]` are texts.
    pub(super) fn take(line: &str, words: &mut Vec<Word>) -> Result<Self, String> {
        let end = words.last().map_or(0, |word| word.span.end);
        let opens = |word: &Word| {
            let first = word.text.strip_prefix('[').unwrap_or_default();
            line[word.span.start..].starts_with('[') && can_start(first.trim_end_matches(']'))
        };
        let Some(first) = (1..words.len()).find(|index| opens(&words[*index])) else {
            return Ok(Self::default());
        };
        let Some(inside) = line[words[first].span.start + 1..end].strip_suffix(']') else {
            return Err("the brackets of a step's ID and time must end its line".to_owned());
        };
        words.truncate(first);

        let mut tail = Self::default();
        for word in words::split(inside)? {
            let is_label = inside[word.span.start..].starts_with(['"', '\'', '$']);
            if is_label {
                tail.label = Some(Some(word.text.into()));
            } else {
                tail.read(&word.text)?;
            }
        }
        Ok(tail)
    }

    fn read(&mut self, word: &str) -> Result<(), String> {
        let unknown = || {
            let meant = nearest(word, FLAGS.into_iter().chain(KEYS)).unwrap_or_default();
            format!("`{word}` in the brackets is no ID, time or class; the nearest is `{meant}`")
        };
        if let Some((key, value)) = word.split_once('=') {
            match key.to_ascii_lowercase().as_str() {
                "id" => self.id = Some(value.into()),
                "line" => self.line = Some(value.parse().map_err(|_| unknown())?),
                "class" => self.class = Some(value.into()),
                "status" => self.status = Some(parse_status(value).ok_or_else(unknown)?),
                _ => return Err(unknown()),
            }
            return Ok(());
        }
        if let Some(id) = serial(word) {
            self.id = Some(id);
            return Ok(());
        }
        if let Some(time) = parse_duration(word) {
            self.time = Some(time);
            return Ok(());
        }
        let so_far = self.status.as_ref().and_then(StatusWord::from_datum);
        let is_shown = so_far.and_then(StatusWord::shown) != Some(false);
        let is_enabled = so_far.and_then(StatusWord::enabled) != Some(false);
        match word.to_ascii_lowercase().as_str() {
            HIDDEN => self.status = Some(StatusWord::new(false, is_enabled).into()),
            DISABLED => self.status = Some(StatusWord::new(is_shown, false).into()),
            UNLABELLED => self.label = Some(None),
            RAW => self.is_raw = true,
            _ => self.class = Some(parse_class(word).ok_or_else(unknown)?),
        }
        Ok(())
    }

    /// With its brackets. It is empty if there is nothing to say.
    pub(super) fn spell(&self) -> String {
        let mut parts = Vec::new();
        match &self.id {
            Some(id @ Id::Serial(_)) => parts.push(id.to_string()),
            Some(id) => parts.push(format!("id={}", words::spell(&id.key()))),
            None => {}
        }
        parts.extend(self.line.map(|number| format!("line={number}")));
        parts.extend(self.time.map(spell_duration));
        parts.extend(self.status.as_ref().map(spell_status));
        if self.is_raw {
            parts.push(RAW.to_owned());
        }
        if let Some(class) = &self.class {
            let short = class.strip_prefix(CLASS_PREFIX).unwrap_or(class);
            let mut read = Self::default();
            let is_clear = read.read(short).is_ok() && read.class == self.class;
            // A bare name cannot start a tail.
            if is_clear && !parts.is_empty() {
                parts.push(short.to_owned());
            } else {
                parts.push(format!("class={}", words::spell(class)));
            }
        }
        match &self.label {
            Some(Some(label)) => parts.push(words::quote(label)),
            Some(None) => parts.push(UNLABELLED.to_owned()),
            None => {}
        }
        if parts.is_empty() {
            return String::new();
        }
        format!("[{}]", parts.join(" "))
    }
}

fn can_start(word: &str) -> bool {
    let word = word.to_ascii_lowercase();
    serial(&word).is_some()
        || parse_duration(&word).is_some()
        || FLAGS.contains(&word.as_str())
        || KEYS.iter().any(|key| word.starts_with(key))
}

fn serial(word: &str) -> Option<Id> {
    let id = Id::from(word.to_ascii_uppercase().as_str());
    matches!(id, Id::Serial(_)).then_some(id)
}

fn parse_class(word: &str) -> Option<Arc<str>> {
    let is_name = word.starts_with(|it: char| it.is_ascii_uppercase())
        && word.chars().all(|it| it.is_ascii_alphanumeric());
    if !is_name && word != ANY_CLASS {
        return None;
    }
    let of_itc = format!("{CLASS_PREFIX}{word}");
    if is_known_class(&of_itc) {
        return Some(of_itc.into());
    }
    Some(word.into())
}

/// A plain number is a `ULONG`, as a capture writes.
fn parse_status(value: &str) -> Option<Datum> {
    if let Ok(word) = value.parse() {
        return Some(Datum::ULong(word));
    }
    let datum = parse_literal(&Word::bare(value.to_owned()));
    datum.text().is_none().then_some(datum)
}

fn spell_status(status: &Datum) -> String {
    let is = |shown, enabled| *status == StatusWord::new(shown, enabled).into();
    match status {
        _ if is(false, true) => HIDDEN.to_owned(),
        _ if is(true, false) => DISABLED.to_owned(),
        _ if is(false, false) => format!("{HIDDEN} {DISABLED}"),
        Datum::ULong(word) => format!("status={word}"),
        _ => format!("status={}:{status}", status.type_name()),
    }
}
