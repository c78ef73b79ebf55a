//! Objects and enum cases.

use minivm_runtime::builtin::ClassKind;

use super::super::blueprint::{Blueprint, Member};
use super::super::restoring::{restore_all, restore_slot};
use super::*;

impl<'a> Reader<'a> {
    pub(super) fn case(&mut self, start: usize) -> Result<Value, Failure> {
        let (vm, full) = (self.call.vm, self.quoted(start, b';')?);
        let colon = memchr::memchr(b':', full);
        let colon =
            colon.ok_or_else(|| self.refuse(start, bytes!["Invalid enum name '", full, "' (missing colon)"]))?;
        let (name, case) = (&full[..colon], &full[colon + 1..]);
        if !is_class_name(name) {
            return Err(Malformed(start));
        }
        let class = vm.load_class(name)?.ok_or_else(|| self.refuse(start, bytes!["Class '", name, "' not found"]))?;
        match class.constants.get(case).map(|constant| constant.declaration.is_case) {
            _ if class.kind() != ClassKind::Enum => {
                Err(self.refuse(start, bytes!["Class '", name, "' is not an enum"]))
            }
            None => Err(self.refuse(self.at, bytes!["Undefined constant ", name, "::", case])),
            Some(false) => Err(self.refuse(self.at, bytes![name, "::", case, " is not an enum case"])),
            Some(true) => Ok(vm.class_constant(class, case, None)?.value.get().cloned().unwrap_or_default()),
        }
    }

    fn find_class(&self, name: &[u8]) -> Result<Option<&'static Class>> {
        let vm = self.call.vm;
        if self.rules.allowed_classes.as_ref().is_some_and(|allowed| !allowed.contains(&name.to_ascii_lowercase())) {
            return Ok(None);
        }
        let class = vm.load_class(name)?;
        let loader = class.is_none().then(|| vm.setting(b"unserialize_callback_func")).flatten();
        match (class, loader.filter(|loader| !loader.is_empty())) {
            (None, Some(loader)) => {
                let callback = vm.callable(&loader.clone().into()).map_err(|refusal| match refusal {
                    Uncallable::Reason(reason) => Throw::error(bytes!["Invalid callback ", loader, ", ", reason]),
                    Uncallable::Threw(throw) => throw,
                })?;
                callback.call([name.into()])?;
                if vm.class(name).is_none() {
                    self.call.warning(bytes!["Function ", loader, "() hasn't defined the class it was called for"])?;
                }
                Ok(vm.class(name))
            }
            (class, _) => Ok(class),
        }
    }

    /// The blueprint of the class, and whether that is the one with this name.
    fn blueprint(&self, name: &[u8], start: usize) -> Result<(Rc<Blueprint>, bool), Failure> {
        if self.rules.allowed_classes.is_none()
            && let Some(known) = self.blueprints.find(name)
        {
            return Ok((known, true));
        }
        if name[0] == b'\\' || !is_class_name(name) {
            return Err(Malformed(start));
        }
        let (vm, found) = (self.call.vm, self.find_class(name)?);
        let class = found.unwrap_or_else(|| vm.builtin_class(INCOMPLETE_CLASS));
        Ok((self.blueprints.of(vm, class)?, found.is_some()))
    }

    pub(super) fn object(&mut self, start: usize, index: usize, depth: i64) -> Result<Object, Failure> {
        let (vm, name) = (self.call.vm, self.quoted(start, b':')?);
        let (blueprint, is_found) = self.blueprint(name, start)?;
        let (class, is_serializable) = (blueprint.class, blueprint.is_serializable);
        let (is_custom, quote) = (self.text[start] == b'C', self.at - 2);
        if !is_custom && self.rest().is_empty() {
            vm.warning("Bad unserialize data")?;
            return Err(Malformed(quote));
        }
        let count = self.loose_count()?;
        if !is_custom && count.is_none_or(|count| count > (self.text.len() - quote) / 2)
            || is_custom && self.rest().len() < 2
        {
            return Err(Malformed(self.at));
        }
        self.expect(b":{")?;
        let data = if is_custom { Some(self.custom_data(count)?) } else { None };
        if !is_custom && blueprint.unserialize.is_none() && is_serializable {
            vm.warning(bytes!["Erroneous data format for unserializing '", class.name, "'"])?;
            return Err(Malformed(self.at));
        }
        let object = vm.instantiate(class)?;
        self.complete(index, object.clone().into());
        if !is_found {
            object.set_dynamic_properties(record([(INCOMPLETE_NAME, name.into())]));
        }
        match data {
            Some(data) if is_serializable => {
                let loan = (Rules { depth, ..self.rules.clone() }, std::mem::take(&mut self.progress));
                let (count, outer) = (loan.1.values.len(), vm.state::<Lent>().0.replace(Some(loan)));
                let result = vm.call_method(&object, "unserialize", [data.into()]);
                self.progress = vm.state::<Lent>().0.replace(outer).map(|loan| loan.1).unwrap_or_default();
                // Another fiber may have made off with the loan.
                self.progress.values.resize(self.progress.values.len().max(count), Value::NULL);
                result?;
            }
            Some(_) => vm.warning(bytes!["Class ", class.name, " has no unserializer"])?,
            None => self.content(&object, &blueprint, count.unwrap_or(0), depth)?,
        }
        Ok(object)
    }

    /// What stands between an object's braces, and the closing one.
    fn content(&mut self, object: &Object, blueprint: &Blueprint, count: usize, depth: i64) -> Result<(), Failure> {
        // An object that is never woken is not destructed either.
        if blueprint.unserialize.or(blueprint.wakeup).is_some() {
            object.set_needs_destructor(false);
        }
        self.descend(count, depth)?;
        if let Some(method) = blueprint.unserialize {
            let mut members = Array::new();
            self.members(count, depth, None, &mut members, Places::default())?;
            self.progress.sleepers.push((object.clone(), method, Some(members)));
        } else {
            self.properties(object, blueprint, count, depth)?;
            self.progress.sleepers.extend(blueprint.wakeup.map(|method| (object.clone(), method, None)));
        }
        self.expect(b"}")
    }

    /// The object gets those that were read before any malformed one.
    fn properties(&mut self, object: &Object, blueprint: &Blueprint, count: usize, depth: i64) -> Result<(), Failure> {
        let (vm, base, usual) = (self.call.vm, self.pending.len(), blueprint.usual_members());
        let outcome = self.usual_properties(&usual[..count.min(usual.len())], depth);
        let left = count - (self.pending.len() - base);
        let read = usual.iter().zip(self.pending.drain(base..));
        if let Err(Failure::Thrown(_)) = outcome {
            return outcome;
        } else if left == 0 || outcome.is_err() {
            for (member, (value, _)) in read {
                restore_slot(vm, object, member.property, member.slot, value)?;
            }
            return outcome;
        }
        let (mut members, mut places) = (Array::new(), Places::default());
        for (member, (value, index)) in read {
            members.insert(&member.name, value);
            places.recent.extend(index.map(|index| (member.name.clone().into(), index)));
        }
        let outcome = self.members(left, depth, Some(blueprint.class), &mut members, places);
        if !matches!(outcome, Err(Failure::Thrown(_))) {
            restore_all(vm, object, &members)?;
        }
        outcome.map(|()| blueprint.learn(&members))
    }

    /// Adds values to `pending` for as long as their names are these.
    fn usual_properties(&mut self, usual: &[Member], depth: i64) -> Result<(), Failure> {
        self.call.vm.poll()?;
        for member in usual {
            if !self.rest().starts_with(&member.text) {
                break;
            }
            self.at += member.text.len();
            let index = self.progress.values.len();
            let value = self.value(depth + 1)?;
            self.pending.push((value, (self.progress.values.len() > index).then_some(index)));
        }
        Ok(())
    }

    /// The text for an `unserialize` method, and the brace after it.
    fn custom_data(&mut self, len: Option<usize>) -> Result<&'a [u8], Failure> {
        let rest = &self.text[self.at..];
        let Some(len) = len.filter(|&len| len < rest.len()) else {
            if let Some(len) = len {
                let present = rest.len();
                self.call
                    .vm
                    .warning(format!("Insufficient data for unserializing - {len} required, {present} present"))?;
            }
            return Err(Malformed(self.at));
        };
        self.at += len;
        self.expect(b"}").map(|()| &rest[..len])
    }
}
