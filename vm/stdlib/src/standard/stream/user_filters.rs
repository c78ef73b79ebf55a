//! Stream filters that are classes of the script's, and the buckets that they pass data in.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::filters::{self, Consumed, Filtered};
use super::handle::invalid_resource;
use super::user_wrappers::call_if_present;
use super::{Caller, Stream};
use crate::prelude::*;

constants! {
    PSFS_ERR_FATAL = 0, PSFS_FEED_ME = 1, PSFS_PASS_ON = 2, PSFS_FLAG_NORMAL = 0, PSFS_FLAG_FLUSH_INC = 1,
    PSFS_FLAG_FLUSH_CLOSE = 2,
}

const BRIGADE: &str = "userfilter.bucket brigade";
/// The slots of `StreamBucket::$bucket` and `$data`.
const BUCKET: u32 = 0;
const DATA: u32 = 1;

/// Class names by filter name, which may end in `.*`.
#[derive(Default)]
struct Registry(RefCell<Array>);

pub fn names(vm: &Vm) -> Vec<Value> {
    vm.state::<Registry>().0.borrow().iter().map(|(name, _)| name.into()).collect()
}

pub fn class_for(vm: &Vm, name: &Str) -> Option<Str> {
    vm.state::<Registry>().0.borrow().get(name)?.into_str().ok()
}

#[derive(Default)]
struct Brigade {
    /// The data of each, with the id of its resource if the script has added it.
    buckets: RefCell<VecDeque<(Option<i64>, Str)>>,
    added: RefCell<FxHashSet<i64>>,
}

impl Native for Brigade {}

pub struct UserFilter(pub Object);

impl UserFilter {
    pub fn new(caller: Caller, name: &[u8], class_name: &[u8], parameters: Option<&Value>) -> Result<Option<Self>> {
        let vm = caller.vm;
        let Some(class) = vm.load_class(class_name)? else {
            let end = "\", but that class is not defined";
            return caller.warn(bytes!["User-filter \"", name, "\" requires class \"", class_name, end]).map(|()| None);
        };
        let object = vm.instantiate(class)?;
        vm.write_property(&object, &"filtername".into(), name.into(), Some(class))?;
        vm.write_property(&object, &"params".into(), parameters.cloned().unwrap_or_default(), Some(class))?;
        let answer = call_if_present(vm, &object, "onCreate", Vec::new())?;
        Ok(answer.is_none_or(|answer| answer.as_bool() != Some(false)).then_some(Self(object)))
    }

    pub fn run(
        &self,
        caller: Caller,
        stream: &Stream,
        pieces: Vec<Str>,
        is_closing: bool,
        consumed: Consumed,
    ) -> Result<Filtered> {
        let (vm, class) = (caller.vm, self.0.class());
        // PHP no longer trusts the filter's object then.
        if vm.has_had_fatal_error() {
            return Ok(Filtered::Failed);
        }
        let (input, output) = (Rc::new(Brigade::default()), Rc::new(Brigade::default()));
        input.buckets.borrow_mut().extend(pieces.into_iter().map(|piece| (None, piece)));
        let brigades = [&input, &output].map(|brigade| Value::from(Resource::new(BRIGADE, brigade.clone())));
        let count = Reference::new(consumed.as_deref().map_or(Value::NULL, |&count| count.into()));
        let arguments = brigades.into_iter().chain([count.clone().into(), is_closing.into()]).collect();
        // Held for longer, the stream would never be released.
        let lend = |value| match class.slots.iter().any(|property| *property.name == *b"stream") {
            true => vm.write_property(&self.0, &"stream".into(), value, Some(class)).map(drop),
            false => Ok(()),
        };
        lend(stream.resource().into())?;
        let was_being_filtered = stream.is_being_filtered.replace(true);
        let answer = call_if_present(vm, &self.0, "filter", arguments);
        stream.is_being_filtered.set(was_being_filtered);
        lend(Value::NULL)?;
        let status = answer?.map_or(Ok(PSFS_ERR_FATAL), |answer| ops::to_int(vm, &answer))?;
        if let Some(consumed) = consumed {
            *consumed = ops::to_int(vm, &count.get())?;
        }
        if !input.buckets.borrow().is_empty() {
            caller.warn("Unprocessed filter buckets remaining on input brigade")?;
        }
        Ok(match status {
            PSFS_PASS_ON => Filtered::Passed(output.buckets.take().into_iter().map(|(_, data)| data).collect()),
            PSFS_ERR_FATAL => Filtered::Failed,
            _ => Filtered::Held,
        })
    }

    pub fn close(&self, caller: Caller) -> Result<()> {
        call_if_present(caller.vm, &self.0, "onClose", Vec::new()).map(drop)
    }
}

#[builtin]
fn stream_filter_register(call: &Call, filter_name: &Str, class: &Str) -> Result<bool> {
    call.require(!filter_name.is_empty(), 1, "must be a non-empty string")?;
    call.require(!class.is_empty(), 2, "must be a non-empty string")?;
    let registry = call.vm.state::<Registry>();
    let is_new = !filters::is_built_in(filter_name) && !registry.0.borrow().contains(filter_name);
    if is_new {
        registry.0.borrow_mut().insert(filter_name, class.clone().into());
    }
    Ok(is_new)
}

fn brigade_of(call: &Call, resource: &Resource) -> Result<Rc<Brigade>> {
    resource.content().ok_or_else(|| invalid_resource(call, BRIGADE))
}

fn new_bucket(vm: &Vm, data: Str) -> Object {
    let (len, bucket) = (Value::from(data.len()), Resource::new("userfilter.bucket", Rc::new(())));
    Object::new(vm.builtin_class("StreamBucket"), [bucket.into(), data.into(), len.clone(), len].into_iter())
}

#[builtin(returns = "?StreamBucket")]
fn stream_bucket_make_writeable(call: &Call, brigade: &Resource) -> Result<Option<Object>> {
    let first = brigade_of(call, brigade)?.buckets.borrow_mut().pop_front();
    Ok(first.map(|(_, data)| new_bucket(call.vm, data)))
}

#[builtin(returns = "StreamBucket")]
fn stream_bucket_new(vm: &Vm, _stream: &Resource, buffer: &Str) -> Object {
    new_bucket(vm, buffer.clone())
}

/// A bucket that is already in the brigade moves.
fn add_bucket(call: &Call, brigade: &Resource, bucket: &Object, at_end: bool) -> Result<()> {
    let id = bucket.get(BUCKET).into_dereferenced().as_resource().map(Resource::id);
    let data = bucket.get(DATA).into_dereferenced().into_str().unwrap_or_default();
    let brigade = brigade_of(call, brigade)?;
    let mut buckets = brigade.buckets.borrow_mut();
    if let Some(id) = id
        && !brigade.added.borrow_mut().insert(id)
    {
        buckets.retain(|(other, _)| *other != Some(id));
    }
    if at_end {
        buckets.push_back((id, data))
    } else {
        buckets.push_front((id, data))
    }
    Ok(())
}

#[builtin]
fn stream_bucket_append(call: &Call, brigade: &Resource, #[instance_of("StreamBucket")] bucket: &Object) -> Result<()> {
    add_bucket(call, brigade, bucket, true)
}

#[builtin]
fn stream_bucket_prepend(
    call: &Call,
    brigade: &Resource,
    #[instance_of("StreamBucket")] bucket: &Object,
) -> Result<()> {
    add_bucket(call, brigade, bucket, false)
}

#[class(name = "php_user_filter", tentative)]
#[property("public string $filtername = \"\"")]
#[property("public mixed $params = \"\"")]
#[property("public $stream = null")]
impl UserFilterClass {
    fn filter(_in: &Resource, _out: &Resource, _consumed: &Reference, _closing: bool) -> i64 {
        PSFS_ERR_FATAL
    }

    fn on_create() -> bool {
        true
    }

    fn on_close() {}
}

#[class(final)]
#[property("public $bucket = null")]
#[property("public string $data")]
#[property("public int $datalen")]
#[property("public int $dataLength")]
impl StreamBucket {}
