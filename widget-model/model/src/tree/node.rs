//! What every node has, whatever its widget.

use std::any::{Any, TypeId};
use std::panic::Location;
use std::rc::Rc;

use dacapo_target::Status;
use foldhash::HashMap;

use crate::description::Role;
use crate::handle::NodeId;
use crate::layout::{Extent, Item, Slot};
use crate::widget::Widget;
use crate::widgets::tones::{TONED, TONES};

/// A named place in the tree, with its widget.
pub struct Node {
    pub(super) name: Rc<str>,
    pub(super) parent: Option<NodeId>,
    /// The layout that it is in, unless it is placed straight in its parent.
    pub(super) slot: Option<Slot>,
    pub(super) children: Vec<NodeId>,
    /// Of siblings with one name, the oldest.
    pub(super) by_name: HashMap<Rc<str>, NodeId>,
    pub(super) items: Vec<Item>,
    /// All its layouts, however deeply they are nested.
    pub(super) slots: Vec<Slot>,
    pub(super) made_at: &'static Location<'static>,
    /// It has been destroyed, and waits to be freed.
    pub(crate) is_doomed: bool,
    /// Whether it has ever had one. That spares most nodes a search of their children.
    pub(super) may_have_context_menu: bool,
    /// Whether two of its children have ever had one name. That spares a search too.
    pub(super) may_have_namesakes: bool,
    pub(super) widget: Box<dyn Widget>,
    /// The type of the widget, so that asking for another costs no call.
    kind: TypeId,
    pub(crate) is_shown: bool,
    pub(crate) is_enabled: bool,
    pub(crate) tooltip: Option<String>,
    pub(crate) size: (Extent, Extent),
    /// The properties that differ from run to run.
    pub(crate) volatile: Vec<String>,
}

impl Node {
    #[track_caller]
    pub(super) fn new(name: &str, parent: Option<NodeId>, widget: Box<dyn Widget>) -> Self {
        Self {
            name: name.into(),
            parent,
            slot: None,
            children: Vec::new(),
            by_name: HashMap::default(),
            items: Vec::new(),
            slots: Vec::new(),
            made_at: Location::caller(),
            is_doomed: false,
            may_have_context_menu: false,
            may_have_namesakes: false,
            kind: (&*widget as &dyn Any).type_id(),
            widget,
            is_shown: true,
            is_enabled: true,
            tooltip: None,
            size: (Extent::Natural, Extent::Natural),
            volatile: Vec::new(),
        }
    }

    /// The name, as the application gave it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// `None` for the root.
    pub fn parent(&self) -> Option<NodeId> {
        self.parent
    }

    /// The children, oldest first.
    pub fn children(&self) -> &[NodeId] {
        &self.children
    }

    /// The child with this name.
    #[inline]
    pub fn child(&self, name: &str) -> Option<NodeId> {
        self.by_name.get(name).copied()
    }

    /// The children and layouts that are placed straight in this node.
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// The widget.
    #[inline]
    pub fn widget(&self) -> &dyn Widget {
        &*self.widget
    }

    /// The part that its widget plays in the tree.
    #[inline]
    pub fn role(&self) -> Role {
        self.widget.role_in_tree()
    }

    /// The widget, if it is a `W`.
    pub fn downcast<W: Widget>(&self) -> Option<&W> {
        if self.kind == TypeId::of::<W>() {
            (&*self.widget as &dyn Any).downcast_ref()
        } else {
            None
        }
    }

    /// Whether the widget is a `W`.
    pub fn is<W: Widget>(&self) -> bool {
        self.downcast::<W>().is_some()
    }

    /// The node's own setting, whatever its ancestors'.
    pub fn is_shown(&self) -> bool {
        self.is_shown
    }

    /// The node's own setting, whatever its ancestors'.
    pub fn is_enabled(&self) -> bool {
        self.is_enabled
    }

    /// The node's own settings, whatever its ancestors'.
    #[inline]
    pub fn own_status(&self) -> Status {
        Status {
            shown: self.is_shown,
            enabled: self.is_enabled,
        }
    }

    /// The text shown when the pointer rests on it.
    pub fn tooltip(&self) -> Option<&str> {
        self.tooltip.as_deref()
    }

    /// The width and the height.
    pub fn size(&self) -> (Extent, Extent) {
        self.size
    }

    /// Whether the application says that this property differs from run to run.
    pub fn is_volatile(&self, property: &str) -> bool {
        // The colours of a text that varies may vary with it.
        let is_its_text = |name: &str| property == TONES && TONED.contains(&name);
        let mut volatile = self.volatile.iter();
        volatile.any(|name| name == property || is_its_text(name))
    }

    pub(crate) fn downcast_mut<W: Widget>(&mut self) -> Option<&mut W> {
        (&mut *self.widget as &mut dyn Any).downcast_mut()
    }
}
