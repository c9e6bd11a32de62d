//! Commands that a script went on without, as its output shows them.
//!
//! A POSIX shell has no hook for a command that it could not run, or that died, and a pipe or a
//! later command hides the code. So the messages of the shell and of the loader are the only sign.
//! A program may print the same words, which is why a complaint is fit only for a warning.

use std::fmt;
use std::path::Path;

/// A loop may give thousands, and the first few show what is wrong.
const MOST_COMPLAINTS: usize = 10;
const SHELLS: [&str; 4] = ["sh", "ash", "bash", "dash"];
/// What a shell calls the signals by which a program crashes.
const CRASHES: [&str; 5] = [
    "Segmentation fault",
    "Aborted",
    "Bus error",
    "Illegal instruction",
    "Floating point exception",
];
/// What the loaders of glibc, musl and macOS say of a program that they cannot start.
const LOADER_ERRORS: [&str; 5] = [
    ": error while loading shared libraries: ",
    ": symbol lookup error: ",
    "' not found (required by ",
    "Error loading shared library ",
    ": Library not loaded: ",
];

/// A sign that a command did not do its work. It is displayed as a warning.
#[derive(Debug, PartialEq, Eq)]
pub enum Complaint {
    /// The shell did not find the command of this name.
    NotFound(String),
    /// A program got SIGKILL, which the script itself may have sent.
    Killed,
    /// Any other, in the words of the shell or the loader.
    Other(String),
}

impl Complaint {
    /// The complaints in what `script` has printed, each once.
    pub fn all_in(output: &str, script: &Path) -> Vec<Self> {
        let script_name = script.file_name().unwrap_or_default().to_string_lossy();
        let mut complaints = Vec::new();
        for line in output.lines() {
            if let Some(complaint) = Self::of_line(line, &script_name)
                && !complaints.contains(&complaint)
            {
                complaints.push(complaint);
            }
            if complaints.len() == MOST_COMPLAINTS {
                break;
            }
        }
        complaints
    }

    fn of_line(line: &str, script_name: &str) -> Option<Self> {
        // Such a line may quote a complaint, which a runner inside the script has already told.
        if line.contains(": warning: ") {
            return None;
        }
        let is_crash = CRASHES.contains(&line.trim_end_matches(" (core dumped)"));
        if is_crash || LOADER_ERRORS.iter().any(|words| line.contains(words)) {
            return Some(Self::Other(line.to_owned()));
        }
        if line == "Killed" {
            return Some(Self::Killed);
        }

        let (speaker, message) = split_at_line_number(line)?;
        let is_shell = is_shell(speaker, script_name);
        let missing = match message.strip_suffix(": not found") {
            Some(before) if is_shell => Some(before),
            // Bash begins with the name of whichever file it is reading.
            _ => message.strip_suffix(": command not found"),
        };
        if let Some(before) = missing {
            return Some(Self::NotFound(before.rsplit(": ").next()?.to_owned()));
        }
        if !is_shell {
            return None;
        }
        // Bash puts the process's ID before a signal's name.
        let mut words = message.split_whitespace();
        match words.find(|word| !is_number(word))? {
            "Killed" => Some(Self::Killed),
            // A script that clears up may end a program, or find that it has gone.
            "Terminated" | "kill:" => None,
            _ => Some(Self::Other(line.to_owned())),
        }
    }
}

impl fmt::Display for Complaint {
    fn fmt(&self, output: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotFound(name) => {
                write!(
                    output,
                    "the shell did not find the command {name:?}, and went on"
                )
            }
            Self::Killed => write!(output, "a program was killed, and the script went on"),
            Self::Other(words) => write!(
                output,
                "a command could not run or died, and the script went on: {words}"
            ),
        }
    }
}

/// What is before and after the `: 3: ` of dash, or the `: line 3: ` of bash and BusyBox.
fn split_at_line_number(line: &str) -> Option<(&str, &str)> {
    line.match_indices(": ").find_map(|(position, separator)| {
        let (field, message) = line[position + separator.len()..].split_once(": ")?;
        let number = field.strip_prefix("line ").unwrap_or(field);
        is_number(number).then_some((&line[..position], message))
    })
}

fn is_number(word: &str) -> bool {
    word.parse::<u32>().is_ok()
}

/// A shell signs with its `$0`. BusyBox adds the file that it reads, or the built-in command.
fn is_shell(speaker: &str, script_name: &str) -> bool {
    speaker.split(": ").any(|path| {
        let name = path.rsplit('/').next().unwrap_or(path);
        name == script_name || name.ends_with(".sh") || SHELLS.contains(&name)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn complaints(output: &str) -> Vec<Complaint> {
        Complaint::all_in(output, Path::new("/w/app"))
    }

    #[test]
    fn each_shells_message_for_a_missing_command_gives_its_name() {
        for line in [
            "/w/app: 3: /w/common.inc: cmpp: not found",
            "/w/app: /w/common.inc: line 3: cmpp: not found",
            "/w/common.inc: line 3: cmpp: command not found",
        ] {
            assert_eq!(complaints(line), [Complaint::NotFound("cmpp".into())]);
        }
    }

    #[test]
    fn any_other_message_of_a_shell_or_a_loader_is_quoted_once() {
        for line in [
            "/w/app: 14: [: a: unexpected operator",
            "sh: 1: ./check: Permission denied",
            "/w/lib.sh: line 2:  8016 Segmentation fault      ./check",
            "Aborted (core dumped)",
            "check: error while loading shared libraries: libz.so.9: cannot open",
        ] {
            let twice = format!("{line}\n{line}");
            assert_eq!(complaints(&twice), [Complaint::Other(line.into())]);
        }
    }

    #[test]
    fn a_programs_own_words_and_a_scripts_clearing_up_are_no_complaint() {
        let output = "probe: plate.json: not found\nx: command not found\n/w/app: done\n\
            Refresh: 3: not found\nAborted the import\nTerminated\n\
            /w/app: 26: kill: No such process\n/w/app: line 4:  80 Terminated  sleep 5";
        assert_eq!(complaints(output), []);
    }
}
