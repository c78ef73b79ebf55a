//! From a Rust signature to a `Builtin`.

use proc_macro2::TokenStream as Tokens;
use quote::{format_ident, quote};
use syn::{FnArg, ReturnType, Signature};

use crate::options::Options;
use crate::parameter::{Parameter, Presence};

pub struct Routine {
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
            parameters.iter_mut().for_each(|parameter| parameter.name = camel_case(&parameter.name));
        }
        let result = match &signature.output {
            ReturnType::Default => quote!(()),
            ReturnType::Type(_, result) => quote!(#result),
        };
        Ok(Self { has_receiver, context, parameters, result })
    }

    /// `body` is the Rust function, unless this is abstract. `state` is an expression for its `self`.
    pub fn declaration(&self, name: &str, options: &Options, body: Option<Tokens>, state: Option<Tokens>) -> Tokens {
        let (result, fields, stays_inside) = (&self.result, options.fields(), options.stays_inside);
        let parameters = self.parameters.iter().map(Parameter::declaration);
        let effects = options.effects.iter();
        let inline = options.inline.iter();
        let runner = body.map(|body| self.runner(options, &body, state));
        let run = runner.as_ref().map(|_| quote!(run: run_builtin,));
        quote!({
            use ::minivm_runtime::builtin as api;
            #runner
            api::Builtin {
                name: #name,
                parameters: &[#(#parameters),*],
                result: <#result as api::Return>::TYPES,
                stays_inside: #stays_inside,
                #(effects: api::Effects::#effects,)*
                #(inline: Some(api::Inline::#inline),)*
                #run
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
        let state = state.iter();
        quote! {
            fn run_builtin(call: &api::Call) -> ::std::result::Result<::minivm_runtime::Value, ::minivm_runtime::Throw> {
                #check
                'exact: {
                    if !(#counts).contains(&call.arguments.len()) {
                        break 'exact;
                    }
                    #(let #locals: #rust_types = #extractions;)*
                    #flush
                    let result = api::Return::into_result(#body(#(#state,)* #(#context,)* #(#locals),*));
                    // A profiler knows the builtin by this frame, which a tail call would take away.
                    ::std::hint::black_box(());
                    return result;
                }
                call.coerce_and_run()
            }
        }
    }
}
