//! From the text of one line to what it says.

use dacapo_target::NodePath;

use super::cells::Cells;
use super::error::nearest;
use super::form::{self, Form, Misfit, Subject};
use super::literals::parse_literal;
use super::path::{parse_path, spell_path};
use super::tail::{Tail, usual_label, usual_status};
use super::verbs::{self, NOTE, SEND};
use super::words::{self, Quoting, Word};
use crate::datum::Datum;
use crate::id::Id;
use crate::interaction::{ANY_CLASS, Interaction};
use crate::kind::VERB_PREFIX;
use crate::limits;
use crate::source::Source;

/// The line that holds a record's origin, if that is not the usual one.
pub(super) const SOURCE: &str = "source";

#[derive(Clone, Debug)]
pub(super) enum Statement {
    /// A blank line, or a comment.
    Nothing,
    Source(Box<Source>),
    Step(Box<Step>),
}

/// A line that is a step.
#[derive(Clone, Debug)]
pub(super) struct Step {
    /// Its ID is that of the tail. If there is none, its place in the file will give it one.
    pub(super) interaction: Interaction,
    /// From the verb to the tail, as they were written.
    pub(super) words: Vec<Word>,
    pub(super) tail: Tail,
    /// Where the blanks before its comment start.
    pub(super) end: usize,
}

/// The error is the cause.
pub(super) fn parse(line: &str, cells: &Cells) -> Result<Statement, String> {
    let mut words = words::split(line)?;
    let Some(last) = words.last() else {
        return Ok(Statement::Nothing);
    };
    let end = last.span.end;
    if words[0].text.eq_ignore_ascii_case(SOURCE) {
        return Ok(Statement::Source(Box::new(source(&words[1..])?)));
    }
    let tail = Tail::take(line, &mut words)?;

    let verb = &words[0].text;
    let mut arguments = words[1..].to_vec();
    for word in &mut arguments {
        cells.replace(word)?;
    }
    let meaning = if verb.eq_ignore_ascii_case(SEND) {
        general_meaning(&arguments)?
    } else {
        meaning_of_verb(verb, &arguments, &tail)?
    };
    let mut interaction = meaning.with_tail(&tail);
    let kept_cells = arguments
        .into_iter()
        .filter(|it| it.quoting == Quoting::Cell);
    interaction.cells = kept_cells.map(|word| word.text).collect();
    limits::check(&interaction).map_err(|limit| limit.to_string())?;
    Ok(Statement::Step(Box::new(Step {
        interaction,
        words,
        tail,
        end,
    })))
}

fn source(words: &[Word]) -> Result<Source, String> {
    let [record_version, file, vendor, tool, version, date] = words else {
        return Err(format!(
            "write `{SOURCE} FORMAT FILE VENDOR TOOL VERSION DATE`"
        ));
    };
    Ok(Source {
        record_version: record_version.text.clone(),
        file: file.text.clone(),
        vendor: vendor.text.clone(),
        tool: tool.text.clone(),
        version: version.text.clone(),
        date: date.text.clone(),
    })
}

/// What the words before the tail say.
struct Meaning {
    path: NodePath,
    event: String,
    /// The one that a captured step has, unless its tail names another.
    usual_class: &'static str,
    arguments: Vec<Datum>,
}

impl Meaning {
    fn with_tail(self, tail: &Tail) -> Interaction {
        let mut data = Vec::new();
        if !tail.is_raw {
            data.push(stated_class(tail).unwrap_or(self.usual_class).into());
            data.push(tail.status.clone().unwrap_or_else(usual_status));
        }
        data.extend(self.arguments);
        let mut interaction = Interaction {
            id: tail.id.clone().unwrap_or(Id::Serial(0)),
            path: self.path,
            event: self.event.into(),
            time: tail.time,
            data,
            ..Interaction::default()
        };
        interaction.label = match &tail.label {
            Some(label) => label.clone(),
            None => usual_label(&interaction),
        };
        interaction
    }
}

/// `None` for a captured step that has its verb's usual class.
fn stated_class(tail: &Tail) -> Option<&str> {
    match (&tail.class, &tail.id) {
        (Some(class), _) => Some(class),
        (None, Some(Id::Serial(_))) => None,
        (None, _) => Some(ANY_CLASS),
    }
}

fn general_meaning(words: &[Word]) -> Result<Meaning, String> {
    let [path, event, data @ ..] = words else {
        return Err(format!(
            "a word is missing: write `{SEND} PATH EVENT [DATUM]...`"
        ));
    };
    Ok(Meaning {
        path: parse_path(&path.text),
        event: event.text.clone(),
        usual_class: "",
        arguments: data.iter().map(parse_literal).collect(),
    })
}

fn meaning_of_verb(verb: &str, words: &[Word], tail: &Tail) -> Result<Meaning, String> {
    let mut forms = verbs::forms_of(verb);
    let Some(first) = forms.first().copied() else {
        return Err(unknown_verb(verb));
    };
    if tail.is_raw {
        return Err(format!("only a `{SEND}` line can be raw"));
    }
    let (path, words) = match (first.subject.path(), words) {
        (Some(path), _) => (path, words),
        (None, [path, rest @ ..]) => (parse_path(&path.text), rest),
        (None, []) => return Err(form::explain(&forms, Vec::new())),
    };
    let class = stated_class(tail);
    let is_hand_written = class == Some(ANY_CLASS);
    if let Some(class) = class
        && !is_hand_written
    {
        forms.retain(|form| form.applies_to(class));
        if forms.is_empty() {
            return Err(format!(
                "`{verb}` is not for the class {class}; take the brackets off the line"
            ));
        }
    }

    let mut fitting: Vec<(&Form, Vec<Datum>)> = Vec::new();
    let mut misfits = Vec::new();
    for form in &forms {
        match form.read(words) {
            Ok(data) => fitting.push((form, data)),
            Err(misfit) => misfits.push(misfit),
        }
    }
    let waits_for_cell = misfits.iter().any(|it| matches!(it, Misfit::Cell));
    if fitting.is_empty() && !waits_for_cell {
        return Err(form::explain(&forms, misfits));
    }
    // Only the node that a replay finds can choose between several meanings.
    if fitting.is_empty() || (is_hand_written && fitting.len() > 1) {
        return Ok(Meaning {
            path,
            event: format!("{VERB_PREFIX}{}", first.verb),
            usual_class: first.usual_class(),
            arguments: words.iter().map(|it| it.text.as_str().into()).collect(),
        });
    }
    let (form, arguments) = fitting.swap_remove(0);
    Ok(Meaning {
        path,
        event: form.event.to_owned(),
        usual_class: form.usual_class(),
        arguments,
    })
}

fn unknown_verb(verb: &str) -> String {
    if verb.starts_with('<') {
        return "this is XML, which `recordtools -Import FILE.xml` reads".to_owned();
    }
    let known = verbs::forms().map(|form| form.verb).chain([SEND]);
    let meant = nearest(verb, known).unwrap_or_default();
    let start: String = verb.chars().take(40).collect();
    format!(
        "there is no verb `{}`; the nearest is `{meant}`",
        start.escape_debug()
    )
}

impl Step {
    /// What it has in common with the lines that say the same, such as `type Orders/Search ~3fa2`.
    ///
    /// The words after the path are only summed, since they may be long, or a password. A cell
    /// counts by its heading, so the line is the same one for every row.
    pub(super) fn stem(&self) -> String {
        let mut stem = self.words[0].text.to_ascii_lowercase();
        let mut rest = &self.words[1..];
        let subject = verbs::forms_of(&stem).first().map(|form| form.subject);
        if stem != NOTE
            && let Some(first) = rest.split_off_first()
        {
            stem.push(' ');
            match subject {
                None | Some(Subject::Named) => stem += &spell_path(&parse_path(&first.text)),
                Some(Subject::Root | Subject::Application) => stem += &first.text,
            }
        }
        if rest.is_empty() {
            return stem;
        }
        let mut sum = crc32fast::Hasher::new();
        for word in rest {
            sum.update(word.text.to_lowercase().as_bytes());
            sum.update(&[0]);
        }
        format!("{stem} ~{:04x}", sum.finalize() & 0xffff)
    }
}
