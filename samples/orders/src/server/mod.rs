//! An HTTP server on loopback, which keeps a few orders in memory.
//!
//! `routes` answers requests from the `store`, and `feed` pushes the store's changes. `demo` has
//! the orders that it starts with, and a colleague who works on them.

mod demo;
mod feed;
mod routes;
mod store;

use std::error::Error;
use std::net::Ipv4Addr;
use std::sync::Arc;

use jiff::ZonedDateTime;
use jiff::civil::Date;

use self::routes::Routes;
use self::store::Store;

/// Serves the sample order manager on loopback, and prints its address.
///
/// The user is ann, and her password is the value of ORDERS_PASSWORD.
#[derive(clap::Parser)]
#[command(name = "orders-server")]
pub struct Options {
    /// The port; by default any that is free
    #[arg(long, default_value_t = 0, hide_default_value = true)]
    port: u16,
    /// The day around which the first orders are due; by default today
    #[arg(long, value_name = "DATE")]
    today: Option<Date>,
    /// Refuse the first order that is saved, as a busy server would
    #[arg(long)]
    busy_once: bool,
    /// Have a colleague change three orders, once somebody listens for updates
    #[arg(long)]
    colleague: bool,
}

/// A server that has its port.
pub struct Server {
    http: tiny_http::Server,
    routes: Routes,
}

impl Server {
    /// Starts to listen.
    pub fn bind(options: Options, password: String) -> Result<Self, Box<dyn Error + Send + Sync>> {
        let today = options.today.unwrap_or_else(|| ZonedDateTime::now().date());
        let store = Arc::new(Store::new(demo::orders(today)));
        let mut routes = Routes::new(Arc::clone(&store), password);
        if options.busy_once {
            routes.refuse_next_save();
        }
        if options.colleague {
            routes.on_first_listener(move || demo::work_as_colleague(&store, today));
        }
        let http = tiny_http::Server::http((Ipv4Addr::LOCALHOST, options.port))?;
        Ok(Self { http, routes })
    }

    /// The value for `ORDERS_SERVER`.
    pub fn address(&self) -> String {
        format!("http://{}", self.http.server_addr())
    }

    /// Answers requests until the process is ended.
    pub fn serve(mut self) {
        for request in self.http.incoming_requests() {
            self.routes.answer(request);
        }
    }
}
