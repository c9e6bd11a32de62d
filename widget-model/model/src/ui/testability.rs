//! What an application tells its tests.

use dacapo_target::{ENABLED, VISIBLE};

use super::Ui;
use crate::handle::NodeId;
use crate::sessions::Session;
use crate::tree::FOCUS;

impl<S: 'static> Ui<S> {
    /// Gives a node a property that checkpoints and effects can read, such as the number of shapes
    /// in a drawing.
    #[track_caller]
    pub fn expose(
        &mut self,
        node: impl Into<NodeId>,
        name: &str,
        read: impl Fn(&S, &Self) -> String + 'static,
    ) {
        let node = node.into();
        self.tree.assert_present(node);
        self.inspection.expose(node, name, Box::new(read));
    }

    /// Keeps a property out of effects baselines, because it differs from run to run.
    #[track_caller]
    pub fn mark_volatile(&mut self, node: impl Into<NodeId>, property: &str) {
        let node = self.tree.edit(node.into());
        node.volatile.push(property.to_owned());
    }

    /// Runs `check` whenever the application becomes idle.
    ///
    /// Its error is a warning in normal use, and fails a capture or a replay with `code` (1, if
    /// `code` is 0).
    #[track_caller]
    pub fn add_integrity_check(
        &mut self,
        code: u8,
        check: impl Fn(&S, &Self) -> Result<(), String> + 'static,
    ) {
        self.inspection.add_check(code.max(1), Box::new(check));
    }

    /// Opens a session, which lasts as long as its guard. One that is open at the end fails a test
    /// with 100.
    #[track_caller]
    pub fn open_session(&mut self, name: impl Into<String>) -> Session {
        self.tree.sessions.start(name.into())
    }

    /// Names a component's level. A capture stores it, and a failed replay says if it has changed.
    pub fn register_level(&mut self, component: &str, level: &str) {
        let levels = &mut self.tree.levels;
        levels.retain(|(name, _)| name != component);
        levels.push((component.to_owned(), level.to_owned()));
    }

    /// A property, as a checkpoint sees it. An exposed one hides any other of its name.
    pub(crate) fn property(&self, state: &S, node: NodeId, name: &str) -> Option<String> {
        if let Some(value) = self.inspection.read(state, self, node, name) {
            return Some(value);
        }
        match name {
            VISIBLE => Some(self.is_visible(node).to_string()),
            ENABLED => Some(self.is_enabled(node).to_string()),
            FOCUS if self.tree.surface_of(node) == Some(node) => Some(self.tree.focus_path(node)),
            _ => self.tree[node].widget().property(name),
        }
    }
}
