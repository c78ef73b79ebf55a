//! Whether two nodes are alike, and which comes first.

use crate::native::{Kind, Node};
use crate::prelude::*;

const DISCONNECTED: i64 = 1 | 32;
const PRECEDING: i64 = 2;
const FOLLOWING: i64 = 4;
const CONTAINS: i64 = 8;
const CONTAINED_BY: i64 = 16;

pub(super) fn are_equal(vm: &Vm, one: &Node, other: &Node) -> Result<bool> {
    vm.check_native_stack()?;
    if one.kind() != other.kind() || !are_alike_by_themselves(one, other) {
        return Ok(false);
    } else if matches!(one.kind(), Kind::Attribute | Kind::Dtd) {
        return Ok(true);
    }
    let mut others = other.children();
    for child in one.children() {
        if !others.next().map_or(Ok(false), |other| are_equal(vm, &child, &other))? {
            return Ok(false);
        }
    }
    Ok(others.next().is_none())
}

fn have_same_members<T>(one: &[T], other: &[T], are_same: impl Fn(&T, &T) -> bool) -> bool {
    one.len() == other.len() && one.iter().all(|own| other.iter().any(|other| are_same(own, other)))
}

fn are_alike_by_themselves(one: &Node, other: &Node) -> bool {
    let attributes = |node: &Node| node.attributes().collect::<Vec<_>>();
    let identifiers = |node: &Node| Some(node.identifiers()).map(|own| (own.public_id, own.system_id));
    match one.kind() {
        Kind::Document | Kind::HtmlDocument | Kind::Fragment => true,
        _ if one.name() != other.name() => false,
        Kind::Element => {
            one.namespace() == other.namespace()
                && have_same_members(&attributes(one), &attributes(other), are_alike_by_themselves)
                && have_same_members(&one.declarations(), &other.declarations(), PartialEq::eq)
        }
        Kind::Dtd => identifiers(one) == identifiers(other),
        Kind::Reference => true,
        _ => one.namespace_uri() == other.namespace_uri() && one.content() == other.content(),
    }
}

/// Where `node` stands, seen from `subject`.
pub(super) fn position_of(node: &Node, subject: &Node) -> i64 {
    let from_root = |node: &Node| Vec::from_iter(node.lineage()).into_iter().rev();
    let (mut own, mut others) = (from_root(node), from_root(subject));
    let mut is_below_root = false;
    loop {
        return match (own.next(), others.next()) {
            (None, None) => 0,
            (None, Some(_)) => CONTAINS | PRECEDING,
            (Some(_), None) => CONTAINED_BY | FOLLOWING,
            (Some(own), Some(other)) if own == other => {
                is_below_root = true;
                continue;
            }
            (Some(own), Some(other)) if !is_below_root => {
                DISCONNECTED | if own.address() < other.address() { PRECEDING } else { FOLLOWING }
            }
            (Some(own), Some(other)) => {
                let [is_attribute, other_is_attribute] = [&own, &other].map(|node| node.kind() == Kind::Attribute);
                let precedes = match is_attribute == other_is_attribute {
                    true => std::iter::successors(own.next(), Node::next).any(|later| later == other),
                    false => is_attribute,
                };
                (if precedes { PRECEDING } else { FOLLOWING }) | if is_attribute && other_is_attribute { 32 } else { 0 }
            }
        };
    }
}
