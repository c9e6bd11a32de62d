//! The typed values that an interaction carries.

use std::fmt;
use std::sync::Arc;

use dacapo_target::Value;

/// A typed value. Each variant is the XML type of the same name.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs)]
pub enum Datum {
    Char(Arc<str>),
    Short(i16),
    UShort(u16),
    Int(i32),
    UInt(u32),
    Long(i64),
    ULong(u64),
    Float(f32),
    Double(f64),
}

impl Datum {
    /// The name of the type in XML.
    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Char(_) => "CHAR",
            Self::Short(_) => "SHORT",
            Self::UShort(_) => "USHORT",
            Self::Int(_) => "INT",
            Self::UInt(_) => "UINT",
            Self::Long(_) => "LONG",
            Self::ULong(_) => "ULONG",
            Self::Float(_) => "FLOAT",
            Self::Double(_) => "DOUBLE",
        }
    }

    /// The text, if this is a `CHAR`.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Char(text) => Some(text),
            _ => None,
        }
    }

    /// The value, if it is a whole number of any numeric type.
    pub fn whole(&self) -> Option<i128> {
        match *self {
            Self::Char(_) => None,
            Self::Short(n) => Some(n.into()),
            Self::UShort(n) => Some(n.into()),
            Self::Int(n) => Some(n.into()),
            Self::UInt(n) => Some(n.into()),
            Self::Long(n) => Some(n.into()),
            Self::ULong(n) => Some(n.into()),
            Self::Float(x) => (x.fract() == 0.0).then_some(x as i128),
            Self::Double(x) => (x.fract() == 0.0).then_some(x as i128),
        }
    }

    /// The value, if it is a number.
    ///
    /// A `FLOAT` gives the decimal that it is written as: 0.1 stays 0.1.
    pub fn real(&self) -> Option<f64> {
        match *self {
            Self::Float(x) => x.to_string().parse().ok(),
            Self::Double(x) => Some(x),
            _ => self.whole().map(|n| n as f64),
        }
    }

    /// The datum as a widget sees it. A `ULONG` too large for an `i64` becomes the nearest real.
    pub fn value(&self) -> Value {
        let as_real = || Value::Real(self.real().unwrap_or(f64::NAN));
        match self {
            Self::Char(text) => Value::Text(text.clone()),
            Self::Float(_) | Self::Double(_) => as_real(),
            _ => match self.whole().map(i64::try_from) {
                Some(Ok(number)) => Value::Int(number),
                _ => as_real(),
            },
        }
    }

    pub(crate) fn is_nan(&self) -> bool {
        match self {
            Self::Float(x) => x.is_nan(),
            Self::Double(x) => x.is_nan(),
            _ => false,
        }
    }
}

impl From<&str> for Datum {
    fn from(text: &str) -> Self {
        Self::Char(text.into())
    }
}

impl From<i64> for Datum {
    /// An `INT`, or a `LONG` if it needs to be.
    fn from(number: i64) -> Self {
        number.try_into().map_or(Self::Long(number), Self::Int)
    }
}

impl From<&Value> for Datum {
    fn from(value: &Value) -> Self {
        match value {
            Value::Text(text) => Self::Char(text.clone()),
            Value::Int(number) => Self::from(*number),
            Value::Real(number) => Self::Double(*number),
            // `Value` may grow, but only in a release that gives this crate a type for it.
            _ => unreachable!("a record has no type for {value:?}"),
        }
    }
}

impl fmt::Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Char(text) => f.write_str(text),
            Self::Short(n) => n.fmt(f),
            Self::UShort(n) => n.fmt(f),
            Self::Int(n) => n.fmt(f),
            Self::UInt(n) => n.fmt(f),
            Self::Long(n) => n.fmt(f),
            Self::ULong(n) => n.fmt(f),
            Self::Float(x) => x.fmt(f),
            Self::Double(x) => x.fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_float_reads_as_the_decimal_that_was_typed() {
        assert_eq!(Datum::Float(0.1).real(), Some(0.1));
    }

    #[test]
    fn a_value_comes_back_from_its_datum() {
        let cases = [
            (Value::from("a"), Datum::from("a")),
            (Value::Int(-7), Datum::Int(-7)),
            (Value::Int(1 << 40), Datum::Long(1 << 40)),
            (Value::Real(2.0), Datum::Double(2.0)),
        ];
        for (value, datum) in cases {
            assert_eq!(Datum::from(&value), datum);
            assert_eq!(datum.value(), value);
        }
    }
}
