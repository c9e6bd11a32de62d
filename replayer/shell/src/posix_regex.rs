//! The expressions of `grep`, in the syntax of the `regex` crate.

/// In a basic expression these stand for themselves, and have their meaning after a backslash.
const PLAIN_IF_BASIC: &str = "+?|(){}";

pub(crate) fn translate(posix: &str, is_extended: bool) -> String {
    let mut pattern = String::new();
    let mut rest = posix;
    // Whether nothing has come since the start of the expression, of a group or of a choice.
    let mut is_at_start = true;
    while let Some(character) = take(&mut rest) {
        let is_at_end = rest.is_empty() || rest.starts_with(r"\)") || rest.starts_with(r"\|");
        let was_at_start = std::mem::take(&mut is_at_start);
        match character {
            '[' => copy_brackets(&mut rest, &mut pattern),
            '\\' => match take(&mut rest) {
                Some(next) if !is_extended && PLAIN_IF_BASIC.contains(next) => {
                    pattern.push(next);
                    is_at_start = matches!(next, '(' | '|');
                }
                // The crate has more classes than `grep`, such as `\d`.
                Some(next) if next.is_alphabetic() && !"bBsSwW".contains(next) => {
                    pattern.push(next)
                }
                next => pattern.extend(['\\'].into_iter().chain(next)),
            },
            _ if is_extended => pattern.push(character),
            '^' if was_at_start => pattern.push('^'),
            '$' if is_at_end => pattern.push('$'),
            '*' if !was_at_start && pattern != "^" => pattern.push('*'),
            '.' => pattern.push('.'),
            _ => pattern += &regex_escape(character),
        }
    }
    pattern
}

/// From after a `[`. In POSIX's brackets nothing is escaped, and a `]` that comes first is plain.
fn copy_brackets(rest: &mut &str, pattern: &mut String) {
    pattern.push('[');
    if rest.starts_with('^') {
        pattern.extend(take(rest));
    }
    let mut is_first = true;
    while let Some(character) = take(rest) {
        let class = rest.strip_prefix(':').and_then(|it| it.split_once(":]"));
        match (character, class) {
            (']', _) if !is_first => return pattern.push(']'),
            ('[', Some((name, after))) => {
                pattern.extend(["[:", name, ":]"]);
                *rest = after;
            }
            ('-', _) => pattern.push('-'),
            _ => *pattern += &regex_escape(character),
        }
        is_first = false;
    }
}

fn take(text: &mut &str) -> Option<char> {
    let first = text.chars().next()?;
    *text = &text[first.len_utf8()..];
    Some(first)
}

fn regex_escape(character: char) -> String {
    regex::escape(&character.to_string())
}
