//! Which flags each mode reads. Any other would be ignored, so it is a usage error.

use clap::ArgMatches;
use clap::parser::ValueSource;

use self::Use::{
    Capture, Explore, HandOver, Heal, Init, List, ListChanges, Merge, Recapture, Replay, Review,
    Shrink, Splice, Undo,
};

/// What the command is used for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Use {
    Replay,
    Capture,
    /// A capture that starts with a replay.
    Recapture,
    /// A capture of new steps for the middle of a record.
    Splice,
    HandOver,
    Heal,
    Shrink,
    Explore,
    List,
    Review,
    ListChanges,
    Merge,
    Init,
    Undo,
}

/// The first row whose flags are all given decides the use. Its last field names it in a message.
const USES: [(&[&str], Use, &str); 17] = [
    (&["init"], Init, "with --init"),
    (&["merge"], Merge, "with --merge"),
    (&["undo"], Undo, "with --undo"),
    (&["review", "list"], ListChanges, "with --review --list"),
    (&["review", "json"], ListChanges, "with --review --json"),
    (&["review"], Review, "with --review"),
    (&["list"], List, "with --list"),
    (&["capture", "insert"], Splice, "with -C --insert"),
    (&["capture", "replace"], Splice, "with -C --replace"),
    (&["capture", "from"], Recapture, "with -C --from"),
    (&["capture", "after"], Recapture, "with -C --after"),
    (&["capture"], Capture, "with -C"),
    (&["until"], HandOver, "with --until"),
    (&["heal"], Heal, "with --heal"),
    (&["shrink"], Shrink, "with --shrink"),
    (&["explore"], Explore, "with --explore"),
    (&[], Replay, "in a plain replay"),
];

const RUNS: &[Use] = &[
    Splice, Replay, Capture, Recapture, HandOver, Heal, Shrink, Explore,
];
/// All but an exploration, which has only trials.
const OWN_RUNS: &[Use] = &[Splice, Replay, Capture, Recapture, HandOver, Heal, Shrink];
const REVIEWS: &[Use] = &[Review, ListChanges];
const SELECTING: &[&str] = &[
    "select",
    "regex",
    "all",
    "listed",
    "smoke",
    "frameworks",
    "failed",
    "touching",
    "shard",
    "timings",
    "workspace",
];
const REPORTING: &[&str] = &["output", "quiet", "xml", "junit", "html", "run_id"];

/// Flags, by their fields' names, and the uses that read them. A flag may be in several rows.
const READERS: &[(&[&str], &[Use])] = &[
    (SELECTING, RUNS),
    (SELECTING, &[List]),
    (REPORTING, RUNS),
    (REPORTING, &[Merge]),
    // The history for --failed is under -o, and a list has one line a test.
    (&["list", "output", "quiet"], &[List]),
    // A merge has nothing to trace, but --trace also asks for the page.
    (&["merge", "trace"], &[Merge]),
    (&["init", "workspace", "attach", "dacapo_source"], &[Init]),
    (&["undo", "workspace", "all", "select", "regex"], &[Undo]),
    (&["listed", "smoke", "frameworks", "touching"], &[Undo]),
    (&["review", "workspace", "output", "all", "select"], REVIEWS),
    (
        &["regex", "listed", "smoke", "frameworks", "touching"],
        REVIEWS,
    ),
    // A failed test's command may be given again with --review added, as the reports do.
    (
        &["paths", "input", "strict", "no_build", "no_config"],
        REVIEWS,
    ),
    (&["accept", "reject"], &[Review]),
    (&["list", "json"], &[ListChanges]),
    (&["capture"], &[Capture, Recapture]),
    (&["from"], &[Recapture]),
    (&["after"], &[Recapture, Explore]),
    (&["save_walks"], &[Explore]),
    (&["capture", "insert", "replace", "resume"], &[Splice]),
    (&["update", "live", "strict"], &[Splice]),
    (&["until"], &[HandOver]),
    (&["heal"], &[Heal]),
    (&["shrink"], &[Shrink]),
    (&["explore", "seed", "steps", "avoid"], &[Explore]),
    (&["hang_after"], &[Heal, Shrink, Explore]),
    (&["paths", "no_max_time"], RUNS),
    (&["keep", "show_output", "headed"], OWN_RUNS),
    (&["headless"], &[Replay, Heal, Shrink, Explore]),
    (&["record"], &[Replay, Recapture, HandOver, Heal, Shrink]),
    (
        &["strict"],
        &[Replay, Recapture, HandOver, Heal, Shrink, Explore],
    ),
    (&["input", "coverage", "trace"], &[Replay, Heal, Shrink]),
    (&["update", "jobs", "fail_fast"], &[Replay, Heal]),
    (&["repeat", "retries", "watch"], &[Replay]),
    (&["no_build", "no_config"], RUNS),
    (&["no_build", "no_config"], &[List, Merge, Undo]),
    // Trials ask what nobody has seen, and a plain capture is live by its nature. A list takes
    // the flag as `--failed` has a history of its own for live runs.
    (&["live"], &[Replay, Recapture, HandOver, List]),
];

/// Flags that a wrapper script passes to every call, and that switch no check off where they are
/// ignored. They give a warning and no error.
const HARMLESS: (&[&str], &[Use]) = (
    &["workspace", "paths", "jobs", "headless", "no_max_time"],
    &[List, Merge],
);

/// The first flag of a pair is read only beside the second.
///
/// Clap's `requires` lets the first through when a third flag rules out the second.
const COMPANIONS: [(&str, &str); 2] = [("regex", "select"), ("timings", "shard")];

/// An error if a flag would be ignored. Gives the warnings for those that are harmless.
pub(super) fn check(command: &clap::Command, matches: &ArgMatches) -> Result<Vec<String>, String> {
    let mut warnings = Vec::new();
    let is_given = |id: &str| matches.value_source(id) == Some(ValueSource::CommandLine);
    // Clap lets nothing through beside these.
    if matches.subcommand().is_some() || is_given("completions") {
        return Ok(warnings);
    }
    let is_chosen = |flags: &[&str]| flags.iter().all(|flag| is_given(flag));
    let Some((_, used, circumstance)) = USES.iter().find(|(flags, ..)| is_chosen(flags)) else {
        return Ok(warnings);
    };
    for id in flag_ids(command) {
        if is_given(id) && !is_read(id, *used) {
            let flag = spelling(command, id);
            let (harmless_flags, harmless_uses) = HARMLESS;
            if !harmless_flags.contains(&id) || !harmless_uses.contains(used) {
                return Err(format!("{flag} would be ignored {circumstance}"));
            }
            warnings.push(format!("{flag} is ignored {circumstance}"));
        }
    }
    // A capture must not fall on whichever test is the only one.
    if is_given("capture") && is_given("after") && !is_given("select") {
        return Err("-C --after needs -s, with the name of the test to capture".to_owned());
    }
    for (id, companion) in COMPANIONS {
        if is_given(id) && !is_given(companion) {
            let flag = spelling(command, id);
            let companion = spelling(command, companion);
            return Err(format!("{flag} would be ignored without {companion}"));
        }
    }
    Ok(warnings)
}

fn flag_ids(command: &clap::Command) -> impl Iterator<Item = &str> {
    let ids = command.get_arguments().map(|flag| flag.get_id().as_str());
    ids.filter(|id| !["help", "version", "completions"].contains(id))
}

fn is_read(id: &str, used: Use) -> bool {
    READERS
        .iter()
        .any(|(flags, uses)| flags.contains(&id) && uses.contains(&used))
}

fn spelling(command: &clap::Command, id: &str) -> String {
    let flag = command.get_arguments().find(|flag| flag.get_id() == id);
    let long = flag.and_then(clap::Arg::get_long).unwrap_or(id);
    match flag.and_then(clap::Arg::get_short) {
        Some(short) => format!("-{short} (--{long})"),
        None => format!("--{long}"),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use clap::CommandFactory;

    use super::super::flags::Flags;
    use super::*;

    #[test]
    fn every_flag_has_a_row_and_every_row_names_flags() {
        let command = Flags::command();
        let declared: BTreeSet<&str> = flag_ids(&command).collect();
        let in_rows = READERS.iter().flat_map(|(flags, _)| flags.iter().copied());
        assert_eq!(declared, in_rows.collect());
    }
}
