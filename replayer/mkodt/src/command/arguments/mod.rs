//! From the command line to a [`Mode`]. No other module can read a flag.

mod defaults;
mod flags;
mod modes;
mod salvage;

use std::ffi::OsString;
use std::path::PathBuf;
use std::{env, mem};

use clap::error::ErrorKind;
use clap::{CommandFactory, FromArgMatches, Parser};

use self::flags::{Flags, InputWay};
use super::config_file::ConfigFile;
use super::console::Verbosity;
use super::error::CommandError;
use super::init::Init;
use super::merge::Merge;
use super::mode::Mode;
use super::plan::{Selection, Sharding};
use super::reports::ReportOptions;
use super::review::{Action, ReviewCommand};
use super::session::Session;
use crate::runner::{
    Config, ExploreOptions, Folders, Place, ReplayOptions, Route, Schedule, Screen, ScriptOptions,
    SpliceOptions, Suite, Task, Tracing,
};
use crate::suite::selection::{Filter, NameSyntax};

/// The words that take one dash, in any letter case, beside their conventional spellings.
const ONE_DASH_WORDS: [(&str, &str); 4] = [
    ("-NOMaxTime", "--no-max-time"),
    ("-xml", "--xml"),
    ("-html", "--html"),
    ("-Help", "--help"),
];

/// Reads this process's arguments.
pub(super) fn parse() -> Result<Mode, CommandError> {
    parse_from(env::args_os().collect())
}

/// The same, again, for the next run of `--watch`.
pub(super) fn parse_session() -> Result<Session, CommandError> {
    parse_session_from(env::args_os().collect())
}

/// For words that are known to ask for a run.
pub(super) fn parse_session_from(words: Vec<OsString>) -> Result<Session, CommandError> {
    let (flags, file) = read_with_defaults(words)?;
    Ok(session(flags, file))
}

/// Puts the error in the reports that this process's arguments ask for, even if those make no sense
/// as a whole.
pub(super) fn void_reports(error: &CommandError) {
    salvage::void_reports(&with_two_dashes(env::args_os().collect()), error);
}

pub(super) fn parse_from(words: Vec<OsString>) -> Result<Mode, CommandError> {
    let (flags, file) = read_with_defaults(words)?;
    Ok(mode(flags, file))
}

fn read_with_defaults(words: Vec<OsString>) -> Result<(Flags, Option<ConfigFile>), CommandError> {
    let words = with_two_dashes(words);
    let typed = match read_flags(&words) {
        Ok(flags) => flags,
        Err(error) if salvage::is_remote(&words) => {
            return Err(CommandError::RemoteArguments(error));
        }
        Err(error) => return Err(CommandError::Arguments(error)),
    };
    let has_no_tests =
        typed.remote.is_some() || typed.completions.is_some() || typed.init.is_some();
    if has_no_tests || typed.no_config {
        return Ok((typed, None));
    }
    let Some(mut file) = ConfigFile::find(typed.workspace.as_deref())? else {
        return Ok((typed, None));
    };
    let words = defaults::add(words, &file)?;
    let mut flags = Flags::try_parse_from(words).map_err(CommandError::Arguments)?;
    flags.workspace = Some(file.workspace.clone());
    if flags.no_build {
        file.build = None;
    }
    Ok((flags, Some(file)))
}

fn with_two_dashes(mut words: Vec<OsString>) -> Vec<OsString> {
    // What follows `--` is another program's.
    for word in words.iter_mut().take_while(|word| *word != "--") {
        for (one_dash, conventional) in ONE_DASH_WORDS {
            if word.eq_ignore_ascii_case(one_dash) {
                *word = conventional.into();
            }
        }
    }
    words
}

fn read_flags(words: &[OsString]) -> Result<Flags, clap::Error> {
    let mut command = Flags::command();
    let matches = command.try_get_matches_from_mut(words)?;
    let warnings = modes::check(&command, &matches)
        .map_err(|ignored| command.error(ErrorKind::ArgumentConflict, ignored))?;
    for warning in warnings {
        dacapo_report::warn(super::console::PROGRAM, warning);
    }
    Flags::from_arg_matches(&matches)
}

/// The script that completes the flags in a shell.
pub(super) fn completions(shell: clap_complete::Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Flags::command(), "mkodt", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

fn mode(flags: Flags, file: Option<ConfigFile>) -> Mode {
    let here = || PathBuf::from(".");
    if let Some(command) = flags.remote {
        Mode::Remote(command)
    } else if let Some(shell) = flags.completions {
        Mode::Completions(shell)
    } else if let Some(program) = flags.init {
        Mode::Init(Init {
            workspace: flags.workspace.unwrap_or_else(here),
            program,
            attach: flags.attach,
            source: flags.dacapo_source,
        })
    } else if !flags.merge.is_empty() {
        Mode::Merge(Merge {
            verbosity: verbosity(&flags),
            reports: reports(&flags),
            folders: flags.merge,
            destination: flags.output.unwrap_or_else(here),
            run_id: flags.run_id,
        })
    } else if flags.undo && names_tests(&flags) {
        Mode::UndoSelected(selection(flags))
    } else if flags.undo {
        Mode::UndoLast {
            workspace: flags.workspace,
        }
    } else if flags.review {
        Mode::Review(review(flags))
    } else if flags.list {
        Mode::List {
            config: config(&flags),
            selection: selection(flags),
        }
    } else if flags.watch {
        Mode::Watch(session(flags, file))
    } else {
        Mode::Run(session(flags, file))
    }
}

fn session(flags: Flags, config_file: Option<ConfigFile>) -> Session {
    Session {
        overrides: overrides(&flags, config_file.as_ref()),
        run_id: flags.run_id.clone(),
        config: config(&flags),
        verbosity: verbosity(&flags),
        reports: reports(&flags),
        selection: selection(flags),
        config_file,
    }
}

fn overrides(flags: &Flags, file: Option<&ConfigFile>) -> String {
    let mut overrides = String::new();
    if flags.no_config {
        overrides += " --no-config";
    }
    if flags.no_build {
        overrides += " --no-build";
    }
    let mut defaults = file.iter().flat_map(|file| &file.flags);
    let has_input = defaults.any(|flag| flag.word.as_encoded_bytes().starts_with(b"--input="));
    if has_input && flags.input == InputWay::Direct {
        overrides += " --input=direct";
    }
    overrides
}

fn review(mut flags: Flags) -> ReviewCommand {
    let action = if flags.json {
        Action::ListAsJson
    } else if flags.list {
        Action::List
    } else if flags.accept.is_empty() && flags.reject.is_empty() {
        Action::Ask
    } else {
        Action::Decide {
            accepted: mem::take(&mut flags.accept),
            rejected: mem::take(&mut flags.reject),
        }
    };
    ReviewCommand {
        action,
        is_selective: names_tests(&flags),
        results: flags.output.clone(),
        selection: selection(flags),
    }
}

fn names_tests(flags: &Flags) -> bool {
    let has_names = !flags.select.is_empty() || flags.listed.is_some();
    has_names || !flags.frameworks.is_empty() || flags.smoke || flags.touching.is_some()
}

fn selection(mut flags: Flags) -> Selection {
    if flags.explore && flags.select.is_empty() && flags.listed.is_none() && !flags.all {
        flags.select.extend(flags.after.clone());
    }
    let suite = if flags.smoke {
        Suite::Smoke
    } else {
        Suite::Full
    };
    let syntax = if flags.regex {
        NameSyntax::Regex
    } else {
        NameSyntax::Wildcards
    };
    Selection {
        workspace: flags.workspace,
        suite,
        filter: Filter {
            frameworks: flags.frameworks,
            names: flags.select,
            syntax,
            list_file: flags.listed,
            touching: flags.touching,
        },
        only_failed: flags.failed,
        sharding: flags.shard.map(|part| Sharding {
            part,
            timings: flags.timings,
        }),
    }
}

fn config(flags: &Flags) -> Config {
    Config {
        task: task(flags),
        replay: replay(flags),
        script: ScriptOptions {
            no_max_time: flags.no_max_time,
            keep_temporary: flags.keep,
            emit_output: flags.show_output,
        },
        schedule: Schedule {
            jobs: flags.jobs,
            fail_fast: flags.fail_fast,
            repeat: flags.repeat,
            retries: flags.retries,
        },
        folders: Folders {
            results: flags.output.clone(),
            programs: flags.paths.iter().flat_map(env::split_paths).collect(),
            ..Folders::default()
        },
        tracing: tracing(flags),
        shard: None,
    }
}

/// Clap lets at most one of these flags through.
fn task(flags: &Flags) -> Task {
    let after = flags.insert.clone().map(Place::After);
    if let Some(place) = after.or_else(|| flags.replace.clone().map(Place::Instead)) {
        let resume = flags.resume.clone();
        Task::Splice(SpliceOptions { place, resume })
    } else if flags.capture {
        Task::Capture
    } else if flags.until.is_some() {
        Task::HandOver
    } else if flags.heal {
        Task::Heal
    } else if flags.shrink {
        Task::Shrink
    } else if flags.explore {
        let default = ExploreOptions::default();
        Task::Explore(ExploreOptions {
            seed: flags.seed,
            steps: flags.steps.map_or(default.steps, u64::from),
            avoid: flags.avoid.iter().map(ToString::to_string).collect(),
            after: flags.after.clone(),
            saves_walks: flags.save_walks.is_some(),
            walks_folder: flags.save_walks.clone().flatten(),
        })
    } else {
        Task::Replay
    }
}

fn replay(flags: &Flags) -> ReplayOptions {
    let route = match flags.input {
        InputWay::Direct => Route::Direct,
        InputWay::View => Route::View,
        InputWay::Os => Route::Os,
    };
    // The capture of new steps has its windows anyway, and the replays after it need none.
    let is_splice = flags.insert.is_some() || flags.replace.is_some();
    let screen = if flags.headed {
        Screen::Headed
    } else if is_splice || flags.headless || flags.heal || flags.shrink || route == Route::View {
        Screen::Headless
    } else {
        Screen::Automatic
    };
    // An exploration plays its part itself, as its trials must not stop there.
    let part = if flags.capture {
        flags.after.clone()
    } else {
        None
    };
    let default = ReplayOptions::default();
    ReplayOptions {
        record: flags.record.clone(),
        after_part: part.is_some(),
        stop_after: flags.until.clone().or(flags.from.clone()).or(part),
        route,
        screen,
        strict: flags.strict,
        update: flags.update,
        live: flags.live,
        coverage: flags.coverage,
        hang_after: flags.hang_after.unwrap_or(default.hang_after),
    }
}

fn tracing(flags: &Flags) -> Tracing {
    if flags.trace {
        Tracing::All
    } else if flags.html {
        Tracing::Failures
    } else {
        Tracing::Off
    }
}

fn verbosity(flags: &Flags) -> Verbosity {
    if flags.quiet {
        Verbosity::Quiet
    } else {
        Verbosity::Normal
    }
}

fn reports(flags: &Flags) -> ReportOptions {
    let html = flags.html || flags.trace;
    // Whoever keeps results may later want to merge them, or to balance shards by their times.
    let keeps_results = flags.output.is_some() || flags.shard.is_some() || !flags.merge.is_empty();
    ReportOptions {
        json: html || flags.xml || keeps_results,
        junit: flags.xml,
        html,
        junit_file: flags.junit.clone(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(arguments: &str) -> Result<Mode, CommandError> {
        let line = format!("mkodt {arguments}");
        parse_from(line.split(' ').map(OsString::from).collect())
    }

    fn config_of(arguments: &str) -> Config {
        match parsed(arguments) {
            Ok(Mode::Run(session)) => session.config,
            _ => panic!("{arguments} is not a run"),
        }
    }

    fn exit_code(arguments: &str) -> Option<u8> {
        parsed(arguments).err().map(|error| error.exit_code())
    }

    #[test]
    fn the_flags_decide_one_task() {
        let exploration = ExploreOptions {
            seed: Some(7),
            ..ExploreOptions::default()
        };
        for (arguments, task) in [
            ("-a --update", Task::Replay),
            ("-s T -C --from CR2", Task::Capture),
            ("-s T --until CR2", Task::HandOver),
            ("-a --heal --update", Task::Heal),
            ("-s T --shrink", Task::Shrink),
            ("-s T --explore --seed 7", Task::Explore(exploration)),
        ] {
            assert_eq!(config_of(arguments).task, task, "{arguments}");
        }
    }

    #[test]
    fn a_flag_that_would_be_ignored_is_a_usage_error() {
        for arguments in [
            "-s T --explore --from CR2",
            "-s T --explore -k",
            "-s T --heal --seed 1",
            "-s T --shrink -j2",
            "-s T --until CR2 --hang-after 1",
            "-s T -C --strict",
            "-s T -C --record other.rec",
            "-s T -C --live",
            "-s T --heal --live",
            "-s T --shrink --live",
            "-s T --explore --live",
            "-a --regex",
            "--failed --timings times.json",
            "-a --list -xml",
            "-a --watch --update",
            "-s T -C --watch",
            "--review --update",
            "--review --list --accept 1",
            "-a --accept 1",
            "-a --list --json",
            "--merge results --update",
            "--merge results --touching Add",
            "--init app -html",
        ] {
            assert_eq!(exit_code(arguments), Some(2), "{arguments}");
        }
        for arguments in [
            "-s T -C --from CR2 --strict --record other.rec",
            "-a --heal --update -j2 -p bin -q -html",
            "--failed --list -o results -q",
            "--merge results -q -xml --run-id 7",
            "--merge results --trace -d workspace",
            "-a --list -p bin -j2 --headless",
            "-a --live --update --repeat 2",
            "-s T --live --until CR2",
            "-s T --live -C --from CR2",
            "--completions bash",
        ] {
            assert_eq!(exit_code(arguments), None, "{arguments}");
        }
    }

    #[test]
    fn a_word_with_one_dash_may_be_in_any_letter_case() {
        let config = config_of("-a -nomaxtime -HTML");
        assert!(config.script.no_max_time);
        assert_eq!(config.tracing, Tracing::Failures);
    }

    #[test]
    fn a_usage_error_is_2_but_for_the_remote_commands_and_help_is_no_error() {
        assert_eq!(exit_code("-a --heal --shrink"), Some(2));
        assert_eq!(exit_code("listen --nonsense"), Some(1));
        assert_eq!(exit_code("-Help"), Some(0));
        assert_eq!(exit_code("listen --help"), Some(0));
    }
}
