//! Here-documents that run past their end marker, and so take commands for text.
//!
//! This is no parser of the shell, so what it finds gives only a warning.

use super::last_command::outline;

/// What a `<<` opens.
struct Document {
    marker: String,
    /// Whether it has `<<-`.
    strips_tabs: bool,
}

/// A warning for each here-document that has no end, or that ends at a later one's marker.
pub(super) fn unended(script: &str) -> Vec<String> {
    let mut warnings = Vec::new();
    let mut lines = script.lines().zip(1..);
    let mut command = String::new();
    while let Some((line, number)) = lines.next() {
        if command.is_empty() && line.trim_start().starts_with('#') {
            continue;
        }
        command.push_str(line);
        if goes_on(&command) {
            command.push('\n');
            continue;
        }
        for document in documents(&command) {
            if let Some(fault) = document.read(&mut lines) {
                warnings.push(format!(
                    "the here-document of line {number} {fault}, so any commands after it \
                     are taken as its text: put `{}` alone on a line, with no space around it",
                    document.marker
                ));
            }
        }
        command.clear();
    }
    warnings
}

impl Document {
    /// Reads past its text, and says what is wrong with its end.
    fn read<'a>(&self, lines: &mut impl Iterator<Item = (&'a str, usize)>) -> Option<String> {
        let mut near_miss = None;
        let mut holds_another = false;
        let mut has_end = false;
        for (line, number) in lines {
            if self.ends_at(line) {
                has_end = true;
                break;
            }
            if near_miss.is_some() {
                holds_another |= documents(line).iter().any(|it| it.marker == self.marker);
            } else if line.trim() == self.marker {
                near_miss = Some(number);
            }
        }
        // An indented marker may be meant as text, unless the end is plainly another document's.
        if has_end && !holds_another {
            return None;
        }
        Some(match near_miss {
            Some(number) => format!("does not end at line {number}"),
            None => "never ends".to_owned(),
        })
    }

    fn ends_at(&self, line: &str) -> bool {
        if self.strips_tabs {
            line.trim_start_matches('\t') == self.marker
        } else {
            line == self.marker
        }
    }
}

/// Whether a quote or a bracket is open at its end.
fn goes_on(command: &str) -> bool {
    let probe = format!("{command}\n;");
    let shape = outline(&probe);
    // A comment makes the outline shorter, and starts only where nothing is open.
    shape.len() == probe.len() && !shape.ends_with(';')
}

fn documents(command: &str) -> Vec<Document> {
    // Bash's `<<<` takes a word, and no lines.
    let shape = outline(command).replace("<<<", "___");
    let mut documents = Vec::new();
    for (position, operator) in shape.match_indices("<<") {
        let rest = &shape[position + operator.len()..];
        let from_word = rest.strip_prefix('-').unwrap_or(rest).trim_start();
        let start = shape.len() - from_word.len();
        let length = from_word.find([' ', '\t', ';', '&', '|', '<', '>', ')']);
        let word = &command[start..start + length.unwrap_or(from_word.len())];
        if !word.is_empty() {
            documents.push(Document {
                marker: word.replace(['\'', '"', '\\'], ""),
                strips_tabs: rest.starts_with('-'),
            });
        }
    }
    documents
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_marker_that_the_shell_does_not_take_for_the_end_is_found() {
        for (script, fault) in [
            ("cat <<EOF\na\n  EOF\ncmp a b", "does not end at line 3"),
            ("cat <<'É' >a\nÉ \ncmp a b", "does not end at line 2"),
            ("cat <<-EOF\n  EOF\ncmp a b", "does not end at line 2"),
            (
                "cat <<A\n\tA\ncmp a b\ncat <<A\nA",
                "does not end at line 2",
            ),
            (
                "# it's\ncat << EOF # it's\nEND\ncmp a b",
                "line 2 never ends",
            ),
        ] {
            let warnings = unended(script);
            assert_eq!(warnings.len(), 1, "{script}");
            assert!(warnings[0].contains(fault), "{warnings:?}");
        }
    }

    #[test]
    fn a_sound_document_and_what_only_looks_like_one_give_no_warning() {
        for script in [
            "cat <<EOF>a\nit's <<B\n  EOF\nEOF",
            "cat <<-\\EOF\n\ta\n\tEOF\n",
            "cat <<\"THE END\"; cat <<B|wc\nTHE END\nB",
            "echo $((1 << 2)) '<<A' # <<B",
            "echo '\ncout << endl\n' >a.cc",
            "a=$(cat <<EOF\nb\nEOF\n)",
            "cat <<<word",
        ] {
            assert_eq!(unended(script), [""; 0], "{script}");
        }
    }
}
