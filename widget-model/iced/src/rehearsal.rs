//! What a click would send, found on a copy of the widgets. The application hears nothing of it.

use dacapo_format::iced::CLICK;
use dacapo_target::Input;
use iced_program::core::clipboard;
use iced_program::core::mouse::Button;

use crate::app::{IcedApp, Node};
use crate::effects::Shown;
use crate::input::{button_of, click_events, point_at};
use crate::message::Message;
use crate::runtime::Interface;
use crate::scene::{Kind, Part, Scene};

/// The messages for each node, as effects spell them. `None` where there is no telling.
pub(crate) fn rehearse(app: &IcedApp, nodes: &[Node], input: &Input) -> Vec<Option<Vec<String>>> {
    let mut sent: Vec<Option<Vec<Message>>> = nodes.iter().map(|_| None).collect();
    let Some(button) = button_of_plain_click(input) else {
        return vec![None; nodes.len()];
    };
    for window in &app.windows {
        // One copy serves for all, as a long list takes long to lay out.
        app.with_runtime(|runtime| {
            runtime.with_copy(window.id, |copy| {
                for (node, sent) in nodes.iter().zip(&mut sent) {
                    if let Some(part) = label_in(app, window, *node) {
                        *sent = Some(click(copy, &window.scene, part, button));
                    }
                }
            })
        });
    }
    let spelt = |messages: Vec<Message>| {
        app.with_runtime(|runtime| {
            messages
                .iter()
                .map(|it| runtime.log.text_of_click(it))
                .collect()
        })
    };
    sent.into_iter().map(|it| it.and_then(spelt)).collect()
}

/// With a modifier, the view might be another by the time of the click.
fn button_of_plain_click(input: &Input) -> Option<Button> {
    let has_modifiers = input.text(1).is_ok_and(|it| !it.is_empty());
    if input.event() != CLICK || has_modifiers {
        return None;
    }
    match input.data() {
        [] => Some(Button::Left),
        _ => button_of(input).ok(),
    }
}

/// The node's part, if it is in this window and is the face of a button or a toggle.
///
/// A copy has no open menu and no caret, so it says nothing of the other kinds.
fn label_in(app: &IcedApp, window: &Shown, node: Node) -> Option<Part> {
    let (own, part) = app.locate(node)?;
    let kind = own.scene.widget(part)?.kind;
    let is_label = matches!(kind, Kind::Text | Kind::Image | Kind::Toggle);
    (own.id == window.id && is_label).then_some(part)
}

fn click(copy: &mut Interface<'_>, scene: &Scene, part: Part, button: Button) -> Vec<Message> {
    let (id, bounds) = scene.place(part);
    let point = bounds.center() + scene.reveal(id, bounds.center(), copy);
    point_at(copy, point);

    let mut messages = Vec::new();
    for event in click_events(button) {
        copy.send(&event, &mut clipboard::Null, &mut messages);
    }
    messages
}
