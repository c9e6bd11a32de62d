//! What a person could do to a node: the moves that the explorer tries, and the controls that
//! coverage counts.
//!
//! A seed must repeat its run, so the number and the order of the draws here must not change.

use std::path::{Path, PathBuf};

use fastrand::Rng;

use crate::input::{Content, Input};

/// Texts that have broken applications before, among some ordinary ones.
const TEXTS: [&str; 16] = [
    "",
    " ",
    "a",
    "Bolt",
    "0",
    "1",
    "-1",
    "2.5",
    "1,5",
    "1e308",
    "NaN",
    "99999999999999999999",
    "é漢字🙂",
    "a/b%",
    "<&\"'>",
    "../x",
];
/// One text in so many is very long.
const LONG_TEXT_ODDS: u8 = 16;
const WORDS_IN_LONG_TEXT: usize = 200;
const INPUT_FOLDER: &str = "${ADL_ODT_IN}";
const TEMPORARY_FOLDER: &str = "${ADL_ODT_TMP}";
/// There are few names to write to, so that a run also overwrites what it has written.
const FILES_TO_WRITE: u8 = 3;

/// Inputs for one node that belong together, as a press and its release do.
#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    /// There is at least one.
    pub inputs: Vec<Input>,
    /// How often to make it, beside others. An ordinary move has 1.
    pub share: f64,
    /// Whether a drop must follow.
    pub is_drag: bool,
}

impl Move {
    /// The start of a drag.
    pub fn drag(input: Input) -> Self {
        Self {
            is_drag: true,
            ..Self::from(input)
        }
    }
}

impl From<Input> for Move {
    fn from(input: Input) -> Self {
        Self {
            inputs: vec![input],
            share: 1.0,
            is_drag: false,
        }
    }
}

/// Something that a person can use, and that a test should: a node, or one of its buttons.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Control {
    /// What follows the node's path in the control's name. It is empty for the node itself.
    pub suffix: String,
    /// The one event that uses it. `None` if any does.
    pub event: Option<String>,
}

impl Control {
    /// The node itself, which any input uses.
    pub fn whole_node() -> Self {
        Self {
            suffix: String::new(),
            event: None,
        }
    }

    /// A button that is not a node of its own.
    pub fn button(name: &str, event: &str) -> Self {
        Self {
            suffix: format!(" [{name}]"),
            event: Some(event.to_owned()),
        }
    }

    /// Whether giving this input to the node uses the control.
    pub fn is_used_by(&self, input: &Input) -> bool {
        match &self.event {
            Some(event) => event == input.event(),
            None => true,
        }
    }
}

type SecretLookup = Box<dyn Fn(&str) -> Option<String>>;

/// Makes up the data of inputs. Paths and passwords come as a record holds them.
pub struct Dice {
    /// The one source of chance in a run.
    pub rng: Rng,
    files: Vec<PathBuf>,
    secret_for: SecretLookup,
}

impl Dice {
    /// `files` are those that may be read, relative to `InputData`. `secret_for` takes a node's
    /// name, and gives the `${VARIABLE}` that stands for its password, if that variable is set.
    pub fn new(seed: u64, files: Vec<PathBuf>, secret_for: SecretLookup) -> Self {
        Self {
            rng: Rng::with_seed(seed),
            files,
            secret_for,
        }
    }

    /// One of the options, of which there must be at least one.
    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.rng.usize(..options.len())]
    }

    /// A position among so many things. `None` if there are none.
    pub fn index(&mut self, count: usize) -> Option<usize> {
        if count == 0 {
            return None;
        }
        Some(self.rng.usize(..count))
    }

    /// True once in so many times.
    pub fn one_in(&mut self, times: u8) -> bool {
        self.rng.u8(..times) == 0
    }

    /// A width and a height for a window, in logical pixels.
    pub fn window_size(&mut self) -> (u32, u32) {
        let width = self.rng.u32(200..2000);
        let height = self.rng.u32(150..1200);
        (width, height)
    }

    /// Text for a field of one line, which holds this content and whose node has this name.
    pub fn line(&mut self, content: Content, name: &str) -> String {
        match content {
            Content::PathToRead => return self.file_to_read(None).unwrap_or_default(),
            Content::PathToWrite => return self.file_to_write(None),
            Content::Secret => {
                // The right password only half of the time, so that a wrong one is tried too.
                if let Some(secret) = (self.secret_for)(name)
                    && self.rng.bool()
                {
                    return secret;
                }
            }
            Content::Plain => {}
        }
        if self.one_in(LONG_TEXT_ODDS) {
            return long_text();
        }
        self.pick(&TEXTS).to_owned()
    }

    /// Text for a field of any number of lines.
    pub fn lines(&mut self) -> String {
        if self.one_in(LONG_TEXT_ODDS) {
            return long_text();
        }
        let has_two_lines = self.rng.bool();
        let mut text = self.pick(&TEXTS).to_owned();
        if has_two_lines {
            text.push('\n');
            text += self.pick(&TEXTS);
        }
        text
    }

    /// A file that exists, with this extension if one is given. `None` if there is no such file.
    pub fn file_to_read(&mut self, extension: Option<&str>) -> Option<String> {
        let fits = |file: &&PathBuf| extension.is_none_or(|wanted| has_extension(file, wanted));
        let fitting: Vec<&PathBuf> = self.files.iter().filter(fits).collect();
        let file = self.rng.choice(fitting)?;
        // Name by name, since a record separates them with `/` on every system.
        let mut path = INPUT_FOLDER.to_owned();
        for name in file {
            path.push('/');
            path += name.to_str()?;
        }
        Some(path)
    }

    /// A file that may be written, with this extension or else `txt`.
    pub fn file_to_write(&mut self, extension: Option<&str>) -> String {
        let number = self.rng.u8(1..=FILES_TO_WRITE);
        let extension = extension.unwrap_or("txt");
        format!("{TEMPORARY_FOLDER}/file{number}.{extension}")
    }

    /// A folder that exists.
    pub fn folder(&self) -> String {
        TEMPORARY_FOLDER.to_owned()
    }
}

fn long_text() -> String {
    "long ".repeat(WORDS_IN_LONG_TEXT)
}

fn has_extension(file: &Path, wanted: &str) -> bool {
    let extension = file.extension();
    extension.is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dice() -> Dice {
        let files = vec![Path::new("parts").join("bolt.JSON"), "notes.txt".into()];
        let secret_for = |name: &str| (name == "Pin").then(|| "${PIN}".to_owned());
        Dice::new(1, files, Box::new(secret_for))
    }

    #[test]
    fn a_file_to_read_has_the_extension_and_is_spelt_as_in_a_record() {
        let file = dice().file_to_read(Some("json"));
        assert_eq!(file.as_deref(), Some("${ADL_ODT_IN}/parts/bolt.JSON"));
        assert_eq!(dice().file_to_read(Some("svg")), None);
    }

    #[test]
    fn only_a_field_whose_password_is_set_is_given_it() {
        let mut dice = dice();
        let mut gets_password =
            |name| (0..50).any(|_| dice.line(Content::Secret, name) == "${PIN}");
        assert!(gets_password("Pin"));
        assert!(!gets_password("Other"));
    }

    #[test]
    fn a_button_is_used_by_its_own_event_and_a_whole_node_by_any() {
        let button = Control::button("Ok", "Accept");
        assert_eq!(button.suffix, " [Ok]");
        assert!(button.is_used_by(&Input::new("Accept")));
        assert!(!button.is_used_by(&Input::new("Dismiss")));
        assert!(Control::whole_node().is_used_by(&Input::new("Dismiss")));
    }
}
