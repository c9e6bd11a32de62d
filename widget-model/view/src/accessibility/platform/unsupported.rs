//! A system for which AccessKit's adapter is not linked. No client ever arrives.

use accesskit::{ActionHandler, ActivationHandler, DeactivationHandler, TreeUpdate};

pub(crate) struct Adapter;

impl Adapter {
    pub(crate) fn new(_: impl ActivationHandler + ActionHandler + DeactivationHandler) -> Self {
        Self
    }

    pub(crate) fn update(&mut self, _: impl FnOnce() -> TreeUpdate) {}

    pub(crate) fn set_focused(&mut self, _: bool) {}

    pub(crate) fn locate(&mut self, _system_id: u64) {}
}
