//! One parameter of a builtin: how it is declared to the VM, and how its argument is taken.

use proc_macro2::TokenStream as Tokens;
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::parse::ParseStream;
use syn::{Error, Expr, LitStr, Meta, Pat, PatType, Token};

pub enum Presence {
    Required,
    Default(Expr),
    Optional,
    Variadic,
}

pub struct Parameter {
    pub name: String,
    pub rust_type: Tokens,
    pub presence: Presence,
    /// As PHP spells it.
    pub default: Option<String>,
    declared: Option<String>,
    prefers_reference: bool,
    takes_names: bool,
    is_sensitive: bool,
    class: Option<String>,
}

/// A default in PHP's spelling, if that follows from Rust's.
fn spell(value: &Expr) -> Option<String> {
    let text = value.to_token_stream().to_string();
    match value {
        Expr::Lit(_) if text.starts_with("0o") => Some(text.replace('o', "")),
        Expr::Lit(_) => Some(text.trim_start_matches('b').to_owned()),
        Expr::Unary(_) => Some(text.replace(' ', "")),
        Expr::Path(path) => match path.path.segments.last()?.ident.to_string().as_str() {
            "None" | "NULL" => Some("null".into()),
            constant => Some(constant.into()),
        },
        Expr::Binary(both) => {
            Some(format!("{} {} {}", spell(&both.left)?, both.op.to_token_stream(), spell(&both.right)?))
        }
        _ => None,
    }
}

fn read_default(input: ParseStream) -> syn::Result<(Expr, String)> {
    let value: Expr = input.parse()?;
    let spelling = match input.parse::<Option<Token![,]>>()? {
        Some(_) => input.parse::<LitStr>()?.value(),
        None => spell(&value).ok_or_else(|| Error::new_spanned(&value, "say after a comma how PHP spells this"))?,
    };
    Ok((value, spelling))
}

impl Parameter {
    /// Reads a parameter, and takes from it the attributes that Rust does not know.
    pub fn parse(parameter: &mut PatType) -> syn::Result<Self> {
        let Pat::Ident(pattern) = &*parameter.pat else {
            return Err(Error::new_spanned(parameter, "a builtin's parameter needs a name"));
        };
        let name = pattern.ident.unraw().to_string().trim_start_matches('_').to_owned();
        let rust_type = parameter.ty.to_token_stream();
        let is_variadic = rust_type.to_string().replace(' ', "") == "&[Value]";
        let presence = if is_variadic { Presence::Variadic } else { Presence::Required };
        let (default, declared, prefers_reference, takes_names, is_sensitive, class) = Default::default();
        let mut own =
            Self { name, rust_type, presence, default, declared, prefers_reference, takes_names, is_sensitive, class };
        for attribute in parameter.attrs.drain(..) {
            let text = || attribute.parse_args::<LitStr>().map(|text| Some(text.value()));
            match attribute.path().require_ident()?.to_string().as_str() {
                "default" => {
                    let (value, spelling) = attribute.parse_args_with(read_default)?;
                    (own.presence, own.default) = (Presence::Default(value), Some(spelling));
                }
                "optional" if matches!(attribute.meta, Meta::Path(_)) => own.presence = Presence::Optional,
                "optional" => (own.presence, own.default) = (Presence::Optional, text()?),
                "declared" => own.declared = text()?,
                "prefer_reference" => own.prefers_reference = true,
                "sensitive" => own.is_sensitive = true,
                "forwarded" => own.takes_names = true,
                "named" => own.name = text()?.unwrap_or_default(),
                "instance_of" => own.class = text()?,
                _ => return Err(Error::new_spanned(attribute, "not an attribute of a builtin's parameter")),
            }
        }
        Ok(own)
    }

    /// The expression for a leading parameter that is not one of PHP's.
    pub fn context(&self, is_method: bool) -> Option<Tokens> {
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

    /// Adds its words to `text`.
    pub fn declaration(&self, text: &mut String) -> Tokens {
        let (Self { prefers_reference, takes_names, is_sensitive, .. }, argument) = (self, self.argument_type());
        let optional = !matches!(self.presence, Presence::Required);
        let variadic = matches!(self.presence, Presence::Variadic);
        let words = [Some(&self.name), self.class.as_ref(), self.declared.as_ref(), self.default.as_ref()];
        let spans = words.map(|word| {
            let Some(word) = word else { return quote!(None) };
            let (start, len) = (text.len() as u16, word.len() as u16);
            *text += word;
            quote!(Some((#start, #len)))
        });
        quote!(api::Parameter {
            words: [#(#spans),*],
            types: <#argument as api::Argument>::TYPES,
            by_reference: #prefers_reference || <#argument as api::Argument>::BY_REFERENCE,
            accepts_value: #prefers_reference,
            optional: #optional,
            variadic: #variadic,
            takes_names: #takes_names,
            is_sensitive: #is_sensitive,
        })
    }

    /// An expression for the argument, which leaves the block `'exact` unless it has the right type as it stands.
    pub fn extraction(&self, index: usize) -> Tokens {
        let guard = self.class.as_ref().map(|class| quote!(if !call.is_foreign_object(value, #class)));
        let take = quote!(match api::Argument::take(value, call.vm) {
            Some(taken) #guard => taken,
            _ => break 'exact,
        });
        let is_given = self.default.as_ref().map(|_| quote!(if !value.is_undef()));
        match &self.presence {
            Presence::Required => quote!({ let value = &call.arguments[#index]; #take }),
            Presence::Default(default) => {
                quote!(match call.arguments.get(#index) { Some(value) #is_given => #take, _ => #default })
            }
            Presence::Optional => {
                quote!(match call.arguments.get(#index) { Some(value) #is_given => Some(#take), _ => None })
            }
            Presence::Variadic => quote!(call.arguments.get(#index..).unwrap_or_default()),
        }
    }
}
