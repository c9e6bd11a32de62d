//! Whether what came out of the view is the recorded input.

use dacapo_model::inputs::{Meaning, PointerEvent, RowAction, meaning};
use dacapo_model::widgets::{Pointer, Slider};
use dacapo_model::{Application, Content, Input, NodeId, Refusal, Tree, Value};

use super::Gesture;

/// A slider's click may be this many pixels off: one for rounding, and the rest to get off the handle.
const RAIL_PIXELS: f64 = 2.5;

impl Gesture {
    /// Whether it starts a drag, of which the view says nothing until the drop.
    pub fn is_drag(&self, app: &dyn Application) -> bool {
        let wanted = meaning(&app.tree()[self.target], &self.input);
        matches!(
            wanted,
            Some(Meaning::Row(RowAction::Drag, _) | Meaning::Pointer(PointerEvent::Drag, _))
        )
    }

    /// Checks the inputs that a view gave for this gesture: the recorded one, and else only what leads up to it.
    pub fn judge(&self, app: &dyn Application, heard: &[(NodeId, Input)]) -> Result<(), Refusal> {
        let tree = app.tree();
        let wanted = meaning(&tree[self.target], &self.input);
        let (mut last_own, mut stray) = (None, None);
        for entry @ (node, input) in heard {
            let got = meaning(&tree[*node], input);
            if *node == self.target && input.event() == self.input.event() {
                let is_match = match (&wanted, &got) {
                    (Some(wanted), Some(got)) => self.is_alike(tree, wanted, got),
                    _ => *input == self.input,
                };
                // Only typing, menus and the pointer's path give an input of their own kind before the right one.
                let may_repeat = matches!(
                    wanted,
                    Some(
                        Meaning::Edit(_)
                            | Meaning::OpenMenu
                            | Meaning::Pointer(PointerEvent::Motion(_) | PointerEvent::Wheel(_), _)
                    )
                );
                stray = stray.or(last_own.filter(|_| !may_repeat).map(|_| entry));
                last_own = Some((entry, is_match));
            } else if !self.leads_up(tree, wanted.as_ref(), *node, got.as_ref()) {
                stray = stray.or(Some(entry));
            }
        }
        let found = match (stray, last_own) {
            (None, Some((_, true))) => return Ok(()),
            (Some((node, input)), _) | (None, Some(((node, input), false))) => {
                format!("that it gives {}", describe(tree, *node, input))
            }
            (None, None) => "that it gives nothing".to_owned(),
        };
        Err(Refusal::new(
            format!(
                "the gesture to give {}",
                describe(tree, self.target, &self.input)
            ),
            found,
        ))
    }

    fn is_alike(&self, tree: &Tree, wanted: &Meaning, got: &Meaning) -> bool {
        let is_near =
            |a: &Pointer, b: &Pointer| a.at.distance(b.at) <= b.pixel && a.modifiers == b.modifiers;
        match (wanted, got) {
            (Meaning::Number(a), Meaning::Number(b)) => {
                let range = tree.widget(self.target).map(Slider::range);
                let slack = range.map_or(0.0, |range| {
                    RAIL_PIXELS * (range.max - range.min) / f64::from(self.aimed_size.width)
                        + range.step / 2.0
                });
                (a - b).abs() <= slack + 1e-9
            }
            // A system may split or join the wheel's notches.
            (
                Meaning::Pointer(PointerEvent::Wheel(m), a),
                Meaning::Pointer(PointerEvent::Wheel(n), b),
            ) => m * n > 0.0 && is_near(a, b),
            (Meaning::Pointer(this, a), Meaning::Pointer(that, b)) => this == that && is_near(a, b),
            (Meaning::File(a), Meaning::File(b)) => {
                std::path::Path::new(a) == std::path::Path::new(b)
            }
            _ => wanted == got,
        }
    }

    /// Whether a person cannot give the wanted input without giving this one first.
    fn leads_up(
        &self,
        tree: &Tree,
        wanted: Option<&Meaning>,
        node: NodeId,
        got: Option<&Meaning>,
    ) -> bool {
        let is_on_the_way = tree.lineage(self.target).any(|own| own == node);
        let is_drop = matches!(
            wanted,
            Some(Meaning::Row(RowAction::Drop(_), _) | Meaning::Pointer(PointerEvent::Drop, _))
        );
        match got {
            Some(Meaning::Pointer(PointerEvent::Motion(_), _)) => true,
            Some(Meaning::Row(RowAction::Drag, _) | Meaning::Pointer(PointerEvent::Drag, _)) => {
                is_drop
            }
            // A menu may open as the pointer comes to rest on it.
            Some(Meaning::OpenMenu) => true,
            Some(Meaning::Row(RowAction::Select(_), _)) => is_on_the_way,
            Some(Meaning::Edit(_)) => is_on_the_way && matches!(wanted, Some(Meaning::Submit(_))),
            Some(Meaning::Pointer(PointerEvent::Press(_) | PointerEvent::Release(_), _)) => {
                is_on_the_way && matches!(wanted, Some(Meaning::Key(_)))
            }
            _ => false,
        }
    }
}

fn describe(tree: &Tree, node: NodeId, input: &Input) -> String {
    let data = input.data().iter().map(|value| match value {
        _ if tree[node].widget().content() == Content::Secret => " (secret)".to_owned(),
        Value::Text(text) => format!(" {text:?}"),
        Value::Int(number) => format!(" {number}"),
        Value::Real(number) => format!(" {number}"),
        _ => String::new(),
    });
    format!(
        "{}{} on {}",
        input.event(),
        data.collect::<String>(),
        tree.path(node)
    )
}
