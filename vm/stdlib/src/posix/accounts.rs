//! The system's users and groups.

use nix::unistd::{Gid, Group, Uid, User};

use super::noted;
use crate::prelude::*;
use crate::standard::process::spawn::c_string;

fn describe_user(user: User) -> Array {
    record([
        ("name", user.name.as_str().into()),
        ("passwd", user.passwd.as_bytes().into()),
        ("uid", i64::from(user.uid.as_raw()).into()),
        ("gid", i64::from(user.gid.as_raw()).into()),
        ("gecos", user.gecos.as_bytes().into()),
        ("dir", user.dir.as_os_str().as_encoded_bytes().into()),
        ("shell", user.shell.as_os_str().as_encoded_bytes().into()),
    ])
}

fn describe_group(group: Group) -> Array {
    let members: Array = group.mem.iter().map(|member| Value::from(member.as_str())).collect();
    record([
        ("name", group.name.as_str().into()),
        ("passwd", group.passwd.as_bytes().into()),
        ("members", members.into()),
        ("gid", i64::from(group.gid.as_raw()).into()),
    ])
}

fn by_name<T>(name: &[u8], look_up: fn(&str) -> nix::Result<Option<T>>) -> nix::Result<Option<T>> {
    c_string(name).to_str().map_or(Ok(None), look_up)
}

#[builtin]
fn posix_getpwuid(vm: &Vm, user_id: i64) -> OrFalse<Array> {
    OrFalse(noted(vm, User::from_uid(Uid::from_raw(user_id as u32))).flatten().map(describe_user))
}

#[builtin]
fn posix_getgrgid(vm: &Vm, group_id: i64) -> OrFalse<Array> {
    OrFalse(noted(vm, Group::from_gid(Gid::from_raw(group_id as u32))).flatten().map(describe_group))
}

#[builtin]
fn posix_getpwnam(vm: &Vm, username: &[u8]) -> OrFalse<Array> {
    OrFalse(noted(vm, by_name(username, User::from_name)).flatten().map(describe_user))
}

#[builtin]
fn posix_getgrnam(vm: &Vm, name: &[u8]) -> OrFalse<Array> {
    OrFalse(noted(vm, by_name(name, Group::from_name)).flatten().map(describe_group))
}

pub fn user_name(id: u32) -> Option<String> {
    Some(User::from_uid(Uid::from_raw(id)).ok()??.name)
}

pub fn id_of(name: &[u8], is_group: bool) -> Option<u32> {
    if is_group {
        Some(by_name(name, Group::from_name).ok()??.gid.as_raw())
    } else {
        Some(by_name(name, User::from_name).ok()??.uid.as_raw())
    }
}
