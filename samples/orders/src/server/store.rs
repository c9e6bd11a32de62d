//! The orders, and the log of their changes, which several threads share.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard};
use std::time::Duration;

use crate::messages::{Change, Listing, Update};
use crate::order::{Filter, Order};

/// Who makes a change.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Author {
    pub(super) name: &'static str,
    /// Tells apart two windows of one person.
    pub(super) session: usize,
}

pub(super) struct Store {
    contents: Mutex<Contents>,
    changed: Condvar,
}

struct Contents {
    orders: BTreeMap<String, Order>,
    /// Its length is the revision.
    log: Vec<(Author, Update)>,
}

impl Store {
    pub(super) fn new(orders: Vec<Order>) -> Self {
        let contents = Contents {
            orders: orders.into_iter().map(|it| (it.id.clone(), it)).collect(),
            log: Vec::new(),
        };
        Self {
            contents: Mutex::new(contents),
            changed: Condvar::new(),
        }
    }

    pub(super) fn list(&self, filter: &Filter) -> Listing {
        let contents = self.lock();
        let found = contents.orders.values().filter(|it| filter.matches(it));
        Listing {
            revision: contents.log.len(),
            orders: found.cloned().collect(),
        }
    }

    pub(super) fn save(&self, author: &Author, order: Order) {
        let mut contents = self.lock();
        contents.orders.insert(order.id.clone(), order.clone());
        self.log(&mut contents, author, Change::Saved(order));
    }

    /// An order that is gone already is no error, so the request can be sent again.
    pub(super) fn delete(&self, author: &Author, id: &str) {
        let mut contents = self.lock();
        if let Some(order) = contents.orders.remove(id) {
            self.log(&mut contents, author, Change::Deleted(order));
        }
    }

    /// The change that follows a revision. `None` if none is made within `patience`.
    pub(super) fn next(&self, revision: usize, patience: Duration) -> Option<(Author, Update)> {
        let is_quiet = |contents: &mut Contents| contents.log.len() <= revision;
        let waited = self
            .changed
            .wait_timeout_while(self.lock(), patience, is_quiet);
        let (contents, _) = waited.expect("no thread panics with the lock");
        contents.log.get(revision).cloned()
    }

    fn log(&self, contents: &mut Contents, author: &Author, change: Change) {
        let update = Update {
            revision: contents.log.len() + 1,
            by: author.name.to_owned(),
            change,
        };
        contents.log.push((author.clone(), update));
        self.changed.notify_all();
    }

    fn lock(&self) -> MutexGuard<'_, Contents> {
        self.contents
            .lock()
            .expect("no thread panics with the lock")
    }
}
