//! `dacapo-studio`: a window on a workspace's scenarios, and on Tux clients.
//!
//! It is an ordinary application of the toolkit. The `pages` hold widgets and what they show, and
//! the `actions` are their handlers. All that touches a file, a process or a socket is in the
//! `backend`, which runs on other threads and is reached only by recorded calls, whose questions and
//! answers are the `messages`. So the window never waits, and its own scenarios need no workspace.
//!
//! It has no rules of its own: the backend calls the code of `mkodt`, `recordtools` and the server.

mod actions;
mod app;
mod arguments;
mod backend;
mod icons;
mod messages;
mod pages;
mod window;

use std::env;
use std::process::ExitCode;

use clap::Parser;

use crate::arguments::Arguments;

fn main() -> ExitCode {
    mkodt::serve_as_shell();
    if env::args_os()
        .nth(1)
        .is_some_and(|word| word == backend::AS_RECORDTOOLS)
    {
        return recordtools::main_with(env::args_os().skip(1));
    }
    let arguments = Arguments::parse();
    dacapo::run(move |ui| window::build(ui, &arguments))
}
