//! Functions as the VM holds them.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use crate::value::array::{MAX_FIELDS, Shape};
use minivm_lang::flow::Flow;
use minivm_lang::opline::{Attribute, Code, CodeKind, FRAME_HEADER_SLOTS, Modifiers, Operand, Opline};

use crate::builtin::Builtin;
use crate::heap::Charge;
use crate::interpreter::{Linked, Literals, Op};
use crate::object::Pauses;
use crate::{Anchor, Class, Reference, Slot, Str, Value};

/// Stays at one address for as long as a frame, an opline's cache or a trace can point to it.
pub struct Function {
    /// Bit `i` says that argument `i` is taken by reference. The last bit also stands for those after it.
    reference_mask: u32,
    /// One for the body of a closure, and else zero.
    closure_mark: u32,
    /// Bit `n` says that a call with `n` arguments only has to clear the other variables. Zero until a first call.
    direct_counts: Cell<u32>,
    /// The number of parameters, if a call with that many arguments only has to fill in the header of a small frame.
    exact_count: u32,
    body: Body,
    /// As declared, or as a trait's alias has it; a method's has no class.
    name: Str,
    /// The class whose private members it may use: a method's own, or the one that a closure is bound to.
    pub scope: Option<&'static Class>,
    pub modifiers: Modifiers,
    /// For a method, the first ancestor to declare it, which decides who may call it if it is protected.
    pub origin: Cell<Option<&'static Class>>,
    /// Whether a call of it has an object, a class or a closure in its frame's context slot.
    pub has_context: bool,
    /// Whether `#[\Deprecated]` or `#[\NoDiscard]` may have something to say of a call.
    pub has_call_notices: bool,
    /// The declaration of a builtin method, or of a builtin function that has attributes.
    stub: Option<Rc<Code>>,
}

#[expect(clippy::large_enum_variant, reason = "a box would cost every call a load")]
enum Body {
    Builtin(&'static Builtin),
    User(UserFunction),
}

/// A PHP function, or the top level of a script.
pub struct UserFunction {
    pub code: Rc<Code>,
    pub file: Str,
    pub entry: Anchor,
    /// The parameters before a variadic one.
    pub fixed_parameters: u32,
    pub variables: u32,
    /// The size of the frame, header included.
    pub frame_slots: u32,
    /// Set by the JIT once it holds pointers into the function, which then outlives its run.
    pub pinned: Cell<bool>,
    pub statics: Box<[OnceCell<Reference>]>,
    /// The first op, or null until the function is linked.
    pub(crate) first_op: Cell<*const Op>,
    linked: OnceCell<Linked>,
    flow: OnceCell<Flow>,
    pauses: OnceCell<Pauses>,
    literals: Rc<Literals>,
    threshold: Cell<u32>,
    /// The closures that its oplines have remembered.
    declared: RefCell<Vec<Rc<Function>>>,
    charge: Charge,
}

impl Function {
    pub const REFERENCE_MASK_OFFSET: usize = std::mem::offset_of!(Self, reference_mask);
    pub const EXACT_COUNT_OFFSET: usize = std::mem::offset_of!(Self, exact_count);
    /// The most slots of a frame that counts as small.
    pub const SMALL_FRAME: u32 = 96;
    pub const CLOSURE_MARK_OFFSET: usize = std::mem::offset_of!(Self, closure_mark);

    pub(crate) fn from_builtin(builtin: &'static Builtin) -> Self {
        let has_call_notices = builtin.notes.deprecated.is_some() || builtin.notes.no_discard.is_some();
        let has_attributes = has_call_notices || builtin.parameters.iter().any(|parameter| parameter.is_sensitive);
        let stub = has_attributes.then(|| builtin.declaration());
        Self { has_call_notices, stub, ..Self::new(Body::Builtin(builtin), builtin.name.into()) }
    }

    /// The method that `stub` declares and `builtin` implements.
    pub(crate) fn builtin_method(builtin: &'static Builtin, stub: Rc<Code>, class: &'static Class) -> Self {
        let function = Self::new(Body::Builtin(builtin), Str::new(&stub.name));
        let has_call_notices = Self::has_notices(&stub);
        Self { modifiers: stub.modifiers, has_call_notices, stub: Some(stub), ..function }.in_scope(Some(class))
    }

    /// The same function as a member of, or bound to, `scope`.
    pub(crate) fn in_scope(self, scope: Option<&'static Class>) -> Self {
        Self { scope, origin: Cell::new(scope), has_context: self.has_context || scope.is_some(), ..self }
    }

    /// The same method under a trait's alias.
    pub(crate) fn renamed(self, name: Str, modifiers: Modifiers) -> Self {
        Self { name, modifiers, ..self }
    }

    /// Makes the function permanent.
    pub(crate) fn leak(self) -> &'static Self {
        // SAFETY: only the VM's tables, its classes and its oplines keep a function.
        unsafe { crate::permanent::keep(self) }
    }

    /// The declaration of a PHP function or of a builtin method.
    pub fn code(&self) -> Option<&Rc<Code>> {
        self.as_user().map(|function| &function.code).or(self.stub.as_ref())
    }

    /// `Class::method`, or the name alone.
    pub fn qualified_name(&self) -> Vec<u8> {
        match self.scope {
            Some(class) => crate::bytes![class.display_name(), "::", self.name],
            None => self.name.to_vec(),
        }
    }

    pub(crate) fn from_code(code: Rc<Code>, file: Str, literals: Rc<Literals>, threshold: u32) -> Self {
        let variables = code.variables.len() as u32;
        let (name, modifiers, has_context) = (Str::new(&code.name), code.modifiers, code.kind == CodeKind::Closure);
        let has_call_notices = Self::has_notices(&code);
        let body = Body::User(UserFunction {
            file,
            entry: Anchor::new(0, threshold),
            fixed_parameters: code.parameters.iter().filter(|parameter| !parameter.variadic).count() as u32,
            variables,
            frame_slots: FRAME_HEADER_SLOTS + variables + code.temporaries,
            pinned: Cell::new(false),
            statics: (0..code.static_variables).map(|_| OnceCell::new()).collect(),
            first_op: Cell::new(std::ptr::null()),
            linked: OnceCell::new(),
            flow: OnceCell::new(),
            pauses: OnceCell::new(),
            literals,
            threshold: Cell::new(threshold),
            declared: RefCell::default(),
            charge: Charge::new(Self::bytes_for(&code) - size_of::<Self>()),
            code,
        });
        let function = Self::new(body, name);
        let is_plain = |own: &&UserFunction| {
            own.frame_slots <= Self::SMALL_FRAME
                && own.code.surplus.is_none()
                && !own.code.has_named_variables
                && !has_call_notices
        };
        let exact_count = function.as_user().filter(is_plain).map_or(u32::MAX, |own| own.fixed_parameters);
        Self { modifiers, has_context, has_call_notices, exact_count, closure_mark: has_context.into(), ..function }
    }

    /// About how much memory a function of this code takes once it has run.
    pub(crate) fn bytes_for(code: &Code) -> usize {
        size_of::<Self>() + code.footprint() + code.oplines.len() * size_of::<Op>()
    }

    /// Keeps a script's or a closure's function until the JIT has been asked to [forget](crate::Jit::forget) it.
    pub fn pin(&self) {
        self.as_user().inspect(|function| function.pinned.set(true));
    }

    fn has_notices(code: &Code) -> bool {
        ["Deprecated", "NoDiscard"].iter().any(|name| Attribute::find(&code.attributes, name).is_some())
    }

    fn new(body: Body, name: Str) -> Self {
        let (scope, modifiers, origin, has_context, has_call_notices, stub) = Default::default();
        let (reference_mask, direct_counts) = Default::default();
        let mut function = Self {
            reference_mask,
            closure_mark: 0,
            direct_counts,
            exact_count: u32::MAX,
            body,
            name,
            scope,
            modifiers,
            origin,
            has_context,
            has_call_notices,
            stub,
        };
        if (0..function.parameter_count()).any(|position| function.takes_reference(position)) {
            function.reference_mask = (0..u32::BITS)
                .filter(|&position| function.takes_reference(position as usize))
                .fold(0, |mask, position| mask | 1 << position);
            let is_later = (u32::BITS as usize..function.parameter_count()).any(|at| function.takes_reference(at));
            function.reference_mask |= u32::from(is_later) << (u32::BITS - 1);
        }
        function
    }

    #[inline(always)]
    pub fn as_user(&self) -> Option<&UserFunction> {
        match &self.body {
            Body::User(function) => Some(function),
            Body::Builtin(_) => None,
        }
    }

    #[inline(always)]
    pub fn as_builtin(&self) -> Option<&'static Builtin> {
        match self.body {
            Body::Builtin(builtin) => Some(builtin),
            Body::User(_) => None,
        }
    }

    /// [`Function::as_builtin`], but also for an abstract method of a builtin class.
    pub fn declared_builtin(&self) -> Option<&'static Builtin> {
        self.as_builtin().or_else(|| self.scope.filter(|class| class.file.is_none())?.builtin?.method(&self.name))
    }

    #[inline]
    pub(crate) fn pauses(&self) -> &Pauses {
        let function = self.as_user().expect("a generator has oplines");
        function.pauses.get_or_init(|| Pauses::new(self, function.threshold.get()))
    }

    pub fn is_closure_body(&self) -> bool {
        self.closure_mark != 0
    }

    pub fn name(&self) -> &Str {
        &self.name
    }

    /// The declared parameters, a variadic one included.
    pub fn parameter_count(&self) -> usize {
        match &self.body {
            Body::Builtin(builtin) => builtin.parameters.len(),
            Body::User(function) => function.code.parameters.len(),
        }
    }

    pub fn is_variadic(&self) -> bool {
        match &self.body {
            Body::Builtin(builtin) => builtin.parameters.last().is_some_and(|last| last.variadic),
            Body::User(function) => function.code.parameters.last().is_some_and(|last| last.variadic),
        }
    }

    /// The index of the parameter that receives the argument at `position`.
    fn parameter_for(&self, position: usize) -> Option<usize> {
        let count = self.parameter_count();
        if position < count { Some(position) } else { self.is_variadic().then(|| count - 1) }
    }

    /// The name of the parameter at `position`, unless it is variadic.
    pub fn parameter_name(&self, position: usize) -> Option<&[u8]> {
        (position + usize::from(self.is_variadic()) < self.parameter_count()).then(|| match &self.body {
            Body::Builtin(builtin) => builtin.words(position).name.as_bytes(),
            Body::User(function) => &function.code.variables[position],
        })
    }

    /// Where the argument called `name` goes.
    pub fn position_of(&self, name: &[u8]) -> Option<usize> {
        (0..self.parameter_count()).find(|&position| self.parameter_name(position) == Some(name))
    }

    pub fn takes_reference(&self, position: usize) -> bool {
        self.parameter_for(position).is_some_and(|index| match &self.body {
            Body::Builtin(builtin) => builtin.parameters[index].by_reference,
            Body::User(function) => function.code.parameters[index].by_reference,
        })
    }

    /// Whether the argument at `position` has to be a variable.
    pub fn needs_reference(&self, position: usize) -> bool {
        let accepts_value = |builtin: &Builtin| {
            self.parameter_for(position).is_some_and(|index| builtin.parameters[index].accepts_value)
        };
        self.takes_reference(position) && !self.as_builtin().is_some_and(accepts_value)
    }

    /// Whether it takes by reference an argument whose position has its bit in `positions`.
    #[inline(always)]
    pub fn takes_any_reference(&self, positions: u32) -> bool {
        self.reference_mask & positions != 0
    }

    /// Links a PHP function, and lets later calls of it go by [`Function::entered_directly`].
    #[inline]
    pub(crate) fn allow_direct_calls(&self) {
        if let Some(function) = self.as_user().filter(|_| self.direct_counts.get() == 0 && !self.has_call_notices) {
            function.linked();
            let counts = function.code.required_parameters..=function.fixed_parameters.min(u32::BITS - 1);
            self.direct_counts.set(counts.fold(0, |set, count| set | 1 << count));
        }
    }

    /// The linked PHP function, if a call with as many arguments as the one bit of `count` says needs no checks.
    #[inline(always)]
    pub(crate) fn entered_directly(&self, count: u32) -> Option<&UserFunction> {
        match &self.body {
            _ if self.direct_counts.get() & count == 0 => None,
            Body::User(function) => Some(function),
            // SAFETY: only a PHP function gets any counts.
            Body::Builtin(_) => unsafe { std::hint::unreachable_unchecked() },
        }
    }
}

impl UserFunction {
    #[inline]
    pub(crate) fn linked(&self) -> &Linked {
        self.linked.get_or_init(|| {
            // SAFETY: the ops are made for this function, which keeps them.
            let linked = unsafe { Linked::new(self, &self.literals, self.threshold.get()) };
            self.first_op.set(linked.ops.as_ptr());
            linked
        })
    }

    /// The CVs that whoever starts the function has to make undefined, if its compiled caller has not: all but the
    /// parameters and the surplus. There are none if they have names, since those of a script are lent to it.
    pub fn own_locals(&self) -> impl Iterator<Item = u32> + use<> {
        let (first, surplus) =
            (if self.code.has_named_variables { self.variables } else { self.fixed_parameters }, self.code.surplus);
        (first..self.variables).filter(move |&index| Some(index) != surplus)
    }

    /// The shape of the array that the `InitArray` opline `at` starts, if its keys are all names that the source spells out.
    pub fn literal_shape(&self, at: u32) -> Option<&'static Shape> {
        let start = &self.code.oplines[at as usize];
        let count = Some(start.extended as usize).filter(|count| (1..=MAX_FIELDS).contains(count))?;
        let additions = self.code.oplines[at as usize + 1..]
            .iter()
            .take(MAX_FIELDS * MAX_FIELDS)
            .filter(|own| own.result == start.result);
        let name = |addition: &Opline| match addition.op2 {
            Operand::Const(index) => self.constant(index).as_str(),
            _ => None,
        };
        let names: Vec<&Str> = additions.take(count).map(name).collect::<Option<_>>()?;
        (names.len() == count).then(|| Shape::of(names.into_iter()))?
    }

    /// Keeps the anchors of a function that has not run yet from getting hot.
    pub(crate) fn never_trace(&self) {
        self.threshold.set(u32::MAX);
        self.entry.countdown.set(u32::MAX);
    }

    pub(crate) fn is_never_traced(&self) -> bool {
        self.threshold.get() == u32::MAX
    }

    /// For code that only the JIT still keeps, whose memory has bounds of its own. Returns the bytes.
    pub(crate) fn stop_counting(&self) -> usize {
        let (mut bytes, mut waiting) = (0, self.declared.borrow().clone());
        while let Some(closure) = waiting.pop() {
            let closure = closure.as_user().expect("a closure has oplines");
            closure.charge.set(0);
            bytes += Function::bytes_for(&closure.code);
            waiting.extend(closure.declared.borrow().iter().cloned());
        }
        self.charge.set(0);
        bytes + Function::bytes_for(&self.code)
    }

    pub(crate) fn hold(&self, declared: Rc<Function>) {
        self.declared.borrow_mut().push(declared);
    }

    /// The op of opline `at`. The ops that follow it can be reached from the pointer.
    #[inline]
    pub fn op(&self, at: u32) -> *const Op {
        self.linked().ops[at as usize..].as_ptr()
    }

    pub fn linked_op(&self, at: u32) -> &Op {
        &self.linked().ops[at as usize]
    }

    #[inline]
    pub fn index_of(&self, op: *const Op) -> u32 {
        ((op as usize - self.first_op.get() as usize) / size_of::<Op>()) as u32
    }

    /// [`UserFunction::index_of`] for any number, which need not be the address of one of this function's ops.
    pub fn find_op(&self, address: usize) -> Option<u32> {
        let first = self.first_op.get() as usize;
        let offset =
            address.checked_sub(first).filter(|offset| first != 0 && offset.is_multiple_of(size_of::<Op>()))?;
        Some(offset / size_of::<Op>()).filter(|&at| at < self.code.oplines.len()).map(|at| at as u32)
    }

    #[inline]
    pub fn constant(&self, index: u32) -> &Value {
        &self.linked().constants[index as usize]
    }

    /// The anchor of the `Loop` opline `at`.
    pub fn loop_anchor(&self, at: u32) -> &Anchor {
        self.linked().loop_anchor(at)
    }

    /// Whether `slot` is a CV whose value nothing reads from opline `at` on.
    pub fn is_dead(&self, slot: Slot, at: u32) -> bool {
        let index = slot.index().checked_sub(FRAME_HEADER_SLOTS).filter(|&index| index < self.variables);
        index.is_some_and(|index| !self.flow().is_live(index, at))
    }

    pub fn flow(&self) -> &Flow {
        self.flow.get_or_init(|| Flow::new(&self.code))
    }

    /// Where a CV or a temporary lies in the frame.
    #[inline]
    pub fn slot(&self, operand: Operand) -> Option<Slot> {
        match operand {
            Operand::Cv(index) => Some(Slot::variable(index)),
            Operand::Tmp(index) => Some(self.temporary(index)),
            Operand::This => Some(Slot::CONTEXT),
            _ => None,
        }
    }

    #[inline]
    pub fn temporary(&self, index: u32) -> Slot {
        Slot::variable(self.variables + index)
    }
}
