//! Flags that are written in a text: a line of a suite, or the `-c` of DDLX.

use std::ffi::OsString;

use super::error::PlanError;
use crate::arguments::normalise;

/// Splits a text as a shell would. A module's name that comes first needs no `-d`.
pub(super) fn split(text: &str) -> Result<Vec<OsString>, PlanError> {
    let words = shlex::split(text).ok_or(PlanError::Quote)?;
    let mut words = normalise(words);
    if let Some(first) = words.first()
        && !first.as_encoded_bytes().starts_with(b"-")
    {
        words.insert(0, "-d".into());
    }
    Ok(words)
}
