//! `sh`: runs a program, given with `-c` or as a file.

use std::error::Error;
use std::ffi::OsString;

use brush_core::traps::TrapSignal;
use brush_core::{ProfileLoadBehavior, RcLoadBehavior, Shell, SourceInfo};
use clap::Parser;
use dacapo_store::{read_text, say_error};

use crate::builtins;

/// The code of a shell that cannot run its program.
const TROUBLE: u8 = 2;
/// No process can take another's place on Windows. This is the nearest to it.
const EXEC: &str = r#"exec() {
  if [ "$#" = 0 ]; then echo 'exec: a redirection alone is not supported on Windows' >&2; exit 2; fi
  "$@"
  exit
}"#;

#[derive(Parser)]
#[command(name = "sh", no_binary_name = true)]
struct Arguments {
    /// The first word is the program itself, and the second its name
    #[arg(short = 'c')]
    is_inline: bool,
    /// End at the first command that fails
    #[arg(short = 'e')]
    ends_on_error: bool,
    /// Print each command
    #[arg(short = 'x')]
    is_traced: bool,
    /// The program's file, and its arguments
    #[arg(required = true, trailing_var_arg = true, allow_hyphen_values = true)]
    words: Vec<String>,
}

pub(crate) fn main(words: &[OsString]) -> u8 {
    run(Arguments::parse_from(words)).unwrap_or_else(|error| {
        say_error!("sh: {error}");
        TROUBLE
    })
}

fn run(mut arguments: Arguments) -> Result<u8, Box<dyn Error>> {
    let program = if arguments.is_inline {
        arguments.words.remove(0)
    } else {
        let file = &arguments.words[0];
        read_text(file.as_ref()).map_err(|error| format!("cannot open {file}: {error}"))?
    };
    let mut words = arguments.words.into_iter();
    let builder = Shell::builder()
        .builtins(builtins::all())
        .profile(ProfileLoadBehavior::Skip)
        .rc(RcLoadBehavior::Skip)
        .exit_on_nonzero_command_exit(arguments.ends_on_error)
        .print_commands_and_arguments(arguments.is_traced)
        .shell_name(words.next().unwrap_or_else(|| "sh".to_owned()))
        .shell_args(words.collect());

    let runtime = tokio::runtime::Builder::new_multi_thread()
        .enable_all()
        .build()?;
    let code = runtime.block_on(async { interpret(builder.build().await?, &program).await });
    // A command in the background is not waited for.
    runtime.shutdown_background();
    Ok(code?)
}

async fn interpret(mut shell: Shell, program: &str) -> Result<u8, brush_core::Error> {
    let source = SourceInfo::from("sh");
    let parameters = shell.default_exec_params();
    shell.start_command_string_mode();
    // As in `/bin/sh`, and unlike bash, `set -e` holds within `$(…)` too.
    shell.options_mut().command_subst_inherits_errexit = true;
    shell.run_string(EXEC, &source, &parameters).await?;
    let result = shell.run_string(program, &source, &parameters).await?;
    let code = u8::from(result.exit_code);

    // The crate's own call of this trap would drop the code of an `exit` in it, and so hide a failure.
    let Some(trap) = shell.traps().get_handler(TrapSignal::Exit).cloned() else {
        return Ok(code);
    };
    shell.set_last_exit_status(code);
    let parameters = shell.default_exec_params();
    let result = shell.run_string(trap.command, &source, &parameters).await?;
    if result.is_return_or_exit() {
        return Ok(result.exit_code.into());
    }
    Ok(code)
}
