//! The attributes of step tests. `dacapo::steps` describes them.
//!
//! Each leaves its item as it was, and registers a definition beside it. Of dacapo, this crate
//! knows only the names in `dacapo::steps::__private`, and nothing of how a test is run.

mod arguments;
mod definition;
mod step;

use proc_macro::TokenStream;
use syn::Error;

use crate::arguments::Kind;
use crate::definition::expand;

/// Makes a function a test of one step, or the marked methods of an `impl` the steps of a test.
///
/// It takes `suite = Type`, `timeout_s = N` and `timeout_ms = N`.
#[proc_macro_attribute]
pub fn test(arguments: TokenStream, item: TokenStream) -> TokenStream {
    expand(Kind::Test, arguments.into(), item.into())
        .unwrap_or_else(Error::into_compile_error)
        .into()
}

/// Makes the `#[setup]` and `#[teardown]` methods of an `impl` run before and after the tests that
/// name its type.
///
/// It takes `timeout_s = N` and `timeout_ms = N`.
#[proc_macro_attribute]
pub fn suite(arguments: TokenStream, item: TokenStream) -> TokenStream {
    expand(Kind::Suite, arguments.into(), item.into())
        .unwrap_or_else(Error::into_compile_error)
        .into()
}
