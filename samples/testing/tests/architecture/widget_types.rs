//! Only a widget's own two files know its type.

use std::fs;

use regex::Regex;

use crate::repository::{crates, root, source_files};

/// The built-in widgets, from the model's list.
fn widget_names() -> Vec<String> {
    let list = fs::read_to_string(root().join("widget-model/model/src/widgets/mod.rs")).unwrap();
    let (_, list) = list.split_once("\nbuilt_in! {").unwrap();
    let line = Regex::new(r"(?m)^    \w+: (\w+(, \w+)*)").unwrap();
    let mut names = Vec::new();
    for found in line.captures_iter(list) {
        names.extend(found[1].split(", ").map(str::to_owned));
    }
    names
}

/// The product's files that have a match. The samples, the studio and the capture bar are
/// applications.
fn files_with(pattern: &str) -> Vec<String> {
    let pattern = Regex::new(pattern).unwrap();
    let mut found = Vec::new();
    for folder in crates() {
        // iced has widgets of its own.
        let is_exempt =
            ["recorder/bar", "record-tools/studio", "widget-model/iced"].contains(&folder.as_str());
        if folder.starts_with("samples") || is_exempt {
            continue;
        }
        for file in source_files(&folder) {
            if pattern.is_match(&file.code) {
                found.push(format!("{folder}/src/{}", file.path.display()));
            }
        }
    }
    found
}

#[test]
fn no_file_outside_the_widgets_imports_a_widgets_type() {
    let names = widget_names().join("|");
    let importers = files_with(&format!(r"widgets::(\*|(\w+::)*(\{{[^;]*)?\b({names})\b)"));
    assert!(importers.contains(&"widget-model/view/src/widgets/slider.rs".to_owned()));
    for path in importers {
        assert!(path.contains("/src/widgets/"), "{path}");
    }
}

#[test]
fn a_widget_is_named_in_its_two_files_and_two_lists() {
    assert_eq!(
        files_with(r"\bSlider\b"),
        [
            "widget-model/model/src/widgets/mod.rs",
            "widget-model/model/src/widgets/range.rs",
            "widget-model/view/src/widgets/mod.rs",
            "widget-model/view/src/widgets/slider.rs",
        ]
    );
}

/// One that had none would be taken for an application's own, and not be drawn.
#[test]
fn every_built_in_widget_has_a_view() {
    let views = fs::read_to_string(root().join("widget-model/view/src/widgets/mod.rs")).unwrap();
    for name in widget_names() {
        assert!(views.contains(&format!("entry::<model::{name}>")), "{name}");
    }
}
