//! What the wizard reads and stores.

use dacapo_remote::tux::{self, UserTests};

use super::workspace::Backend;
use crate::messages::Outcome;
use crate::messages::tux::{StoredTests, UserTestChange};

impl Backend {
    pub(crate) fn user_tests(&self) -> StoredTests {
        let mut stored = StoredTests {
            tests: Vec::new(),
            errors: Vec::new(),
            processor: tux::processor(),
        };
        for test in UserTests::of(&self.root()).list() {
            match test {
                Ok(test) => stored.tests.push(test),
                Err(error) => stored.errors.push(error.to_string()),
            }
        }
        stored
    }

    /// A relative path starts at the workspace.
    pub(crate) fn change_user_test(&self, change: UserTestChange) -> Outcome<()> {
        let root = self.root();
        let tests = UserTests::of(&root);
        let changed = match (change.old, change.new) {
            (old, Some(mut new)) => {
                for path in [&mut new.module].into_iter().chain(&mut new.support_files) {
                    *path = root.join(&path);
                }
                tests.save(&new, old.as_ref())
            }
            (Some(old), None) => tests.remove(&old),
            (None, None) => Ok(()),
        };
        changed.map_err(|error| error.to_string())
    }
}
