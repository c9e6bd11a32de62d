//! The kinds of entry in a record. This is the only module that tells them apart.
//!
//! A widget may give its inputs any names, so the record's own must not shadow them. Notes, the
//! clock, arrivals and includes are addressed to the root, where no widget is. A checkpoint is
//! addressed to a widget, so an input with a checkpoint's name is stored with a prefix.

use std::borrow::Cow;

use dacapo_target::{APPLICATION, Input, NodePath, ROOT};

use crate::answers::Verb;
use crate::datum::Datum;
use crate::id::Id;
use crate::interaction::Interaction;
use crate::status_word::StatusWord;

/// What sets a widget's input apart from the checkpoint of the same name.
const INPUT_PREFIX: &str = "Input:";
/// What a hand-written line's verb is stored with, while it has not become an event.
pub(crate) const VERB_PREFIX: &str = "Step:";

/// The events of the record's own entries, for those who write them.
///
/// To recognise an entry, ask [`Interaction::kind`](crate::Interaction::kind).
pub mod events {
    /// Compares a property (datum 3) with a value (datum 4).
    pub const CHECK_PROPERTY: &str = "CheckProperty";
    /// Compares a picture of the target with the baseline named in datum 3. Datum 4 is the share
    /// of pixels that may differ, in per cent, and the rest are the paths of masked nodes.
    pub const CHECK_PICTURE: &str = "CheckPicture";
    /// Holds a remark (datum 3), which a later failure quotes. Its target is the root.
    pub const NOTE: &str = "Note";
    /// Moves the clock, and nothing else. Its target is the root.
    pub const CLOCK: &str = "Clock";
    /// Moves the clock on by the milliseconds in datum 3. Its target is the root.
    pub const WAIT: &str = "Step:wait";
    /// Delivers the stored answer to the call named in datum 3. Its target is the root.
    pub const ANSWER: &str = "Answer";
    /// Delivers a stored item of the stream named in datum 3. Its target is the root.
    pub const ITEM: &str = "Item";
    /// Stands for the steps of the part named in datum 3. Its target is the root.
    pub const INCLUDE: &str = "Include";
}

/// What a replay is to do with an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryKind {
    /// Deliver it to its target.
    Input,
    /// Compare a property of its target with a value.
    CheckProperty,
    /// Compare a picture of its target with a baseline.
    CheckPicture,
    /// Remember a remark.
    Note,
    /// Only move the clock.
    Clock,
    /// Deliver the answer or the item that is [stored](crate::answers) under its ID.
    Arrival,
    /// Play another record in its place.
    Include,
}

/// The event under which a widget's input is stored.
///
/// [`Interaction::input_event`] is the reverse.
pub fn stored_event(event: &str) -> Cow<'_, str> {
    if needs_prefix(event) {
        format!("{INPUT_PREFIX}{event}").into()
    } else {
        event.into()
    }
}

/// A name that already looks prefixed gains one more, so that taking one off is always right.
fn needs_prefix(event: &str) -> bool {
    let bare = event.trim_start_matches(INPUT_PREFIX);
    matches!(bare, events::CHECK_PROPERTY | events::CHECK_PICTURE)
}

impl Interaction {
    /// What kind of entry this is.
    #[inline]
    pub fn kind(&self) -> EntryKind {
        match &*self.event {
            events::CHECK_PROPERTY => EntryKind::CheckProperty,
            events::CHECK_PICTURE => EntryKind::CheckPicture,
            events::NOTE if self.cannot_be_input() => EntryKind::Note,
            events::CLOCK | events::WAIT if self.cannot_be_input() => EntryKind::Clock,
            events::ANSWER | events::ITEM if self.path.depth() <= 1 => EntryKind::Arrival,
            events::INCLUDE if self.path.depth() <= 1 => EntryKind::Include,
            _ => EntryKind::Input,
        }
    }

    /// The entry that stands for the steps of a part.
    pub fn include(id: Id, part: &str) -> Self {
        let mut entry = Self::new(id, NodePath::root().as_str(), events::INCLUDE);
        entry.data = vec![ROOT.into(), StatusWord::new(true, true).into(), part.into()];
        entry
    }

    /// The name of the part that it includes, if it is such an entry.
    pub fn included_part(&self) -> Option<&str> {
        if self.kind() != EntryKind::Include {
            return None;
        }
        let name = self.arguments().first().and_then(Datum::text);
        Some(name.unwrap_or_default())
    }

    /// Of an arrival, whether it is an answer or an item, and the name of its call or stream.
    pub fn arrival(&self) -> Option<(Verb, &str)> {
        if self.kind() != EntryKind::Arrival {
            return None;
        }
        let is_answer = &*self.event == events::ANSWER;
        let verb = if is_answer { Verb::Answer } else { Verb::Item };
        let name = self.arguments().first().and_then(Datum::text);
        Some((verb, name.unwrap_or_default()))
    }

    /// The milliseconds that it lets pass, if it is a wait.
    pub fn wait(&self) -> Option<u64> {
        if self.kind() != EntryKind::Clock || &*self.event != events::WAIT {
            return None;
        }
        self.arguments().first()?.whole()?.try_into().ok()
    }

    /// Whether it compares something, and so changes nothing.
    pub fn is_checkpoint(&self) -> bool {
        matches!(
            self.kind(),
            EntryKind::CheckProperty | EntryKind::CheckPicture
        )
    }

    /// The event by the name that its widget knows: the reverse of [`stored_event`].
    #[inline]
    pub fn input_event(&self) -> &str {
        match self.event.strip_prefix(INPUT_PREFIX) {
            Some(unprefixed) if needs_prefix(unprefixed) => unprefixed,
            _ => &self.event,
        }
    }

    /// The event and the data from 3 on, as a widget sees them.
    ///
    /// Paths and passwords stay as the record holds them.
    pub fn input(&self) -> Input {
        let event = self.input_event();
        // Sharing the stored name saves a replay an allocation at every step.
        let mut input = if event.len() == self.event.len() {
            Input::new(self.event.clone())
        } else {
            Input::new(event)
        };
        for datum in self.arguments() {
            input = input.with(datum.value());
        }
        input
    }

    /// Whether its target is one that takes no input named `Note` or `Clock`.
    ///
    /// A capture addresses those entries to the root. XML that a person wrote may have them at the
    /// application or at one of ITC's widgets.
    fn cannot_be_input(&self) -> bool {
        let class = self.class();
        self.path.depth() <= 1
            || [ROOT, APPLICATION].contains(&class)
            || class.starts_with("CATDlg")
    }
}
