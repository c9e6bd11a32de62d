//! One run of one test: its folders, its environment and its shell.

use std::cell::Cell;
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};
use std::{env, io};

use dacapo_protocol::{Coverage, Replies, Request, Route, Screen, variables};
use dacapo_report::TestResult;
use dacapo_store::{JOURNAL_FILE, RECORD_FILE, Secrets, record_file};
use tempfile::{TempDir, TempPath};

use crate::arguments::{Arguments, InputWay};
use crate::display::Xvfb;
use crate::params::{Limits, LimitsError, Params};
use crate::workspace::Test;
use crate::{cases, script};
use dacapo_process::system::{self, kill_marked};
use dacapo_process::{self as process, Cancellation, Echo, Ending, Supervisor};

/// Why a test was ended from outside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Timeout(Duration),
    /// One interaction took longer than this.
    Stall(Duration),
    BadParam,
    Interrupted,
}

/// What a run of a test has left.
pub(crate) struct Run {
    pub(crate) ending: Ending<Stop>,
    pub(crate) params: Params,
    pub(crate) replies: Option<Replies>,
    pub(crate) cases: Vec<TestResult>,
    pub(crate) output: String,
    pub(crate) seconds: f64,
    pub(crate) kept: Option<PathBuf>,
}

impl Run {
    /// How many interactions were started.
    pub(crate) fn reached(&self) -> u64 {
        let reached = |replies: &Replies| {
            replies
                .outcome
                .as_ref()
                .map_or(replies.progress.max(1), |outcome| outcome.started)
        };
        self.replies.as_ref().map_or(0, reached)
    }
}

/// A run beside the test's own, which shows nothing and leaves that run's files alone.
pub(crate) struct Aside<'a> {
    /// Made from [`Launcher::aside`].
    pub(crate) request: Request,
    pub(crate) results: &'a Path,
    /// Stands in for `InputData`.
    pub(crate) input: Option<&'a Path>,
    pub(crate) stall: Option<Duration>,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot {0} {path}: {2}", path = .1.display())]
pub(crate) struct LaunchError(&'static str, PathBuf, io::Error);

fn cannot(verb: &'static str, path: &Path) -> impl FnOnce(io::Error) -> LaunchError {
    move |error| LaunchError(verb, path.to_owned(), error)
}

/// What all the tests of one command share.
pub(crate) struct Launcher {
    pub(crate) arguments: Arguments,
    pub(crate) workspace: PathBuf,
    pub(crate) temporary: PathBuf,
    pub(crate) cancellation: Cancellation,
    request: Request,
    prelude: String,
    search_path: OsString,
    limits: Limits,
    secrets: Secrets,
    mark: String,
    launched: AtomicU64,
    /// Holds the files through which the runs talk to us. One for all, as making a folder is slow.
    mailbox: OnceLock<TempDir>,
    pub(crate) coverage: Mutex<Coverage>,
}

impl Launcher {
    pub(crate) fn new(
        mut arguments: Arguments,
        workspace: PathBuf,
        is_single: bool,
        cancellation: Cancellation,
    ) -> Result<Self, LimitsError> {
        let absolute = |path: PathBuf| std::path::absolute(&path).unwrap_or(path);
        (arguments.output, arguments.record) = (
            arguments.output.map(absolute),
            arguments.record.map(absolute),
        );
        let route = match arguments.input {
            InputWay::Direct => Route::Direct,
            InputWay::View => Route::View,
            InputWay::Os => Route::Os,
        };
        let screen = match (
            arguments.headed,
            arguments.headless
                || arguments.heal
                || arguments.shrink
                || !is_single
                || route == Route::View,
        ) {
            (true, _) => Screen::Headed,
            (_, true) => Screen::Headless,
            _ => Screen::Automatic,
        };
        let stop = arguments.until.clone().or(arguments.from.clone());
        let request = Request {
            record: arguments.record.clone(),
            screen,
            route,
            strict: arguments.strict,
            stop,
            update: arguments.update && !arguments.heal,
            coverage: arguments.coverage,
            ..Request::default()
        };
        let own = env::current_exe()
            .ok()
            .and_then(|program| Some(program.parent()?.to_owned()));
        let inherited = env::var_os("PATH").unwrap_or_default();
        let folders = arguments
            .paths
            .iter()
            .flat_map(env::split_paths)
            .map(absolute)
            .chain(own)
            .chain(env::split_paths(&inherited));
        Ok(Self {
            search_path: env::join_paths(
                folders.filter(|folder| env::join_paths([folder]).is_ok()),
            )
            .unwrap_or(inherited.clone()),
            prelude: script::prelude(arguments.capture),
            temporary: absolute(
                env::var_os("MKODT_TMP")
                    .filter(|folder| !folder.is_empty())
                    .map_or_else(env::temp_dir, PathBuf::from),
            ),
            limits: Limits::from_environment()?,
            secrets: process::secrets(),
            mark: process::new_mark(),
            launched: AtomicU64::new(0),
            mailbox: OnceLock::new(),
            coverage: Mutex::default(),
            arguments,
            workspace,
            cancellation,
            request,
        })
    }

    /// The request of this command, for a run with no display that changes no baseline.
    pub(crate) fn aside(&self) -> Request {
        let route = if self.request.route == Route::Direct {
            Route::Direct
        } else {
            Route::View
        };
        Request {
            screen: Screen::Headless,
            route,
            update: false,
            coverage: false,
            ..self.request.clone()
        }
    }

    /// The file that a test replays, or the journal that it captures to.
    pub(crate) fn record(&self, test: &Test) -> PathBuf {
        let own = || {
            test.record_folder().join(if self.arguments.capture {
                JOURNAL_FILE
            } else {
                RECORD_FILE
            })
        };
        self.arguments
            .record
            .as_deref()
            .map_or_else(own, record_file)
    }

    /// `Output/<Name>.<suffix>`.
    pub(crate) fn beside_output(&self, test: &Test, suffix: &str) -> PathBuf {
        test.outputs(self.arguments.output.as_deref())
            .0
            .with_added_extension(suffix)
    }

    pub(crate) fn launch(
        &self,
        test: &Test,
        aside: Option<&Aside<'_>>,
    ) -> Result<Run, LaunchError> {
        let (out, traces) = test.outputs(
            aside
                .map(|aside| aside.results)
                .or(self.arguments.output.as_deref()),
        );
        empty(&out).map_err(cannot("empty", &out))?;
        let traces_file = File::create(&traces).map_err(cannot("write", &traces))?;
        let number = self.launched.fetch_add(1, Ordering::Relaxed);
        let (tmp, mailbox) = (self.new_folder()?, self.mailbox()?);
        let file = |name: &str| {
            TempPath::try_from_path(mailbox.join(format!("{number}.{name}")))
                .map_err(cannot("use", mailbox))
        };
        let [params, reply, events, copy] = [
            file("params")?,
            file("reply")?,
            file("events")?,
            file(&format!("{}.sh", test.name))?,
        ];
        let source = script::clean(&test.script, &copy).map_err(cannot("read", &test.script))?;

        let request = Request {
            reply: Some(reply.to_path_buf()),
            ..aside.map_or(&self.request, |aside| &aside.request).clone()
        };
        let mut command = self.command(test, &out, tmp.path());
        command.envs(
            aside
                .and_then(|aside| aside.input)
                .map(|input| ("ADL_ODT_IN", input)),
        );
        command
            .env(script::PARAMS, &params)
            .env(script::SOURCE, source)
            .env(variables::EVENTS, &events);
        command.env(
            variables::REQUEST,
            request
                .to_variable()
                .map_err(|error| LaunchError("pass on", reply.to_path_buf(), error.into()))?,
        );
        let display = (request.route == Route::Os && !self.arguments.headed)
            .then(Xvfb::start)
            .transpose()
            .map_err(cannot("start", "Xvfb".as_ref()))?;
        if let Some(display) = &display {
            command
                .env("DISPLAY", &display.name)
                .env_remove("WAYLAND_DISPLAY");
        }

        let mark = format!("{}{number};", self.mark);
        let supervisor = Supervisor {
            mark: &mark,
            traces: traces_file,
            secrets: self.secrets.clone(),
            echo: (self.arguments.show_output && aside.is_none()).then(echo_to_console),
        };
        let (started, moved) = (Instant::now(), Cell::default());
        let stall = |taken| {
            aside?
                .stall
                .filter(|limit| stillness(&reply, taken, &moved) > *limit)
                .map(Stop::Stall)
        };
        let (ending, printed) = supervisor
            .run(command, |taken| {
                self.reason_to_stop(&params, taken).or_else(|| stall(taken))
            })
            .map_err(cannot("run", &test.script))?;
        let seconds = started.elapsed().as_secs_f64();
        printed
            .error
            .map_or(Ok(()), |error| Err(LaunchError("write", traces, error)))?;
        let (params, replies) = (
            Params::read(&params),
            Replies::read(&reply).map_err(cannot("read", &reply))?,
        );
        let cases = cases::read(&events, &ending).map_err(cannot("read", &events))?;
        let kept = (self.arguments.keep && aside.is_none()).then(|| tmp.keep());
        Ok(Run {
            ending,
            params,
            replies,
            cases,
            output: printed.tail,
            seconds,
            kept,
        })
    }

    fn new_folder(&self) -> Result<TempDir, LaunchError> {
        TempDir::with_prefix_in("mkodt-", &self.temporary)
            .map_err(cannot("make a folder in", &self.temporary))
    }

    fn mailbox(&self) -> Result<&Path, LaunchError> {
        if let Some(folder) = self.mailbox.get() {
            return Ok(folder.path());
        }
        let folder = self.new_folder()?;
        Ok(self.mailbox.get_or_init(|| folder).path())
    }

    fn command(&self, test: &Test, out: &Path, tmp: &Path) -> Command {
        let mut command = Command::new(system::SHELL);
        command
            .arg("-c")
            .arg(&self.prelude)
            .arg(&test.script)
            .current_dir(out);
        command
            .env_remove(variables::CAPTURE)
            .env_remove(variables::REPLAY)
            .env_remove(variables::CHECK)
            .env_remove(variables::AUTORUN);
        command
            .env("PATH", &self.search_path)
            .env("WSROOT", &self.workspace)
            .env("ODT_LOG_NAME", &test.name);
        command
            .env("ADL_ODT_IN", test.home.join("InputData"))
            .env("ADL_ODT_REF", test.home.join("OutputRef"));
        command
            .env("ADL_ODT_REC", test.record_folder())
            .env("ADL_ODT_OUT", out)
            .env("ADL_ODT_TMP", tmp);
        command.envs([
            ("ADL_ODT_NULL", system::NULL),
            ("ADL_ODT_SLASH", std::path::MAIN_SEPARATOR_STR),
            ("ADL_ODT_SEPARATOR", system::SEPARATOR),
        ]);
        command
    }

    fn reason_to_stop(&self, params: &Path, taken: Duration) -> Option<Stop> {
        let params = Params::read(params);
        let limit = Some(self.limits.of(&params))
            .filter(|_| !self.arguments.no_max_time && !self.arguments.is_interactive());
        let interrupted = self
            .cancellation
            .is_cancelled()
            .then_some(Stop::Interrupted);
        interrupted
            .or(params.error.map(|_| Stop::BadParam))
            .or(limit.filter(|limit| taken > *limit).map(Stop::Timeout))
    }
}

fn echo_to_console() -> Echo {
    Box::new(|bytes| {
        let _ = io::Write::write_all(&mut io::stdout(), bytes);
    })
}

/// Most tests leave their folder empty, and making it again is slow.
fn empty(folder: &Path) -> io::Result<()> {
    match fs::symlink_metadata(folder) {
        Ok(found)
            if found.is_dir()
                && !found.permissions().readonly()
                && fs::read_dir(folder)?.next().is_none() =>
        {
            Ok(())
        }
        Ok(_) => fs::remove_dir_all(folder).and_then(|()| fs::create_dir(folder)),
        Err(_) => fs::create_dir_all(folder),
    }
}

/// How long the running interaction has taken. `moved` keeps the last progress seen, and when that was.
fn stillness(reply: &Path, taken: Duration, moved: &Cell<(u64, Duration)>) -> Duration {
    let replies = Replies::read(reply)
        .ok()
        .flatten()
        .filter(|replies| replies.outcome.is_none());
    let progress = replies.map_or(0, |replies| replies.progress);
    if progress == 0 || progress != moved.get().0 {
        moved.set((progress, taken));
    }
    taken - moved.get().1
}

impl Drop for Launcher {
    /// Ends what has left its test's process group, and closed its output too.
    fn drop(&mut self) {
        kill_marked(&self.mark);
    }
}
