//! What a script ends on, and so whose exit code it has.
//!
//! This is no parser of the shell. Where it cannot be sure, it finds nothing.

/// Commands whose code says whether a check has passed, and is never an application's.
const CHECKS: [&str; 8] = ["cmp", "diff", "grep", "test", "[", "false", "!", "cd"];
/// Words by which a script may end before its last line, or with another code.
const WAYS_OUT: [&str; 7] = ["exit", "exec", "return", "set", "trap", ".", "source"];
/// A line that ends so goes on in the next.
const CONTINUATIONS: [&str; 3] = ["&&", "|", "\\"];

/// The lines that are neither blank nor comments.
pub(super) fn code_lines(script: &str) -> impl DoubleEndedIterator<Item = &str> {
    let lines = script.lines().map(str::trim);
    lines.filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// The script's last command, if a code other than 0 can only have come from a check in it.
///
/// `has_reached_end` says that the shell has run that command, and met no `exit`.
pub(super) fn failed_check(script: &str, has_reached_end: bool) -> Option<String> {
    let line = last_line(script);
    let outline = outline(&line);
    let mut code = outline.trim_end_matches([';', ' ']);
    if !has_reached_end {
        code = before_only_exit(code, script)?;
    }
    let start = code.rfind(';').map_or(0, |semicolon| semicolon + 1);
    // What fails before an `||` does not give the code.
    let last_choice = code[start..].rsplit("||").next()?;
    let is_check = |pipeline| has_code_of_check(pipeline, script);
    let has_only_checks = last_choice.split("&&").all(is_check);
    has_only_checks.then(|| line[start..code.len()].trim().to_owned())
}

/// The `...` of `... || exit 1` or `...; exit $?`, if the script has no other way out.
fn before_only_exit<'a>(code: &'a str, script: &str) -> Option<&'a str> {
    let is_separator = |c: char| c.is_whitespace() || ";&|(){}".contains(c);
    let words = code_lines(script).flat_map(|line| line.split(is_separator));
    if words.filter(|word| WAYS_OUT.contains(word)).count() != 1 {
        return None;
    }
    let (before, status) = code.rsplit_once("exit")?;
    match status.trim() {
        "" | "$?" => {
            let before = before.trim_end();
            before.strip_suffix(';').or(before.strip_suffix("||"))
        }
        number if number.parse::<u8>().is_ok() => before.trim_end().strip_suffix("||"),
        _ => None,
    }
}

fn has_code_of_check(pipeline: &str, script: &str) -> bool {
    let is_check = |command: &str| {
        let program = command.split_whitespace().next();
        program.is_some_and(|program| CHECKS.contains(&program))
    };
    if script.contains("pipefail") {
        pipeline.split('|').all(is_check)
    } else {
        pipeline.rsplit('|').next().is_some_and(is_check)
    }
}

/// With the lines that it continues.
fn last_line(script: &str) -> String {
    let mut lines = code_lines(script).rev();
    let mut joined = lines.next().unwrap_or_default().to_owned();
    let goes_on = |line: &&str| CONTINUATIONS.iter().any(|end| line.ends_with(end));
    for line in lines.take_while(goes_on) {
        joined = format!("{} {joined}", line.trim_end_matches('\\'));
    }
    joined
}

/// The line without its comment, and with `_` for each byte that is quoted or in brackets.
///
/// So what is left of `;`, `&` and `|` are the line's own operators, each in its place.
pub(super) fn outline(line: &str) -> String {
    let mut outline = String::new();
    // The characters that will end what is open, the innermost last.
    let mut closers = Vec::new();
    let mut is_escaped = false;
    for c in line.chars() {
        let closer = closers.last().copied();
        let is_plain = closer.is_none() && !is_escaped;
        match c {
            _ if is_escaped => is_escaped = false,
            _ if Some(c) == closer => closers.truncate(closers.len() - 1),
            _ if closer == Some('\'') => {}
            '\\' => is_escaped = true,
            _ if closer == Some('"') => {}
            '\'' | '"' | '`' => closers.push(c),
            '(' => closers.push(')'),
            '#' if is_plain && outline.ends_with([' ', '\t']) => break,
            _ => {}
        }
        if is_plain {
            outline.push(c);
        } else {
            outline.push_str(&"_".repeat(c.len_utf8()));
        }
    }
    outline.trim_end().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_last_command_that_only_checks_is_found() {
        for command in [
            "cmp a b",
            "[ -f é ]",
            "cmp a b && cmp c d",
            "cat a | grep 'x|é;y' 2>&1",
            "probe || cmp a b",
        ] {
            for script in [
                format!("probe\n{command}\n\n# end\n"),
                format!("probe; {command}; # a | b"),
            ] {
                assert_eq!(failed_check(&script, true).as_deref(), Some(command));
            }
        }
        assert!(failed_check("cmp a b &&\n cmp c \\\n d", true).is_some());
    }

    #[test]
    fn a_code_that_may_be_the_applications_is_no_checks() {
        for script in [
            "cmp a b\nprobe",
            "probe && cmp a b",
            "probe &&\n cmp a b",
            "test -f a && probe",
            "grep x a | probe",
            "probe $(ls | grep x)",
            "probe 'a; cmp a b'",
            "set -o pipefail\nprobe | grep x",
        ] {
            assert_eq!(failed_check(script, true), None, "{script}");
        }
    }

    #[test]
    fn an_exit_is_a_checks_only_if_there_is_no_other_way_out() {
        for script in ["probe\ncmp a b || exit 1", "probe; cmp a b; exit $?"] {
            assert_eq!(failed_check(script, false).as_deref(), Some("cmp a b"));
        }
        for script in [
            "probe || exit 1\ncmp a b",
            "probe || exit 1\ncmp a b || exit 1",
            "set -e\nprobe\ncmp a b || exit 1",
            "probe && cmp a b || exit 1",
            "probe\ncmp a b; exit 1",
        ] {
            assert_eq!(failed_check(script, false), None, "{script}");
        }
    }
}
