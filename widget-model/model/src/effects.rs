//! What an interaction did to the tree, as lines of text.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::collections::hash_map::Entry;
use std::fmt::Write;

use foldhash::HashMap;
use similar::{Algorithm, ChangeTag, capture_diff_slices};

use crate::{Application, Change, NodeId, Tree};

type Text = Cow<'static, str>;
/// Names and values, in the order of the names.
type Properties = Vec<(Text, Text)>;

struct Seen {
    path: String,
    properties: Properties,
}

/// Remembers every node's properties, and looks again only at those that were lent out for writing, or are exposed.
pub struct Watcher {
    seen: HashMap<NodeId, Seen>,
}

impl Watcher {
    /// Starts from the application as it is. `mask` rewrites each value, to keep paths and passwords out.
    pub fn new(app: &mut dyn Application, mask: &dyn Fn(String) -> String) -> Self {
        let mut watcher = Self {
            seen: HashMap::default(),
        };
        watcher.effects(app, mask);
        watcher
    }

    /// The effects since the last call, in the order of their paths, so that the order of making does not matter.
    pub fn effects(
        &mut self,
        app: &mut dyn Application,
        mask: &dyn Fn(String) -> String,
    ) -> Vec<String> {
        let mut gone: BTreeMap<String, Properties> = BTreeMap::new();
        let mut touched = Vec::new();
        for change in app.take_changes() {
            match change {
                Change::Destroyed(id) => gone.extend(
                    self.seen
                        .remove(&id)
                        .map(|seen| (seen.path, seen.properties)),
                ),
                Change::Touched(id) => touched.push((id, None)),
            }
        }
        touched.extend(app.exposed().into_iter().map(|(id, name)| (id, Some(name))));
        touched.sort_unstable();
        let mut blocks: Vec<(String, Vec<String>)> = Vec::new();
        for mentions in touched.chunk_by(|a, b| a.0 == b.0) {
            let id = mentions[0].0;
            let properties = read(
                app,
                id,
                mentions.iter().filter_map(|(_, exposed)| *exposed),
                mask,
            );
            let (seen, before) = match self.seen.entry(id) {
                Entry::Occupied(entry) => {
                    let seen = entry.into_mut();
                    let before = std::mem::replace(&mut seen.properties, properties);
                    (seen, Some(before))
                }
                // A node that takes the place of another, as in a menu that is filled anew, counts as a change of it.
                Entry::Vacant(entry) => {
                    let path = short_path(app.tree(), id);
                    let before = gone.remove(&path);
                    (entry.insert(Seen { path, properties }), before)
                }
            };
            let Seen { path, properties } = seen;
            let lines = before.map_or_else(
                || made(path, properties),
                |before| changed(path, &before, properties),
            );
            if !lines.is_empty() {
                blocks.push((path.clone(), lines));
            }
        }
        let is_topmost = |path: &&String| {
            path.rsplit_once('/')
                .is_none_or(|(parent, _)| !gone.contains_key(parent))
        };
        blocks.extend(
            gone.keys()
                .filter(is_topmost)
                .map(|path| (path.clone(), vec![format!("{path} destroyed")])),
        );
        blocks.sort();
        blocks.into_iter().flat_map(|(_, lines)| lines).collect()
    }
}

/// Without the names that all paths share, and as one word.
fn short_path(tree: &Tree, id: NodeId) -> String {
    let path = tree.path(id);
    let short = path
        .trim_start_matches("CATCommandSelector/")
        .trim_start_matches("CATApplication/");
    let word = short
        .trim_end_matches('/')
        .replace(' ', "%20")
        .replace('\n', "%0A")
        .replace('\r', "%0D");
    if word.is_empty() {
        ".".to_owned()
    } else {
        word
    }
}

fn read<'a>(
    app: &dyn Application,
    id: NodeId,
    exposed: impl Iterator<Item = &'a str>,
    mask: &dyn Fn(String) -> String,
) -> Properties {
    let node = &app.tree()[id];
    // A node's own flags, since a parent's would change all below it.
    let flags = [("enabled", node.is_enabled()), ("visible", node.is_shown())];
    let mut properties = Properties::with_capacity(node.widget().properties().len() + flags.len());
    properties.extend(
        flags.map(|(name, flag)| (name.into(), if flag { "true" } else { "false" }.into())),
    );
    let own = node
        .widget()
        .properties()
        .iter()
        .map(|name| Text::from(*name));
    for name in own.chain(exposed.map(|name| name.to_owned().into())) {
        if let Err(at) = properties.binary_search_by(|(other, _)| other.cmp(&name))
            && let Some(value) = app.property(id, &name)
        {
            properties.insert(at, (name, mask(value).into()));
        }
    }
    properties.retain(|(name, _)| !node.is_volatile(name));
    properties
}

fn made(path: &str, properties: &Properties) -> Vec<String> {
    let mut lines = vec![format!("{path} made")];
    for (name, value) in properties {
        if value.contains('\n') {
            lines.extend(difference(path, name, "", value));
        } else if !(value.is_empty()
            || value == "true" && ["visible", "enabled"].contains(&&**name))
        {
            let _ = write!(lines[0], ", {name} = {value:?}");
        }
    }
    lines
}

fn changed(path: &str, before: &Properties, after: &Properties) -> Vec<String> {
    let old = |name: &str| {
        before
            .iter()
            .find(|(other, _)| other == name)
            .map_or("", |(_, value)| value)
    };
    let differing = after.iter().filter(|(name, value)| old(name) != value);
    differing
        .flat_map(|(name, value)| difference(path, name, old(name), value))
        .collect()
}

/// A value of several lines shows only those that changed, each with its number.
fn difference(path: &str, name: &str, old: &str, new: &str) -> Vec<String> {
    if !old.contains('\n') && !new.contains('\n') {
        return vec![format!("{path} {name} = {new:?}")];
    }
    let [old, new] = [old, new].map(|text| {
        if text.is_empty() {
            Vec::new()
        } else {
            text.split('\n').collect()
        }
    });
    let operations = capture_diff_slices(Algorithm::Myers, &old, &new);
    let changes = operations
        .iter()
        .flat_map(|operation| operation.iter_changes(&old, &new));
    let differing = changes
        .filter(|change| change.tag() != ChangeTag::Equal)
        .map(|change| {
            let number = change
                .new_index()
                .or(change.old_index())
                .unwrap_or_default()
                + 1;
            format!("  {}{number} {:?}", change.tag(), change.value())
        });
    [format!("{path} {name}:")]
        .into_iter()
        .chain(differing)
        .collect()
}
