//! Work on another thread, whose completion is an interaction.

use std::any::Any;
use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::thread::{self, JoinHandle};

use crate::{Context, Handle, Input, NodeId, Refusal, Ui, Widget};

const DONE: &str = "JobDone";

/// The completion of a job.
pub fn job_done() -> Input {
    Input::new(DONE)
}

#[derive(Debug, Default)]
struct Shared {
    fraction: AtomicU32,
    is_cancelled: AtomicBool,
}

/// A job's line to the interface. Only progress bars can read the fraction, so no handler depends on timing.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Shared>);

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
}

type Output = Box<dyn Any + Send>;

/// A background job, made by [`Ui::spawn`]. Destroying the node cancels it.
#[derive(Debug)]
pub struct Job {
    thread: Option<JoinHandle<Output>>,
    pub(crate) progress: Progress,
}

impl Job {
    pub(crate) fn cancel(&self) {
        self.progress.0.is_cancelled.store(true, Relaxed);
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.cancel();
    }
}

impl crate::Tree {
    /// Whether the node is a job that is still computing, so that delivering its completion would block.
    pub fn is_computing(&self, node: NodeId) -> bool {
        self.widget::<Job>(node)
            .and_then(|job| job.thread.as_ref())
            .is_some_and(|thread| !thread.is_finished())
    }
}

struct Done(Cell<Option<Output>>);

impl Widget for Job {
    fn class(&self) -> &'static str {
        "Job"
    }

    fn apply(&mut self, input: &Input, context: &mut Context<'_>) -> Result<(), Refusal> {
        input.expect(DONE)?;
        // The job's panic becomes the application's, at the same interaction in every run.
        let join = |thread: JoinHandle<_>| {
            thread
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        };
        context.notify(Done(Cell::new(self.thread.take().map(join))));
        context.close();
        Ok(())
    }
}

impl<S: 'static> Ui<S> {
    /// Runs `compute` on a thread, then `commit` with its result, unless the job is destroyed first.
    ///
    /// `compute` should change nothing that lasts: then a cancelled job leaves nothing, however far it got.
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
        let thread = thread::spawn(move || Box::new(compute(&shared)) as Output);
        let job = self.add(
            owner.into(),
            name,
            Job {
                thread: Some(thread),
                progress,
            },
        );
        self.once(job.id(), move |state, ui, done: &Done| {
            ui.destroy(job);
            if let Some(result) = done.0.take().and_then(|output| output.downcast().ok()) {
                commit(state, ui, *result);
            }
        });
        job
    }
}
