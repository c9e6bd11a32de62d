//! Tabs, and their pages.

use std::sync::Arc;

use dacapo_target::Dice;

use super::caption::{caption_accessors, caption_as_property};
use crate::codec::shared_text;
use crate::{
    Action, Codec, Context, Focusability, Input, Refusal, Role, Sends, Surroundings, Widget,
    Wording,
};

const SELECT: &str = "CATDlgTabSelectNotification";

/// [`Page`]s, of which one is shown: at first, the first.
#[derive(Debug, Default)]
pub struct Tabs {
    /// Their node names, oldest first.
    pages: Vec<String>,
    selected: usize,
}

impl Tabs {
    /// A container with no pages yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The node name of the page that is shown.
    pub fn selected(&self) -> Option<&str> {
        self.pages.get(self.selected).map(String::as_str)
    }

    /// Shows the page with this node name.
    #[track_caller]
    pub fn select(&mut self, page: &str) {
        let Some(index) = self.position(page) else {
            panic!("there is no page named {page:?}")
        };
        self.selected = index;
    }

    fn position(&self, page: &str) -> Option<usize> {
        self.pages.iter().position(|name| name == page)
    }
}

/// A child of [`Tabs`], which places its own children in a column.
#[derive(Debug)]
pub struct Page {
    text: String,
}

impl Page {
    /// A page whose tab has this caption.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into() }
    }
}

caption_accessors!(Page);

/// The person turned to another page.
#[derive(Debug)]
#[non_exhaustive]
pub struct PageSelected;

impl Sends<PageSelected> for Tabs {}

/// A click on the tab of the page with this node name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SelectPage(pub Arc<str>);

impl From<SelectPage> for Input {
    fn from(SelectPage(name): SelectPage) -> Self {
        Self::new(SELECT).with(&*name)
    }
}

impl Codec for Tabs {
    type Typed = SelectPage;

    fn encode(&self, typed: SelectPage) -> Input {
        typed.into()
    }

    fn decode(&self, input: &Input) -> Result<SelectPage, Refusal> {
        input.expect(SELECT)?;
        Ok(SelectPage(shared_text(input, 0)?))
    }
}

impl Widget for Tabs {
    fn class(&self) -> &'static str {
        "CATDlgTabContainer"
    }

    fn focusability_in_window(&self) -> Focusability {
        Focusability::Pages
    }

    fn apply(&mut self, input: &Input, context: &mut Context<'_>) -> Result<(), Refusal> {
        let SelectPage(name) = self.decode(input)?;
        let (Some(index), Some(status)) = (self.position(&name), context.child_status(&name))
        else {
            let present = self.pages.iter().map(|page| format!("{page:?}"));
            return Err(Refusal::missing(format!("the page {name:?}"), present));
        };
        if !status.is_usable() {
            return Err(Refusal::new(
                format!("the page {name:?}, shown and enabled"),
                "that it is hidden or disabled",
            ));
        }
        self.selected = index;
        context.notify(PageSelected);
        Ok(())
    }

    fn sentence(wording: &Wording<'_>) -> Option<String> {
        if !wording.is(SELECT) {
            return None;
        }
        Some(format!("Turn to the page {}", wording.datum(0)))
    }

    fn properties(&self) -> &'static [&'static str] {
        &["selection"]
    }

    fn property(&self, name: &str) -> Option<String> {
        (name == "selection").then(|| self.selected().unwrap_or_default().to_owned())
    }

    fn hides_page(&self, name: &str) -> bool {
        self.selected() != Some(name)
    }

    fn page_added(&mut self, name: &str) {
        self.pages.push(name.to_owned());
    }

    fn child_removed(&mut self, name: &str) {
        let Some(index) = self.position(name) else {
            return;
        };
        self.pages.remove(index);
        // The same page stays selected. If that is the one to go, the next is, or else the last.
        if index < self.selected || self.selected == self.pages.len() {
            self.selected = self.selected.saturating_sub(1);
        }
    }

    fn random_inputs(&self, surroundings: &Surroundings<'_>, dice: &mut Dice) -> Vec<Input> {
        let mut usable_pages = Vec::new();
        for child in &surroundings.children {
            if child.role == Role::Page && child.status.is_usable() {
                usable_pages.push(child.name);
            }
        }
        match dice.rng.choice(usable_pages) {
            Some(name) => vec![self.encode(SelectPage(name.into()))],
            None => Vec::new(),
        }
    }

    fn input_for(&self, action: Action<'_>) -> Option<Input> {
        match action {
            Action::Choose(name) => Some(self.encode(SelectPage(name.into()))),
            _ => None,
        }
    }
}

impl Widget for Page {
    fn class(&self) -> &'static str {
        "CATDlgTabPage"
    }

    caption_as_property!();

    fn role_in_tree(&self) -> Role {
        Role::Page
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codec::assert_round_trips;

    #[test]
    fn its_input_comes_back_from_its_record() {
        assert_round_trips(&Tabs::new(), &[SelectPage("General".into())]);
    }
}
