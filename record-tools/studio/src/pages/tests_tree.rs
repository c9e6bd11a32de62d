//! The tests as a tree, with their filter and their counts.

use std::collections::HashMap;
use std::ops::Range;

use dacapo::widgets::*;
use dacapo::{Extent, Handle, Layout, Slot, Ui};

use crate::icons;
use crate::messages::state::State;

/// An item's id is the position of its test, or this and the position of its framework.
const FRAMEWORK: ItemId = 1 << 40;
/// Whether a test in this state is shown.
type StateFilter = fn(State) -> bool;
const STATE_FILTERS: [(&str, StateFilter); 4] = [
    ("All", |_| true),
    ("Failed", State::is_failure),
    ("Passed", State::is_pass),
    ("Not run", |state| state == State::NotRun),
];

pub(crate) struct TestsTree {
    pub(crate) words: Handle<Editor>,
    pub(crate) state_filter: Handle<Combo>,
    pub(crate) tree: Handle<TreeView>,
    summary: Handle<Label>,
    tests: Vec<Test>,
    frameworks: Vec<Framework>,
    /// By ID.
    positions: HashMap<String, usize>,
    total: Counts,
}

struct Test {
    id: String,
    state: State,
    /// Its position.
    framework: usize,
}

struct Framework {
    name: String,
    /// The positions of its tests.
    tests: Range<usize>,
    counts: Counts,
}

/// They are kept up to date, so that a result costs the same in a suite of any size.
#[derive(Clone, Copy, Default)]
struct Counts {
    passed: isize,
    failed: isize,
    pending: isize,
}

impl Counts {
    fn add(&mut self, state: State, number: isize) {
        if state.is_pass() {
            self.passed += number;
        } else if state.is_failure() {
            self.failed += number;
        } else if state.is_pending() {
            self.pending += number;
        }
    }
}

impl TestsTree {
    pub(crate) fn new<S: 'static>(ui: &mut Ui<S>, pane: Slot) -> Self {
        let row = ui.layout(pane, Layout::row());
        let words = ui.add(
            row,
            "Filter",
            Editor::new("").with_placeholder("Filter by name"),
        );
        ui.set_size(words, Extent::Fill, Extent::Natural);
        let state_filter = ui.add(
            row,
            "State",
            Combo::new(STATE_FILTERS.map(|(name, _)| name)),
        );
        ui[state_filter].select(Some(0));
        ui.set_size(state_filter, Extent::Fixed(100.0), Extent::Natural);
        Self {
            words,
            state_filter,
            tree: ui.add(pane, "Tests", TreeView::new([]).multiple()),
            summary: ui.add(pane, "Summary", Label::new("")),
            tests: Vec::new(),
            frameworks: Vec::new(),
            positions: HashMap::new(),
            total: Counts::default(),
        }
    }

    /// `tests` are in the order of their frameworks. Those that were selected stay so.
    pub(crate) fn set_tests<S: 'static>(&mut self, ui: &mut Ui<S>, tests: Vec<(String, State)>) {
        let is_same =
            |((id, state), it): (&(String, State), &Test)| *id == it.id && *state == it.state;
        if tests.len() == self.tests.len() && tests.iter().zip(&self.tests).all(is_same) {
            return;
        }
        let selected = ui[self.tree].selection().filter(|id| *id < FRAMEWORK);
        let selected: Vec<String> = selected
            .map(|id| self.tests[id as usize].id.clone())
            .collect();
        self.tests.clear();
        self.frameworks.clear();
        self.positions.clear();
        self.total = Counts::default();
        for (id, state) in tests {
            self.add(id, state);
        }
        self.show(ui);
        let positions = selected.iter().filter_map(|id| self.positions.get(id));
        ui[self.tree].select(positions.map(|position| *position as ItemId));
    }

    fn add(&mut self, id: String, state: State) {
        let position = self.tests.len();
        let (name, _) = id.split_once('/').unwrap_or_default();
        if self.frameworks.last().is_none_or(|last| last.name != name) {
            self.frameworks.push(Framework {
                name: name.to_owned(),
                tests: position..position,
                counts: Counts::default(),
            });
        }
        let framework = self.frameworks.len() - 1;
        self.frameworks[framework].tests.end += 1;
        self.frameworks[framework].counts.add(state, 1);
        self.total.add(state, 1);
        self.positions.insert(id.clone(), position);
        self.tests.push(Test {
            id,
            state,
            framework,
        });
    }

    /// Applies the filters. A test whose state changes later stays in view until the next call.
    pub(crate) fn show<S: 'static>(&self, ui: &mut Ui<S>) {
        let words = ui[self.words].text().to_lowercase();
        let (_, has_state) = STATE_FILTERS[ui[self.state_filter].selected().unwrap_or(0)];
        let is_shown = |position: &usize| {
            let test = &self.tests[*position];
            let has_word = |word| test.id.to_lowercase().contains(word);
            has_state(test.state) && words.split_whitespace().all(has_word)
        };
        let mut items = Vec::new();
        for (position, framework) in self.frameworks.iter().enumerate() {
            let shown = framework.tests.clone().filter(is_shown);
            let children: Vec<TreeItem> = shown.map(|it| self.test_item(it)).collect();
            if !children.is_empty() {
                items.push(self.framework_item(position).with_children(children).open());
            }
        }
        ui[self.tree].set_items(items);
        self.show_summary(ui);
    }

    /// A test that is not listed yet is passed over.
    pub(crate) fn set_state<S: 'static>(&mut self, ui: &mut Ui<S>, id: &str, state: State) {
        let Some(&position) = self.positions.get(id) else {
            return;
        };
        let test = &mut self.tests[position];
        let framework = test.framework;
        for counts in [&mut self.total, &mut self.frameworks[framework].counts] {
            counts.add(test.state, -1);
            counts.add(state, 1);
        }
        test.state = state;
        ui[self.tree].update(self.test_item(position));
        ui[self.tree].update(self.framework_item(framework));
        self.show_summary(ui);
    }

    pub(crate) fn state(&self, id: &str) -> State {
        let position = self.positions.get(id);
        position.map_or(State::NotRun, |position| self.tests[*position].state)
    }

    pub(crate) fn contains(&self, id: &str) -> bool {
        self.positions.contains_key(id)
    }

    pub(crate) fn count(&self) -> usize {
        self.tests.len()
    }

    /// How many tests a run still owes a result.
    pub(crate) fn pending_count(&self) -> usize {
        self.total.pending.unsigned_abs()
    }

    /// The IDs of the tests in these states.
    pub(crate) fn ids(&self, has_state: StateFilter) -> Vec<String> {
        let tests = self.tests.iter().filter(|test| has_state(test.state));
        tests.map(|test| test.id.clone()).collect()
    }

    /// The IDs of the tests that are selected or, if none is, of all that the filters show.
    pub(crate) fn chosen<S: 'static>(&self, ui: &Ui<S>) -> Vec<String> {
        let tree = &ui[self.tree];
        let takes_all = tree.selection().next().is_none();
        let mut ids = Vec::new();
        for &framework in tree.children(None) {
            for &test in tree.children(Some(framework)) {
                if takes_all || tree.is_selected(framework) || tree.is_selected(test) {
                    ids.push(self.tests[test as usize].id.clone());
                }
            }
        }
        ids
    }

    /// The ID of the test that alone is selected.
    pub(crate) fn only_selected<S: 'static>(&self, ui: &Ui<S>) -> Option<&str> {
        let mut selection = ui[self.tree].selection();
        match (selection.next(), selection.next()) {
            (Some(id), None) if id < FRAMEWORK => Some(&self.tests[id as usize].id),
            _ => None,
        }
    }

    /// The name of the first framework, for a new test.
    pub(crate) fn first_framework(&self) -> Option<&str> {
        self.frameworks.first().map(|framework| &*framework.name)
    }

    fn test_item(&self, position: usize) -> TreeItem {
        let Test { id, state, .. } = &self.tests[position];
        let (_, name) = id.split_once('/').unwrap_or_default();
        TreeItem::new(position as ItemId, name)
            .with_icon(state.icon())
            .with_detail(state.word())
            .with_tone(state.tone())
    }

    fn framework_item(&self, position: usize) -> TreeItem {
        let Framework {
            name,
            tests,
            counts,
        } = &self.frameworks[position];
        let item = TreeItem::new(FRAMEWORK + position as ItemId, name).with_icon(icons::FOLDER);
        if counts.failed > 0 {
            let detail = format!("{} failed", counts.failed);
            return item.with_detail(detail).with_tone(TextTone::Danger);
        }
        item.with_detail(format!("{} of {} passed", counts.passed, tests.len()))
    }

    fn show_summary<S: 'static>(&self, ui: &mut Ui<S>) {
        let Counts { passed, failed, .. } = self.total;
        let count = self.tests.len();
        ui[self.summary].set_text(format!("{count} tests: {passed} passed, {failed} failed"));
    }
}
