//! The builtins that have an opcode of their own, here or in PHP, where it shows in how they treat their operands.

use super::Compiler;
use super::names::ResolvedName;
use crate::ast::{Arg, Args, BinaryOp, Callee, Expr, ExprKind, UseKind};
use crate::opline::Operand::Unused;
use crate::opline::{COMPACTS, CodeKind, Opcode, Operand, TypeMask};

/// Whether a call of the builtin, named in lower case, may be compiled to oplines that never look it up.
pub fn is_compiled_away(name: &[u8]) -> bool {
    opcode_of(name).is_some() || matches!(name, b"call_user_func" | b"call_user_func_array" | b"compact")
}

fn opcode_of(name: &[u8]) -> Option<(Opcode, u32)> {
    let mask = match name {
        b"strlen" => return Some((Opcode::Strlen, 0)),
        b"count" => return Some((Opcode::Count, 0)),
        b"is_null" => TypeMask::NULL,
        b"is_bool" => TypeMask::BOOL,
        b"is_int" | b"is_integer" | b"is_long" => TypeMask::INT,
        b"is_float" | b"is_double" => TypeMask::FLOAT,
        b"is_string" => TypeMask::STRING,
        b"is_array" => TypeMask::ARRAY,
        b"is_object" => TypeMask::OBJECT,
        _ => return None,
    };
    Some((Opcode::TypeCheck, mask.0))
}

impl Compiler<'_> {
    pub(super) fn is_intrinsic_call(&self, expr: &Expr) -> bool {
        matches!(&expr.kind, ExprKind::Call { callee, args } if self.intrinsic(callee, args).is_some())
    }

    /// The opcode and `extended` that do the work of this call.
    pub(super) fn intrinsic(&self, callee: &Callee, args: &Args) -> Option<(Opcode, u32)> {
        let (Callee::Name(name), [Arg { name: None, spread: false, .. }]) = (callee, &args.list[..]) else {
            return None;
        };
        let ResolvedName { name, fallback: None } = self.names.resolve(name, UseKind::Function) else { return None };
        opcode_of(&name.to_ascii_lowercase())
    }

    /// The builtin's name in lower case, if the call can mean no other function and has only positional arguments.
    fn sure_builtin(&self, callee: &Callee, args: &Args) -> Option<Vec<u8>> {
        let Callee::Name(name) = callee else { return None };
        let ResolvedName { name, fallback } = self.names.resolve(name, UseKind::Function);
        (fallback.is_none() && !args.first_class_callable && positional_count(args).is_some())
            .then(|| name.to_ascii_lowercase())
    }

    /// For `call_user_func` and `call_user_func_array`: whether it is the second.
    pub(super) fn user_call_kind(&self, callee: &Callee, args: &Args) -> Option<bool> {
        match (&self.sure_builtin(callee, args)?[..], args.list.len()) {
            (b"call_user_func", 1..) => Some(false),
            (b"call_user_func_array", 2) => Some(true),
            _ => None,
        }
    }

    /// Whether the CVs belong to a function, and no one lends them.
    pub(super) fn has_own_variables(&self) -> bool {
        matches!(self.out.code.kind, CodeKind::Function | CodeKind::Method | CodeKind::Closure)
    }

    /// `compact` of the function's own variables by literal names is an array literal, and so needs no table of them.
    pub(super) fn compact(&mut self, callee: &Callee, args: &Args) -> Option<Operand> {
        if !self.has_own_variables() || self.sure_builtin(callee, args)? != b"compact" || args.list.is_empty() {
            return None;
        }
        let variable = |argument: &Arg| match &argument.value.kind {
            ExprKind::String(name) => Some((name.clone(), self.out.known_variable(name)?)),
            _ => None,
        };
        let variables = args.list.iter().map(variable).collect::<Option<Vec<_>>>()?;
        let array = self.out.new_temporary();
        self.out.emit(Opcode::InitArray, Unused, Unused, array).extended = variables.len() as u32;
        for (name, variable) in variables {
            let key = self.out.string(&name);
            self.out.emit(Opcode::AddArrayElement, variable, key, array).extended = COMPACTS;
        }
        Some(array)
    }

    /// Whether PHP compiles this call to an opline, whose result it refuses to pass by reference.
    pub(super) fn is_opline_in_php(&self, expr: &Expr) -> bool {
        let ExprKind::Call { callee, args } = &expr.kind else { return false };
        let Callee::Name(name) = &**callee else { return false };
        let ResolvedName { name, fallback: None } = self.names.resolve(name, UseKind::Function) else { return false };
        is_frameless(&name, args) || is_special(&name, args)
    }

    /// The namespace's function and the global one that a call may mean, if PHP would make the latter without a frame.
    pub(super) fn frameless_fallback<'n>(&self, callee: &'n Callee, args: &Args) -> Option<(Vec<u8>, &'n [u8])> {
        let Callee::Name(name) = callee else { return None };
        let ResolvedName { name, fallback } = self.names.resolve(name, UseKind::Function);
        Some((name, fallback.filter(|global| !self.body.in_frameless_call && is_frameless(global, args))?))
    }

    /// Whether an argument may change a variable before it, which PHP's opline would read only afterwards.
    pub(super) fn may_change_earlier_variable(&self, args: &Args) -> bool {
        let values = args.list.iter().map(|argument| &argument.value);
        values.skip_while(|value| !matches!(value.kind, ExprKind::Var(_))).any(|value| !self.only_reads(value))
    }

    /// Handlers and magic methods aside.
    fn only_reads(&self, expr: &Expr) -> bool {
        use ExprKind::{Binary, Call, Cast, ClassConst, Const, Float, Index, Int, Prop, String, Unary, Var};
        match &expr.kind {
            Int(_) | Float(_) | String(_) | Const(_) | ClassConst { .. } | Var(_) => true,
            Unary { operand, .. } | Cast { operand, .. } => self.only_reads(operand),
            Index { base, index: Some(key) } | Prop { object: base, name: key, .. } => {
                self.only_reads(base) && self.only_reads(key)
            }
            Binary { first, rest } => {
                self.only_reads(first) && rest.iter().all(|(op, next)| *op != BinaryOp::Pipe && self.only_reads(next))
            }
            Call { args, .. } => self.is_intrinsic_call(expr) && self.only_reads(&args.list[0].value),
            _ => false,
        }
    }
}

/// PHP calls these without a frame, in a namespace too.
fn is_frameless(name: &[u8], args: &Args) -> bool {
    let counts = match &name.to_ascii_lowercase()[..] {
        b"dechex" | b"is_numeric" => 1..=1,
        b"class_exists" | b"dirname" | b"implode" | b"trim" => 1..=2,
        b"max" | b"min" | b"preg_match" | b"property_exists" | b"str_contains" | b"str_starts_with" => 2..=2,
        b"in_array" | b"strpos" | b"strstr" | b"strtr" | b"substr" => 2..=3,
        b"preg_replace" | b"str_replace" => 3..=3,
        _ => return false,
    };
    positional_count(args).is_some_and(|count| counts.contains(&count))
}

/// PHP compiles these away, where no namespace can have another function of that name.
fn is_special(name: &[u8], args: &Args) -> bool {
    let count = match (&name.to_ascii_lowercase()[..], args.list.first().map(|first| &first.value.kind)) {
        (b"boolval" | b"floatval" | b"intval" | b"strval", _) => Some(1),
        (b"get_class" | b"gettype" | b"is_resource" | b"is_scalar" | b"sizeof", _) => Some(1),
        (b"func_get_args" | b"func_num_args" | b"get_called_class", _) => Some(0),
        (b"array_key_exists", _) => Some(2),
        (b"sprintf", Some(ExprKind::String(format))) => plain_placeholders(format).map(|count| count + 1),
        _ => None,
    };
    count.is_some() && count == positional_count(args)
}

/// How many `%s` and `%d` there are, if `format` has no other conversion.
fn plain_placeholders(format: &[u8]) -> Option<usize> {
    let (mut bytes, mut count) = (format.iter(), 0);
    while bytes.any(|&byte| byte == b'%') {
        match bytes.next()? {
            b's' | b'd' => count += 1,
            b'%' => {}
            _ => return None,
        }
    }
    Some(count)
}

fn positional_count(args: &Args) -> Option<usize> {
    args.list.iter().all(Arg::is_positional).then_some(args.list.len())
}
