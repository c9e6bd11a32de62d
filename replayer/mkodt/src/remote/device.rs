//! `mkodt device test`: validate, prepare, launch, listen, clean up.

use std::fs::{self, File};
use std::net::Ipv4Addr;
use std::path::{Path, PathBuf, absolute};
use std::process::Command;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use dacapo_protocol::{codes, variables};
use dacapo_report::{last_lines, say};

use super::arguments::DeviceTest;
use super::listener::{Listener, Wanted};
use super::ssh::Session;
use super::{RemoteError, cannot};
use dacapo_process::system::kill_marked;
use dacapo_process::{self as process, Ending, Supervisor};

/// The folder that `ADL_ODT_OUT` names, below the results.
pub(super) const OUTPUT: &str = "Output";
const PACKAGES: [(&[&str], &str); 4] = [
    (
        &[".msix", ".msixbundle", ".appx", "appxmanifest.xml"],
        "an MSIX package",
    ),
    (&[".apk", ".aab"], "an Android package"),
    (&[".app"], "a macOS or iOS bundle"),
    (&[".ipa"], "an iOS package"),
];

pub(super) fn test(test: &DeviceTest) -> Result<u8, RemoteError> {
    validate(test)?;
    let mut listener = Listener::bind(&test.listening, Ipv4Addr::LOCALHOST.into())?;
    if let Err(error) = run(test, &mut listener) {
        listener.lack(codes::RECORD, &error.to_string());
    }
    listener.conclude()
}

fn validate(test: &DeviceTest) -> Result<(), RemoteError> {
    let name = test
        .app
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let name = if test.app.join("AppxManifest.xml").exists() {
        "appxmanifest.xml"
    } else {
        &name
    };
    if let Some((_, kind)) = PACKAGES
        .iter()
        .find(|(endings, _)| endings.iter().any(|ending| name.ends_with(ending)))
    {
        return Err(RemoteError::Package(test.app.clone(), kind));
    }
    if fs::metadata(&test.app)
        .map_err(cannot("read", &test.app))?
        .is_dir()
    {
        return Err(RemoteError::Package(test.app.clone(), "a folder"));
    }
    test.input_data.iter().try_for_each(|folder| {
        fs::read_dir(folder)
            .map(drop)
            .map_err(cannot("read", folder))
    })?;
    test.copy
        .iter()
        .chain(&test.ssh_config)
        .try_for_each(|path| fs::metadata(path).map(drop).map_err(cannot("read", path)))
}

/// The folders that the tests read: each one's variable, its usual name, and where it is.
pub(super) fn data(test: &DeviceTest) -> Vec<(&'static str, &'static str, PathBuf)> {
    let Some(input) = test
        .input_data
        .as_deref()
        .and_then(|folder| fs::canonicalize(folder).ok())
    else {
        return Vec::new();
    };
    let folders = [
        (
            "ADL_ODT_REF",
            "OutputRef",
            input.with_file_name("OutputRef"),
        ),
        ("ADL_ODT_IN", "InputData", input),
    ];
    folders
        .into_iter()
        .filter(|(.., folder)| folder.is_dir())
        .collect()
}

/// What tells an application to run its tests, and where to send the results.
pub(super) fn instructions(
    test: &DeviceTest,
    port: u16,
) -> impl Iterator<Item = (&'static str, String)> {
    let always = [
        (variables::AUTORUN, "1".to_owned()),
        (variables::PORT, port.to_string()),
        (variables::HOSTS, "127.0.0.1".to_owned()),
    ];
    always.into_iter().chain(
        test.filter
            .clone()
            .or(variables::get(variables::FILTER))
            .map(|filter| (variables::FILTER, filter)),
    )
}

fn run(test: &DeviceTest, listener: &mut Listener<'_>) -> Result<(), RemoteError> {
    let (results, port) = (&test.listening.results_directory, listener.address.port());
    let output = absolute(results.join(OUTPUT))
        .and_then(|output| fs::create_dir_all(&output).map(|()| output));
    let output = output.map_err(cannot("make a folder in", results))?;
    let private = tempfile::Builder::new()
        .prefix("mkodt-")
        .tempdir()
        .map_err(cannot("make a folder in", &std::env::temp_dir()))?;
    let Some(host) = &test.ssh else {
        let mut command = Command::new(absolute(&test.app).map_err(cannot("find", &test.app))?);
        command.args(&test.arguments).envs(instructions(test, port));
        command.envs(
            data(test)
                .into_iter()
                .map(|(variable, _, folder)| (variable, folder)),
        );
        command
            .env("ADL_ODT_OUT", &output)
            .env("ADL_ODT_TMP", private.path());
        command
            .env_remove(variables::EVENTS)
            .env_remove(variables::CAPTURE)
            .env_remove(variables::REPLAY);
        return supervise(command, &results.join("app.log"), listener);
    };
    let session = Session::open(test, host, private.path())?;
    let ran = supervise(session.prepare(port)?, &results.join("app.log"), listener);
    session
        .fetch(&output)
        .unwrap_or_else(|error| eprintln!("mkodt: warning: {error}"));
    ran
}

/// Runs the application while the listener listens.
fn supervise(command: Command, log: &Path, listener: &mut Listener<'_>) -> Result<(), RemoteError> {
    let (mark, program) = (process::new_mark(), PathBuf::from(command.get_program()));
    let traces = File::create(log).map_err(cannot("write", log))?;
    let supervisor = Supervisor {
        mark: &mark,
        traces,
        secrets: process::secrets(),
        is_shown: false,
    };
    let (is_done, ended) = (AtomicBool::new(false), OnceLock::new());
    thread::scope(|scope| {
        scope.spawn(|| {
            ended
                .set(supervisor.run(command, |_| is_done.load(Relaxed).then_some(())))
                .is_ok()
        });
        listener.listen(Wanted::OfProcess(&|| {
            Some(match ended.get()? {
                Ok((Ending::Exited(code), _)) => format!("exited with {code}"),
                Ok(_) => "was ended".to_owned(),
                Err(error) => format!("could not be started ({}: {error})", program.display()),
            })
        }));
        is_done.store(true, Relaxed);
    });
    kill_marked(&mark);
    let Some(Ok((ending, printed))) = ended.into_inner() else {
        return Ok(());
    };
    match ending {
        Ending::Exited(code @ 1..) if !listener.has_failure() => {
            listener.lack(
                code,
                &format!("the application exited with {code}, though no test failed"),
            );
        }
        Ending::Stopped(()) if !listener.is_short() => {
            eprintln!("mkodt: warning: the application outlived its tests, and was ended")
        }
        _ => {}
    }
    if listener.is_short() && !printed.tail.is_empty() {
        say(&format!("## The end of {}:", log.display()));
        last_lines(&printed.tail).for_each(|line| say(&format!("  {line}")));
    }
    printed
        .error
        .map_or(Ok(()), |error| Err(cannot("write", log)(error)))
}
