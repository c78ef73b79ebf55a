//! What the lines typed so far amount to.

use minivm_lang::StartMode;
use minivm_lang::ast::{File, StmtKind};
use minivm_lang::error::CompileError;

#[derive(Debug, PartialEq, Eq)]
pub enum Input {
    Unfinished,
    /// Each of these has the code to run. That of an expression returns its value.
    Expression(String),
    /// `use` statements, which later input needs before it.
    Imports(String),
    /// Perhaps with an error, which running them reports.
    Statements(String),
}

fn parse(code: &str) -> Result<File, CompileError> {
    minivm_lang::parse(code.as_bytes(), StartMode::Code)
}

/// Whether more text could mend it.
fn is_early_end(error: &CompileError) -> bool {
    let message = String::from_utf8_lossy(&error.message);
    let signs = ["unexpected end of file", "unexpected string content", "Unterminated comment"];
    signs.iter().any(|sign| message.contains(sign))
        || message.starts_with("Unclosed") && !message.contains("does not match")
}

impl Input {
    /// The last `;` may be left out.
    pub fn of(typed: &str) -> Self {
        let ended = format!("{typed}\n;");
        let (code, file) = match (parse(typed), parse(&ended)) {
            (Ok(file), _) => (typed.into(), file),
            (Err(error), _) if !is_early_end(&error) => return Self::Statements(typed.into()),
            // After the head of an `if` or a loop, a `;` would be its whole body.
            (_, Ok(file)) if parse(&format!("{typed}\n{{}}")).is_err() => (ended, file),
            _ => return Self::Unfinished,
        };
        let kinds: Vec<_> =
            file.stmts.iter().map(|stmt| &stmt.kind).filter(|kind| !matches!(kind, StmtKind::Nop)).collect();
        match kinds[..] {
            [StmtKind::Expr(_)] if parse(&format!("return {code}")).is_ok() => {
                Self::Expression(format!("return {code}"))
            }
            [_, ..] if kinds.iter().all(|kind| matches!(kind, StmtKind::Use(_))) => Self::Imports(code),
            _ => Self::Statements(code),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Input::{self, *};

    #[test]
    fn an_open_bracket_string_comment_or_head_waits_for_more() {
        for typed in [
            "f(1,",
            "function f() {",
            "'a",
            "\"a $b",
            "<<<A\nx",
            "/* a",
            "1 +",
            "if ($a)",
            "foreach ($a as $b)",
            "class A",
        ] {
            assert_eq!(Input::of(typed), Unfinished, "{typed}");
        }
    }

    #[test]
    fn anything_else_is_run() {
        assert_eq!(Input::of("1 + 1 // two"), Expression("return 1 + 1 // two\n;".into()));
        assert_eq!(Input::of("$a = 1;"), Expression("return $a = 1;".into()));
        assert_eq!(Input::of("use A\\B;"), Imports("use A\\B;".into()));
        for typed in ["$a = 1; $b = 2;", "echo 1;", "[1)", "1 1", ""] {
            assert_eq!(Input::of(typed), Statements(typed.into()));
        }
    }
}
