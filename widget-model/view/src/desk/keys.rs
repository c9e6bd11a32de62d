//! Keys that no field has taken: moving the focus, working the focused widget, shortcuts, Enter and Escape.

use std::any::TypeId;

use dacapo_model::widgets::*;
use dacapo_model::{Key, Modifiers, Node, NodeId, Shortcut, Tree, inputs};

use super::{Entry, Turn, entries, is_reachable};
use crate::spot::{Part, Spot};

/// Whether pressing this part means that what has been typed does not matter.
pub(super) fn is_refusal(part: Part) -> bool {
    part == Part::Button(DialogButton::Cancel)
}

impl Turn<'_> {
    pub(super) fn key(&mut self, surface: NodeId, keys: Shortcut) {
        let focus = self.desk.focus(surface);
        if !self.desk.popups.is_empty() {
            return self.popup_key(keys);
        }
        match keys.key {
            Key::Tab => return self.cycle_focus(surface, keys.modifiers.shift),
            Key::Escape if self.desk.drag.is_some() => return self.end_drag(),
            Key::Escape if self.desk.draft.take().is_some() => return,
            _ => {}
        }
        if !keys.modifiers.ctrl
            && !keys.modifiers.alt
            && focus.is_some_and(|spot| self.work(surface, spot, keys))
        {
            return;
        }
        if let Some(item) = shortcut_owner(self.tree(), surface, keys) {
            let focus_before = self.desk.focus.clone();
            self.press(item.into());
            self.desk.focus = focus_before;
        } else if let Some(menu) = bar_menu(self.tree(), surface, keys) {
            self.open_by_key(menu);
        } else if keys == Shortcut::new(Key::F(10)).shift() {
            let node = focus.map_or(surface, |spot| spot.node);
            let menu = self
                .tree()
                .lineage(node)
                .find_map(|id| self.tree().context_menu(id));
            if let Some(menu) = menu {
                self.open_context(menu, focus);
            }
        } else if !focus.is_some_and(|spot| {
            self.tree()[spot.node].is::<Viewer>()
                && self.give(spot.node, inputs::key(keys)).is_some()
        }) && let Some(part) = standard_button(&self.tree()[surface], keys)
        {
            self.press(part.of(surface));
        }
    }

    /// The close button of the window's frame.
    pub(super) fn close(&mut self, surface: NodeId) {
        let node = &self.tree()[surface];
        if node.is::<Window>() || node.is::<Dialog>() {
            self.give(surface, inputs::close_window());
        } else if let Some(part) = standard_button(node, Shortcut::new(Key::Escape)) {
            self.press(part.of(surface));
        }
    }

    /// Lets the focused widget have a key, and says whether it wanted it.
    fn work(&mut self, surface: NodeId, spot: Spot, keys: Shortcut) -> bool {
        let (tree, id) = (self.tree(), spot.node);
        let node = &tree[id];
        let has_ok = standard_button(&tree[surface], Shortcut::new(Key::Enter)).is_some();
        let is_button = matches!(spot.part, Part::Button(_) | Part::Answer(_) | Part::Up)
            || node.is::<PushButton>();
        let by = match keys.key {
            Key::Left | Key::Up => -1,
            Key::Right | Key::Down => 1,
            _ => 0,
        };
        match keys.key {
            _ if spot.part == Part::Rows || node.is::<List>() || node.is::<TreeView>() => {
                return self.rows_key(spot, keys, has_ok);
            }
            Key::Enter | Key::Space if is_button => self.press(spot),
            Key::Space if inputs::toggle(node).is_some() || node.is::<Combo>() => self.press(spot),
            Key::Enter
                if node.is::<Editor>()
                    && (!has_ok || self.recipient.app().hears(id, TypeId::of::<Submitted>())) =>
            {
                self.submit(id)
            }
            Key::Enter if node.is::<Spinner>() && !has_ok => drop(self.commit_draft()),
            Key::Up | Key::Down if node.is::<Spinner>() => self.step(id, -by as f64),
            Key::Up | Key::Down if node.is::<Combo>() => {
                let selected = node.downcast().and_then(Combo::selected);
                if let Some(index) = selected.map_or(Some(0), |at| at.checked_add_signed(by)) {
                    self.choose(id, index);
                }
            }
            _ if node.is::<Slider>() => return self.slide(id, keys.key),
            _ if by != 0 && (spot.part == Part::Tab || node.is::<RadioButton>()) => {
                self.press_neighbour(spot, by)
            }
            Key::Left | Key::Right if matches!(spot.part, Part::Button(_) | Part::Answer(_)) => {
                self.cycle_focus(surface, by < 0)
            }
            _ => return false,
        }
        true
    }

    fn slide(&mut self, node: NodeId, key: Key) -> bool {
        let Some(slider) = self.tree().widget::<Slider>(node) else {
            return false;
        };
        let (range, old) = (slider.range(), slider.value());
        let value = range.clamp(match key {
            Key::Left | Key::Down => old - range.step,
            Key::Right | Key::Up => old + range.step,
            Key::Home => range.min,
            Key::End => range.max,
            _ => return false,
        });
        if value != old {
            self.give(node, inputs::slide(value));
        }
        true
    }

    /// Goes to the next tab, or the next radio of the group.
    fn press_neighbour(&mut self, spot: Spot, by: isize) {
        let tree = self.tree();
        let siblings = tree[spot.node]
            .parent()
            .map_or(&[][..], |parent| tree[parent].children());
        let is_alike = |node: &Node| {
            if spot.part == Part::Tab {
                node.is::<Page>()
            } else {
                node.is::<RadioButton>()
            }
        };
        let group: Vec<NodeId> = siblings
            .iter()
            .copied()
            .filter(|id| is_alike(&tree[*id]) && tree[*id].is_shown() && tree[*id].is_enabled())
            .collect();
        let at = group
            .iter()
            .position(|id| *id == spot.node)
            .and_then(|at| at.checked_add_signed(by));
        if let Some(next) = at.and_then(|at| group.get(at)) {
            self.desk.shows_focus = true;
            self.press(spot.part.of(*next));
        }
    }
}

pub(crate) fn shortcut_of(node: &Node) -> Option<Shortcut> {
    None.or_else(|| node.downcast().and_then(MenuItem::shortcut))
        .or_else(|| node.downcast().and_then(CheckItem::shortcut))
        .or_else(|| node.downcast().and_then(RadioItem::shortcut))
        .or_else(|| node.downcast().and_then(CheckButton::shortcut))
        .or_else(|| node.downcast().and_then(RadioButton::shortcut))
}

/// The item with this shortcut: in this window, or else in those that own it, unless it means Enter or Escape here.
fn shortcut_owner(tree: &Tree, surface: NodeId, keys: Shortcut) -> Option<NodeId> {
    let reach = if standard_button(&tree[surface], keys).is_some() {
        1
    } else {
        usize::MAX
    };
    tree.lineage(surface)
        .filter(|id| tree.surface_of(*id) == Some(*id))
        .take(reach)
        .find_map(|window| {
            let has_it = |id: &NodeId| {
                shortcut_of(&tree[*id]) == Some(keys)
                    && tree.surface_of(*id) == Some(window)
                    && is_reachable(tree, *id)
            };
            tree.family(window).find(has_it)
        })
}

/// F10 opens the first menu of the bar, and Alt and a letter the one that starts with it.
fn bar_menu(tree: &Tree, surface: NodeId, keys: Shortcut) -> Option<NodeId> {
    let bar = tree[surface]
        .children()
        .iter()
        .find(|id| tree[**id].is::<MenuBar>())?;
    entries(tree, *bar).into_iter().find_map(|entry| {
        let Entry::Node(id) = entry else { return None };
        let initial = tree.widget::<Menu>(id)?.text().chars().next()?;
        ((keys == Shortcut::new(Key::F(10)) || keys == Shortcut::new(initial).alt())
            && is_reachable(tree, id))
        .then_some(id)
    })
}

/// The button that Enter or Escape presses.
fn standard_button(surface: &Node, keys: Shortcut) -> Option<Part> {
    use DialogButton::{Cancel, Close, Ok};
    let is_enter = match keys.key {
        Key::Enter | Key::Escape if keys.modifiers == Modifiers::default() => {
            keys.key == Key::Enter
        }
        _ => return None,
    };
    if let Some(message) = surface.downcast::<MessageBox>() {
        let answers: Vec<Answer> = message.answers().map(|(answer, _)| answer).collect();
        let way_out = [Answer::Cancel, Answer::No, Answer::Abort, Answer::Ok]
            .into_iter()
            .find(|answer| answers.contains(answer));
        return if is_enter {
            answers.first().copied()
        } else {
            way_out
        }
        .map(Part::Answer);
    }
    let has = |wanted: &DialogButton| match surface.downcast::<Dialog>() {
        Some(dialog) => dialog.buttons().any(|(button, _)| button == *wanted),
        None => surface.is::<FileChooser>(),
    };
    if is_enter {
        &[Ok][..]
    } else {
        &[Cancel, Close]
    }
    .iter()
    .copied()
    .find(has)
    .map(Part::Button)
}
