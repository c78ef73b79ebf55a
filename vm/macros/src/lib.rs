//! The attributes that make a Rust function a builtin, and an `impl` a builtin class.
//!
//! Both enter what they declare with `register!`, which `extension!` defines for the modules of its folder.

mod class;
mod options;
mod parameter;
mod routine;

use proc_macro::TokenStream;
use quote::quote;
use syn::ext::IdentExt;
use syn::{Error, ItemFn, ItemImpl, parse_macro_input};

use crate::class::ClassOptions;
use crate::options::Options;
use crate::routine::Routine;

/// Declares a builtin whose PHP name, parameters and types are the function's own.
///
/// Options:
/// - `no_side_effects`, `effects_last` and `inline = Form` fill in the `Builtin`'s fields of those meanings.
/// - Output is flushed before the call, unless the builtin has one of the first two, or declares with `stays_inside` that
///   it neither affects, observes nor waits for anything outside the process, except by printing or calling back.
/// - `returns = "string|false"` is for a result whose Rust type says less than PHP's. An empty one is no type.
/// - `deprecated = "8.2, use other() instead"` raises that on each call.
/// - `miscounted = function` gives the error for a wrong number of arguments, where that is not the usual one.
/// - `alias(other, another)` gives it more names.
/// - `unlisted` enters it nowhere. Its declaration is the constant `NAME::BUILTIN` in any case.
///
/// Parameters:
/// - A first one called `vm` is the `&Vm`, and one called `call` is the `&Call`.
/// - Any other's type implements `Argument`, and the result's `Return`. A last one of type `&[Value]` is variadic.
/// - `#[default(value)]` makes it optional. `#[default(value, "PHP_INT_MAX")]` also says how PHP spells that.
/// - So does `#[optional]`, on an `Option<T>` that is `None` only if the argument is left out. With `#[optional("[]")]`
///   Reflection shows a default, and named arguments can skip it.
/// - `#[named("$other")]` is for one whose name in PHP is not Rust's.
/// - `#[instance_of("Class")]` narrows the objects that its type allows.
/// - `#[declared("array|string")]` is for one whose body checks the type, as `returns` is for the result.
/// - `#[sensitive]` keeps a secret out of backtraces.
/// - `#[prefer_reference]` passes a variable by reference and anything else by value.
/// - `#[forwarded]` lets a variadic one take named arguments too, for `Call::forwarded_arguments`.
#[proc_macro_attribute]
pub fn builtin(arguments: TokenStream, item: TokenStream) -> TokenStream {
    let mut options = Options::default();
    let parser = syn::meta::parser(|option| options.read(&option));
    parse_macro_input!(arguments with parser);
    expand_function(parse_macro_input!(item), &options).unwrap_or_else(Error::into_compile_error).into()
}

fn expand_function(mut function: ItemFn, options: &Options) -> syn::Result<proc_macro2::TokenStream> {
    let routine = Routine::parse(&mut function.sig, false)?;
    let (ident, visibility) = (&function.sig.ident, &function.vis);
    let declaration = routine.declaration(&ident.unraw().to_string(), options, Some(quote!(#ident)), None);
    let aliases = &options.aliases;
    let entries = (!options.is_unlisted).then(|| {
        quote! {
            register!(Function(&#ident::BUILTIN));
            #(register!(Function(&::minivm_runtime::builtin::Builtin { name: #aliases, ..#ident::BUILTIN }));)*
        }
    });
    Ok(quote! {
        #function

        #[allow(non_camel_case_types)]
        #visibility enum #ident {}

        impl #ident {
            #visibility const BUILTIN: ::minivm_runtime::builtin::Builtin = #declaration;
        }

        #entries
    })
}

/// Declares a class. `impl Name for State` has methods whose `self` is the object's state, and `impl Name` is for a class
/// without any. Either defines `Name` for Rust too, as a trait or a type.
///
/// Options:
/// - `name = "Random\\Randomizer"`, where PHP's name is not Rust's.
/// - `interface`, `abstract`, `final`, `extends = "Parent"`, `implements = "One, Other"` and `attribute = "Attribute(1)"`.
/// - `cases(One, Other)` or `cases(One = "one")` makes it an enum.
/// - `of = function` gets the state from the object, and may fail. Otherwise it is the object's `native` state.
/// - `handlers = CONSTANT` gives its `Handlers`. Otherwise it has its parent's.
/// - `virtuals = CONSTANT` gives a slice of its `Virtual` properties.
/// - `stays_inside` and `tentative` hold for all of its methods.
///
/// `#[property("public string $name")]` follows for each property. The members are:
/// - A `const` of type `i64` or `&str`, which may be `#[deprecated = "8.5, why"]`.
/// - A function, as under [`builtin`], whose name and parameters PHP knows in camel case. Beside `vm` and `call` it may take
///   `this: &Object`, or `class: &'static Class` for the class that it was called on. Without a body it is abstract.
/// - `alias!(Other: same_name, new_name = old_name)`, for methods that are another class's, or with `Self` its own.
///
/// `#[method(...)]` on either takes the options of a builtin, and `static`, `final`, `protected`, `private`, `name = "..."`
/// and `no_discard = "why"`. `tentative` marks a return type that PHP gained late, so that a subclass that ignores it is only
/// deprecated, and `firm` is the opposite. In `returns`, `Self` is the class. With `takes_object`, a static
/// method that is called on an object has that as its context.
#[proc_macro_attribute]
pub fn class(arguments: TokenStream, item: TokenStream) -> TokenStream {
    let mut options = ClassOptions::default();
    let parser = syn::meta::parser(|option| options.read(&option));
    parse_macro_input!(arguments with parser);
    class::expand(parse_macro_input!(item as ItemImpl), &options).unwrap_or_else(Error::into_compile_error).into()
}
