//! Resources of any kind.

use crate::prelude::*;

#[builtin(no_side_effects)]
fn get_resource_id(resource: &Resource) -> i64 {
    resource.id()
}

#[builtin(no_side_effects)]
fn get_resource_type(resource: &Resource) -> &'static str {
    resource.kind().unwrap_or("Unknown")
}

#[builtin]
fn get_resources(call: &Call, #[default(None)] r#type: Option<&[u8]>) -> Result<Array> {
    const KINDS: [&str; 6] = ["Unknown", "stream", "persistent stream", "stream-context", "stream filter", "process"];
    let is_wanted = |kind: &str| r#type.is_none_or(|wanted| wanted == kind.as_bytes());
    call.require(KINDS.into_iter().any(is_wanted), 1, "must be a valid resource type")?;
    for standard in [&b"STDIN"[..], b"STDOUT", b"STDERR"] {
        call.vm.constant(standard);
    }
    let wanted = Resource::all().into_iter().filter(|resource| is_wanted(resource.kind().unwrap_or("Unknown")));
    Ok(wanted.map(|resource| (Key::Int(resource.id()), resource.into())).collect())
}
