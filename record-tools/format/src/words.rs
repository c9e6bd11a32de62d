//! An interaction in plain words.
//!
//! Only the record's own entries are worded here. A widget words its inputs itself.

use dacapo_target::Wording;

use crate::answers::Verb;
use crate::check::Operator;
use crate::datum::Datum;
use crate::iced;
use crate::interaction::Interaction;
use crate::kind::EntryKind;

impl Interaction {
    /// One line, such as `Choose "Green" in "Colour"`.
    ///
    /// `sentence` words a widget's input. An event that it does not know is given by its name.
    pub fn words(&self, sentence: impl Fn(&Wording<'_>) -> Option<String>) -> String {
        if !self.is_hand_written() {
            return self.words_as_stored(&sentence);
        }
        let or_plainly = |wording: &Wording<'_>| sentence(wording).or_else(|| plainly(wording));
        self.presumed().words_as_stored(&or_plainly)
    }

    fn words_as_stored(&self, sentence: &dyn Fn(&Wording<'_>) -> Option<String>) -> String {
        let input = self.input();
        let large_numbers = self.large_numbers();
        let wording =
            Wording::new(self.class(), self.subject(), &input).with_large_numbers(&large_numbers);
        let subject = wording.subject();
        match self.kind() {
            EntryKind::Input => iced::sentence(&wording)
                .or_else(|| sentence(&wording))
                .unwrap_or_else(|| format!("{} on {subject}", input.event().escape_debug())),
            EntryKind::CheckProperty => {
                let expected = wording.datum(1);
                let (property, claim) = match self.check() {
                    Some(check) if check.operator != Operator::Is => {
                        let claim = match check.operator {
                            Operator::Count => format!("has {} line(s)", check.value),
                            operator => format!("{} {expected}", operator.word()),
                        };
                        (format!("{:?}", check.property), claim)
                    }
                    _ => (wording.datum(0), format!("is {expected}")),
                };
                format!("Check that {property} of {subject} {claim}")
            }
            EntryKind::CheckPicture => {
                format!("Check the picture {} of {subject}", wording.datum(0))
            }
            EntryKind::Note => format!("Note: {}", wording.datum(0)),
            EntryKind::Clock => match self.wait() {
                Some(milliseconds) => format!("Wait for {milliseconds} ms"),
                None => "Wait for a timer".to_owned(),
            },
            EntryKind::Include => format!("Play the part {}", wording.datum(0)),
            EntryKind::Arrival => match self.arrival() {
                Some((Verb::Item, _)) => format!("Receive an item of {}", wording.datum(0)),
                _ => format!("Receive the answer to {}", wording.datum(0)),
            },
        }
    }

    /// The target's label, or else its name.
    fn subject(&self) -> &str {
        // The label is often the very text that is checked, and so would not say whose it is.
        if self.kind() == EntryKind::CheckProperty {
            return self.path.spelt_name();
        }
        match self.label.as_deref() {
            Some(label) if !label.is_empty() => label,
            _ => self.path.spelt_name(),
        }
    }

    /// The arguments that an input holds only roughly, each with its index.
    fn large_numbers(&self) -> Vec<(usize, u64)> {
        let mut numbers = Vec::new();
        for (index, datum) in self.arguments().iter().enumerate() {
            if let Datum::ULong(number) = *datum
                && i64::try_from(number).is_err()
            {
                numbers.push((index, number));
            }
        }
        numbers
    }
}

/// The verbs that both kinds of application take are presumed to mean our toolkit's events. An iced
/// application has no words for those, and its steps must read as `recordtools` gives them.
fn plainly(wording: &Wording<'_>) -> Option<String> {
    let subject = wording.subject();
    let datum = wording.datum(0);
    Some(match wording.short_event() {
        "PushBActivate" => format!("Push {subject}"),
        "EditModify" => format!("Type {datum} in {subject}"),
        "EditModifyExt" => format!("Enter {datum} in {subject}"),
        "ChkBModify" if datum == "1" => format!("Tick {subject}"),
        "ChkBModify" => format!("Untick {subject}"),
        "ComboSelect" => format!("Choose {datum} in {subject}"),
        "WindClose" => format!("Close {subject}"),
        "Resize" => format!("Resize {subject} to {datum} by {}", wording.datum(1)),
        _ => return None,
    })
}
