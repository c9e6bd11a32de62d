//! An Android device or emulator, through `adb`.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use dacapo_process::shell::quoted;

use super::device_run::DeviceRun;
use super::launch::Launch;
use super::local::whole_path;
use super::outputs::save_log;
use super::packages::{apk, checked_name};
use super::phases::Device;
use super::toolbox::failure;
use crate::commands::arguments::DeviceTestArguments;
use crate::commands::error::RemoteError;
use crate::wire::DEFAULT_PORT;

const LOG_FILE: &str = "logcat.txt";
const DEFAULT_ACTIVITY: &str = ".MainActivity";
const CHOOSE: &str = "choose an Android device";
/// The state of one that takes commands.
const READY: &str = "device";

pub(super) struct Android {
    /// `None` if the package is on the device already.
    file: Option<PathBuf>,
    package: String,
    activity: String,
    /// `None` until the device has been chosen.
    serial: Option<String>,
    /// The device's end of the tunnel that we have made.
    tunnel: Option<String>,
    has_started: bool,
}

impl Android {
    pub(super) fn new(test: &DeviceTestArguments) -> Result<Self, RemoteError> {
        let manifest = test.app.as_deref().map(apk::read).transpose()?;
        let (own_package, own_activity) = manifest.map(|it| (it.package, it.activity)).unzip();
        if let (Some(given), Some(own)) = (&test.package, &own_package)
            && given != own
        {
            let reason = format!("the APK is {own}, so {given} would be an older installation");
            return Err(failure("use --package", reason));
        }
        let package = own_package.or(test.package.clone()).unwrap_or_default();
        let activity = test.activity.clone().or(own_activity.flatten());
        Ok(Self {
            file: test.app.as_deref().map(whole_path).transpose()?,
            package: checked_name("an Android package", package, "._")?,
            activity: activity.unwrap_or_else(|| DEFAULT_ACTIVITY.to_owned()),
            serial: None,
            tunnel: None,
            has_started: false,
        })
    }

    fn adb(&self, words: &[&str]) -> Command {
        let mut command = Command::new("adb");
        if let Some(serial) = &self.serial {
            command.args(["-s", serial]);
        }
        command.args(words);
        command
    }

    /// `adb` joins the words with spaces for the device's shell, so each is quoted for that.
    fn shell(&self, words: &[&str]) -> Command {
        let mut command = self.adb(&["shell"]);
        command.args(words.iter().map(|word| quoted(word)));
        command
    }

    fn install(&self, run: &DeviceRun<'_>) -> Result<(), RemoteError> {
        if let Some(file) = &self.file {
            const TASK: &str = "install the APK";
            // With -t, it takes an APK that is marked as for tests only.
            let mut command = self.adb(&["install", "-r", "-t"]);
            command.arg(file);
            let reply = run.toolbox.ask(TASK, command, "Success")?;
            // An old adb exits with 0 after a failure.
            if !reply.output.lines().any(|line| line.trim() == "Success") {
                return Err(failure(TASK, reply.words()));
            }
        }
        const TASK: &str = "find the application on the device";
        let wanted = format!("package:{}", self.package);
        let command = self.shell(&["pm", "list", "packages", &self.package]);
        let reply = run.toolbox.ask(TASK, command, &wanted)?;
        // It lists every package whose name holds ours.
        if !reply.output.lines().any(|line| line.trim() == wanted) {
            return Err(failure(TASK, format!("{} is not installed", self.package)));
        }
        Ok(())
    }
}

impl Device for Android {
    fn tools(&self) -> &'static [&'static str] {
        &["adb"]
    }

    fn takes_filter(&self) -> bool {
        false
    }

    fn prepare(&mut self, run: &DeviceRun<'_>) -> Result<(), RemoteError> {
        let wanted = run.test.device.clone().or(env::var("ANDROID_SERIAL").ok());
        let wanted = wanted.filter(|serial| !serial.is_empty());
        let assumed = format!("{}\t{READY}", wanted.as_deref().unwrap_or("SERIAL"));
        let list = run.toolbox.ask(CHOOSE, self.adb(&["devices"]), &assumed)?;
        self.serial = Some(choose(&list.output, wanted.as_deref())?);
        // Some emulators refuse it, and the log then only starts earlier.
        if let Err(error) = run.toolbox.run("clear logcat", self.adb(&["logcat", "-c"])) {
            run.context.warn(error);
        }
        self.install(run)?;

        // The application is built with its port, and cannot learn one that the system has chosen.
        let given_port = Some(run.test.listener.port).filter(|port| *port != 0);
        let app_port = run.test.app_port.or(given_port).unwrap_or(DEFAULT_PORT);
        let (there, here) = (format!("tcp:{app_port}"), format!("tcp:{}", run.port));
        // Another run's tunnel must be neither taken over nor, later, removed.
        let command = self.adb(&["reverse", "--no-rebind", &there, &here]);
        // After Ctrl-C it would not be known whether there is a tunnel of ours.
        let task = "tunnel the results back (`adb reverse --remove` frees the port of a run that was killed)";
        run.toolbox.uninterruptible().run(task, command)?;
        self.tunnel = Some(there);
        Ok(())
    }

    fn launch(&mut self, run: &DeviceRun<'_>) -> Result<Option<Launch>, RemoteError> {
        const TASK: &str = "start the activity";
        let component = format!("{}/{}", self.package, self.activity);
        self.has_started = true;
        // With -S, an instance that is running is stopped first.
        let command = self.shell(&["am", "start", "-W", "-S", "-n", &component]);
        let reply = run.toolbox.ask(TASK, command, "")?;
        // It may exit with 0 all the same.
        let mut lines = reply.output.lines().chain(reply.errors.lines());
        if lines.any(|line| line.starts_with("Error")) {
            return Err(failure(TASK, reply.words()));
        }
        Ok(None)
    }

    /// The application stays installed.
    fn clean_up(&mut self, run: &DeviceRun<'_>) -> Vec<RemoteError> {
        let toolbox = run.toolbox.uninterruptible();
        let mut outcomes = Vec::new();
        if self.has_started {
            let command = self.shell(&["am", "force-stop", &self.package]);
            outcomes.push(toolbox.run("stop the application", command));
        }
        if let Some(tunnel) = &self.tunnel {
            let command = self.adb(&["reverse", "--remove", tunnel]);
            outcomes.push(toolbox.run("remove the tunnel", command));
        }
        if self.serial.is_some() {
            let reply = toolbox.ask("read logcat", self.adb(&["logcat", "-d"]), "");
            outcomes.push(reply.and_then(|log| save_log(run, LOG_FILE, &log.output)));
        }
        outcomes.into_iter().filter_map(Result::err).collect()
    }
}

/// `list` is what `adb devices` prints: after a heading, a serial number, a tab and a state.
fn choose(list: &str, wanted: Option<&str>) -> Result<String, RemoteError> {
    let mut devices: Vec<_> = list.lines().filter_map(|it| it.split_once('\t')).collect();
    devices.retain(|(serial, _)| wanted.is_none_or(|wanted| wanted == *serial));
    let reason = match (&devices[..], wanted) {
        ([(serial, READY)], _) => return Ok((*serial).to_owned()),
        ([(serial, state)], _) => format!("{serial} is {state}"),
        ([], Some(wanted)) => format!("{wanted} is not attached"),
        ([], None) => "none is attached".to_owned(),
        _ => {
            let serials = Vec::from_iter(devices.iter().map(|(serial, _)| *serial));
            format!("name one of {} with --device", serials.join(", "))
        }
    };
    Err(failure(CHOOSE, reason))
}
