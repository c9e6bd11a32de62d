//! The order manager's server.

use std::env;
use std::process::ExitCode;

use clap::Parser;
use orders::server::{Options, Server};

fn main() -> ExitCode {
    let options = Options::parse();
    let Ok(password) = env::var("ORDERS_PASSWORD") else {
        eprintln!("orders-server: set ORDERS_PASSWORD to the password of the user ann");
        return ExitCode::FAILURE;
    };
    match Server::bind(options, password) {
        Ok(server) => {
            println!("{}", server.address());
            server.serve();
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("orders-server: cannot listen: {error}");
            ExitCode::FAILURE
        }
    }
}
