//! Pressing things, by a click or by its equal on the keyboard.

use dacapo_model::{Action, Input, Key, NodeId, Shortcut, Widget};

use super::direction::Direction;
use crate::hit_target::HitTarget;
use crate::keyboard::Handled;
use crate::widget_view::EventContext;

impl EventContext<'_> {
    /// Has a widget do what a click on this target would.
    pub(crate) fn press(&mut self, target: HitTarget) {
        self.view_of(target.node).on_press(self, target);
    }

    /// Presses a target if the key is one of these.
    pub(crate) fn press_on(&mut self, target: HitTarget, keys: Shortcut, on: &[Key]) -> Handled {
        if !on.contains(&keys.key) {
            return Handled::No;
        }
        self.press(target);
        Handled::Yes
    }

    /// The usual end of a press: closes the menus, focuses what was pressed, and gives an input.
    pub(crate) fn activate(&mut self, pressed: HitTarget, node: NodeId, input: impl Into<Input>) {
        self.state.popups.clear();
        if self.commit_draft() && self.move_focus(pressed) {
            self.give(node, input);
        }
    }

    /// [`activate`](Self::activate)s with the input that the widget says a click is.
    pub(crate) fn click(&mut self, target: HitTarget) {
        let widget = self.tree()[target.node].widget();
        if let Some(input) = widget.input_for(Action::Click) {
            self.activate(target, target.node, input);
        }
    }

    /// On an arrow key, presses the same part of the next sibling that is a `W` and can be used.
    pub(crate) fn press_neighbour<W: Widget>(
        &mut self,
        target: HitTarget,
        keys: Shortcut,
    ) -> Handled {
        let Some(direction) = Direction::of_arrow(keys.key) else {
            return Handled::No;
        };
        if let Some(neighbour) = self.neighbour::<W>(target.node, direction) {
            self.state.shows_focus = true;
            self.press(target.part.of(neighbour));
        }
        Handled::Yes
    }

    /// A key on one of the buttons along the bottom of a window.
    pub(crate) fn window_button_key(&mut self, button: HitTarget, keys: Shortcut) -> Handled {
        let direction = match keys.key {
            Key::Left => Direction::Previous,
            Key::Right => Direction::Next,
            _ => return self.press_on(button, keys, &[Key::Enter, Key::Space]),
        };
        if let Some(surface) = self.tree().surface_of(button.node) {
            self.cycle_focus(surface, direction);
        }
        Handled::Yes
    }

    /// Whether a node is in the row of buttons along the bottom of its window.
    pub(crate) fn is_window_button(&self, node: NodeId) -> bool {
        let tree = self.tree();
        let surface = tree.surface_of(node);
        let window = surface.and_then(|surface| self.views.window_of(&tree[surface]));
        window.is_some_and(|window| window.own_buttons.contains(&node))
    }

    /// Whether Enter presses a button of the window that a node is in.
    pub(crate) fn has_default_button(&self, node: NodeId) -> bool {
        let tree = self.tree();
        let surface = tree.surface_of(node);
        surface.is_some_and(|surface| {
            self.button_for(surface, Shortcut::new(Key::Enter))
                .is_some()
        })
    }

    fn neighbour<W: Widget>(&self, id: NodeId, direction: Direction) -> Option<NodeId> {
        let tree = self.tree();
        let is_candidate = |sibling: &NodeId| {
            let node = &tree[*sibling];
            node.is::<W>() && node.is_shown() && node.is_enabled()
        };
        let siblings = tree[tree[id].parent()?].children();
        let group: Vec<NodeId> = siblings.iter().copied().filter(is_candidate).collect();
        let position = group.iter().position(|member| *member == id)?;
        group.get(direction.step(position)?).copied()
    }
}
