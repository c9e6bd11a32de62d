//! The order manager. `ORDERS_SERVER` holds the address that `orders-server` prints.

use std::process::ExitCode;

use orders::desktop;

fn main() -> ExitCode {
    dacapo::run(|ui| desktop::build(ui, Box::new(desktop::recorded_call)))
}
