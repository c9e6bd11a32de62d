//! A datum from the name of its type and the text of its value.

use super::error::excerpt;
use crate::datum::Datum;

const TYPES: &str = "CHAR, SHORT, USHORT, INT, UINT, LONG, ULONG, FLOAT and DOUBLE";

/// A value of the type with this name. The error is the cause.
pub(crate) fn parse_datum(type_name: &str, value: &str) -> Result<Datum, String> {
    let number = value.trim();
    let parsed = match type_name.trim().to_ascii_uppercase().as_str() {
        "CHAR" => return Ok(value.into()),
        "SHORT" => number.parse().ok().map(Datum::Short),
        "USHORT" => number.parse().ok().map(Datum::UShort),
        "INT" => number.parse().ok().map(Datum::Int),
        "UINT" => number.parse().ok().map(Datum::UInt),
        "LONG" => number.parse().ok().map(Datum::Long),
        "ULONG" => number.parse().ok().map(Datum::ULong),
        "FLOAT" => number.parse().ok().map(Datum::Float),
        "DOUBLE" => number.parse().ok().map(Datum::Double),
        _ => {
            let unknown = excerpt(type_name);
            return Err(format!(
                "there is no type `{unknown}`; the types are {TYPES}"
            ));
        }
    };
    if let Some(datum) = parsed
        && !has_overflowed(&datum, number)
    {
        return Ok(datum);
    }
    let hint = if number.contains(',') {
        " (write a decimal point, and no commas)"
    } else {
        ""
    };
    let value = excerpt(value);
    Err(format!("`{value}` does not fit the type {type_name}{hint}"))
}

/// Too large a real parses as infinity, which is not what was written. `inf` itself has no digits.
fn has_overflowed(datum: &Datum, number: &str) -> bool {
    let has_digits = number.contains(|c: char| c.is_ascii_digit());
    has_digits && datum.real().is_some_and(f64::is_infinite)
}
