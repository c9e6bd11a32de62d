//! What an interaction did to the tree, as lines of text.

use std::collections::BTreeMap;
use std::fmt::Write;

use foldhash::HashMap;
use similar::{Algorithm, ChangeTag, capture_diff_slices};

use crate::{Application, Change, NodeId, Tree};

type Properties = BTreeMap<String, String>;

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
        let mut watcher = Self { seen: HashMap::default() };
        watcher.effects(app, mask);
        watcher
    }

    /// The effects since the last call, in the order of their paths, so that the order of making does not matter.
    pub fn effects(&mut self, app: &mut dyn Application, mask: &dyn Fn(String) -> String) -> Vec<String> {
        let mut gone: BTreeMap<String, Properties> = BTreeMap::new();
        let mut touched: BTreeMap<NodeId, Vec<&str>> = BTreeMap::new();
        for change in app.take_changes() {
            match change {
                Change::Destroyed(id) => gone.extend(self.seen.remove(&id).map(|seen| (seen.path, seen.properties))),
                Change::Touched(id) => drop(touched.entry(id).or_default()),
            }
        }
        for (id, name) in app.exposed() {
            touched.entry(id).or_default().push(name);
        }
        let mut blocks: Vec<(String, Vec<String>)> = Vec::new();
        for (id, exposed) in touched {
            let properties = read(app, id, &exposed, mask);
            let seen = self.seen.remove(&id);
            let path = seen.as_ref().map_or_else(|| short_path(app.tree(), id), |seen| seen.path.clone());
            // A node that takes the place of another, as in a menu that is filled anew, counts as a change of it.
            let lines = match seen.map(|seen| seen.properties).or_else(|| gone.remove(&path)) {
                Some(before) => changed(&path, &before, &properties),
                None => made(&path, &properties),
            };
            blocks.push((path.clone(), lines));
            self.seen.insert(id, Seen { path, properties });
        }
        let is_topmost = |path: &&String| path.rsplit_once('/').is_none_or(|(parent, _)| !gone.contains_key(parent));
        blocks.extend(gone.keys().filter(is_topmost).map(|path| (path.clone(), vec![format!("{path} destroyed")])));
        blocks.sort();
        blocks.into_iter().flat_map(|(_, lines)| lines).collect()
    }
}

/// Without the names that all paths share, and as one word.
fn short_path(tree: &Tree, id: NodeId) -> String {
    let path = tree.path(id);
    let short = path.trim_start_matches("CATCommandSelector/").trim_start_matches("CATApplication/");
    let word = short.trim_end_matches('/').replace(' ', "%20").replace('\n', "%0A").replace('\r', "%0D");
    if word.is_empty() { ".".to_owned() } else { word }
}

fn read(app: &dyn Application, id: NodeId, exposed: &[&str], mask: &dyn Fn(String) -> String) -> Properties {
    let node = &app.tree()[id];
    let names = node.widget().properties().iter().chain(exposed);
    let values = names.filter_map(|name| Some((*name, mask(app.property(id, name)?))));
    // A node's own flags, since a parent's would change all below it.
    let flags = [("visible", node.is_shown().to_string()), ("enabled", node.is_enabled().to_string())];
    let lasting = values.chain(flags).filter(|(name, _)| !node.is_volatile(name));
    lasting.map(|(name, value)| (name.to_owned(), value)).collect()
}

fn made(path: &str, properties: &Properties) -> Vec<String> {
    let mut lines = vec![format!("{path} made")];
    for (name, value) in properties {
        if value.contains('\n') {
            lines.extend(difference(path, name, "", value));
        } else if !(value.is_empty() || value == "true" && ["visible", "enabled"].contains(&name.as_str())) {
            let _ = write!(lines[0], ", {name} = {value:?}");
        }
    }
    lines
}

fn changed(path: &str, before: &Properties, after: &Properties) -> Vec<String> {
    let old = |name: &str| before.get(name).map_or("", String::as_str);
    let differing = after.iter().filter(|(name, value)| old(name) != *value);
    differing.flat_map(|(name, value)| difference(path, name, old(name), value)).collect()
}

/// A value of several lines shows only those that changed, each with its number.
fn difference(path: &str, name: &str, old: &str, new: &str) -> Vec<String> {
    if !old.contains('\n') && !new.contains('\n') {
        return vec![format!("{path} {name} = {new:?}")];
    }
    let [old, new] = [old, new].map(|text| if text.is_empty() { Vec::new() } else { text.split('\n').collect() });
    let operations = capture_diff_slices(Algorithm::Myers, &old, &new);
    let changes = operations.iter().flat_map(|operation| operation.iter_changes(&old, &new));
    let differing = changes.filter(|change| change.tag() != ChangeTag::Equal).map(|change| {
        let number = change.new_index().or(change.old_index()).unwrap_or_default() + 1;
        format!("  {}{number} {:?}", change.tag(), change.value())
    });
    [format!("{path} {name}:")].into_iter().chain(differing).collect()
}
