//! What each crate may know.

use crate::repository::{crates, manifest};

/// Every crate of the product, with those that it depends on that are dacapo's own, or iced.
const KNOWS: &[(&str, &str)] = &[
    (
        ".",
        "engine macros model outside protocol recorder report steps store toolkit-app view",
    ),
    ("recorder/outside", ""),
    ("widget-model/target", "outside"),
    ("widget-model/model", "outside target"),
    ("widget-model/view", "model target iced"),
    (
        "widget-model/toolkit-app",
        "capture-bar engine model outside protocol recorder store target view",
    ),
    (
        "widget-model/iced",
        "engine format outside protocol recorder store target",
    ),
    ("record-tools/format", "target"),
    ("record-tools/store", "format"),
    ("record-tools/cli", "format model store target"),
    (
        "record-tools/studio",
        "format process protocol remote report store",
    ),
    ("recorder", "format outside protocol store target"),
    ("recorder/bar", "model outside recorder store view"),
    (
        "replayer/engine",
        "format outside protocol recorder store target",
    ),
    ("replayer/harness/macros", ""),
    (
        "replayer/harness/steps",
        "engine model outside protocol remote report store target toolkit-app view",
    ),
    (
        "replayer/harness/tux",
        "process protocol remote report store tux",
    ),
    ("replayer/harness/tux-module", ""),
    ("replayer/os-input", "protocol"),
    ("replayer/process", "store"),
    ("replayer/protocol", "target"),
    ("replayer/remote", "format process protocol report store"),
    ("replayer/report", "protocol store"),
    ("replayer/shell", ""),
    (
        "replayer/mkodt",
        "format model process protocol remote report shell store target",
    ),
    ("samples/chores", "iced iced"),
    ("samples/orders", ""),
    ("samples/sketcher", ""),
];

fn knows(folder: &str) -> String {
    let manifest = manifest(folder);
    let dependencies = manifest.get("dependencies").and_then(|it| it.as_table());
    let mut known = Vec::new();
    for name in dependencies.into_iter().flat_map(|table| table.keys()) {
        if let Some(own) = name.strip_prefix("dacapo-") {
            known.push(own);
        } else if name == "iced" {
            known.push(name);
        }
    }
    known.join(" ")
}

#[test]
fn dependencies_point_one_way() {
    for (folder, known) in KNOWS {
        assert_eq!(knows(folder), *known, "{folder}");
    }
}

#[test]
fn every_crate_of_the_product_has_its_dependencies_listed() {
    for folder in crates() {
        let is_listed = KNOWS.iter().any(|(listed, _)| *listed == folder);
        assert!(is_listed || folder.starts_with("samples"), "{folder}");
    }
}
