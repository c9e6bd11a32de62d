//! A JSON value whose fields stay in their order, and its layout in a file of answers.
//!
//! `serde_json::Value` sorts its fields, and the feature that stops that would change every other
//! user of serde_json in an application.

use std::fmt;
use std::str::FromStr;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Number;

/// A list or an object that is longer on one line gets a line for each of its parts.
const WIDTH: usize = 112;
const INDENT: &str = "  ";

/// A question, an answer or an item. It displays on one line.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs)]
pub enum Json {
    Null,
    Bool(bool),
    Number(Number),
    Text(String),
    List(Vec<Json>),
    Object(Vec<(String, Json)>),
}

impl Json {
    /// The text for a file. A short record has one line, so a diff shows each as a whole.
    pub fn laid_out(&self) -> String {
        let mut text = String::new();
        self.lay_out(0, &mut text);
        text
    }

    fn lay_out(&self, depth: usize, text: &mut String) {
        let line = self.to_string();
        let fits = line.len() + depth * INDENT.len() <= WIDTH;
        let (brackets, parts): (_, Vec<(Option<&String>, &Self)>) = match self {
            Self::List(items) if !fits => (['[', ']'], items.iter().map(|it| (None, it)).collect()),
            Self::Object(fields) if !fits => {
                let parts = fields.iter().map(|(name, value)| (Some(name), value));
                (['{', '}'], parts.collect())
            }
            _ => return text.push_str(&line),
        };
        text.push(brackets[0]);
        for (index, (name, value)) in parts.into_iter().enumerate() {
            text.push_str(if index == 0 { "\n" } else { ",\n" });
            text.push_str(&INDENT.repeat(depth + 1));
            if let Some(name) = name {
                text.push_str(&format!("{}: ", quoted(name)));
            }
            value.lay_out(depth + 1, text);
        }
        text.push('\n');
        text.push_str(&INDENT.repeat(depth));
        text.push(brackets[1]);
    }

    /// Passes every text through `change`, the names of fields too.
    pub fn change_texts(&mut self, change: &mut impl FnMut(&mut String)) {
        match self {
            Self::Text(text) => change(text),
            Self::List(items) => items.iter_mut().for_each(|it| it.change_texts(change)),
            Self::Object(fields) => {
                for (name, value) in fields {
                    change(name);
                    value.change_texts(change);
                }
            }
            Self::Null | Self::Bool(_) | Self::Number(_) => {}
        }
    }
}

fn quoted(text: &str) -> serde_json::Value {
    text.into()
}

impl fmt::Display for Json {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = |index| if index == 0 { "" } else { ", " };
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(value) => write!(f, "{value}"),
            Self::Number(number) => write!(f, "{number}"),
            Self::Text(text) => write!(f, "{}", quoted(text)),
            Self::List(items) => {
                f.write_str("[")?;
                for (index, item) in items.iter().enumerate() {
                    write!(f, "{}{item}", separator(index))?;
                }
                f.write_str("]")
            }
            Self::Object(fields) => {
                f.write_str("{")?;
                for (index, (name, value)) in fields.iter().enumerate() {
                    write!(f, "{}{}: {value}", separator(index), quoted(name))?;
                }
                f.write_str("}")
            }
        }
    }
}

impl FromStr for Json {
    type Err = serde_json::Error;

    fn from_str(text: &str) -> Result<Self, serde_json::Error> {
        serde_json::from_str(text)
    }
}

impl<'de> Deserialize<'de> for Json {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(JsonVisitor)
    }
}

struct JsonVisitor;

impl<'de> Visitor<'de> for JsonVisitor {
    type Value = Json;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any JSON value")
    }

    fn visit_unit<E>(self) -> Result<Json, E> {
        Ok(Json::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Json, E> {
        Ok(Json::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Json, E> {
        Ok(Json::Number(value.into()))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Json, E> {
        Ok(Json::Number(value.into()))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Json, E> {
        Ok(Number::from_f64(value).map_or(Json::Null, Json::Number))
    }

    fn visit_str<E>(self, value: &str) -> Result<Json, E> {
        Ok(Json::Text(value.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut sequence: A) -> Result<Json, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = sequence.next_element()? {
            items.push(item);
        }
        Ok(Json::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Json, A::Error> {
        let mut fields = Vec::new();
        while let Some(field) = map.next_entry()? {
            fields.push(field);
        }
        Ok(Json::Object(fields))
    }
}
