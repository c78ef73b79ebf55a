//! Expressions as source text, in the form that PHP gives them in the message of a failed `assert()`.
//!
//! The members of an anonymous class, and the statements of a closure that hold other statements, are shown as `...`.

use super::names::{Names, is_relative_class, special_constant};
use crate::ast::{
    Args, BinaryOp, Callee, CastType, ClassRef, Expr, ExprKind, Function, FunctionBody, FunctionKind, IncDecOp,
    MatchArm, Modifiers, Name, NameKind, Stmt, StmtKind, Type, UnaryOp, UseKind,
};

const ASSIGNMENT: u32 = 90;
const PREFIX: u32 = 240;
const POSTFIX: u32 = 260;

pub(super) fn assertion(args: &Args) -> Vec<u8> {
    let mut printer = Printer::default();
    printer.put("assert").arguments(args);
    printer.text
}

/// With its names resolved.
pub(super) fn constant_expression(expr: &Expr, names: &Names) -> Vec<u8> {
    let mut printer = Printer { names: Some(names), ..Printer::default() };
    printer.expr(expr, 0);
    printer.text
}

/// A float as PHP converts it to a string.
pub(super) fn float_text(value: f64) -> String {
    let scientific = format!("{value:.13E}");
    let Some((digits, exponent)) = scientific.split_once('E') else { return scientific.to_uppercase() };
    match exponent.parse::<i32>().unwrap_or_default() {
        -4..14 => scientific.parse().unwrap_or(value).to_string(),
        exponent => format!("{:?}E{exponent:+}", digits.parse().unwrap_or(value)),
    }
}

/// The operator, its priority, and what its left and right operands need above that.
fn operator(op: BinaryOp) -> (&'static str, u32, u32, u32) {
    match op {
        BinaryOp::Add => ("+", 200, 0, 1),
        BinaryOp::Sub => ("-", 200, 0, 1),
        BinaryOp::Mul => ("*", 210, 0, 1),
        BinaryOp::Div => ("/", 210, 0, 1),
        BinaryOp::Mod => ("%", 210, 0, 1),
        BinaryOp::Pow => ("**", 250, 1, 0),
        BinaryOp::Concat => (".", 185, 0, 1),
        BinaryOp::ShiftLeft => ("<<", 190, 0, 1),
        BinaryOp::ShiftRight => (">>", 190, 0, 1),
        BinaryOp::BitAnd => ("&", 160, 0, 1),
        BinaryOp::BitOr => ("|", 140, 0, 1),
        BinaryOp::BitXor => ("^", 150, 0, 1),
        BinaryOp::Equal => ("==", 170, 1, 1),
        BinaryOp::NotEqual => ("!=", 170, 1, 1),
        BinaryOp::Identical => ("===", 170, 1, 1),
        BinaryOp::NotIdentical => ("!==", 170, 1, 1),
        BinaryOp::Less => ("<", 180, 1, 1),
        BinaryOp::LessOrEqual => ("<=", 180, 1, 1),
        BinaryOp::Greater => (">", 180, 1, 1),
        BinaryOp::GreaterOrEqual => (">=", 180, 1, 1),
        BinaryOp::Spaceship => ("<=>", 180, 1, 1),
        BinaryOp::And => ("&&", 130, 0, 1),
        BinaryOp::Or => ("||", 120, 0, 1),
        BinaryOp::Xor => ("xor", 40, 0, 1),
        BinaryOp::Pipe => ("|>", 183, 0, 1),
    }
}

/// An expression is put in parentheses where its priority is below what its place needs.
fn priority(expr: &Expr) -> u32 {
    use ExprKind::{Assign, AssignCoalesce, AssignOp, AssignRef};
    match &expr.kind {
        ExprKind::Binary { rest, .. } => operator(rest[0].0).1,
        Assign { .. } | AssignRef { .. } | AssignOp { .. } | AssignCoalesce { .. } => ASSIGNMENT,
        ExprKind::Unary { .. } | ExprKind::Cast { .. } | ExprKind::IncDec { .. } => PREFIX,
        ExprKind::Isset(variables) if variables.len() > 1 => operator(BinaryOp::And).1,
        ExprKind::Coalesce { .. } => 110,
        ExprKind::Ternary { .. } => 100,
        ExprKind::YieldFrom(_) => 85,
        ExprKind::Yield { .. } => 70,
        ExprKind::Print(_) => 60,
        ExprKind::Throw(_) => 40,
        _ => u32::MAX,
    }
}

fn is_name_byte(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || *byte == b'_' || *byte >= 0x7f
}

#[derive(Default)]
struct Printer<'a> {
    names: Option<&'a Names>,
    text: Vec<u8>,
    depth: usize,
}

impl Printer<'_> {
    fn put(&mut self, text: impl AsRef<[u8]>) -> &mut Self {
        self.text.extend_from_slice(text.as_ref());
        self
    }

    fn put_if(&mut self, holds: bool, text: &str) -> &mut Self {
        self.put(if holds { text } else { "" })
    }

    fn new_line(&mut self) -> &mut Self {
        let indent = "    ".repeat(self.depth);
        self.put("\n").put(indent)
    }

    fn list<T>(
        &mut self,
        items: &[T],
        glue: &str,
        each: impl for<'p> Fn(&'p mut Self, &T) -> &'p mut Self,
    ) -> &mut Self {
        for (index, item) in items.iter().enumerate() {
            each(self.put_if(index > 0, glue), item);
        }
        self
    }

    /// `expr` between two texts, if there is one.
    fn optional(&mut self, before: &str, expr: Option<&Expr>, needed: u32, after: &str) -> &mut Self {
        match expr {
            Some(expr) => self.put(before).expr(expr, needed).put(after),
            None => self,
        }
    }

    fn expr(&mut self, expr: &Expr, needed: u32) -> &mut Self {
        let own = priority(expr);
        self.put_if(own < needed, "(").bare(expr, own).put_if(own < needed, ")")
    }

    fn infix(&mut self, left: &Expr, symbol: &str, right: &Expr, own: u32) -> &mut Self {
        self.expr(left, own + 1).put(symbol).expr(right, own)
    }

    fn bare(&mut self, expr: &Expr, own: u32) -> &mut Self {
        match &expr.kind {
            ExprKind::Var(name) => self.put("$").put(name),
            ExprKind::VarVar(name) => self.put("$").member(name),
            ExprKind::Const(name) => match self.names.filter(|_| special_constant(&name.text).is_none()) {
                Some(names) => self.put(names.resolve(name, UseKind::Const).name),
                None => self.name(name),
            },
            ExprKind::DollarBrace { variable, .. } => self.expr(variable, 0),
            ExprKind::Index { base, index } => {
                self.expr(base, POSTFIX).put("[").optional("", index.as_deref(), 0, "").put("]")
            }
            ExprKind::Prop { object, name, nullsafe } => self.arrow(object, *nullsafe).member(name),
            ExprKind::StaticProp { class, name } => self.class(class).put("::$").member(name),
            ExprKind::ClassConst { class, name }
                if let ClassRef::Name(class) = &**class
                    && self.names.is_some_and(|names| *names.resolve(class, UseKind::Class).name == *class.text) =>
            {
                self.name(class).put("::").member(name)
            }
            ExprKind::ClassConst { class, name } => self.class(class).put("::").member(name),
            ExprKind::ClassName(class) => self.class(class).put("::class"),
            ExprKind::Call { callee, args } => match &**callee {
                Callee::Name(name) if let Some(names) = self.names => {
                    self.put(names.resolve(name, UseKind::Function).name).arguments(args)
                }
                Callee::Name(name) => self.name(name).arguments(args),
                Callee::Expr(callable) => self.expr(callable, 0).arguments(args),
            },
            ExprKind::MethodCall { object, name, args, nullsafe } => {
                self.arrow(object, *nullsafe).member(name).arguments(args)
            }
            ExprKind::StaticCall { class, name, args } => self.class(class).put("::").member(name).arguments(args),
            ExprKind::New { class, args } => self.put("new ").class(class).arguments(args),
            ExprKind::NewAnonymous { class, .. } => {
                self.put("new class {").put_if(!class.members.is_empty(), "...").new_line().put("}")
            }
            ExprKind::Closure(function) => {
                let is_enclosed = expr.parenthesized && function.kind == FunctionKind::Arrow;
                self.put_if(is_enclosed, "(").closure(function).put_if(is_enclosed, ")")
            }
            ExprKind::Match { subject, arms } => self.match_arms(subject, arms),
            ExprKind::Binary { first, rest } => self.chain(first, rest),
            ExprKind::Coalesce { value, fallback } => self.infix(value, " ?? ", fallback, own),
            ExprKind::Ternary { condition, then, otherwise } => {
                self.expr(condition, own).put(" ?").optional(" ", then.as_deref(), own + 1, " ");
                self.put(": ").expr(otherwise, own + 1)
            }
            ExprKind::InstanceOf { value, class } => self.expr(value, 0).put(" instanceof ").class(class),
            ExprKind::Assign { target, value } => self.infix(target, " = ", value, own),
            ExprKind::AssignRef { target, source } => self.infix(target, " =& ", source, own),
            ExprKind::AssignCoalesce { target, value } => self.infix(target, " ??= ", value, own),
            ExprKind::AssignOp { op, target, value } => {
                self.infix(target, &format!(" {}= ", operator(*op).0), value, own)
            }
            ExprKind::Yield { key, value } => {
                self.put("yield ").optional("", key.as_deref(), own, " => ").optional("", value.as_deref(), own, "")
            }
            ExprKind::Isset(all) => self.list(all, " && ", |this, one| this.put("isset(").expr(one, 0).put(")")),
            _ => self.literal_or_prefixed(expr, own),
        }
    }

    #[inline(never)]
    fn literal_or_prefixed(&mut self, expr: &Expr, own: u32) -> &mut Self {
        let (before, operand, after) = match &expr.kind {
            ExprKind::Unary { op, operand } => {
                let symbols = [UnaryOp::Plus, UnaryOp::Minus, UnaryOp::Not, UnaryOp::BitNot]
                    .into_iter()
                    .zip(["+", "-", "!", "~"]);
                (symbols.into_iter().find(|symbol| symbol.0 == *op).map_or("@", |symbol| symbol.1), operand, "")
            }
            ExprKind::Cast { to, operand } => (cast_text(*to), operand, ""),
            ExprKind::IncDec { op: IncDecOp::PreInc, target } => ("++", target, ""),
            ExprKind::IncDec { op: IncDecOp::PreDec, target } => ("--", target, ""),
            ExprKind::IncDec { op: IncDecOp::PostInc, target } => ("", target, "++"),
            ExprKind::IncDec { op: IncDecOp::PostDec, target } => ("", target, "--"),
            ExprKind::Print(operand) => ("print ", operand, ""),
            ExprKind::Throw(operand) => ("throw ", operand, ""),
            ExprKind::YieldFrom(operand) => ("yield from ", operand, ""),
            ExprKind::Empty(operand) => ("empty(", operand, ")"),
            ExprKind::Clone(operand) => ("\\clone(", operand, ")"),
            ExprKind::Include { kind, operand } => {
                (["include(", "include_once(", "require(", "require_once(", "eval("][*kind as usize], operand, ")")
            }
            _ => return self.literal(expr),
        };
        self.put(before).expr(operand, if after == ")" { 0 } else { own + 1 }).put(after)
    }

    #[inline(never)]
    fn literal(&mut self, expr: &Expr) -> &mut Self {
        match &expr.kind {
            ExprKind::Int(value) => self.put(value.to_string()),
            ExprKind::Float(value) => {
                let text = float_text(*value);
                self.put(&text).put_if(text.bytes().all(|byte| byte.is_ascii_digit()), ".0")
            }
            ExprKind::String(bytes) => self
                .put("'")
                .list(bytes, "", |this, &byte| this.put_if(matches!(byte, b'\'' | b'\\'), "\\").put([byte]))
                .put("'"),
            ExprKind::MagicConst(constant) => self.put(format!("__{constant:?}__").to_uppercase()),
            ExprKind::Interpolated(parts) => self.quoted(b'"', parts),
            ExprKind::ShellExec(command) => match &command.kind {
                ExprKind::Interpolated(parts) => self.quoted(b'`', parts),
                _ => self.quoted(b'`', std::slice::from_ref(command)),
            },
            ExprKind::Array { items, .. } => {
                self.put("[").list(items, ", ", |this, item| {
                    let Some(item) = item else { return this };
                    this.optional("", item.key.as_deref(), 80, " => ");
                    this.put_if(item.by_ref, "&").put_if(item.spread, "...").expr(&item.value, 80)
                });
                self.put("]")
            }
            _ => unreachable!("not a literal"),
        }
    }

    fn quoted(&mut self, quote: u8, parts: &[Expr]) -> &mut Self {
        self.put([quote]);
        for (index, part) in parts.iter().enumerate() {
            let runs_on = matches!(parts.get(index + 1).map(|next| &next.kind), Some(ExprKind::String(next))
                if next.first().is_some_and(|byte| is_name_byte(byte) || *byte == b'['));
            match &part.kind {
                ExprKind::String(bytes) => self.list(bytes, "", |this, &byte| match byte {
                    b'\n' | b'\r' | b'\t' => this.put(byte.escape_ascii().to_string()),
                    0x0b => this.put("\\v"),
                    0x0c => this.put("\\f"),
                    0x1b => this.put("\\e"),
                    ..0x20 => this.put(format!("\\{byte:03o}")),
                    _ => this.put_if([quote, b'$', b'\\'].contains(&byte), "\\").put([byte]),
                }),
                ExprKind::Var(_) if !runs_on => self.expr(part, 0),
                _ => self.put("{").expr(part, 0).put("}"),
            };
        }
        self.put([quote])
    }

    fn chain(&mut self, first: &Expr, rest: &[(BinaryOp, Expr)]) -> &mut Self {
        let (_, own, left, right) = operator(rest[0].0);
        self.expr(first, own + left);
        self.list(rest, "", |this, (op, operand)| {
            this.put(" ").put(operator(*op).0).put(" ").expr(operand, own + right)
        })
    }

    fn name(&mut self, name: &Name) -> &mut Self {
        self.put_if(name.kind == NameKind::FullyQualified, "\\");
        self.put_if(name.kind == NameKind::Relative, "namespace\\").put(&name.text)
    }

    fn class(&mut self, class: &ClassRef) -> &mut Self {
        match class {
            ClassRef::Name(name) => match self.names.filter(|_| is_relative_class(name).is_none()) {
                Some(names) => self.put("\\").put(names.resolve(name, UseKind::Class).name),
                None => self.name(name),
            },
            ClassRef::Expr(expr) => self.expr(expr, 0),
        }
    }

    fn arrow(&mut self, object: &Expr, nullsafe: bool) -> &mut Self {
        self.expr(object, 0).put_if(nullsafe, "?").put("->")
    }

    fn member(&mut self, name: &Expr) -> &mut Self {
        match &name.kind {
            ExprKind::String(text) if text.iter().all(is_name_byte) => self.put(text),
            ExprKind::Var(_) | ExprKind::VarVar(_) => self.expr(name, 0),
            _ => self.put("{").expr(name, 0).put("}"),
        }
    }

    fn arguments(&mut self, args: &Args) -> &mut Self {
        self.put("(").put_if(args.first_class_callable, "...").list(&args.list, ", ", |this, argument| {
            if let Some(name) = &argument.name {
                this.put(&name.text).put(": ");
            }
            this.put_if(argument.spread, "...").expr(&argument.value, 20)
        });
        self.put(")")
    }

    fn match_arms(&mut self, subject: &Expr, arms: &[MatchArm]) -> &mut Self {
        self.put("match (").expr(subject, 0).put(") {").depth += 1;
        for MatchArm { conditions, body, .. } in arms {
            self.new_line().put_if(conditions.is_empty(), "default");
            self.list(conditions, ", ", |this, condition| this.expr(condition, 0)).put(" => ").expr(body, 0).put(",");
        }
        self.depth -= 1;
        self.new_line().put("}")
    }

    fn declared_type(&mut self, written: &Type) -> &mut Self {
        match written {
            Type::Name(name) => self.name(name),
            Type::Nullable(name) => self.put("?").name(name),
            Type::Union(members) => self.list(members, "|", Self::declared_type),
            Type::Intersection(names) => self.list(names, "&", Self::name),
        }
    }

    #[inline(never)]
    fn closure(&mut self, function: &Function) -> &mut Self {
        self.put_if(function.modifiers.has(Modifiers::STATIC), "static ");
        self.put(if function.kind == FunctionKind::Arrow { "fn" } else { "function" });
        self.put_if(function.returns_ref, "&").put("(").list(&function.params, ", ", |this, parameter| {
            if let Some(written) = &parameter.ty {
                this.declared_type(written).put(" ");
            }
            this.put_if(parameter.by_ref, "&").put_if(parameter.variadic, "...").put("$").put(&parameter.name.text);
            this.optional(" = ", parameter.default.as_ref(), 0, "")
        });
        if !function.uses.is_empty() {
            self.put(") use(");
            self.list(&function.uses, ", ", |this, used| this.put_if(used.by_ref, "&").put("$").put(&used.name.text));
        }
        self.put(")");
        if let Some(written) = &function.return_type {
            self.put(": ").declared_type(written);
        }
        match &function.body {
            FunctionBody::None => self,
            FunctionBody::Expr(body) => self.put(" => ").expr(body, 0),
            FunctionBody::Block(statements) => {
                self.put(" {").depth += 1;
                self.list(statements, "", Self::statement).depth -= 1;
                self.new_line().put("}")
            }
        }
    }

    fn statement(&mut self, statement: &Stmt) -> &mut Self {
        match &statement.kind {
            StmtKind::Nop => self,
            StmtKind::Expr(expr) => self.new_line().expr(expr, 0).put(";"),
            StmtKind::Return(value) => self.new_line().put("return").optional(" ", value.as_ref(), 0, "").put(";"),
            StmtKind::Echo(all) => self.list(all, "", |this, one| this.new_line().put("echo ").expr(one, 0).put(";")),
            _ => self.new_line().put("..."),
        }
    }
}

fn cast_text(to: CastType) -> &'static str {
    match to {
        CastType::Int => "(int)",
        CastType::Float => "(float)",
        CastType::String => "(string)",
        CastType::Bool => "(bool)",
        CastType::Array => "(array)",
        CastType::Object => "(object)",
        CastType::Unset => "(unset)",
        CastType::Void => "(void)",
    }
}
