//! What the verb of a hand-written line means for the node that a replay has found.

use std::borrow::Cow;

use dacapo_target::Input;

use super::form::Form;
use super::verbs;
use super::words::Word;
use crate::datum::Datum;
use crate::interaction::{FIRST_ARGUMENT, Interaction};
use crate::kind::{VERB_PREFIX, events, stored_event};

/// The widgets that a line is most likely to mean. A button is known by its text.
const ICED_CLASSES: [&str; 5] = [
    "IcedText",
    "IcedPickList",
    "IcedField",
    "IcedToggle",
    "IcedScrollable",
];

impl Interaction {
    /// The verb of a hand-written line whose event depends on its node. Its data are its words.
    #[inline]
    pub fn verb(&self) -> Option<&str> {
        let verb = self.event.strip_prefix(VERB_PREFIX)?;
        (self.is_hand_written() && &*self.event != events::WAIT).then_some(verb)
    }

    /// The entry that a capture would have made of this line on a node of this class.
    ///
    /// `None` if it has no [verb](Self::verb), or its words say nothing to such a node.
    pub fn resolved(&self, class: &str) -> Option<Self> {
        let mut forms = verbs::forms_of(self.verb()?).into_iter();
        forms.find_map(|form| form.applies_to(class).then(|| self.by_form(form, class))?)
    }

    /// A hand-written line as it would be on the usual node for its verb, for those who have no
    /// node to ask. Any other entry is itself.
    pub fn presumed(&self) -> Cow<'_, Self> {
        if !self.is_hand_written() {
            return Cow::Borrowed(self);
        }
        let presumed = match self.verb() {
            Some(verb) => {
                let mut forms = verbs::forms_of(verb).into_iter();
                forms.find_map(|form| self.by_form(form, form.usual_class()))
            }
            None => {
                let form = verbs::forms().find(|form| form.event == &*self.event);
                form.map(|form| self.with_class(form.usual_class()))
            }
        };
        presumed.map_or(Cow::Borrowed(self), Cow::Owned)
    }

    /// The same, for one who knows that the application is an iced one.
    pub fn on_iced(&self) -> Cow<'_, Self> {
        if !self.is_hand_written() {
            return Cow::Borrowed(self);
        }
        let class = ICED_CLASSES.into_iter().find(|it| self.is_for_class(it));
        match class {
            Some(class) => Cow::Owned(
                self.resolved(class)
                    .unwrap_or_else(|| self.with_class(class)),
            ),
            None => Cow::Borrowed(self),
        }
    }

    /// This step with the event and the data of an input.
    #[must_use]
    pub fn with_input(&self, input: &Input) -> Self {
        let mut entry = self.clone();
        entry.event = stored_event(input.event()).into();
        entry.data.truncate(FIRST_ARGUMENT);
        entry.data.extend(input.data().iter().map(Datum::from));
        entry
    }

    /// Whether its target may have been of this class. A captured step knows.
    pub fn is_for_class(&self, class: &str) -> bool {
        if !self.is_hand_written() {
            return self.class() == class;
        }
        if self.verb().is_some() {
            return self.resolved(class).is_some();
        }
        // An event that no verb has is that of an application's own widget.
        let mut forms = verbs::forms()
            .filter(|form| form.event == &*self.event)
            .peekable();
        forms.peek().is_none() || forms.any(|form| form.applies_to(class))
    }

    /// How the verbs that a node of this class takes are written, such as `type PATH TEXT`.
    pub fn usages_for(class: &str) -> Vec<String> {
        let forms = verbs::forms().filter(|form| form.classes.contains(&class));
        let mut usages: Vec<String> = forms.map(Form::usage).collect();
        usages.sort();
        usages.dedup();
        usages
    }

    fn by_form(&self, form: &Form, class: &str) -> Option<Self> {
        let texts = self.arguments().iter();
        let words: Vec<Word> = texts.map(|datum| Word::bare(datum.to_string())).collect();
        let arguments = form.read(&words).ok()?;
        let mut entry = self.with_class(class);
        entry.event = form.event.into();
        entry.data.truncate(FIRST_ARGUMENT);
        entry.data.extend(arguments);
        Some(entry)
    }

    /// A hand-written entry has a datum for its class.
    fn with_class(&self, class: &str) -> Self {
        let mut entry = self.clone();
        entry.data[0] = class.into();
        entry
    }
}
