//! The steps from which a widget's view builds a gesture: the methods of [`GesturePlan`].

use dacapo_model::widgets::PointerButton;
use dacapo_model::{Codec, Key, Modifiers, NodeId, Refusal, Shortcut, Widget};

use super::aim::{AimPoint, MIDDLE};
use super::splitter::SplitterMove;
use super::step::Step;
use super::stroke::Stroke;
use crate::description::FocusPolicy;
use crate::hit_target::HitTarget;
use crate::menu_tree::MenuTree;
use crate::widget_view::GesturePlan;

/// A longer text is entered at once, as if pasted.
const LONGEST_TYPED: usize = 400;

/// What Enter does in a field.
#[derive(Clone, Copy, PartialEq, Eq)]
enum EnterKey {
    BreaksLine,
    Submits,
}

impl<'a> GesturePlan<'a> {
    /// Asks the widget's view, and gives all the steps. `None` if the input has no gesture.
    pub(super) fn into_steps(mut self) -> Result<Option<Vec<Step>>, Refusal> {
        for _ in &self.state.popups {
            self.key(Key::Escape);
        }
        let closing_steps = self.steps.len();

        let node = &self.tree[self.id];
        let view = self.views.of(node);
        match SplitterMove::of(self.tree, self.id, self.input) {
            Some(splitter) => splitter.plan(&mut self),
            None => view.plan_gesture(&mut self)?,
        }
        let has_gesture = self.steps.len() > closing_steps;
        // With a button held in a drawing, only the keyboard is free.
        if has_gesture && self.state.grab.is_some() && view.needs_free_pointer() {
            self.steps.truncate(closing_steps);
            let Some(keys) = view.shortcut(node) else {
                return Ok(None);
            };
            self.keys(keys);
        }
        Ok(has_gesture.then_some(self.steps))
    }

    /// The widget, and the input as it reads it. `None` if it would refuse the input, which is then
    /// left for delivery to report.
    pub(crate) fn decode<W: Widget + Codec>(&self) -> Option<(&'a W, W::Typed)> {
        let widget = self.tree.widget::<W>(self.id)?;
        let typed = widget.decode(self.input).ok()?;
        Some((widget, typed))
    }

    /// The whole gesture of a `W` whose every input is a click on it, perhaps in a menu.
    pub(crate) fn click_widget<W: Widget + Codec>(&mut self) {
        if self.decode::<W>().is_none() {
            return;
        }
        if let Some(menu) = self.menus().parent_menu(self.id) {
            self.open_menu(menu);
        }
        self.click(self.id.into());
    }

    /// Opens a menu, and first those on the way to it.
    pub(crate) fn open_menu(&mut self, menu: NodeId) {
        if let Some(parent) = self.menus().parent_menu(menu) {
            self.open_menu(parent);
            self.click(menu.into());
        } else if let Some(owner) = self.menus().context_owner(menu) {
            let node = &self.tree[owner];
            let point = self.views.of(node).context_click_point(node);
            self.steps.push(Step::PointAt(owner.into(), point));
            // The click may land on a field within, which gives up its own menu for Shift.
            let mut modifiers = Modifiers::default();
            modifiers.shift = self.holds_field(owner);
            self.holding(modifiers, |plan| {
                plan.press_and_release(PointerButton::Right)
            });
        } else {
            self.click(menu.into());
        }
    }

    /// Clicks in a one-line field, empties it, and types.
    pub(crate) fn fill(&mut self, field: HitTarget, text: &str) {
        self.replace_text(field, text, EnterKey::Submits);
    }

    /// As [`fill`](Self::fill), in a field of several lines.
    pub(crate) fn fill_lines(&mut self, field: HitTarget, text: &str) {
        self.replace_text(field, text, EnterKey::BreaksLine);
    }

    pub(crate) fn click(&mut self, target: HitTarget) {
        self.click_at(target, MIDDLE);
    }

    pub(crate) fn click_at(&mut self, target: HitTarget, point: impl AimPoint + 'static) {
        self.point_at(target, point);
        self.press_and_release(PointerButton::Left);
    }

    pub(crate) fn point_at(&mut self, target: HitTarget, point: impl AimPoint + 'static) {
        self.steps.push(Step::PointAt(target, Box::new(point)));
    }

    pub(crate) fn press_and_release(&mut self, button: PointerButton) {
        self.stroke(Stroke::Press(button));
        self.stroke(Stroke::Release(button));
    }

    pub(crate) fn key(&mut self, key: Key) {
        self.keys(Shortcut::new(key));
    }

    pub(crate) fn keys(&mut self, keys: Shortcut) {
        // A shortcut's letter is always a capital, but typing a capital would take Shift.
        let key = match keys.key {
            Key::Char(letter) => Key::Char(letter.to_ascii_lowercase()),
            named => named,
        };
        self.holding(keys.modifiers, |plan| plan.stroke(Stroke::Key(key)));
    }

    /// Adds steps during which modifier keys are held.
    pub(crate) fn holding(&mut self, modifiers: Modifiers, add_steps: impl FnOnce(&mut Self)) {
        self.stroke(Stroke::Hold(modifiers));
        add_steps(self);
        self.stroke(Stroke::Hold(Modifiers::default()));
    }

    pub(crate) fn stroke(&mut self, stroke: Stroke) {
        self.steps.push(Step::Stroke(stroke));
    }

    fn holds_field(&self, id: NodeId) -> bool {
        let is_field = |id: NodeId| {
            matches!(
                self.views.focus_policy_of(&self.tree[id]),
                FocusPolicy::Field(_)
            )
        };
        let surface = self.tree.surface_of(id);
        let mut below = self.tree.family(id).skip(1);
        below.any(|id| is_field(id) && self.tree.surface_of(id) == surface)
    }

    fn menus(&self) -> MenuTree<'a> {
        MenuTree::new(self.tree, self.views)
    }

    fn replace_text(&mut self, field: HitTarget, text: &str, enter: EnterKey) {
        self.click(field);
        self.keys(Shortcut::new('A').ctrl());
        self.key(Key::Backspace);
        let Some(keys) = keys_for(text, enter) else {
            self.stroke(Stroke::Compose(text.to_owned()));
            return;
        };
        for key in keys {
            self.stroke(Stroke::Key(key));
        }
    }
}

/// `None` if the text is too long to type, or has a character that is on no key.
fn keys_for(text: &str, enter: EnterKey) -> Option<Vec<Key>> {
    if text.len() > LONGEST_TYPED {
        return None;
    }
    let key_for = |character| match character {
        '\n' if enter == EnterKey::BreaksLine => Some(Key::Enter),
        ' ' => Some(Key::Space),
        '!'..='~' => Some(Key::Char(character)),
        _ => None,
    };
    text.chars().map(key_for).collect()
}
