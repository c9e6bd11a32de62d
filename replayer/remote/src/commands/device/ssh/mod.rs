//! Another machine, reached with OpenSSH.
//!
//! The `session` holds a connection, with the tunnel for the results. `client` runs each other `ssh`,
//! over that connection if there can be a `control` socket. `bundle` packs what is sent, and `secrets`
//! go apart from that. The `relay` brings back those that a wrapper exports there. The other machine
//! needs only `sh`, `tar` and `mkfifo`; BusyBox's will do.

mod bundle;
mod client;
mod control;
mod relay;
mod secrets;
mod session;

use self::client::Client;
use self::control::ControlFolder;
pub(super) use self::relay::Relay;
use self::session::Session;
use super::device_run::DeviceRun;
use super::launch::Launch;
use super::phases::Device;
use crate::commands::error::{RemoteError, cannot};

pub(super) struct Ssh {
    host: String,
    session: Session,
    /// It comes after the session, so that it is dropped after that.
    control: Option<ControlFolder>,
    has_files: bool,
}

impl Ssh {
    pub(super) fn new(host: &str) -> Self {
        Self {
            host: host.to_owned(),
            session: Session::default(),
            control: None,
            has_files: false,
        }
    }

    fn parts<'a>(&'a mut self, run: &'a DeviceRun<'a>) -> (&'a mut Session, Client<'a>) {
        let client = Client {
            run,
            host: &self.host,
            control: self.control.as_ref(),
        };
        (&mut self.session, client)
    }
}

impl Device for Ssh {
    fn tools(&self) -> &'static [&'static str] {
        &["ssh"]
    }

    fn prepare(&mut self, run: &DeviceRun<'_>) -> Result<(), RemoteError> {
        if control::is_possible(&run.test.ssh_option) {
            let control = ControlFolder::create().map_err(cannot("make a socket for", "ssh"))?;
            self.control = Some(control);
        }
        let (session, client) = self.parts(run);
        session.open(&client)?;
        session.copy_files(&client)?;
        self.has_files = true;
        Ok(())
    }

    fn launch(&mut self, run: &DeviceRun<'_>) -> Result<Option<Launch>, RemoteError> {
        let (session, client) = self.parts(run);
        session.launch(&client).map(Some)
    }

    fn clean_up(&mut self, run: &DeviceRun<'_>) -> Vec<RemoteError> {
        let has_files = self.has_files;
        let (session, client) = self.parts(run);
        let mut errors = Vec::new();
        // The output is wanted most when the run has gone wrong.
        if has_files {
            errors.extend(session.fetch_output(&client).err());
        }
        session.close(&client);
        errors
    }
}
