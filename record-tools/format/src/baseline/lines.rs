//! How an effect is spelt in a baseline, and how that is parsed.
//!
//! ```text
//! Main/Sure made, text = "Sure?"
//! Main/Count text = "2"
//! Main/List rows:
//!   +1 "Bolt"
//! Main/Sure destroyed
//! ```
//!
//! Values are quoted as Rust's `Debug` quotes them.

use std::fmt::Write;
use std::str::Chars;

use dacapo_target::{Change, EditKind, Effect, LineEdit, NodePath, PropertyName, ShortPath};
use foldhash::HashSet;

const MADE: &str = "made";
const DESTROYED: &str = "destroyed";
/// How much deeper than its property the line of a long value is set.
pub(super) const LINE_EDIT_INDENT: &str = "  ";

/// The lines that a baseline has for these effects. Those of a long value are indented.
pub fn effect_lines(effects: &[Effect]) -> Vec<String> {
    let mut lines = Vec::with_capacity(effects.len());
    for Effect { node, change } in effects {
        match change {
            Change::Made(properties) => {
                let mut line = format!("{node} {MADE}");
                for (property, value) in properties {
                    write!(line, ", {property} = {value:?}").expect("a string takes any text");
                }
                lines.push(line);
            }
            Change::Destroyed => lines.push(format!("{node} {DESTROYED}")),
            Change::Set { property, value } => lines.push(format!("{node} {property} = {value:?}")),
            Change::Lines { property, edits } => {
                lines.push(format!("{node} {property}:"));
                lines.extend(edits.iter().map(spell_line_edit));
            }
        }
    }
    lines
}

/// The lines for the effects that make all that there is at start-up.
///
/// A container that has nothing of its own to say is left out, as the paths below it name it.
pub fn start_up_lines(mut effects: Vec<Effect>) -> Vec<String> {
    let mut parents: HashSet<ShortPath> =
        effects.iter().filter_map(|it| it.node.parent()).collect();
    parents.insert(ShortPath::of(&NodePath::root()));
    effects.retain(|effect| {
        let is_bare = effect.change == Change::Made(Vec::new());
        !(is_bare && parents.contains(&effect.node))
    });
    effect_lines(&effects)
}

fn spell_line_edit(LineEdit { kind, number, text }: &LineEdit) -> String {
    let sign = match kind {
        EditKind::Added => '+',
        EditKind::Removed => '-',
    };
    format!("{LINE_EDIT_INDENT}{sign}{number} {text:?}")
}

/// Whether the line says that a value's difference is a rough one, and not the shortest.
pub fn is_rewrite_marker(line: &str) -> bool {
    let mut words = line.split(' ').skip(1);
    !is_line_edit(line) && words.next() == Some(dacapo_target::diff::REWRITES)
}

/// Whether a line with no indent belongs to the property above it, as `+3 "Bolt"` does.
pub fn is_line_edit(line: &str) -> bool {
    let Some(after_sign) = line.strip_prefix(['+', '-']) else {
        return false;
    };
    let after_number = after_sign.trim_start_matches(|c: char| c.is_ascii_digit());
    after_number.starts_with(" \"")
}

/// The reverse of [`effect_lines`], with or without indents. Lines that spell no effect are passed
/// over.
pub fn parse_effects<'a>(lines: impl IntoIterator<Item = &'a str>) -> Vec<Effect> {
    let lines: Vec<&str> = lines.into_iter().map(str::trim).collect();
    let groups = lines.chunk_by(|_, next| is_line_edit(next));
    groups
        .filter_map(|group| parse_effect(&group.join("\n")))
        .collect()
}

/// The effect that these lines spell, if they spell one. They have no indents.
pub(super) fn parse_effect(text: &str) -> Option<Effect> {
    let mut lines = text.lines();
    let (node, description) = lines.next()?.split_once(' ')?;
    let edits: Vec<LineEdit> = lines.map(parse_line_edit).collect::<Option<_>>()?;
    let change = match description.strip_suffix(':') {
        Some(property) => Change::Lines {
            property: property.to_owned().into(),
            edits,
        },
        None if edits.is_empty() => parse_change_of_one_line(description)?,
        None => return None,
    };
    Some(Effect {
        node: ShortPath::from_word(node),
        change,
    })
}

fn parse_change_of_one_line(description: &str) -> Option<Change> {
    if description == DESTROYED {
        return Some(Change::Destroyed);
    }
    if let Some(properties) = parse_made(description) {
        return Some(Change::Made(properties));
    }
    let mut rest = description;
    let (property, value) = take_assignment(&mut rest)?;
    rest.is_empty().then_some(Change::Set { property, value })
}

fn parse_made(description: &str) -> Option<Vec<(PropertyName, String)>> {
    let mut rest = description.strip_prefix(MADE)?;
    let mut properties = Vec::new();
    while !rest.is_empty() {
        rest = rest.strip_prefix(", ")?;
        properties.push(take_assignment(&mut rest)?);
    }
    Some(properties)
}

fn parse_line_edit(line: &str) -> Option<LineEdit> {
    let (sign, rest) = line.split_at_checked(1)?;
    let kind = match sign {
        "+" => EditKind::Added,
        "-" => EditKind::Removed,
        _ => return None,
    };
    let (number, mut rest) = rest.split_once(" \"")?;
    let number = number.parse().ok()?;
    let text = take_until_closing_quote(&mut rest)?;
    rest.is_empty().then_some(LineEdit { kind, number, text })
}

/// Takes `property = "value"` off the start of the text.
fn take_assignment(text: &mut &str) -> Option<(PropertyName, String)> {
    let (property, rest) = text.split_once(" = \"")?;
    *text = rest;
    let value = take_until_closing_quote(text)?;
    Some((property.to_owned().into(), value))
}

/// Takes a string that is quoted as Rust's `Debug` does off the start of the text.
pub fn take_quoted(text: &mut &str) -> Option<String> {
    *text = text.strip_prefix('"')?;
    take_until_closing_quote(text)
}

/// Takes a value, whose opening quote has been taken, off the start of the text.
fn take_until_closing_quote(text: &mut &str) -> Option<String> {
    let mut value = String::new();
    let mut chars = text.chars();
    loop {
        match chars.next()? {
            '"' => break,
            '\\' => value.push(take_escaped(&mut chars)?),
            plain => value.push(plain),
        }
    }
    *text = chars.as_str();
    Some(value)
}

/// Takes what follows a backslash, and gives the character that it stands for.
fn take_escaped(chars: &mut Chars<'_>) -> Option<char> {
    match chars.next()? {
        '0' => Some('\0'),
        't' => Some('\t'),
        'n' => Some('\n'),
        'r' => Some('\r'),
        literal @ ('\\' | '"' | '\'') => Some(literal),
        'u' => {
            let (digits, rest) = chars.as_str().strip_prefix('{')?.split_once('}')?;
            *chars = rest.chars();
            char::from_u32(u32::from_str_radix(digits, 16).ok()?)
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn value() -> impl Strategy<Value = String> {
        prop_oneof!["(?s).{0,12}", r#"("|\\|, | = |:|u\{41\}|\x00|\t|'){0,6}"#]
    }

    fn property() -> impl Strategy<Value = PropertyName> {
        "text|made|made up|destroyed|a = b|rows:".prop_map(PropertyName::from)
    }

    fn line_edit() -> impl Strategy<Value = LineEdit> {
        let kind = prop_oneof![Just(EditKind::Added), Just(EditKind::Removed)];
        (kind, 1..200_usize, value()).prop_map(|(kind, number, text)| LineEdit {
            kind,
            number,
            text,
        })
    }

    fn change() -> impl Strategy<Value = Change> {
        let properties = prop::collection::vec((property(), value()), 0..3);
        let edits = prop::collection::vec(line_edit(), 1..3);
        prop_oneof![
            properties.prop_map(Change::Made),
            Just(Change::Destroyed),
            (property(), value()).prop_map(|(property, value)| Change::Set { property, value }),
            (property(), edits).prop_map(|(property, edits)| Change::Lines { property, edits }),
        ]
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn any_effect_is_parsed_from_its_lines(change in change()) {
            let effect = Effect { node: ShortPath::from_word("Main/A%20b"), change };
            let lines = effect_lines(std::slice::from_ref(&effect));
            let unindented: Vec<&str> = lines.iter().map(|line| line.trim()).collect();
            prop_assert_eq!(parse_effect(&unindented.join("\n")), Some(effect));
        }
    }
}
