//! `Normalizer`.

extension!(intl, INTL_MEMBERS, Extension { name: "intl", is_partial: true });

mod graphemes;

use std::borrow::Cow;

use icu_casemap::CaseMapper;
use icu_normalizer::properties::{CanonicalDecomposition, Decomposed};
use icu_normalizer::{ComposingNormalizer, DecomposingNormalizer};
use icu_properties::CodePointSetData;
use icu_properties::props::DefaultIgnorableCodePoint;

use crate::prelude::*;

const FORM_D: i64 = 4;
const FORM_KD: i64 = 8;
const FORM_C: i64 = 16;
const FORM_KC: i64 = 32;
const FORM_KC_CF: i64 = 48;

fn normalized(text: &str, form: i64) -> Option<Cow<'_, str>> {
    Some(match form {
        FORM_D => DecomposingNormalizer::new_nfd().normalize(text),
        FORM_KD => DecomposingNormalizer::new_nfkd().normalize(text),
        FORM_C => ComposingNormalizer::new_nfc().normalize(text),
        FORM_KC => ComposingNormalizer::new_nfkc().normalize(text),
        FORM_KC_CF => {
            let mut folded = CaseMapper::new().fold_string(&normalized(text, FORM_KD)?).into_owned();
            folded.retain(|character| !CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(character));
            normalized(&folded, FORM_KC)?.into_owned().into()
        }
        _ => return None,
    })
}

#[builtin(stays_inside)]
fn normalizer_normalize(
    call: &Call,
    string: &Str,
    #[default(FORM_C, "Normalizer::FORM_C")] form: i64,
) -> Result<OrFalse<Str>> {
    call.require(normalized("", form).is_some(), 2, "must be a a valid normalization form")?;
    Ok(OrFalse(string.as_utf8().and_then(|text| normalized(text, form)).map(|text| match text {
        Cow::Borrowed(_) => string.clone(),
        Cow::Owned(text) => text.as_str().into(),
    })))
}

#[builtin(stays_inside)]
fn normalizer_is_normalized(
    call: &Call,
    string: &Str,
    #[default(FORM_C, "Normalizer::FORM_C")] form: i64,
) -> Result<bool> {
    Ok(normalizer_normalize(call, string, form)?.0.is_some_and(|normal| normal == *string))
}

#[builtin(stays_inside)]
fn normalizer_get_raw_decomposition(
    string: &Str,
    #[default(FORM_C, "Normalizer::FORM_C")] form: i64,
) -> Result<Option<String>> {
    let mut characters = string.as_utf8().unwrap_or_default().chars();
    let (Some(character), None) = (characters.next(), characters.next()) else { return Ok(None) };
    match CanonicalDecomposition::new().decompose(character) {
        Decomposed::Singleton(only) => Ok(Some(only.into())),
        Decomposed::Expansion(first, second) => Ok(Some(String::from_iter([first, second]))),
        Decomposed::Default
            if normalized(&character.to_string(), form).is_none_or(|own| own.chars().eq([character])) =>
        {
            Ok(None)
        }
        Decomposed::Default => Err(Throw::unsupported("raw decompositions for compatibility")),
    }
}

#[class(tentative, stays_inside)]
impl Normalizer {
    const FORM_D: i64 = FORM_D;
    const NFD: i64 = FORM_D;
    const FORM_KD: i64 = FORM_KD;
    const NFKD: i64 = FORM_KD;
    const FORM_C: i64 = FORM_C;
    const NFC: i64 = FORM_C;
    const FORM_KC: i64 = FORM_KC;
    const NFKC: i64 = FORM_KC;
    const FORM_KC_CF: i64 = FORM_KC_CF;
    const NFKC_CF: i64 = FORM_KC_CF;

    #[method(static)]
    fn normalize(call: &Call, string: &Str, #[default(FORM_C)] form: i64) -> Result<OrFalse<Str>> {
        normalizer_normalize(call, string, form)
    }

    #[method(static)]
    fn is_normalized(call: &Call, string: &Str, #[default(FORM_C)] form: i64) -> Result<bool> {
        normalizer_is_normalized(call, string, form)
    }

    #[method(static)]
    fn get_raw_decomposition(string: &Str, #[default(FORM_C)] form: i64) -> Result<Option<String>> {
        normalizer_get_raw_decomposition(string, form)
    }
}
