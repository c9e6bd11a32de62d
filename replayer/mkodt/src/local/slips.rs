//! What a script's text and output show, and its exit code does not.

use std::path::Path;
use std::sync::LazyLock;

use dacapo_process::Complaint;
use regex::Regex;

use super::lost_codes::UnheededCheck;
use super::script::{ALIASES, SET_PARAM};
use super::{here_documents, last_command, lost_codes};
use crate::run::executor::Params;

/// A word is taken for a mistyped one that is at most so many slips from it.
const MOST_SLIPS: usize = 2;

/// Whether `typed` may have been meant as `word`, in any letter case.
pub(crate) fn resembles(typed: &str, word: &str) -> bool {
    typed.len().abs_diff(word.len()) <= MOST_SLIPS
        && strsim::damerau_levenshtein(&typed.to_lowercase(), &word.to_lowercase()) <= MOST_SLIPS
}

/// A warning for each slip that lets the script pass without a check that it was meant to make.
pub(super) fn warnings(script: &str) -> Vec<String> {
    let mut warnings = mistyped_calls(script);
    let of_whole_script = if script.trim().is_empty() {
        Some("the script is empty, so it checks nothing")
    } else if script.contains('\0') {
        Some("the script holds NUL bytes, so it may be damaged")
    } else if last_command::code_lines(script).next().is_none() {
        Some("the script has only comments, so it checks nothing")
    } else {
        None
    };
    warnings.extend(of_whole_script.map(str::to_owned));
    warnings.extend(ignored_shebang(script));
    warnings.extend(here_documents::unended(script));
    if let Some(command) = lost_codes::with_bash_redirection(script) {
        warnings.push(format!(
            "a POSIX shell runs `{command}` in the background, where it cannot fail: \
             for `&>FILE`, write `>FILE 2>&1`"
        ));
    }
    warnings
}

/// A warning for a `#!` line that asks for more than a plain `sh`.
///
/// To obey it would change the result of a script that has passed without it.
fn ignored_shebang(script: &str) -> Option<String> {
    let line = script.lines().next()?;
    let words = line.strip_prefix("#!")?.split_whitespace();
    let names: Vec<&str> = words.filter_map(|word| word.rsplit('/').next()).collect();
    if matches!(names[..], ["sh"] | ["env", "sh"]) {
        return None;
    }
    Some(format!(
        "`{line}` is ignored, as a plain `sh` reads every script: give options with `set`, \
         as in `set -e`, and put what needs another shell in a file that the script runs"
    ))
}

/// A warning for a program that is killed, or not heard, because the script does not wait for it.
///
/// `is_left_running` is what was seen at its end, which also covers the files that it reads.
pub(super) fn background(script: &str, is_left_running: bool) -> Option<String> {
    let subject = match lost_codes::left_in_background(script) {
        Some(command) => format!("`{command}`"),
        None if is_left_running => "a program".to_owned(),
        None => return None,
    };
    Some(format!(
        "{subject} is left in the background, so it cannot fail the test: `wait` for it, \
         or `kill` it"
    ))
}

/// A warning for a script that has exited with 0, if a later command may have hidden a failure.
pub(super) fn hidden_by_later_command(script: &str, params: &Params) -> Option<String> {
    if let Some(check) = lost_codes::unheeded_check(script) {
        return Some(match check {
            UnheededCheck::Followed(check) => format!(
                "`{check}` cannot fail the test, as a later command hides its code: \
                 put `|| exit 1` after it"
            ),
            UnheededCheck::Reported(check) => format!(
                "`{check}` cannot fail the test, as its code only chooses a message: \
                 put `|| exit 1` after it"
            ),
            UnheededCheck::Piped(check) => format!(
                "`{check}` cannot fail the test, as the pipe hides its code: \
                 write `>FILE || exit 1` in its place"
            ),
        });
    }
    if params.has_failed_at_end {
        return Some("the last command failed, and the script's `trap` exits with 0".to_owned());
    }
    let codes = &params.codes_before_calls;
    let first_at_end = codes.len().checked_sub(lost_codes::calls_at_end(script))?;
    let code = *codes.get(first_at_end)?;
    if code == 0 || Some(code) == params.expected_code {
        return None;
    }
    Some(format!(
        "the last command exited with {code}, and the {SET_PARAM} after it hides that: \
         move {SET_PARAM} to the top"
    ))
}

/// A warning for a script that has exited with its expected code, if that may hide a check.
pub(super) fn hidden_by_expected_code(script: &str, expected: u8) -> Option<String> {
    let command = lost_codes::after_application(script, expected)?;
    Some(format!(
        "the script exited with the expected code, so `{command}` may have failed or never run: \
         put `|| true` after the application, and `|| exit 3` after each check"
    ))
}

/// A warning for each file of `InputData` that a script names, and that is not there.
///
/// This is for a script that expects a failure, which the lack of such a file may have caused.
pub(super) fn absent_inputs(script: &str, input_folder: &Path) -> Vec<String> {
    // Only a whole name counts: not one that goes on with a variable or a pattern.
    static INPUT: LazyLock<Regex> = LazyLock::new(|| {
        let folder = r"\$\{?ADL_ODT_IN\}?";
        let end = r"(?:[\s;&|)]|$)";
        let quoted = format!(r#""{folder}/([^"$`\\]+)"{end}"#);
        // With an empty name, so that the start of such a text is not taken for a bare word.
        let quoted_in_part = format!(r#""{folder}/()"#);
        let bare = format!(r#"{folder}"?/([\w./-]+){end}"#);
        let pattern = [quoted, quoted_in_part, bare].join("|");
        Regex::new(&pattern).expect("the pattern is valid")
    });
    let lines = script.lines().map(str::trim_start);
    let code = lines.filter(|line| !line.starts_with('#'));
    let mut warnings = Vec::new();
    for found in code.flat_map(|line| INPUT.captures_iter(line)) {
        let (_, [name]) = found.extract();
        let warning = format!(
            "the script names $ADL_ODT_IN/{name}, which is not there, \
             so the expected code may be no fault of the application"
        );
        let is_absent =
            !name.is_empty() && !input_folder.join(name.trim_start_matches('/')).exists();
        if is_absent && !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }
    warnings
}

/// A warning for each line that was meant to call `SetOdtParam`.
///
/// The shell does not find such a command and goes on, without the check that it asked for.
fn mistyped_calls(script: &str) -> Vec<String> {
    let mut warnings = Vec::new();
    for (index, line) in script.lines().enumerate() {
        let code = line.split('#').next().unwrap_or_default();
        for command in code.split([';', '&', '|']) {
            if let Some(word) = mistyped_call(command, script) {
                let number = index + 1;
                warnings.push(format!(
                    "line {number} of the script has {word:?}, which is not {SET_PARAM} \
                     and sets nothing"
                ));
            }
        }
    }
    warnings
}

/// The first word of the command, if it is such a call.
fn mistyped_call<'a>(command: &'a str, script: &str) -> Option<&'a str> {
    // The shell splits words at no other blank, such as a no-break space.
    let mut words = command.split([' ', '\t']).filter(|word| !word.is_empty());
    let word = words.find(|word| !["then", "else", "do", "{"].contains(word))?;
    if word == SET_PARAM || ALIASES.contains(&word) {
        return None;
    }
    let visible = word.trim_start_matches(|c: char| !c.is_ascii());
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    let name = visible.split(|c| !is_in_name(c)).next()?;
    let lacks_space = name.starts_with(SET_PARAM) && word.contains('=');
    if !resembles(name, SET_PARAM) && !lacks_space {
        return None;
    }
    let is_its_own =
        script.contains(&format!("{name}()")) || script.contains(&format!("{name} ()"));
    (!is_its_own).then_some(word)
}

/// A warning for each command that could not run or has died, as the script's `output` shows.
pub(super) fn failed_commands(output: &str, path: &Path, script: &str) -> Vec<String> {
    let mut complaints = Complaint::all_in(output, path, script);
    complaints.retain(|complaint| match complaint {
        // A mistyped call has the warning that gives its line.
        Complaint::NotFound(name) => {
            !script.contains(name) || mistyped_call(name, script).is_none()
        }
        Complaint::Killed | Complaint::Other(_) => true,
    });
    complaints.iter().map(Complaint::to_string).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_call_that_the_shell_would_not_find_is_named() {
        for script in [
            "SetOdtparam Check=effects",
            "SetOdtParams Check=effects",
            "  SetOtdParam Check=effects",
            "SetOdtParam\u{A0}Check=effects",
            "\u{200B}SetOdtParam Check=effects",
            "SetOdtParamCheck=effects",
            "if true; then Set_Odt_Param Check=effects; fi",
        ] {
            assert_eq!(mistyped_calls(script).len(), 1, "{script}");
        }
    }

    #[test]
    fn a_sound_script_has_no_warning() {
        let script = "SetOdtParam TYPE=RECORD\n\tSetODTParam\tCheck=effects\n\
            # SetOdtparam\nSetOdtParams() { :; }\nSetOdtParams\necho SetOdtparam\n";
        assert_eq!(mistyped_calls(script), [""; 0]);
    }
}
