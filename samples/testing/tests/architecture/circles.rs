//! No files of a crate import each other in a circle.
//!
//! A file imports another if it names something that is defined there, by whatever re-export. To
//! declare a module or to re-export from it is no import, or every parent would be in a circle.

use std::collections::{BTreeMap, BTreeSet};

use regex::Regex;
use syn::{Item, UseTree, Visibility};

use crate::repository::{SourceFile, crates, source_files};

/// The names from the crate's root to a module or an item.
type Names = Vec<String>;

#[derive(Default)]
struct Module {
    /// What each name that a `use` brings in stands for.
    aliases: BTreeMap<String, Names>,
    imports: Vec<Names>,
}

struct Crate(BTreeMap<Names, Module>);

impl Crate {
    fn new(files: &[SourceFile]) -> Self {
        let empty = files
            .iter()
            .map(|file| (module_of(file), Module::default()));
        let mut this = Self(empty.collect());
        for file in files {
            let module = this.read(file);
            this.0.insert(module_of(file), module);
        }
        this
    }

    fn read(&self, file: &SourceFile) -> Module {
        let here = module_of(file);
        let mut module = Module::default();
        for item in syn::parse_file(&file.code).unwrap().items {
            let Item::Use(item) = item else { continue };
            for (alias, written) in flatten(&item.tree, Vec::new()) {
                let Some(path) = self.absolute(&here, &written) else {
                    continue;
                };
                if matches!(item.vis, Visibility::Inherited) {
                    module.imports.push(path.clone());
                }
                module.aliases.insert(alias, path);
            }
        }
        // Paths that are written out where they are needed.
        let uses = Regex::new(r"(?m)^(pub\S* )?use [^;]*;").unwrap();
        let paths = Regex::new(r"\b(crate|super)(::\w+)+").unwrap();
        for written in paths.find_iter(&uses.replace_all(&file.code, "")) {
            let written: Names = written.as_str().split("::").map(str::to_owned).collect();
            module.imports.extend(self.absolute(&here, &written));
        }
        module
    }

    /// `None` for a path into another crate.
    fn absolute(&self, here: &Names, written: &[String]) -> Option<Names> {
        let child = [here, &written[..1]].concat();
        let is_relative = ["crate", "self", "super"].contains(&written[0].as_str());
        if !is_relative && !self.0.contains_key(&child) {
            return None;
        }
        let mut path = here.clone();
        for name in written {
            match name.as_str() {
                "crate" => path.clear(),
                "super" => drop(path.pop()),
                "self" => {}
                _ => path.push(name.clone()),
            }
        }
        Some(path)
    }

    /// The module in which a path's item is defined.
    fn home_of(&self, path: &[String]) -> Names {
        let mut lengths = (0..=path.len()).rev();
        let length = lengths.find(|length| self.0.contains_key(&path[..*length]));
        let (module, rest) = path.split_at(length.unwrap());
        let original = rest
            .first()
            .and_then(|name| self.0[module].aliases.get(name));
        match original {
            Some(original) if !path.starts_with(original) => {
                self.home_of(&[original, &rest[1..]].concat())
            }
            _ => module.to_vec(),
        }
    }

    fn is_in_circle(&self, start: &Names) -> bool {
        let mut reached = BTreeSet::new();
        let mut pending = vec![start.clone()];
        while let Some(module) = pending.pop() {
            for import in &self.0[&module].imports {
                let home = self.home_of(import);
                if home != module && reached.insert(home.clone()) {
                    pending.push(home);
                }
            }
        }
        reached.contains(start)
    }

    fn modules_in_circles(&self) -> Vec<String> {
        let circular = self.0.keys().filter(|module| self.is_in_circle(module));
        circular.map(|module| module.join("::")).collect()
    }
}

fn module_of(file: &SourceFile) -> Names {
    let stem = file.path.with_extension("");
    let mut names: Names = stem.iter().map(|it| it.to_string_lossy().into()).collect();
    names.pop_if(|last| ["lib", "main", "mod"].contains(&last.as_str()));
    names
}

/// Each name that a `use` brings in, with its path as it is written.
fn flatten(tree: &UseTree, mut path: Names) -> Vec<(String, Names)> {
    match tree {
        UseTree::Path(step) => {
            path.push(step.ident.to_string());
            flatten(&step.tree, path)
        }
        UseTree::Name(leaf) => {
            path.push(leaf.ident.to_string());
            vec![(leaf.ident.to_string(), path)]
        }
        UseTree::Rename(leaf) => {
            path.push(leaf.ident.to_string());
            vec![(leaf.rename.to_string(), path)]
        }
        UseTree::Glob(_) => vec![("*".to_owned(), path)],
        UseTree::Group(group) => {
            let trees = group.items.iter();
            trees.flat_map(|tree| flatten(tree, path.clone())).collect()
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    for folder in crates() {
        let mut files = source_files(&folder);
        // Beside a library, a program is a crate of its own.
        if files.iter().any(|file| file.path.ends_with("lib.rs")) {
            files.retain(|file| !file.path.ends_with("main.rs"));
        }
        files.retain(|file| !file.path.starts_with("bin"));
        let circular = Crate::new(&files).modules_in_circles();
        assert!(circular.is_empty(), "in {folder}: {circular:?}");
    }
}

#[test]
fn a_circle_is_found_through_a_re_export_and_an_inline_path() {
    let files = [
        SourceFile::new("lib.rs", "mod a; mod b; mod c;\npub use a::A;"),
        SourceFile::new("a.rs", "pub struct A(super::b::B);"),
        SourceFile::new("b/mod.rs", "use crate::{A};\npub struct B(Box<A>);"),
        SourceFile::new("c.rs", "use crate::A;"),
    ];
    assert_eq!(Crate::new(&files).modules_in_circles(), ["a", "b"]);
}
