//! What each crate may know.

use std::fs;
use std::path::Path;

/// The dependencies of a crate of the workspace that are dacapo's own, or iced.
fn knows(folder: &str) -> String {
    let manifest = fs::read_to_string(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("..")
            .join(folder)
            .join("Cargo.toml"),
    )
    .unwrap();
    let section = manifest
        .split("[dependencies]")
        .nth(1)
        .unwrap_or_default()
        .split("\n[")
        .next()
        .unwrap();
    let names = section
        .lines()
        .filter_map(|line| line.split(['.', ' ']).next());
    names
        .filter_map(|name| {
            name.strip_prefix("dacapo-")
                .or((name == "iced").then_some(name))
        })
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn dependencies_point_one_way() {
    let expected = [
        ("widget-model/target", ""),
        ("replayer/harness/macros", ""),
        ("replayer/harness/tux-module", ""),
        ("samples/sketcher", ""),
    ];
    for (folder, known) in expected {
        assert_eq!(knows(folder), known, "{folder}");
    }
}
