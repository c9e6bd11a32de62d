//! Getting the last word when an application ends by `std::process::exit`.
//!
//! Many do, from within `update`. The capture is then not yet saved, and the replay has no verdict.
//! So the application runs on a stack of its own. A handler that `exit` calls suspends that stack,
//! which leaves the caller to finish its work, and then to let `exit` go on.

use std::cell::Cell;
use std::mem::ManuallyDrop;
use std::sync::Once;
use std::{process, ptr};

use corosensei::stack::DefaultStack;
use corosensei::{Coroutine, CoroutineResult, Yielder};

/// Twice that of a main thread on Linux. Only the pages that are used take memory.
const STACK_SIZE: usize = 16 << 20;

// `exit` destroys a thread's locals before it calls the handler, so none of these has a destructor.
thread_local! {
    /// That of the coroutine that is running, if one is.
    static YIELDER: Cell<*const Yielder<(), ()>> = const { Cell::new(ptr::null()) };
    static SPARE_STACK: Cell<Option<ManuallyDrop<DefaultStack>>> = const { Cell::new(None) };
    /// Lets a suspended `exit` go on.
    static RESUME: Cell<Option<&'static mut dyn FnMut()>> = const { Cell::new(None) };
}

/// The work's result, or `None` if it has called `exit`. What it owned is then lost.
///
/// Of calls within each other, the innermost catches it.
pub(crate) fn catch<R: 'static>(work: impl FnOnce() -> R + 'static) -> Option<R> {
    static REGISTRATION: Once = Once::new();
    // SAFETY: the handler is a plain function, which lasts as long as the process.
    REGISTRATION.call_once(|| _ = unsafe { libc::atexit(suspend_exit) });

    let stack = SPARE_STACK.take().map(ManuallyDrop::into_inner);
    let stack = stack.unwrap_or_else(|| DefaultStack::new(STACK_SIZE).expect("there is memory"));
    let mut coroutine = Coroutine::with_stack(stack, |yielder, ()| {
        YIELDER.set(yielder);
        work()
    });
    let _outer = Outer(YIELDER.get());
    match coroutine.resume(()) {
        CoroutineResult::Return(result) => {
            SPARE_STACK.set(Some(ManuallyDrop::new(coroutine.into_stack())));
            Some(result)
        }
        CoroutineResult::Yield(()) => {
            let resume = move || _ = coroutine.resume(());
            RESUME.set(Some(Box::leak(Box::new(resume))));
            None
        }
    }
}

/// Ends the process. If all is well and the application has called `exit`, its code is the one.
pub(crate) fn finish(code: u8) -> ! {
    let Some(resume) = RESUME.take() else {
        process::exit(code.into());
    };
    if code == 0 {
        resume();
    }
    // SAFETY: it only ends the process. `exit` may not be called twice.
    unsafe { libc::_exit(code.into()) }
}

/// Puts [`YIELDER`] back once a coroutine has stopped running, even if its work has panicked.
struct Outer(*const Yielder<(), ()>);

impl Drop for Outer {
    fn drop(&mut self) {
        YIELDER.set(self.0);
    }
}

extern "C" fn suspend_exit() {
    // SAFETY: it is set only while its coroutine runs, and so this call is on that stack.
    if let Some(yielder) = unsafe { YIELDER.replace(ptr::null()).as_ref() } {
        yielder.suspend(());
    }
}
