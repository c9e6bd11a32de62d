//! One run of one script: its folders, its environment and its shell.

use std::ffi::OsString;
use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;
use std::{env, io};

use dacapo_process::system::{self, kill_marked};
use dacapo_process::{self as process, Printed, Supervisor};
use dacapo_protocol::{Replies, Request, Route, Screen, variables};
use dacapo_store::redact::Inbox;
use dacapo_store::{ROW_VARIABLE, made};
use tempfile::{TempDir, TempPath};

use super::display::Xvfb;
use super::limits::{Limits, LimitsError};
use super::outputs::Outputs;
use super::script::{self, Script};
use super::warm::WarmStarts;
use super::watchdog::Watchdog;
use super::{cases, isolation, last_command, lost_codes, params, slips};
use crate::run::config::{Folders, absolute};
use crate::run::executor::{Ending, ExecuteError, Execution, Executor, Job, NetworkUse, Params};

/// What decides an application's mode. Only the script may set these, with `SetOdtParam`.
const MODE_VARIABLES: [&str; 4] = [
    variables::CAPTURE,
    variables::REPLAY,
    variables::CHECK,
    variables::AUTORUN,
];

#[derive(Debug, thiserror::Error)]
#[error("cannot {verb} {}: {error}", path.display())]
struct LaunchError {
    verb: &'static str,
    path: PathBuf,
    error: io::Error,
}

fn cannot(verb: &'static str, path: &Path) -> impl FnOnce(io::Error) -> LaunchError {
    move |error| LaunchError {
        verb,
        path: path.to_owned(),
        error,
    }
}

/// Runs each script in this machine's shell, in a process group of its own.
///
/// Dropping it ends any process that got away from its test.
pub struct LocalExecutor {
    temporary: PathBuf,
    search_path: OsString,
    capture_prelude: String,
    replay_prelude: String,
    limits: Limits,
    /// The mark of each job's processes starts with this.
    mark: String,
    next_job: AtomicU64,
    warm_starts: WarmStarts,
    /// Holds every job's [`JobFiles`]. There is one for all, as making a folder is slow.
    shared_folder: OnceLock<TempDir>,
}

/// The files through which a job talks to us. They are removed when this is dropped.
struct JobFiles {
    params: TempPath,
    reply: TempPath,
    cases: TempPath,
    /// The counters of its private network. `None` unless it has one.
    network: Option<TempPath>,
    /// Written only if the shell cannot read the script as it is.
    script_copy: TempPath,
}

impl Executor for LocalExecutor {
    fn execute(&self, job: &Job<'_>) -> Result<Execution, ExecuteError> {
        Ok(self.launch(job)?)
    }
}

impl LocalExecutor {
    /// It takes `PATH` and the user's time limits from the environment.
    pub fn new(folders: &Folders) -> Result<Self, LimitsError> {
        let mark = process::new_mark();
        Ok(Self {
            temporary: absolute(&folders.temporary),
            search_path: search_path(&folders.programs),
            capture_prelude: script::prelude(variables::CAPTURE),
            replay_prelude: script::prelude(variables::REPLAY),
            limits: Limits::from_environment()?,
            warm_starts: WarmStarts::new(&mark),
            mark,
            next_job: AtomicU64::new(0),
            shared_folder: OnceLock::new(),
        })
    }

    fn launch(&self, job: &Job<'_>) -> Result<Execution, LaunchError> {
        let outputs = Outputs::claim(job).map_err(cannot("write", &job.traces))?;
        let emptied = outputs.empty_folder();
        emptied.map_err(cannot("empty", &outputs.folder))?;
        let traces = outputs.file.try_clone();
        let traces = traces.map_err(cannot("write", &outputs.traces))?;
        let number = self.next_job.fetch_add(1, Ordering::Relaxed);
        let private_folder = self.new_folder()?;
        let files = self.job_files(number, job)?;
        let script = Script::clean(&job.test.script, &files.script_copy)
            .map_err(cannot("read", &job.test.script))?;

        let mut command = self.command(job, &files, &script, &outputs, private_folder.path())?;
        // The server lasts until this is dropped.
        let display = private_display(&job.request)?;
        if let Some(display) = &display {
            command.env("DISPLAY", &display.name);
            command.env_remove("WAYLAND_DISPLAY");
        }

        // Without the `;`, the mark of job 1 would be the start of that of job 10.
        let mark = format!("{}{number};", self.mark);
        let supervisor = Supervisor {
            mark: &mark,
            traces,
            inbox: Some(self.inbox(number)?),
            echo: match job.echo.clone() {
                Some(echo) => Some(Box::new(move |bytes| echo(bytes))),
                None => None,
            },
        };
        let mut candidate = self.warm_starts.candidate(job, &script.text, &command);
        let warm = candidate.as_mut().filter(|it| it.is_warm());
        let known_params = warm.as_ref().map(|it| it.params.clone());
        let read_params = || {
            known_params
                .clone()
                .unwrap_or_else(|| params::read(&files.params))
        };
        let watchdog = Watchdog::new(job, self.limits, &read_params, &files.reply);
        let check = |taken| watchdog.reason_to_stop(taken);
        let started = Instant::now();
        let ran = match warm {
            Some(warm) => {
                // The braces move the borrow out, so that the copy may outlive the closure.
                let start = move |shell, output| { warm }.start(job, shell, output);
                supervisor.run_started_by(command, start, check)
            }
            None => supervisor.run(command, check),
        };
        let (ending, printed) = ran.map_err(cannot("run", &job.test.script))?;
        let seconds = started.elapsed().as_secs_f64();
        if let Some(error) = printed.error {
            return Err(cannot("write", &outputs.traces)(error));
        }

        let ending = match ending {
            process::Ending::Exited(code) => Ending::Exited(code),
            process::Ending::Stopped(reason) => reason,
        };
        let mut params = read_params();
        // With no shell to say so: the application is the script's last command.
        params.has_failed_at_end |= known_params.is_some() && matches!(ending, Ending::Exited(1..));
        let failed_check = note_slips(&mut params, job, &script, ending, &printed, &outputs);
        let private_folder = private_folder.keep();
        if !job.keep_temporary {
            // What cannot be removed is the system's to clear away, and fails no test.
            let _ = made::remove_tree(&private_folder);
        }
        let mut reported =
            cases::read(&files.cases, ending).map_err(cannot("read", &files.cases))?;
        let replies = Replies::read(&files.reply).map_err(cannot("read", &files.reply))?;
        // A script that asks for step tests, and has none, is told so in other words.
        let has_other_purpose = replies.is_some() || params.has_asked_for_steps;
        if ending == Ending::Exited(0) && !has_other_purpose && !params.is_skipped {
            reported.warn_if_no_case_ran();
        }
        reported.warnings.extend(outputs.warning.clone());
        let execution = Execution {
            ending,
            params,
            failed_check,
            traces: Some(outputs.traces.clone()),
            warnings: reported.warnings,
            replies,
            cases: reported.cases,
            network: match &files.network {
                Some(counters) => isolation::network_use(counters),
                None => NetworkUse::Unknown,
            },
            loopback_error: files.network.as_deref().and_then(isolation::loopback_error),
            output: printed.tail,
            seconds,
            kept: job.keep_temporary.then_some(private_folder),
        };
        if let Some(candidate) = candidate {
            candidate.finish(&execution);
        }
        Ok(execution)
    }

    fn new_folder(&self) -> Result<TempDir, LaunchError> {
        TempDir::with_prefix_in("mkodt-", &self.temporary)
            .map_err(cannot("make a folder in", &self.temporary))
    }

    fn shared_folder(&self) -> Result<&Path, LaunchError> {
        if let Some(folder) = self.shared_folder.get() {
            return Ok(folder.path());
        }
        // Two jobs may both get here. The folder of the later one is dropped.
        let folder = self.new_folder()?;
        Ok(self.shared_folder.get_or_init(|| folder).path())
    }

    /// Where a job's application sends the secrets that its script has exported.
    fn inbox(&self, number: u64) -> Result<Inbox, LaunchError> {
        let path = self.shared_folder()?.join(format!("{number}.secrets"));
        Inbox::create(path.clone()).map_err(cannot("make", &path))
    }

    fn job_files(&self, number: u64, job: &Job<'_>) -> Result<JobFiles, LaunchError> {
        let folder = self.shared_folder()?;
        let file = |name: &str| {
            let path = folder.join(format!("{number}.{name}"));
            TempPath::try_from_path(path).map_err(cannot("use", folder))
        };
        let test_name = &job.test.name;
        let is_isolated = job.is_isolated && isolation::is_available();
        Ok(JobFiles {
            params: file("params")?,
            reply: file("reply")?,
            cases: file("events")?,
            network: is_isolated.then(|| file("network")).transpose()?,
            // The shell's messages name this file, so it has the test's name.
            script_copy: file(&format!("{test_name}.sh"))?,
        })
    }

    fn command(
        &self,
        job: &Job<'_>,
        files: &JobFiles,
        script: &Script<'_>,
        outputs: &Outputs,
        private_folder: &Path,
    ) -> Result<Command, LaunchError> {
        let test = job.test;
        let request = Request {
            reply: Some(files.reply.to_path_buf()),
            ..job.request.clone()
        };
        let request = request
            .to_variable()
            .map_err(io::Error::from)
            .map_err(cannot("pass on", &files.reply))?;
        let prelude = if job.is_capture {
            &self.capture_prelude
        } else {
            &self.replay_prelude
        };

        let mut command = match &files.network {
            Some(counters) => isolation::shell(counters),
            None => dacapo_shell::command(),
        };
        // The word after the program is its `$0`.
        command.arg("-c").arg(prelude).arg(&test.script);
        command.current_dir(&outputs.folder);
        for variable in MODE_VARIABLES {
            command.env_remove(variable);
        }
        command
            .env("PATH", &self.search_path)
            .env("WSROOT", &test.workspace)
            .env("ODT_LOG_NAME", &test.name)
            .env("ADL_ODT_IN", &job.input_folder)
            .env(dacapo_store::GUARDED_VARIABLE, &job.input_folder)
            .env("ADL_ODT_REF", test.baseline_folder())
            .env("ADL_ODT_REC", test.record_folder())
            .env("ADL_ODT_OUT", &outputs.folder)
            .env("ADL_ODT_TMP", private_folder)
            .env("ADL_ODT_NULL", system::NULL)
            .env("ADL_ODT_SLASH", MAIN_SEPARATOR_STR)
            .env("ADL_ODT_SEPARATOR", system::SEPARATOR)
            .env(script::PARAMS, &files.params)
            .env(script::SOURCE, script.source)
            .env(script::CLAIM, &files.reply)
            .env(variables::EVENTS, &files.cases)
            .env(variables::REQUEST, request);
        match &job.request.staging {
            Some(folder) => command.env(variables::STAGING, folder),
            None => command.env_remove(variables::STAGING),
        };
        match test.row() {
            Some(row) => command.env(ROW_VARIABLE, serde_json::json!(row).to_string()),
            None => command.env_remove(ROW_VARIABLE),
        };
        command.envs(job.variables.iter().cloned());
        permit_live(&mut command, job);
        Ok(command)
    }
}

impl Drop for LocalExecutor {
    /// Ends what has left its test's process group, and closed its output too.
    fn drop(&mut self) {
        kill_marked(&self.mark);
    }
}

/// Adds the warnings on how a script is written, and gives its last command if that is a check
/// which has failed.
fn note_slips(
    params: &mut Params,
    job: &Job<'_>,
    script: &Script<'_>,
    ending: Ending,
    printed: &Printed,
    outputs: &Outputs,
) -> Option<String> {
    params.warnings.extend(slips::warnings(&script.text));
    let mut failed_check = None;
    if let Ending::Exited(code) = ending {
        if code != 0 {
            failed_check = last_command::failed_check(&script.text, params.has_failed_at_end);
        }
        if code == 0 || Some(code) == params.expected_code {
            let output = printed.whole(&outputs.traces);
            let failed = slips::failed_commands(&output, &job.test.script, &script.text);
            params.warnings.extend(failed);
            // The shell may still see a program that the script has only just killed.
            let may_be_dying = lost_codes::ends_its_own_programs(&script.text);
            let is_left_running =
                printed.was_left_open || (params.has_left_program_running && !may_be_dying);
            let left = slips::background(&script.text, is_left_running);
            params.warnings.extend(left);
        }
        if code == 0 && !params.is_skipped {
            let hidden = slips::hidden_by_later_command(&script.text, params);
            params.warnings.extend(hidden);
        }
        if code != 0 && Some(code) == params.expected_code && failed_check.is_none() {
            let hidden = slips::hidden_by_expected_code(&script.text, code);
            params.warnings.extend(hidden);
        }
    }
    if matches!(params.expected_code, Some(1..)) && !params.is_skipped {
        let absent = slips::absent_inputs(&script.text, &job.input_folder);
        params.warnings.extend(absent);
    }
    failed_check
}

/// Only the job decides whether a replay is live: not our own environment, and not the script.
fn permit_live(command: &mut Command, job: &Job<'_>) {
    command.env_remove(variables::LIVE);
    command.env_remove(variables::OFFLINE);
    let replays = !job.is_capture || job.request.stop.is_some();
    if job.request.live {
        command.env(variables::LIVE, "1");
    } else if replays {
        command.env(variables::OFFLINE, "1");
    }
}

/// The folders given, then this program's own, then those of the inherited `PATH`.
pub(crate) fn search_path(programs: &[PathBuf]) -> OsString {
    let mut folders: Vec<PathBuf> = programs.iter().map(|folder| absolute(folder)).collect();
    if let Ok(program) = env::current_exe()
        && let Some(folder) = program.parent()
    {
        folders.push(folder.to_owned());
    }
    let inherited = env::var_os("PATH").unwrap_or_default();
    folders.extend(env::split_paths(&inherited));
    // `PATH` cannot hold a folder that has the separator in its name.
    folders.retain(|folder| env::join_paths([folder]).is_ok());
    env::join_paths(folders).unwrap_or(inherited)
}

/// The system's input goes to a display of its own, unless the person asked to watch.
fn private_display(request: &Request) -> Result<Option<Xvfb>, LaunchError> {
    if request.route != Route::Os || request.screen == Screen::Headed {
        return Ok(None);
    }
    let display = Xvfb::start().map_err(cannot("start", "Xvfb".as_ref()))?;
    Ok(Some(display))
}
