//! From an `impl` to a `BuiltinClass`.

use proc_macro2::TokenStream as Tokens;
use quote::{ToTokens, format_ident, quote};
use syn::ext::IdentExt;
use syn::meta::ParseNestedMeta;
use syn::parse::ParseStream;
use syn::{
    Attribute, Error, Expr, FnArg, Ident, ImplItem, ImplItemConst, ImplItemMacro, ItemImpl, LitStr, Signature, Token,
    TraitItemFn, parse_quote,
};

use crate::options::{Options, optional_text, text_of, word_of};
use crate::routine::{Routine, camel_case};

#[derive(Default)]
pub struct ClassOptions {
    name: Option<String>,
    keywords: Option<&'static str>,
    extends: Option<String>,
    implements: Option<String>,
    attribute: Option<String>,
    cases: Vec<Tokens>,
    of: Option<Expr>,
    handlers: Option<Expr>,
    virtuals: Option<Expr>,
    /// What its methods start from.
    methods: Options,
}

impl ClassOptions {
    pub fn read(&mut self, option: &ParseNestedMeta) -> syn::Result<()> {
        match word_of(option)?.as_str() {
            "name" => self.name = Some(text_of(option)?),
            "interface" => self.keywords = Some("interface"),
            "abstract" => self.keywords = Some("abstract class"),
            "final" => self.keywords = Some("final class"),
            "readonly" => self.keywords = Some("final readonly class"),
            "extends" => self.extends = Some(text_of(option)?),
            "implements" => self.implements = Some(text_of(option)?),
            "attribute" => self.attribute = Some(text_of(option)?),
            "cases" => {
                self.keywords = Some("enum");
                option.parse_nested_meta(|case| {
                    let value = case.input.peek(Token![=]).then(|| text_of(&case)).transpose()?;
                    let (name, value) = (word_of(&case)?, optional_text(value.as_deref()));
                    self.cases.push(quote!((#name, #value)));
                    Ok(())
                })?;
            }
            "of" => self.of = Some(option.value()?.parse()?),
            "handlers" => self.handlers = Some(option.value()?.parse()?),
            "virtuals" => self.virtuals = Some(option.value()?.parse()?),
            "stays_inside" | "tentative" => self.methods.read(option)?,
            _ => return Err(option.error("not an option of a class")),
        }
        Ok(())
    }
}

/// Removes the attributes of that name, and returns them.
fn take_attributes(attributes: &mut Vec<Attribute>, name: &str) -> Vec<Attribute> {
    attributes.extract_if(.., |attribute| attribute.path().is_ident(name)).collect()
}

fn method_options(attributes: &mut Vec<Attribute>, mut options: Options) -> syn::Result<Options> {
    for attribute in take_attributes(attributes, "method") {
        attribute.parse_nested_meta(|option| options.read(&option))?;
    }
    Ok(options)
}

/// The Rust constant that holds a method's `Builtin`.
fn constant_for(method: &Ident) -> Ident {
    format_ident!("METHOD_{}", method.unraw().to_string().to_uppercase())
}

struct Class<'a> {
    options: &'a ClassOptions,
    name: String,
    /// The path that its functions and constants are under.
    owner: Tokens,
    state: Tokens,
    constant_names: Vec<String>,
    constants: Vec<Tokens>,
    methods: Vec<(Ident, Tokens)>,
    /// The members as a trait declares them.
    required: Vec<Tokens>,
}

impl Class<'_> {
    fn add_constant(&mut self, constant: &mut ImplItemConst) -> syn::Result<()> {
        let (ident, kind, owner) = (&constant.ident, &constant.ty, &self.owner);
        let variant = if kind.to_token_stream().to_string() == "i64" { quote!(Int) } else { quote!(String) };
        let (name, mut value) = (ident.to_string(), quote!(api::Constant::#variant(#owner::#ident)));
        for attribute in take_attributes(&mut constant.attrs, "deprecated") {
            let since = &attribute.meta.require_name_value()?.value;
            value = quote!(api::Constant::Deprecated(&#value, #since));
        }
        self.constants.push(quote!((#name, #value)));
        self.constant_names.push(name);
        self.required.push(quote!(const #ident: #kind;));
        Ok(())
    }

    fn method_name(&self, method: &Ident, options: &Options) -> String {
        let name = options.name.clone().unwrap_or_else(|| camel_case(&method.unraw().to_string()));
        format!("{}::{name}", self.name)
    }

    fn add_method(
        &mut self,
        attributes: &mut Vec<Attribute>,
        signature: &mut Signature,
        has_body: bool,
    ) -> syn::Result<()> {
        let mut options = method_options(attributes, self.options.methods.clone())?;
        let mut routine = Routine::parse(signature, true)?;
        let defaults = routine.parameters.iter_mut().filter_map(|parameter| parameter.default.as_mut());
        for default in defaults.filter(|default| self.constant_names.contains(default)) {
            *default = format!("{}::{default}", self.name);
        }
        if !has_body && self.options.keywords != Some("interface") {
            options.modifiers.insert_str(0, "abstract ");
        }
        let (ident, owner, state) = (&signature.ident, &self.owner, &self.state);
        let state = routine.has_receiver.then(|| match &self.options.of {
            // Through a variable, what it gives may be the state or any pointer to it.
            Some(of) => quote!(&{ let state = #of(call.this())?; (state,) }.0),
            None => quote!(call.this().native::<#state>()),
        });
        let (name, body) = (self.method_name(ident, &options), has_body.then(|| quote!(#owner::#ident)));
        self.methods.push((constant_for(ident), routine.declaration(&name, &options, body, state)));
        if has_body {
            let mut bare = signature.clone();
            for input in &mut bare.inputs {
                match input {
                    FnArg::Typed(parameter) => parameter.pat = parse_quote!(_),
                    FnArg::Receiver(_) => {}
                }
            }
            self.required.push(quote!(#bare;));
        }
        Ok(())
    }

    fn add_aliases(&mut self, item: &mut ImplItemMacro) -> syn::Result<()> {
        if !item.mac.path.is_ident("alias") {
            return Err(Error::new_spanned(item, "the only macro in a class is `alias!`"));
        }
        let is_tentative = Some(self.options.methods.is_tentative == Some(true));
        let options = method_options(&mut item.attrs, Options { is_tentative, ..Options::default() })?;
        let read_pair = |input: ParseStream| {
            let new = input.call(Ident::parse_any)?;
            let old = if input.parse::<Option<Token![=]>>()?.is_some() { input.parse()? } else { new.clone() };
            Ok((new, old))
        };
        let (source, pairs) = item.mac.parse_body_with(|input: ParseStream| {
            let (source, _) = (input.call(Ident::parse_any)?, input.parse::<Token![:]>()?);
            Ok((source, input.parse_terminated(read_pair, Token![,])?))
        })?;
        for (new, old) in pairs {
            let original = match source == "Self" {
                true => constant_for(&old).into_token_stream(),
                false => {
                    let old = old.unraw().to_string();
                    quote!(*#source.aliased(#old))
                }
            };
            let (name, fields) = (self.method_name(&new, &options), options.fields(&quote!(*(#original).notes)));
            self.methods.push((constant_for(&new), quote!(api::Builtin { name: #name, #fields ..#original })));
        }
        Ok(())
    }
}

pub fn expand(mut block: ItemImpl, options: &ClassOptions) -> syn::Result<Tokens> {
    let state = block.self_ty.to_token_stream();
    let (ident, owner) = match &block.trait_ {
        Some((_, path, _)) => (path.require_ident()?.clone(), quote!(<#state as #path>)),
        None => (syn::parse2(state.clone())?, state.clone()),
    };
    let name = options.name.clone().unwrap_or_else(|| ident.to_string());
    let (constant_names, constants, methods, required) = Default::default();
    let mut class = Class { options, name, owner, state, constant_names, constants, methods, required };
    for item in &mut block.items {
        match item {
            ImplItem::Const(constant) => class.add_constant(constant)?,
            ImplItem::Fn(method) => class.add_method(&mut method.attrs, &mut method.sig, true)?,
            ImplItem::Macro(aliases) => class.add_aliases(aliases)?,
            other => {
                let mut method: TraitItemFn = syn::parse2(other.to_token_stream())?;
                class.add_method(&mut method.attrs, &mut method.sig, false)?;
            }
        }
    }
    block.items.retain(|item| matches!(item, ImplItem::Const(_) | ImplItem::Fn(_)));
    let properties = take_attributes(&mut block.attrs, "property");
    let properties = properties.iter().map(Attribute::parse_args::<LitStr>).collect::<syn::Result<Vec<_>>>()?;

    let Class { name, constants, methods, required, .. } = class;
    let definition = match block.trait_ {
        _ if block.items.is_empty() => quote!(),
        Some(_) => quote!(pub(crate) trait #ident { #(#required)* } #block),
        None => quote!(pub(crate) enum #ident {} #block),
    };
    let (method_constants, declarations): (Vec<_>, Vec<_>) = methods.into_iter().unzip();
    let (keywords, cases) = (options.keywords.unwrap_or("class"), &options.cases);
    let [extends, implements, attribute] =
        [&options.extends, &options.implements, &options.attribute].map(|text| optional_text(text.as_deref()));
    let handlers = options.handlers.as_ref().map_or(quote!(None), |handlers| quote!(Some(&#handlers)));
    let virtuals = options.virtuals.as_ref().map_or(quote!(&[]), ToTokens::to_token_stream);
    Ok(quote! {
        #[allow(non_camel_case_types, private_interfaces, clippy::too_many_arguments, clippy::wrong_self_convention)]
        #definition

        #[allow(non_upper_case_globals)]
        pub(crate) static #ident: ::minivm_runtime::builtin::BuiltinClass = {
            use ::minivm_runtime::builtin as api;
            #(const #method_constants: api::Builtin = #declarations;)*
            api::BuiltinClass {
                name: #name,
                keywords: #keywords,
                extends: #extends,
                implements: #implements,
                attribute: #attribute,
                cases: &[#(#cases),*],
                constants: &[#(#constants),*],
                properties: &[#(#properties),*],
                virtuals: #virtuals,
                methods: &[#(#method_constants),*],
                handlers: #handlers,
            }
        };

        register!(Class(&#ident));
    })
}
