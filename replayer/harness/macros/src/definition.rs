//! The code that registers a test or a suite.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Error, Item, Result};

use crate::arguments::{Arguments, Kind};
use crate::step;

/// What a definition takes from the item that has the attribute.
struct Subject {
    name: TokenStream,
    /// The type of the value that its steps share.
    state: TokenStream,
    steps: Vec<TokenStream>,
}

pub(crate) fn expand(kind: Kind, arguments: TokenStream, item: TokenStream) -> Result<TokenStream> {
    let mut item: Item = syn::parse2(item)?;
    let arguments = Arguments::parse(kind, arguments)?;
    let Subject { name, state, steps } = subject(kind, &mut item)?;

    // A suite is known by its type's full name, which is the same however a test spells the type.
    let is_suite = kind == Kind::Suite;
    let suite = if is_suite {
        quote!(::std::any::type_name::<#state>)
    } else if let Some(suite) = &arguments.suite {
        quote!(::std::any::type_name::<#suite>)
    } else {
        quote!(|| module_path!())
    };
    let timeout_ms = arguments.timeout.milliseconds;
    Ok(quote! {
        #item
        ::dacapo::steps::__private::submit! {
            ::dacapo::steps::__private::Definition {
                name: stringify!(#name),
                is_suite: #is_suite,
                suite: #suite,
                place: (file!(), line!()),
                timeout_ms: #timeout_ms,
                make: || ::std::boxed::Box::new(<#state as ::std::default::Default>::default()),
                steps: &[#(#steps),*],
            }
        }
    })
}

fn subject(kind: Kind, item: &mut Item) -> Result<Subject> {
    match item {
        Item::Impl(block) => {
            let steps = step::take_from_impl(kind, block)?;
            let self_type = &block.self_ty;
            Ok(Subject {
                name: quote!(#self_type),
                state: quote!(#self_type),
                steps,
            })
        }
        Item::Fn(function) if kind == Kind::Test => {
            let name = &function.sig.ident;
            Ok(Subject {
                name: quote!(#name),
                state: quote!(()),
                steps: vec![step::from_function(&function.sig)],
            })
        }
        other => {
            let message = "this goes on an `impl` block or, for a test, on a function";
            Err(Error::new_spanned(other, message))
        }
    }
}
