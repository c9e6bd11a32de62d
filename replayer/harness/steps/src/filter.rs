//! Which tests to run, in the grammar that DeviceRunners has from `dotnet test --filter`.
//!
//! ```text
//! any       = all { ("|" | ";") all }
//! all       = term { "&" term }
//! term      = "(" any ")" | [ property ("=" | "!=" | "~" | "!~") ] value
//! ```
//!
//! `\` takes the meaning from the next character, and letter case never counts. The `;` is ours,
//! and so is that an alternative may be empty, as it is in a list that a script has joined.

/// Brackets may nest so deep, which keeps the parser within its stack.
const DEEPEST_NESTING: usize = 64;
const ALTERNATIVE_SEPARATORS: [char; 2] = ['|', ';'];
const CONDITION_ENDS: [char; 5] = ['|', ';', '&', '(', ')'];

/// Why a text is no filter.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum FilterError {
    #[error("a condition is missing")]
    MissingCondition,
    #[error("a bracket is not closed")]
    OpenBracket,
    #[error("`{0}` is not expected")]
    Unexpected(String),
    #[error("its brackets are nested more than {DEEPEST_NESTING} deep")]
    TooDeep,
}

/// A filter, or a part of one.
#[derive(Debug)]
pub(crate) struct Filter<'a> {
    /// As it was written.
    text: &'a str,
    rule: Rule<'a>,
}

#[derive(Debug)]
enum Rule<'a> {
    Any(Vec<Filter<'a>>),
    All(Vec<Filter<'a>>),
    Condition(Condition),
}

#[derive(Debug)]
struct Condition {
    property: Property,
    operator: Operator,
    is_negated: bool,
    /// In lower case.
    value: String,
}

#[derive(Clone, Copy, Debug)]
enum Property {
    FullName,
    Suite,
    Test,
    /// A namespace or a trait, which no step test has.
    Absent,
}

#[derive(Clone, Copy, Debug)]
enum Operator {
    Equals,
    Contains,
}

/// Each operator's sign, its comparison, and whether that is negated.
const OPERATORS: [(&str, Operator, bool); 4] = [
    ("=", Operator::Equals, false),
    ("!=", Operator::Equals, true),
    ("~", Operator::Contains, false),
    ("!~", Operator::Contains, true),
];

impl<'a> Filter<'a> {
    pub(crate) fn parse(text: &'a str) -> Result<Self, FilterError> {
        let mut parser = Parser { rest: text };
        let filter = parser.any(0)?;
        if !parser.rest.is_empty() {
            return Err(FilterError::Unexpected(parser.rest.to_owned()));
        }
        Ok(filter)
    }

    /// Whether it picks the test with this `Suite.Test`.
    pub(crate) fn selects(&self, name: &str) -> bool {
        match &self.rule {
            Rule::Any(parts) => parts.iter().any(|part| part.selects(name)),
            Rule::All(parts) => parts.iter().all(|part| part.selects(name)),
            Rule::Condition(condition) => condition.matches(name) != condition.is_negated,
        }
    }

    /// The smallest parts that match none of these tests, and so are likely to be slips.
    pub(crate) fn unmatched_parts(&self, names: &[String]) -> Vec<&'a str> {
        let matches_any = match &self.rule {
            // A negated condition that matches nothing leaves out nothing.
            Rule::Condition(condition) => names.iter().any(|name| condition.matches(name)),
            Rule::Any(parts) | Rule::All(parts) => {
                let inner = parts.iter().flat_map(|part| part.unmatched_parts(names));
                let inner: Vec<&str> = inner.collect();
                if !inner.is_empty() {
                    return inner;
                }
                names.iter().any(|name| self.selects(name))
            }
        };
        if matches_any {
            return Vec::new();
        }
        vec![self.text]
    }
}

impl Condition {
    /// Whether the comparison holds, before it is negated.
    fn matches(&self, name: &str) -> bool {
        let name = name.to_lowercase();
        let (suite, test) = name.rsplit_once('.').unwrap_or(("", &name));
        let actual = match self.property {
            Property::FullName => &name,
            Property::Suite => suite,
            Property::Test => test,
            Property::Absent => return false,
        };
        match self.operator {
            Operator::Equals => actual == self.value,
            Operator::Contains => actual.contains(&self.value),
        }
    }
}

impl Property {
    fn named(name: &str) -> Self {
        match name {
            "" | "fullyqualifiedname" | "displayname" => Self::FullName,
            "classname" => Self::Suite,
            "name" => Self::Test,
            _ => Self::Absent,
        }
    }
}

struct Parser<'a> {
    rest: &'a str,
}

impl<'a> Parser<'a> {
    fn any(&mut self, depth: usize) -> Result<Filter<'a>, FilterError> {
        let start = self.rest;
        let mut parts = Vec::new();
        loop {
            while self.take(&ALTERNATIVE_SEPARATORS) {}
            if self.rest.is_empty() || self.rest.starts_with(')') {
                break;
            }
            parts.push(self.all(depth)?);
            if !self.take(&ALTERNATIVE_SEPARATORS) {
                break;
            }
        }
        if parts.is_empty() {
            return Err(FilterError::MissingCondition);
        }
        Ok(self.since(start, Rule::Any(parts)))
    }

    fn all(&mut self, depth: usize) -> Result<Filter<'a>, FilterError> {
        let start = self.rest;
        let mut parts = vec![self.term(depth)?];
        while self.take(&['&']) {
            parts.push(self.term(depth)?);
        }
        Ok(self.since(start, Rule::All(parts)))
    }

    fn term(&mut self, depth: usize) -> Result<Filter<'a>, FilterError> {
        if !self.take(&['(']) {
            let start = self.rest;
            let condition = self.condition()?;
            return Ok(self.since(start, Rule::Condition(condition)));
        }
        if depth == DEEPEST_NESTING {
            return Err(FilterError::TooDeep);
        }
        let inner = self.any(depth + 1)?;
        if !self.take(&[')']) {
            return Err(FilterError::OpenBracket);
        }
        Ok(inner)
    }

    fn condition(&mut self) -> Result<Condition, FilterError> {
        let first_word = self.word_until(starts_with_operator);
        for (sign, operator, is_negated) in OPERATORS {
            if let Some(rest) = self.rest.strip_prefix(sign) {
                self.rest = rest;
                return Ok(Condition {
                    property: Property::named(&first_word),
                    operator,
                    is_negated,
                    // Only the first operator counts as one.
                    value: self.word_until(|_| false),
                });
            }
        }
        if first_word.is_empty() {
            return Err(FilterError::MissingCondition);
        }
        Ok(Condition {
            property: Property::FullName,
            operator: Operator::Contains,
            is_negated: false,
            value: first_word,
        })
    }

    /// Reads to the condition's end, or until `is_end` says so of the rest. Gives lower case.
    fn word_until(&mut self, is_end: impl Fn(&str) -> bool) -> String {
        let mut word = String::new();
        while !self.rest.starts_with(CONDITION_ENDS) && !is_end(self.rest) {
            let mut characters = self.rest.chars();
            match characters.next() {
                Some('\\') => word.push(characters.next().unwrap_or('\\')),
                Some(character) => word.push(character),
                None => break,
            }
            self.rest = characters.as_str();
        }
        word.trim().to_lowercase()
    }

    /// Passes over spaces, and then over one of these signs if it is there.
    fn take(&mut self, signs: &[char]) -> bool {
        self.rest = self.rest.trim_start();
        let Some(rest) = self.rest.strip_prefix(signs) else {
            return false;
        };
        self.rest = rest;
        true
    }

    /// The part that has been read since `start` was the rest.
    fn since(&self, start: &'a str, rule: Rule<'a>) -> Filter<'a> {
        let text = start[..start.len() - self.rest.len()].trim();
        Filter { text, rule }
    }
}

fn starts_with_operator(text: &str) -> bool {
    OPERATORS.iter().any(|(sign, ..)| text.starts_with(sign))
}

#[cfg(test)]
mod tests {
    use super::*;

    const NAMES: [&str; 4] = ["Line.draws", "Line.undo", "Arc.draws", "Odd(1).a&b=c"];

    /// The positions in [`NAMES`] of those that are picked, as digits.
    fn selected(text: &str) -> String {
        let filter = Filter::parse(text).unwrap();
        let picked = (0..NAMES.len()).filter(|&index| filter.selects(NAMES[index]));
        picked.map(|index| index.to_string()).collect()
    }

    fn unmatched(text: &str) -> Vec<&str> {
        let filter = Filter::parse(text).unwrap();
        filter.unmatched_parts(&NAMES.map(str::to_owned))
    }

    #[test]
    fn each_operator_and_property_picks_what_it_says() {
        let expected = [
            ("DRAWS", "02"),
            ("FullyQualifiedName~e.d", "0"),
            ("fullyqualifiedname = line.UNDO ", "1"),
            ("FullyQualifiedName=Line", ""),
            ("FullyQualifiedName!=Line.undo", "023"),
            ("DisplayName!~line", "23"),
            ("!~line", "23"),
            ("Name=draws", "02"),
            ("Name~line", ""),
            ("ClassName=Line", "01"),
            ("Category=Smoke", ""),
            ("Category!=Smoke", "0123"),
            (r"Odd\(1\)", "3"),
            (r"Name=a\&b=c", "3"),
            (r"b\=c", "3"),
        ];
        for (text, picked) in expected {
            assert_eq!(selected(text), picked, "{text}");
        }
    }

    #[test]
    fn and_binds_tighter_than_or_unless_brackets_say_otherwise() {
        assert_eq!(selected("arc|line&undo"), "12");
        assert_eq!(selected("line&undo|arc"), "12");
        assert_eq!(selected(" ( arc | line ) & ((undo)) "), "1");
        assert_eq!(selected(";undo;; arc|"), "12");
    }

    #[test]
    fn what_is_no_filter_is_refused() {
        let too_deep = "(".repeat(100_000);
        let expected = [
            ("(a", FilterError::OpenBracket),
            ("a)", FilterError::Unexpected(")".into())),
            ("a(b)", FilterError::Unexpected("(b)".into())),
            ("a&", FilterError::MissingCondition),
            ("a&&b", FilterError::MissingCondition),
            ("()", FilterError::MissingCondition),
            (";", FilterError::MissingCondition),
            (&too_deep, FilterError::TooDeep),
        ];
        for (text, error) in expected {
            assert_eq!(Filter::parse(text).unwrap_err(), error);
        }
    }

    #[test]
    fn the_smallest_part_that_matches_nothing_is_named() {
        assert_eq!(unmatched("line; ark |Name!=undo"), ["ark"]);
        assert_eq!(unmatched("line&Name!~undoo"), ["Name!~undoo"]);
        assert_eq!(unmatched("line|(arc & undo)"), ["arc & undo"]);
        assert!(unmatched("(line|arc)&draws").is_empty());
    }
}
