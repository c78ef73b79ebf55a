//! The Rust functions that compiled code calls, each declared once with its operands and what the optimizer may assume.

/// Depends on its operands alone.
const PURE: u8 = 1;
/// May decline, having changed nothing, which makes its call a check.
const DECLINES: u8 = 2;
/// Changes no reference, and adds no owner to an array that existed.
const CONFINED: u8 = 4;
/// Confined, and returns a block that is new.
const ALLOCATES: u8 = CONFINED | 8;

/// Like confined, but may add owners to the elements of an array that it copies.
const COPIES: u8 = CONFINED | 16;

/// Hands the table to the macro `$consumer`. Where the functions are known, it holds each to its row.
macro_rules! for_each_helper {
    ($consumer:ident) => {
        $consumer! {
            FindInt find_int(array, key) PURE;
            /// For a key that is likely to be one of those that are hashed with no seed.
            FindSmallInt find_int(array, key) PURE;
            FindString find_string(array, key) PURE;
            /// For a key that is likely to be the very string that the array has, or else to be missing.
            FindSameString find_string(array, key) PURE;
            NextPosition next_position(array, from) PURE;
            CanAppend can_append(array) PURE;
            CompareStrings compare_strings(a, b) PURE;
            StringsEqual strings_equal(a, b) PURE;
            StringsIdentical strings_identical(a, b) PURE;
            IsTruthy is_truthy(string) PURE;
            IsObjectTruthy is_object_truthy(object) CONFINED;
            SwitchTarget switch_target(table, tags, subject) PURE;
            /// This and the next three have in `imm` the address of a memo of their first operand.
            IsA is_a(class, wanted) PURE;
            HasSlotOf has_slot_of(class, property) PURE;
            FindMethod find_method(class, vm, caller, at) PURE;
            /// Its memo keeps no zero, since a constant may be evaluated later.
            FindConstant find_constant(class, name, caller) CONFINED;
            FindClass find_class(vm, name) CONFINED;
            FindTarget find_target(vm, tags, callable, caller, window) DECLINES CONFINED;
            IsCallable is_callable(vm, tags, value, caller) CONFINED;
            AllFit all_fit(vm, arguments, function) CONFINED;
            LeavesToMagic leaves_to_magic(object, name) CONFINED;
            FindNamedMethod find_named_method(class, name, caller) PURE;
            FindNamedStaticMethod find_named_static_method(class, name, caller) PURE;
            NewObject new_object(class) DECLINES ALLOCATES;
            TakeId take_id() CONFINED;
            ReturnId return_id(id) CONFINED;
            AllocateObject allocate_object(id, class, slots) ALLOCATES;
            NewClosure new_closure(vm, function, tags, context) ALLOCATES;
            NewArray new_array(capacity) ALLOCATES;
            /// Also a record, which has a shape.
            NewList new_list(layout, capacity, shape) ALLOCATES;
            CloneObject clone_object(vm, object);
            NewReference new_reference(tags, content) ALLOCATES;
            SetByte set_byte(string, offset, byte) CONFINED;
            AppendByte append_byte(string, byte) CONFINED;
            AppendString append_string(string, piece) DECLINES CONFINED;
            Separate separate(array) COPIES;
            InsertElement insert_element(array, tags, value, key) COPIES;
            AssignElement assign_element(array, tags, value, key) DECLINES COPIES;
            /// Like those two, for a key that the source spells out.
            InsertField insert_field(array, tags, value, key) COPIES;
            AssignField assign_field(array, tags, value, key) DECLINES COPIES;
            /// For a record without holes, whose shape has the key next.
            AppendField insert_field(array, tags, value, key) COPIES;
            Spread spread(array, source, may_share) DECLINES COPIES;
            /// This and the next have in `imm` the layout that the array is likely to have.
            AppendElement append_element(array, tags, value) COPIES;
            InsertPastEnd insert_element(array, tags, value, key) COPIES;
            RemoveElement remove_element(array, tags, key);
            AdvanceIteration advance_iteration(subject, iteration, wants_key, window);
            Concat concat(vm, tags, a, b, spare) DECLINES CONFINED;
            ConcatStrings concat_strings(a, b, spare) DECLINES CONFINED;
            Append append(vm, tags, string, piece) DECLINES CONFINED;
            Echo echo(vm, tags, value) DECLINES CONFINED;
            ParseDigits parse_digits(string) DECLINES CONFINED;
            ParseKey parse_key(string) DECLINES CONFINED;
            IsPlainList is_plain_list(array) CONFINED;
            Evaluate evaluate(vm, opline, tags, a, b) DECLINES;
            EvaluateInto evaluate_into(vm, opline, tags, a, b, window) DECLINES;
            CallBuiltin call_builtin(vm, builtin, window, count, strict, is_method) DECLINES;
            CallBuiltinOnScalars call_builtin(vm, builtin, window, count, strict, is_method) DECLINES CONFINED;
            /// This and the next have in `imm` the address of a builtin's own entry.
            CallDirectly call_directly(vm, given, a, b, c, window) DECLINES;
            CallDirectlyOnScalars call_directly(vm, given, a, b, c, window) DECLINES CONFINED;
            CountElements count_elements(vm, object) DECLINES;
            NewException new_exception(vm, class, frame, op);
            /// Has in `imm` the distance from a function to the anchor of its entry.
            OpenFrame open_frame(vm, window, caller, call, count, flags) CONFINED;
            DropExtras drop_extras(frame) DECLINES CONFINED;
            WalkPath walk_path(vm, frame, function, op) DECLINES;
            NextOfObject next_of_object(vm, frame, slot, caller, window) DECLINES;
            PeekNamed peek_named(vm, frame, name, is_global, window) DECLINES CONFINED;
            BeginSilence begin_silence(vm) CONFINED;
            EndSilence end_silence(vm, saved) CONFINED;
            PeekProperty peek_property(object, name, caller, window) DECLINES CONFINED;
            AssignProperty assign_property(vm, object, name, caller, tags, value) DECLINES;
            /// For a name that the source spells out.
            AssignWrittenProperty assign_written_property(vm, object, name, caller, tags, value) DECLINES;
            OpenGenerator open_generator(vm, generator, caller, fetch) DECLINES;
            Release release(payload, tags);
            FinishCall finish_call(tracer, callee, unstarted);
            RunBuiltin run_builtin(tracer, window, caller, call, count, strict);
            RunOpline run_opline(tracer, frame, at, phase);
        }
    };
}
pub(crate) use for_each_helper;

macro_rules! declare {
    ($($(#[$doc:meta])* $name:ident $function:ident($($operand:ident),*) $($flag:ident)*;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Helper {
            $($(#[$doc])* $name,)*
        }

        impl Helper {
            #[cfg(test)]
            pub const ALL: &[Self] = &[$(Self::$name),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$name => stringify!($function),)* }
            }

            pub fn operand_names(self) -> &'static [&'static str] {
                match self { $(Self::$name => &[$(stringify!($operand)),*],)* }
            }

            const fn flags(self) -> u8 {
                match self { $(Self::$name => 0 $(| $flag)*,)* }
            }
        }
    };
}

for_each_helper!(declare);

impl Helper {
    pub fn is_pure(self) -> bool {
        self.flags() & PURE != 0
    }

    pub const fn may_decline(self) -> bool {
        self.flags() & DECLINES != 0
    }

    pub fn allocates(self) -> bool {
        self.flags() & ALLOCATES == ALLOCATES
    }

    /// Whether it is pure, and reads only what never changes.
    pub fn is_about_classes(self) -> bool {
        matches!(self, Self::IsA | Self::HasSlotOf)
    }

    pub fn may_copy(self) -> bool {
        self.flags() & COPIES == COPIES
    }

    /// Whether references, or the owners of arrays, may be different afterwards.
    pub fn has_effects(self) -> bool {
        self.flags() & (PURE | CONFINED) == 0
    }
}
