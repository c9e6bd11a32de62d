//! `grep`, with the flags that a check needs. That of uutils would need a C compiler.

use std::error::Error;
use std::ffi::OsString;
use std::io::{self, Write};
use std::vec::IntoIter;

use clap::Parser;
use dacapo_store::say_error;
use regex::bytes::{Regex, RegexBuilder};

use crate::diff::read;

/// In a basic expression these stand for themselves, and have their meaning after a backslash.
const PLAIN_IF_BASIC: &str = "+?|(){}";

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
    let arguments = Arguments::parse_from(words);
    match search(&arguments) {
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
fn search(arguments: &Arguments) -> Result<bool, Box<dyn Error>> {
    let pattern = compile(arguments)?;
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
    let translate = |pattern: &str| match arguments {
        Arguments { is_fixed: true, .. } => regex::escape(pattern),
        Arguments {
            is_extended: true, ..
        } => pattern.to_owned(),
        _ => extended(pattern),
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

/// The extended expression that means what this basic one does.
fn extended(basic: &str) -> String {
    let mut pattern = String::new();
    let mut characters = basic.chars();
    while let Some(character) = characters.next() {
        match character {
            '\\' => match characters.next() {
                Some(next) if PLAIN_IF_BASIC.contains(next) => pattern.push(next),
                next => pattern.extend(['\\'].into_iter().chain(next)),
            },
            _ if PLAIN_IF_BASIC.contains(character) => pattern.extend(['\\', character]),
            _ => pattern.push(character),
        }
    }
    pattern
}
