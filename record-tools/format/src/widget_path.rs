//! The path of a widget of an iced application, whose names are the words on screen.

use dacapo_target::NodePath;

use crate::interaction::Interaction;

/// The class of every node of an iced application starts with this.
pub(crate) const CLASS_PREFIX: &str = "Iced";
/// The root, the application and the window.
const WINDOW_DEPTH: usize = 3;

/// `<window>/[<context>/]<label>[#<number>]/`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WidgetPath {
    /// The path of its window.
    pub window: NodePath,
    /// The name of the widget that tells it from its namesakes.
    pub context: Option<String>,
    /// What it is called, as its namesakes are.
    pub label: String,
    /// Such as `#2`, or empty.
    pub number: String,
}

impl WidgetPath {
    /// `None` if the path does not lead into a window.
    pub fn of(path: &NodePath) -> Option<Self> {
        let names: Vec<_> = path.names().collect();
        let (window, within) = names.split_at_checked(WINDOW_DEPTH)?;
        let (context, name) = match within {
            [name] => (None, name),
            [context, name] => (Some(context.to_string()), name),
            _ => return None,
        };
        let (label, number) = name.split_at(start_of_number(name).unwrap_or(name.len()));
        Some(Self {
            window: NodePath::from_names(window),
            context,
            label: label.to_owned(),
            number: number.to_owned(),
        })
    }

    /// `None` unless the step is on a widget of an iced application.
    pub fn of_step(step: &Interaction) -> Option<Self> {
        Self::of_class(step.class(), &step.path)
    }

    /// `None` unless a node of this class is a widget of an iced application.
    pub fn of_class(class: &str, path: &NodePath) -> Option<Self> {
        if !class.starts_with(CLASS_PREFIX) {
            return None;
        }
        Self::of(path)
    }

    /// As a record has it.
    pub fn to_path(&self) -> NodePath {
        let name = self.name();
        let within = NodePath::from_names(self.context.iter().chain([&name]));
        self.window.join(&within)
    }

    /// The context and the label, each with what it is in `new`, if that is something else.
    pub fn changes_to<'a>(&'a self, new: &'a Self) -> Vec<(&'a str, &'a str)> {
        let contexts = self.context.as_deref().zip(new.context.as_deref());
        let pairs = contexts.into_iter().chain([(&*self.label, &*new.label)]);
        pairs.filter(|(old, new)| old != new).collect()
    }

    /// As a sentence names it.
    pub(crate) fn subject(&self) -> String {
        match &self.context {
            Some(context) => format!("{} ({context})", self.name()),
            None => self.name(),
        }
    }

    fn name(&self) -> String {
        format!("{}{}", self.label, self.number)
    }
}

/// In `Edit#2`, but not in `Issue #2`.
fn start_of_number(name: &str) -> Option<usize> {
    let (label, digits) = name.rsplit_once('#')?;
    let is_number = digits.parse::<usize>().is_ok() && !label.is_empty() && !label.ends_with(' ');
    is_number.then_some(label.len())
}

impl Interaction {
    /// Whether its target is a part of an iced application.
    pub fn is_of_iced(&self) -> bool {
        self.class().starts_with(CLASS_PREFIX)
    }
}

/// The new words, if `rename` gives the widget that has these another name in its window.
pub(crate) fn reworded(
    window: &NodePath,
    words: &str,
    rename: impl Fn(&NodePath) -> Option<NodePath>,
) -> Option<String> {
    let new = rename(&window.child(words))?;
    (new.depth() == window.depth() + 1).then(|| new.name().into_owned())
}

/// What `rename` makes of a path. A widget's new name also holds where it is a context, and where
/// it has a number.
pub(crate) fn renamed(
    path: &NodePath,
    rename: impl Fn(&NodePath) -> Option<NodePath>,
) -> Option<NodePath> {
    if let Some(renamed) = rename(path) {
        return Some(renamed);
    }
    let old = WidgetPath::of(path)?;
    let mut new = old.clone();
    if let Some(context) = &old.context {
        let words = reworded(&old.window, context, &rename);
        new.context = words.or(new.context);
    }
    new.label = reworded(&old.window, &old.label, &rename).unwrap_or(new.label);
    (new != old).then(|| new.to_path())
}
