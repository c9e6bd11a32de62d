//! The moves that a person would make for each kind of input.

use dacapo_model::inputs::{Meaning, PointerEvent, RowAction, meaning};
use dacapo_model::widgets::{self, *};
use dacapo_model::{
    Application, Content, Input, Key, Modifiers, NodeId, Refusal, Shortcut, Tree, Widget,
};

use super::Stroke;
use super::aim::{MIDDLE, Place};
use crate::custom;
use crate::desk::{Desk, Listing, parent_menu, shortcut_of};
use crate::spot::{Part, Spot};

/// A longer text is entered at once, as if pasted.
const LONGEST_TYPED: usize = 400;
/// Far enough for a press on a row to become a drag.
const DRAG_DISTANCE: f32 = 9.0;

pub(super) enum Move {
    /// Scrolls to a place, and points at it.
    Point(Spot, Place),
    Stroke(Stroke),
}

struct Plan<'a> {
    tree: &'a Tree,
    desk: &'a Desk,
    target: NodeId,
    moves: Vec<Move>,
}

/// `None` if the input has no gesture.
pub(super) fn moves(
    app: &dyn Application,
    desk: &Desk,
    target: NodeId,
    input: &Input,
) -> Result<Option<Vec<Move>>, Refusal> {
    let (tree, node) = (app.tree(), &app.tree()[target]);
    let mut plan = Plan {
        tree,
        desk,
        target,
        moves: Vec::new(),
    };
    desk.popups
        .iter()
        .for_each(|_| plan.keys(Shortcut::new(Key::Escape)));
    let closing = plan.moves.len();
    match meaning(node, input) {
        _ if app.ignores(target, input) => {}
        Some(meaning) => plan.make(meaning)?,
        None => {
            if let Some((x, y)) =
                custom::painter(node.widget()).and_then(|painter| painter.aim(node.widget(), input))
            {
                plan.click_at(target.into(), Place::Within(x, y), PointerButton::Left);
            }
        }
    }
    Ok((plan.moves.len() > closing).then_some(plan.moves))
}

impl Plan<'_> {
    fn make(&mut self, meaning: Meaning) -> Result<(), Refusal> {
        let (id, node) = (self.target, &self.tree[self.target]);
        match meaning {
            Meaning::Pointer(event, pointer) => self.pointer(event, pointer),
            Meaning::Row(action, place) => self.row(action, place)?,
            Meaning::Key(keys) => {
                if self
                    .tree
                    .surface_of(id)
                    .and_then(|surface| self.desk.focus(surface))
                    != Some(id.into())
                {
                    self.click(id.into());
                }
                self.keys(keys);
            }
            // With a button held in a viewer, only the keyboard is free.
            _ if self.desk.held.is_some() => shortcut_of(node).map_or((), |keys| self.keys(keys)),
            Meaning::Press | Meaning::Check(_) => {
                if let Some(menu) = parent_menu(self.tree, id) {
                    self.open(menu);
                }
                self.click(id.into());
            }
            Meaning::OpenMenu => self.open(id),
            Meaning::Button(button) => self.click(Part::Button(button).of(id)),
            Meaning::Answer(answer) => self.click(Part::Answer(answer).of(id)),
            Meaning::Choose(index) => {
                self.click(id.into());
                self.click_at(
                    Part::Rows.of(id),
                    Place::Row(index, Placement::On, 0.0),
                    PointerButton::Left,
                );
            }
            Meaning::Tab(name) if node.downcast().and_then(Tabs::selected) == Some(&name) => {}
            Meaning::Tab(name) => node
                .child(&name)
                .map_or((), |page| self.click(Part::Tab.of(page))),
            Meaning::Edit(text) => self.edit(&text),
            Meaning::Submit(text) => {
                self.fill(id.into(), &text);
                self.keys(Shortcut::new(Key::Enter));
            }
            Meaning::File(path) => {
                self.fill(Part::Field.of(id), &path);
                let is_replacing = node.downcast().map(FileChooser::mode) == Some(FileMode::Save)
                    && std::path::Path::new(&path).exists();
                (0..=usize::from(is_replacing))
                    .for_each(|_| self.click(Part::Button(DialogButton::Ok).of(id)));
            }
            Meaning::Number(value) => self.number(value),
        }
        Ok(())
    }

    fn open(&mut self, menu: NodeId) {
        match (parent_menu(self.tree, menu), self.tree[menu].parent()) {
            (Some(parent), _) => {
                self.open(parent);
                self.click(menu.into());
            }
            (None, Some(owner)) if self.tree[menu].is::<ContextMenu>() => {
                let node = &self.tree[owner];
                let place = match Listing::of(node)
                    .and_then(|rows| rows.cursor().filter(|row| rows.is_selected(*row)))
                {
                    Some(row) => Place::Row(row, Placement::On, 0.0),
                    None if node.children().len() > 1
                        && !node.is::<Viewer>()
                        && Listing::of(node).is_none() =>
                    {
                        Place::Corner
                    }
                    None => MIDDLE,
                };
                self.click_at(owner.into(), place, PointerButton::Right);
            }
            _ => self.click(menu.into()),
        }
    }

    fn edit(&mut self, text: &str) {
        let Some(editor) = self
            .tree
            .widget::<Editor>(self.target)
            .filter(|editor| editor.text() != text)
        else {
            return;
        };
        self.fill(self.target.into(), text);
        if editor.content() != Content::Plain {
            self.keys(Shortcut::new(Key::Tab));
        }
    }

    fn number(&mut self, value: f64) {
        let id = self.target;
        if let Some(slider) = self
            .tree
            .widget::<Slider>(id)
            .filter(|slider| slider.value() != value)
        {
            let Range { min, max, .. } = slider.range();
            let [to, from] =
                [value, slider.value()].map(|value| ((value - min) / (max - min)) as f32);
            self.click_at(id.into(), Place::Rail(to, from), PointerButton::Left);
        } else if let Some(spinner) = self
            .tree
            .widget::<Spinner>(id)
            .filter(|spinner| spinner.value() != value)
        {
            let range = spinner.range();
            let arrows = [(Part::Increase, range.step), (Part::Decrease, -range.step)];
            match arrows
                .into_iter()
                .find(|(_, by)| range.clamp(spinner.value() + by) == value)
            {
                Some((arrow, _)) => self.click(arrow.of(id)),
                None => {
                    self.fill(Part::Field.of(id), &value.to_string());
                    self.keys(Shortcut::new(Key::Tab));
                }
            }
        }
    }

    fn row(&mut self, action: RowAction, place: widgets::Place) -> Result<(), Refusal> {
        let (spot, tree_view) = (
            self.target.into(),
            self.tree.widget::<TreeView>(self.target),
        );
        let row = match (place, tree_view) {
            (widgets::Place::Row(row), _) => Some(row),
            (widgets::Place::Item(item), Some(view)) => {
                Some(view.position(item).ok_or_else(|| {
                    Refusal::new("an item in view", "that a branch above it is closed")
                })?)
            }
            _ => None,
        };
        let at = |placement, further| {
            row.map_or(Place::BelowRows, |row| Place::Row(row, placement, further))
        };
        let left = PointerButton::Left;
        match action {
            RowAction::Select(mode) => {
                let mut held = Modifiers::default();
                (held.ctrl, held.shift) = (
                    matches!(mode, SelectMode::Add | SelectMode::Remove),
                    mode == SelectMode::Extend,
                );
                self.moves.push(Move::Point(spot, at(Placement::On, 0.0)));
                self.holding(held, [Stroke::Press(left), Stroke::Release(left)]);
            }
            RowAction::Activate => {
                (0..2).for_each(|_| self.click_at(spot, at(Placement::On, 0.0), left))
            }
            RowAction::Expand(_) => {
                let depth = row
                    .and_then(|row| tree_view?.row(row))
                    .map_or(0, |row| row.depth);
                self.click_at(spot, Place::Arrow(row.unwrap_or_default(), depth), left);
            }
            RowAction::Drag => {
                let [start, end] = [0.0, DRAG_DISTANCE]
                    .map(|further| Move::Point(spot, at(Placement::On, further)));
                self.moves
                    .extend([start, Move::Stroke(Stroke::Press(left)), end]);
            }
            RowAction::Drop(placement) => self.moves.extend([
                Move::Point(spot, at(placement, 0.0)),
                Move::Stroke(Stroke::Release(left)),
            ]),
        }
        Ok(())
    }

    fn pointer(&mut self, event: PointerEvent, pointer: Pointer) {
        let is_held = self.desk.held.is_some() && event != PointerEvent::Drop;
        let point = |is_beside| {
            Move::Point(
                self.target.into(),
                Place::Drawing {
                    at: pointer.at,
                    is_beside,
                    is_held,
                },
            )
        };
        let stroke = |stroke| vec![point(false), Move::Stroke(stroke)];
        let moves = match event {
            PointerEvent::Press(button) => stroke(Stroke::Press(button)),
            PointerEvent::Release(button) => stroke(Stroke::Release(button)),
            PointerEvent::Drop => stroke(Stroke::Release(PointerButton::Left)),
            PointerEvent::Wheel(notches) => stroke(Stroke::Wheel(notches as f32)),
            // A pointer that is there already would not be seen to move.
            PointerEvent::Motion(_) => vec![point(true), point(false)],
            PointerEvent::Drag => vec![Move::Point(self.target.into(), Place::Above)],
        };
        self.stroke(Stroke::Hold(pointer.modifiers));
        self.moves.extend(moves);
        self.stroke(Stroke::Hold(Modifiers::default()));
    }

    /// Clicks in a field, empties it, and types.
    fn fill(&mut self, spot: Spot, text: &str) {
        self.click(spot);
        self.keys(Shortcut::new('A').ctrl());
        self.keys(Shortcut::new(Key::Backspace));
        let is_multiline = self
            .tree
            .widget(spot.node)
            .is_some_and(Editor::is_multiline);
        let key = |character| match character {
            '\n' if is_multiline => Some(Key::Enter),
            ' ' => Some(Key::Space),
            '!'..='~' => Some(Key::Char(character)),
            _ => None,
        };
        match text
            .chars()
            .map(key)
            .collect::<Option<Vec<_>>>()
            .filter(|keys| keys.len() <= LONGEST_TYPED)
        {
            Some(keys) => keys
                .into_iter()
                .for_each(|key| self.stroke(Stroke::Key(key))),
            None => self.stroke(Stroke::Compose(text.to_owned())),
        }
    }

    fn keys(&mut self, keys: Shortcut) {
        let key = if let Key::Char(letter) = keys.key {
            Key::Char(letter.to_ascii_lowercase())
        } else {
            keys.key
        };
        self.holding(keys.modifiers, [Stroke::Key(key)]);
    }

    fn holding(&mut self, modifiers: Modifiers, strokes: impl IntoIterator<Item = Stroke>) {
        let strokes = [Stroke::Hold(modifiers)]
            .into_iter()
            .chain(strokes)
            .chain([Stroke::Hold(Modifiers::default())]);
        self.moves.extend(strokes.map(Move::Stroke));
    }

    fn click(&mut self, spot: Spot) {
        self.click_at(spot, MIDDLE, PointerButton::Left);
    }

    fn click_at(&mut self, spot: Spot, place: Place, button: PointerButton) {
        self.moves.extend([
            Move::Point(spot, place),
            Move::Stroke(Stroke::Press(button)),
            Move::Stroke(Stroke::Release(button)),
        ]);
    }

    fn stroke(&mut self, stroke: Stroke) {
        self.moves.push(Move::Stroke(stroke));
    }
}
