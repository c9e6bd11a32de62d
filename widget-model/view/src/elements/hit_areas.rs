//! Wraps an element as a target. Every widget's element must be wrapped by one of these: that is
//! what lets it be found, picked, disabled and focused, and gives it its tooltip and contextual
//! menu.

use dacapo_model::NodeId;

use super::texts::with_tooltip;
use crate::hit_target::{HitTarget, Part};
use crate::message::Element;
use crate::primitives::hit_area::{AreaKind, HitArea};
use crate::widget_view::ElementContext;

impl<'a> ElementContext<'a> {
    /// Something whose keys go to its widget's view, and that has a ring while it has the focus.
    pub(crate) fn control(self, target: HitTarget, content: impl Into<Element<'a>>) -> Element<'a> {
        let has_ring = self.ringed() == Some(target);
        self.hit_area(target, AreaKind::Control { has_ring }, content.into())
    }

    /// A [`control`](Self::control) that shows the focus in its own way, or not at all.
    pub(crate) fn ringless_control(
        self,
        target: HitTarget,
        content: impl Into<Element<'a>>,
    ) -> Element<'a> {
        self.hit_area(
            target,
            AreaKind::Control { has_ring: false },
            content.into(),
        )
    }

    /// Something whose element takes keys itself.
    pub(crate) fn field(self, target: HitTarget, content: impl Into<Element<'a>>) -> Element<'a> {
        let kind = AreaKind::Field {
            is_focused: self.focus == Some(target),
            has_draft: self.state.draft_of(target.node).is_some(),
        };
        self.hit_area(target, kind, content.into())
    }

    /// Something that takes no keys, though what it holds may.
    pub(crate) fn container(self, id: NodeId, content: impl Into<Element<'a>>) -> Element<'a> {
        self.hit_area(id.into(), AreaKind::Container, content.into())
    }

    pub(super) fn hit_area(
        self,
        target: HitTarget,
        kind: AreaKind,
        mut content: Element<'a>,
    ) -> Element<'a> {
        let mut context_menu = None;
        if target.part == Part::Whole {
            if let Some(tip) = self.tree[target.node].tooltip() {
                content = with_tooltip(content, tip);
            }
            context_menu = self.tree.context_menu(target.node);
        }
        let kind = if self.is_enabled {
            kind
        } else {
            AreaKind::Disabled
        };
        Element::new(HitArea {
            target,
            kind,
            context_menu,
            content,
        })
    }
}
