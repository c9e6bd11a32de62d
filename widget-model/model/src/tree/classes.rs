//! The kinds of widget that a tree has held, so that an input can be put into words even when its
//! node is gone.

use std::any::TypeId;

use dacapo_target::{SentenceFn, Wording};

use crate::widget::Widget;

struct Class {
    /// Nothing keeps two types from giving the same name, or one type from giving several.
    kind: TypeId,
    name: &'static str,
    sentence: SentenceFn,
}

/// An application has a few dozen at most, for which a list is quicker than a map.
#[derive(Default)]
pub(crate) struct Classes(Vec<Class>);

impl Classes {
    pub(crate) fn register<W: Widget>(&mut self, widget: &W) {
        self.add(Class {
            kind: TypeId::of::<W>(),
            name: widget.class(),
            sentence: W::sentence,
        });
    }

    /// What the widgets of the recorded class say.
    pub(crate) fn sentence(&self, wording: &Wording<'_>) -> Option<String> {
        let mut classes = self.0.iter().filter(|class| class.name == wording.class());
        classes.find_map(|class| (class.sentence)(wording))
    }

    fn add(&mut self, new: Class) {
        let is_same = |class: &Class| class.kind == new.kind && class.name == new.name;
        if !self.0.iter().any(is_same) {
            self.0.push(new);
        }
    }
}
