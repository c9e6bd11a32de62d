//! The inputs of hand-written lines that take a person several gestures, such as a whole text.
//!
//! Each is played as the steps that a capture would have recorded. A widget's node lasts only until
//! the next layout, so it is found by its path for each.

use dacapo_format::iced::{CHOOSE, CLICK, KEY, SET_CHECKED, SET_TEXT, SUBMIT_TEXT, TYPE};
use dacapo_target::{Input, NodePath, Refusal, Target};

use crate::app::{IcedApp, Node};
use crate::input;
use crate::scene::{Kind, name_of_text};

/// Plays any input.
pub(crate) fn play(app: &mut IcedApp, node: Node, input: &Input) -> Result<(), Refusal> {
    match input.event() {
        SET_TEXT => Control::at(app, node)?.set_text(input.text(0)?),
        SUBMIT_TEXT => Control::at(app, node)?.submit_text(input.text(0)?),
        SET_CHECKED => Control::at(app, node)?.set_checked(input.flag(0)?),
        CHOOSE => Control::at(app, node)?.choose(input.text(0)?),
        _ => input::play(app, node, input),
    }
}

/// A widget that a person could use.
struct Control<'a> {
    app: &'a mut IcedApp,
    window: Node,
    path: NodePath,
}

impl<'a> Control<'a> {
    fn at(app: &'a mut IcedApp, node: Node) -> Result<Self, Refusal> {
        let refusal = |found| Refusal::new("a widget that is enabled and within reach", found);
        let (window, part) = app.locate(node).ok_or_else(|| refusal("no widget"))?;
        // No message would be missed, as there is no capture to say which one is due.
        if app.is_clickable(window, part) == Some(false) {
            return Err(refusal("one that is disabled, or covered"));
        }
        Ok(Self {
            window: Node::Window(window.id),
            path: app.path(node),
            app,
        })
    }

    fn set_text(&mut self, text: &str) -> Result<(), Refusal> {
        if !self.has("text", "") {
            self.focus()?;
            self.press("Ctrl+a")?;
            if text.is_empty() {
                self.press("Backspace")?;
            }
        }
        self.give(self.node()?, &Input::new(TYPE).with(text))
    }

    /// Typing has given the field the focus.
    fn submit_text(&mut self, text: &str) -> Result<(), Refusal> {
        self.set_text(text)?;
        self.press("Enter")
    }

    fn set_checked(&mut self, is_checked: bool) -> Result<(), Refusal> {
        if self.has("checked", &is_checked.to_string()) {
            return Ok(());
        }
        self.click()
    }

    fn choose(&mut self, line: &str) -> Result<(), Refusal> {
        if self.options().is_empty() {
            self.click()?;
        }
        let wanted = name_of_text(line.to_owned());
        let options = self.options();
        if let Some((option, _)) = options.iter().find(|(_, name)| *name == wanted) {
            return self.give(*option, &Input::new(CLICK));
        }
        // The menu stays open, and another try goes on from there.
        let present = options.iter().map(|(_, name)| format!("{name:?}"));
        Err(Refusal::missing(format!("the option {line:?}"), present))
    }

    /// Those of the open menu, each with its name.
    fn options(&self) -> Vec<(Node, String)> {
        let option = |node| {
            let (window, part) = self.app.locate(node)?;
            let widget = window.scene.widget(part)?;
            (widget.kind == Kind::Option).then(|| (node, widget.name.to_string()))
        };
        self.app.nodes().filter_map(option).collect()
    }

    fn focus(&mut self) -> Result<(), Refusal> {
        if self.has("focused", "true") {
            return Ok(());
        }
        self.click()
    }

    fn click(&mut self) -> Result<(), Refusal> {
        self.give(self.node()?, &Input::new(CLICK))
    }

    fn press(&mut self, key: &str) -> Result<(), Refusal> {
        self.give(self.window, &Input::new(KEY).with(key))
    }

    fn give(&mut self, node: Node, input: &Input) -> Result<(), Refusal> {
        input::play(self.app, node, input)?;
        self.app.settle();
        Ok(())
    }

    fn has(&self, property: &str, value: &str) -> bool {
        let found = self.node().map(|node| self.app.property(node, property));
        found.is_ok_and(|found| found.as_deref() == Some(value))
    }

    fn node(&self) -> Result<Node, Refusal> {
        let gone = |_| Refusal::new("a widget that stays while it is used", "that it has gone");
        self.app.find(&self.path).map_err(gone)
    }
}
