//! From a report to an exit code.

use dacapo_protocol::codes;

use crate::report::Report;
use crate::run::RunState;
use crate::test_result::Verdict;

const PASSED: u8 = 0;
const FAILED: u8 = 1;
const STOPPED_SHORT: u8 = 2;
/// A shell gives meanings of its own to the codes above this.
const HIGHEST_COUNT: usize = 125;

/// Which code a command gives when its run has not passed. Under every rule, only a pass gives 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExitRule {
    /// How many tests failed, at most 125, or 130 if the run was stopped.
    Count,
    /// The code of the one test, or 130 if the run was stopped.
    Single,
    /// 2 if some results came and others did not, or else 1.
    Listener,
    /// How many tests failed, at most 125. A merge was not stopped, even if one of its shards was.
    Merge,
}

impl Report {
    /// Whether the run ended, and every test in it ran and did not fail, or was skipped on purpose.
    pub fn has_passed(&self) -> bool {
        let is_settled = self.tests.iter().all(|test| match test.verdict {
            Verdict::Passed | Verdict::Flaky | Verdict::Skipped => true,
            Verdict::Failed | Verdict::NotRun => false,
        });
        // There may be more shards than tests.
        let has_its_tests = !self.tests.is_empty() || self.shard.is_some();
        is_settled && has_its_tests && self.run.state == RunState::Finished
    }

    /// 0 if the run [has passed](Self::has_passed), and else the code that the rule gives.
    pub fn exit_code_by(&self, rule: ExitRule) -> u8 {
        if self.has_passed() {
            return PASSED;
        }
        let was_stopped = self.run.state == RunState::Stopped;
        let code = match (rule, &self.tests[..]) {
            (ExitRule::Listener, _) if self.has_stopped_short() => STOPPED_SHORT,
            (ExitRule::Listener, _) => FAILED,
            (ExitRule::Count | ExitRule::Single, _) if was_stopped => codes::INTERRUPTED,
            (ExitRule::Single, [only]) => only.code,
            _ => self.count(Verdict::Failed).min(HIGHEST_COUNT) as u8,
        };
        code.max(FAILED)
    }

    /// The exit code of a run of several tests: see [`ExitRule::Count`].
    pub fn exit_code(&self) -> u8 {
        self.exit_code_by(ExitRule::Count)
    }

    fn has_stopped_short(&self) -> bool {
        let stand_ins = self.tests.iter().filter(|test| test.is_stand_in).count();
        stand_ins > 0 && stand_ins < self.tests.len()
    }
}
