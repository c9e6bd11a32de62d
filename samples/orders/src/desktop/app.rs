//! The application's state, and the step that brings the window up to date with it.
//!
//! Every other part of the interface depends on this one, and it knows none of them.

use std::rc::Rc;

use dacapo::outside::Call;
use dacapo::widgets::{Label, Window};
use dacapo::{Handle, Timer};

use crate::http::{Reply, Request};
use crate::messages::{Change, Session};
use crate::order::{Filter, Order};

/// The interface of the order manager.
pub type Ui = dacapo::Ui<Orders>;

/// What is done with a reply.
pub type ReplyHandler = Box<dyn FnOnce(&mut Orders, &mut Ui, Reply)>;

/// Sends a request, as a call of the given name.
pub type Transport = Box<dyn Fn(&mut Ui, &str, Request, ReplyHandler) -> Call>;

/// Makes one part of the window show the state.
pub(super) type Refresh = Box<dyn Fn(&Orders, &mut Ui)>;

/// The state of the order manager.
pub struct Orders {
    pub(super) transport: Transport,
    pub(super) window: Handle<Window>,
    pub(super) message: Handle<Label>,
    pub(super) refreshes: Vec<Refresh>,
    pub(super) archive: Rc<[Order]>,
    pub(super) filter: Filter,
    pub(super) account: Account,
}

/// All that ends when the person signs out.
#[derive(Default)]
pub(super) struct Account {
    pub(super) session: Option<Session>,
    /// Those that the filter finds, the earliest due first.
    pub(super) orders: Vec<Order>,
    /// The positions in the archive of those that the filter finds.
    pub(super) archived: Rc<[usize]>,
    /// The newest revision of the server's that `orders` shows.
    pub(super) revision: usize,
    pub(super) selected_id: Option<String>,
    pub(super) last_deleted: Option<Order>,
    /// Runs while a search waits for more typing.
    pub(super) search_timer: Option<Timer>,
    /// The search that has no answer yet.
    pub(super) search: Option<Call>,
    pub(super) connection: Connection,
}

/// How the server's updates are coming.
#[derive(Clone, Copy, Default)]
pub(super) enum Connection {
    #[default]
    NotOpened,
    Live(Call),
    /// The timer will open it again.
    Lost(Timer),
}

impl Orders {
    pub(super) fn selected(&self) -> Option<&Order> {
        let id = self.account.selected_id.as_ref()?;
        self.account.orders.iter().find(|order| order.id == *id)
    }

    pub(super) fn set_orders(&mut self, mut orders: Vec<Order>) {
        orders.sort_by(|one, other| (one.due, &one.id).cmp(&(other.due, &other.id)));
        self.account.orders = orders;
    }

    pub(super) fn search_archive(&mut self) {
        let is_found = |position: &usize| self.filter.matches(&self.archive[*position]);
        self.account.archived = (0..self.archive.len()).filter(is_found).collect();
    }

    /// Takes in a change that the server has made.
    pub(super) fn apply(&mut self, change: Change) {
        let mut orders = std::mem::take(&mut self.account.orders);
        let (Change::Saved(changed) | Change::Deleted(changed)) = &change;
        orders.retain(|order| order.id != changed.id);
        if let Change::Saved(order) = change
            && self.filter.matches(&order)
        {
            orders.push(order);
        }
        self.set_orders(orders);
    }

    /// Shows a line in the status bar.
    pub(super) fn say(&self, ui: &mut Ui, text: impl Into<String>) {
        ui[self.message].set_text(text);
    }

    /// Makes the whole window show the state. Setters never notify, so this starts no cascade.
    pub(super) fn refresh(&self, ui: &mut Ui) {
        for refresh in &self.refreshes {
            refresh(self, ui);
        }
    }
}
