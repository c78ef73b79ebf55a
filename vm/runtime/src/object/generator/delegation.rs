//! `yield from`. The innermost generator is resumed directly, and the outermost remembers the way down to it.

use super::{Generator, Pause};
use crate::builtin::Stepping;
use crate::object::Traversal;
use crate::{Array, Frame, Object, Tag, Throw, Value, Vm};

impl Generator<'_> {
    /// A [`Generator::POSITION`] that no array has.
    const DELEGATED_FOR_ANOTHER: i64 = i64::MAX;

    /// `yield from` an array, a rewound iterator or a generator.
    pub(crate) fn delegate_to(self, frame: Frame, pause: &Pause, source: Value, walker: Value) {
        self.suspend(frame, pause);
        self.set(Self::DELEGATE, source);
        self.fill(Self::POSITION, 0i64);
        self.set(Self::WALKER, walker);
    }

    pub(super) fn drop_delegate(self) {
        self.set(Self::DELEGATE, Value::UNDEF);
        self.set(Self::WALKER, Value::UNDEF);
    }

    #[inline(always)]
    pub fn delegate(self) -> Option<Object> {
        // SAFETY: nothing changes the slot while the copy is used.
        unsafe { self.peek(Self::DELEGATE) }.as_object().filter(|object| Generator::of(object).is_some()).cloned()
    }

    /// The unfinished generator at the end of the chain of `yield from`.
    #[inline(always)]
    pub fn innermost(self) -> Object {
        let last = || {
            // SAFETY: nothing changes the slot while the copy is used.
            let path = unsafe { self.peek(Self::PATH) };
            let path = path.as_array()?;
            let last = path.peek(path.end_position().checked_sub(1)?);
            let last = Generator(last.as_object()?);
            (last.has_value() && last.lacks(Self::DELEGATE)).then(|| last.0.clone())
        };
        last().unwrap_or_else(|| self.find_innermost())
    }

    fn find_innermost(self) -> Object {
        if self.delegate().is_none() {
            return self.0.clone();
        }
        let mut path = self.0.replace(Self::PATH, Value::UNDEF).into_array().unwrap_or_default();
        let is_unfinished = |object: &Object| !Generator(object).is_finished();
        let last = |path: &Array| path.value_at(path.end_position().checked_sub(1)?).into_object().ok();
        while last(&path).is_some_and(|last| !is_unfinished(&last)) {
            path.pop();
        }
        let mut innermost = last(&path).unwrap_or_else(|| self.0.clone());
        while let Some(inner) = Generator(&innermost).delegate().filter(is_unfinished) {
            path.push(inner.clone());
            innermost = inner;
        }
        self.fill(Self::PATH, path);
        innermost
    }

    /// Yields the next element of the array or iterator that this generator yields from, if there is one.
    fn next_of_source(self, vm: &Vm, outer: Generator) -> Result<bool, Throw> {
        let (source, position) = (self.0.get(Self::DELEGATE), self.number(Self::POSITION));
        let next = match (source.as_array(), source.as_object()) {
            (Some(array), _) => {
                array.next_position(position as usize).map(|at| (at + 1, array.key_at(at).into(), array.value_at(at)))
            }
            (_, Some(iterator)) => {
                let stepping = Stepping { is_first: position == 0, by_reference: false };
                let step = || self.in_own_frame(vm, || Traversal(iterator).step(vm, stepping, true));
                self.on_behalf_of(outer, step)?.map(|(key, value)| (1, key, value.into_dereferenced()))
            }
            _ => None,
        };
        let Some((position, key, value)) = next else { return Ok(false) };
        self.fill(Self::POSITION, position);
        self.set(Self::KEY, key);
        self.set(Self::VALUE, value);
        Ok(true)
    }

    /// The position of the next element of the array that it is suspended in a `yield from` of.
    #[inline(always)]
    fn next_delegated_position(self) -> Option<usize> {
        // SAFETY: nothing changes the slot while the copy is used.
        let source = unsafe { self.peek(Self::DELEGATE) };
        source.as_array().filter(|_| self.has_value())?.next_position(self.number(Self::POSITION) as usize)
    }

    /// Whether a loop finds its first or next value in an array that this yields from, so that no code has to run.
    #[inline]
    pub fn has_delegated_element(self, is_first: bool) -> bool {
        let shows_one =
            || self.0.tag_at(Self::DELEGATE) == Tag::Array && self.has_value() && self.number(Self::POSITION) > 0;
        if is_first { shows_one() } else { self.next_delegated_position().is_some() }
    }

    /// Goes on to that next value.
    #[inline]
    pub(crate) fn take_delegated_element(self) {
        // SAFETY: the copy is last used before a release could change the slot.
        let source = unsafe { self.peek(Self::DELEGATE) };
        if let Some((array, at)) = source.as_array().zip(self.next_delegated_position()) {
            let (key, value) = (array.key_at(at), array.value_at(at));
            self.fill(Self::STATE, Self::SUSPENDED);
            self.fill(Self::POSITION, at + 1);
            self.set(Self::KEY, key);
            self.set(Self::VALUE, value);
        }
    }

    /// Runs `work` as if from the `yield from` that its frame has stopped at.
    fn in_own_frame<T>(self, vm: &Vm, work: impl FnOnce() -> Result<T, Throw>) -> Result<T, Throw> {
        let (state, pause) = (self.number(Self::STATE), self.pause());
        let frame = self.open(self.make_room(vm)?, vm.position(), 0);
        vm.set_position(frame, frame.user_function().op(pause.at()));
        let result = work().map_err(|mut throw| {
            vm.locate(&mut throw);
            throw
        });
        self.suspend(frame, pause);
        self.fill(Self::STATE, state);
        vm.leave(frame);
        result
    }

    /// Runs `work`, during which backtraces show the generators from `outer` down to this one.
    #[inline]
    fn on_behalf_of<T>(self, outer: Generator, work: impl FnOnce() -> T) -> T {
        self.fill(Self::POSITION, -i64::from(outer.0.id()));
        let result = work();
        self.fill(Self::POSITION, 0i64);
        result
    }

    /// The generators through which this running one was resumed, innermost first.
    pub(crate) fn delegators(self) -> Vec<Object> {
        let outer = u32::try_from(-self.number(Self::POSITION)).ok().and_then(Object::with_id);
        let chain = std::iter::successors(outer, |outer| Generator(outer).delegate());
        let mut chain: Vec<_> = chain.take_while(|link| link != self.0).collect();
        chain.reverse();
        chain
    }

    /// Lets go of the array or iterator that it yields from, because `thrown` is on its way into the frame.
    #[cold]
    fn abandon_source(self, vm: &Vm, thrown: Throw) -> Throw {
        let release = || {
            self.drop_delegate();
            vm.poll()
        };
        match self.in_own_frame(vm, release) {
            Ok(()) => thrown,
            Err(later) => vm.supersede(Some(thrown), later),
        }
    }

    /// Whether its frame has stopped at a `yield from` that has nothing to show yet.
    #[inline(always)]
    fn waits_for_delegate(self) -> bool {
        !self.lacks(Self::DELEGATE) && !self.delegate().is_some_and(|inner| Generator(&inner).has_value())
    }

    /// After its own frame has stopped: if that was at a `yield from`, runs on to a value.
    #[inline(always)]
    pub(crate) fn start_delegate(self, vm: &Vm) -> Result<(), Throw> {
        if self.waits_for_delegate() { self.advance_innermost(vm, Ok(Value::NULL)) } else { Ok(()) }
    }

    pub(super) fn advance_innermost(self, vm: &Vm, mut input: Result<Value, Throw>) -> Result<(), Throw> {
        vm.refuse_speculation()?;
        if self.number(Self::STATE) == Self::AT_FIRST_YIELD {
            self.fill(Self::STATE, Self::SUSPENDED);
        }
        // PHP ignores the first direct resumption of one that came to its `yield from` on behalf of another.
        if self.number(Self::POSITION) == Self::DELEGATED_FOR_ANOTHER && input.is_ok() {
            self.fill(Self::POSITION, 0i64);
            if !self.waits_for_delegate() && self.delegate().is_some() && !self.is_running() {
                return Ok(());
            }
        }
        while !self.is_finished() {
            let innermost = self.innermost();
            let inner = Generator(&innermost);
            if inner.number(Self::STATE) == Self::RUNNING {
                return Err(Throw::error("Cannot resume an already running generator"));
            }
            if let Some(finished) = inner.delegate() {
                let complaint = "Generator yielded from aborted, no return value available";
                let aborted = || Throw::of_class("ClosedGeneratorException", complaint);
                input = input.and_then(|_| Generator(&finished).result().ok_or_else(aborted));
            } else if !inner.lacks(Self::DELEGATE) {
                input = match input.and_then(|_| inner.next_of_source(vm, self)) {
                    Ok(true) => return Ok(()),
                    Ok(false) => Ok(Value::NULL),
                    Err(thrown) if thrown.is_fatal() => Err(thrown),
                    Err(thrown) => Err(inner.abandon_source(vm, thrown)),
                };
                // Releasing the last value may have run this generator.
                if inner.number(Self::STATE) >= Self::RUNNING {
                    continue;
                }
            }
            inner.drop_delegate();
            let outcome = inner.on_behalf_of(self, || inner.run(vm, input));
            if inner.0 != self.0 && inner.delegate().is_some() {
                inner.fill(Self::POSITION, Self::DELEGATED_FOR_ANOTHER);
            }
            input = match outcome {
                Ok(()) if !inner.is_finished() && !inner.waits_for_delegate() => return Ok(()),
                // Nothing catches it, and passing it up one generator at a time would cost each a search.
                Err(thrown) if thrown.is_fatal() => return Err(thrown),
                other => other.map(|()| Value::NULL),
            };
        }
        self.set(Self::PATH, Value::UNDEF);
        input.map(drop)
    }

    /// Whether it, or a generator that it yields from, is running.
    pub fn is_running(self) -> bool {
        Generator(&self.innermost()).number(Self::STATE) == Self::RUNNING
    }

    /// The generator whose key and value this one shows while it yields from an object.
    #[inline]
    pub(super) fn shown_delegate(self, vm: &Vm) -> Result<Option<Object>, Throw> {
        let innermost = self.innermost();
        // Another generator that yields from the same one may have run that to its end. Its last value stands.
        let Some(finished) = Generator(&innermost).delegate() else { return Ok(Some(innermost)) };
        if Generator(&finished).result().is_some() && finished.has_value_at(Self::VALUE) {
            return Ok(Some(finished));
        }
        self.advance_innermost(vm, Ok(Value::NULL))?;
        Ok((!self.is_finished()).then(|| self.innermost()))
    }
}
