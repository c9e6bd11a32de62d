//! What an application builds and changes its interface through.
//!
//! This file has the nodes and the settings. The others add to it: `handlers` listens, `cascade`
//! runs the handlers, `timers` lets time pass, `outside` asks the world, and `testability` tells
//! the tests. A widget that is not added with [`Ui::add`], such as a command or a job, has its
//! method in its own file.

mod cascade;
mod handlers;
mod outside;
mod testability;
mod timers;

use std::any::Any;
use std::ops::{Index, IndexMut};
use std::rc::Rc;

use dacapo_outside::{Outside, Ticket};
use foldhash::HashMap;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use self::outside::Call;
use crate::clock::Clock;
use crate::command_notices::Resumed;
use crate::handle::{Handle, NodeId};
use crate::inspection::Inspection;
use crate::layout::{Extent, Layout, Parent, Slot};
use crate::listeners::Listeners;
use crate::look::Theme;
use crate::notice::{Flow, Notice};
use crate::settings::{Settings, SettingsError};
use crate::tree::Tree;
use crate::widget::Widget;

const FOREIGN_HANDLE: &str = "this handle belongs to another application";

// These are shared, since each is lent the interface that holds it while it runs.
type Handler<S> = Rc<dyn Fn(&mut S, &mut Ui<S>, &Notice) -> Flow>;
type TimerAction<S> = Rc<dyn Fn(&mut S, &mut Ui<S>)>;
type DeliveryHandler<S> = Rc<dyn Fn(&mut S, &mut Ui<S>, Box<dyn Any>)>;

/// What waits for the answer of a call, or for the items of a stream.
struct Waiting<S> {
    owner: NodeId,
    handler: DeliveryHandler<S>,
}

/// The tree of an application whose state is an `S`, with its handlers.
///
/// `ui[handle]` is a node's widget. Changing a widget through it notifies nobody.
/// Using the handle of a node that is gone panics, except where a method says otherwise.
pub struct Ui<S> {
    pub(crate) tree: Tree,
    listeners: Listeners<Handler<S>>,
    pub(crate) clock: Clock<TimerAction<S>>,
    pub(crate) inspection: Inspection<S, Self>,
    settings: Settings,
    outside: Outside,
    waiting: HashMap<Ticket, Waiting<S>>,
}

impl<S: 'static> Ui<S> {
    pub(crate) fn new(settings: Settings, outside: Outside) -> Self {
        Self {
            tree: Tree::new(),
            listeners: Listeners::new(),
            clock: Clock::new(),
            inspection: Inspection::new(),
            settings,
            outside,
            waiting: HashMap::default(),
        }
    }

    /// The parent of the main windows. The application ends when the last of them is destroyed.
    pub fn application(&self) -> NodeId {
        self.tree.application()
    }

    /// The root, which is the parent of the application and of the commands.
    pub fn selector(&self) -> NodeId {
        self.tree.selector()
    }

    /// Adds a node. Records know it by `name`, which must differ from its siblings' and should
    /// never change.
    #[track_caller]
    pub fn add<W: Widget>(
        &mut self,
        parent: impl Into<Parent>,
        name: &str,
        widget: W,
    ) -> Handle<W> {
        self.tree.classes.register(&widget);
        Handle::new(self.tree.insert(parent.into(), name, Box::new(widget)))
    }

    /// Adds a row, a column or the like, to add nodes to.
    #[track_caller]
    pub fn layout(&mut self, parent: impl Into<Parent>, layout: Layout) -> Slot {
        self.tree.insert_layout(parent.into(), layout)
    }

    /// Destroys a node and all below it, if it is still there.
    ///
    /// The name is free at once. The handles work until the present interaction's handlers have all
    /// run.
    pub fn destroy(&mut self, node: impl Into<NodeId>) {
        let node = node.into();
        if self.exists(node) {
            let was_active = self.tree.active_command();
            self.tree.destroy(node);
            self.resume_after(was_active);
        }
    }

    /// Destroys all the children of a node.
    #[track_caller]
    pub fn clear(&mut self, node: impl Into<NodeId>) {
        for child in self.tree[node.into()].children().to_vec() {
            self.destroy(child);
        }
    }

    /// Whether the node has not been destroyed.
    pub fn exists(&self, node: impl Into<NodeId>) -> bool {
        self.tree
            .get(node.into())
            .is_some_and(|node| !node.is_doomed)
    }

    /// The child with this name, if there is one and it is a `W`.
    #[track_caller]
    pub fn child<W: Widget>(&self, parent: impl Into<NodeId>, name: &str) -> Option<Handle<W>> {
        let child = self.tree[parent.into()].child(name)?;
        self.tree[child].is::<W>().then(|| Handle::new(child))
    }

    /// The node's name.
    #[track_caller]
    pub fn name(&self, node: impl Into<NodeId>) -> &str {
        self.tree[node.into()].name()
    }

    /// Shows or hides a node and all below it.
    #[track_caller]
    pub fn set_visible(&mut self, node: impl Into<NodeId>, visible: bool) {
        self.tree.set_shown(node.into(), visible);
    }

    /// Enables or disables a node and all below it.
    #[track_caller]
    pub fn set_enabled(&mut self, node: impl Into<NodeId>, enabled: bool) {
        self.tree.edit(node.into()).is_enabled = enabled;
    }

    /// Whether the node and its ancestors are shown, and on selected tabs.
    #[track_caller]
    pub fn is_visible(&self, node: impl Into<NodeId>) -> bool {
        self.tree.status(node.into()).shown
    }

    /// Whether the node and its ancestors are enabled.
    #[track_caller]
    pub fn is_enabled(&self, node: impl Into<NodeId>) -> bool {
        self.tree.status(node.into()).enabled
    }

    /// Gives a node the keyboard's focus within its window, or else the first node within it that
    /// takes the focus. It raises no window.
    ///
    /// The focus stays where it is if, once the handlers have run, none that is shown and enabled
    /// takes it.
    /// Tests read the window's property `focus`.
    #[track_caller]
    pub fn set_focus(&mut self, node: impl Into<NodeId>) {
        self.tree.request_focus(node.into());
    }

    /// Sets the text that is shown when the pointer rests on a node.
    #[track_caller]
    pub fn set_tooltip(&mut self, node: impl Into<NodeId>, text: impl Into<String>) {
        self.tree.edit(node.into()).tooltip = Some(text.into());
    }

    /// Sets the room that a node takes in its window.
    #[track_caller]
    pub fn set_size(&mut self, node: impl Into<NodeId>, width: Extent, height: Extent) {
        self.tree.edit(node.into()).size = (width, height);
    }

    /// Sets the colours of every window.
    pub fn set_theme(&mut self, theme: Theme) {
        self.tree.theme = theme;
    }

    /// Bundles a TrueType or OpenType font, to draw the characters that Fira Sans lacks.
    ///
    /// Fonts are tried in the order that they were added, and before any of the system's. Add them
    /// before the first window is shown.
    pub fn add_font(&mut self, font: &'static [u8]) -> Result<(), crate::FontError> {
        crate::font::validate(font)?;
        self.tree.fonts.push(font);
        Ok(())
    }

    /// In a handler of a notification that closes a window or dialog, keeps it open.
    pub fn keep_open(&mut self, node: impl Into<NodeId>) {
        let node = node.into();
        self.tree.closing.retain(|closing| *closing != node);
    }

    /// Ends the application, once the present interaction's handlers have run.
    pub fn quit(&mut self) {
        self.tree.has_ended = true;
    }

    /// Queues a notification of any type, as if `sender` had sent it. It is never recorded.
    #[track_caller]
    pub fn send<N: Any>(&mut self, sender: impl Into<NodeId>, notification: N) {
        let sender = sender.into();
        self.tree.assert_present(sender);
        self.tree.queue.push(Notice::new(sender, notification));
    }

    /// Reads `<name>.CATSettings`, which is TOML. Without the file, the result is the default.
    ///
    /// The file is the user's own in normal use, and the scenario's at capture and replay.
    pub fn settings<T: DeserializeOwned + Default>(&self, name: &str) -> Result<T, SettingsError> {
        self.settings.load(name)
    }

    /// Saves `<name>.CATSettings`. At capture and replay the values last until the end, and no file
    /// changes.
    pub fn save_settings<T: Serialize>(
        &mut self,
        name: &str,
        values: &T,
    ) -> Result<(), SettingsError> {
        self.settings.save(name, values)
    }

    /// Tells the command on top that it is active again, if the one that `was_active` has ended.
    pub(crate) fn resume_after(&mut self, was_active: Option<NodeId>) {
        if let Some(active) = self.tree.active_command()
            && was_active != Some(active)
        {
            self.send(active, Resumed);
        }
    }
}

impl<S, W: Widget> Index<Handle<W>> for Ui<S> {
    type Output = W;

    #[track_caller]
    fn index(&self, handle: Handle<W>) -> &W {
        self.tree[handle.id()].downcast().expect(FOREIGN_HANDLE)
    }
}

impl<S, W: Widget> IndexMut<Handle<W>> for Ui<S> {
    #[track_caller]
    fn index_mut(&mut self, handle: Handle<W>) -> &mut W {
        let node = self.tree.edit(handle.id());
        node.downcast_mut().expect(FOREIGN_HANDLE)
    }
}
