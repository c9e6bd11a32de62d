//! The commands that the shell has without a program: the crate's, and ours.

use std::collections::HashMap;
use std::mem;
use std::pin::Pin;
use std::sync::LazyLock;

use brush_builtins::{BuiltinSet, default_builtins};
use brush_core::builtins::Registration;
use brush_core::commands::compose_std_command;
use brush_core::extensions::DefaultShellExtensions;
use brush_core::{CommandArg, Error, ExecutionContext, ExecutionResult, Shell};
use dacapo_store::redact;

use crate::system::{SHELL_NAME, own_command};
use crate::tool_io::refuse;
use crate::{SEND_SECRETS, tools};

type Builtin = Registration<DefaultShellExtensions>;
type Running<'a> = Pin<Box<dyn Future<Output = Result<ExecutionResult, Error>> + Send + 'a>>;
type Function = fn(ExecutionContext<'_>, Vec<CommandArg>) -> Running<'_>;

const SIGNALS: [&str; 9] = [
    "ABRT", "ALRM", "CHLD", "HUP", "INT", "PIPE", "QUIT", "TERM", "USR1",
];

static STANDARD: LazyLock<HashMap<String, Builtin>> =
    LazyLock::new(|| default_builtins(BuiltinSet::BashMode));

pub(crate) fn all() -> HashMap<String, Builtin> {
    let mut all = STANDARD.clone();
    // Either may end a secret that has been printed.
    for name in ["export", "unset"] {
        if let Some(builtin) = all.get_mut(name) {
            builtin.execute_func = send_secrets_first;
        }
    }
    if let Some(builtin) = all.get_mut("trap") {
        builtin.execute_func = trap;
    }
    all.insert("wait".to_owned(), builtin(wait));
    all.insert(SEND_SECRETS.to_owned(), builtin(send_secrets_only));
    for name in tools::names().chain([SHELL_NAME]) {
        all.insert(name.to_owned(), builtin(start_tool));
    }
    all
}

fn builtin(execute_func: Function) -> Builtin {
    Registration {
        execute_func,
        content_func: |_, _, _| Ok(String::new()),
        disabled: false,
        special_builtin: false,
        declaration_builtin: false,
    }
}

/// A tool has a process of its own, as it takes its folder and its streams from that.
/// A program of its name on the `PATH` comes first.
fn start_tool(context: ExecutionContext<'_>, arguments: Vec<CommandArg>) -> Running<'_> {
    Box::pin(async move {
        let name = &context.command_name;
        let (program, mut words) = match context.shell.find_first_executable_in_path(name) {
            Some(program) => (program, Vec::new()),
            None => own_command(name)?,
        };
        words.extend(arguments.iter().skip(1).map(ToString::to_string));
        let program = program.to_string_lossy();
        let mut command = compose_std_command(&context, &program, name, &words, false)?;
        let status = tokio::task::spawn_blocking(move || command.status()).await??;
        let code = status.code().and_then(|code| u8::try_from(code).ok());
        Ok(ExecutionResult::new(code.unwrap_or(u8::MAX)))
    })
}

/// The crate's would refuse `trap … EXIT INT` whole, and take one in a subshell that it never runs.
fn trap(context: ExecutionContext<'_>, mut arguments: Vec<CommandArg>) -> Running<'_> {
    if context.shell.is_subshell() {
        let code = refuse("trap", "a trap in a subshell");
        return Box::pin(async move { Ok(ExecutionResult::new(code as u8)) });
    }
    // After the command's own name and its action come the conditions.
    let mut conditions = arguments.split_off(arguments.len().min(2));
    conditions.retain(|word| !is_signal(&word.to_string()));
    if conditions.is_empty() {
        return Box::pin(async { Ok(ExecutionResult::success()) });
    }
    arguments.extend(conditions);
    (STANDARD["trap"].execute_func)(context, arguments)
}

/// No signal reaches a script on Windows, so a trap for one has nothing to do.
fn is_signal(word: &str) -> bool {
    let name = word.to_uppercase();
    let name = name.trim_start_matches("SIG");
    SIGNALS.contains(&name) || name.parse::<u8>().is_ok_and(|number| number > 0)
}

/// Waits for every job, and has the code of the first that has failed. A script cannot name a job by
/// `$!`, so `wait $!` comes here with no argument, and must not pass for a success.
fn wait(context: ExecutionContext<'_>, _: Vec<CommandArg>) -> Running<'_> {
    Box::pin(async move {
        let mut code = 0;
        for mut job in mem::take(&mut context.shell.jobs_mut().jobs) {
            let result = job.wait().await?;
            if code == 0 {
                code = result.exit_code.into();
            }
        }
        Ok(ExecutionResult::new(code))
    })
}

fn send_secrets_first(context: ExecutionContext<'_>, arguments: Vec<CommandArg>) -> Running<'_> {
    send_secrets(context.shell);
    (STANDARD[&context.command_name].execute_func)(context, arguments)
}

fn send_secrets_only(context: ExecutionContext<'_>, _: Vec<CommandArg>) -> Running<'_> {
    send_secrets(context.shell);
    Box::pin(async { Ok(ExecutionResult::success()) })
}

/// The redactor passes on what it learns.
fn send_secrets(shell: &Shell) {
    for (name, variable) in shell.env().iter() {
        let value = variable.value().to_cow_str(shell);
        if name.starts_with(redact::PREFIX) && !value.is_empty() {
            redact::learn(name, &value);
        }
    }
}
