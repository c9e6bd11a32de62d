//! `recordtools`: checks, searches, edits and converts records.

mod arguments;
mod convert;
mod describe;
mod destination;
mod find;
mod repeats;
mod rewrite;
mod sources;

use std::error::Error;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use arguments::Arguments;
use clap::CommandFactory;
use find::Pattern;

fn main() -> ExitCode {
    let mut output = BufWriter::new(Patient(io::stdout().lock()));
    let done = execute(&Arguments::from_command_line(), &mut output);
    match output.flush().map_err(Into::into).and(done) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("recordtools: {error}");
            ExitCode::FAILURE
        }
    }
}

fn execute(arguments: &Arguments, output: &mut impl Write) -> Result<(), Box<dyn Error>> {
    let source = arguments.source();
    if let Some(shell) = arguments.completions {
        clap_complete::generate(shell, &mut Arguments::command(), "recordtools", output);
    } else if let (Some(xml), Some(destination)) = (&arguments.import, &arguments.destination) {
        convert::import(xml, destination, arguments.in_place)?;
    } else if let Some(edit) = arguments.edit() {
        rewrite::rewrite(&edit, source, arguments.destination(), output)?;
    } else if let Some(pattern) = Pattern::of(arguments) {
        find::find(&pattern, source, output)?;
    } else if let [old @ .., new] = &arguments.diff[..] {
        describe::diff(old.first().map_or(source, |old| old), new, output)?;
    } else if arguments.describe {
        describe::describe(source, arguments.full, output)?;
    } else if arguments.salvage {
        convert::salvage(source, arguments.destination(), output)?;
    } else {
        convert::check(source, output)?;
    }
    Ok(())
}

/// An output whose reader may go, as after `| head`, without stopping the work.
struct Patient<W>(W);

impl<W: Write> Write for Patient<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.0.write_all(bytes).and_then(|()| self.0.flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error),
            _ => Ok(bytes.len()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
