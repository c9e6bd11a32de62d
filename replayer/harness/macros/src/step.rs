//! The code that describes one step, and calls its function.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Attribute, Error, ImplItem, ItemImpl, Meta, Result, Signature};

use crate::arguments::{Kind, Timeout};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Setup,
    Main,
    TearDown,
}

impl Phase {
    /// `None` for an attribute that does not mark a step.
    fn of(attribute: &Attribute) -> Option<Self> {
        let name = attribute.path().get_ident()?.to_string();
        match name.as_str() {
            "setup" => Some(Self::Setup),
            "main" => Some(Self::Main),
            "teardown" => Some(Self::TearDown),
            _ => None,
        }
    }

    fn variant(self) -> TokenStream {
        match self {
            Self::Setup => quote!(Setup),
            Self::Main => quote!(Main),
            Self::TearDown => quote!(TearDown),
        }
    }
}

/// The one step of a test that is a function.
pub(crate) fn from_function(signature: &Signature) -> TokenStream {
    let name = &signature.ident;
    step(signature, &quote!(#name), Phase::Main, Timeout::default())
}

/// A step for each mark on a method. The marks are taken off, as the compiler does not know them.
pub(crate) fn take_from_impl(kind: Kind, block: &mut ItemImpl) -> Result<Vec<TokenStream>> {
    let self_type = &block.self_ty;
    let mut steps = Vec::new();
    for item in &mut block.items {
        let ImplItem::Fn(method) = item else {
            continue;
        };
        let name = &method.sig.ident;
        let function = quote!(<#self_type>::#name);
        for attribute in &method.attrs {
            let Some(phase) = Phase::of(attribute) else {
                continue;
            };
            if kind == Kind::Suite && phase == Phase::Main {
                let message = "a suite's tests are its main steps";
                return Err(Error::new_spanned(attribute, message));
            }
            steps.push(step(&method.sig, &function, phase, timeout(attribute)?));
        }
        method
            .attrs
            .retain(|attribute| Phase::of(attribute).is_none());
    }
    if steps.is_empty() {
        let message = "there is no step: mark a method with #[setup], #[main] or #[teardown]";
        return Err(Error::new_spanned(self_type, message));
    }
    Ok(steps)
}

fn timeout(mark: &Attribute) -> Result<Timeout> {
    let mut timeout = Timeout::default();
    let has_arguments = !matches!(mark.meta, Meta::Path(_));
    if has_arguments {
        mark.parse_nested_meta(|argument| timeout.add(&argument))?;
    }
    Ok(timeout)
}

fn step(
    signature: &Signature,
    function: &TokenStream,
    phase: Phase,
    timeout: Timeout,
) -> TokenStream {
    let name = signature.ident.to_string();
    let phase = phase.variant();
    let timeout_ms = timeout.milliseconds;
    let arguments = call_arguments(signature);
    quote! {
        ::dacapo::steps::__private::Step {
            name: #name,
            phase: ::dacapo::steps::__private::Phase::#phase,
            timeout_ms: #timeout_ms,
            run: |_this, _stage| {
                ::dacapo::steps::__private::StepResult::into_done(#function(#(#arguments),*))
            },
        }
    }
}

/// A step may take `self`, the stage, both or neither.
fn call_arguments(signature: &Signature) -> Vec<TokenStream> {
    let mut arguments = Vec::new();
    if let Some(receiver) = signature.receiver() {
        let downcast = if receiver.mutability.is_some() {
            quote!(downcast_mut)
        } else {
            quote!(downcast_ref)
        };
        arguments.push(quote!(_this.#downcast().expect("it is the value that was made")));
    }
    if signature.inputs.len() > arguments.len() {
        arguments.push(quote!(_stage));
    }
    arguments
}
