//! Work on another thread, whose completion is an interaction.

use std::any::Any;
use std::cell::Cell;
use std::panic;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::thread::{self, JoinHandle};

use crate::{Context, Handle, Input, NodeId, Origin, Refusal, Role, Tree, Ui, Widget, Wording};

/// The event of [`Input::job_done`].
const DONE: &str = "JobDone";

/// A job's line to the interface. Only progress bars can read the fraction, so no handler depends
/// on timing.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    /// The bits of an `f32`, of which there is no atomic kind.
    fraction: AtomicU32,
    is_cancelled: AtomicBool,
}

impl Progress {
    /// Shows how much is done, from 0 to 1.
    pub fn set(&self, fraction: f32) {
        self.0.fraction.store(fraction.to_bits(), Relaxed);
    }

    /// Whether the job's node has been destroyed, so that its result will not be used.
    pub fn is_cancelled(&self) -> bool {
        self.0.is_cancelled.load(Relaxed)
    }

    pub(crate) fn fraction(&self) -> f32 {
        f32::from_bits(self.0.fraction.load(Relaxed))
    }

    fn cancel(&self) {
        self.0.is_cancelled.store(true, Relaxed);
    }
}

type Output = Box<dyn Any + Send>;

/// A background job, made by [`Ui::spawn`]. Destroying the node cancels it.
#[derive(Debug)]
pub struct Job {
    /// `None` once its completion has been delivered.
    thread: Option<JoinHandle<Output>>,
    pub(crate) progress: Progress,
}

impl Job {
    /// Waits for the result.
    fn join(&mut self) -> Option<Output> {
        match self.thread.take()?.join() {
            Ok(output) => Some(output),
            // The job's panic becomes the application's, at the same interaction in every run.
            Err(payload) => panic::resume_unwind(payload),
        }
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

/// The result is in a cell, because a handler is only lent its notification.
struct Done(Cell<Option<Output>>);

impl Widget for Job {
    fn class(&self) -> &'static str {
        "Job"
    }

    fn apply(&mut self, input: &Input, context: &mut Context<'_>) -> Result<(), Refusal> {
        input.expect(DONE)?;
        context.notify(Done(Cell::new(self.join())));
        context.close();
        Ok(())
    }

    fn sentence(wording: &Wording<'_>) -> Option<String> {
        if !wording.is(DONE) {
            return None;
        }
        Some(format!("Wait for the job {}", wording.subject()))
    }

    fn role(&self) -> Role {
        Role::Job
    }

    fn destroyed(&self) {
        self.progress.cancel();
    }

    fn origin(event: &str) -> Option<Origin> {
        (event == DONE).then_some(Origin::Job)
    }
}

impl Tree {
    /// Whether the node is a job that is still computing, so that delivering its completion would
    /// block.
    pub fn is_computing(&self, node: NodeId) -> bool {
        let thread = self.widget::<Job>(node).and_then(|job| job.thread.as_ref());
        thread.is_some_and(|thread| !thread.is_finished())
    }
}

impl<S: 'static> Ui<S> {
    /// Runs `compute` on a thread, then `commit` with its result, unless the job is destroyed
    /// first.
    ///
    /// `compute` should change nothing that lasts: then a cancelled job leaves nothing, however far
    /// it got.
    #[track_caller]
    pub fn spawn<T: Send + 'static>(
        &mut self,
        owner: impl Into<NodeId>,
        name: &str,
        compute: impl FnOnce(&Progress) -> T + Send + 'static,
        commit: impl FnOnce(&mut S, &mut Self, T) + 'static,
    ) -> Handle<Job> {
        let progress = Progress::default();
        let shared = progress.clone();
        let thread = Some(thread::spawn(move || Box::new(compute(&shared)) as Output));
        let job = self.add(owner.into(), name, Job { thread, progress });
        self.once(job.id(), move |state, ui, done: &Done| {
            // First, so that `commit` may start another job of the same name.
            ui.destroy(job);
            if let Some(output) = done.0.take()
                && let Ok(result) = output.downcast()
            {
                commit(state, ui, *result);
            }
        });
        job
    }
}
