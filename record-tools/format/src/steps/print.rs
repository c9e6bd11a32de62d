//! From an interaction to the plainest line that says just that.

use super::cells::Cells;
use super::form::Form;
use super::literals::spell_literal;
use super::numbering::{Ids, Numbering};
use super::parse::{SOURCE, Statement, Step, parse};
use super::path::spell_path;
use super::tail::{Tail, usual_label, usual_status};
use super::verbs::{self, SEND};
use super::words;
use crate::datum::Datum;
use crate::id::Id;
use crate::interaction::{ANY_CLASS, Interaction};
use crate::kind::VERB_PREFIX;
use crate::limits::{self, LimitError};
use crate::source::Source;

/// Between a step's words and its tail.
const GAP: &str = "  ";

/// A line of the file that is being rewritten.
#[derive(Clone, Copy)]
pub(super) struct Earlier<'a> {
    pub(super) text: &'a str,
    pub(super) step: &'a Step,
}

/// Makes the lines of one record, in order.
#[derive(Debug)]
pub struct Printer {
    ids: Ids,
    cells: Cells,
    numbering: Numbering,
    /// That of the line which is being made.
    number: usize,
}

/// One whose lines have the very IDs of their steps.
impl Default for Printer {
    fn default() -> Self {
        Self::new(Ids::Pinned, Cells::Kept)
    }
}

/// The words of a line, each with its quotes, and the class that they imply.
struct Spelling {
    words: Vec<String>,
    usual_class: &'static str,
}

impl Printer {
    pub(super) fn new(ids: Ids, cells: Cells) -> Self {
        Self {
            ids,
            cells,
            numbering: Numbering::default(),
            number: 0,
        }
    }

    /// The line that comes before the steps. `None` for the source of a capture, which needs none.
    pub fn source_line(source: &Source) -> Option<String> {
        if *source == Source::default() {
            return None;
        }
        let fields = [
            &source.record_version,
            &source.file,
            &source.vendor,
            &source.tool,
            &source.version,
            &source.date,
        ];
        let spelt = fields.map(|field| words::spell(field));
        Some(format!("{SOURCE} {}", spelt.join(" ")))
    }

    /// The next step's line, with no line end.
    pub fn line(&mut self, step: &Interaction) -> Result<String, LimitError> {
        let (text, _) = self.revise(step, None, self.number + 1)?;
        Ok(text)
    }

    /// A step's line without its tail, as a person would write it.
    pub fn words(step: &Interaction) -> Result<String, LimitError> {
        let line = Self::default().line(step)?;
        let Ok(Statement::Step(parsed)) = parse(&line, &Cells::Kept) else {
            return Ok(line);
        };
        let end = parsed.words.last().map_or(0, |word| word.span.end);
        Ok(line[..end].to_owned())
    }

    /// The line with this number, as like the earlier one as can be, and the ID that it has.
    pub(super) fn revise(
        &mut self,
        step: &Interaction,
        earlier: Option<Earlier<'_>>,
        number: usize,
    ) -> Result<(String, Id), LimitError> {
        limits::check(step)?;
        self.number = number;
        let untouched = earlier.and_then(|it| self.if_it_says(it.text.to_owned(), step));
        let found = untouched.or_else(|| self.spell(step, earlier));
        let (text, mut parsed) = found.expect("a raw `send` line can say any interaction");
        self.numbering.assign(&mut parsed, number);
        Ok((text, parsed.interaction.id))
    }

    fn spell(&self, step: &Interaction, earlier: Option<Earlier<'_>>) -> Option<(String, Step)> {
        let mut spellings = spellings(step);
        if let Some(earlier) = earlier {
            // The person's own verb comes first.
            let verb = &earlier.step.words[0].text;
            spellings.sort_by_key(|it| !it.words[0].eq_ignore_ascii_case(verb));
        }
        for spelling in &spellings {
            for tail in tails(step, spelling.usual_class) {
                let like_earlier = earlier.map(|it| join_like(it, &spelling.words, &tail));
                let comment = earlier.map_or("", |it| &it.text[it.step.end..]);
                let afresh = join(&spelling.words, &tail) + comment;
                let mut texts = like_earlier.into_iter().chain([afresh]);
                if let Some(found) = texts.find_map(|text| self.if_it_says(text, step)) {
                    return Some(found);
                }
            }
        }
        None
    }

    /// The text and what it parses as, if that is this step.
    fn if_it_says(&self, text: String, step: &Interaction) -> Option<(String, Step)> {
        let Ok(Statement::Step(mut parsed)) = parse(&text, &self.cells) else {
            return None;
        };
        let id = self.numbering.peek(&parsed, self.number);
        let is_right_id = match (self.ids, step.id.line()) {
            (Ids::Renewed, Some(_)) => parsed.tail.id.is_none(),
            (Ids::Pinned, Some(number)) => id == step.id && id.line() == Some(number),
            (_, None) => id == step.id,
        };
        // An edit may have replaced a word that stood for a cell.
        let is_left = |cell: &&String| parsed.words.iter().any(|word| word.text == **cell);
        let has_same_cells = step
            .cells
            .iter()
            .filter(is_left)
            .eq(&parsed.interaction.cells);
        parsed.interaction.id = step.id.clone();
        parsed.interaction.cells.clone_from(&step.cells);
        let says_it = is_right_id && has_same_cells && parsed.interaction.is_same(step);
        says_it.then_some((text, *parsed))
    }
}

/// The ways to write a step that are worth trying, the general line last.
fn spellings(step: &Interaction) -> Vec<Spelling> {
    let path = words::spell(&spell_path(&step.path));
    let with_verb = |form: &Form, rest: Vec<String>| {
        let mut words = vec![form.verb.to_owned()];
        if form.subject.path().is_none() {
            words.push(path.clone());
        }
        words.extend(rest);
        let usual_class = form.usual_class();
        Spelling { words, usual_class }
    };

    let mut spellings = Vec::new();
    let is_meant = |form: &&Form| step.is_hand_written() || form.applies_to(step.class());
    for form in verbs::forms().filter(is_meant) {
        if form.event == &*step.event
            && let Some(rest) = form.spell(step.arguments())
        {
            spellings.push(with_verb(form, rest));
        }
    }
    if let Some(verb) = step.event.strip_prefix(VERB_PREFIX)
        && let Some(form) = verbs::forms_of(verb).first()
    {
        let texts = step.arguments().iter();
        let rest = texts.map(|datum| words::spell(&datum.to_string()));
        spellings.push(with_verb(form, rest.collect()));
    }

    let data = if is_raw(step) {
        &step.data
    } else {
        step.arguments()
    };
    let mut words = vec![SEND.to_owned(), path, words::spell(&step.event)];
    words.extend(data.iter().map(spell_literal));
    let usual_class = "";
    spellings.push(Spelling { words, usual_class });

    for cell in &step.cells {
        let as_plain_text = words::quote(cell);
        let words = spellings.iter_mut().flat_map(|it| &mut it.words);
        for word in words.filter(|word| **word == as_plain_text) {
            *word = words::spell_cell(cell);
        }
    }
    spellings
}

/// Whether its first two data are anything but a class and a status.
fn is_raw(step: &Interaction) -> bool {
    !matches!(&step.data[..], [Datum::Char(_), status, ..] if status.text().is_none())
}

/// The tails to try, the shortest first. The last says everything.
fn tails(step: &Interaction, usual_class: &str) -> Vec<Tail> {
    let mut whole = Tail {
        id: Some(step.id.clone()),
        line: step.id.line(),
        time: step.time,
        is_raw: is_raw(step),
        ..Tail::default()
    };
    if !whole.is_raw {
        whole.class = Some(step.class().into());
        whole.status = Some(step.data[1].clone()).filter(|it| *it != usual_status());
    }
    if step.label != usual_label(step) {
        whole.label = Some(step.label.clone());
    }

    let is_captured = matches!(step.id, Id::Serial(_));
    let implied_class = if is_captured { usual_class } else { ANY_CLASS };
    let mut short = whole.clone();
    if step.class() == implied_class {
        short.class = None;
    }
    if is_captured {
        return vec![short, whole];
    }
    let without_id = |tail: &Tail| Tail {
        id: None,
        line: None,
        ..tail.clone()
    };
    vec![without_id(&short), without_id(&whole), short, whole]
}

fn join(words: &[String], tail: &Tail) -> String {
    let tail = tail.spell();
    let gap = if tail.is_empty() { "" } else { GAP };
    format!("{}{gap}{tail}", words.join(" "))
}

/// With the earlier line's indent, gaps and comment, and its spelling of the words that are the same.
fn join_like(earlier: Earlier<'_>, words: &[String], tail: &Tail) -> String {
    let Earlier { text, step } = earlier;
    let mut line = String::new();
    let mut copied = 0;
    for (index, spelt) in words.iter().enumerate() {
        let Some(old) = step.words.get(index) else {
            line += " ";
            line += spelt;
            continue;
        };
        let new = words::split(spelt).unwrap_or_default();
        let is_same_verb = index == 0 && old.text.eq_ignore_ascii_case(spelt);
        let is_same = is_same_verb || new.first().is_some_and(|new| new.text == old.text);
        line += &text[copied..old.span.start];
        line += if is_same {
            &text[old.span.clone()]
        } else {
            spelt
        };
        copied = old.span.end;
    }

    if *tail == step.tail {
        let words_end = step.words.last().map_or(0, |word| word.span.end);
        return line + &text[words_end..];
    }
    join(&[line], tail) + &text[step.end..]
}
