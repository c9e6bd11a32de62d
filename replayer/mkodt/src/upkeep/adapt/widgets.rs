//! The kinds of widget that take a choice, and the steps by which each is given one.

use dacapo_format::iced::{CLICK, WidgetPath};
use dacapo_format::{Datum, EntryKind, Id, Interaction, StatusWord};
use dacapo_protocol::SeenNode;
use dacapo_target::NodePath;

/// How a widget is worked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Combo,
    List,
    /// One node for each line.
    Radio,
    Tick,
    Number,
    /// Of iced: a click opens it, and another takes an option.
    PickList,
    /// Of iced: a radio or a button for each line.
    Clicked,
}

pub(super) const ICED_OPTION: &str = "IcedOption";

/// Each class, with its shape and the event of a choice.
const KINDS: [(&str, Shape, &str); 13] = [
    ("CATDlgCombo", Shape::Combo, "CATDlgComboSelectNotification"),
    ("CATDlgSelectorList", Shape::List, LIST_SELECT),
    ("CATDlgMultiList", Shape::List, LIST_SELECT),
    (
        "CATDlgRadioButton",
        Shape::Radio,
        "CATDlgRadBModifyNotification",
    ),
    (
        "CATDlgRadioItem",
        Shape::Radio,
        "CATDlgRadIModifyNotification",
    ),
    (
        "CATDlgCheckButton",
        Shape::Tick,
        "CATDlgChkBModifyNotification",
    ),
    (
        "CATDlgCheckItem",
        Shape::Tick,
        "CATDlgChkIModifyNotification",
    ),
    ("Switch", Shape::Tick, "SwitchModify"),
    (
        "CATDlgSlider",
        Shape::Number,
        "CATDlgSliderModifyNotification",
    ),
    (
        "CATDlgSpinner",
        Shape::Number,
        "CATDlgSpinnerModifyNotification",
    ),
    ("IcedPickList", Shape::PickList, CLICK),
    ("IcedToggle", Shape::Clicked, CLICK),
    ("IcedText", Shape::Clicked, CLICK),
];
const LIST_SELECT: &str = "CATDlgListSelectNotification";

impl Shape {
    pub(super) fn of(class: &str) -> Option<Self> {
        let (_, shape, _) = KINDS.iter().find(|(known, ..)| *known == class)?;
        Some(*shape)
    }

    /// Whether each line is a node of its own.
    pub(super) fn is_group(self) -> bool {
        matches!(self, Self::Radio | Self::Clicked)
    }
}

fn event_of(class: &str) -> &'static str {
    let kind = KINDS.iter().find(|(known, ..)| *known == class);
    kind.map_or(CLICK, |(.., event)| event)
}

/// What a person has chosen, whatever the widget.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value {
    Line(String),
    Tick(bool),
    Number(f64),
}

/// A choice, as a record has it.
pub(super) struct Choice {
    pub(super) value: Value,
    pub(super) shape: Shape,
    /// The step on the widget.
    pub(super) first: Interaction,
    /// The step that makes the choice. It is the first, unless that only opens a list.
    pub(super) last: Interaction,
}

impl Choice {
    /// The one that starts with the first of these steps, if any does.
    pub(super) fn at(steps: &[Interaction]) -> Option<Self> {
        let first = steps.first()?.presumed().into_owned();
        let shape = Shape::of(first.class())?;
        if first.kind() != EntryKind::Input || first.input_event() != event_of(first.class()) {
            return None;
        }
        let data = first.arguments();
        let line = |datum: &Datum| Some(Value::Line(datum.text()?.to_owned()));
        let mut last = first.clone();
        let value = match (shape, data) {
            (Shape::Combo, [text]) => line(text)?,
            // A plain click, on the first row that has this text.
            (Shape::List, [mode, occurrence, text, ..])
                if mode.whole() == Some(0) && occurrence.whole() == Some(0) =>
            {
                line(text)?
            }
            (Shape::Radio, [state]) if state.whole() == Some(1) => Value::Line(caption(&first)),
            (Shape::Tick, [state]) => Value::Tick(state.whole()? != 0),
            (Shape::Number, [number]) => Value::Number(number.real()?),
            (Shape::Clicked, _) => Value::Line(caption(&first)),
            (Shape::PickList, _) => {
                last = steps.get(1).filter(|it| it.class() == ICED_OPTION)?.clone();
                Value::Line(caption(&last))
            }
            _ => return None,
        };
        Some(Self {
            value,
            shape,
            first,
            last,
        })
    }

    /// How many steps it takes.
    pub(super) fn length(&self) -> usize {
        if self.shape == Shape::PickList { 2 } else { 1 }
    }
}

fn caption(step: &Interaction) -> String {
    match &step.label {
        Some(label) => label.to_string(),
        None => step.path.name().into_owned(),
    }
}

/// What a person would call a node.
pub(super) fn caption_of(node: &SeenNode) -> String {
    match &node.label {
        Some(label) => label.clone(),
        None => node.path.name().into_owned(),
    }
}

/// A step on a node that is shown and enabled. It has no ID and no time yet.
pub(super) fn step_on(node: &SeenNode, event: &str, arguments: &[Datum]) -> Interaction {
    let mut step = Interaction::new(Id::Serial(0), node.path.as_str(), event);
    step.label = node.label.as_deref().map(Into::into);
    step.data = vec![
        node.class.as_str().into(),
        StatusWord::new(true, true).into(),
    ];
    step.data.extend_from_slice(arguments);
    step
}

/// A plain click on a widget of an iced application.
pub(super) fn click_on(node: &SeenNode) -> Interaction {
    step_on(node, CLICK, &[1.into(), "".into()])
}

/// A widget that is there, and that takes a choice.
#[derive(Clone)]
pub(super) struct Chooser {
    pub(super) shape: Shape,
    /// Its one node, or one for each line.
    pub(super) nodes: Vec<SeenNode>,
    pub(super) lines: Vec<String>,
}

impl Chooser {
    /// The node at which a line is chosen or checked.
    pub(super) fn node_for(&self, line: &str) -> Option<&SeenNode> {
        if !self.shape.is_group() {
            return self.nodes.first();
        }
        self.nodes.iter().find(|node| caption_of(node) == line)
    }

    /// The steps that give it the value. `None` if it takes no such value.
    pub(super) fn steps_for(&self, value: &Value) -> Option<Vec<Interaction>> {
        let node = match value {
            Value::Line(line) if !self.lines.contains(line) => return None,
            Value::Line(line) => self.node_for(line)?,
            Value::Tick(_) | Value::Number(_) => self.nodes.first()?,
        };
        let arguments = match (self.shape, value) {
            (Shape::Combo, Value::Line(line)) => vec![line.as_str().into()],
            (Shape::List, Value::Line(line)) => vec![0.into(), 0.into(), line.as_str().into()],
            (Shape::Radio, Value::Line(_)) => vec![1.into()],
            (Shape::Tick, Value::Tick(is_on)) => vec![i64::from(*is_on).into()],
            (Shape::Number, Value::Number(number)) => vec![Datum::Double(*number)],
            (Shape::Clicked, Value::Line(_)) => return Some(vec![click_on(node)]),
            (Shape::PickList, Value::Line(line)) => {
                return Some(vec![click_on(node), click_on(&option(&node.path, line)?)]);
            }
            _ => return None,
        };
        Some(vec![step_on(node, event_of(&node.class), &arguments)])
    }

    /// Another value that it takes, if it has one.
    pub(super) fn other_than(&self, value: &Value) -> Option<Value> {
        match value {
            Value::Line(line) => {
                let other = self.lines.iter().find(|other| *other != line)?;
                Some(Value::Line(other.clone()))
            }
            Value::Tick(is_on) => Some(Value::Tick(!is_on)),
            Value::Number(0.0) => Some(Value::Number(1.0)),
            Value::Number(number) => Some(Value::Number(number / 2.0)),
        }
    }
}

/// An option of an iced pick list is a widget of the window.
fn option(list: &NodePath, line: &str) -> Option<SeenNode> {
    let window = WidgetPath::of(list)?.window;
    Some(SeenNode {
        path: window.child(line),
        class: ICED_OPTION.to_owned(),
        label: Some(line.to_owned()),
        ..SeenNode::default()
    })
}
