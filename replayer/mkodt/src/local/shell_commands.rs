//! A script's text, split into simple commands.
//!
//! This is no parser of the shell. It knows quotes, operators and here-documents, and no nesting.

use super::last_command::{code_lines, outline};

/// Words that come before a command, or that end a block.
const KEYWORDS: [&str; 12] = [
    "if", "then", "else", "elif", "fi", "while", "until", "do", "done", "{", "}", "!",
];

/// One simple command.
pub(super) struct Command {
    pub(super) text: String,
    /// In lower case. It is empty if the command only sets variables.
    pub(super) program: String,
    /// The `;`, `&`, `|`, `&&` or `||` after it, if there is one on its line.
    pub(super) operator: String,
    /// Whether it has bash's `&>`, which to a POSIX shell is `&` and then `>`.
    pub(super) has_bash_redirection: bool,
}

impl Command {
    pub(super) fn first_word(&self) -> &str {
        self.text.split_whitespace().next().unwrap_or_default()
    }

    /// Whether no operator ties the next command to it.
    pub(super) fn ends_list(&self) -> bool {
        ["", ";"].contains(&&*self.operator)
    }

    pub(super) fn has_option(&self, sign: char, letter: char) -> bool {
        let words = self.text.split_whitespace();
        let mut options = words.filter_map(|word| word.strip_prefix(sign));
        options.any(|letters| !letters.starts_with(sign) && letters.contains(letter))
    }
}

pub(super) fn commands(script: &str) -> Vec<Command> {
    let script = script.replace("\\\n", " ");
    let mut commands = Vec::new();
    let mut lines = code_lines(&script);
    while let Some(line) = lines.next() {
        // A subshell's commands count as the script's own.
        let inner = line.strip_prefix('(').and_then(|it| it.strip_suffix(')'));
        let line = inner.unwrap_or(line);
        // These redirect, and keep their length so that the outline still fits the line.
        let posix_shape = outline(line).replace(">&", ">_").replace("<&", "<_");
        let shape = posix_shape.replace("&>", "_>");

        let is_operator = |c: char| ";&|".contains(c);
        let mut start = 0;
        while start < shape.len() {
            let length = shape[start..].find(is_operator);
            let end = length.map_or(shape.len(), |length| start + length);
            let next = shape.len() - shape[end..].trim_start_matches(is_operator).len();
            commands.push(Command {
                text: line[start..end].trim().to_owned(),
                program: program(&shape[start..end]),
                operator: shape[end..next].to_owned(),
                has_bash_redirection: posix_shape[start..end].contains("&>"),
            });
            start = next;
        }
        if let Some(position) = shape.find("<<") {
            let end_word = document_end(&line[position..]);
            lines.find(|line| *line == end_word);
        }
    }
    commands
}

/// The operator, if there is one, after which even `sh -e` would not notice a failure.
pub(crate) fn hiding_operator(script: &str) -> Option<String> {
    let commands = commands(script);
    let hides = |(position, command): &(usize, &Command)| match &*command.operator {
        "|" | "&" => true,
        // Only the last list gives its code to the script.
        "&&" => commands[*position..commands.len() - 1]
            .iter()
            .any(Command::ends_list),
        _ => false,
    };
    let (_, command) = commands.iter().enumerate().find(hides)?;
    Some(command.operator.clone())
}

fn program(command: &str) -> String {
    let mut words = command.split_whitespace();
    let word = words.find(|word| !KEYWORDS.contains(word) && !word.contains('='));
    word.unwrap_or_default().to_lowercase()
}

/// The `END` of `<<-'END' >file`.
fn document_end(redirection: &str) -> &str {
    let rest = redirection.trim_start_matches(['<', '-', ' ', '\'', '"', '\\']);
    let mut words = rest.split([' ', '\'', '"', '>', ';', '|']);
    words.next().unwrap_or_default()
}
