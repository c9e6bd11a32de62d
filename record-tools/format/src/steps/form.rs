//! One way to write an event: a verb, and the words that follow its path.

use dacapo_target::NodePath;

use super::error::nearest;
use super::literals::{parse_duration, parse_real, spell_duration, spell_real};
use super::path::{application, parse_path, spell_path};
use super::words::{self, Quoting, Word};
use crate::check::{Check, Operator};
use crate::datum::Datum;

/// A verb as it applies to some classes.
pub(super) struct Form {
    pub(super) verb: &'static str,
    pub(super) subject: Subject,
    /// The first is the usual one. With none, it applies to any.
    pub(super) classes: &'static [&'static str],
    pub(super) event: &'static str,
    pub(super) slots: Vec<Slot>,
}

/// The node that a verb is addressed to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Subject {
    /// That of the path which follows the verb.
    Named,
    Root,
    Application,
}

impl Subject {
    /// `None` if the line gives it.
    pub(super) fn path(self) -> Option<NodePath> {
        match self {
            Self::Named => None,
            Self::Root => Some(NodePath::root()),
            Self::Application => Some(application()),
        }
    }
}

/// A place among the words, the data, or both. A name is what a usage calls it.
#[derive(Clone, Copy)]
pub(super) enum Slot {
    Text(&'static str),
    Int(&'static str),
    Real(&'static str),
    Duration,
    /// A word that is stored as its position here.
    OneOf(&'static [&'static str]),
    /// A word with no datum.
    Keyword(&'static str),
    /// A datum with no word.
    Fixed(i32),
    /// An empty text with no word.
    Empty,
    /// A property, an operator and a value.
    Comparison,
    /// One or more, to the end.
    Texts(&'static str),
    /// Any number of pairs of reals, to the end.
    Places,
    /// Any number of paths, to the end.
    Masks,
}

/// Why words are not those of a form.
pub(super) enum Misfit {
    /// There are too many, or too few.
    Count,
    /// There is no telling, as one stands for a cell.
    Cell,
    /// It is not one of these words.
    Keyword(String, Vec<&'static str>),
    /// It has this cause.
    Value(String),
}

impl Form {
    pub(super) fn applies_to(&self, class: &str) -> bool {
        self.classes.is_empty() || self.classes.contains(&class)
    }

    pub(super) fn usual_class(&self) -> &'static str {
        self.classes.first().unwrap_or(&"")
    }

    /// The data from 3 on, for the words after the path.
    pub(super) fn read(&self, mut words: &[Word]) -> Result<Vec<Datum>, Misfit> {
        // Words that lack their quotes must not be blamed for being no numbers.
        let most = self.slots.iter().map(Slot::most_words);
        if words.len() > most.fold(0, usize::saturating_add) {
            return Err(Misfit::Count);
        }
        let mut data = Vec::new();
        for slot in &self.slots {
            slot.read(&mut words, &mut data)?;
        }
        Ok(data)
    }

    /// The words after the path, each with its quotes. They may not read back as these data.
    pub(super) fn spell(&self, mut data: &[Datum]) -> Option<Vec<String>> {
        let mut words = Vec::new();
        for slot in &self.slots {
            slot.spell(&mut data, &mut words)?;
        }
        data.is_empty().then_some(words)
    }

    /// Such as `type PATH TEXT`.
    pub(super) fn usage(&self) -> String {
        let mut parts = vec![self.verb.to_owned()];
        if self.subject == Subject::Named {
            parts.push("PATH".to_owned());
        }
        parts.extend(self.slots.iter().filter_map(Slot::usage));
        parts.join(" ")
    }
}

impl Slot {
    fn most_words(&self) -> usize {
        match self {
            Self::Fixed(_) | Self::Empty => 0,
            Self::Comparison => 3,
            Self::Texts(_) | Self::Places | Self::Masks => usize::MAX,
            _ => 1,
        }
    }

    fn read(self, words: &mut &[Word], data: &mut Vec<Datum>) -> Result<(), Misfit> {
        match self {
            Self::Text(_) => data.push(take(words)?.text.as_str().into()),
            Self::Int(name) => {
                let parse = |text: &str| text.parse::<i64>().ok();
                data.push(number(take(words)?, name, "a whole number", parse)?.into());
            }
            Self::Real(name) => {
                let real = number(take(words)?, name, "a number such as 2.5", parse_real)?;
                data.push(Datum::Double(real));
            }
            Self::Duration => {
                let kind = "a length such as 250ms, 1.5s or 2min";
                let length = number(take(words)?, "TIME", kind, parse_duration)?;
                data.push(Datum::ULong(length));
            }
            Self::OneOf(known) => data.push(Datum::Int(position(take(words)?, known)? as i32)),
            Self::Keyword(keyword) => _ = position(take(words)?, &[keyword])?,
            Self::Fixed(value) => data.push(Datum::Int(value)),
            Self::Empty => data.push("".into()),
            Self::Comparison => data.extend(read_comparison(words)?),
            Self::Texts(name) => {
                Self::Text(name).read(words, data)?;
                while !words.is_empty() {
                    Self::Text(name).read(words, data)?;
                }
            }
            Self::Places => {
                while !words.is_empty() {
                    Self::Real("X").read(words, data)?;
                    Self::Real("Y").read(words, data)?;
                }
            }
            Self::Masks => {
                while let Some(word) = words.split_off_first() {
                    data.push(parse_path(&word.text).as_str().into());
                }
            }
        }
        Ok(())
    }

    fn spell(self, data: &mut &[Datum], spelt: &mut Vec<String>) -> Option<()> {
        match self {
            Self::Text(_) => spelt.push(words::spell(data.split_off_first()?.text()?)),
            Self::Int(_) => spelt.push(data.split_off_first()?.whole()?.to_string()),
            Self::Real(_) => spelt.push(spell_real(data.split_off_first()?.real()?)),
            Self::Duration => {
                let length = data.split_off_first()?.whole()?;
                spelt.push(spell_duration(length.try_into().ok()?));
            }
            Self::OneOf(known) => {
                let position = usize::try_from(data.split_off_first()?.whole()?).ok()?;
                spelt.push((*known.get(position)?).to_owned());
            }
            Self::Keyword(keyword) => spelt.push(keyword.to_owned()),
            Self::Fixed(_) | Self::Empty => _ = data.split_off_first()?,
            Self::Comparison => {
                let check = Check::from_data(std::mem::take(data))?;
                let parts = [check.property, check.operator.word(), &check.value];
                spelt.extend(parts.map(words::spell));
            }
            Self::Texts(name) => {
                while !data.is_empty() {
                    Self::Text(name).spell(data, spelt)?;
                }
            }
            Self::Places => {
                while let Some(datum) = data.split_off_first() {
                    spelt.push(spell_real(datum.real()?));
                }
            }
            Self::Masks => {
                while let Some(datum) = data.split_off_first() {
                    spelt.push(words::spell(&spell_path(&datum.text()?.into())));
                }
            }
        }
        Some(())
    }

    fn usage(&self) -> Option<String> {
        Some(match *self {
            Self::Text(name) | Self::Int(name) | Self::Real(name) => name.to_owned(),
            Self::Duration => "TIME".to_owned(),
            Self::OneOf(known) => known.join("|"),
            Self::Keyword(keyword) => keyword.to_owned(),
            Self::Fixed(_) | Self::Empty => return None,
            Self::Comparison => "PROPERTY is|contains|matches|count VALUE".to_owned(),
            Self::Texts(name) => format!("{name}..."),
            Self::Places => "[X Y]...".to_owned(),
            Self::Masks => "[MASK]...".to_owned(),
        })
    }
}

fn take<'a>(words: &mut &'a [Word]) -> Result<&'a Word, Misfit> {
    words.split_off_first().ok_or(Misfit::Count)
}

fn number<T>(
    word: &Word,
    name: &str,
    kind: &str,
    parse: impl Fn(&str) -> Option<T>,
) -> Result<T, Misfit> {
    if word.quoting == Quoting::Cell {
        return Err(Misfit::Cell);
    }
    let wrong = || Misfit::Value(format!("{name} is {kind}, not {:?}", word.text));
    parse(word.text.trim()).ok_or_else(wrong)
}

fn position(word: &Word, known: &[&'static str]) -> Result<usize, Misfit> {
    if word.quoting == Quoting::Cell {
        return Err(Misfit::Cell);
    }
    let position = known
        .iter()
        .position(|it| it.eq_ignore_ascii_case(&word.text));
    position.ok_or_else(|| Misfit::Keyword(word.text.clone(), known.to_vec()))
}

fn read_comparison(words: &mut &[Word]) -> Result<Vec<Datum>, Misfit> {
    let property = &take(words)?.text;
    let operator = Operator::ALL[position(take(words)?, &Operator::ALL.map(Operator::word))?];
    let value = take(words)?;
    if value.quoting != Quoting::Cell {
        operator.holds("", &value.text).map_err(Misfit::Value)?;
    }
    let check = Check {
        property,
        operator,
        value: value.text.clone(),
    };
    Ok(check.data())
}

/// Why words fit none of a verb's forms, each of which has given one of these reasons.
pub(super) fn explain(forms: &[&Form], misfits: Vec<Misfit>) -> String {
    let mut typed = String::new();
    let mut keywords = Vec::new();
    for misfit in misfits {
        match misfit {
            Misfit::Value(cause) => return cause,
            Misfit::Keyword(word, known) => {
                typed = word;
                extend_without_repeats(&mut keywords, known);
            }
            Misfit::Count | Misfit::Cell => {}
        }
    }
    if let Some(meant) = nearest(&typed, keywords.iter().copied()) {
        let all = keywords.join(", ");
        return format!("`{typed}` has no meaning here; the nearest is `{meant}`, of {all}");
    }
    let mut usages = Vec::new();
    let spelt = forms.iter().map(|form| format!("`{}`", form.usage()));
    extend_without_repeats(&mut usages, spelt);
    format!(
        "a word is missing or too many: write {}, with quotes around a word that has spaces",
        usages.join(" or ")
    )
}

fn extend_without_repeats<T: PartialEq>(list: &mut Vec<T>, more: impl IntoIterator<Item = T>) {
    for item in more {
        if !list.contains(&item) {
            list.push(item);
        }
    }
}
