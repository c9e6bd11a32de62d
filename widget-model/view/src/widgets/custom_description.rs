//! What an application's own widget tells a screen reader.

use std::fmt;
use std::ops::RangeInclusive;
use std::rc::Rc;

use dacapo_model::{Content, Input, NodeId, Widget};

use crate::accessibility::{Accessible, Command, Role};

/// What a screen reader is told of an application's own widget, and the inputs that it may give.
///
/// See [`described_by`](crate::described_by).
#[derive(Clone)]
#[must_use]
pub struct Description {
    kind: Kind,
    name: String,
    details: Option<String>,
    buttons: Vec<(String, Input)>,
}

#[derive(Clone)]
enum Kind {
    Group,
    Image,
    Button(Input),
    CheckBox {
        is_checked: bool,
        toggle: Input,
    },
    Number {
        value: f64,
        range: RangeInclusive<f64>,
        step: f64,
        set: Rc<dyn Fn(f64) -> Input>,
    },
    Text {
        text: String,
        set: Rc<dyn Fn(&str) -> Input>,
    },
}

impl Description {
    /// Something that is worked only through its [buttons](Self::with_button), if it has any.
    pub fn group() -> Self {
        Self::of(Kind::Group)
    }

    /// A picture or a chart.
    pub fn image() -> Self {
        Self::of(Kind::Image)
    }

    /// A button, whose click is this input.
    pub fn button(click: Input) -> Self {
        Self::of(Kind::Button(click))
    }

    /// Something that is on or off, and the input that changes that.
    pub fn check_box(is_checked: bool, toggle: Input) -> Self {
        Self::of(Kind::CheckBox { is_checked, toggle })
    }

    /// A number. `set` is given only values that are in the range, and on a step.
    pub fn number(
        value: f64,
        range: RangeInclusive<f64>,
        step: f64,
        set: impl Fn(f64) -> Input + 'static,
    ) -> Self {
        let set = Rc::new(set);
        Self::of(Kind::Number {
            value,
            range,
            step,
            set,
        })
    }

    /// A line of text. If the widget's `content` is secret, the text is not exposed.
    pub fn text(text: impl Into<String>, set: impl Fn(&str) -> Input + 'static) -> Self {
        let text = text.into();
        let set = Rc::new(set);
        Self::of(Kind::Text { text, set })
    }

    /// With this name, in place of the widget's `label` or of the label beside it.
    pub fn with_name(self, name: impl Into<String>) -> Self {
        let name = name.into();
        Self { name, ..self }
    }

    /// With words that are read after its name, such as what a chart shows.
    pub fn with_details(self, details: impl Into<String>) -> Self {
        let details = Some(details.into());
        Self { details, ..self }
    }

    /// With a button inside it, which gives this input.
    pub fn with_button(mut self, caption: impl Into<String>, input: Input) -> Self {
        self.buttons.push((caption.into(), input));
        self
    }

    fn of(kind: Kind) -> Self {
        Self {
            kind,
            name: String::new(),
            details: None,
            buttons: Vec::new(),
        }
    }

    pub(super) fn into_accessible(self, id: NodeId, widget: &dyn Widget) -> Accessible {
        let buttons = self.buttons.into_iter().map(|(caption, input)| {
            Accessible::piece(id, &caption, Role::Button)
                .named(&caption)
                .on_click(Command::Give(input))
        });
        let accessible = self
            .kind
            .into_accessible(id, widget.content())
            .named(widget.label().unwrap_or_default())
            .named(&self.name)
            .with_children(buttons);
        match self.details {
            Some(details) => accessible.with(|node| node.set_description(details)),
            None => accessible,
        }
    }
}

impl fmt::Debug for Description {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Description")
            .field("name", &self.name)
            .field("details", &self.details)
            .field("buttons", &self.buttons)
            .finish_non_exhaustive()
    }
}

impl Kind {
    fn into_accessible(self, id: NodeId, content: Content) -> Accessible {
        match self {
            Self::Group => Accessible::new(id, Role::Group),
            Self::Image => Accessible::new(id, Role::Image),
            Self::Button(click) => Accessible::new(id, Role::Button).on_click(Command::Give(click)),
            Self::CheckBox { is_checked, toggle } => Accessible::new(id, Role::CheckBox)
                .checked(is_checked)
                .on_click(Command::Give(toggle)),
            Self::Number {
                value,
                range,
                step,
                set,
            } => Accessible::new(id, Role::SpinButton)
                .with_number(value, *range.start(), *range.end())
                .with_step(step)
                .on_set_value(Command::GiveNumber(set)),
            Self::Text { text, set } if content == Content::Secret => {
                Accessible::password(id, &text).on_set_value(Command::GiveText(set))
            }
            Self::Text { text, set } => {
                Accessible::field(id, Role::TextInput, &text).on_set_value(Command::GiveText(set))
            }
        }
    }
}
