//! Results as plain lines.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use dacapo_protocol::Failure;
use dacapo_store::{redact, say_error};

use crate::causes::Cause;
use crate::report::Report;
use crate::run::{Run, RunState};
use crate::test_result::{TestResult, Verdict};

/// So many last lines of a failed script's output are shown, when nothing else gives a reason.
const OUTPUT_LINES: usize = 10;
/// The summary lists so many causes, and so many tests of each.
const LISTED_CAUSES: usize = 20;
const LISTED_TESTS: usize = 3;
/// So many digits of a commit's hash tell it from the others.
const COMMIT_DIGITS: usize = 12;

/// Whether a report has the standard output. It is global, as that stream is.
static IS_OUTPUT_TAKEN: AtomicBool = AtomicBool::new(false);

/// Prints a line, with the secrets masked.
///
/// A reader that has gone, as after `| head`, does not stop the tests.
pub fn say(line: &str) {
    let _ = try_say(line);
}

/// The same, for a command whose output is its result, such as a list. A full disk is an error.
pub fn try_say(line: &str) -> io::Result<()> {
    if IS_OUTPUT_TAKEN.load(Ordering::Relaxed) {
        say_error!("{line}");
        return Ok(());
    }
    match writeln!(io::stdout(), "{}", redact::text(line)) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(io::Error::other(format!("cannot print: {error}")))
        }
        _ => Ok(()),
    }
}

/// The standard output, if `path` is a name for it, as `/dev/stdout` is.
///
/// It is then the caller's, and [`say`] prints on the standard error.
#[cfg(feature = "files")]
pub(crate) fn take_output_at(path: &std::path::Path) -> Option<io::Stdout> {
    if !dacapo_store::NewFile::is_stream(path) || !is_output(path).unwrap_or(false) {
        return None;
    }
    IS_OUTPUT_TAKEN.store(true, Ordering::Relaxed);
    Some(io::stdout())
}

#[cfg(all(feature = "files", unix))]
fn is_output(path: &std::path::Path) -> io::Result<bool> {
    use std::fs::{self, File};
    use std::os::fd::AsFd;
    use std::os::unix::fs::{FileTypeExt, MetadataExt};

    let output = File::from(io::stdout().as_fd().try_clone_to_owned()?).metadata()?;
    let named = fs::metadata(path)?;
    // No program reads the report back from a terminal, or from `/dev/null`.
    let is_device = named.file_type().is_char_device();
    Ok(!is_device && named.dev() == output.dev() && named.ino() == output.ino())
}

#[cfg(all(feature = "files", not(unix)))]
fn is_output(_path: &std::path::Path) -> io::Result<bool> {
    Ok(false)
}

/// The end of what a program has printed, safe for a terminal.
pub fn last_lines(output: &str) -> impl Iterator<Item = String> {
    let earlier = output.lines().count().saturating_sub(OUTPUT_LINES);
    output.lines().skip(earlier).map(printable)
}

fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// A line that is aligned with the fields of a printed [`Failure`].
fn field(label: &str, text: &str) -> String {
    format!("  {label:10}{text}")
}

impl TestResult {
    /// The verdict, the name and the codes, and the cause if it failed.
    pub fn line(&self) -> String {
        let word = match self.verdict {
            Verdict::Passed => "OK",
            Verdict::Flaky => "FLAKY",
            Verdict::Failed => "KO",
            Verdict::Skipped => "SKIP",
            Verdict::NotRun => "STOP",
        };
        let line = format!("{word:5} {} ({:.2} s)", printable(&self.id()), self.seconds);
        let Some(failure) = &self.failure else {
            return line;
        };
        let cause = printable(failure.cause.lines().next().unwrap_or_default());
        if self.verdict == Verdict::Failed {
            format!("{line} {}: {cause}", self.codes())
        } else {
            format!("{line} first gave code {}: {cause}", failure.code)
        }
    }

    /// The test's code, and the script's and the engine's where they differ.
    pub fn codes(&self) -> String {
        if let Some(script) = self.script_code
            && let Some(engine) = self.engine_code
            && script != engine
        {
            return format!("code {} (script {script}, engine {engine})", self.code);
        }
        format!("code {}", self.code)
    }

    /// The [`line`](Self::line), then all that explains it.
    pub fn paragraph(&self) -> String {
        let mut lines = vec![self.line()];
        if let Some(failure) = &self.failure {
            lines.extend(self.explain(failure));
        }
        for warning in &self.warnings {
            for (index, line) in warning.lines().enumerate() {
                let label = if index == 0 { "warning:" } else { "" };
                lines.push(field(label, line));
            }
        }
        for remark in &self.remarks {
            lines.extend(remark.lines().map(|line| format!("  {line}")));
        }
        for case in &self.cases {
            lines.extend(case.paragraph().lines().map(|line| format!("    {line}")));
        }
        lines.join("\n")
    }

    fn explain(&self, failure: &Failure) -> Vec<String> {
        // The test's own line has the first line of the cause.
        let cause_length = failure.cause.lines().count().max(1);
        let mut lines = Vec::new();
        for (index, line) in failure.to_string().lines().enumerate().skip(1) {
            if index < cause_length {
                lines.push(field("", &printable(line)));
            } else {
                lines.push(line.to_owned());
            }
        }
        lines.extend(self.telling_output(failure));
        if !self.traces.is_empty() {
            lines.push(field("traces:", &self.traces));
        }
        lines
    }

    /// The end of the output as a field, if nothing else gives a reason.
    pub(crate) fn telling_output(&self, failure: &Failure) -> Vec<String> {
        let mut lines = Vec::new();
        let has_failed_case = self.cases.iter().any(|case| case.failure.is_some());
        let has_reason = self.has_failed_replay() || has_failed_case;
        if !has_reason || failure.is_unexplained_death() {
            for (index, line) in last_lines(&self.output).enumerate() {
                let label = if index == 0 { "output:" } else { "" };
                lines.push(field(label, &line));
            }
        }
        lines
    }
}

impl Run {
    /// Its date, its identity and its commit, as far as they are known, and how it ran the tests.
    pub(crate) fn facts(&self) -> Vec<String> {
        let mut facts = Vec::new();
        if let Some(started) = &self.started {
            let to_the_second = started.split(['.', 'Z']).next().unwrap_or_default();
            facts.push(format!("Started {} UTC", to_the_second.replace('T', " ")));
        }
        if let Some(id) = &self.id {
            facts.push(format!("run {id}"));
        }
        if let Some(commit) = &self.commit {
            facts.push(format!("commit {commit:.COMMIT_DIGITS$}"));
        }
        if self.is_live {
            facts.push("live".to_owned());
        }
        facts.extend(self.mode.clone());
        facts
    }

    /// What a reader must know first, if the run did not get to its end.
    pub(crate) fn alarm(&self) -> Option<&'static str> {
        match self.state {
            RunState::Finished => None,
            RunState::Stopped => Some("The run was stopped before its end."),
            RunState::Unfinished => Some("The run has not finished: it is going, or was killed."),
        }
    }
}

/// Nothing for a single failure, whose own lines say it all.
fn cause_lines(causes: &[Cause]) -> Vec<String> {
    let failed: usize = causes.iter().map(|cause| cause.tests.len()).sum();
    if failed < 2 {
        return Vec::new();
    }
    let noun = if causes.len() == 1 { "cause" } else { "causes" };
    let mut lines = vec![format!("## {failed} failures, {} {noun}:", causes.len())];
    for Cause { title, tests } in causes.iter().take(LISTED_CAUSES) {
        let listed = tests.iter().take(LISTED_TESTS);
        let ids: Vec<String> = listed.map(|test| test.id()).collect();
        let mut names = ids.join(", ");
        if tests.len() > ids.len() {
            names += &format!(" and {} more", tests.len() - ids.len());
        }
        lines.push(format!("## {:5}  {}", tests.len(), printable(title)));
        lines.push(format!("## {:5}    in {}", "", printable(&names)));
    }
    if causes.len() > LISTED_CAUSES {
        let unlisted = causes.len() - LISTED_CAUSES;
        lines.push(format!("## The HTML report has the other {unlisted}."));
    }
    lines
}

impl Report {
    /// The last lines of a run.
    pub fn summary(&self) -> String {
        let mut lines = Vec::new();
        if let Some(coverage) = &self.coverage {
            let unused = coverage.unused();
            lines.push(format!(
                "## {} of the {} controls that appeared were not used.",
                unused.len(),
                coverage.appeared()
            ));
            lines.extend(unused.iter().map(|control| format!("  {control}")));
        }

        if self.count(Verdict::Failed) > 0 {
            lines.extend(cause_lines(&self.flattened().causes()));
        }
        // A person who runs one test knows when, and on what.
        let facts = self.run.facts();
        if self.tests.len() > 1 && !facts.is_empty() {
            lines.push(format!("## {}.", printable(&facts.join(", "))));
        }
        lines.extend(self.run.alarm().map(|alarm| format!("## {alarm}")));

        let flaky = self.count(Verdict::Flaky);
        let skipped = self.count(Verdict::Skipped);
        let not_run = self.count(Verdict::NotRun);
        for (count, word) in [(flaky, "flaky"), (skipped, "skipped"), (not_run, "not run")] {
            if count > 0 {
                lines.push(format!("## {count} {word}."));
            }
        }

        let replayed = self.tests.len() - skipped - not_run;
        let failed = self.count(Verdict::Failed);
        lines.push(format!("## {replayed} ODT replayed, {failed} KO."));
        lines.join("\n")
    }
}
