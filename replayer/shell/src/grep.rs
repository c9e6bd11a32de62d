//! `grep`, with the flags that a check needs. That of uutils would need a C compiler.

use std::error::Error;
use std::ffi::OsString;
use std::io::{self, Write};
use std::vec::IntoIter;

use clap::Parser;
use dacapo_store::say_error;
use regex::bytes::{Regex, RegexBuilder};

use crate::posix_regex;
use crate::tool_io::{read, refuse};

#[derive(Parser)]
#[command(name = "grep")]
struct Arguments {
    /// Print nothing
    #[arg(short = 'q')]
    is_quiet: bool,
    /// Say nothing of a file that cannot be read
    #[arg(short = 's')]
    hides_errors: bool,
    /// Print the number of lines
    #[arg(short = 'c')]
    counts: bool,
    /// Take the lines that do not match
    #[arg(short = 'v')]
    is_inverted: bool,
    /// Ignore letter case
    #[arg(short = 'i')]
    ignores_case: bool,
    /// Match whole lines
    #[arg(short = 'x')]
    is_whole_line: bool,
    /// The pattern is plain text
    #[arg(short = 'F')]
    is_fixed: bool,
    /// The pattern is an extended expression
    #[arg(short = 'E')]
    is_extended: bool,
    pattern: String,
    #[arg(default_value = "-")]
    files: Vec<OsString>,
}

pub(crate) fn main(words: IntoIter<OsString>) -> i32 {
    let arguments = match Arguments::try_parse_from(words) {
        Ok(arguments) => arguments,
        Err(error) => return refuse("grep", error),
    };
    let pattern = match compile(&arguments) {
        Ok(pattern) => pattern,
        Err(error) => return refuse("grep", error),
    };
    match search(&arguments, &pattern) {
        Ok(true) => 0,
        Ok(false) => 1,
        Err(error) => {
            if !arguments.hides_errors {
                say_error!("grep: {error}");
            }
            2
        }
    }
}

/// Says whether it has found a line.
fn search(arguments: &Arguments, pattern: &Regex) -> Result<bool, Box<dyn Error>> {
    let mut output = io::stdout().lock();
    let mut has_found = false;
    for file in &arguments.files {
        let bytes = read(file)?;
        let mut lines: Vec<&[u8]> = bytes.split_inclusive(|byte| *byte == b'\n').collect();
        for line in &mut lines {
            *line = line.strip_suffix(b"\n").unwrap_or(line);
        }
        lines.retain(|line| pattern.is_match(line) != arguments.is_inverted);
        has_found |= !lines.is_empty();
        if arguments.is_quiet {
            continue;
        }
        let count = lines.len().to_string();
        if arguments.counts {
            lines = vec![count.as_bytes()];
        }
        for line in lines {
            if arguments.files.len() > 1 {
                write!(output, "{}:", file.display())?;
            }
            output.write_all(line)?;
            writeln!(output)?;
        }
    }
    Ok(has_found)
}

fn compile(arguments: &Arguments) -> Result<Regex, regex::Error> {
    let translate = |pattern: &str| {
        if arguments.is_fixed {
            return regex::escape(pattern);
        }
        posix_regex::translate(pattern, arguments.is_extended)
    };
    // Each line is a pattern of its own.
    let mut pattern = Vec::from_iter(arguments.pattern.split('\n').map(translate)).join("|");
    if arguments.is_whole_line {
        pattern = format!("^(?:{pattern})$");
    }
    RegexBuilder::new(&pattern)
        .case_insensitive(arguments.ignores_case)
        .build()
}
