//! Deciding on changes to baselines, and taking any change back.

use std::fs;
use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use dacapo_remote::tux::UserTests;
use mkodt::project::{self, Kind};

use super::workspace::Backend;
use crate::messages::review::{Change, Decision, Pending, Undone, Variant};
use crate::messages::{Outcome, Png};

impl Backend {
    pub(crate) fn pending(&self) -> Outcome<Pending> {
        let pending = self.project().pending_changes();
        let (changes, warnings) = pending.map_err(|it| it.to_string())?;
        let changes = changes.into_iter().map(change).collect();
        Ok(Pending { changes, warnings })
    }

    /// Gives what has been done.
    pub(crate) fn decide(&self, decision: &Decision) -> Outcome<String> {
        let project = self.project();
        let decided = match decision {
            Decision::Accept(id) => project
                .accept(id)
                .map(|written| format!("Accepted, in {} file(s).", written.len())),
            Decision::Reject(id) => project.reject(id).map(|()| "Rejected.".to_owned()),
        };
        decided.map_err(|it| it.to_string())
    }

    pub(crate) fn undo(&self) -> Outcome<Undone> {
        let undone = self.project().undo().map_err(|it| it.to_string())?;
        for test in &undone.tests {
            self.remember(test.clone(), None);
        }
        let user_tests = UserTests::of(&self.root());
        let mut lines = vec![format!("Undid {}.", undone.description)];
        lines.extend(
            undone
                .files
                .iter()
                .map(|path| format!("  {}", path.display())),
        );
        Ok(Undone {
            words: lines.join("\n"),
            has_user_tests: undone.files.iter().any(|path| user_tests.holds(path)),
            tests: undone.tests,
        })
    }
}

fn change(change: project::Change) -> Change {
    let mut places = change.variants.iter().flat_map(|it| &it.places);
    let images = places.next().map(|place| &place.images);
    let variant = |variant: &project::Variant| {
        let places = variant.places.iter();
        Variant {
            places: places.map(|it| format!("{}: {}", it.test, it.at)).collect(),
            lines: variant.lines.clone(),
        }
    };
    Change {
        is_picture: change.kind == Kind::Picture,
        variants: change.variants.iter().map(variant).collect(),
        pictures: images
            .into_iter()
            .flatten()
            .filter_map(|it| picture(it))
            .collect(),
        tests: change.tests.into_iter().collect(),
        id: change.id,
    }
}

/// With the word before its file's extension: `expected`, `actual` or `difference`.
fn picture(path: &Path) -> Option<(String, Png)> {
    let stem = path.file_stem()?.to_string_lossy();
    let kind = stem.rsplit(['.', '-']).next()?.to_owned();
    Some((kind, BASE64_STANDARD.encode(fs::read(path).ok()?)))
}
