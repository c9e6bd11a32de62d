//! Reading the file to which a script's `SetOdtParam` appends its arguments, one a line.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use dacapo_process::system;
use dacapo_store::Secrets;

use super::{limits, script, slips};
use crate::run::executor::Params;

const ALL_SYSTEMS: [&str; 4] = ["unix", "linux", "windows_nt", "darwin"];

/// Why a line is not taken.
enum Fault {
    UnknownKey,
    /// With what would have made sense.
    BadValue(&'static str),
}

/// What has been said so far. Before the first call there is no file.
pub(super) fn read(path: &Path) -> Params {
    let bytes = fs::read(path).unwrap_or_default();
    parse(&String::from_utf8_lossy(&bytes))
}

pub(super) fn parse(text: &str) -> Params {
    let mut params = Params::default();
    // A last line that has no line feed is still being written.
    let whole_lines = text
        .split_inclusive('\n')
        .filter_map(|line| line.strip_suffix('\n'));
    let mut is_late = false;
    // By key, the line that last set it.
    let mut settings = HashMap::new();
    for line in whole_lines {
        if line == script::LATE {
            is_late = true;
            continue;
        }
        if let Some(code) = line.strip_prefix(script::CODE_BEFORE) {
            params.codes_before_calls.extend(code.parse::<u8>());
            continue;
        }
        if line == script::FAILED_AT_END {
            params.has_failed_at_end = true;
            continue;
        }
        if line == script::LEFT_RUNNING {
            params.has_left_program_running = true;
            continue;
        }
        let lower = line.to_ascii_lowercase();
        let (key, value) = lower.split_once('=').unwrap_or_default();
        if is_late && lower == "check=effects" && !params.checks_effects {
            let warning =
                format!("SetOdtParam {line} came after the application, and was too late");
            params.warnings.push(warning);
            continue;
        }
        if key == "data" {
            // A file's name keeps its letter case.
            let file = line[key.len() + 1..].trim();
            let problem = if is_late {
                Some("it must come before the application starts")
            } else if params.data_file.as_deref().is_some_and(|it| it != file) {
                Some("a test has one file of data")
            } else {
                file.is_empty().then_some("expected a file in InputData")
            };
            match problem {
                Some(problem) => params.error = Some(format!("SetOdtParam {line}: {problem}")),
                None => params.data_file = Some(file.to_owned()),
            }
            continue;
        }
        if key == "type"
            && let Some(meant) = meant_type(value)
            && !says_type(text, meant)
        {
            let warning = format!("SetOdtParam {line} is only a tag: is TYPE={meant} meant?");
            params.warnings.push(warning);
        }
        match set(&mut params, key, value) {
            // A test may have several types. The verdict knows whether each was used.
            Ok(()) if key == "type" => {}
            Ok(()) => {
                if let Some(earlier) = settings.insert(key.to_owned(), line)
                    && !earlier.eq_ignore_ascii_case(line)
                {
                    let warning = format!("SetOdtParam {line} replaces the earlier {earlier}");
                    params.warnings.push(warning);
                }
            }
            Err(Fault::UnknownKey) => {
                // It may have been meant for `export`.
                let line = match line.split_once('=') {
                    Some((typed, _)) if Secrets::is_variable(typed) => typed,
                    _ => line,
                };
                let warning = format!("SetOdtParam {line}: this is not a known KEY=VALUE");
                params.warnings.push(warning);
            }
            Err(Fault::BadValue(expected)) => {
                params.error = Some(format!("SetOdtParam {line}: expected {expected}"));
            }
        }
    }
    params
}

/// The key and the value are in lower case.
fn set(params: &mut Params, key: &str, value: &str) -> Result<(), Fault> {
    match key {
        "type" if value == "record" || value == "steps" => {
            params.is_record = value == "record";
            params.is_steps = value == "steps";
            params.has_asked_for_record |= params.is_record;
            params.has_asked_for_steps |= params.is_steps;
        }
        // A free tag.
        "type" => {}
        "max_time" => {
            let expected = "minutes above 0, such as 5 or 0.5, or seconds, such as 30s";
            let limit = limits::duration(value).ok_or(Fault::BadValue(expected))?;
            params.max_time = Some(limit);
        }
        "expect_code" => match value.trim().parse() {
            Ok(code) => params.expected_code = Some(code),
            Err(_) => return Err(Fault::BadValue("a code from 0 to 255")),
        },
        "check" if value == "effects" => params.checks_effects = true,
        // Any other value only warns, as it did before the key had a meaning.
        "verify" if value == "capture" => params.verifies_capture = true,
        "check" => return Err(Fault::BadValue("Check=effects")),
        _ => {
            let name = system_in(key).ok_or(Fault::UnknownKey)?;
            match value {
                "yes" => {}
                "no" => params.is_skipped |= system::NAMES.contains(&name),
                _ => return Err(Fault::BadValue("YES or NO")),
            }
        }
    }
    Ok(())
}

fn says_type(text: &str, name: &str) -> bool {
    let call = format!("TYPE={name}");
    text.lines().any(|line| line.eq_ignore_ascii_case(&call))
}

/// The type that a free tag looks like a slip for. The tag is in lower case.
fn meant_type(tag: &str) -> Option<&'static str> {
    // Typographic quotes and invisible blanks stay in the word that the shell gives us.
    let letters: String = tag.chars().filter(char::is_ascii_alphanumeric).collect();
    if tag == "record" || tag == "steps" {
        None
    } else if slips::resembles(&letters, "record") {
        Some("RECORD")
    } else if strsim::damerau_levenshtein(&letters, "steps") <= 1 {
        Some("STEPS")
    } else {
        None
    }
}

/// The `<os>` of `Replay_<os>`.
fn system_in(key: &str) -> Option<&str> {
    let name = key.strip_prefix("replay_")?;
    ALL_SYSTEMS.contains(&name).then_some(name)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn letter_case_does_not_matter() {
        let params = parse("MAX_TIME=10s\n");
        assert_eq!(params.max_time, Some(Duration::from_secs(10)));
    }

    #[test]
    fn a_line_that_is_still_being_written_does_not_count() {
        assert_eq!(parse("max_time="), Params::default());
    }
}
