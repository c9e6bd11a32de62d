//! A small order manager and its server. Its scenarios replay with no server, on any day.
//!
//! To try it, start both, and sign in as `ann`:
//!
//! ```sh
//! ORDERS_PASSWORD=any-words orders-server --port 8750 --colleague &
//! ORDERS_SERVER=http://127.0.0.1:8750 orders
//! ```
//!
//! Below the server's orders, the table has an archive of 100,000 made-up ones. `ORDERS_ARCHIVE`
//! sets another number.
//!
//! [`desktop`] is the application, and [`server`] what it talks to. Both know `order` and
//! `messages`. A replay runs all of the application except [`http`], which only sends a request
//! that has been compared already.

pub mod desktop;
pub mod http;
mod messages;
mod order;
pub mod server;
