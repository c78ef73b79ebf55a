//! A certificate as `openssl_x509_parse` describes it, in OpenSSL's words.

use std::net::IpAddr;

use minivm_stdlib::support::digest;
use x509_cert::attr::AttributeTypeAndValue;
use x509_cert::der::asn1::{Any, ObjectIdentifier};
use x509_cert::der::{Decode, Encode, Tag, Tagged};
use x509_cert::ext::Extension;
use x509_cert::ext::pkix::name::GeneralName;
use x509_cert::ext::pkix::{
    AuthorityInfoAccessSyntax, AuthorityKeyIdentifier, BasicConstraints, ExtendedKeyUsage, KeyUsage, SubjectAltName,
    SubjectKeyIdentifier,
};
use x509_cert::name::Name;
use x509_cert::time::Time;

use super::certificates::Certificate;
use super::hex;
use crate::prelude::{Array, Key, Result, Str, Value, bytes, record};

/// The identifier, the short name and the long name.
const FIELDS: [(&str, &str, &str); 17] = [
    ("2.5.4.3", "CN", "commonName"),
    ("2.5.4.4", "SN", "surname"),
    ("2.5.4.5", "serialNumber", "serialNumber"),
    ("2.5.4.6", "C", "countryName"),
    ("2.5.4.7", "L", "localityName"),
    ("2.5.4.8", "ST", "stateOrProvinceName"),
    ("2.5.4.9", "street", "streetAddress"),
    ("2.5.4.10", "O", "organizationName"),
    ("2.5.4.11", "OU", "organizationalUnitName"),
    ("2.5.4.12", "title", "title"),
    ("2.5.4.15", "businessCategory", "businessCategory"),
    ("2.5.4.17", "postalCode", "postalCode"),
    ("2.5.4.42", "GN", "givenName"),
    ("2.5.4.97", "organizationIdentifier", "organizationIdentifier"),
    ("1.2.840.113549.1.9.1", "emailAddress", "emailAddress"),
    ("0.9.2342.19200300.100.1.1", "UID", "userId"),
    ("0.9.2342.19200300.100.1.25", "DC", "domainComponent"),
];

pub struct SignatureKind {
    identifier: &'static str,
    short: &'static str,
    long: &'static str,
    number: i64,
    pub digest: Option<&'static str>,
}

pub fn signature_kind(identifier: ObjectIdentifier) -> Option<SignatureKind> {
    let kinds = [
        ("1.2.840.113549.1.1.4", "RSA-MD5", "md5WithRSAEncryption", 8, Some("md5")),
        ("1.2.840.113549.1.1.5", "RSA-SHA1", "sha1WithRSAEncryption", 65, Some("sha1")),
        ("1.2.840.113549.1.1.10", "RSASSA-PSS", "rsassaPss", 912, None),
        ("1.2.840.113549.1.1.11", "RSA-SHA256", "sha256WithRSAEncryption", 668, Some("sha256")),
        ("1.2.840.113549.1.1.12", "RSA-SHA384", "sha384WithRSAEncryption", 669, Some("sha384")),
        ("1.2.840.113549.1.1.13", "RSA-SHA512", "sha512WithRSAEncryption", 670, Some("sha512")),
        ("1.2.840.10045.4.3.2", "ecdsa-with-SHA256", "ecdsa-with-SHA256", 794, Some("sha256")),
        ("1.2.840.10045.4.3.3", "ecdsa-with-SHA384", "ecdsa-with-SHA384", 795, Some("sha384")),
        ("1.2.840.10045.4.3.4", "ecdsa-with-SHA512", "ecdsa-with-SHA512", 796, Some("sha512")),
        ("1.3.101.112", "ED25519", "ED25519", 1087, None),
    ];
    let kinds = kinds.map(|(identifier, short, long, number, digest)| SignatureKind {
        identifier,
        short,
        long,
        number,
        digest,
    });
    kinds.into_iter().find(|kind| kind.identifier == identifier.to_string())
}

fn field_name(field: &AttributeTypeAndValue, is_short: bool) -> &'static str {
    let known = FIELDS.into_iter().find(|(identifier, ..)| *identifier == field.oid.to_string());
    known.map_or(if is_short { "UNDEF" } else { "undefined" }, |(_, short, long)| if is_short { short } else { long })
}

fn field_text(field: &AttributeTypeAndValue) -> String {
    let bytes = field.value.value();
    match field.value.tag() {
        Tag::BmpString => {
            String::from_utf16_lossy(&bytes.as_chunks().0.iter().copied().map(u16::from_be_bytes).collect::<Vec<_>>())
        }
        Tag::TeletexString => bytes.iter().copied().map(char::from).collect(),
        _ => String::from_utf8_lossy(bytes).into(),
    }
}

pub fn common_name(name: &Name) -> Option<String> {
    name.iter().find(|field| field_name(field, true) == "CN").map(field_text)
}

fn one_line(name: &Name) -> String {
    let escaped = |byte: &u8| match byte {
        b'/' | b'+' => format!("\\{}", *byte as char),
        b' '..=b'~' => (*byte as char).into(),
        _ => format!("\\x{byte:02X}"),
    };
    name.iter()
        .map(|field| {
            format!("/{}={}", field_name(field, true), field.value.value().iter().map(escaped).collect::<String>())
        })
        .collect()
}

fn fields(name: &Name, is_short: bool) -> Array {
    let mut fields = Array::new();
    for label in name.iter().map(|field| field_name(field, is_short)) {
        let mut texts: Vec<Value> =
            name.iter().filter(|own| field_name(own, is_short) == label).map(|own| field_text(own).into()).collect();
        fields.insert(
            &Key::from(label),
            if texts.len() == 1 { texts.remove(0) } else { texts.into_iter().collect::<Array>().into() },
        );
    }
    fields
}

/// What the certificate's file is called in a directory of roots: a hash of the name in lower case, with single spaces.
fn name_hash(name: &Name) -> Result<String> {
    let canonical = |field: &AttributeTypeAndValue| {
        let text = field_text(field).split_ascii_whitespace().collect::<Vec<_>>().join(" ").to_ascii_lowercase();
        AttributeTypeAndValue { oid: field.oid, value: Any::new(Tag::Utf8String, text.as_bytes()).ok()? }.to_der().ok()
    };
    let sets = name.iter_rdn().filter_map(|set| {
        Any::new(Tag::Set, set.iter().filter_map(canonical).flatten().collect::<Vec<_>>()).ok()?.to_der().ok()
    });
    let hash = digest(b"sha1", &sets.flatten().collect::<Vec<_>>())?.unwrap_or_default();
    Ok(hex(&hash.into_iter().take(4).rev().collect::<Vec<_>>()))
}

fn with_colons(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02X}")).collect::<Vec<_>>().join(":")
}

fn general_name(name: &GeneralName) -> String {
    match name {
        GeneralName::DnsName(name) => format!("DNS:{name}"),
        GeneralName::Rfc822Name(name) => format!("email:{name}"),
        GeneralName::UniformResourceIdentifier(name) => format!("URI:{name}"),
        GeneralName::DirectoryName(name) => format!("DirName:{}", one_line(name)),
        GeneralName::IpAddress(address) => {
            match (<[u8; 4]>::try_from(address.as_bytes()), address.as_bytes().as_chunks().0) {
                (Ok(short), _) => format!("IP Address:{}", IpAddr::from(short)),
                (_, groups) => format!(
                    "IP Address:{}",
                    groups
                        .iter()
                        .map(|&group| format!("{:X}", u16::from_be_bytes(group)))
                        .collect::<Vec<_>>()
                        .join(":")
                ),
            }
        }
        _ => "othername:<unsupported>".into(),
    }
}

const USAGES: [&str; 9] = [
    "Digital Signature",
    "Non Repudiation",
    "Key Encipherment",
    "Data Encipherment",
    "Key Agreement",
    "Certificate Sign",
    "CRL Sign",
    "Encipher Only",
    "Decipher Only",
];

/// By the last number of the identifier.
const EXTENDED_USAGES: [(u32, &str); 6] = [
    (1, "TLS Web Server Authentication"),
    (2, "TLS Web Client Authentication"),
    (3, "Code Signing"),
    (4, "E-mail Protection"),
    (8, "Time Stamping"),
    (9, "OCSP Signing"),
];

fn extended_usage(number: u32) -> String {
    format!("1.3.6.1.5.5.7.3.{number}")
}

fn joined(parts: impl Iterator<Item = String>, separator: &str) -> String {
    parts.collect::<Vec<_>>().join(separator)
}

fn extension_in_words(extension: &Extension) -> Option<(&'static str, String)> {
    let der = extension.extn_value.as_bytes();
    Some(match &*extension.extn_id.to_string() {
        "2.5.29.14" => ("subjectKeyIdentifier", with_colons(SubjectKeyIdentifier::from_der(der).ok()?.0.as_bytes())),
        "2.5.29.15" => {
            let bits = KeyUsage::from_der(der).ok()?.0.bits();
            (
                "keyUsage",
                joined((0..).zip(USAGES).filter(|(bit, _)| bits >> bit & 1 != 0).map(|(_, name)| name.into()), ", "),
            )
        }
        "2.5.29.17" => ("subjectAltName", joined(SubjectAltName::from_der(der).ok()?.0.iter().map(general_name), ", ")),
        "2.5.29.19" => {
            let BasicConstraints { ca, path_len_constraint } = Decode::from_der(der).ok()?;
            let length = path_len_constraint.map(|length| format!(", pathlen:{length}")).unwrap_or_default();
            ("basicConstraints", format!("CA:{}{length}", if ca { "TRUE" } else { "FALSE" }))
        }
        "2.5.29.35" => {
            let own = AuthorityKeyIdentifier::from_der(der).ok()?;
            let prefix = if own.authority_cert_issuer.is_some() { "keyid:" } else { "" };
            let key = own.key_identifier.map(|key| format!("{prefix}{}", with_colons(key.as_bytes())));
            let serial = own
                .authority_cert_serial_number
                .map(|number| format!("serial:{}", with_colons(magnitude(number.as_bytes()))));
            (
                "authorityKeyIdentifier",
                joined(
                    key.into_iter().chain(own.authority_cert_issuer.iter().flatten().map(general_name)).chain(serial),
                    "\n",
                ),
            )
        }
        "2.5.29.37" => {
            let named = |own: String| {
                EXTENDED_USAGES
                    .into_iter()
                    .find(|(number, _)| extended_usage(*number) == own)
                    .map_or(own, |(_, name)| name.into())
            };
            (
                "extendedKeyUsage",
                joined(ExtendedKeyUsage::from_der(der).ok()?.0.iter().map(ToString::to_string).map(named), ", "),
            )
        }
        "1.3.6.1.5.5.7.1.1" => {
            let ways = AuthorityInfoAccessSyntax::from_der(der).ok()?.0.into_iter();
            let method =
                |identifier: ObjectIdentifier| if identifier.arcs().last() == Some(1) { "OCSP" } else { "CA Issuers" };
            (
                "authorityInfoAccess",
                joined(
                    ways.map(|way| format!("{} - {}", method(way.access_method), general_name(&way.access_location))),
                    "\n",
                ),
            )
        }
        _ => return None,
    })
}

/// What it may be used for, and whether it may issue certificates for that.
fn purposes(certificate: &Certificate) -> Array {
    let body = certificate.tbs_certificate();
    let usage = body.get_extension::<KeyUsage>().ok().flatten().map(|(_, usage)| usage.0.bits());
    let extended = body.get_extension::<ExtendedKeyUsage>().ok().flatten();
    let allows = |bits: u16| usage.is_none_or(|own| own & bits != 0);
    let lists =
        |number| extended.as_ref().map(|(_, list)| list.0.iter().any(|own| own.to_string() == extended_usage(number)));
    let is_unmarked_root = usage.is_some() || body.version() as u8 == 0 && body.subject() == body.issuer();
    let issues = allows(1 << 5)
        && body.get_extension::<BasicConstraints>().ok().flatten().map_or(is_unmarked_root, |(_, own)| own.ca);
    let [signs, commits, enciphers, agrees] = [0, 1, 2, 4].map(|bit| allows(1 << bit));
    let stamps = extended.as_ref().is_some_and(|(is_critical, list)| *is_critical && list.0.len() == 1)
        && lists(8) == Some(true);
    let rows = [
        ("sslclient", lists(2), signs || agrees),
        ("sslserver", lists(1), signs || enciphers || agrees),
        ("nssslserver", lists(1), enciphers),
        ("smimesign", lists(4), signs || commits),
        ("smimeencrypt", lists(4), enciphers),
        ("crlsign", None, allows(1 << 6)),
        ("any", None, true),
        ("ocsphelper", None, true),
        ("timestampsign", None, stamps),
        ("codesign", None, usage.is_some() && signs && lists(3) == Some(true)),
    ];
    let row = |(name, is_listed, serves): (&'static str, Option<bool>, bool)| {
        let [own, issued] = [serves, issues || name == "any"].map(|may| Value::from(may && is_listed != Some(false)));
        Value::from([own, issued, name.into()].into_iter().collect::<Array>())
    };
    (1..).map(|number: i64| Key::from(number)).zip(rows.map(row)).collect()
}

/// Without the zero that keeps a number positive.
fn magnitude(number: &[u8]) -> &[u8] {
    number.strip_prefix(&[0]).unwrap_or(number)
}

pub fn describe(certificate: &Certificate, short_names: bool) -> Result<Array> {
    let body = certificate.tbs_certificate();
    let serial = magnitude(body.serial_number().as_bytes());
    let serial_hex = if serial.is_empty() { "0".into() } else { hex(serial).to_uppercase() };
    let decimal = u128::from_str_radix(&serial_hex, 16).ok().filter(|number| number.leading_zeros() > 0);
    let written = |time: Time| Value::from(Str::new(time.to_der().unwrap_or_default().get(2..).unwrap_or_default()));
    let seconds = |time: Time| Value::from(time.to_unix_duration().as_secs() as i64);
    let (start, end) = (body.validity().not_before, body.validity().not_after);
    let kind = signature_kind(certificate.signature_algorithm().oid)
        .map_or(("UNDEF", "undefined", 0), |kind| (kind.short, kind.long, kind.number));
    let extensions = body.extensions().into_iter().flatten().map(|own| match extension_in_words(own) {
        Some((name, text)) => (Key::from(name), text.into()),
        None => (Key::from(&*own.extn_id.to_string()), bytes![own.extn_value.as_bytes()].into()),
    });
    Ok(record([
        ("name", one_line(body.subject()).into()),
        ("subject", fields(body.subject(), short_names).into()),
        ("hash", name_hash(body.subject())?.into()),
        ("issuer", fields(body.issuer(), short_names).into()),
        ("version", (body.version() as i64).into()),
        ("serialNumber", decimal.map_or_else(|| format!("0x{serial_hex}"), |number| number.to_string()).into()),
        ("serialNumberHex", serial_hex.into()),
        ("validFrom", written(start)),
        ("validTo", written(end)),
        ("validFrom_time_t", seconds(start)),
        ("validTo_time_t", seconds(end)),
        ("signatureTypeSN", kind.0.into()),
        ("signatureTypeLN", kind.1.into()),
        ("signatureTypeNID", kind.2.into()),
        ("purposes", purposes(certificate).into()),
        ("extensions", extensions.collect::<Array>().into()),
    ]))
}
