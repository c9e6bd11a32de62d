//! A Tux module to start from. `skeleton.c`, beside this crate's manifest, is the same in C.

use dacapo_tux::{Entry, Message, Outcome, Reply, Run, level, log, parameters, verbosity};

const TABLE: &[Entry] = &[
    Entry::group(
        "Numbers",
        &[
            Entry::case(10, "Decimal text reads back", reads_back).with_data(10),
            Entry::case(11, "Hexadecimal text reads back", reads_back).with_data(16),
            Entry::case(12, "The same on four threads", reads_back)
                .with_data(10)
                .with_threads(4),
        ],
    ),
    Entry::case(20, "The file of -c can be read", reads_file),
];

dacapo_tux::module!(TABLE, shell);

fn shell(message: Message) -> Reply {
    match message {
        Message::BeginTest(20) if parameters().is_empty() => {
            log(verbosity::SKIP, "-c names no file");
            Reply::Skip
        }
        _ => Reply::NotHandled,
    }
}

fn reads_back(run: &Run) -> Outcome {
    // One function serves three cases, whose data say which radix to use.
    let radix = run.data as u32;
    let text = if radix == 16 {
        format!("{:x}", run.seed)
    } else {
        run.seed.to_string()
    };
    log(
        verbosity::DETAIL,
        format!("thread {} reads {text}", run.thread),
    );
    match u32::from_str_radix(&text, radix) {
        Ok(number) if number == run.seed => Outcome::Pass,
        other => {
            log(verbosity::FAIL, format!("{text} was read as {other:?}"));
            Outcome::Fail
        }
    }
}

fn reads_file(_: &Run) -> Outcome {
    let _level = level(format!("Reading {}", parameters()));
    match std::fs::read(parameters()) {
        Ok(_) => Outcome::Pass,
        Err(error) => {
            log(verbosity::FAIL, error);
            Outcome::Fail
        }
    }
}
