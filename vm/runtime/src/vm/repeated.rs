//! A callback that a builtin calls many times, with the checks that cannot change between the calls made once.

use std::mem::ManuallyDrop;

use crate::interpreter::{run_directly, run_with_surplus};
use crate::{Callable, Frame, FrameHeader, Slot, Throw, UserFunction, Value, interrupt};

/// Calls with `N` arguments. It serves only the builtin that made it, whose frame it starts the callback's above.
pub struct Repeated<'a, const N: usize> {
    callable: &'a Callable<'a>,
    /// Unless the callback needs more than its arguments copied, its frame, for which the stack has room.
    direct: Option<(Frame, &'static UserFunction)>,
}

impl<'a> Callable<'a> {
    pub fn repeated<const N: usize>(&'a self) -> Repeated<'a, N> {
        Repeated { callable: self, direct: self.direct_frame(N as u32) }
    }

    fn direct_frame(&self, count: u32) -> Option<(Frame, &'static UserFunction)> {
        let (vm, function) = (self.vm, self.function());
        function.allow_direct_calls();
        let user = function.entered_directly(1 << count.min(function.as_user()?.fixed_parameters))?;
        vm.refuse_speculation().and_then(|()| vm.check_native_stack()).ok()?;
        Some((vm.next_window(), user))
            .filter(|&(window, _)| vm.stack.has_room(window, (user.frame_slots + count) as usize))
    }
}

impl<const N: usize> Repeated<'_, N> {
    /// As [`Callable::call`].
    #[inline(always)]
    pub fn call(&self, arguments: [Value; N]) -> Result<Value, Throw> {
        let is_as_wanted = |index: usize| {
            arguments[index].as_reference().is_some() == self.callable.function().takes_any_reference(1 << index)
        };
        let is_plain = || !interrupt::is_pending() && (0..N).all(is_as_wanted);
        let Some((window, function)) = self.direct.filter(|_| is_plain()) else {
            std::hint::cold_path();
            return self.callable.call(arguments);
        };
        let Callable { vm, target, .. } = self.callable;
        // SAFETY: `direct_frame` has checked the room above the builtin's frame, and each argument is moved once.
        unsafe { window.set_function(target.function) };
        if target.function.has_context {
            // SAFETY: `direct_frame` has checked the room above the builtin's frame, and each argument is moved once.
            unsafe { window.init(Slot::CONTEXT, target.context.clone()) };
        }
        for (index, argument) in ManuallyDrop::new(arguments).iter().enumerate() {
            // SAFETY: `direct_frame` has checked the room above the builtin's frame, and each argument is moved once.
            unsafe { window.init(Slot::variable(index as u32), ManuallyDrop::into_inner(argument.unowned())) };
        }
        let (caller, caller_op) = vm.position();
        // SAFETY: `direct_frame` has checked the room above the builtin's frame, and each argument is moved once.
        unsafe { window.open(caller, caller_op, N as u32, FrameHeader::CALLBACK | FrameHeader::ENTRY) };
        // SAFETY: `direct_frame` has checked the room above the builtin's frame, and each argument is moved once.
        unsafe {
            if N as u32 > function.fixed_parameters {
                run_with_surplus(vm, window, function)?;
            } else {
                run_directly(vm, window, function, N as u32)?;
            }
        }
        // SAFETY: `direct_frame` has checked the room above the builtin's frame, and each argument is moved once.
        let result = unsafe { window.take(Slot::RESULT) };
        vm.poll().map(|()| result)
    }
}
