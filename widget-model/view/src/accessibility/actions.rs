//! Does what a screen reader asks, by the ways that a click or a key takes.

use accesskit::{ActionData, Node, Role};
use dacapo_model::{Input, NodeId};

use super::accessible::Command;
use super::context::AccessContext;
use super::request::Request;
use super::tree::{AccessTree, focus_target};
use crate::editing::as_one_line;
use crate::hit_target::HitTarget;
use crate::primitives::popup::Anchor;
use crate::recipient::Interactivity;
use crate::widget_view::EventContext;

impl EventContext<'_> {
    /// Whatever a person could not do with the mouse at present is refused.
    pub(crate) fn assist(&mut self, surface: NodeId, request: Request) {
        let is_shown = self.tree().status(surface).shown;
        if self.recipient.interactivity() != Interactivity::Input || !is_shown {
            return;
        }
        // The client's tree may be stale. What has since gone or been hidden is not in this one.
        let cx = AccessContext::new(self.recipient.app(), self.state, &request.layout);
        let mut tree = AccessTree::new(self.views, cx, surface);
        let id = request.action.target_node;
        let found = tree.commands.remove(&(id, request.action.action));
        let Some((target, command)) = found else {
            return;
        };
        if !self.takes_input(target.node) {
            return;
        }
        self.open_menus_to(target.node);
        // A menu's handler may have disabled or replaced its entries.
        if self.takes_input(target.node) {
            self.state.shows_focus = true;
            self.run(command, target, &tree.nodes[&id], request.action.data);
        }
    }

    fn takes_input(&self, id: NodeId) -> bool {
        let tree = self.tree();
        tree.get(id).is_some() && tree.status(id).enabled && tree.obstacle(id).is_none()
    }

    /// Opens the menus that a person would go through, so that they notify, and closes any others.
    fn open_menus_to(&mut self, id: NodeId) {
        let way = self.menus().popups_showing(id);
        let first_open = self.state.popups.first().map(|open| open.node);
        let Some((outermost, submenus)) = way.split_first() else {
            if first_open != Some(id) {
                self.state.popups.clear();
            }
            return;
        };
        if first_open != Some(outermost.node) {
            self.open_menu(outermost.node, outermost.anchor);
        }
        for submenu in submenus {
            if self.takes_input(submenu.node) {
                self.hover(submenu.node);
            }
        }
    }

    fn run(&mut self, command: Command, target: HitTarget, node: &Node, data: Option<ActionData>) {
        let view = self.views.of(&self.tree()[target.node]);
        let input = match command {
            Command::Press => return self.press(target),
            Command::Rows(event) => return view.on_rows(self, target, event),
            Command::ToggleContextMenu => return self.toggle_context_menu(target.node),
            Command::Type => return self.type_in(target, text_for(node, data)),
            Command::Focus => {
                self.focus_widget(target);
                return;
            }
            Command::Give(input) => Some(input),
            Command::GiveLazily(input_for) => input_for(&self.tree()[target.node]),
            Command::GiveText(input_for) => text_for(node, data).map(|text| input_for(&text)),
            Command::GiveNumber(input_for) => number_for(node, data).map(&*input_for),
            Command::SetNumber => self.number_input(target.node, number_for(node, data)),
        };
        if let Some(input) = input
            && self.focus_widget(target)
        {
            self.give(target.node, input);
        }
    }

    fn number_input(&self, id: NodeId, number: Option<f64>) -> Option<Input> {
        let action = dacapo_model::Action::SetValue(number?);
        self.tree()[id].widget().input_for(action)
    }

    fn focus_widget(&mut self, target: HitTarget) -> bool {
        self.move_focus(focus_target(self.views, self.tree(), target))
    }

    fn type_in(&mut self, field: HitTarget, text: Option<String>) {
        if let Some(text) = text
            && self.focus_widget(field)
        {
            let view = self.views.of(&self.tree()[field.node]);
            view.on_typed(self, field.node, text);
            self.commit_draft();
        }
    }

    fn toggle_context_menu(&mut self, menu: NodeId) {
        if !self.state.popups.is_empty() {
            self.state.popups.clear();
        } else if let Some(owner) = self.menus().context_owner(menu) {
            self.open_menu(menu, Anchor::Below(owner.into()));
        }
    }
}

/// The request's value, as a person could have typed it in this node.
fn text_for(node: &Node, data: Option<ActionData>) -> Option<String> {
    if node.is_read_only() {
        return None;
    }
    match data? {
        ActionData::Value(text) if node.role() == Role::MultilineTextInput => Some(text.into()),
        ActionData::Value(text) => Some(as_one_line(&text)),
        ActionData::NumericValue(number) if number.is_finite() => {
            let least = node.min_numeric_value().unwrap_or(number);
            let greatest = node.max_numeric_value().unwrap_or(number);
            Some(number.max(least).min(greatest).to_string())
        }
        _ => None,
    }
}

/// The step of the node's range that is nearest to the request's value. `None` if it is there
/// already.
fn number_for(node: &Node, data: Option<ActionData>) -> Option<f64> {
    let wanted = match data? {
        ActionData::NumericValue(number) => number,
        ActionData::Value(text) => text.trim().parse().ok()?,
        _ => return None,
    };
    if !wanted.is_finite() {
        return None;
    }
    let min = node.min_numeric_value()?;
    let max = node.max_numeric_value()?;
    let stepped = match node.numeric_value_step() {
        Some(step) if step > 0.0 && wanted < max => min + ((wanted - min) / step).round() * step,
        _ => wanted,
    };
    // To nine decimals, as values are kept, so that three steps of 0.1 make 0.3.
    let rounded: f64 = format!("{stepped:.9}").parse().ok()?;
    let number = rounded.max(min).min(max);
    (node.numeric_value() != Some(number)).then_some(number)
}
