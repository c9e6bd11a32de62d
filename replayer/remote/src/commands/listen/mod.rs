//! Taking results from several connections at once, and reporting them.
//!
//! The `listener` gives each `connection` a thread, gathers what they read in a `collector`, and
//! asks `waiting` when to stop. None of them knows how an application is started.

mod collector;
mod connection;
mod folder;
mod listener;
mod waiting;

pub(super) use self::collector::Collector;
pub(super) use self::folder::{TRANSCRIPT_FILE, destinations};
pub(super) use self::listener::Listener;
pub(super) use self::waiting::{Awaited, ProcessEnd};
use super::arguments::ListenArguments;
use super::context::Context;
use super::error::RemoteError;

/// Carries out `listen`, and gives what came. An error if it could not start.
pub(super) fn run<'a>(
    arguments: &'a ListenArguments,
    context: Context<'a>,
) -> Result<Collector<'a>, RemoteError> {
    let listener = Listener::bind(&arguments.listener, arguments.host, context)?;
    let mut collector = Collector::create(&arguments.listener, context)?;
    listener.announce();
    listener.listen(Awaited::Clients(arguments.clients.get()), &mut collector);
    Ok(collector)
}
