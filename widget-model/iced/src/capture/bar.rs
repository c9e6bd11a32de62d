//! Doing what the capture bar asks: pausing, picking a widget, and adding notes and checkpoints.

use std::process::Command;
use std::time::Instant;

use dacapo_recorder::{Addition, BAR_PROGRAM, BarMode, BarProcess, FromBar, PickId, Picked, ToBar};
use dacapo_target::{NodePath, Target};
use iced_program::core::keyboard::key::Named;
use iced_program::core::keyboard::{self, Key};
use iced_program::core::mouse::{self, Button};
use iced_program::core::window::Id;
use iced_program::core::{Event, Rectangle};

use super::Session;
use super::hit::topmost;
use crate::app::Node;
use crate::scene::{Kind, Naming, Part};

#[derive(Default)]
pub(super) struct Bar {
    /// `None` if the session has none, or no longer has.
    process: Option<BarProcess>,
    pub(super) mode: BarMode,
    /// By their [`PickId`]. A node would not outlast a resize, but its path does.
    picks: Vec<NodePath>,
}

impl Bar {
    fn send(&self, message: ToBar) {
        if let Some(process) = &self.process {
            process.send(message);
        }
    }
}

impl Session {
    /// Shows the bar, if this is a capture.
    pub(crate) fn with_bar(mut self) -> Self {
        if self.live.is_capture() && !self.is_over() {
            // The time that it takes to open is not the application's.
            self.live.pause();
            match BarProcess::start(Command::new(BAR_PROGRAM)) {
                Ok(process) => self.bar.process = Some(process),
                Err(error) => self.warn(&error.to_string()),
            }
        }
        self
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.bar.mode != BarMode::Recording
    }

    pub(super) fn show_news(&mut self) {
        for news in self.live.take_news() {
            self.bar.send(ToBar::News(news));
        }
    }

    pub(super) fn listen_to_bar(&mut self) {
        while let Some(process) = &self.bar.process {
            match process.receive() {
                Ok(Some(message)) => self.obey(message),
                Ok(None) => return,
                Err(error) => {
                    // Nothing else could end a pause.
                    self.bar = Bar::default();
                    self.warn(&error.to_string());
                }
            }
        }
    }

    pub(super) fn obey(&mut self, message: FromBar) {
        match message {
            // That of a bar which opens in time is heard as it is started.
            FromBar::Opened => self.focus.bar_opened_late(Instant::now()),
            FromBar::Focused => self.dialogs.bar_took_focus(Instant::now()),
            FromBar::Mode(mode) => {
                self.finish_gestures();
                self.bar.mode = mode;
                if self.is_paused() {
                    self.live.pause();
                }
            }
            FromBar::Add(addition) => {
                self.finish_gestures();
                self.add(addition);
            }
            FromBar::Done => {
                self.finish_gestures();
                self.live.done();
            }
        }
    }

    /// What the bar does must come after all that was done in the application.
    fn finish_gestures(&mut self) {
        self.release_scroll_bar();
        self.end_step();
        self.finish_resize();
    }

    /// Takes an event of the mouse or the keyboard during a pause. The application gets none.
    pub(super) fn handle_paused(&mut self, window: Id, event: &Event) {
        let is_picking = self.bar.mode == BarMode::Picking;
        match event {
            Event::Mouse(mouse::Event::CursorMoved { position }) => {
                self.pointer = *position;
                self.hovered = Some(window);
            }
            Event::Mouse(mouse::Event::CursorLeft) => self.hovered = None,
            Event::Mouse(mouse::Event::ButtonPressed(Button::Left)) if is_picking => {
                self.pick(window);
            }
            Event::Keyboard(keyboard::Event::ModifiersChanged(modifiers)) => {
                self.modifiers = *modifiers;
            }
            Event::Keyboard(keyboard::Event::KeyPressed { key, .. })
                if is_picking && *key == Key::Named(Named::Escape) =>
            {
                self.end_picking(None);
            }
            _ => {}
        }
    }

    /// What a click would pick in this window, if the person is picking there.
    pub(crate) fn outline(&self, id: Id) -> Option<Rectangle> {
        if self.bar.mode != BarMode::Picking || self.hovered != Some(id) {
            return None;
        }
        let window = self.app().window(id)?;
        let part = topmost(self.app(), window, self.pointer);
        window.scene.visible_bounds(part, &self.scrolls(window))
    }

    fn pick(&mut self, id: Id) {
        let Some(window) = self.app().window(id) else {
            return;
        };
        let node = window.node(topmost(self.app(), window, self.pointer));
        let picked = Picked {
            node: PickId(self.bar.picks.len()),
            name: self.app().describe(node).name.to_owned(),
            properties: self.live.checkable_properties(node),
        };
        self.bar.picks.push(self.app().path(node));
        self.end_picking(Some(picked));
    }

    fn end_picking(&mut self, picked: Option<Picked<PickId>>) {
        // Until the bar answers with its next mode, a second click must not pick again.
        self.bar.mode = BarMode::Paused;
        self.bar.send(ToBar::Picked(picked));
    }

    fn add(&mut self, addition: Addition<PickId>) {
        if self.is_over() {
            return;
        }
        let Some(addition) = self.resolve(addition) else {
            let warning = "the checkpoint was not added, as its widget has gone";
            return self.live.warn(warning.to_owned());
        };
        if let Addition::PropertyCheck { node, .. } | Addition::PictureCheck { node, .. } = addition
            && let Some((window, part)) = self.app().locate(node)
        {
            self.warn_if_positional(&window.clone(), part);
        }
        self.live.add(addition);
    }

    /// The same addition, for the nodes as they now are.
    fn resolve(&self, addition: Addition<PickId>) -> Option<Addition<Node>> {
        let find = |PickId(index)| self.app().find(self.bar.picks.get(index)?).ok();
        Some(match addition {
            Addition::Note(text) => Addition::Note(text),
            Addition::PropertyCheck { node, name, .. } => {
                let node = find(node)?;
                // The bar was shown a value that is masked more widely than a record's.
                let mut properties = self.live.checkable_properties(node).into_iter();
                let (name, value) = properties.find(|(known, _)| *known == name)?;
                Addition::PropertyCheck { node, name, value }
            }
            Addition::PictureCheck {
                node,
                tolerance,
                masked,
            } => {
                let masked = masked.into_iter().map(|it| Some(self.as_mask(find(it)?)));
                Addition::PictureCheck {
                    node: find(node)?,
                    tolerance,
                    masked: masked.collect::<Option<_>>()?,
                }
            }
        })
    }

    /// A text is masked because it will change, so it cannot be known by what it says. Its place in
    /// the layout will do, as the picture depends on that anyway.
    fn as_mask(&self, node: Node) -> Node {
        let Some((window, part)) = self.app().locate(node) else {
            return node;
        };
        match window.scene.widget(part) {
            Some(it) if it.kind == Kind::Text && it.naming == Naming::Label => {
                window.node(Part::Box(it.layout_box))
            }
            _ => node,
        }
    }
}
