//! `diff`, for two files. The crate has all but the program.

use std::error::Error;
use std::ffi::OsString;
use std::io::{self, Write};
use std::vec::IntoIter;

use dacapo_store::say_error;
use diffutilslib::params::{Format, Params, parse_params};

use crate::tool_io::{read, refuse};

pub(crate) fn main(words: IntoIter<OsString>) -> i32 {
    let options = match parse_params(words.peekable()) {
        Ok(options) if !matches!(options.format, Format::Ed | Format::SideBySide) => options,
        Ok(_) => return refuse("diff", "that form of output"),
        Err(error) => return refuse("diff", error),
    };
    match differs(&options) {
        Ok(differs) => differs.into(),
        Err(error) => {
            say_error!("diff: {error}");
            2
        }
    }
}

fn differs(options: &Params) -> Result<bool, Box<dyn Error>> {
    let (from, to) = (read(&options.from)?, read(&options.to)?);
    let difference = match options.format {
        Format::Unified => diffutilslib::unified_diff(&from, &to, options),
        Format::Context => diffutilslib::context_diff(&from, &to, options),
        _ => diffutilslib::normal_diff(&from, &to, options),
    };
    if !options.brief {
        io::stdout().write_all(&difference)?;
    }
    Ok(from != to)
}
