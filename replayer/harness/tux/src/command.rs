//! From the arguments to the exit code.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;
use std::{env, io, process};

use clap::{CommandFactory, FromArgMatches};
use dacapo_format::NewFile;
use dacapo_process::{INTERRUPTED, heed_signals, is_interrupted};
use dacapo_remote::Sender;
use dacapo_report::Report;
use dacapo_report::say;
use dacapo_tux::abi;

use crate::arguments::{Arguments, plain};
use crate::host::{Host, Site};
use crate::kato::Kato;
use crate::module::SINK;
use crate::plan::{self, Part, PlanError};
use crate::runner::{self, Runner};
use crate::stop::{self, Stop};
use crate::worker;

const USAGE: u8 = 2;

#[derive(Debug, thiserror::Error)]
enum CommandError {
    #[error(transparent)]
    Plan(#[from] PlanError),
    #[error("{0}")]
    Usage(&'static str),
    #[error("cannot write {}: {}", .0.display(), .1)]
    Write(PathBuf, io::Error),
    #[error("cannot load {}: {}", .0.display(), .1)]
    Load(PathBuf, String),
    #[error("you are running none of these modules")]
    NotRunning,
    #[error(transparent)]
    Other(#[from] io::Error),
}

pub(crate) fn main() -> u8 {
    execute().unwrap_or_else(|error| {
        eprintln!("tux: {error}");
        if matches!(error, CommandError::Plan(_) | CommandError::Usage(_)) {
            USAGE
        } else {
            1
        }
    })
}

fn execute() -> Result<u8, CommandError> {
    let matches = Arguments::command().get_matches_from(plain(env::args_os()));
    let arguments = Arguments::from_arg_matches(&matches).map_err(PlanError::from)?;
    match arguments {
        Arguments { worker: true, .. } => worker::serve(),
        Arguments { header: true, .. } => say(abi::HEADER.trim_end()),
        Arguments {
            completions: Some(shell),
            ..
        } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "tux", &mut script);
            say(&String::from_utf8_lossy(&script));
        }
        Arguments { kernel: true, .. } => {
            return Err(CommandError::Usage(
                "-n has no meaning here: no module runs in the kernel",
            ));
        }
        _ => {
            let mut parts = plan::parts(&matches, ".".as_ref())?;
            parts.extend(
                arguments
                    .suite
                    .as_deref()
                    .map(plan::suite)
                    .transpose()?
                    .unwrap_or_default(),
            );
            return work(&arguments, &parts);
        }
    }
    Ok(0)
}

fn work(arguments: &Arguments, parts: &[Part]) -> Result<u8, CommandError> {
    let paths: Vec<&Path> = parts.iter().map(|part| part.setup.path.as_path()).collect();
    let here = || {
        parts
            .iter()
            .map(|part| &part.setup)
            .filter(|setup| arguments.in_process && setup.device_index.is_none())
    };
    match arguments.stop {
        _ if parts.is_empty() => Err(CommandError::Usage(
            "there is no module; name one with -d, or in the suite of -s",
        )),
        Some(seconds) if stop::request(&paths, seconds)? == 0 => Err(CommandError::NotRunning),
        Some(_) => Ok(0),
        None if arguments.list => list(parts, arguments.verbose).map(|()| 0),
        None if here().any(|one| here().any(|other| one.path == other.path && one != other)) => {
            Err(CommandError::Usage(
                "under -e a module is loaded once, so it cannot have two different -c",
            ))
        }
        None => run(arguments, parts, Stop::register(&paths).into()),
    }
}

fn list(parts: &[Part], is_verbose: bool) -> Result<(), CommandError> {
    let site = Site {
        kato: &Kato::new(false, None, 0),
        stop: &Stop::default(),
        in_process: false,
        breaks: false,
    };
    for Part { setup, .. } in parts {
        let failed = |cause| CommandError::Load(setup.path.clone(), cause);
        let (mut host, rows) = Host::load(setup.clone(), &site).map_err(failed)?;
        say(&if is_verbose {
            setup.path.display().to_string()
        } else {
            setup.name()
        });
        for row in rows {
            let (id, indent) = (
                row.id.map(|id| id.to_string()).unwrap_or_default(),
                "  ".repeat(row.names.len()),
            );
            let more = match row.threads {
                _ if !is_verbose || row.id.is_none() => String::new(),
                0 => "  (main thread)".to_owned(),
                threads => format!("  (threads: {threads})"),
            };
            say(&format!(
                "{id:>8}{indent}{}{more}",
                row.names.last().map_or("", String::as_str)
            ));
        }
        host.end(abi::UNLOAD_DLL).map_err(failed)?;
    }
    Ok(())
}

fn run(arguments: &Arguments, parts: &[Part], stop: Arc<Stop>) -> Result<u8, CommandError> {
    let path = arguments.file.clone().unwrap_or("TestResults.xml".into());
    let unwritable = |error| CommandError::Write(path.clone(), error);
    path.parent()
        .map(fs::create_dir_all)
        .transpose()
        .map_err(unwritable)?;
    let junit = arguments
        .junit
        .then(|| NewFile::create(&path))
        .transpose()
        .map_err(unwritable)?;
    let sender = Sender::begin(arguments.listener.as_deref())?;
    let open = || {
        File::options()
            .create(true)
            .write(true)
            .append(arguments.append)
            .truncate(!arguments.append)
            .open(&path)
    };
    let file = (arguments.file.is_some() && !arguments.junit)
        .then(open)
        .transpose()
        .map_err(unwritable)?;
    let is_shown = arguments.console || file.is_none();
    let kato = Kato::new(is_shown, file, arguments.verbosity);
    watch(arguments.in_process, &sender, &kato, &stop);

    let (site, started) = (
        Site {
            kato: &kato,
            stop: &stop,
            in_process: arguments.in_process,
            breaks: arguments.breaks,
        },
        Instant::now(),
    );
    let results = Runner::run(parts, &site, &sender);
    let summary = runner::summary(&results);
    kato.write(&summary);
    if !is_shown {
        say(&summary);
    }
    let (report, sent) = (
        Report::new(results, None, started.elapsed().as_secs_f64()),
        sender.end(),
    );
    junit
        .map_or(kato.close(), |mut file| {
            report.write_junit(&mut file).and_then(|()| file.commit())
        })
        .map_err(unwritable)?;
    Ok(sent.map(|()| {
        if is_interrupted() {
            INTERRUPTED
        } else {
            report.exit_code()
        }
    })?)
}

/// A case that logs is alive. Under `-e`, only the end of the process ends a case.
fn watch(in_process: bool, sender: &Sender, kato: &Kato, stop: &Arc<Stop>) {
    let (kato, sink, stop) = (kato.clone(), kato.clone(), Arc::downgrade(stop));
    SINK.get_or_init(|| Box::new(move |note| sink.note(note)));
    if !in_process {
        heed_signals();
    }
    sender.beat(move |_| {
        if in_process && stop.upgrade().is_some_and(|stop| stop.now().is_some()) {
            eprintln!("tux: {}", stop::STOPPED);
            process::exit(1);
        }
        kato.has_moved()
    });
}
