//! Masking every text in a value, whatever its type.
//!
//! The value is serialised, and read back by a deserialiser that masks. So a field that is added
//! to a result is covered without a word here, and the names of fields and variants stay whole.

use std::io;

use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{DeserializeOwned, Deserializer, IntoDeserializer, Visitor};
use serde::{Serialize, forward_to_deserialize_any};
use serde_json::{Error, Map, Value};

use super::known::{self, known};

/// How every PNG file starts, in Base64.
const PNG_SIGNATURE: &str = "iVBORw0KGgo";

/// The value with the secrets masked in all its texts. A field that is not serialised is lost.
pub fn fields<T: Serialize + DeserializeOwned>(value: T) -> io::Result<T> {
    if known().matcher.is_empty() {
        return Ok(value);
    }
    let tree = serde_json::to_value(value)?;
    Ok(T::deserialize(Masking(tree))?)
}

/// A short secret turns up in a picture's Base64 by chance, and masking it would ruin the picture.
fn is_picture(text: &str) -> bool {
    let is_base64 = |byte: u8| byte.is_ascii_alphanumeric() || b"+/=".contains(&byte);
    text.starts_with(PNG_SIGNATURE) && text.bytes().all(is_base64)
}

struct Masking(Value);

fn entries(map: Map<String, Value>) -> impl Iterator<Item = (Masking, Masking)> {
    map.into_iter()
        .map(|(key, value)| (Masking(key.into()), Masking(value)))
}

impl IntoDeserializer<'_, Error> for Masking {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for Masking {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.0 {
            Value::String(text) if !is_picture(&text) => visitor.visit_str(&known::text(&text)),
            Value::Array(items) => {
                visitor.visit_seq(SeqDeserializer::new(items.into_iter().map(Self)))
            }
            Value::Object(map) => visitor.visit_map(MapDeserializer::new(entries(map))),
            other => other.deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.0 {
            Value::Null => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self.0 {
            Value::Object(map) => {
                let variant = MapDeserializer::new(entries(map));
                visitor.visit_enum(MapAccessDeserializer::new(variant))
            }
            without_data => without_data.deserialize_enum(name, variants, visitor),
        }
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.0.deserialize_identifier(visitor)
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit
        unit_struct seq tuple tuple_struct map struct ignored_any
    }
}
