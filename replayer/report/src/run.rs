//! Which run a report is of, and how far that got.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, SystemTime};

use dacapo_protocol::variables;
use dacapo_store::redact;
use serde::{Deserialize, Serialize};

const JOB_ARRAY_VARIABLE: &str = "SLURM_ARRAY_JOB_ID";
/// The variables that name a run, the narrowest first.
///
/// Each is the same for all the shards of a run, and stays so when one of them is tried again.
/// Slurm's `SLURM_JOB_ID` is not among them, as it differs from shard to shard.
const ID_VARIABLES: [&str; 6] = [
    JOB_ARRAY_VARIABLE,
    "CI_PIPELINE_ID",
    "GITHUB_RUN_ID",
    "BUILD_BUILDID",
    "BUILDKITE_BUILD_ID",
    "CIRCLE_WORKFLOW_WORKSPACE_ID",
];
/// Where a CI system names its commit, for a machine that has no checkout.
const COMMIT_VARIABLES: [&str; 6] = [
    "CI_COMMIT_SHA",
    "GITHUB_SHA",
    "BUILD_SOURCEVERSION",
    "BUILDKITE_COMMIT",
    "CIRCLE_SHA1",
    "GIT_COMMIT",
];

/// How far a run got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum RunState {
    /// To its end. The first release stored no other.
    #[default]
    Finished,
    /// It was told to stop, and did.
    Stopped,
    /// It has not ended: it is still going, or it was killed, or it could not start.
    Unfinished,
}

/// The tasks of a Slurm job array, which are `first`, `first + step` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs)]
pub struct JobArray {
    pub first: usize,
    pub step: usize,
}

/// Which run a report is of. Stored results may say none of this.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Run {
    /// What all the shards of one run have in common.
    pub id: Option<String>,
    /// The variable that gave the `id`, if one did.
    pub id_variable: Option<String>,
    /// When it started, in UTC, as `2025-03-01T02:00:00.000Z`. A later time sorts later.
    pub started: Option<String>,
    /// The commit that was checked out.
    pub commit: Option<String>,
    /// The array whose tasks are its shards.
    pub array: Option<JobArray>,
    /// A checksum of the names of the tests that its shards share out.
    pub selection: Option<u32>,
    /// A checksum of those tests' scripts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scripts: Option<u32>,
    /// For a shard, the flags that decide what its tests check, such as `--input view`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flags: Option<String>,
    /// Whether its tests replayed against the real world, and not with their stored answers.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_live: bool,
    /// What its tests did in place of replaying their own records, such as `exploration`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mode: Option<String>,
    /// Whether the report was merged from several.
    pub is_merged: bool,
    /// How far it got.
    pub state: RunState,
    /// What fails nothing, belongs to no test, and should be known.
    pub warnings: Vec<String>,
    /// What was logged outside any test.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub log: String,
}

impl Run {
    /// A run that starts now. With no `id`, it has that of Slurm's array or of the CI's pipeline.
    pub fn begin(id: Option<&str>) -> Self {
        let now = humantime::format_rfc3339_millis(SystemTime::now());
        let mut run = Self {
            id: id.map(str::to_owned),
            started: Some(now.to_string()),
            ..Self::default()
        };
        if id.is_none()
            && let Some((variable, value)) = first_set(&ID_VARIABLES)
        {
            run.id = Some(value);
            run.id_variable = Some(variable.to_owned());
        }
        run
    }

    /// How long ago it started, if that is known.
    pub fn age(&self) -> Option<Duration> {
        let started = humantime::parse_rfc3339(self.started.as_deref()?).ok()?;
        started.elapsed().ok()
    }

    /// Whether its `id` was given, and not found in a variable.
    pub fn is_named_by_user(&self) -> bool {
        self.id.is_some() && self.id_variable.is_none()
    }

    /// Whether the two have one `id`, or neither has any. A stored one has its secrets masked.
    pub fn has_id_of(&self, other: &Self) -> bool {
        self.id.as_deref().map(redact::text) == other.id.as_deref().map(redact::text)
    }

    /// Whether its `id` is that of a Slurm array.
    pub fn is_of_job_array(&self) -> bool {
        self.id_variable.as_deref() == Some(JOB_ARRAY_VARIABLE)
    }

    /// Adds the commit of the checkout that holds `folder`, or else the CI's. This starts `git`.
    #[must_use]
    pub fn with_commit_of(mut self, folder: &Path) -> Self {
        let of_pipeline = || first_set(&COMMIT_VARIABLES).map(|(_, commit)| commit);
        self.commit = checked_out(folder).or_else(of_pipeline);
        self
    }
}

fn first_set(names: &[&'static str]) -> Option<(&'static str, String)> {
    names
        .iter()
        .find_map(|name| Some((*name, variables::get(name)?)))
}

fn checked_out(folder: &Path) -> Option<String> {
    let output = Command::new("git")
        .args(["rev-parse", "--verify", "--quiet", "HEAD"])
        .current_dir(folder)
        .stdin(Stdio::null())
        .output()
        .ok()?;
    let commit = String::from_utf8(output.stdout).ok()?;
    output.status.success().then(|| commit.trim().to_owned())
}
