//! The view's own state, and the step from a [`Message`] to inputs.

mod chooser;
mod drafts;
mod focus;
mod keys;
mod menus;
mod pointer;
mod rows;

use std::collections::HashMap;
use std::time::Duration;

use dacapo_model::widgets::{Combo, FileChooser, Menu, MenuItem, PushButton, Tabs};
use dacapo_model::{Input, Modifiers, NodeId, Tree, inputs};
use iced::widget::text_editor;

pub(crate) use self::chooser::Chooser;
pub(crate) use self::keys::shortcut_of;
pub(crate) use self::menus::{Entry, Open, entries, parent_menu};
pub(crate) use self::rows::Listing;
use crate::message::Message;
use crate::spot::{Part, Spot};
use crate::{Reception, Recipient};

/// All that the windows show and that the model does not know.
#[derive(Default)]
pub(crate) struct Desk {
    focus: HashMap<NodeId, Spot>,
    /// The focus was last moved by the keyboard, so a ring shows where it is.
    pub(crate) shows_focus: bool,
    pub(crate) popups: Vec<Open>,
    /// Text that has been typed, and that the model does not have yet.
    draft: Option<(NodeId, String)>,
    /// Why the last text committed in this editor was refused.
    pub(crate) problem: Option<(NodeId, String)>,
    pub(crate) texts: HashMap<NodeId, text_editor::Content>,
    pub(crate) choosers: HashMap<NodeId, Chooser>,
    modifiers: Modifiers,
    pub(crate) held: Option<pointer::Held>,
    /// The source of the drag under way, and the input that starts it. It is given only if there is a drop.
    pub(crate) drag: Option<(NodeId, Input)>,
    clicks: rows::Clicks,
}

/// A desk, while it handles one message.
struct Turn<'a> {
    desk: &'a mut Desk,
    recipient: &'a mut dyn Recipient,
    now: Duration,
}

impl Desk {
    /// `now` is any steady time, by which double clicks are told from single ones.
    pub(crate) fn update(
        &mut self,
        recipient: &mut dyn Recipient,
        message: Message,
        now: Duration,
    ) {
        Turn {
            desk: self,
            recipient,
            now,
        }
        .handle(message);
        self.sync(recipient);
    }

    /// Finishes what the person has begun, so that a pause or a checkpoint finds no half gesture.
    pub(crate) fn finish_gestures(&mut self, recipient: &mut dyn Recipient) {
        let mut turn = Turn {
            desk: self,
            recipient,
            now: Duration::ZERO,
        };
        turn.commit_draft();
        turn.end_drag();
        self.sync(recipient);
    }

    /// Drops what refers to nodes that are gone, and prepares for those that are new.
    pub(crate) fn sync(&mut self, recipient: &dyn Recipient) {
        let tree = recipient.app().tree();
        let still_open = self
            .popups
            .iter()
            .take_while(|open| is_reachable(tree, open.node))
            .count();
        self.popups.truncate(still_open);
        self.held.take_if(|held| !is_reachable(tree, held.node));
        self.drag
            .take_if(|(source, _)| !is_reachable(tree, *source));
        self.draft.take_if(|(node, _)| tree.get(*node).is_none());
        self.choosers.retain(|node, _| tree.get(*node).is_some());
        if let Some(node) = tree.blocker()
            && let Some(chooser) = tree.widget::<FileChooser>(node)
        {
            self.choosers
                .entry(node)
                .or_insert_with(|| Chooser::new(chooser, recipient));
        }
        self.sync_texts(tree);
        self.sync_focus(tree);
    }
}

/// Whether a person could use the node now.
pub(crate) fn is_reachable(tree: &Tree, node: NodeId) -> bool {
    tree.get(node).is_some() && {
        let status = tree.status(node);
        status.shown && status.enabled && tree.obstacle(node).is_none()
    }
}

impl Turn<'_> {
    fn tree(&self) -> &Tree {
        self.recipient.app().tree()
    }

    fn handle(&mut self, message: Message) {
        if message
            .node()
            .is_some_and(|node| self.tree().get(node).is_none())
        {
            return;
        }
        match message {
            Message::Press(spot) => {
                self.desk.shows_focus = false;
                self.press(spot);
            }
            Message::Focus(spot) => drop(self.focus_by_pointer(spot)),
            Message::Hover(node) => self.hover(node),
            Message::OpenContext(menu) => self.open_context(menu, None),
            Message::ClosePopups => self.desk.popups.clear(),
            Message::Key(surface, keys) => self.key(surface, keys),
            Message::Modifiers(modifiers) => self.desk.modifiers = modifiers,
            Message::Typed(spot, text) => self.typed(spot, text),
            Message::TextAction(node, action) => self.text_action(node, action),
            Message::Input(node, input) => {
                if self.focus_by_pointer(node.into()) {
                    self.give(node, input);
                }
            }
            Message::Rows(spot, event, _) => self.rows(spot, event),
            Message::Viewer(node, event, at) => self.viewer(node, event, at),
            Message::DragEnded => self.end_drag(),
            Message::Picked(node) => self.recipient.pick(node),
            Message::Window(surface, iced::window::Event::CloseRequested) => self.close(surface),
            Message::Window(surface, iced::window::Event::Unfocused) => {
                if self
                    .desk
                    .popups
                    .first()
                    .is_some_and(|open| self.tree().surface_of(open.node) == Some(surface))
                {
                    self.desk.popups.clear();
                }
            }
            Message::GestureEnded => self.desk.draft = None,
            Message::Window(..) | Message::Blocked(_) => {}
        }
    }

    /// Gives an input, after any text that waits to be committed. `None` if it was not given.
    fn give(&mut self, node: NodeId, input: Input) -> Option<Reception> {
        let is_wanted = |turn: &Self| {
            is_reachable(turn.tree(), node) && !turn.recipient.app().ignores(node, &input)
        };
        let is_own_draft = self
            .desk
            .draft
            .as_ref()
            .is_some_and(|(edited, _)| *edited == node);
        (is_wanted(self) && (is_own_draft || self.commit_draft() && is_wanted(self)))
            .then(|| self.recipient.input(node, input))
    }

    /// A click, or its equal on the keyboard.
    fn press(&mut self, spot: Spot) {
        let (tree, id) = (self.tree(), spot.node);
        let node = &tree[id];
        if node.is::<FileChooser>() {
            return self.press_in_chooser(spot);
        }
        let (target, input) = match spot.part {
            Part::Increase => return self.step(id, 1.0),
            Part::Decrease => return self.step(id, -1.0),
            Part::Button(button) => (id, inputs::press(button)),
            Part::Answer(answer) => (id, inputs::answer(answer)),
            Part::Tab => match node.parent().filter(|tabs| {
                tree.widget::<Tabs>(*tabs)
                    .is_some_and(|tabs| tabs.selected() != Some(node.name()))
            }) {
                Some(tabs) => (tabs, inputs::select_tab(node.name())),
                None => return,
            },
            _ if node.is::<Menu>() => return self.press_menu(id),
            _ if node.is::<Combo>() => return self.open_combo(id),
            _ if node.is::<PushButton>() => (id, inputs::push()),
            _ if node.is::<MenuItem>() => (id, inputs::activate_item()),
            _ => match inputs::toggle(node) {
                Some(input) => (id, input),
                None => return,
            },
        };
        self.desk.popups.clear();
        if keys::is_refusal(spot.part) {
            self.desk.draft = None;
        }
        if self.commit_draft() && self.move_focus(spot) {
            self.give(target, input);
        }
    }
}
