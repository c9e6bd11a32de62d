//! `diff`, for two files. The crate has all but the program.

use std::error::Error;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::{self, Read, Write};
use std::vec::IntoIter;

use dacapo_store::say_error;
use diffutilslib::params::{Format, parse_params};

pub(crate) fn main(words: IntoIter<OsString>) -> i32 {
    match differs(words) {
        Ok(differs) => differs.into(),
        Err(error) => {
            say_error!("diff: {error}");
            2
        }
    }
}

fn differs(words: IntoIter<OsString>) -> Result<bool, Box<dyn Error>> {
    let options = parse_params(words.peekable())?;
    let (from, to) = (read(&options.from)?, read(&options.to)?);
    let difference = match options.format {
        Format::Normal => diffutilslib::normal_diff(&from, &to, &options),
        Format::Unified => diffutilslib::unified_diff(&from, &to, &options),
        Format::Context => diffutilslib::context_diff(&from, &to, &options),
        _ => return Err("that form of output is not supported".into()),
    };
    if !options.brief {
        io::stdout().write_all(&difference)?;
    }
    Ok(from != to)
}

/// A file, or for `-` the standard input.
pub(crate) fn read(file: &OsStr) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let read = if file == "-" {
        io::stdin().read_to_end(&mut bytes).map(|_| bytes)
    } else {
        fs::read(file)
    };
    read.map_err(|error| format!("{}: {error}", file.display()))
}
