//! The lines of a baseline, taken apart so that they can follow an edit.

use crate::baseline::is_detail;
use crate::paths::last_name;
use crate::{Baseline, Block, Names};

/// What a baseline leaves out of a path, the likelier first: a command is not under the application.
const ROOTS: [&str; 2] = ["CATCommandSelector/CATApplication/", "CATCommandSelector/"];
const ESCAPES: [(&str, &str); 3] = [(" ", "%20"), ("\n", "%0A"), ("\r", "%0D")];

/// What happened to one node, or to one of its properties.
#[derive(Clone)]
pub(crate) struct Effect {
    /// As the baseline spells it.
    node: String,
    /// The rest of the line, and the lines of a long value, each with its line feed.
    what: String,
}

impl Effect {
    /// The paths that its node may have.
    fn paths(&self) -> [String; 2] {
        let node = ESCAPES
            .iter()
            .fold(self.node.clone(), |node, (plain, spelt)| {
                node.replace(spelt, plain)
            });
        ROOTS.map(|root| format!("{root}{node}/"))
    }

    pub(crate) fn is_of(&self, test: impl Fn(&str) -> bool) -> bool {
        self.paths().iter().any(|path| test(path))
    }

    pub(crate) fn is_making(&self) -> bool {
        self.what == "made\n" || self.what.starts_with("made, ")
    }

    /// Whether both set the same property of one line.
    fn replaces(&self, earlier: &Self) -> bool {
        let property = |effect: &Self| {
            Some(effect.what.split_once(" = ")?.0.to_owned()).filter(|_| !effect.is_making())
        };
        self.node == earlier.node
            && property(self).is_some_and(|name| Some(name) == property(earlier))
    }

    /// `pages` are the paths of the pages that the record turns to.
    pub(crate) fn rename(&mut self, rename: impl Fn(&str) -> Option<String>, pages: &[String]) {
        let paths = self.paths();
        let selection = |page: &str| format!("selection = {:?}", last_name(page));
        for page in pages.iter().filter(|page| {
            page.strip_prefix(&paths[0])
                .is_some_and(|name| name.matches('/').count() == 1)
        }) {
            if let Some(new) = rename(page) {
                self.what = self.what.replace(&selection(page), &selection(&new));
            }
        }
        if let Some(new) = paths.iter().find_map(|path| rename(path)) {
            let node = ROOTS
                .iter()
                .find_map(|root| new.strip_prefix(root))
                .unwrap_or(&new)
                .trim_end_matches('/');
            self.node = ESCAPES
                .iter()
                .fold(node.to_owned(), |node, (plain, spelt)| {
                    node.replace(plain, spelt)
                });
        }
    }
}

impl Block {
    pub(crate) fn parts(&self) -> Vec<Effect> {
        let mut effects: Vec<Effect> = Vec::new();
        for line in self.effects.split_inclusive('\n') {
            match (
                effects.last_mut(),
                line.split_once(' ').unwrap_or((line.trim_end(), "\n")),
            ) {
                (Some(last), _) if is_detail(line) => last.what += line,
                (_, (node, what)) => effects.push(Effect {
                    node: node.to_owned(),
                    what: what.to_owned(),
                }),
            }
        }
        effects
    }

    /// A replay lists effects in the order of their nodes, so they are sorted again.
    pub(crate) fn revise(&mut self, change: impl FnOnce(&mut Vec<Effect>)) {
        let mut effects = self.parts();
        change(&mut effects);
        effects.sort_by(|a, b| a.node.cmp(&b.node));
        self.effects = effects
            .iter()
            .flat_map(|effect| [&effect.node, " ", &effect.what])
            .collect();
    }

    /// Takes on the effects of a later block, as if one interaction had done both.
    pub(crate) fn absorb(&mut self, later: &Self) {
        let later = later.parts();
        self.revise(|effects| {
            effects.retain(|earlier| !later.iter().any(|effect| effect.replaces(earlier)));
            effects.extend(later);
        });
    }
}

impl Baseline {
    /// Whether it has an effect on the node with this path.
    pub fn mentions(&self, path: &Names) -> bool {
        self.blocks
            .iter()
            .flat_map(Block::parts)
            .any(|effect| effect.is_of(|other| path.is(other)))
    }

    /// Whether it shows the node with this path being made, and so lists all that was made with it.
    pub fn makes(&self, path: &Names) -> bool {
        self.blocks
            .iter()
            .flat_map(Block::parts)
            .any(|effect| effect.is_making() && effect.is_of(|other| path.is(other)))
    }

    /// Drops the effects on nodes that have these names in their paths.
    pub fn forget(&mut self, names: &Names) {
        for block in &mut self.blocks {
            block
                .revise(|effects| effects.retain(|effect| !effect.is_of(|path| names.is_in(path))));
        }
        self.blocks.retain(|block| !block.effects.is_empty());
    }
}
