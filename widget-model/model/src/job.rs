//! Work on another thread, whose completion is an interaction.

use std::any::Any;
use std::cell::Cell;
use std::panic;
use std::thread::{self, JoinHandle};

use dacapo_target::{JobState, NodePath};

use crate::progress::Progress;
use crate::{Context, Handle, Input, NodeId, Origin, Refusal, Role, Tree, Ui, Widget, Wording};

/// The event of [`Input::job_done`].
const DONE: &str = "JobDone";

type Output = Box<dyn Any + Send>;

/// A background job, made by [`Ui::spawn`]. Destroying the node cancels it.
#[derive(Debug)]
pub struct Job {
    /// `None` once its completion has been delivered.
    thread: Option<JoinHandle<Output>>,
    pub(crate) progress: Progress,
}

impl Job {
    /// Waits for the result. `None` for a panic that has been reported already.
    fn join(&mut self) -> Option<thread::Result<Output>> {
        let result = self.thread.take()?.join();
        if result.is_err() && !self.progress.claim_panic() {
            return None;
        }
        Some(result)
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

/// The result is in a cell, because a handler is only lent its notification.
struct Done(Cell<Option<thread::Result<Output>>>);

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

    fn role_in_tree(&self) -> Role {
        Role::Job
    }

    fn on_node_destroyed(&self) {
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

    /// Cancels every job that was ever started, and gives those whose work has not returned.
    pub fn cancel_jobs(&self) -> Vec<(NodePath, JobState)> {
        let mut unreturned = Vec::new();
        for (path, progress) in &self.started_jobs {
            progress.cancel();
            match progress.state() {
                JobState::Returned => {}
                _ if progress.is_panic_claimed() => {}
                state => unreturned.push((path.clone(), state)),
            }
        }
        unreturned
    }

    /// The jobs that have panicked unnoticed, each with its message. None is given twice.
    pub fn take_job_panics(&self) -> Vec<(NodePath, String)> {
        let mut panics = Vec::new();
        for (path, progress) in &self.started_jobs {
            if let JobState::Panicked(message) = progress.state()
                && progress.claim_panic()
            {
                panics.push((path.clone(), message));
            }
        }
        panics
    }

    fn remember_job(&mut self, node: NodeId, progress: Progress) {
        let path = self.node_path(node);
        let started = &mut self.started_jobs;
        started.retain(|(_, earlier)| earlier.state() != JobState::Returned);
        started.push((path, progress));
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
        let thread = thread::spawn(move || Box::new(shared.follow(compute)) as Output);
        let job = Job {
            thread: Some(thread),
            progress: progress.clone(),
        };
        let job = self.add(owner.into(), name, job);
        self.tree.remember_job(job.id(), progress);
        self.once(job.id(), move |state, ui, done: &Done| {
            // First, so that `commit` may start another job of the same name.
            ui.destroy(job);
            let Some(joined) = done.0.take() else {
                return;
            };
            // The job's panic becomes the application's, at the same interaction in every run. Only
            // here, with its node gone, can a later step test still use the application.
            let output = joined.unwrap_or_else(|payload| panic::resume_unwind(payload));
            if let Ok(result) = output.downcast() {
                commit(state, ui, *result);
            }
        });
        job
    }
}
