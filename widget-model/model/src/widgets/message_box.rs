use crate::{Context, Input, NodeId, Refusal, Ui, Widget};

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

    fn event(self) -> String {
        format!("CATDlgNfy{}Notification", self.caption())
    }
}

/// A click on a message box's button.
pub fn answer(answer: Answer) -> Input {
    Input::new(answer.event())
}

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
}

caption!(MessageBox);

impl MessageBox {
    /// A question has Yes and No. The other severities have OK.
    pub fn new(severity: Severity, text: impl Into<String>) -> Self {
        let message = Self {
            title: format!("{severity:?}"),
            text: text.into(),
            severity,
            answers: Vec::new(),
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

    /// Sets the buttons, from left to right. Enter presses the first. With none, there is OK.
    #[must_use]
    pub fn with_answers(self, answers: impl IntoIterator<Item = Answer>) -> Self {
        let mut answers = answers.into_iter().peekable();
        let fallback = answers.peek().is_none().then_some(Answer::Ok);
        Self {
            answers: answers
                .chain(fallback)
                .map(|answer| (answer, answer.caption()))
                .collect(),
            ..self
        }
    }

    /// Changes a button's caption.
    #[must_use]
    pub fn with_caption(mut self, answer: Answer, caption: &str) -> Self {
        self.answers
            .iter_mut()
            .filter(|(other, _)| *other == answer)
            .for_each(|(_, text)| *text = caption.to_owned());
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

    /// The buttons, with their captions.
    #[doc(hidden)]
    pub fn answers(&self) -> impl Iterator<Item = (Answer, &str)> {
        self.answers
            .iter()
            .map(|(answer, caption)| (*answer, caption.as_str()))
    }
}

impl Widget for MessageBox {
    captioned!("CATDlgNotify");

    fn apply(&mut self, input: &Input, context: &mut Context<'_>) -> Result<(), Refusal> {
        let events: Vec<String> = self.answers().map(|(answer, _)| answer.event()).collect();
        let Some(pressed) = events.iter().position(|event| event == input.event()) else {
            return Err(input.unknown(&events.iter().map(String::as_str).collect::<Vec<_>>()));
        };
        context.notify(self.answers[pressed].0);
        context.close();
        Ok(())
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
