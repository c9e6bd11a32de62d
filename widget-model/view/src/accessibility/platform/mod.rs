//! The system's accessibility service, with the same `Adapter` on each system.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(target_os = "linux"))]
mod unsupported;

#[cfg(target_os = "linux")]
pub(super) use linux::Adapter;
#[cfg(not(target_os = "linux"))]
pub(super) use unsupported::Adapter;
