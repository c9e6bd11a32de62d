//! The sample scenarios, and the shape of the workspace.

mod architecture;
mod portability;
