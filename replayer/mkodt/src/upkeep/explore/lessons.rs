//! What an exploration takes from the suite: the scenarios' inputs, and their stored answers.

use std::path::Path;
use std::sync::Arc;

use dacapo_format::answers::{Answers, Exchange, Verb};
use dacapo_format::{Datum, EntryKind, Id, Interaction, events};
use dacapo_store::parts::{Expanded, Library};
use dacapo_store::{SideFiles, answers};
use dacapo_target::NodePath;

use crate::suite::workspace::Test;
use crate::upkeep::draft::Draft;
use crate::upkeep::error::UpkeepError;

/// So many steps, and so many exchanges, are taken from one scenario.
const MOST_OF_ONE: usize = 5000;

/// Those of all the scenarios in a framework, the explored test's own first.
#[derive(Clone)]
pub(super) struct Lessons {
    /// Between two scenarios is a note.
    inputs: Vec<Interaction>,
    answers: Vec<Vec<Exchange>>,
}

impl Lessons {
    /// A scenario that cannot be read teaches nothing. Its own replay says what is wrong with it.
    pub(super) fn around(test: &Test) -> Self {
        let mut library = Library::new(&test.input_folder());
        let mut names = library.names();
        names.sort_by_key(|name| *name != test.name);
        let mut lessons = Self {
            inputs: Vec::new(),
            answers: Vec::new(),
        };
        for name in names {
            let record = library.record_of(&name);
            if let Ok(whole) = library.read(&record) {
                lessons.learn_inputs(whole.steps());
                for files in SideFiles::all(&record) {
                    lessons.answers.extend(exchanges_of(&whole, &files.answers));
                }
            }
        }
        lessons
    }

    fn learn_inputs(&mut self, steps: &[Interaction]) {
        // Only a test's script knows the file that has its cells.
        let is_known = |it: &&Interaction| it.kind() == EntryKind::Input && it.cells.is_empty();
        let inputs = steps.iter().filter(is_known);
        for step in inputs.take(MOST_OF_ONE) {
            // Of "a", "an" and "ann", only the last is a value.
            self.inputs.pop_if(|last| is_typed_on(last, step));
            self.inputs.push(step.clone());
        }
        let root = NodePath::root();
        let end = Interaction::new(Id::Serial(0), root.as_str(), events::NOTE);
        self.inputs.push(end);
    }

    /// A question may have several answers, of which a run gets the first. So each run has its order.
    pub(super) fn shuffle(&mut self, rng: &mut fastrand::Rng) {
        rng.shuffle(&mut self.answers);
    }

    /// Writes the record, and the answers beside it, that an application learns from.
    pub(super) fn write(&self, record: &Path) -> Result<(), UpkeepError> {
        let mut draft = Draft::of_steps(self.inputs.clone());
        draft.answers = Some(Arc::new(Answers {
            exchanges: self.answers.concat(),
            closing_comments: Vec::new(),
        }));
        draft.write_scratch(record)
    }
}

/// The calls and streams, with what came for them.
fn exchanges_of(whole: &Expanded, file: &Path) -> Option<Vec<Exchange>> {
    let own = answers::read_optional(file).ok()?;
    let mut exchanges = whole.answers(own.unwrap_or_default()).ok()?.exchanges;
    exchanges.retain(|it| it.verb != Verb::Read);
    exchanges.truncate(MOST_OF_ONE);
    Some(exchanges)
}

/// Whether a step gives a field the text of the one before it, and more.
fn is_typed_on(earlier: &Interaction, later: &Interaction) -> bool {
    let (Some(old), Some(new)) = (text_of(earlier), text_of(later)) else {
        return false;
    };
    let is_longer = new.len() > old.len() && new.starts_with(old);
    is_longer && earlier.path == later.path && earlier.event == later.event
}

fn text_of(step: &Interaction) -> Option<&str> {
    step.arguments().first().and_then(Datum::text)
}
