use crate::{Context, Input, Node, Refusal, Sends, Widget};

const SELECT: &str = "CATDlgTabSelectNotification";

/// A click on the tab of the page with this name.
pub fn select_tab(page: &str) -> Input {
    Input::new(SELECT).with(page)
}

/// The person turned to another page.
#[derive(Debug)]
#[non_exhaustive]
pub struct PageSelected;

/// [`Page`]s, of which one is shown: at first, the first.
#[derive(Debug, Default)]
pub struct Tabs {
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

    pub(crate) fn hides(&self, child: &Node) -> bool {
        child.is::<Page>() && self.selected() != Some(child.name())
    }

    pub(crate) fn add_page(&mut self, name: &str) {
        self.pages.push(name.to_owned());
    }

    pub(crate) fn remove_page(&mut self, name: &str) {
        if let Some(index) = self.position(name) {
            self.pages.remove(index);
            if index < self.selected || self.selected == self.pages.len() {
                self.selected = self.selected.saturating_sub(1);
            }
        }
    }
}

impl Sends<PageSelected> for Tabs {}

impl Widget for Tabs {
    fn class(&self) -> &'static str {
        "CATDlgTabContainer"
    }

    fn apply(&mut self, input: &Input, context: &mut Context<'_>) -> Result<(), Refusal> {
        input.expect(SELECT)?;
        let name = input.text(0)?;
        let page = context.tree[context.node]
            .child(name)
            .map(|page| &context.tree[page]);
        let (Some(index), Some(page)) = (self.position(name), page) else {
            return Err(Refusal::missing(
                format!("the page {name:?}"),
                self.pages.iter().map(|page| format!("{page:?}")),
            ));
        };
        if !(page.is_shown() && page.is_enabled()) {
            return Err(Refusal::new(
                format!("the page {name:?}, shown and enabled"),
                "that it is hidden or disabled",
            ));
        }
        self.selected = index;
        context.notify(PageSelected);
        Ok(())
    }

    fn properties(&self) -> &'static [&'static str] {
        &["selection"]
    }

    fn property(&self, name: &str) -> Option<String> {
        (name == "selection").then(|| self.selected().unwrap_or_default().to_owned())
    }
}

/// A child of [`Tabs`], which places its own children in a column.
#[derive(Debug)]
pub struct Page {
    text: String,
}

caption!(Page);

impl Page {
    /// A page whose tab has this caption.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into() }
    }
}

impl Widget for Page {
    captioned!("CATDlgTabPage");
}
