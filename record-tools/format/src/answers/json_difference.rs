//! Where two JSON values differ.

use foldhash::HashMap;
use serde_json::Number;

use super::json::Json;

/// One place at which two values differ.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JsonDifference {
    /// Such as `.lines[0].quantity`. Empty for the whole value.
    pub place: String,
    /// As JSON. `None` if that side has nothing there.
    pub expected: Option<String>,
    /// The same, for the other side.
    pub found: Option<String>,
}

impl Json {
    /// How `found` differs from this. The order of an object's fields makes no difference, and
    /// neither does a field whose name `is_skipped`, at any depth.
    pub fn differences(
        &self,
        found: &Self,
        is_skipped: &dyn Fn(&str) -> bool,
    ) -> Vec<JsonDifference> {
        let mut comparison = Comparison {
            is_skipped,
            differences: Vec::new(),
        };
        comparison.compare("", Some(self), Some(found));
        comparison.differences
    }
}

struct Comparison<'a> {
    is_skipped: &'a dyn Fn(&str) -> bool,
    differences: Vec<JsonDifference>,
}

impl Comparison<'_> {
    fn compare(&mut self, place: &str, expected: Option<&Json>, found: Option<&Json>) {
        match (expected, found) {
            _ if expected == found => {}
            (Some(Json::Number(one)), Some(Json::Number(other))) if are_equal(one, other) => {}
            (Some(Json::List(expected)), Some(Json::List(found))) => {
                for index in 0..expected.len().max(found.len()) {
                    let place = format!("{place}[{index}]");
                    self.compare(&place, expected.get(index), found.get(index));
                }
            }
            (Some(Json::Object(expected)), Some(Json::Object(found))) => {
                self.compare_fields(place, expected, found);
            }
            _ => self.differences.push(JsonDifference {
                place: place.to_owned(),
                expected: expected.map(Json::to_string),
                found: found.map(Json::to_string),
            }),
        }
    }

    fn compare_fields(
        &mut self,
        place: &str,
        expected: &[(String, Json)],
        found: &[(String, Json)],
    ) {
        let pairs = found.iter().map(|(name, value)| (name, value));
        let mut unmatched: HashMap<&String, &Json> = pairs.collect();
        for (name, value) in expected {
            self.compare_field(place, name, Some(value), unmatched.remove(name));
        }
        for (name, value) in found {
            if unmatched.contains_key(name) {
                self.compare_field(place, name, None, Some(value));
            }
        }
    }

    fn compare_field(
        &mut self,
        place: &str,
        name: &str,
        expected: Option<&Json>,
        found: Option<&Json>,
    ) {
        if !(self.is_skipped)(name) {
            self.compare(&format!("{place}.{name}"), expected, found);
        }
    }
}

/// A person may write `3` for `3.0`. Two whole numbers are never rounded to be compared.
fn are_equal(one: &Number, other: &Number) -> bool {
    (one.is_f64() || other.is_f64()) && one.as_f64() == other.as_f64()
}
