//! Message boxes.

use dacapo_target::{Control, Dice};

use super::caption::caption_accessors;
use crate::{Codec, Context, Input, NodeId, Refusal, Role, Surroundings, Ui, Widget, Wording};

/// Which sign a message box shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs)]
pub enum Severity {
    Information,
    Question,
    Warning,
    Error,
}

/// A message that must be answered before anything else. [`Ui::ask`] and [`Ui::tell`] show one.
#[derive(Debug)]
pub struct MessageBox {
    title: String,
    text: String,
    severity: Severity,
    answers: Vec<(Answer, String)>,
    default: Option<Answer>,
}

impl MessageBox {
    /// A question has Yes and No. The other severities have OK.
    pub fn new(severity: Severity, text: impl Into<String>) -> Self {
        let message = Self {
            title: format!("{severity:?}"),
            text: text.into(),
            severity,
            answers: Vec::new(),
            default: None,
        };
        match severity {
            Severity::Question => message.with_answers([Answer::Yes, Answer::No]),
            _ => message.with_answers([Answer::Ok]),
        }
    }

    /// Sets the title. By default it is the severity's name.
    #[must_use]
    pub fn with_title(self, title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            ..self
        }
    }

    /// Sets the buttons, from left to right. With none, there is OK.
    #[must_use]
    pub fn with_answers(self, answers: impl IntoIterator<Item = Answer>) -> Self {
        let mut answers: Vec<Answer> = answers.into_iter().collect();
        if answers.is_empty() {
            answers.push(Answer::Ok);
        }
        let captioned = answers.into_iter().map(|answer| (answer, answer.caption()));
        Self {
            answers: captioned.collect(),
            ..self
        }
    }

    /// Sets the answer that Enter gives. Without this, or if the box lacks it, that is the first.
    #[must_use]
    pub fn with_default(self, answer: Answer) -> Self {
        Self {
            default: Some(answer),
            ..self
        }
    }

    /// Changes a button's caption.
    #[must_use]
    pub fn with_caption(mut self, answer: Answer, caption: &str) -> Self {
        for (own, text) in &mut self.answers {
            if *own == answer {
                caption.clone_into(text);
            }
        }
        self
    }

    /// The title.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The sign.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// The answer that Enter gives.
    #[doc(hidden)]
    pub fn default_answer(&self) -> Answer {
        let mut answers = self.answers().map(|(answer, _)| answer);
        let (first, _) = self.answers[0];
        answers
            .find(|answer| Some(*answer) == self.default)
            .unwrap_or(first)
    }

    /// The buttons, with their captions.
    #[doc(hidden)]
    pub fn answers(&self) -> impl Iterator<Item = (Answer, &str)> {
        self.answers
            .iter()
            .map(|(answer, caption)| (*answer, caption.as_str()))
    }
}

caption_accessors!(MessageBox);

/// A button of a message box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs)]
pub enum Answer {
    Ok,
    Cancel,
    Yes,
    No,
    Abort,
    Retry,
    Ignore,
}

impl Answer {
    fn caption(self) -> String {
        if self == Self::Ok {
            "OK".to_owned()
        } else {
            format!("{self:?}")
        }
    }

    fn event(self) -> &'static str {
        match self {
            Self::Ok => "CATDlgNfyOKNotification",
            Self::Cancel => "CATDlgNfyCancelNotification",
            Self::Yes => "CATDlgNfyYesNotification",
            Self::No => "CATDlgNfyNoNotification",
            Self::Abort => "CATDlgNfyAbortNotification",
            Self::Retry => "CATDlgNfyRetryNotification",
            Self::Ignore => "CATDlgNfyIgnoreNotification",
        }
    }
}

#[doc(hidden)]
impl From<Answer> for Input {
    fn from(answer: Answer) -> Self {
        Self::new(answer.event())
    }
}

impl Codec for MessageBox {
    type Typed = Answer;

    fn encode(&self, typed: Answer) -> Input {
        typed.into()
    }

    fn decode(&self, input: &Input) -> Result<Answer, Refusal> {
        for (answer, _) in self.answers() {
            if answer.event() == input.event() {
                return Ok(answer);
            }
        }
        let known: Vec<&str> = self.answers().map(|(answer, _)| answer.event()).collect();
        Err(input.unknown(&known))
    }
}

impl Widget for MessageBox {
    fn class(&self) -> &'static str {
        "CATDlgNotify"
    }

    fn label(&self) -> Option<&str> {
        Some(&self.text)
    }

    fn properties(&self) -> &'static [&'static str] {
        &["text"]
    }

    fn property(&self, name: &str) -> Option<String> {
        match name {
            "text" => Some(self.text.clone()),
            // It is not listed, since released baselines do not have it.
            "severity" => Some(format!("{:?}", self.severity)),
            _ => None,
        }
    }

    fn apply(&mut self, input: &Input, context: &mut Context<'_>) -> Result<(), Refusal> {
        context.notify(self.decode(input)?);
        context.close();
        Ok(())
    }

    fn sentence(wording: &Wording<'_>) -> Option<String> {
        // The name is read from the event, so that an answer which is not among ours is worded too.
        let answer = wording.short_event().strip_prefix("Nfy")?;
        if !answer.chars().all(|letter| letter.is_ascii_alphabetic()) {
            return None;
        }
        Some(format!("Answer {answer} to {}", wording.subject()))
    }

    fn role_in_tree(&self) -> Role {
        Role::Blocking
    }

    fn random_inputs(&self, _: &Surroundings<'_>, _: &mut Dice) -> Vec<Input> {
        let answers = self.answers();
        answers.map(|(answer, _)| self.encode(answer)).collect()
    }

    fn is_closing_input(&self, _: &Input) -> bool {
        true
    }

    fn coverage_controls(&self) -> Vec<Control> {
        let mut controls = Vec::new();
        for (answer, _) in self.answers() {
            controls.push(Control::button(&format!("{answer:?}"), answer.event()));
        }
        controls
    }
}

impl<S: 'static> Ui<S> {
    /// Shows a blocking box. `then` runs when it is answered, never before this returns.
    #[track_caller]
    pub fn ask(
        &mut self,
        owner: impl Into<NodeId>,
        name: &str,
        message: MessageBox,
        then: impl FnOnce(&mut S, &mut Self, Answer) + 'static,
    ) {
        let message = self.add(owner.into(), name, message);
        self.once(message.id(), move |state, ui, answer: &Answer| {
            // First, so that `then` may show another box of the same name.
            ui.destroy(message);
            then(state, ui, *answer);
        });
    }

    /// Shows a blocking box whose answer does not matter.
    #[track_caller]
    pub fn tell(&mut self, owner: impl Into<NodeId>, name: &str, message: MessageBox) {
        self.ask(owner, name, message, |_, _, _| {});
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codec::assert_round_trips;

    #[test]
    fn its_inputs_come_back_from_their_records() {
        use Answer::{Abort, Cancel, Ignore, No, Ok, Retry, Yes};
        let answers = [Ok, Cancel, Yes, No, Abort, Retry, Ignore];
        let message = MessageBox::new(Severity::Error, "").with_answers(answers);
        assert_round_trips(&message, &answers);
        for answer in answers {
            let event = format!("CATDlgNfy{}Notification", answer.caption());
            assert_eq!(answer.event(), event);
        }
    }
}
