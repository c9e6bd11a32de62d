//! What it takes to be a widget.
//!
//! A widget describes itself through this trait. The tree, the explorer, coverage and step tests
//! ask it, and none of them knows its type.

use std::any::{Any, TypeId};

use dacapo_target::{Content, Control, Dice, Input, Mask, Move, Refusal, Wording};

use crate::context::Context;
use crate::description::{Action, Focusability, Origin, Role, Surroundings};
use crate::geometry::Point;
use crate::handle::NodeId;
use crate::place::Placement;

/// The state and behaviour of a node. Implement it, and the widget records and replays like the
/// built-in ones.
pub trait Widget: Any {
    /// The class name in records. It is shown, and never compared.
    fn class(&self) -> &'static str;

    /// What a person would call this widget: its caption.
    fn label(&self) -> Option<&str> {
        None
    }

    /// Takes an input, live or replayed. This is the only place where input may change the widget.
    ///
    /// A widget that refuses must not have changed.
    fn apply(&mut self, input: &Input, _context: &mut Context<'_>) -> Result<(), Refusal> {
        Err(input.unknown(&[]))
    }

    /// Puts one of its inputs into a sentence, such as `Push "OK"`, for messages and reports.
    ///
    /// With `None`, the input is given by the name of its event.
    fn sentence(_wording: &Wording<'_>) -> Option<String>
    where
        Self: Sized,
    {
        None
    }

    /// The names that [`property`](Self::property) knows.
    fn properties(&self) -> &'static [&'static str] {
        &[]
    }

    /// A part of the state, as the text that a checkpoint compares.
    fn property(&self, _name: &str) -> Option<String> {
        None
    }

    /// The notification that is this input's only result, if the input may be dropped when nothing
    /// listens to it.
    fn only_notifies(&self, _input: &Input) -> Option<TypeId> {
        None
    }

    /// What the first datum of this widget's inputs holds, when it is text.
    fn content(&self) -> Content {
        Content::Plain
    }

    /// Inputs that a person could give the widget as it now is.
    ///
    /// `mkodt --explore` chooses among them, and `--coverage` counts the widget as a control if
    /// there are any.
    fn examples(&self) -> Vec<Input> {
        Vec::new()
    }

    /// How an application's own widget is drawn.
    fn appearance(&self) -> Appearance {
        Appearance::default()
    }

    // The hidden methods below have long names on purpose. Where this trait is in scope, one of
    // them would shadow a `&mut self` method of the same name in an application's own widget.

    // What the tree asks.

    /// The part that it plays in the tree.
    #[doc(hidden)]
    fn role_in_tree(&self) -> Role {
        Role::Plain
    }

    /// Whether it keeps its child of this name, which is a [page](Role::Page), out of sight.
    #[doc(hidden)]
    fn hides_page(&self, _name: &str) -> bool {
        false
    }

    /// A child that is a page has been added to its node.
    #[doc(hidden)]
    fn page_added(&mut self, _name: &str) {}

    /// The last child of this name has been destroyed.
    #[doc(hidden)]
    fn child_removed(&mut self, _name: &str) {}

    /// It is a [radio](Role::Radio), and a sibling has been checked.
    #[doc(hidden)]
    fn sibling_checked(&mut self) {}

    /// Whether it can have the keyboard's focus. An application's own widget can, if it is drawn.
    #[doc(hidden)]
    fn focusability_in_window(&self) -> Focusability {
        match self.appearance() {
            Appearance(Some(_)) => Focusability::Control,
            Appearance(None) => Focusability::Never,
        }
    }

    /// Those of its children that come after all the others, whenever they were added.
    #[doc(hidden)]
    fn children_laid_out_last(&self) -> &[NodeId] {
        &[]
    }

    /// Whether a person who gives it this input has thereby brought it the keyboard's focus.
    #[doc(hidden)]
    fn is_focused_by_input(&self, _input: &Input) -> bool {
        true
    }

    /// Whether a click on a button within it leaves the focus where it is.
    #[doc(hidden)]
    fn holds_tool_buttons(&self) -> bool {
        false
    }

    /// Its node has been destroyed. The widget itself lasts until the application is idle.
    #[doc(hidden)]
    fn on_node_destroyed(&self) {}

    // What the explorer and coverage ask.

    /// One input of each kind that it takes, with random data.
    #[doc(hidden)]
    fn random_inputs(&self, _surroundings: &Surroundings<'_>, _dice: &mut Dice) -> Vec<Input> {
        self.examples()
    }

    /// What the explorer may try. Only a widget whose moves are more than single inputs needs it.
    #[doc(hidden)]
    fn explorer_moves(&self, surroundings: &Surroundings<'_>, dice: &mut Dice) -> Vec<Move> {
        // The size is not used. Without this draw, a seed would not repeat the run that it gave in
        // earlier releases.
        dice.window_size();
        let inputs = self.random_inputs(surroundings, dice);
        inputs.into_iter().map(Move::from).collect()
    }

    /// A drop on a random place. `None` if it takes no drop.
    #[doc(hidden)]
    fn random_drop(&self, _placement: Placement, _dice: &mut Dice) -> Option<Input> {
        None
    }

    /// Whether the input brings the application nearer to its end.
    #[doc(hidden)]
    fn is_closing_input(&self, _input: &Input) -> bool {
        false
    }

    /// The input that a person must give it to reach its children.
    #[doc(hidden)]
    fn opening_input(&self) -> Option<Input> {
        None
    }

    /// The controls that it is, or has.
    #[doc(hidden)]
    fn coverage_controls(&self) -> Vec<Control> {
        if self.examples().is_empty() {
            return Vec::new();
        }
        vec![Control::whole_node()]
    }

    // What replays and step tests ask.

    /// Where one of its events comes from, if that is not a person's pointer or keys.
    #[doc(hidden)]
    fn origin(_event: &str) -> Option<Origin>
    where
        Self: Sized,
    {
        None
    }

    /// The point of its drawing at which a replay on screen marks this input.
    #[doc(hidden)]
    fn replay_mark(&self, _input: &Input) -> Option<Point> {
        None
    }

    /// A property that has a digest in place of its texts. Those must be masked before they are
    /// summed. `None` for any other property.
    #[doc(hidden)]
    fn property_with_digest(&self, _name: &str, _mask: Mask<'_>) -> Option<String> {
        None
    }

    /// All the text of a property that is abridged when it is long. `None` for any other property.
    #[doc(hidden)]
    fn whole_property(&self, _name: &str) -> Option<String> {
        None
    }

    /// Says where it differs from a state in which such a property had these lines.
    #[doc(hidden)]
    fn explain_digest(&self, _expected: &[&str]) -> Vec<String> {
        Vec::new()
    }

    /// The input that an action stands for, if the widget takes such an action.
    #[doc(hidden)]
    fn input_for(&self, _action: Action<'_>) -> Option<Input> {
        None
    }
}

/// Says that a widget sends the notification `N`, so that listening for it compiles.
pub trait Sends<N> {}

/// A widget's way of drawing itself, which only the view can open. The default draws nothing.
#[derive(Default)]
pub struct Appearance(Option<Box<dyn Any>>);

#[doc(hidden)]
impl Appearance {
    pub fn wrap(painter: impl Any) -> Self {
        Self(Some(Box::new(painter)))
    }

    pub fn open<P: Any>(self) -> Option<Box<P>> {
        self.0?.downcast().ok()
    }
}
