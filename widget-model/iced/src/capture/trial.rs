//! Trying input on a copy of the widgets, whose messages the application never gets.

use iced_program::core::event::Status;
use iced_program::core::mouse::{self, Button, Cursor, Interaction};
use iced_program::core::{Event, Point, clipboard};

use crate::app::IcedApp;
use crate::effects::Shown;
use crate::input::{click_events, moved, point_at};
use crate::message::Message;
use crate::runtime::Interface;

/// What a click does, as far as can be told before the application handles it.
#[derive(Default, PartialEq)]
pub(super) struct Outcome {
    pub(super) messages: Vec<String>,
    is_captured: bool,
    pub(super) shape: Interaction,
}

impl Outcome {
    pub(super) fn of_click(copy: &mut Interface<'_>, point: Point, button: Button) -> Self {
        copy.state.cursor = Cursor::Available(point);
        let mut outcome = Self {
            shape: copy.interaction_at(point),
            ..Self::default()
        };
        outcome.add(copy, &[moved(point)]);
        outcome.add(copy, &click_events(button));
        // It may be the first half of a double click.
        if outcome.is_nothing() {
            outcome.add(copy, &click_events(button));
        }
        outcome
    }

    fn add(&mut self, copy: &mut Interface<'_>, events: &[Event]) {
        let mut messages = Vec::new();
        for event in events {
            let had_overlay = has_overlay(copy);
            let response = copy.send(event, &mut clipboard::Null, &mut messages);
            // A context menu may open with no word of it. A tooltip opens at a move.
            let is_move = matches!(event, Event::Mouse(mouse::Event::CursorMoved { .. }));
            let has_opened = !is_move && !had_overlay && has_overlay(copy);
            self.is_captured |= response.status == Status::Captured || has_opened;
        }
        self.messages
            .extend(messages.iter().map(Message::exact_text));
    }

    pub(super) fn is_nothing(&self) -> bool {
        self.messages.is_empty() && !self.is_captured
    }
}

/// The messages that the widgets would send for an event, with the pointer at a point.
pub(super) fn answer_at(app: &IcedApp, window: &Shown, point: Point, event: &Event) -> Vec<String> {
    let scrolls = app.with_interface(window.id, |interface| window.scene.scrolls(interface));
    let answer = app.with_runtime(|runtime| {
        runtime.with_copy(window.id, |copy| {
            window
                .scene
                .copy_scrolls(&scrolls.unwrap_or_default(), copy);
            point_at(copy, point);
            let mut messages = Vec::new();
            copy.send(event, &mut clipboard::Null, &mut messages);
            messages.iter().map(Message::exact_text).collect()
        })
    });
    answer.flatten().unwrap_or_default()
}

pub(super) fn has_overlay(copy: &mut Interface<'_>) -> bool {
    copy.with_overlay(|_, _, _| ()).is_some()
}
