//! What every part of a replay works on.

use dacapo_protocol::Outcome;
use dacapo_store::{NewBaselines, Scenario, Secrets};
use dacapo_target::{Lapse, NodePath, Target};

use crate::absent_files::AbsentFiles;

/// The application that is replayed, its scenario, and what there is to tell of it so far.
pub struct Context<T> {
    /// The application.
    pub target: T,
    /// The folders, variables and passwords of its scenario.
    pub scenario: Scenario,
    /// Its `started` is the number of the present step, counted from 1.
    pub outcome: Outcome,
    /// What `--update` has gathered.
    pub(crate) new_baselines: NewBaselines,
    /// What new answers have been masked with at their end, and so new effects must be too.
    pub(crate) late_secrets: Option<Secrets>,
    /// The modal dialogs that input has gone behind.
    pub(crate) bypassed_dialogs: Vec<NodePath>,
    /// What the record has opened in vain.
    pub(crate) absent_files: AbsentFiles,
    /// Those so far, each of which has been warned of.
    pub(crate) lapses: Vec<Lapse>,
    /// The text of the record's last note so far, which a failure quotes.
    pub(crate) last_note: Option<String>,
    /// The time up to which the present step is tried again, if it is hand-written.
    pub(crate) patient_until: u64,
}

impl<T> Context<T> {
    pub(crate) fn new(target: T, scenario: Scenario) -> Self {
        Self {
            target,
            scenario,
            outcome: Outcome::default(),
            new_baselines: NewBaselines::default(),
            late_secrets: None,
            bypassed_dialogs: Vec::new(),
            absent_files: AbsentFiles::default(),
            lapses: Vec::new(),
            last_note: None,
            patient_until: 0,
        }
    }
}

impl<T: Target> Context<T> {
    /// Masks the passwords that the target has found in its fields.
    pub(crate) fn learn_passwords(&mut self) {
        for (node, password) in self.target.take_passwords() {
            self.scenario.secrets.add_found(&node, &password);
        }
    }
}
