//! Guards for open documents.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::panic::Location;
use std::rc::Rc;

/// The name that the application gave a session, and where it was opened.
pub type OpenSession = (String, &'static Location<'static>);

/// By number, and so oldest first. Each guard shares it, to take itself out when it is dropped.
type Register = Rc<RefCell<BTreeMap<u64, OpenSession>>>;

#[derive(Default)]
pub(crate) struct Sessions {
    open: Register,
    started: u64,
}

impl Sessions {
    #[track_caller]
    pub(crate) fn start(&mut self, name: String) -> Session {
        self.started += 1;
        let number = self.started;
        let opened_at = Location::caller();
        self.open.borrow_mut().insert(number, (name, opened_at));
        Session {
            open: Rc::clone(&self.open),
            number,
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
    open: Register,
    number: u64,
}

impl Drop for Session {
    fn drop(&mut self) {
        self.open.borrow_mut().remove(&self.number);
    }
}
