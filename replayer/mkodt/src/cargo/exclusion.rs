//! Telling from a script's text that it excludes this system.
//!
//! nextest asks which tests are ignored before it runs any, and takes every other exit code of 0
//! for a pass. To ignore a test that would have run is worse than to miss one, so the search gives
//! up at the first line after which a call may not be reached.

use dacapo_process::system;

/// The words that may keep the shell from a later line.
const BRANCHING_WORDS: [&str; 10] = [
    "if", "case", "for", "while", "until", "exit", "exec", "return", ".", "source",
];
/// The same for parts of words. The first two also open the body of a function.
const BRANCHING_SIGNS: [&str; 4] = ["(", "{", "<<", "`"];
/// A line that ends with one of these goes on in the next.
const CONTINUATIONS: [char; 3] = ['\\', '&', '|'];

/// Whether the script is sure to reach `SetOdtParam Replay_<this system>=NO`.
pub(super) fn excludes_this_system(script: &str) -> bool {
    for line in script.lines() {
        let line = without_comment(line).to_lowercase().replace(" = ", "=");
        if may_branch(&line) {
            return false;
        }
        if is_exclusion(&line) {
            return true;
        }
    }
    false
}

fn without_comment(line: &str) -> &str {
    let line = line.trim();
    if line.starts_with('#') {
        return "";
    }
    let end = [" #", "\t#"].iter().filter_map(|it| line.find(it)).min();
    line[..end.unwrap_or(line.len())].trim_end()
}

fn may_branch(line: &str) -> bool {
    let has_open_bracket = line.matches('(').count() != line.matches(')').count();
    // An expansion that ends on its line comes back to it.
    let line = line.replace("${", "").replace("$(", "");
    let mut words = line.split([' ', '\t', ';', '&', '|']);
    let has_open_quote = ['"', '\''].map(|quote| line.matches(quote).count() % 2 == 1);
    words.any(|word| BRANCHING_WORDS.contains(&word))
        || BRANCHING_SIGNS.iter().any(|sign| line.contains(sign))
        || line.ends_with(CONTINUATIONS)
        || has_open_bracket
        || has_open_quote.contains(&true)
}

fn is_exclusion(line: &str) -> bool {
    let line = line.replace(['"', '\''], "");
    let first_command = line.split([';', '&', '|']).next().unwrap_or_default();
    let mut words = first_command.split_whitespace();
    let excludes = |word: &str| {
        let name = word.strip_prefix("replay_");
        let name = name.and_then(|rest| rest.strip_suffix("=no"));
        name.is_some_and(|name| system::NAMES.contains(&name))
    };
    words.next() == Some("setodtparam") && words.any(excludes)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn excludes(script: &str) -> bool {
        excludes_this_system(&script.replace("HERE", system::NAMES[0]))
    }

    #[test]
    fn an_exclusion_that_is_always_reached_is_seen() {
        for script in [
            "SetOdtParam Replay_HERE=NO",
            "DAY=$(date +%A)\nSetOdtParam Replay_HERE=NO",
            "# if it's slow\r\nSetOdtParam TYPE=RECORD\r\n\r\n SetODTParam replay_HERE = no # why",
            "export A=\"${B}\"\nSetOdtParam TYPE=RECORD 'Replay_HERE=NO'; false",
        ] {
            assert!(excludes(script), "{script}");
        }
    }

    #[test]
    fn one_that_may_not_be_reached_is_not() {
        for script in [
            "SetOdtParam Replay_HERE=YES",
            "SetOdtParam Replay_Elsewhere=NO",
            "# SetOdtParam Replay_HERE=NO",
            "test -e x || SetOdtParam Replay_HERE=NO",
            "test -e x ||\nSetOdtParam Replay_HERE=NO",
            "if test -e x; then\nSetOdtParam Replay_HERE=NO\nfi",
            "test -e x && exit 3\nSetOdtParam Replay_HERE=NO",
            "X=$(\nSetOdtParam Replay_HERE=NO\n)",
            "skip() {\nSetOdtParam Replay_HERE=NO\n}",
            "cat <<END\nSetOdtParam Replay_HERE=NO\nEND",
            "echo 'a\nSetOdtParam Replay_HERE=NO\n'",
        ] {
            assert!(!excludes(script), "{script}");
        }
    }
}
