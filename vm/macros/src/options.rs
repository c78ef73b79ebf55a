//! What stands in `#[builtin(...)]` and `#[method(...)]`.

use proc_macro2::TokenStream as Tokens;
use quote::quote;
use syn::ext::IdentExt;
use syn::meta::ParseNestedMeta;
use syn::{Ident, LitStr};

#[derive(Clone, Default)]
pub struct Options {
    /// A variant of `Effects` other than `Anything`.
    pub effects: Option<Tokens>,
    pub stays_inside: bool,
    pub inline: Option<Ident>,
    pub miscounted: Option<Ident>,
    pub returns: Option<String>,
    pub deprecated: Option<String>,
    pub no_discard: Option<String>,
    pub aliases: Vec<String>,
    pub is_unlisted: bool,
    pub takes_object: bool,
    pub name: Option<String>,
    /// Keywords, each with a space after it.
    pub modifiers: String,
    pub is_tentative: Option<bool>,
}

pub fn word_of(option: &ParseNestedMeta) -> syn::Result<String> {
    Ok(option.path.require_ident()?.unraw().to_string())
}

pub fn text_of(option: &ParseNestedMeta) -> syn::Result<String> {
    Ok(option.value()?.parse::<LitStr>()?.value())
}

pub fn optional_text(text: Option<&str>) -> Tokens {
    text.map_or(quote!(None), |text| quote!(Some(#text)))
}

impl Options {
    pub fn read(&mut self, option: &ParseNestedMeta) -> syn::Result<()> {
        match word_of(option)?.as_str() {
            "no_side_effects" => (self.effects, self.stays_inside) = (Some(quote!(None)), true),
            "effects_last" => (self.effects, self.stays_inside) = (Some(quote!(Last)), true),
            "stays_inside" => self.stays_inside = true,
            "inline" => self.inline = Some(option.value()?.parse()?),
            "miscounted" => self.miscounted = Some(option.value()?.parse()?),
            "returns" => self.returns = Some(text_of(option)?),
            "deprecated" => self.deprecated = Some(text_of(option)?),
            "no_discard" => self.no_discard = Some(text_of(option)?),
            "alias" => option.parse_nested_meta(|alias| word_of(&alias).map(|name| self.aliases.push(name)))?,
            "takes_object" => self.takes_object = true,
            "unlisted" => self.is_unlisted = true,
            "name" => self.name = Some(text_of(option)?),
            keyword @ ("static" | "final" | "protected" | "private") => self.modifiers += &format!("{keyword} "),
            "tentative" => self.is_tentative = Some(true),
            "firm" => self.is_tentative = Some(false),
            _ => return Err(option.error("not an option of a builtin")),
        }
        Ok(())
    }

    /// The fields of a `Builtin` that only an option gives, as far as there is one. `notes` has the other notes.
    pub fn fields(&self, notes: &Tokens) -> Tokens {
        let text = |field: Tokens, text: &Option<String>| text.as_ref().map(|text| quote!(#field: Some(#text),));
        let texts = [
            text(quote!(declared_result), &self.returns),
            text(quote!(deprecated), &self.deprecated),
            text(quote!(no_discard), &self.no_discard),
            self.takes_object.then(|| quote!(takes_object: true,)),
        ];
        let (is_tentative, modifiers) = (self.is_tentative.iter(), &self.modifiers);
        let modifiers = (!modifiers.is_empty()).then(|| quote!(modifiers: Some(#modifiers),));
        quote! {
            #(is_tentative: #is_tentative,)*
            #[allow(clippy::needless_update)]
            notes: &api::Notes { #(#texts)* #modifiers ..#notes },
        }
    }
}
