//! The attributes of step tests. `dacapo::steps` describes them.

use proc_macro::TokenStream;
use proc_macro2::TokenStream as Tokens;
use quote::quote;
use syn::meta::ParseNestedMeta;
use syn::parse::Parser;
use syn::{Attribute, Error, ImplItem, Item, ItemImpl, LitInt, Meta, Result, Signature, Type};

/// Makes a function a test of one step, or the marked methods of an `impl` the steps of a test.
///
/// It takes `suite = Type`, `timeout_s = N` and `timeout_ms = N`.
#[proc_macro_attribute]
pub fn test(arguments: TokenStream, item: TokenStream) -> TokenStream {
    expand(arguments.into(), item.into(), false)
        .unwrap_or_else(Error::into_compile_error)
        .into()
}

/// Makes the `#[setup]` and `#[teardown]` methods of an `impl` run before and after the tests that name its type.
///
/// It takes `timeout_s = N` and `timeout_ms = N`.
#[proc_macro_attribute]
pub fn suite(arguments: TokenStream, item: TokenStream) -> TokenStream {
    expand(arguments.into(), item.into(), true)
        .unwrap_or_else(Error::into_compile_error)
        .into()
}

/// Adds a timeout's part to the milliseconds.
fn add_timeout(meta: &ParseNestedMeta<'_>, timeout: &mut u64) -> Result<()> {
    let units = [("timeout_s", 1000), ("timeout_ms", 1)];
    let unit = units.iter().find(|(name, _)| meta.path.is_ident(name));
    let (_, unit) = unit
        .ok_or_else(|| meta.error("expected `timeout_s`, `timeout_ms` or, on a test, `suite`"))?;
    *timeout = timeout.saturating_add(
        meta.value()?
            .parse::<LitInt>()?
            .base10_parse::<u64>()?
            .saturating_mul(*unit),
    );
    Ok(())
}

fn expand(arguments: Tokens, item: Tokens, is_suite: bool) -> Result<Tokens> {
    let (mut suite, mut timeout, mut item) = (None::<Type>, 0, syn::parse2::<Item>(item)?);
    let parser = syn::meta::parser(|meta| match meta.path.is_ident("suite") && !is_suite {
        true => meta.value()?.parse().map(|path| suite = Some(path)),
        false => add_timeout(&meta, &mut timeout),
    });
    parser.parse2(arguments)?;
    let (name, own, steps) = match &mut item {
        Item::Impl(block) => {
            let (steps, own) = (marked_steps(block, is_suite)?, &block.self_ty);
            (quote!(#own), quote!(#own), steps)
        }
        Item::Fn(function) if !is_suite => {
            let name = &function.sig.ident;
            (
                quote!(#name),
                quote!(()),
                vec![step(&function.sig, &quote!(#name), &quote!(Main), 0)],
            )
        }
        other => {
            return Err(Error::new_spanned(
                other,
                "this goes on an `impl` block or, for a test, on a function",
            ));
        }
    };
    let suite = match (is_suite, suite) {
        (true, _) => quote!(::std::any::type_name::<#own>),
        (_, Some(suite)) => quote!(::std::any::type_name::<#suite>),
        _ => quote!(|| module_path!()),
    };
    Ok(quote! {
        #item
        ::dacapo::steps::__private::submit! {
            ::dacapo::steps::__private::Definition {
                name: stringify!(#name),
                is_suite: #is_suite,
                suite: #suite,
                place: (file!(), line!()),
                timeout_ms: #timeout,
                make: || ::std::boxed::Box::new(<#own as ::std::default::Default>::default()),
                steps: &[#(#steps),*],
            }
        }
    })
}

/// Takes the marks off the methods.
fn marked_steps(block: &mut ItemImpl, is_suite: bool) -> Result<Vec<Tokens>> {
    let phase = |attribute: &Attribute| {
        let phases = [
            ("setup", quote!(Setup)),
            ("main", quote!(Main)),
            ("teardown", quote!(TearDown)),
        ];
        phases
            .into_iter()
            .find(|(name, _)| attribute.path().is_ident(name))
            .map(|(_, phase)| phase)
    };
    let (own, mut steps) = (&block.self_ty, Vec::new());
    for method in block.items.iter_mut().filter_map(|item| {
        if let ImplItem::Fn(method) = item {
            Some(method)
        } else {
            None
        }
    }) {
        for (mark, phase) in method
            .attrs
            .iter()
            .filter_map(|mark| Some((mark, phase(mark)?)))
        {
            if is_suite && mark.path().is_ident("main") {
                return Err(Error::new_spanned(
                    mark,
                    "a suite's tests are its main steps",
                ));
            }
            let (mut timeout, name) = (0, &method.sig.ident);
            if !matches!(mark.meta, Meta::Path(_)) {
                mark.parse_nested_meta(|meta| add_timeout(&meta, &mut timeout))?;
            }
            steps.push(step(&method.sig, &quote!(<#own>::#name), &phase, timeout));
        }
        method.attrs.retain(|attribute| phase(attribute).is_none());
    }
    if steps.is_empty() {
        return Err(Error::new_spanned(
            own,
            "there is no step: mark a method with #[setup], #[main] or #[teardown]",
        ));
    }
    Ok(steps)
}

/// A step may take `self`, the stage, both or neither.
fn step(signature: &Signature, function: &Tokens, phase: &Tokens, timeout: u64) -> Tokens {
    let this = signature
        .receiver()
        .map(|receiver| match receiver.mutability {
            Some(_) => quote!(_this.downcast_mut().expect("it is the value that was made"),),
            None => quote!(_this.downcast_ref().expect("it is the value that was made"),),
        });
    let stage = (signature.inputs.len() > usize::from(this.is_some())).then(|| quote!(_stage));
    let name = signature.ident.to_string();
    quote! {
        ::dacapo::steps::__private::Step {
            name: #name,
            phase: ::dacapo::steps::__private::Phase::#phase,
            timeout_ms: #timeout,
            run: |_this, _stage| ::dacapo::steps::__private::StepResult::into_done(#function(#this #stage)),
        }
    }
}
