//! What it takes to show a widget: the [`WidgetView`] trait, and the contexts that it is lent.
//!
//! They are in one file because they refer to each other: a view is given a context, and a context
//! asks the views of other nodes. The contexts' methods are in `elements`, `events` and `gestures`.
//! None of these knows a widget's type, or the list of views: they are handed [`Views`].

use std::path::PathBuf;
use std::time::Duration;

use dacapo_model::widgets::viewer::{PointerEvent, ViewerPosition};
use dacapo_model::{Icon, Input, Node, NodeId, Refusal, Shortcut, Tree};
use iced::Size;
use iced::widget::{Column, text_editor};

use crate::accessibility::{AccessContext, Accessible};
use crate::description::{Dock, FileRequest, FocusPolicy, WindowSpec};
use crate::editing::Restored;
use crate::gestures::aim::{AimPoint, Corner, MIDDLE};
use crate::gestures::input_kind::InputKind;
use crate::gestures::input_pair::InputPair;
use crate::gestures::step::Step;
use crate::hit_target::HitTarget;
use crate::keyboard::Handled;
use crate::message::{Element, Message, RowsEvent};
use crate::recipient::Recipient;
use crate::state::ViewState;

/// How one type of widget looks, and how a person works it.
///
/// A view has no fields, and reads its widget from the tree at each call. It could not hold the
/// widget: giving an input runs handlers, which may change or destroy it.
///
/// The defaults make a widget that is not drawn and takes nothing.
#[expect(unused_variables, reason = "the names document the defaults")]
pub(crate) trait WidgetView: Sync {
    // How it looks.

    /// Its element, where it is placed among its siblings.
    fn element<'a>(&self, cx: ElementContext<'a>, id: NodeId) -> Option<Element<'a>> {
        None
    }

    /// Whether that element depends only on its own node and on the focus ring, and heeds only a
    /// pointer that is over it or went down on it. It is then not built again until one of those
    /// changes.
    fn is_cacheable(&self) -> bool {
        false
    }

    /// The edge of its window that it goes to, in place of the column of contents.
    fn dock(&self) -> Option<Dock> {
        None
    }

    /// Its popup while that is open, unless it is a menu of its children.
    fn popup<'a>(
        &self,
        cx: ElementContext<'a>,
        id: NodeId,
        highlight: Option<usize>,
    ) -> Option<Element<'a>> {
        None
    }

    /// The room that its popup cannot do without. A smaller window grows while that is open.
    fn popup_room(&self) -> Size {
        Size::ZERO
    }

    /// The sign before its caption, as an entry of a menu.
    fn menu_icon(&self, node: &Node) -> Option<Icon> {
        None
    }

    /// Whether a menu shows its children in its place.
    fn is_menu_group(&self) -> bool {
        false
    }

    /// The window that it has, if it is a surface.
    fn window<'a>(&self, node: &'a Node) -> Option<WindowSpec<'a>> {
        None
    }

    /// What fills that window.
    fn window_content<'a>(&self, cx: ElementContext<'a>) -> Option<Column<'a, Message>> {
        None
    }

    /// What to ask of the system's file dialog, if that is to stand in for its window.
    fn system_dialog(&self, state: &ViewState, node: &Node, id: NodeId) -> Option<FileRequest> {
        None
    }

    /// That dialog gave a path, or `None` for Cancel. If the node outlasts this, its window opens.
    fn on_system_answer(&self, cx: &mut EventContext<'_>, id: NodeId, path: Option<PathBuf>) {}

    /// Brings its [`local`](ViewState::local) state up to date with the model. To spare a walk of
    /// the tree, this is called only for the blocking box, for editors of several lines and for
    /// nodes that have a draft.
    fn sync(&self, state: &mut ViewState, recipient: &dyn Recipient, id: NodeId) {}

    // What the keyboard and the pointer mean to it.

    /// Whether it takes the focus.
    fn focus_policy(&self, node: &Node) -> FocusPolicy {
        FocusPolicy::Skip
    }

    /// The keys that press it from anywhere in its window.
    fn shortcut(&self, node: &Node) -> Option<Shortcut> {
        None
    }

    /// A click on it or on one of its parts, or the equal of one on the keyboard.
    fn on_press(&self, cx: &mut EventContext<'_>, target: HitTarget) {}

    /// A key without Ctrl or Alt, while it has the focus. It is asked before any shortcut is.
    fn on_key(&self, cx: &mut EventContext<'_>, target: HitTarget, keys: Shortcut) -> Handled {
        Handled::No
    }

    /// Any key that has turned out to be no shortcut, while it has the focus.
    fn on_unbound_key(&self, cx: &mut EventContext<'_>, id: NodeId, keys: Shortcut) -> Handled {
        Handled::No
    }

    /// A key while its [`popup`](Self::popup) is open. One that it leaves works as in a menu.
    fn on_popup_key(&self, cx: &mut EventContext<'_>, id: NodeId, keys: Shortcut) -> Handled {
        Handled::No
    }

    /// Its one-line field has come to hold this text.
    fn on_typed(&self, cx: &mut EventContext<'_>, id: NodeId, text: String) {}

    /// Something was done in its field of several lines.
    fn on_text_action(&self, cx: &mut EventContext<'_>, id: NodeId, action: text_editor::Action) {}

    /// The text that its field shows, if typing there can be undone.
    fn undoable_text(&self, state: &ViewState, id: NodeId, node: &Node) -> Option<String> {
        None
    }

    /// An undo or a redo has led to this text.
    fn on_restored(&self, cx: &mut EventContext<'_>, id: NodeId, restored: Restored) {
        self.on_typed(cx, id, restored.text);
    }

    /// Why a draft of its text cannot be committed, if it cannot.
    fn draft_error(&self, node: &Node, draft: &str) -> Option<String> {
        None
    }

    /// Whether a draft that is refused stays in its field, until it is corrected or abandoned.
    fn keeps_refused_draft(&self) -> bool {
        true
    }

    /// The input that commits a draft of its text. `None` if that would change nothing.
    fn commit_input(
        &self,
        state: &ViewState,
        id: NodeId,
        node: &Node,
        draft: &str,
    ) -> Option<Input> {
        None
    }

    /// The pointer did something to its rows.
    fn on_rows(&self, cx: &mut EventContext<'_>, target: HitTarget, event: RowsEvent) {}

    /// The pointer did something on its drawing.
    fn on_pointer(
        &self,
        cx: &mut EventContext<'_>,
        id: NodeId,
        event: PointerEvent,
        position: ViewerPosition,
    ) {
    }

    // How a person makes its inputs.

    /// Adds the steps that give the plan's input. With none, the input is delivered directly.
    fn plan_gesture(&self, plan: &mut GesturePlan<'_>) -> Result<(), Refusal> {
        Ok(())
    }

    /// Whether its gestures cannot be made while a button is held in a drawing. Its shortcut is
    /// then the only way.
    fn needs_free_pointer(&self) -> bool {
        true
    }

    /// Where a right click opens its contextual menu, and does nothing else.
    fn context_click_point(&self, node: &Node) -> Box<dyn AimPoint> {
        // One child is the menu. Any other might be in the middle, and take the click.
        if node.children().len() > 1 {
            Box::new(Corner)
        } else {
            Box::new(MIDDLE)
        }
    }

    /// What sort of input this is to it.
    fn input_kind(&self, node: &Node, input: &Input) -> InputKind {
        InputKind::Other
    }

    /// Whether an input that a gesture gave will do for the one that was wanted.
    fn is_same_input(&self, pair: InputPair<'_>) -> bool {
        pair.is_identical()
    }

    // What a screen reader is told.

    /// Its role, name, value and actions. With `None`, neither it nor what it holds is exposed.
    fn accessible(&self, cx: AccessContext<'_>, id: NodeId) -> Option<Accessible> {
        None
    }
}

/// The way from a node to its widget's view.
#[derive(Clone, Copy)]
pub(crate) struct Views(pub(crate) fn(&Node) -> &'static dyn WidgetView);

impl Views {
    pub(crate) fn of(self, node: &Node) -> &'static dyn WidgetView {
        (self.0)(node)
    }

    pub(crate) fn window_of(self, node: &Node) -> Option<WindowSpec<'_>> {
        self.of(node).window(node)
    }

    pub(crate) fn shortcut_of(self, node: &Node) -> Option<Shortcut> {
        self.of(node).shortcut(node)
    }

    pub(crate) fn focus_policy_of(self, node: &Node) -> FocusPolicy {
        self.of(node).focus_policy(node)
    }
}

/// All that one window's elements are made from, and what the containers above have settled.
#[derive(Clone, Copy)]
pub(crate) struct ElementContext<'a> {
    pub(crate) views: Views,
    pub(crate) state: &'a ViewState,
    pub(crate) recipient: &'a dyn Recipient,
    pub(crate) tree: &'a Tree,
    pub(crate) surface: NodeId,
    /// `None` while the window does not take the keyboard.
    pub(crate) focus: Option<HitTarget>,
    /// Nothing fills, so that the layout gives the size that the contents need.
    pub(crate) is_measuring: bool,
    /// Neither the node being built nor any above it is disabled.
    pub(crate) is_enabled: bool,
    pub(crate) is_in_row: bool,
    pub(crate) is_in_toolbar: bool,
    pub(crate) is_in_scroll_area: bool,
}

/// All that can be changed while one message is handled.
pub(crate) struct EventContext<'a> {
    pub(crate) views: Views,
    pub(crate) state: &'a mut ViewState,
    pub(crate) recipient: &'a mut dyn Recipient,
    /// Any steady time, by which double clicks are told from single ones.
    pub(crate) now: Duration,
}

/// The steps that a person would take to give one input, while they are being worked out.
pub(crate) struct GesturePlan<'a> {
    pub(crate) views: Views,
    pub(crate) state: &'a ViewState,
    pub(crate) tree: &'a Tree,
    /// The node that is to get the input.
    pub(crate) id: NodeId,
    pub(crate) input: &'a Input,
    pub(crate) steps: Vec<Step>,
}
