//! A module in this process, called through its C interface.
//!
//! Loading one means trusting it to keep to `tux.h`. Nothing here knows whether this process is
//! `tux` itself or a worker.

mod calls;
mod case;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod immediate_exit;
mod library;
mod log;
mod process;
#[cfg_attr(
    not(all(target_os = "linux", target_env = "gnu")),
    path = "no_supervision.rs"
)]
mod supervision;

pub(crate) use calls::{Answer, Call, ModuleError, Row, check_reply, message_name};
pub(crate) use library::Module;
pub(crate) use log::log_to;
pub(crate) use process::{Side, exit_now, is_forked_copy, on_exit, private_copy, take_input};
pub(crate) use supervision::{pass_on_signal, split};
