//! The paths that an interaction depends on, which a search must see and a rename must change.

use std::iter;

use dacapo_target::NodePath;

use crate::datum::Datum;
use crate::interaction::{FIRST_ARGUMENT, Interaction};
use crate::kind::EntryKind;
use crate::widget_path::{self, WidgetPath};

/// A picture checkpoint's masks follow its name and its tolerance.
const FIRST_MASK: usize = FIRST_ARGUMENT + 2;

impl Interaction {
    /// Every path that it depends on: its target's, those of masked nodes, and a page's.
    pub fn paths(&self) -> impl Iterator<Item = NodePath> {
        let masks = self.data.iter().skip(self.first_mask());
        iter::once(self.path.clone())
            .chain(masks.filter_map(masked_path))
            .chain(self.page())
    }

    /// Changes each of its [`paths`](Self::paths) for which `rename` gives another.
    pub(crate) fn rename(&mut self, rename: impl Fn(&NodePath) -> Option<NodePath>) {
        let is_of_iced = self.is_of_iced();
        let rename = |path: &NodePath| {
            if is_of_iced {
                widget_path::renamed(path, &rename)
            } else {
                rename(path)
            }
        };
        // The page comes first, as its old path is made from the target's.
        if let Some(index) = self.page_index()
            && let Some(page) = self.page()
            && let Some(renamed) = rename(&page)
        {
            self.data[index] = Datum::Char(renamed.name().into());
        }
        let first_mask = self.first_mask();
        for mask in self.data.iter_mut().skip(first_mask) {
            if let Some(path) = masked_path(mask)
                && let Some(renamed) = rename(&path)
            {
                *mask = renamed.as_str().into();
            }
        }
        if let Some(renamed) = rename(&self.path) {
            self.path = renamed;
            // What the person saw of an iced widget is its name.
            if let Some(widget) = WidgetPath::of_step(self) {
                self.label = Some(widget.subject().into());
            }
        }
    }

    /// Past the end of the data, if it has no masks.
    fn first_mask(&self) -> usize {
        if self.kind() == EntryKind::CheckPicture {
            FIRST_MASK
        } else {
            self.data.len()
        }
    }
}

fn masked_path(mask: &Datum) -> Option<NodePath> {
    mask.text().map(NodePath::from)
}
