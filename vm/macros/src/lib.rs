//! The attribute that makes a Rust function a builtin.

use proc_macro::TokenStream;
use proc_macro2::TokenStream as Tokens;
use quote::{ToTokens, format_ident, quote};
use syn::ext::IdentExt;
use syn::{Error, Expr, FnArg, Ident, ItemFn, LitStr, Pat, PatType, parse_macro_input};

/// Declares a builtin whose PHP name, parameter names and types are the function's own.
///
/// - `no_side_effects`, `effects_last` and `inline = Form` fill in the `Builtin`'s fields of those meanings.
/// - Output is flushed before the call, unless the builtin has one of the first two, or declares with `stays_inside` that
///   it neither affects, observes nor waits for anything outside the process, except by printing or calling back.
/// - `method = "Class::name"` declares a method, whose parameters PHP then knows in camel case.
/// - A first parameter called `vm` is the `&Vm`, and one called `call` is the `&Call`.
/// - Next, a method may take `this: &Object`, or `class: &'static Class` for the class that it was called on.
/// - Any other parameter's type implements `Argument`. A last one of type `&[Value]` is variadic.
/// - `#[default(value)]` makes a parameter optional. So does `#[optional]`, on an `Option<T>` that is `None` only if
///   the argument is left out.
/// - `#[prefer_reference]` passes a variable by reference and anything else by value.
/// - `#[instance_of("Class")]` narrows the objects that the parameter's type allows.
/// - `#[forwarded]` lets a variadic parameter take named arguments too, for `Call::forwarded_arguments`.
/// - The result's type implements `Return`.
///
/// The declaration is the constant `NAME::BUILTIN`.
#[proc_macro_attribute]
pub fn builtin(arguments: TokenStream, item: TokenStream) -> TokenStream {
    let (mut effects, mut inline, mut method) = (quote!(Anything), quote!(None), None);
    let mut stays_inside = false;
    let options = syn::meta::parser(|option| {
        if option.path.is_ident("no_side_effects") {
            (effects, stays_inside) = (quote!(None), true);
        } else if option.path.is_ident("effects_last") {
            (effects, stays_inside) = (quote!(Last), true);
        } else if option.path.is_ident("stays_inside") {
            stays_inside = true;
        } else if option.path.is_ident("inline") {
            let form: Ident = option.value()?.parse()?;
            inline = quote!(Some(api::Inline::#form));
        } else if option.path.is_ident("method") {
            method = Some(option.value()?.parse::<LitStr>()?.value());
        } else {
            return Err(
                option.error("expected `no_side_effects`, `effects_last`, `stays_inside`, `inline` or `method`")
            );
        }
        Ok(())
    });
    parse_macro_input!(arguments with options);
    let flush = if stays_inside { quote!() } else { quote!(call.vm.flush()?;) };
    expand(parse_macro_input!(item), &effects, &inline, &flush, method).unwrap_or_else(Error::into_compile_error).into()
}

enum Presence {
    Required,
    Default(Expr),
    Optional,
    Variadic,
}

struct Parameter {
    name: String,
    rust_type: Tokens,
    presence: Presence,
    prefers_reference: bool,
    takes_names: bool,
    class: Option<LitStr>,
}

impl Parameter {
    /// Reads a parameter, and takes from it the attributes that Rust does not know.
    fn parse(parameter: &mut PatType) -> syn::Result<Self> {
        let Pat::Ident(pattern) = &*parameter.pat else {
            return Err(Error::new_spanned(parameter, "a builtin's parameter needs a name"));
        };
        let name = pattern.ident.unraw().to_string().trim_start_matches('_').to_owned();
        let rust_type = parameter.ty.to_token_stream();
        let is_variadic = rust_type.to_string().replace(' ', "") == "&[Value]";
        let mut presence = if is_variadic { Presence::Variadic } else { Presence::Required };
        let (mut prefers_reference, mut takes_names, mut class) = (false, false, None);
        for attribute in parameter.attrs.drain(..) {
            match attribute.path().require_ident()?.to_string().as_str() {
                "default" => presence = Presence::Default(attribute.parse_args()?),
                "optional" => presence = Presence::Optional,
                "prefer_reference" => prefers_reference = true,
                "forwarded" => takes_names = true,
                "instance_of" => class = Some(attribute.parse_args()?),
                _ => return Err(Error::new_spanned(attribute, "not an attribute of a builtin's parameter")),
            }
        }
        Ok(Self { name, rust_type, presence, prefers_reference, takes_names, class })
    }

    /// The expression for a leading parameter that is not one of PHP's.
    fn context(&self, is_method: bool) -> Option<Tokens> {
        match self.name.as_str() {
            "vm" => Some(quote!(call.vm)),
            "call" => Some(quote!(call)),
            "this" if is_method => Some(quote!(call.this())),
            "class" if is_method && self.rust_type.to_string().ends_with("Class") => Some(quote!(call.called_class())),
            _ => None,
        }
    }

    /// The type whose `Argument` describes one argument.
    fn argument_type(&self) -> Tokens {
        let rust_type = &self.rust_type;
        match self.presence {
            Presence::Optional => quote!(<#rust_type as IntoIterator>::Item),
            Presence::Variadic => quote!(&::minivm_runtime::Value),
            _ => quote!(#rust_type),
        }
    }

    fn declaration(&self) -> Tokens {
        let (Self { name, prefers_reference, takes_names, .. }, argument) = (self, self.argument_type());
        let optional = !matches!(self.presence, Presence::Required);
        let variadic = matches!(self.presence, Presence::Variadic);
        quote!(api::Parameter {
            name: #name,
            by_reference: #prefers_reference || <#argument as api::Argument>::BY_REFERENCE,
            accepts_value: #prefers_reference,
            optional: #optional,
            variadic: #variadic,
            takes_names: #takes_names,
        })
    }

    fn expectation(&self) -> Tokens {
        let (argument, has_default) = (self.argument_type(), matches!(self.presence, Presence::Default(_)));
        let class = self.class.as_ref().map_or(quote!(None), |class| quote!(Some(#class)));
        quote!(api::Expected { types: <#argument as api::Argument>::TYPES, class: #class, has_default: #has_default })
    }

    /// An expression for the argument, which leaves the block `'exact` unless it has the right type as it stands.
    fn extraction(&self, index: usize) -> Tokens {
        let guard = self.class.as_ref().map(|class| quote!(if !call.is_foreign_object(value, #class)));
        let take = quote!(match api::Argument::take(value, call.vm) {
            Some(taken) #guard => taken,
            _ => break 'exact,
        });
        match &self.presence {
            Presence::Required => quote!({ let value = &call.arguments[#index]; #take }),
            Presence::Default(default) => {
                quote!(match call.arguments.get(#index) { Some(value) if !value.is_undef() => #take, _ => #default })
            }
            Presence::Optional => quote!(match call.arguments.get(#index) { Some(value) => Some(#take), None => None }),
            Presence::Variadic => quote!(call.arguments.get(#index..).unwrap_or_default()),
        }
    }
}

fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let first = words.next().unwrap_or_default().to_owned();
    words.filter(|word| !word.is_empty()).fold(first, |name, word| name + &word[..1].to_uppercase() + &word[1..])
}

fn expand(
    mut function: ItemFn,
    effects: &Tokens,
    inline: &Tokens,
    flush: &Tokens,
    method: Option<String>,
) -> syn::Result<Tokens> {
    let parse = |input: &mut FnArg| match input {
        FnArg::Typed(parameter) => Parameter::parse(parameter),
        FnArg::Receiver(receiver) => Err(Error::new_spanned(receiver, "a builtin is a free function")),
    };
    let mut parameters = function.sig.inputs.iter_mut().map(parse).collect::<syn::Result<Vec<_>>>()?;
    let context: Vec<_> = parameters.iter().map_while(|parameter| parameter.context(method.is_some())).collect();
    parameters.drain(..context.len());
    if method.is_some() {
        parameters.iter_mut().for_each(|parameter| parameter.name = camel_case(&parameter.name));
    }

    let required = parameters.iter().filter(|parameter| matches!(parameter.presence, Presence::Required)).count();
    let is_variadic = parameters.iter().any(|parameter| matches!(parameter.presence, Presence::Variadic));
    let most = (!is_variadic).then_some(parameters.len());
    let counts = most.map_or(quote!(#required..), |most| quote!(#required..=#most));
    let locals: Vec<_> = (0..parameters.len()).map(|index| format_ident!("argument{index}")).collect();
    let extractions = parameters.iter().enumerate().map(|(index, parameter)| parameter.extraction(index));
    let rust_types = parameters.iter().map(|parameter| &parameter.rust_type);
    let declarations = parameters.iter().map(Parameter::declaration);
    let expectations = parameters.iter().map(Parameter::expectation);
    let (ident, name) = (&function.sig.ident, method.unwrap_or_else(|| function.sig.ident.unraw().to_string()));
    let visibility = &function.vis;
    Ok(quote! {
        #function

        #[allow(non_camel_case_types)]
        #visibility enum #ident {}

        impl #ident {
            #visibility const BUILTIN: ::minivm_runtime::builtin::Builtin = {
                use ::minivm_runtime::builtin as api;
                fn run_builtin(call: &api::Call) -> ::std::result::Result<::minivm_runtime::Value, ::minivm_runtime::Throw> {
                    'exact: {
                        if !(#counts).contains(&call.arguments.len()) {
                            break 'exact;
                        }
                        #(let #locals: #rust_types = #extractions;)*
                        #flush
                        let result = api::Return::into_result(#ident(#(#context,)* #(#locals),*));
                        // A profiler knows the builtin by this frame, which a tail call would take away.
                        ::std::hint::black_box(());
                        return result;
                    }
                    call.coerce_and_run(const { &[#(#expectations),*] })
                }
                api::Builtin {
                    name: #name,
                    parameters: &[#(#declarations),*],
                    effects: api::Effects::#effects,
                    inline: #inline,
                    run: run_builtin,
                }
            };
        }
    })
}
