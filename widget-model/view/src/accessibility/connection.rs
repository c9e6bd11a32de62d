//! One real window's link with the system's screen readers.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use accesskit::{ActionHandler, ActionRequest, ActivationHandler, DeactivationHandler, TreeUpdate};
use dacapo_model::NodeId;
use iced::futures::channel::mpsc::UnboundedSender;
use iced::window;

use super::layout::WindowLayout;
use super::platform::Adapter;
use super::request::Request;
use super::tree::AccessTree;
use crate::driver::Placed;
use crate::message::Message;

/// What the window's thread and the adapter's both use.
#[derive(Default)]
struct Shared {
    has_client: AtomicBool,
    /// That of the tree which was last published.
    layout: Mutex<Arc<WindowLayout>>,
}

impl Shared {
    fn layout(&self) -> Arc<WindowLayout> {
        let layout = self.layout.lock().unwrap_or_else(PoisonError::into_inner);
        Arc::clone(&layout)
    }

    fn set_layout(&self, layout: Arc<WindowLayout>) {
        *self.layout.lock().unwrap_or_else(PoisonError::into_inner) = layout;
    }
}

/// The model cannot leave its thread, so this only sends messages there.
#[derive(Clone)]
struct Handler {
    surface: NodeId,
    shared: Arc<Shared>,
    messages: UnboundedSender<Message>,
}

impl Handler {
    fn send(&self, message: Message) {
        // It fails only once the windows have closed.
        let _ = self.messages.unbounded_send(message);
    }
}

impl ActivationHandler for Handler {
    fn request_initial_tree(&mut self) -> Option<TreeUpdate> {
        self.shared.has_client.store(true, Ordering::Release);
        self.send(Message::ScreenReaderArrived);
        None
    }
}

impl DeactivationHandler for Handler {
    fn deactivate_accessibility(&mut self) {
        self.shared.has_client.store(false, Ordering::Release);
    }
}

impl ActionHandler for Handler {
    fn do_action(&mut self, action: ActionRequest) {
        let layout = self.shared.layout();
        self.send(Message::Assist(self.surface, Request { action, layout }));
    }
}

pub(super) struct Connection {
    adapter: Adapter,
    shared: Arc<Shared>,
    pub(super) window: Option<Placed>,
    /// Wayland never tells where a window is.
    has_position: bool,
    /// It has moved or changed size since the adapter was told where it is.
    has_moved: bool,
}

impl Connection {
    pub(super) fn new(surface: NodeId, messages: UnboundedSender<Message>) -> Self {
        let shared = Arc::<Shared>::default();
        let handler = Handler {
            surface,
            shared: Arc::clone(&shared),
            messages,
        };
        Self {
            adapter: Adapter::new(handler),
            shared,
            window: None,
            has_position: false,
            has_moved: true,
        }
    }

    pub(super) fn has_client(&self) -> bool {
        self.shared.has_client.load(Ordering::Acquire)
    }

    pub(super) fn has_published(&self, layout: &WindowLayout) -> bool {
        *self.shared.layout() == *layout
    }

    pub(super) fn follow(&mut self, event: &window::Event) {
        match event {
            window::Event::Focused => self.adapter.set_focused(true),
            window::Event::Unfocused => self.adapter.set_focused(false),
            window::Event::Opened { position, .. } => self.has_position |= position.is_some(),
            window::Event::Moved(_) => {
                self.has_position = true;
                self.has_moved = true;
            }
            window::Event::Resized(_) => self.has_moved = true,
            _ => {}
        }
    }

    pub(super) fn publish(
        &mut self,
        layout: WindowLayout,
        build: impl FnOnce(&WindowLayout) -> AccessTree,
    ) {
        if let Some(window) = self.window
            && self.has_position
            && std::mem::take(&mut self.has_moved)
        {
            self.adapter.locate(window.system_id);
        }
        let layout = Arc::new(layout);
        self.shared.set_layout(Arc::clone(&layout));
        let scale = self.window.map_or(1.0, |window| window.scale);
        self.adapter.update(|| build(&layout).into_update(scale));
    }
}
