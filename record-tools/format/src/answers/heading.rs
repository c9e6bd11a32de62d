//! The lines that start at the margin: the header, and the heading of each value.

use std::fmt::{self, Write};

use super::exchange::{Exchange, Label, Moment, Verb};
use crate::id::Id;

/// The first line of a file of answers.
pub const HEADER_LINE: &str = "# dacapo answers, format 1";
pub(super) const HEADER_START: &str = "# dacapo answers, format ";
pub(super) const VERSION: u64 = 1;
pub(super) const INDENT: &str = "    ";
/// Starts both the heading of a value that is stored once, and each reference to it.
pub(super) const SHARED: &str = "shared";
const KEEP: &str = "keep";
/// A `"` within an ID, where it would make the heading look like JSON.
const QUOTE: &str = "%22";

pub(super) enum Heading {
    /// Its value is still empty.
    Exchange(Exchange),
    Shared(u64),
}

/// Whether a line is meant as a heading. JSON that a person has pasted may be at the margin too.
pub(super) fn is_heading(line: &str) -> bool {
    if line.starts_with('(') {
        return true;
    }
    let Some((id, rest)) = line.strip_prefix('[').and_then(|it| it.split_once(']')) else {
        return false;
    };
    // In JSON no word follows a bracket, unless that is within a string.
    !id.contains('"') && rest.trim_start().starts_with(char::is_alphabetic)
}

/// The error says what is wrong.
pub(super) fn parse(line: &str) -> Result<Heading, String> {
    let is_step = line.starts_with('[');
    let closer = if is_step { ']' } else { ')' };
    let Some((inside, rest)) = line[1..].split_once(closer) else {
        return Err(format!("the heading lacks its `{closer}`"));
    };
    let moment = if is_step {
        Moment::Step(Id::from_bracketed(&inside.replace(QUOTE, "\"")))
    } else {
        match inside.trim().to_lowercase().as_str() {
            "start" => Moment::Start,
            "timer" => Moment::Timer,
            "elsewhere" => Moment::Elsewhere,
            other => {
                return match shared_number(other) {
                    Some(number) if rest.is_empty() => Ok(Heading::Shared(number)),
                    _ => Err(format!(
                        "a heading starts with `[ID]`, `(start)` or `(timer)`, or is `({SHARED} N)`"
                    )),
                };
            }
        }
    };
    parse_after_moment(moment, rest.trim()).map(Heading::Exchange)
}

/// The number in `shared 3`.
pub(super) fn shared_number(text: &str) -> Option<u64> {
    let (word, number) = text.split_at_checked(SHARED.len())?;
    if !word.eq_ignore_ascii_case(SHARED) {
        return None;
    }
    number.trim().parse().ok()
}

fn parse_after_moment(moment: Moment, text: &str) -> Result<Exchange, String> {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    let mut verbs = Verb::ALL.into_iter();
    let Some(verb) = verbs.find(|verb| verb.word().eq_ignore_ascii_case(word)) else {
        return Err(format!(
            "`{word}` is none of `call`, `answer`, `stream`, `item` and `read`"
        ));
    };
    let mut names = serde_json::Deserializer::from_str(rest).into_iter::<String>();
    let Some(Ok(name)) = names.next() else {
        return Err(format!("a name in double quotes must follow `{word}`"));
    };

    let label = Label {
        name: name.into(),
        number: 1,
    };
    let mut exchange = Exchange::new(moment, verb, label, "");
    for word in rest[names.byte_offset()..].split_whitespace() {
        if let Ok(number) = word.parse() {
            exchange.label.number = number;
        } else if word.eq_ignore_ascii_case(KEEP) && verb.opener().is_some() {
            exchange.is_kept = true;
        } else {
            return Err(format!(
                "`{word}` follows the name, where only a number may, and `{KEEP}` for an answer \
                 or an item; the value goes on the next line"
            ));
        }
    }
    Ok(exchange)
}

impl Exchange {
    /// Its heading, such as `[CR4] answer "Stock"`.
    pub fn heading(&self) -> String {
        let moment = match &self.moment {
            Moment::Start => "(start)".to_owned(),
            Moment::Timer => "(timer)".to_owned(),
            Moment::Elsewhere => "(elsewhere)".to_owned(),
            Moment::Step(id) => format!("[{}]", id.bracketed().replace('"', QUOTE)),
        };
        let name = serde_json::Value::from(&*self.label.name);
        let mut heading = format!("{moment} {} {name}", self.verb.word());
        if self.label.number != 1 {
            heading += &format!(" {}", self.label.number);
        }
        if self.is_kept {
            heading += &format!(" {KEEP}");
        }
        heading
    }

    /// Writes a blank line, the comments and the heading, and then `value`.
    pub(super) fn write_with(&self, out: &mut impl Write, value: &str) -> fmt::Result {
        writeln!(out)?;
        for comment in &self.comments {
            writeln!(out, "{comment}")?;
        }
        writeln!(out, "{}", self.heading())?;
        write_indented(out, value)
    }
}

/// What a file holds for it, to append to the header or to another.
impl fmt::Display for Exchange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_with(f, &self.value)
    }
}

pub(super) fn write_indented(out: &mut impl Write, value: &str) -> fmt::Result {
    for line in value.lines() {
        writeln!(out, "{INDENT}{line}")?;
    }
    Ok(())
}
