//! Oplines as text, for listings and tests.

use std::fmt::{self, Display, Formatter};

use super::{
    BinaryOp, CastKind, ClassSource, Code, CodeKind, DISCARDS_RESULT, FETCH_GLOBAL, FETCH_QUIET, HAS_CONTEXT, Handler,
    HandlerKind, IncludeKind, JumpTable, KEEP_REFERENCE, Literal, Opcode, Operand, Opline, TypeMask,
};

impl Code {
    /// Opline `at` on one line, such as `T0 = Add $s, 1` or `IsSmaller $i, $n -> if true 0004`.
    pub fn describe(&self, at: u32) -> String {
        let opline = &self.oplines[at as usize];
        let mut text = match opline.result {
            Operand::Tmp(_) | Operand::Cv(_) => format!("{} = {:?}", self.operand_text(opline.result), opline.opcode),
            _ => format!("{:?}", opline.opcode),
        };
        if let Some(detail) = self.detail(opline) {
            text += &format!("({detail})");
        }
        if opline.op1 != Operand::Unused || opline.op2 != Operand::Unused {
            text += &format!(" {}", self.operand_text(opline.op1));
        }
        if opline.op2 != Operand::Unused {
            text += &format!(", {}", self.operand_text(opline.op2));
        }
        match opline.result {
            Operand::JumpIfTrue(_) | Operand::JumpIfFalse(_) => text + " -> " + &self.operand_text(opline.result),
            _ if opline.opcode.jumps() => format!("{text} -> {:04}", opline.extended),
            _ if opline.opcode == Opcode::Switch => format!("{text} -> {}", self.jump_tables[opline.extended as usize]),
            _ => text,
        }
    }

    fn operand_text(&self, operand: Operand) -> String {
        match operand {
            Operand::Unused => "_".into(),
            Operand::Const(index) => self.constants[index as usize].to_string(),
            Operand::Tmp(index) => format!("T{index}"),
            Operand::Cv(index) if self.variables[index as usize].is_empty() => format!("${index}"),
            Operand::Cv(index) => format!("${}", String::from_utf8_lossy(&self.variables[index as usize])),
            Operand::Number(number) => format!("#{number}"),
            Operand::JumpIfTrue(target) => format!("if true {target:04}"),
            Operand::JumpIfFalse(target) => format!("if false {target:04}"),
            Operand::This => "$this".into(),
        }
    }

    /// What `extended` says, unless it is a jump target.
    fn detail(&self, opline: &Opline) -> Option<String> {
        let extended = opline.extended;
        Some(match opline.opcode {
            Opcode::Cast => format!("{:?}", CastKind::from_extended(extended)),
            Opcode::AssignOp => format!("{:?}", BinaryOp::from_extended(extended)),
            Opcode::AssignJoined => format!("{:?}", super::JoinKind::from_extended(extended)),
            Opcode::IncludeOrEval => format!("{:?}", IncludeKind::from_extended(extended)),
            Opcode::TypeCheck => type_names(TypeMask(extended)),
            Opcode::Loop => format!("to {extended:04}"),
            Opcode::DeclareFunction => String::from_utf8_lossy(&self.functions[extended as usize].name).into(),
            Opcode::DeclareClass => self.classes[extended as usize].name.escape_ascii().to_string(),
            Opcode::FetchClass | Opcode::InitStaticCall if extended != 0 => {
                ClassSource::from_extended(extended).keyword().into()
            }
            Opcode::InitParentHook => if extended == 0 { "get" } else { "set" }.into(),
            Opcode::DoFcall | Opcode::MakeClosure if extended != 0 => flag_names(
                extended,
                &[(KEEP_REFERENCE, "keep reference"), (HAS_CONTEXT, "context"), (DISCARDS_RESULT, "discard")],
            ),
            Opcode::FetchNamed | Opcode::FetchStaticProp | Opcode::FetchThis if extended != 0 => {
                flag_names(extended, &[(FETCH_GLOBAL, "global"), (FETCH_QUIET, "quiet")])
            }
            Opcode::DeclareClosure | Opcode::Capture | Opcode::InitArray | Opcode::BindStatic => extended.to_string(),
            opcode if opcode.sends() => extended.to_string(),
            _ => return None,
        })
    }

    fn signature(&self) -> String {
        let parameters = self.parameters.iter().zip(&self.variables).map(|(parameter, name)| {
            let declared = parameter.declared_type.as_ref().map(|declared| format!("{} ", declared.text));
            let reference = if parameter.by_reference { "&" } else { "" };
            let dots = if parameter.variadic { "..." } else { "" };
            let default = if parameter.has_default { " = ?" } else { "" };
            format!("{}{reference}{dots}${}{default}", declared.unwrap_or_default(), String::from_utf8_lossy(name))
        });
        format!(
            "function {}{}({}){}",
            if self.returns_reference { "&" } else { "" },
            String::from_utf8_lossy(&self.name),
            parameters.collect::<Vec<_>>().join(", "),
            self.return_type.as_ref().map(|declared| format!(": {}", declared.text)).unwrap_or_default()
        )
    }
}

fn flag_names(extended: u32, flags: &[(u32, &str)]) -> String {
    flags.iter().filter(|flag| extended & flag.0 != 0).map(|flag| flag.1).collect::<Vec<_>>().join(", ")
}

fn type_names(mask: TypeMask) -> String {
    let names = [
        (TypeMask::NULL, "null"),
        (TypeMask::FALSE, "false"),
        (TypeMask::TRUE, "true"),
        (TypeMask::INT, "int"),
        (TypeMask::FLOAT, "float"),
        (TypeMask::STRING, "string"),
        (TypeMask::ARRAY, "array"),
        (TypeMask::OBJECT, "object"),
        (TypeMask::RESOURCE, "resource"),
    ];
    names.iter().filter(|name| mask.contains(name.0)).map(|name| name.1).collect::<Vec<_>>().join("|")
}

/// Lists each opline with its index and source line, then the handlers, and then all the code that is nested.
impl Display for Code {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.kind {
            CodeKind::Script => writeln!(f, "script:")?,
            CodeKind::Initializer => writeln!(f, "initializer:")?,
            CodeKind::Function | CodeKind::Method | CodeKind::Closure => writeln!(f, "{}:", self.signature())?,
        }
        for (opline, at) in self.oplines.iter().zip(0..) {
            let indent = if opline.opcode.is_step() { "  " } else { "" };
            writeln!(f, "  {at:04} L{:<3} {indent}{}", opline.line, self.describe(at))?;
        }
        for Handler { start, end, kind, temporary } in &self.handlers {
            write!(f, "  {start:04}..{end:04} T{temporary} ")?;
            match kind {
                HandlerKind::Catch(target) => writeln!(f, "catch -> {target:04}")?,
                HandlerKind::Finally(target) => writeln!(f, "finally -> {target:04}")?,
                HandlerKind::InFinally => writeln!(f, "in finally")?,
            }
        }
        self.nested().iter().try_for_each(|function| write!(f, "\n{function}"))
    }
}

impl Display for Literal {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(value) => write!(f, "{value}"),
            Self::Int(value) => write!(f, "{value}"),
            Self::Float(value) => write!(f, "{value:?}"),
            Self::String(bytes) => write!(f, "\"{}\"", bytes.escape_ascii()),
            Self::Array(elements) => {
                f.write_str("[")?;
                for (index, (key, value)) in elements.iter().enumerate() {
                    f.write_str(if index == 0 { "" } else { ", " })?;
                    if let Some(key) = key {
                        write!(f, "{key} => ")?;
                    }
                    write!(f, "{value}")?;
                }
                f.write_str("]")
            }
        }
    }
}

impl Display for JumpTable {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let ints = self.ints.iter().map(|(label, &target)| (target, label.to_string()));
        let strings = self.strings.iter().map(|(label, &target)| (target, format!("\"{}\"", label.escape_ascii())));
        let mut entries: Vec<_> = ints.chain(strings).collect();
        entries.sort();
        entries.iter().try_for_each(|(target, label)| write!(f, "{label}: {target:04}, "))?;
        write!(f, "default: {:04}", self.default)
    }
}
