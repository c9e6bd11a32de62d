//! `recordtools`: checks, searches, edits and converts records.
//!
//! It only reads and writes files: it starts no application, and links no toolkit's view.

mod answers;
mod arguments;
mod convert;
mod describe;
mod destination;
mod diff;
mod extract;
mod find;
mod import;
mod pipe;
mod repeats;
mod rewrite;
mod salvage;
mod secrets;
mod signals;
mod sources;
mod text;

use std::error::Error;
use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::CommandFactory;
use dacapo_store::{redact, say_error};

use crate::arguments::{Action, Arguments};
use crate::destination::Destination;
use crate::pipe::IgnoreBrokenPipe;

/// The whole command. It is in a library only because the command has two names.
#[doc(hidden)]
pub fn main() -> ExitCode {
    main_with(std::env::args_os())
}

/// The same with these words, of which the first is the program's name. It is for a process of its
/// own, as it prints, takes Ctrl-C, and may exit.
#[doc(hidden)]
pub fn main_with(words: impl Iterator<Item = OsString>) -> ExitCode {
    match run(&Arguments::from_words(words)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(_) if signals::is_interrupted() => {
            say_error!("recordtools: interrupted; nothing was changed");
            ExitCode::from(signals::INTERRUPTED)
        }
        Err(error) => {
            say_error!("recordtools: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &Arguments) -> Result<(), Box<dyn Error>> {
    let masking = redact::Writer::new(IgnoreBrokenPipe(io::stdout().lock()));
    let mut output = BufWriter::new(masking);
    let result = execute(arguments, &mut output);
    // Even after an error, as what was found before it comes before its message.
    let printed = output.flush().and_then(|()| output.get_mut().finish());
    if let Err(error) = printed {
        // Otherwise a person would make an edit twice.
        result?;
        return Err(format!("the command was carried out, but cannot print: {error}").into());
    }
    if output.get_ref().has_masked()
        && matches!(arguments.action(), Action::Check | Action::Text(None))
    {
        say_error!(
            "recordtools: warning: the record holds a secret in clear, which this output masks. \
             For output that imports as the same record, unset the secret's variable."
        );
    }
    result
}

fn execute(arguments: &Arguments, output: &mut impl Write) -> Result<(), Box<dyn Error>> {
    let source = &arguments.source();
    match arguments.action() {
        Action::Completions(shell) => {
            clap_complete::generate(shell, &mut Arguments::command(), "recordtools", output);
        }
        Action::Import {
            file,
            destination,
            existing,
        } => import::import(file, destination, existing, output)?,
        Action::Edit(edit) => rewrite::rewrite(&edit, source, arguments.destination(), output)?,
        Action::Extract(request) => extract::extract(&request, arguments.destination(), output)?,
        Action::Find(pattern) => find::find(&pattern, source, output)?,
        Action::Diff { old, new } => diff::diff(&old, new, output)?,
        Action::Describe(detail) => describe::describe(source, detail, output)?,
        Action::Salvage => salvage::salvage(source, arguments.destination(), output)?,
        Action::Text(None) => text::print(source, output)?,
        Action::Text(Some(Destination::New(new))) => text::convert_to(source, new)?,
        Action::Text(Some(_)) => text::convert_in_place(source, output)?,
        Action::Check => convert::check(source, output)?,
    }
    Ok(())
}
