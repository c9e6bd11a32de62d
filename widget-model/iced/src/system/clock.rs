//! Making `Instant::now` and `SystemTime::now` tell the logical time, while the application's code runs.
//!
//! iced tells a double click by it, and applications time their notifications with it. On Linux the
//! program gets a `clock_gettime` of its own, which other threads and normal use pass straight
//! through. Elsewhere both stay real.

use std::cell::Cell;
use std::time::Duration;

thread_local! {
    /// The logical time, while this thread runs the application.
    static LOGICAL: Cell<Option<Stop>> = const { Cell::new(None) };
}

#[derive(Clone, Copy)]
#[cfg_attr(not(target_os = "linux"), expect(dead_code))]
struct Stop {
    logical: Duration,
    /// What the real clock read when this one was first read.
    first_read: Option<Duration>,
}

/// While it lasts, this thread's clock stands still.
pub(crate) struct Stopped {
    outer: Option<Stop>,
}

impl Stopped {
    pub(crate) fn at(milliseconds: u64) -> Self {
        let outer = LOGICAL.get();
        set(milliseconds);
        Self { outer }
    }
}

impl Drop for Stopped {
    fn drop(&mut self) {
        LOGICAL.set(self.outer);
    }
}

/// Moves the clock, within a [`Stopped`].
pub(crate) fn set(milliseconds: u64) {
    LOGICAL.set(Some(Stop {
        logical: Duration::from_millis(milliseconds),
        first_read: None,
    }));
}

#[cfg(target_os = "linux")]
mod linux {
    use std::ffi::{c_int, c_void};
    use std::sync::OnceLock;
    use std::sync::atomic::{AtomicPtr, Ordering};
    use std::time::Duration;
    use std::{mem, ptr};

    use libc::{
        CLOCK_MONOTONIC, CLOCK_REALTIME, RTLD_NEXT, SYS_clock_gettime, clockid_t, timespec,
    };

    use super::LOGICAL;

    /// After so long the clock moves again, or code that waits for it to move would never end.
    const LONGEST_STOP: Duration = Duration::from_secs(2);

    type GetTime = unsafe extern "C" fn(clockid_t, *mut timespec) -> c_int;

    /// The real time at which the logical clock stood at 0.
    static ORIGIN: OnceLock<Duration> = OnceLock::new();

    /// The date and time at which it stood at 0. A replay has its own date, but an application that
    /// subtracts two dates gets the same as in the capture.
    static WALL_ORIGIN: OnceLock<Duration> = OnceLock::new();

    /// # Safety
    ///
    /// As for the C library's: `time` must be valid for writing.
    #[unsafe(no_mangle)]
    unsafe extern "C" fn clock_gettime(clock: clockid_t, time: *mut timespec) -> c_int {
        // SAFETY: the caller's promise is passed on.
        let result = unsafe { real_clock_gettime(clock, time) };
        let (0, CLOCK_MONOTONIC | CLOCK_REALTIME, Some(mut stop)) = (result, clock, LOGICAL.get())
        else {
            return result;
        };
        let real = read(CLOCK_MONOTONIC);
        let stopped_for = real - *stop.first_read.get_or_insert(real);
        LOGICAL.set(Some(stop));

        let origin = if clock == CLOCK_REALTIME {
            *WALL_ORIGIN.get_or_init(|| read(clock).saturating_sub(stop.logical))
        } else {
            *ORIGIN.get_or_init(|| real)
        };
        let logical = origin + stop.logical + stopped_for.saturating_sub(LONGEST_STOP);
        // SAFETY: it has just been written.
        let time = unsafe { &mut *time };
        time.tv_sec = logical.as_secs() as _;
        time.tv_nsec = logical.subsec_nanos() as _;
        0
    }

    fn read(clock: clockid_t) -> Duration {
        let mut time = timespec {
            tv_sec: 0,
            tv_nsec: 0,
        };
        // SAFETY: it is valid for writing.
        unsafe { real_clock_gettime(clock, &mut time) };
        Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
    }

    unsafe fn real_clock_gettime(clock: clockid_t, time: *mut timespec) -> c_int {
        // Not a `OnceLock`, which would deadlock if `dlsym` or its allocator read the clock.
        static REAL: AtomicPtr<c_void> = AtomicPtr::new(ptr::null_mut());
        let mut real = REAL.load(Ordering::Relaxed);
        if real.is_null() {
            // SAFETY: the name is a C string.
            real = unsafe { libc::dlsym(RTLD_NEXT, c"clock_gettime".as_ptr()) };
            REAL.store(real, Ordering::Relaxed);
        }
        if real.is_null() {
            // SAFETY: the caller's promise is passed on. A static program has no other way.
            return unsafe { libc::syscall(SYS_clock_gettime, clock, time) as c_int };
        }
        // SAFETY: it is the C library's function, which has this type.
        unsafe { mem::transmute::<*mut c_void, GetTime>(real)(clock, time) }
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::thread;
    use std::time::{Instant, SystemTime};

    use super::*;

    #[test]
    fn two_dates_are_as_far_apart_as_the_logical_clock_has_moved() {
        let _stopped = Stopped::at(20);
        let start = SystemTime::now();
        set(5020);
        assert_eq!(start.elapsed().unwrap(), Duration::from_secs(5));
    }

    #[test]
    fn only_this_thread_sees_the_logical_time_and_only_while_it_is_stopped() {
        const HOUR: Duration = Duration::from_secs(3600);
        let stopped = Stopped::at(0);
        let start = Instant::now();
        set(HOUR.as_millis() as u64);
        let later = Instant::now();
        assert_eq!(later - start, HOUR);
        assert!(thread::spawn(Instant::now).join().unwrap() < later);
        drop(stopped);
        assert!(Instant::now() < later);
    }
}
