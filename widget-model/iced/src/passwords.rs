//! Reading the password that a secure field holds, whoever has put it there.
//!
//! A field gives away only bullets. But its message for an edit has its whole text, so a copy of it
//! is edited, of which the application hears nothing.

use std::collections::BTreeSet;
use std::mem;

use dacapo_format::take_quoted;
use dacapo_store::Secrets;
use iced_program::core::widget::Id;
use iced_program::core::widget::operation::{Focusable, Operation};
use iced_program::core::{Event, Rectangle, clipboard, input_method};

use crate::effects::Shown;
use crate::message::quoted_strings;
use crate::runtime::{Interface, Runtime};
use crate::scene::{Kind, Part, Widget};
use crate::system::clock;

/// It is added to the field's text, and tells that from the message's other strings. It has only
/// digits, as the field of a PIN may drop all else.
const MARK: &str = "90817263";

#[derive(Default)]
pub(crate) struct Passwords {
    /// The names of the fields that have been for a password.
    pub(crate) secure_fields: foldhash::HashSet<String>,
    /// Those that the scenario has yet to be told of, each after its field's name.
    pub(crate) found: Vec<(String, String)>,
    /// The variables of the fields whose password no mask knows, and that cannot be read.
    pub(crate) unreadable: BTreeSet<String>,
}

impl Passwords {
    /// Learns those of a new scene. Says whether that scene must be made again.
    pub(crate) fn read(
        &mut self,
        runtime: &mut Runtime,
        window: &Shown,
        secrets: &mut Secrets,
    ) -> bool {
        let scene = &window.scene;
        let is_filled = |(_, it): &(usize, &Widget)| it.is_secret && !it.value().is_empty();
        let fields: Vec<_> = scene.widgets.iter().enumerate().filter(is_filled).collect();
        if fields.is_empty() {
            return false;
        }
        let _stopped = clock::Stopped::at(runtime.now());
        let texts = runtime.with_copy(window.id, |copy| {
            let texts = fields.iter().map(|(_, field)| text_of(copy, field));
            texts.collect::<Vec<_>>()
        });
        // Laying out the copy has made an editor's text a new one.
        let mut is_outdated = scene.widgets.iter().any(|it| it.kind == Kind::Editor);
        for ((index, _), text) in fields.iter().zip(texts.unwrap_or_default()) {
            let name = &scene.address(Part::Widget(*index)).name;
            let Some(password) = text else {
                let variable = Secrets::variable(name);
                if secrets.password_of(&variable).is_none() {
                    self.unreadable.insert(variable);
                }
                continue;
            };
            // Each Backspace leaves a shorter one, which would soon mask ordinary words.
            if !runtime.log.is_edited_password(&password) {
                is_outdated |= self.add(name, password, secrets);
            }
        }
        runtime.with_interface(window.id, |it| it.state.has_changed = is_outdated);
        is_outdated
    }

    /// Masks what a field holds. Says whether that is new.
    pub(crate) fn add(&mut self, field: &str, password: String, secrets: &mut Secrets) -> bool {
        // The application may have cut the password that was typed.
        let Some(name) = secrets.add_held(field, &password) else {
            return false;
        };
        self.found.push((name, password));
        true
    }

    pub(crate) fn take_found(&mut self) -> Vec<(String, String)> {
        mem::take(&mut self.found)
    }
}

/// `None` if the field takes no input, or if its message does not show its text.
fn text_of(copy: &mut Interface<'_>, field: &Widget) -> Option<String> {
    // That also puts the caret at the end.
    copy.operate(&mut FocusAt(field.bounds));
    let edit = Event::InputMethod(input_method::Event::Commit(MARK.to_owned()));
    let mut messages = Vec::new();
    copy.send(&edit, &mut clipboard::Null, &mut messages);

    let texts = messages.iter().map(|message| message.exact_text());
    let mut strings = texts.flat_map(|text| quoted_strings(&text));
    strings.find_map(|quoted| {
        let string = take_quoted(&mut quoted.as_str())?;
        Some(string.strip_suffix(MARK)?.to_owned())
    })
}

struct FocusAt(Rectangle);

impl Operation for FocusAt {
    fn traverse(&mut self, operate: &mut dyn FnMut(&mut dyn Operation)) {
        operate(self);
    }

    fn focusable(&mut self, _id: Option<&Id>, bounds: Rectangle, state: &mut dyn Focusable) {
        if bounds == self.0 {
            state.focus();
        } else {
            state.unfocus();
        }
    }
}
