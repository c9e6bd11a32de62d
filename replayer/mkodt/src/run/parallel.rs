//! Working through a list on several threads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::{panic, thread};

/// Starts on the items in order, `workers` at once. The results are in the items' order.
pub(super) fn map<I: Sync, T: Send>(
    workers: usize,
    items: &[I],
    work: impl Fn(&I) -> T + Sync,
) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let work_until_none_is_left = || {
        let mut done = Vec::new();
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            match items.get(index) {
                Some(item) => done.push((index, work(item))),
                None => return done,
            }
        }
    };
    let mut done = thread::scope(|scope| {
        // This thread is the first worker.
        let others: Vec<_> = (1..workers.min(items.len()))
            .map(|_| scope.spawn(work_until_none_is_left))
            .collect();
        let mut done = work_until_none_is_left();
        for worker in others {
            match worker.join() {
                Ok(results) => done.extend(results),
                Err(payload) => panic::resume_unwind(payload),
            }
        }
        done
    });
    done.sort_by_key(|(index, _)| *index);
    done.into_iter().map(|(_, result)| result).collect()
}
