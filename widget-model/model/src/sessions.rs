//! Guards for open documents.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::panic::Location;
use std::rc::Rc;

/// The name that the application gave a session, and where it was opened.
pub type OpenSession = (String, &'static Location<'static>);

type Open = Rc<RefCell<BTreeMap<u64, OpenSession>>>;

#[derive(Default)]
pub(crate) struct Sessions {
    open: Open,
    started: u64,
}

impl Sessions {
    #[track_caller]
    pub(crate) fn start(&mut self, name: String) -> Session {
        self.started += 1;
        self.open
            .borrow_mut()
            .insert(self.started, (name, Location::caller()));
        Session {
            open: self.open.clone(),
            number: self.started,
        }
    }

    pub(crate) fn open(&self) -> Vec<OpenSession> {
        self.open.borrow().values().cloned().collect()
    }
}

/// An open document. Drop it before the application ends.
#[derive(Debug)]
#[must_use = "the session closes when this is dropped"]
pub struct Session {
    open: Open,
    number: u64,
}

impl Drop for Session {
    fn drop(&mut self) {
        self.open.borrow_mut().remove(&self.number);
    }
}
