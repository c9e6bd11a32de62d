//! Which reports make a whole.

use dacapo_report::{MergeError, Report, Run, RunState, Shard, TestResult, Verdict};

/// One of two shards, with one test that passed.
fn shard(index: usize, id: Option<&str>) -> Report {
    let test = TestResult::case("F", &format!("T{index}"), None);
    let shard = Shard {
        index,
        count: 2,
        selected: 2,
    };
    let mut report = Report::new(vec![test], Some(shard), 1.0);
    report.run = Run {
        id: id.map(str::to_owned),
        started: Some(format!("2025-03-01T02:00:0{index}.000Z")),
        ..Run::default()
    };
    report
}

#[test]
fn a_shard_of_another_run_is_refused() {
    let stale = Report::merge(vec![shard(1, Some("6")), shard(2, Some("7"))], None);
    let message = stale.unwrap_err().to_string();
    assert!(message.starts_with("shard 1 of 2 is of run 6, not of run 7"));

    let all_stale = Report::merge(vec![shard(1, Some("6")), shard(2, Some("6"))], Some("7"));
    assert!(matches!(all_stale, Err(MergeError::OtherRun { .. })));
}

#[test]
fn shards_with_no_identity_merge_unless_their_commits_differ() {
    let merged = Report::merge(vec![shard(1, None), shard(2, None)], None).unwrap();
    assert!(merged.has_passed() && merged.run.warnings.is_empty());

    let merged = Report::merge(vec![shard(1, None), shard(2, Some("7"))], None).unwrap();
    assert!(merged.has_passed());
    assert!(merged.run.warnings[0].contains("shard 1 of 2 has no run ID"));

    let mut parts = vec![shard(1, None), shard(2, None)];
    parts[0].run.started = Some("2025-02-28T02:00:00.000Z".into());
    let merged = Report::merge(parts.clone(), None).unwrap();
    assert!(merged.run.warnings[0].contains("12 hours apart"));

    parts[0].run.commit = Some("aaa".into());
    parts[1].run.commit = Some("bbb".into());
    let refused = Report::merge(parts, None);
    assert!(matches!(refused, Err(MergeError::OtherCommit { .. })));
}

#[test]
fn a_shard_that_did_not_run_to_its_end_is_not_green() {
    let mut parts = vec![shard(1, None), shard(2, None)];
    parts[1].run.state = RunState::Unfinished;
    let refused = Report::merge(parts.clone(), None);
    assert_eq!(refused, Err(MergeError::Unfinished("shard 2 of 2".into())));

    // This is how the first release stored a shard that was stopped.
    parts[1].run = Run::default();
    parts[1].tests[0].verdict = Verdict::NotRun;
    let merged = Report::merge(parts, None).unwrap();
    assert!(merged.tests.iter().any(|test| test.is_error));
}

#[test]
fn a_shard_that_is_there_twice_is_refused_even_if_it_has_no_test() {
    let mut again = shard(2, None);
    again.tests.clear();
    let refused = Report::merge(vec![shard(1, None), shard(2, None), again], None);
    assert_eq!(refused, Err(MergeError::Twice("shard 2 of 2".into())));
}
