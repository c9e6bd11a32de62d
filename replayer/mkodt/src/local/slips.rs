//! What a script's text shows, and its exit code does not.

use super::script::{ALIASES, SET_PARAM};

/// A word is taken for a mistyped one that is at most so many slips from it.
const MOST_SLIPS: usize = 2;
/// Commands whose code says whether a check has passed.
const CHECKS: [&str; 7] = ["cmp", "diff", "grep", "test", "[", "false", "!"];

/// Whether `typed` may have been meant as `word`, in any letter case.
pub(super) fn resembles(typed: &str, word: &str) -> bool {
    typed.len().abs_diff(word.len()) <= MOST_SLIPS
        && strsim::damerau_levenshtein(&typed.to_lowercase(), &word.to_lowercase()) <= MOST_SLIPS
}

/// A warning for each slip that lets the script pass without a check that it was meant to make.
pub(super) fn warnings(script: &str) -> Vec<String> {
    if script.trim().is_empty() {
        return vec!["the script is empty, so it checks nothing".to_owned()];
    }
    mistyped_calls(script)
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

/// The script's last command, if that is a check which runs whatever came before it.
pub(super) fn final_check(script: &str) -> Option<&str> {
    let is_code = |line: &&str| !line.is_empty() && !line.starts_with('#');
    let mut lines = script.lines().map(str::trim).filter(is_code).rev();
    let last_line = lines.next()?;
    let is_continued = |line: &str| line.ends_with("&&") || line.ends_with('\\');
    if lines.next().is_some_and(is_continued) {
        return None;
    }
    let command = last_line.trim_end_matches(';').rsplit(';').next()?.trim();
    let program = command.split_whitespace().next()?;
    // After `&&` or `||` may come the application, whose code the script then has.
    let is_alone = !command.contains("&&") && !command.contains("||");
    (CHECKS.contains(&program) && is_alone).then_some(command)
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

    #[test]
    fn only_a_check_that_surely_ran_last_is_the_final_one() {
        assert_eq!(final_check("probe\ncmp a b\n\n# end\n"), Some("cmp a b"));
        assert_eq!(final_check("probe; [ -f a ]"), Some("[ -f a ]"));
        for script in [
            "cmp a b\nprobe",
            "probe && cmp a b",
            "probe &&\n cmp a b",
            "test -f a && probe",
        ] {
            assert_eq!(final_check(script), None, "{script}");
        }
    }
}
