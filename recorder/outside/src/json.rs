//! Writing a value as JSON, unless that would lose a number.
//!
//! serde_json writes NaN and the infinities as `null`. They would then be one question, and
//! `Some(NaN)` would come back as `None`. A whole number beyond 64 bits would be read as a real.

use serde::ser::{self, Error as _, Serialize, Serializer};
use serde_json::{Error, Result};

pub(crate) fn to_string(value: &impl Serialize) -> Result<String> {
    let json = serde_json::to_string(value)?;
    value.serialize(NumberCheck)?;
    Ok(json)
}

/// Writes nothing, and fails at a number that JSON lacks.
struct NumberCheck;

/// Methods that have nothing to check, each with its arguments' types and what it gives.
macro_rules! accept {
    ($($method:ident($($argument:ty),*) -> $output:ty = $result:expr;)*) => {
        $(fn $method(self, $(_: $argument),*) -> Result<$output> {
            Ok($result)
        })*
    };
}

type Name = &'static str;

impl Serializer for NumberCheck {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    fn serialize_f64(self, number: f64) -> Result<()> {
        if number.is_finite() {
            return Ok(());
        }
        Err(Error::custom(format!("JSON has no {number}")))
    }

    fn serialize_f32(self, number: f32) -> Result<()> {
        self.serialize_f64(number.into())
    }

    fn serialize_i128(self, number: i128) -> Result<()> {
        if i64::try_from(number).is_ok() || u64::try_from(number).is_ok() {
            return Ok(());
        }
        Err(Error::custom("a number has more than 64 bits"))
    }

    fn serialize_u128(self, number: u128) -> Result<()> {
        self.serialize_i128(number.try_into().unwrap_or(i128::MAX))
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<()> {
        value.serialize(self)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Name, value: &T) -> Result<()> {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: Name,
        _: u32,
        _: Name,
        value: &T,
    ) -> Result<()> {
        value.serialize(self)
    }

    accept! {
        serialize_bool(bool) -> () = ();
        serialize_i8(i8) -> () = ();
        serialize_i16(i16) -> () = ();
        serialize_i32(i32) -> () = ();
        serialize_i64(i64) -> () = ();
        serialize_u8(u8) -> () = ();
        serialize_u16(u16) -> () = ();
        serialize_u32(u32) -> () = ();
        serialize_u64(u64) -> () = ();
        serialize_char(char) -> () = ();
        serialize_str(&str) -> () = ();
        serialize_bytes(&[u8]) -> () = ();
        serialize_none() -> () = ();
        serialize_unit() -> () = ();
        serialize_unit_struct(Name) -> () = ();
        serialize_unit_variant(Name, u32, Name) -> () = ();
        serialize_seq(Option<usize>) -> Self = Self;
        serialize_tuple(usize) -> Self = Self;
        serialize_tuple_struct(Name, usize) -> Self = Self;
        serialize_tuple_variant(Name, u32, Name, usize) -> Self = Self;
        serialize_map(Option<usize>) -> Self = Self;
        serialize_struct(Name, usize) -> Self = Self;
        serialize_struct_variant(Name, u32, Name, usize) -> Self = Self;
    }
}

/// The traits for what has parts. Each of their methods checks one part, which may have a name.
macro_rules! check_parts {
    ($($compound:ident: $($method:ident($($name:ty)?)),+;)*) => {
        $(impl ser::$compound for NumberCheck {
            type Ok = ();
            type Error = Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $(_: $name,)? part: &T) -> Result<()> {
                part.serialize(Self)
            })+

            fn end(self) -> Result<()> {
                Ok(())
            }
        })*
    };
}

check_parts! {
    SerializeSeq: serialize_element();
    SerializeTuple: serialize_element();
    SerializeTupleStruct: serialize_field();
    SerializeTupleVariant: serialize_field();
    SerializeMap: serialize_key(), serialize_value();
    SerializeStruct: serialize_field(Name);
    SerializeStructVariant: serialize_field(Name);
}
