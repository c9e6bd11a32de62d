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
/// Programs that start another, or a script, and say so if they cannot. So do the [`SHELLS`].
const LAUNCHERS: [&str; 24] = [
    "awk", "chroot", "chrt", "env", "find", "flock", "gawk", "ionice", "ksh", "mawk", "nice",
    "nohup", "ruby", "setsid", "stdbuf", "strace", "sudo", "taskset", "time", "timeout", "unshare",
    "valgrind", "xargs", "zsh",
];
/// What those say of a program that did not start, or that died.
const LAUNCH_ERRORS: [&str; 8] = [
    "No such file or directory",
    "Permission denied",
    "Exec format error",
    "Is a directory",
    "command not found",
    "cannot execute",
    "terminated by signal",
    "dumped core",
];
/// What Python, Perl and Node say of a script that is not there.
const INTERPRETER_ERRORS: [&str; 4] = [
    ": can't open file '",
    ": No module named ",
    "Can't open perl script ",
    "Error: Cannot find module ",
];
/// What a shell calls the signals by which one program ends another.
const KILLS: [&str; 2] = ["Killed", "Terminated"];
/// What it calls the others of which a program dies. A bare `Quit` is too common a word.
const CRASHES: [&str; 19] = [
    "Aborted",
    "Alarm clock",
    "Bad system call",
    "Bus error",
    "CPU time limit exceeded",
    "File size limit exceeded",
    "Floating point exception",
    "Hangup",
    "I/O possible",
    "Illegal instruction",
    "Power failure",
    "Profiling timer expired",
    "Quit (core dumped)",
    "Segmentation fault",
    "Stack fault",
    "Trace/breakpoint trap",
    "User defined signal 1",
    "User defined signal 2",
    "Virtual timer expired",
];
/// What the loaders of glibc, musl and macOS say of a program that they cannot start.
const LOADER_ERRORS: [&str; 5] = [
    ": error while loading shared libraries: ",
    ": symbol lookup error: ",
    "' not found (required by ",
    "Error loading shared library ",
    ": Library not loaded: ",
];

/// What the shell that is built in on Windows says of a command that it has not run.
const BUILT_IN_SHELL_ERRORS: [&str; 8] = [
    "arithmetic evaluation error",
    "bad substitution",
    "cannot mutate readonly variable",
    "failed to execute command",
    "failed to redirect",
    "failed to source",
    "not supported on this platform",
    "not yet implemented",
];

/// A sign that a command did not do its work. It is displayed as a warning.
#[derive(Debug, PartialEq, Eq)]
pub enum Complaint {
    /// The shell did not find the command of this name.
    NotFound(String),
    /// A program got SIGKILL or SIGTERM, and the script does not seem to have sent it.
    Killed,
    /// Any other, in the words of the shell or the loader.
    Other(String),
}

impl Complaint {
    /// The complaints in what `script` has printed, each once. `text` is the script's own.
    pub fn all_in(output: &str, script: &Path, text: &str) -> Vec<Self> {
        let script_name = script.file_name().unwrap_or_default().to_string_lossy();
        let mut own_kills = OwnKills::of(text);
        let mut complaints = Vec::new();
        for line in output.lines() {
            let Some(complaint) = Self::of_line(line, &script_name) else {
                continue;
            };
            let is_meant = complaint == Self::Killed && own_kills.explain(line);
            if !is_meant && !complaints.contains(&complaint) {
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
        let is_crash = CRASHES.iter().any(|name| names_signal(line, name));
        if is_crash || LOADER_ERRORS.iter().any(|words| line.contains(words)) {
            return Some(Self::Other(line.to_owned()));
        }
        if KILLS.iter().any(|name| names_signal(line, name)) {
            return Some(Self::Killed);
        }

        // The shell that is built in on Windows signs nothing.
        if cfg!(windows)
            && let Some(message) = line.strip_prefix("error: ")
        {
            if let Some(name) = message.strip_prefix("command not found: ") {
                return Some(Self::NotFound(name.to_owned()));
            }
            if BUILT_IN_SHELL_ERRORS
                .iter()
                .any(|words| message.contains(words))
            {
                return Some(Self::Other(line.to_owned()));
            }
        }
        let Some((speaker, message)) = split_at_line_number(line) else {
            return is_failed_launch(line).then(|| Self::Other(line.to_owned()));
        };
        let is_shell = is_shell(speaker, script_name);
        let missing = match message.strip_suffix(": not found") {
            // A program such as `xvfb-run` is a script too, and signs with its path.
            Some(before) if is_shell || speaker.contains('/') => Some(before),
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
            // A script that clears up may find that a program has gone. Bash gives an ID with
            // `Terminated` only for one in the background.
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

/// The programs that a script ends by itself, as it does its server, as far as its text shows.
struct OwnKills {
    /// Dash tells of such a program only in a `wait` that names it. So many are still to be told.
    waits: usize,
    /// Bash tells of it at any time, with its ID.
    has_any: bool,
}

impl OwnKills {
    fn of(script: &str) -> Self {
        let lines = script.lines().map(str::trim_start);
        let code = lines.filter(|line| !line.starts_with('#'));
        let commands: Vec<&str> = code.flat_map(|line| line.split([';', '|'])).collect();
        let has_kill = commands.iter().any(|command| command.contains("kill "));
        let has_any = has_kill && (script.contains("$!") || script.contains("kill %"));
        let is_heard_wait = |command: &&&str| match command.split_once("wait ") {
            Some((_, rest)) => rest.starts_with(['$', '"', '%']) && !rest.contains("2>"),
            None => false,
        };
        let waits = commands.iter().filter(is_heard_wait).count();
        Self { waits, has_any }
    }

    /// Whether this line of the shell may be about one of them. Each `wait` explains one line.
    fn explain(&mut self, line: &str) -> bool {
        if !self.has_any || split_at_line_number(line).is_some() {
            return self.has_any;
        }
        let has_wait = self.waits > 0;
        self.waits = self.waits.saturating_sub(1);
        has_wait
    }
}

/// Whether the line is this name of a signal, alone or after the progress that a program showed.
fn names_signal(line: &str, name: &str) -> bool {
    let before = line.strip_suffix(name).or_else(|| {
        let without_core = line.strip_suffix(" (core dumped)")?;
        without_core.strip_suffix(name)
    });
    let Some(before) = before else {
        return false;
    };
    let is_after_progress = before.trim_end_matches(' ').ends_with(['.', '%', '\r']);
    // One word may be the end of a program's own, as in `ConnectionAborted`.
    let runs_on = name.contains(' ') && !before.ends_with(' ');
    before.is_empty() || is_after_progress || runs_on
}

/// Whether a program such as `env`, `timeout` or `bash` says that it could not run another.
fn is_failed_launch(line: &str) -> bool {
    // Python's traceback has the same words for an import, which a program may catch and print.
    let is_traceback = line.starts_with("ModuleNotFoundError");
    if !is_traceback && INTERPRETER_ERRORS.iter().any(|words| line.contains(words)) {
        return true;
    }
    let Some((speaker, message)) = line.split_once(": ") else {
        return false;
    };
    let name = speaker.rsplit('/').next().unwrap_or(speaker);
    let is_launcher = LAUNCHERS.contains(&name) || SHELLS.contains(&name);
    is_launcher && LAUNCH_ERRORS.iter().any(|words| message.contains(words))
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
        Complaint::all_in(output, Path::new("/w/app"), "")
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
            "Checking...Hangup",
            "workingSegmentation fault",
            "timeout: failed to run command ‘cmpp’: No such file or directory",
            "/usr/bin/env: 'cmpp': Permission denied",
            "bash: absent.sh: No such file or directory",
            "sh: can't open 'absent.sh': No such file or directory",
            "/usr/bin/python3: can't open file '/w/a.py': [Errno 2] No such file or directory",
            "check: error while loading shared libraries: libz.so.9: cannot open",
        ] {
            let twice = format!("{line}\n{line}");
            assert_eq!(complaints(&twice), [Complaint::Other(line.into())]);
        }
    }

    #[test]
    fn a_kill_is_excused_only_as_often_as_the_script_waits_for_its_own() {
        let server = "server &\ncheck\nkill $!";
        for (ending, output, is_told) in [
            ("", "Terminated", true),
            ("; wait", "Killed", true),
            ("; wait $! 2>/dev/null", "Killed", true),
            ("; wait $!", "Terminated", false),
            ("; wait $!", "Killed\nTerminated", true),
            ("", "/w/app: line 4:  80 Killed  server", false),
        ] {
            let script = format!("{server}{ending}");
            let told = Complaint::all_in(output, Path::new("/w/app"), &script);
            assert_eq!(told == [Complaint::Killed], is_told, "{ending}: {output}");
        }
    }

    #[test]
    fn a_programs_own_words_and_a_scripts_clearing_up_are_no_complaint() {
        let output = "probe: plate.json: not found\nx: command not found\n/w/app: done\n\
            Refresh: 3: not found\nAborted the import\nNot Terminated\nConnectionAborted\n\
            /w/app: 26: kill: No such process\n/w/app: line 4:  80 Terminated  sleep 5";
        assert_eq!(complaints(output), []);
    }
}
