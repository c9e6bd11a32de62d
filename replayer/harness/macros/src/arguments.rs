//! What is written between an attribute's parentheses.

use proc_macro2::TokenStream;
use syn::meta::ParseNestedMeta;
use syn::parse::Parser;
use syn::{LitInt, Result, Type};

const MILLISECONDS_PER_SECOND: u64 = 1000;

/// Which attribute is being expanded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Test,
    Suite,
}

/// The arguments of `#[test]` or `#[suite]`.
#[derive(Default)]
pub(crate) struct Arguments {
    pub(crate) suite: Option<Type>,
    pub(crate) timeout: Timeout,
}

impl Arguments {
    pub(crate) fn parse(kind: Kind, tokens: TokenStream) -> Result<Self> {
        let mut arguments = Self::default();
        let parser = syn::meta::parser(|argument| {
            if kind == Kind::Test && argument.path.is_ident("suite") {
                arguments.suite = Some(argument.value()?.parse()?);
                Ok(())
            } else {
                arguments.timeout.add(&argument)
            }
        });
        parser.parse2(tokens)?;
        Ok(arguments)
    }
}

/// The sum of `timeout_s` and `timeout_ms`. It is 0 if neither is given.
#[derive(Clone, Copy, Default)]
pub(crate) struct Timeout {
    pub(crate) milliseconds: u64,
}

impl Timeout {
    pub(crate) fn add(&mut self, argument: &ParseNestedMeta<'_>) -> Result<()> {
        let unit = if argument.path.is_ident("timeout_s") {
            MILLISECONDS_PER_SECOND
        } else if argument.path.is_ident("timeout_ms") {
            1
        } else {
            let message = "expected `timeout_s`, `timeout_ms` or, on a test, `suite`";
            return Err(argument.error(message));
        };
        let literal: LitInt = argument.value()?.parse()?;
        let milliseconds = literal.base10_parse::<u64>()?.saturating_mul(unit);
        self.milliseconds = self.milliseconds.saturating_add(milliseconds);
        Ok(())
    }
}
