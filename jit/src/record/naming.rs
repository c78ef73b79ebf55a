//! What the author of a script would call an operand.

use minivm_lang::flow;
use minivm_lang::opline::{Opcode, Operand};
use minivm_runtime::{Frame, Tag, Value};

use crate::site::Site;

/// How far back the definition of a temporary is looked for.
const LOOKBEHIND: usize = 64;
/// How many calls out another owner of an array is looked for.
const SEARCHED_FRAMES: usize = 8;

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into()
}

impl Site {
    /// The variable, property or element that `operand` is or was read from, such as `$this->rows[$i]`.
    pub(super) fn name_of(self, operand: Operand) -> Option<String> {
        let code = &self.function.code;
        match operand {
            Operand::Cv(index) => Some(format!("${}", text(&code.variables[index as usize]))),
            Operand::This => Some("$this".into()),
            Operand::Tmp(_) => {
                let mut earlier = (0..self.at).rev().take(LOOKBEHIND).map(|at| Site { at, ..self });
                let source = earlier.find(|site| site.opline().result == operand)?;
                let step = match source.opline().opcode {
                    Opcode::FetchDimR | Opcode::FetchDimIs => Opcode::StepDim,
                    Opcode::FetchPropR | Opcode::FetchPropIs => Opcode::StepProp,
                    Opcode::FetchStaticProp => Opcode::StepStaticProp,
                    Opcode::FetchThis => return Some("$this".into()),
                    Opcode::MakeRef => return source.name_of_place(usize::MAX),
                    _ => return None,
                };
                source.extend(source.name_of(source.opline().op1), step, source.opline().op2)
            }
            _ => None,
        }
    }

    /// `op1`, and this many steps of the opline's path.
    pub(super) fn name_of_place(self, steps: usize) -> Option<String> {
        let path = flow::steps(&self.function.code, self.at).iter().take(steps);
        path.fold(self.name_of(self.opline().op1), |base, step| self.extend(base, step.opcode, step.op1))
    }

    /// The string that `operand` is, if it is a constant.
    pub fn literal(self, operand: Operand) -> Option<String> {
        let Operand::Const(index) = operand else { return None };
        self.function.constant(index).as_str().map(|string| text(string))
    }

    fn extend(self, base: Option<String>, step: Opcode, key: Operand) -> Option<String> {
        let (literal, variable) =
            (self.literal(key), matches!(key, Operand::Cv(_)).then(|| self.name_of(key)).flatten());
        Some(match (step, key) {
            (Opcode::StepDim, Operand::Unused) => base? + "[]",
            (Opcode::StepDim, Operand::Const(index)) if let Some(number) = self.function.constant(index).as_int() => {
                format!("{}[{number}]", base?)
            }
            (Opcode::StepDim, _) => {
                format!("{}[{}]", base?, literal.map(|key| format!("'{key}'")).or(variable).unwrap_or("…".into()))
            }
            (Opcode::StepProp, _) => format!("{}->{}", base?, literal.or(variable)?),
            (Opcode::StepStaticProp, _) => format!("::${}", literal?),
            (Opcode::StepGlobal, _) => format!("$GLOBALS[{}]", literal.map(|key| format!("'{key}'")).or(variable)?),
            _ => format!("${}", variable.unwrap_or("{…}".into())),
        })
    }
}

/// A variable or a property, other than `written`, that holds the array at `address`.
pub(super) fn other_owner(innermost: Frame, address: u64, written: &str) -> Option<String> {
    let holds = |value: &Value| {
        Some(value.dereferenced()).is_some_and(|own| (own.tag(), own.payload()) == (Tag::Array, address))
    };
    let frames = std::iter::successors(Some(innermost), |frame| frame.caller()).take(SEARCHED_FRAMES);
    let mut aliases = Vec::new();
    for frame in frames {
        let Some(function) = frame.function().as_user() else { continue };
        let variables = function.code.variables.iter().zip(0..).filter(|(name, _)| !name.is_empty());
        let variables = variables.map(|(name, index)| (format!("${}", text(name)), frame.variable(index)));
        let mut places: Vec<_> = variables.collect();
        let this = frame.this();
        let objects = places.iter().filter_map(|(name, value)| Some((name.clone(), value.as_object()?.clone())));
        for (owner, object) in objects.chain(this.map(|this| ("$this".into(), this))).collect::<Vec<_>>() {
            let properties = object.class().slots.iter().zip(0..object.slot_count());
            places.extend(
                properties.map(|(property, slot)| (format!("{owner}->{}", text(&property.name)), object.get_raw(slot))),
            );
        }
        // Other names for the reference or the property that is being written are no other owner.
        let own = places.iter().filter(|(name, _)| frame == innermost && name == written);
        aliases.extend(own.filter(|(_, value)| value.tag() == Tag::Ref).map(|(_, value)| value.payload()));
        let member = written.rsplit_once("->").map(|(_, member)| format!("->{member}"));
        let is_written = |name: &str, value: &Value| {
            frame == innermost && name == written
                || member.as_ref().is_some_and(|member| name.ends_with(member))
                || aliases.contains(&value.payload())
        };
        if let Some((name, _)) = places.iter().find(|(name, value)| holds(value) && !is_written(name, value)) {
            return Some(match function.code.name.is_empty() {
                _ if frame == innermost => format!("`{name}`"),
                true => format!("`{name}` in the calling script"),
                false => format!("`{name}` in {}()", text(&frame.function().qualified_name())),
            });
        }
    }
    None
}
