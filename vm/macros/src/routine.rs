//! From a Rust signature to a `Builtin`.

use proc_macro2::TokenStream as Tokens;
use quote::{format_ident, quote};
use syn::{FnArg, ReturnType, Signature};

use crate::options::Options;
use crate::parameter::{Parameter, Presence};

pub struct Routine {
    is_method: bool,
    pub has_receiver: bool,
    /// What is passed before PHP's arguments.
    context: Vec<Tokens>,
    pub parameters: Vec<Parameter>,
    result: Tokens,
}

/// Leading underscores stay.
pub fn camel_case(name: &str) -> String {
    let (prefix, name) = name.split_at(name.len() - name.trim_start_matches('_').len());
    let mut words = name.split('_');
    let first = prefix.to_owned() + words.next().unwrap_or_default();
    words.filter(|word| !word.is_empty()).fold(first, |name, word| name + &word[..1].to_uppercase() + &word[1..])
}

/// What compiled code calls in place of the function `ident`.
fn direct_entry(ident: &Tokens) -> Tokens {
    quote! {
        unsafe extern "C" fn run_directly(
            vm: &::minivm_runtime::Vm,
            given: api::Given,
            a: u64,
            b: u64,
            c: u64,
            window: ::minivm_runtime::Frame,
        ) -> api::Attempt {
            // SAFETY: the caller's.
            unsafe { given.call(vm, &#ident::BUILTIN, run_inline, [a, b, c], window) }
        }
    }
}

impl Routine {
    /// Takes from the signature the attributes that Rust does not know.
    pub fn parse(signature: &mut Signature, is_method: bool) -> syn::Result<Self> {
        let (has_receiver, mut parameters) = (signature.receiver().is_some(), Vec::new());
        for input in &mut signature.inputs {
            if let FnArg::Typed(parameter) = input {
                parameters.push(Parameter::parse(parameter)?);
            }
        }
        let context: Vec<_> = parameters.iter().map_while(|parameter| parameter.context(is_method)).collect();
        parameters.drain(..context.len());
        if is_method {
            let in_snake_case = parameters.iter_mut().filter(|parameter| !parameter.name.starts_with('$'));
            in_snake_case.for_each(|parameter| parameter.name = camel_case(&parameter.name));
        }
        parameters.iter_mut().for_each(|parameter| parameter.name.retain(|letter| letter != '$'));
        let result = match &signature.output {
            ReturnType::Default => quote!(()),
            ReturnType::Type(_, result) => quote!(#result),
        };
        Ok(Self { is_method, has_receiver, context, parameters, result })
    }

    /// `body` is the Rust function, unless this is abstract. `state` is an expression for its `self`.
    pub fn declaration(&self, name: &str, options: &Options, body: Option<Tokens>, state: Option<Tokens>) -> Tokens {
        let (result, stays_inside, mut text) = (&self.result, options.stays_inside, String::new());
        let fields = options.fields(&quote!(api::Notes::NONE));
        let parameters: Vec<_> = self.parameters.iter().map(|parameter| parameter.declaration(&mut text)).collect();
        let effects = options.effects.iter();
        let inline = options.inline.iter();
        let is_direct = !self.is_method && options.effects.is_some() && options.deprecated.is_none();
        let entry = body.as_ref().filter(|_| is_direct).map(direct_entry);
        let direct = entry.as_ref().map(|_| quote!(direct: Some(run_directly),));
        let runner = body.map(|body| self.runner(options, &body, state));
        let run = runner.as_ref().map(|_| quote!(run: run_builtin,));
        quote!({
            use ::minivm_runtime::builtin as api;
            #runner
            #entry
            api::Builtin {
                name: #name,
                parameters: &[#(#parameters),*],
                result: <#result as api::Return>::TYPES,
                stays_inside: #stays_inside,
                #(effects: api::Effects::#effects,)*
                #(inline: Some(api::Inline::#inline),)*
                #run
                #direct
                text: #text,
                #fields
                ..api::Builtin::ABSTRACT
            }
        })
    }

    fn runner(&self, options: &Options, body: &Tokens, state: Option<Tokens>) -> Tokens {
        let Self { context, parameters, .. } = self;
        let required = parameters.iter().filter(|parameter| matches!(parameter.presence, Presence::Required)).count();
        let is_variadic = parameters.iter().any(|parameter| matches!(parameter.presence, Presence::Variadic));
        let most = (!is_variadic).then_some(parameters.len());
        let counts = most.map_or(quote!(#required..), |most| quote!(#required..=#most));
        let locals: Vec<_> = (0..parameters.len()).map(|index| format_ident!("argument{index}")).collect();
        let extractions = parameters.iter().enumerate().map(|(index, parameter)| parameter.extraction(index));
        let rust_types = parameters.iter().map(|parameter| &parameter.rust_type);
        let flush = (!options.stays_inside).then(|| quote!(call.vm.flush()?;));
        let check = options.effects.as_ref().map(|_| {
            quote!(if cfg!(debug_assertions) && !call.vm.is_checking_effects() {
                return call.run_checking_effects();
            })
        });
        let on_wrong_count =
            options.miscounted.as_ref().map_or(quote!(break 'exact), |error| quote!(return Err(#error())));
        let state = state.iter();
        quote! {
            fn run_builtin(call: &api::Call) -> ::std::result::Result<::minivm_runtime::Value, ::minivm_runtime::Throw> {
                let result = run_inline(call);
                // A profiler knows the builtin by this frame, which a tail call would take away.
                ::std::hint::black_box(());
                result
            }

            #[inline(always)]
            #[allow(unreachable_code, unused_labels, reason = "where there is nothing to coerce")]
            fn run_inline(call: &api::Call) -> ::std::result::Result<::minivm_runtime::Value, ::minivm_runtime::Throw> {
                #check
                'exact: {
                    if !(#counts).contains(&call.arguments.len()) {
                        #on_wrong_count;
                    }
                    #(let #locals: #rust_types = #extractions;)*
                    #flush
                    return api::Return::into_result(#body(#(#state,)* #(#context,)* #(#locals),*));
                }
                call.coerce_and_run()
            }
        }
    }
}
