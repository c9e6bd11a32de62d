//! The Tux clients, as a tree of their modules and cases.

use std::collections::HashMap;

use dacapo::widgets::*;
use dacapo::{Handle, Slot, Ui};
use dacapo_remote::tux::{Choice, Module};

use crate::icons;
use crate::messages::state::State;
use crate::messages::tux::{Counts, Presence};

/// An item's id has three fields: its client's position, its module's number, and its case's
/// position from 1. A field is 0 in the items above it.
const CLIENT_SHIFT: u32 = 48;
const MODULE_SHIFT: u32 = 24;
const FIELD_MASK: ItemId = (1 << 24) - 1;
/// The module's number of the item "User Tests".
const USER_TESTS: ItemId = FIELD_MASK;

pub(crate) struct ClientsTree {
    pub(crate) tree: Handle<TreeView>,
    /// In the order in which they first came.
    clients: Vec<ShownClient>,
    /// Numbers are not used again, so that a selection never passes to another module.
    last_number: ItemId,
}

#[derive(Default)]
pub(crate) struct ShownClient {
    pub(crate) name: String,
    pub(crate) processor: String,
    pub(crate) presence: Presence,
    pub(crate) counts: Counts,
    modules: Vec<ShownModule>,
    /// By module and title. They outlast a module that is loaded anew.
    states: HashMap<(String, String), State>,
}

struct ShownModule {
    number: ItemId,
    /// As the client told of it.
    told: Module,
    /// With the person's seed and selection.
    chosen: Module,
    /// Those of its cases, by their titles.
    positions: HashMap<String, usize>,
}

impl ShownClient {
    pub(crate) fn is_connected(&self) -> bool {
        matches!(self.presence, Presence::Ready | Presence::Busy)
    }

    /// The cases that are ticked.
    pub(crate) fn choices(&self) -> Vec<Choice> {
        let choices = self.modules.iter().map(|it| it.chosen.selection());
        choices.filter(|choice| !choice.cases.is_empty()).collect()
    }

    pub(super) fn presence_word(&self) -> &'static str {
        match self.presence {
            Presence::Ready => "ready",
            Presence::Busy => "busy",
            Presence::Lost => "lost",
            Presence::Gone => "gone",
        }
    }

    fn item(&self, position: usize) -> TreeItem {
        let tone = match self.presence {
            Presence::Ready => TextTone::Success,
            Presence::Busy => TextTone::Accent,
            Presence::Lost => TextTone::Danger,
            Presence::Gone => TextTone::Muted,
        };
        TreeItem::new(item_id(position, 0, 0), &self.name)
            .with_icon(icons::COMPUTER)
            .with_detail(self.presence_word())
            .with_tone(tone)
    }

    fn case_item(&self, position: usize, module: &ShownModule, case: usize) -> TreeItem {
        let title = module.chosen.cases[case].title();
        let key = (module.chosen.name.clone(), title);
        let id = item_id(position, module.number, case + 1);
        let is_ticked = module.chosen.cases[case].is_selected;
        let icon = if is_ticked {
            icons::TICKED
        } else {
            icons::UNTICKED
        };
        let item = TreeItem::new(id, &key.1).with_icon(icon);
        // A screen reader has only the words.
        match (self.states.get(&key), is_ticked) {
            (Some(state), true) => item.with_detail(state.word()).with_tone(state.tone()),
            (Some(state), false) => item
                .with_detail(format!("{}, off", state.word()))
                .with_tone(state.tone()),
            (None, true) => item,
            (None, false) => item.with_detail("off"),
        }
    }

    fn module_item(&self, position: usize, module: &ShownModule) -> TreeItem {
        let Module {
            name,
            parameters,
            seed,
            cases,
            ..
        } = &module.chosen;
        let mut flags = Vec::from_iter(seed.map(|seed| format!("-r {seed}")));
        if !parameters.is_empty() {
            flags.push(format!("-c {parameters}"));
        }
        let cases = (0..cases.len()).map(|case| self.case_item(position, module, case));
        TreeItem::new(item_id(position, module.number, 0), name)
            .with_icon(icons::MODULE)
            .with_detail(flags.join(" "))
            .with_children(cases)
            .open()
    }

    fn children(&self, position: usize) -> Vec<TreeItem> {
        let (user_tests, own): (Vec<_>, Vec<_>) =
            self.modules.iter().partition(|it| it.told.is_user_test);
        let item = |module| self.module_item(position, module);
        let mut items: Vec<TreeItem> = own.into_iter().map(item).collect();
        if !user_tests.is_empty() {
            let group = TreeItem::new(item_id(position, USER_TESTS, 0), "User Tests");
            let group = group.with_icon(icons::FOLDER).open();
            items.push(group.with_children(user_tests.into_iter().map(item)));
        }
        items
    }
}

impl ClientsTree {
    pub(crate) fn new<S: 'static>(ui: &mut Ui<S>, pane: Slot) -> Self {
        Self {
            tree: ui.add(pane, "Clients", TreeView::new([]).multiple()),
            clients: Vec::new(),
            last_number: 0,
        }
    }

    pub(crate) fn all(&self) -> &[ShownClient] {
        &self.clients
    }

    pub(crate) fn clear<S: 'static>(&mut self, ui: &mut Ui<S>) {
        self.clients.clear();
        ui[self.tree].set_items([]);
    }

    /// The position of the client of this name, which is added if there is none.
    pub(crate) fn position<S: 'static>(&mut self, ui: &mut Ui<S>, name: &str) -> usize {
        if let Some(position) = self.clients.iter().position(|it| it.name == name) {
            return position;
        }
        self.clients.push(ShownClient {
            name: name.to_owned(),
            ..ShownClient::default()
        });
        let item = |(position, it): (usize, &ShownClient)| {
            it.item(position)
                .with_children(it.children(position))
                .open()
        };
        ui[self.tree].set_items(self.clients.iter().enumerate().map(item));
        self.clients.len() - 1
    }

    /// For what its own row shows.
    pub(crate) fn change<S: 'static>(
        &mut self,
        ui: &mut Ui<S>,
        position: usize,
        change: impl FnOnce(&mut ShownClient),
    ) {
        change(&mut self.clients[position]);
        ui[self.tree].update(self.clients[position].item(position));
    }

    /// A module keeps the person's seed and ticks, unless the client has come with others.
    pub(crate) fn set_modules<S: 'static>(
        &mut self,
        ui: &mut Ui<S>,
        position: usize,
        modules: Vec<Module>,
    ) {
        let client = &mut self.clients[position];
        let mut earlier = std::mem::take(&mut client.modules);
        for told in modules {
            let is_same = |it: &mut ShownModule| {
                it.told.name == told.name
                    && it.told.cases == told.cases
                    && it.told.seed == told.seed
            };
            let same = earlier.extract_if(.., is_same).next();
            let mut module = same.unwrap_or_else(|| {
                self.last_number += 1;
                let titles = told.cases.iter().map(|case| case.title());
                ShownModule {
                    number: self.last_number,
                    told: told.clone(),
                    chosen: told.clone(),
                    positions: titles.zip(0..).collect(),
                }
            });
            module.chosen.parameters = told.parameters;
            client.modules.push(module);
        }
        self.show_modules(ui, position);
    }

    pub(crate) fn set_state<S: 'static>(
        &mut self,
        ui: &mut Ui<S>,
        position: usize,
        key: (String, String),
        state: State,
    ) {
        let client = &mut self.clients[position];
        client.states.insert(key.clone(), state);
        let (name, title) = key;
        if let Some(module) = client.modules.iter().find(|it| it.told.name == name)
            && let Some(&case) = module.positions.get(&title)
        {
            ui[self.tree].update(client.case_item(position, module, case));
        }
    }

    pub(crate) fn forget_states<S: 'static>(
        &mut self,
        ui: &mut Ui<S>,
        position: usize,
        keys: &[(String, String)],
    ) {
        for key in keys {
            self.clients[position].states.remove(key);
        }
        self.show_modules(ui, position);
    }

    /// For a run that is over: the cases that it did not get to have not run.
    pub(crate) fn end_run<S: 'static>(&mut self, ui: &mut Ui<S>, position: usize) {
        let states = self.clients[position].states.values_mut();
        for state in states.filter(|state| state.is_pending()) {
            *state = State::NotRun;
        }
        self.show_modules(ui, position);
    }

    /// Ticks the cases in and below the selected items or, if all of those are ticked, unticks them.
    pub(crate) fn toggle<S: 'static>(&mut self, ui: &mut Ui<S>) {
        let tree = &ui[self.tree];
        let is_meant = |id| {
            std::iter::successors(Some(id), |id| tree.parent(*id)).any(|id| tree.is_selected(id))
        };
        let mut ticks = Vec::new();
        for (position, client) in self.clients.iter_mut().enumerate() {
            for module in &mut client.modules {
                for (index, case) in module.chosen.cases.iter_mut().enumerate() {
                    if is_meant(item_id(position, module.number, index + 1)) {
                        ticks.push(&mut case.is_selected);
                    }
                }
            }
        }
        let are_all_ticked = ticks.iter().all(|is_ticked| **is_ticked);
        for is_ticked in ticks {
            *is_ticked = !are_all_ticked;
        }
        for position in 0..self.clients.len() {
            self.show_modules(ui, position);
        }
    }

    pub(crate) fn set_seed<S: 'static>(
        &mut self,
        ui: &mut Ui<S>,
        client: &str,
        name: &str,
        seed: Option<u32>,
    ) {
        let position = self.position(ui, client);
        for module in &mut self.clients[position].modules {
            if module.told.name == name {
                module.chosen.seed = seed;
            }
        }
        self.show_modules(ui, position);
    }

    /// Those that have a selected item or, if none has, all.
    pub(crate) fn chosen<S: 'static>(&self, ui: &Ui<S>) -> impl Iterator<Item = &ShownClient> {
        let mut positions: Vec<usize> = ui[self.tree].selection().map(client_of).collect();
        positions.dedup();
        if positions.is_empty() {
            positions.extend(0..self.clients.len());
        }
        positions
            .into_iter()
            .map(|position| &self.clients[position])
    }

    /// That of the first selected item, if that is a module or a case.
    pub(crate) fn selected_module<S: 'static>(
        &self,
        ui: &Ui<S>,
    ) -> Option<(&ShownClient, &Module)> {
        let id = ui[self.tree].selection().next()?;
        let client = &self.clients[client_of(id)];
        let number = (id >> MODULE_SHIFT) & FIELD_MASK;
        let module = client.modules.iter().find(|it| it.number == number)?;
        Some((client, &module.chosen))
    }

    fn show_modules<S: 'static>(&self, ui: &mut Ui<S>, position: usize) {
        let children = self.clients[position].children(position);
        ui[self.tree].set_children(item_id(position, 0, 0), children);
    }
}

fn item_id(client: usize, module: ItemId, case: usize) -> ItemId {
    (client as ItemId) << CLIENT_SHIFT | module << MODULE_SHIFT | case as ItemId
}

fn client_of(id: ItemId) -> usize {
    (id >> CLIENT_SHIFT) as usize
}
