//! Classes: their constants, static properties and static methods, and the checks of declared types.

use minivm_lang::opline::{CONTEXT_OFFSET, ClassSource, CodeKind, TypeDeclaration, TypeMask};
use minivm_runtime::object::Scope;
use minivm_runtime::{Class, Tag, Variable};

use super::*;

impl Builder<'_> {
    pub(in crate::build) fn scope(&self) -> Scope {
        self.function().scope
    }

    /// The class in the temporary `operand`, guarding that it is the one that was seen.
    pub(in crate::build) fn known_class(&mut self, operand: Operand, seen: Seen) -> Built<&'static Class> {
        let class = seen.class.ok_or(Refusal::General)?;
        let actual = self.load_unchecked(self.slot(operand), Tag::Class);
        self.expect(actual, address(class)).map(|()| class)
    }

    /// The object or class that the innermost frame runs on.
    pub(in crate::build) fn context(&mut self, step: &Step) -> Built<Item> {
        self.load(self.state.base() + CONTEXT_OFFSET, step.context.ok_or(Refusal::General)?)
    }

    /// The address of the class that `static` means.
    pub(in crate::build) fn called_class(&mut self, step: &Step) -> Built<Val> {
        match self.context(step)? {
            Item { tag: Tag::Class, payload } => Ok(payload),
            Item { tag: Tag::Object, payload } if let Some(class) = self.state.class_of(payload) => {
                Ok(self.out.address_of(class))
            }
            Item { tag: Tag::Object, payload } => Ok(self.out.field(Field::Class, payload)),
            _ => Err(Refusal::General),
        }
    }

    /// `FetchClass` and `FetchThis`.
    pub(in crate::build) fn fetch_context(&mut self, step: &Step) -> Built {
        let opline = self.opline();
        let item = match opline.opcode {
            Opcode::FetchThis => {
                Some(self.context(step)?).filter(|this| this.tag == Tag::Object).ok_or(Refusal::General)?
            }
            _ if opline.extended == ClassSource::Static as u32 => Item::class(self.called_class(step)?),
            _ if matches!(opline.op1, Operand::Cv(_) | Operand::Tmp(_) | Operand::This) => {
                Item::class(self.computed_class(step)?)
            }
            _ => {
                Item::class(self.out.address_of(self.site.function.known_class(self.site.at).ok_or(Refusal::General)?))
            }
        };
        self.produce(item.borrowed(), &[opline.op1]);
        Ok(())
    }

    /// The class that the opline's first operand is, has or names.
    fn computed_class(&mut self, step: &Step) -> Built<Val> {
        let subject = self.read(self.opline().op1, step.op1)?;
        Ok(match subject.tag {
            Tag::Class => subject.payload,
            Tag::Object if let Some(class) = self.state.class_of(subject.payload) => self.out.address_of(class),
            Tag::Object => self.out.field(Field::Class, subject.payload),
            Tag::String if self.opline().opcode == Opcode::FetchClass => {
                let vm = self.out.address_of(self.vm);
                let class = self.call_helper(Helper::FindClass, &[vm, subject.payload]);
                self.require(Test::that(class));
                class
            }
            _ => return Err(Refusal::General),
        })
    }

    pub(in crate::build) fn fetch_class_name(&mut self, step: &Step) -> Built {
        let class = self.computed_class(step)?;
        let name = match step.op1.class.filter(|&seen| self.out.graph.bits(class) == Some(address(seen))) {
            Some(known) => self.out.constant(&known.name.peek_value()),
            None => Item::string(self.out.load(Field::Word, class, Class::NAME_OFFSET as i64)),
        };
        self.produce(name.borrowed(), &[self.opline().op1]);
        Ok(())
    }

    /// `FetchClassConstant` at a site that has met many classes.
    pub(in crate::build) fn fetch_any_constant(&mut self) -> Built {
        let (opline, function) = (self.opline(), self.site.function);
        let Operand::Const(name) = opline.op2 else { return Err(Refusal::General) };
        let class = self.load_unchecked(self.slot(opline.op1), Tag::Class);
        let cell =
            self.recall(Helper::FindConstant, class, &[function.constant(name).payload() as i64, function.address()]);
        self.require(Test::that(cell));
        let value = self.read_cell_among(Cell::Element(cell), TagSet::PLAIN)?;
        self.produce(value.borrowed(), &[opline.op1]);
        Ok(())
    }

    pub(in crate::build) fn static_cell(&mut self, variable: &Variable) -> Cell {
        Cell::Element(self.out.int(variable.cell() as i64))
    }

    /// A class constant or a static property.
    pub(in crate::build) fn fetch_member(&mut self, step: &Step) -> Built {
        let (opline, function, at) = (self.opline(), self.site.function, self.site.at);
        let class = self.known_class(opline.op1, step.op1)?;
        let value = if opline.opcode == Opcode::FetchClassConstant {
            self.out.constant(function.known_class_constant(at, class).ok_or(Refusal::General)?).into()
        } else {
            let seen = step
                .levels
                .first()
                .map(|level| level.element)
                .filter(|seen| seen.tag != Tag::Undef)
                .ok_or(Refusal::General)?;
            let cell = self.static_cell(function.known_static_property(at, class).ok_or(Refusal::General)?);
            self.read_through(cell, seen)?
        };
        self.produce(value.borrowed(), &[opline.op1]);
        Ok(())
    }

    pub(in crate::build) fn open_static_method(&mut self, step: &Step) -> Built {
        let opline = self.opline();
        if step.is_found_by_name {
            return self.open_any_static_method(step);
        }
        let class = self.known_class(opline.op1, step.op1)?;
        if let Some(method) = self.forwarding_method(class, step) {
            if step.context.is_some() {
                self.context(step)?;
            }
            let named = self.out.address_of(class);
            let called = if opline.extended == ClassSource::Named as u32 { named } else { self.called_class(step)? };
            return self.open_forwarder(method, Item::class(called), step);
        }
        let function = self.site.function.known_method(self.site.at, class).ok_or(Refusal::General)?;
        // In a method, `$this` is an instance of the scope.
        let has_this =
            self.site.function.code.kind == CodeKind::Method && self.scope().is_some_and(|scope| scope.is_a(class));
        let context = match function.modifiers.is_static {
            true if opline.extended == ClassSource::Named as u32 => Item::class(self.out.address_of(class)),
            true => Item::class(self.called_class(step)?),
            false if has_this => self.context(step)?,
            false => return Err(Refusal::General),
        };
        self.open_window(function, context, &[opline.op1]);
        Ok(())
    }

    /// The same for a static method, at a site that has met many classes.
    pub(in crate::build) fn open_any_static_method(&mut self, step: &Step) -> Built {
        let opline = self.opline();
        let class = self.load_unchecked(self.slot(opline.op1), Tag::Class);
        let called = if opline.extended == ClassSource::Named as u32 { class } else { self.called_class(step)? };
        if !step.is_found_by_name {
            let method = self.recall_method(class);
            self.fill_window(method, Item::class(called), &[opline.op1]);
            return Ok(());
        }
        let name = self.read_among(opline.op2, step.op2, TagSet::of(Tag::String))?;
        let operands = [class, name.payload, self.out.int(self.site.function.address())];
        let method = self.call_helper(Helper::FindNamedStaticMethod, &operands);
        self.require(Test::that(method));
        self.fill_window(method, Item::class(called), &[opline.op2, opline.op1]);
        Ok(())
    }

    pub(in crate::build) fn is_instance(&mut self, object: Val, wanted: &'static Class) -> Val {
        if let Some(class) = self.state.class_of(object) {
            return self.out.int(class.is_a(wanted).into());
        }
        let (class, expected) = (self.out.field(Field::Class, object), self.out.address_of(wanted));
        if wanted.declaration.modifiers.is_final {
            self.out.compare(Condition::Equal, class, expected)
        } else {
            self.recall(Helper::IsA, class, &[address(wanted)])
        }
    }

    pub(in crate::build) fn instance_of(&mut self, step: &Step) -> Built {
        let opline = self.opline();
        let wanted = match opline.op2 {
            Operand::Const(index) => {
                let name = self.user().constant(index).as_str().ok_or(Refusal::General)?;
                let class = self.vm.class(name);
                if class.is_none() && !self.world.may_assume_missing {
                    return Err(Refusal::General);
                } else if class.is_none() {
                    self.needs.assume(Assumption::NoClass(name.to_ascii_lowercase()));
                }
                class
            }
            other => Some(self.load(self.slot(other), step.op2.tag).and_then(|_| self.known_class(other, step.op2))?),
        };
        let (subject, fails) =
            (self.read_any(opline.op1, step.op1)?, |builder: &mut Self| builder.decide(Test::that(Val::ZERO)));
        match wanted {
            None => fails(self),
            Some(wanted) => {
                if let Some(object) = self.split_off(subject, Tag::Object, step.op1, fails) {
                    let holds = self.is_instance(object.payload, wanted);
                    self.decide(Test::that(holds));
                }
            }
        }
        Ok(())
    }

    /// The operand's value, guarding that it has the declared type as it stands.
    pub(in crate::build) fn read_declared(
        &mut self,
        (operand, seen): (Operand, Seen),
        declared: &TypeDeclaration,
        scope: Scope,
        step: &Step,
    ) -> Built<Datum> {
        let accepted = TagSet::accepted_by(declared.mask);
        if accepted.has(seen.tag) {
            return self.read_among(operand, seen, accepted);
        }
        let is_closure = || seen.class == Some(self.vm.builtin_class("Closure")) && !seen.class_varies;
        if declared.mask.contains(TypeMask::CALLABLE) && declared.classes.is_empty() && !is_closure() {
            let value = self.read(operand, seen)?;
            let operands = [
                self.out.address_of(self.vm),
                Val::of_tag(value.tag),
                self.out.raw(value),
                self.out.int(self.site.function.address()),
            ];
            let is_callable = self.call_helper(Helper::IsCallable, &operands);
            self.require(Test::that(is_callable));
            return Ok(value.into());
        }
        let class = seen.class.filter(|_| seen.tag == Tag::Object).ok_or(Refusal::General)?;
        let object = self.read(operand, seen)?;
        let known = self.state.class_of(object.payload);
        let class = known.unwrap_or(class);
        let names =
            || declared.classes.iter().filter_map(|all| if let [name] = &all[..] { Some(&**name) } else { None });
        let find = |name: &[u8]| if name == b"self" { scope } else { self.vm.class(name) };
        let wanted: Vec<_> = names()
            .filter_map(find)
            .filter(|wanted| seen.class_varies || class.is_a(wanted) && *wanted != class)
            .collect();
        if known.is_none() && wanted.iter().any(|wanted| class.is_a(wanted)) {
            let answers: Vec<Val> = wanted.into_iter().map(|wanted| self.is_instance(object.payload, wanted)).collect();
            let fits = answers.into_iter().reduce(|a, b| self.out.pure(Op::Or, &[a, b])).expect("there is one");
            self.require(Test::that(fits));
        } else if self.vm.class_fits(class, declared, scope, None)
            || declared.mask.contains(TypeMask::CALLABLE) && class == self.vm.builtin_class("Closure")
        {
            self.guard_class(object.payload, class)?;
        } else if names().any(|name| name == b"static") {
            let (actual, called) = (self.out.field(Field::Class, object.payload), self.called_class(step)?);
            self.guard(Condition::Equal, actual, called);
        } else {
            return Err(Refusal::General);
        }
        Ok(object.into())
    }

    /// `Recv` and `VerifyReturnType`, where the value fits or is an integer that has to be a float.
    pub(in crate::build) fn check_type(&mut self, step: &Step) -> Built {
        let (opline, code) = (self.opline(), &self.user().code);
        let declared = match (opline.opcode, opline.op1) {
            (Opcode::Recv, Operand::Cv(index)) => &code.parameters[index as usize].declared_type,
            (_, Operand::Tmp(_)) if step.op1.is_reference => &None,
            (_, Operand::Unused) => &None,
            _ => &code.return_type,
        };
        let declared = declared.as_ref().ok_or(Refusal::General)?;
        let widens = step.op1.outer_tag() == Tag::Int
            && declared.mask.contains(TypeMask::FLOAT)
            && !declared.mask.contains(TypeMask::INT);
        let value = if widens {
            let number = self.read(opline.op1, step.op1)?;
            Item::float(self.as_float(number)).into()
        } else {
            self.read_declared((opline.op1, step.op1), declared, self.scope(), step)?
        };
        if opline.opcode == Opcode::VerifyReturnType {
            self.produce(value.borrowed(), &[opline.op1]);
        } else if widens {
            self.state.put(self.slot(opline.op1), value.owned());
        }
        Ok(())
    }
}
