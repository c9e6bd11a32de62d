//! Commands of a script whose failure its exit code would not show.
//!
//! The script is not fully parsed, so what is found here gives only a warning.

use super::shell_commands::{Command, commands};

/// Commands that check nothing, wherever they are.
const HARMLESS: [&str; 9] = [
    "setodtparam",
    "export",
    "unset",
    "echo",
    "printf",
    "exit",
    "wait",
    "true",
    ":",
];
/// Commands that are never the application. Before it, they prepare for it.
const PREPARING: [&str; 19] = [
    "set", "trap", ".", "cd", "cp", "mv", "rm", "ln", "mkdir", "touch", "chmod", "cat", "sed",
    "sleep", "test", "[", "cmp", "diff", "grep",
];

/// Commands that are run for their code alone. So is a `grep -q`.
const CHECKS: [&str; 4] = ["cmp", "diff", "test", "["];
/// At the end of a pipe, these give 0 whatever they read.
const PASSING_ON: [&str; 4] = ["tee", "cat", "head", "tail"];
/// Before one of these words, a command's code is a condition, or may be that of its block.
/// The empty word is what stands before a `;;` on a line of its own.
const USING_CODE: [&str; 9] = ["then", "do", "else", "elif", "fi", "esac", "}", ")", ""];

impl Command {
    fn is_check(&self) -> bool {
        let is_condition = ["if", "elif", "while", "until"].contains(&self.first_word());
        let name = self.program.rsplit('/').next().unwrap_or_default();
        let is_search = name == "grep" && self.has_option('-', 'q');
        !is_condition && (CHECKS.contains(&name) || is_search)
    }

    /// Whether it only prints a message, and to no file.
    fn is_message(&self) -> bool {
        let has_file = self.text.replace(">&2", "").contains('>');
        ["echo", "printf"].contains(&self.first_word()) && !has_file
    }

    /// Whether the code of the command before it still counts.
    fn uses_earlier_code(&self) -> bool {
        USING_CODE.contains(&self.first_word())
            || self.text.contains("$?")
            || ["exit", "return"].contains(&&*self.text)
    }

    /// Whether `set -e` may be on after it, as it may after a file is read. `None` if it is as it was.
    fn stops_at_failures(&self) -> Option<bool> {
        match &*self.program {
            "." | "source" => Some(true),
            "set" if self.text.contains("errexit") => Some(!self.text.contains("+o errexit")),
            "set" if self.has_option('-', 'e') => Some(true),
            "set" if self.has_option('+', 'e') => Some(false),
            _ => None,
        }
    }
}

/// A check that cannot fail the script.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum UnheededCheck {
    /// A later command, or the next turn of a loop, throws its code away.
    Followed(String),
    /// The code of its pipe is that of the last command there.
    Piped(String),
    /// It decides only what is printed, as in `cmp a b || echo differs`.
    Reported(String),
}

/// The first check whose code is thrown away.
pub(super) fn unheeded_check(script: &str) -> Option<UnheededCheck> {
    let commands = commands(script);
    let mut stops_at_failures = false;
    for (index, command) in commands.iter().enumerate() {
        stops_at_failures = command.stops_at_failures().unwrap_or(stops_at_failures);
        if !command.is_check() {
            continue;
        }
        // The code of an `if` is that of the last command in it.
        let mut later = commands[index + 1..].iter();
        let next = later.find(|it| it.text != "fi" || !it.ends_list())?;

        // Another program may judge the lines that it is given.
        let is_passed_on = command.operator == "|" && PASSING_ON.contains(&&*next.program);
        if is_passed_on && !script.contains("pipefail") {
            return Some(UnheededCheck::Piped(command.text.clone()));
        }

        if only_chooses_message(&commands[index..]) {
            return Some(UnheededCheck::Reported(command.text.clone()));
        }

        if stops_at_failures && is_first_of_checks(&commands[index..]) {
            return Some(UnheededCheck::Followed(command.text.clone()));
        }

        // `set -e` takes no notice of a command after a `!`.
        let stops = stops_at_failures && command.first_word() != "!";
        if command.ends_list() && !next.uses_earlier_code() && !stops {
            return Some(UnheededCheck::Followed(command.text.clone()));
        }
    }
    None
}

/// Whether it is as in `cmp a b && cmp c d; rm a`, where `set -e` heeds only the last check.
fn is_first_of_checks(commands: &[Command]) -> bool {
    let Some(last) = commands.iter().position(Command::ends_list) else {
        return false;
    };
    let is_chain = commands[..last].iter().all(|it| it.operator == "&&");
    // A `test` before an `&&` is more likely a condition.
    let is_comparison = |it: &Command| it.program.ends_with("cmp") || it.program.ends_with("diff");
    let is_lost = commands
        .get(last + 1)
        .is_some_and(|it| !it.uses_earlier_code());
    last > 0 && is_chain && commands[..=last].iter().all(is_comparison) && is_lost
}

/// Whether the first command's code leads to nothing but messages, and is then lost.
fn only_chooses_message(commands: &[Command]) -> bool {
    let Some(last) = commands.iter().position(Command::ends_list) else {
        return false;
    };
    let tied = &commands[..last];
    let is_choice = tied.iter().all(|it| ["&&", "||"].contains(&&*it.operator));
    let messages = &commands[1..=last];
    if messages.is_empty() || !is_choice || !messages.iter().all(Command::is_message) {
        return false;
    }
    // Without an `||` the list keeps the code, but `set -e` takes no notice of it.
    let has_fallback = tied.iter().any(|it| it.operator == "||");
    let next = commands.get(last + 1);
    has_fallback || next.is_some_and(|next| !next.uses_earlier_code())
}

/// How many calls of `SetOdtParam` end the script, with no condition on them.
pub(super) fn calls_at_end(script: &str) -> usize {
    let commands = commands(script);
    let is_plain_call = |pair: &&[Command]| {
        pair[0].ends_list() && pair[1].first_word().eq_ignore_ascii_case("SetOdtParam")
    };
    commands.windows(2).rev().take_while(is_plain_call).count()
}

/// The first command that has `&>`.
pub(super) fn with_bash_redirection(script: &str) -> Option<String> {
    let mut commands = commands(script).into_iter();
    let found = commands.find(|command| command.has_bash_redirection)?;
    Some(found.text)
}

/// The last command that the script starts with `&`, if it neither waits nor kills.
pub(super) fn left_in_background(script: &str) -> Option<String> {
    if ends_its_own_programs(script) {
        return None;
    }
    let last_first = commands(script).into_iter().rev();
    let mut after_wait = last_first.take_while(|command| command.program != "wait");
    let found = after_wait.find(|command| command.operator == "&")?;
    Some(found.text)
}

/// Whether it runs `kill` anywhere, as for a server. That may be quoted, in a `trap`.
pub(super) fn ends_its_own_programs(script: &str) -> bool {
    let kills = |command: &Command| {
        let mut words = command
            .text
            .split(|c: char| c.is_whitespace() || "'\"(/;".contains(c));
        // Its first word may be the name of a function that it is in, or `xargs`.
        !command.is_message() && words.any(|word| word == "kill")
    };
    commands(script).iter().any(kills)
}

/// The first command that may come after the application, and has no code of its own.
///
/// If the script exits with the `expected` code, such a command either gave it, or never ran, or
/// had its own code thrown away.
pub(super) fn after_application(script: &str, expected: u8) -> Option<String> {
    let commands = commands(script);
    let is_harmless = |it: &Command| it.program.is_empty() || HARMLESS.contains(&&*it.program);
    let may_be_application = |it: &Command| !is_harmless(it) && !PREPARING.contains(&&*it.program);
    let first = commands.iter().position(may_be_application)?;
    for (index, command) in commands.iter().enumerate().skip(first + 1) {
        let next = commands.get(index + 1);
        let code = next.and_then(|next| next.text.strip_prefix("exit ")?.parse::<u8>().ok());
        let has_own_code = command.operator == "||" && code.is_some_and(|code| code != expected);
        if !is_harmless(command) && !has_own_code {
            return Some(command.text.clone());
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_that_nothing_waits_for_is_found() {
        for script in [
            "tux -d é &",
            "tux -d é & probe",
            "wait\ntux -d é &\nexit 0",
            "(tux -d é &)\ntrue",
            "tux -d é &\necho kill it\ntimeout --kill-after=5 9 probe # kill",
            "cat <<'END'\nwait\nEND\ntux -d \\\né&",
        ] {
            let found = left_in_background(script).unwrap_or_default();
            assert_eq!(found.replace("  ", " "), "tux -d é", "{script}");
        }
        for script in [
            "a && b 2>&1 | c '&' \\& # &",
            "a &\nb\nwait $!",
            "trap 'kill $!' EXIT\nserver &\nprobe",
            "stop() { /bin/kill $!; }\nserver &\nprobe; stop",
            "echo $((1 & 2))",
            "cat <<END >a\nTom & Jerry\nEND",
        ] {
            assert_eq!(left_in_background(script), None, "{script}");
        }
    }

    #[test]
    fn a_check_whose_code_is_thrown_away_is_found() {
        for (script, check) in [
            ("cmp a b\ncmp c d", "cmp a b"),
            ("probe; [ -f a ]; exit 0", "[ -f a ]"),
            ("if x; then\ngrep -iq a b\nfi\nrm b", "grep -iq a b"),
            ("set -e\n! grep -q a b\ntrue", "! grep -q a b"),
            ("set -e\ncmp a b && cmp c d\ntrue", "cmp a b"),
            ("/usr/bin/cmp a b\ntrue", "/usr/bin/cmp a b"),
            ("set -e\nset +e\ncmp a b\ntrue", "cmp a b"),
            ("for f in a b; do\ncmp $f c\ndone", "cmp $f c"),
        ] {
            let followed = UnheededCheck::Followed(check.to_owned());
            assert_eq!(unheeded_check(script), Some(followed));
        }
        for script in [
            "cmp a b || echo differs",
            "cmp a b && echo same || echo differs >&2",
            "set -e\ncmp a b && echo same\nrm a",
        ] {
            let reported = UnheededCheck::Reported("cmp a b".to_owned());
            assert_eq!(unheeded_check(script), Some(reported));
        }
        let piped = UnheededCheck::Piped("diff a b".to_owned());
        assert_eq!(unheeded_check("diff a b | tee log || exit 1"), Some(piped));
        for script in [
            "probe\ncmp a b",
            "set -eu\ncmp a b\ncmp c d",
            ". ./common\ncmp a b\ncmp c d",
            "cmp a b &&\ncmp c d",
            "cmp a b || exit 1\ngrep a b\ntrue",
            "cmp a b\ncode=$?\nrm a\nexit $code",
            "cmp a b; exit",
            "cmp a b && echo same",
            "cmp a b || { echo differs; exit 1; }\ntrue",
            "[ -f a ] || echo 1 >a\nprobe",
            "if x; then cmp a b; fi || exit 1\ntrue",
            "if probe && cmp a b\nthen true; fi",
            "while [ -f a ]; do sleep 1; done; true",
            "same() {\ncmp a b\n}\nsame",
            "if x; then cmp a b; else cmp c d; fi",
            "case $x in\na)\ncmp a b\n;;\nb) true ;;\nesac",
        ] {
            assert_eq!(unheeded_check(script), None, "{script}");
        }
    }

    #[test]
    fn a_command_that_an_expected_code_may_hide_is_found() {
        for (script, hidden) in [
            ("probe && cmp a b", Some("cmp a b")),
            ("set -e\n\"$APP\"\ncmp a b", Some("cmp a b")),
            ("probe\npython3 check.py", Some("python3 check.py")),
            ("probe; c=$?; cmp a b; exit $c", Some("cmp a b")),
            ("probe; c=$?; cmp a b || exit 3; exit $c", None),
            ("SetOdtParam a=b\ncp a b\ntest -f b && A='1 2' probe", None),
        ] {
            assert_eq!(after_application(script, 1).as_deref(), hidden, "{script}");
        }
    }
}
