//! The socket, and the loop that takes its connections.

use std::io;
use std::net::{IpAddr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::Duration;

use dacapo_process::GRACE;
use dacapo_protocol::codes;
use dacapo_report::say;

use super::collector::Collector;
use super::connection::{self, Batch, StreamEnd};
use super::waiting::{Awaited, Decision, Waiting};
use crate::commands::arguments::ListenerOptions;
use crate::commands::context::Context;
use crate::commands::error::RemoteError;

/// How often the loop looks for new connections, and at its time limits.
const POLL_PERIOD: Duration = Duration::from_millis(5);
/// With so many batches unread, the connections wait, so that a flood fills no memory.
const QUEUE_LENGTH: usize = 64;

pub(crate) struct Listener<'a> {
    options: &'a ListenerOptions,
    context: Context<'a>,
    socket: TcpListener,
    address: SocketAddr,
}

impl<'a> Listener<'a> {
    pub(crate) fn bind(
        options: &'a ListenerOptions,
        host: IpAddr,
        context: Context<'a>,
    ) -> Result<Self, RemoteError> {
        let address = SocketAddr::new(host, options.port);
        let bind = || -> io::Result<Self> {
            let socket = TcpListener::bind(address)?;
            socket.set_nonblocking(true)?;
            Ok(Self {
                options,
                context,
                address: socket.local_addr()?,
                socket,
            })
        };
        bind().map_err(|error| RemoteError::Bind { address, error })
    }

    /// The port that it has, which the system chose if the options say 0.
    pub(crate) fn port(&self) -> u16 {
        self.address.port()
    }

    /// Prints the line from which scripts learn the address.
    pub(crate) fn announce(&self) {
        say(&format!("## Listening on {}", self.address));
    }

    /// Returns when no application is connected, and no more is to come.
    pub(crate) fn listen(&self, awaited: Awaited<'_>, collector: &mut Collector<'_>) {
        let (sender, batches) = mpsc::sync_channel(QUEUE_LENGTH);
        let mut waiting = Waiting::new(awaited, self.options);
        let mut open_connections = 0;
        let mut streams = Vec::new();

        while !self.context.is_cancelled() {
            // Asked first, so that a connection made just before the end is still taken.
            waiting.check_process();
            open_connections += self.accept_pending(&sender, &mut streams, collector);
            if open_connections == 0 {
                match waiting.decide(collector.is_incomplete()) {
                    Decision::Wait => {}
                    Decision::Finish => return,
                    Decision::GiveUp(reason) => {
                        collector.add_run_failure(reason.code(), &reason.to_string());
                        return;
                    }
                }
            }

            let Ok(batch) = batches.recv_timeout(POLL_PERIOD) else {
                continue;
            };
            collector.add(batch.received);
            let Some(end) = batch.end else {
                continue;
            };
            open_connections -= 1;
            match end {
                StreamEnd::Probe => {}
                StreamEnd::Silent => {
                    collector.warn("a connection sent nothing, and was dropped".to_owned());
                    waiting.note_silent_client();
                }
                StreamEnd::Whole => waiting.note_finished_client(),
                StreamEnd::CutShort(missing) => {
                    waiting.note_finished_client();
                    collector.add_missing(missing);
                }
            }
        }

        drop(sender);
        hang_up(&streams, &batches, collector);
    }

    /// Gives each connection that is waiting a thread, and says how many were started.
    fn accept_pending(
        &self,
        sender: &SyncSender<Batch>,
        streams: &mut Vec<Weak<TcpStream>>,
        collector: &mut Collector<'_>,
    ) -> usize {
        let data_timeout = self.options.data_timeout;
        let mut started = 0;
        while let Ok((stream, _)) = self.socket.accept() {
            let sender = sender.clone();
            let cancellation = self.context.cancellation.clone();
            let stream = Arc::new(stream);
            streams.push(Arc::downgrade(&stream));
            let serve = move || connection::serve(&stream, data_timeout, &cancellation, &sender);
            match thread::Builder::new().spawn(serve) {
                Ok(_) => started += 1,
                Err(error) => {
                    let cause = format!("cannot take a connection: {error}");
                    collector.add_run_failure(codes::RECORD, &cause);
                }
            }
        }
        started
    }
}

/// Ends an interrupted run. Each connection that is still open names the test that it was in.
fn hang_up(streams: &[Weak<TcpStream>], batches: &Receiver<Batch>, collector: &mut Collector<'_>) {
    for stream in streams.iter().filter_map(Weak::upgrade) {
        let _ = stream.shutdown(Shutdown::Both);
    }
    let mut has_said_why = false;
    while let Ok(batch) = batches.recv_timeout(GRACE) {
        collector.add(batch.received);
        if let Some(StreamEnd::CutShort(missing)) = batch.end {
            collector.add_missing(missing);
            has_said_why = true;
        }
    }
    if !has_said_why {
        collector.add_run_failure(codes::INTERRUPTED, "the run was interrupted");
    }
}
