//! Who waits for the results of a command line that does not parse as a whole.
//!
//! Clap stops at the first slip, so the flags of one letter are picked out by hand.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::CommandFactory;

use crate::arguments::{Arguments, DEFAULT_JUNIT_FILE};

/// The flags of one letter, each with its value if it has one.
pub(crate) struct ShortFlags(Vec<(char, Option<OsString>)>);

impl ShortFlags {
    /// From normalised words, such as `-m -f FILE`, `-mf FILE`, `-mfFILE` or `-f=FILE`.
    pub(crate) fn pick(words: &[OsString]) -> Self {
        let mut flags = Vec::new();
        let mut words = words.iter().peekable();
        while let Some(word) = words.next() {
            let word = word.to_string_lossy();
            let Some(letters) = word.strip_prefix('-').filter(|it| !it.starts_with('-')) else {
                continue;
            };
            for (offset, letter) in letters.char_indices() {
                if !takes_value(letter) {
                    flags.push((letter, None));
                    continue;
                }
                let glued = &letters[offset + letter.len_utf8()..];
                let value = if glued.is_empty() {
                    // Only the text of -c may look like a flag.
                    let is_value = |next: &&OsString| letter == 'c' || !is_flag(next);
                    words.next_if(is_value).cloned()
                } else {
                    Some(glued.strip_prefix('=').unwrap_or(glued).into())
                };
                flags.push((letter, value));
                break;
            }
        }
        Self(flags)
    }

    pub(crate) fn junit_file(&self) -> Option<PathBuf> {
        let file = self.value(&['f']).unwrap_or(DEFAULT_JUNIT_FILE.into());
        self.has(&['m']).then(|| file.into())
    }

    /// Empty for the default one.
    pub(crate) fn listener(&self) -> Option<String> {
        let letters = ['k', 't'];
        let address = self.value(&letters).unwrap_or_default();
        self.has(&letters)
            .then(|| address.to_string_lossy().into_owned())
    }

    /// Whether cases are to be run, and not listed or stopped.
    pub(crate) fn asks_for_run(&self) -> bool {
        !self.has(&['l', 'z'])
    }

    fn has(&self, letters: &[char]) -> bool {
        self.0.iter().any(|(letter, _)| letters.contains(letter))
    }

    fn value(&self, letters: &[char]) -> Option<OsString> {
        let (_, value) = self.0.iter().find(|(it, _)| letters.contains(it))?;
        value.clone()
    }
}

fn is_flag(word: &OsString) -> bool {
    word.as_encoded_bytes().starts_with(b"-")
}

fn takes_value(letter: char) -> bool {
    let command = Arguments::command();
    let mut flags = command.get_arguments();
    flags.any(|flag| flag.get_short() == Some(letter) && flag.get_action().takes_values())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn picked(line: &str) -> ShortFlags {
        let words: Vec<OsString> = line.split(' ').map(OsString::from).collect();
        ShortFlags::pick(&words)
    }

    #[test]
    fn the_report_is_found_however_the_flags_are_joined() {
        for line in ["-m -f r", "-mf r", "-emfr", "-f=r --slip -om", "-x -mf r"] {
            assert_eq!(picked(line).junit_file(), Some("r".into()), "{line}");
        }
        for line in ["-f r", "-dm -f r", "-c -m -f r", "--m"] {
            assert_eq!(picked(line).junit_file(), None, "{line}");
        }
    }

    #[test]
    fn a_listener_may_have_no_address() {
        assert_eq!(picked("-et host:1").listener().unwrap(), "host:1");
        assert_eq!(picked("-k -d mine").listener().unwrap(), "");
        assert_eq!(picked("-d kit").listener(), None);
    }
}
